// A Cortex-M3 or M4 with its NVIC and SysTick, on a TLM-2.0 bus. See docs/cpu.md.
#pragma once

#include <memory>
#include <systemc>
#include <tlm>

#include "models/kernel/node.h"
#include "models/ports/code_activity.h"
#include "models/ports/processor.h"

namespace motevp {

namespace cpu {
class Cpu;
}

// It makes itself the node's executor, sets node.program_counter, and reports `cycles` and `instructions`.
class CortexM : public sc_core::sc_module, public Processor, public CodeActivity {
 public:
  enum Model { kM3, kM4 };
  struct Config {
    Model model = kM4;
    unsigned irq_count = 82;
    unsigned priority_bits = 4;
  };

  CortexM(const sc_core::sc_module_name& name, Node& node, const Config& config);
  ~CortexM() override;

  tlm::tlm_initiator_socket<>& bus() override;
  void set_irq(unsigned number, bool level) override;
  void send_event() override;
  void raise_nmi() override;
  void set_flash_timing(const FlashTiming& timing) override;
  void follow_code(Follower follower) override;
  void hold_in_reset() override;
  void release_reset() override;
  void resume(unsigned latency) override;

  cpu::Cpu& cpu() { return *cpu_; }  // registers and counts, for debuggers and tests
  Nanos last_sign_of_life() const;   // when it last woke, or wrote to a peripheral

 private:
  class Port;

  void end_of_elaboration() override;

  std::unique_ptr<Port> port_;
  std::unique_ptr<cpu::Cpu> cpu_;
};

}  // namespace motevp
