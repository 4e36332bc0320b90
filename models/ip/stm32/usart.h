// What the families' USARTs share in asynchronous mode: the line, and the flags and settings whose bits they have in
// common. RM0090 §30, RM0351 §40.
#pragma once

#include "models/bus/level.h"
#include "models/bus/peripheral.h"
#include "models/ip/stm32/pads.h"
#include "models/ports/serial.h"

namespace motevp::stm32 {

class Usart : public Peripheral {
 public:
  struct Pins {
    Function& tx;
    Function& rx;
    Function& cts;
    Function& rts;
  };

  DmaRequest tx_request;
  DmaRequest rx_request;

 protected:
  struct Registers {
    const char* status_name;
    uint32_t status;
    const char* data_name;
    uint32_t data;
    uint32_t baud;
    uint32_t control;  // CR2 and CR3 follow it
    uint32_t enable;   // UE, in CR1
  };
  static constexpr uint64_t kPeriodUnit = 256;
  static constexpr uint32_t kReceiverOn = bit(2), kTransmitterOn = bit(3), kParityOn = bit(10),
                            kErrorInterrupt = bit(0);
  enum : uint32_t {
    kParityError = bit(0),
    kFramingError = bit(1),
    kOverrun = bit(3),
    kIdle = bit(4),
    kReceived = bit(5),
    kComplete = bit(6),
    kEmpty = bit(7),
    kCtsChanged = bit(9),
  };

  // `kernel` is the clock that it counts bits by.
  Usart(const sc_core::sc_module_name& name, Node& node, Gate& gate, Pins pins, Clock& kernel,
        const Registers& registers);

  bool irq_level() const override;
  void update_outputs() override;
  void on_reset() override;
  virtual unsigned word_bits() const;
  virtual uint64_t bit_period() const;  // in cycles of the kernel clock, times kPeriodUnit
  virtual void begin_receiving() {}
  virtual void accept(uint16_t /*word*/) {}  // before it is stored

  bool enabled(uint32_t direction) const { return control_.any(enable_) && control_.any(direction); }
  bool sending() const { return frame_.armed(); }
  void follow_control();
  void swap_pins(bool swapped);
  void abort_sending(std::string_view cause);

  Pins pins_;
  uint16_t received_ = 0;
  Reg& status_;
  Reg& data_;
  Reg& baud_;
  Reg& control_;
  Reg& control2_;
  Reg& control3_;

 private:
  struct Shifting {  // the character that is being sent
    uint16_t word;
    unsigned word_bits;
    unsigned half_bits;  // with its start and stop bits
    Nanos since;

    SerialFrame lasting(Nanos duration) const;
  };

  Function& tx() const { return swapped_ ? pins_.rx : pins_.tx; }
  Function& rx() const { return swapped_ ? pins_.tx : pins_.rx; }
  unsigned stop_half_bits() const;
  static uint64_t cycles_of(uint64_t period, unsigned half_bits) { return period * half_bits / (2 * kPeriodUnit); }
  bool parity_of(uint32_t word) const;

  void listen_to(Function& pin);
  void send_next() {
    if (!frame_.armed() && !status_.any(kEmpty) && enabled(kTransmitterOn)) start_frame();
  }
  void start_frame();
  void finish_sending();
  void follow_clock();
  void cut_off(std::string_view cause);
  SerialSampler::Format listening_format() const;
  void consider(SerialOffer& offer);
  void sense(bool level);
  void receive(uint32_t line);

  Clock& kernel_;
  const uint32_t enable_;
  bool swapped_ = false;
  Shifting shifting_{};
  bool cut_off_ = false;
  SerialEdges edges_{node().timeline, [this](bool level) { tx().drive(level); }};
  SerialSampler sampler_{node().timeline, [this] { return listening_format(); },
                         [this](uint32_t line) { receive(line); }};
  CycleTimer& frame_ = cycle_timer(kernel_, [this] { finish_sending(); });
  CycleTimer& idle_ = cycle_timer(kernel_, [this] {
    if (!sampler_.busy()) status_.set(kIdle);
  });
};

}  // namespace motevp::stm32
