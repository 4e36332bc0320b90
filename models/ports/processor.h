#pragma once

#include <functional>
#include <string>
#include <tlm>

#include "models/kernel/clock.h"
#include "models/ports/flash_timing.h"
#include "models/ports/processor_signals.h"

namespace motevp {

// A CPU with its interrupt controller, as the chip around it sees it. It starts held in reset.
class Processor : public ProcessorSignals {
 public:
  explicit Processor(Timeline& timeline) : clock(timeline), systick_reference(timeline) {}
  virtual ~Processor() = default;

  virtual tlm::tlm_initiator_socket<>& bus() = 0;
  virtual void set_irq(unsigned number, bool level) = 0;  // the pending bit latches a pulse
  virtual void send_event() = 0;                          // ends WFE
  virtual void raise_nmi() {}
  virtual void set_flash_timing(const FlashTiming& timing) = 0;

  virtual void hold_in_reset() = 0;
  virtual void release_reset() = 0;  // boots from the vector table at address 0
  // Ends a sleep: execution goes on `latency` cycles from now. The clock must be running.
  virtual void resume(unsigned latency) = 0;

  Clock clock;  // the chip sets both rates
  Clock systick_reference;

  // Names what the real chip has at an address where the model has nothing, or gives an empty text. A bus error there
  // is no fault of the firmware's, so it ends the run.
  std::function<std::string(uint32_t address)> explain_absence;
};

}  // namespace motevp
