// The registers that control the pads: the ports (RM0090 §8), and the part of SYSCFG that every family has (§9).
#pragma once

#include "models/bus/level.h"
#include "models/bus/peripheral.h"
#include "models/ip/stm32/pads.h"

namespace motevp::stm32 {

class Gpio final : public Peripheral {
 public:
  struct Design {
    bool starts_analog = false;  // but for the debug pins; or else as inputs
    bool has_reset_register = false;
    bool has_analog_switches = false;
  };

  Gpio(const sc_core::sc_module_name& name, Node& node, Gate& gate, Pads& pads, unsigned port, const Design& design);

  bool reaches_adc(unsigned number) const { return switches_ == nullptr || switches_->any(bit(number)); }

 private:
  void on_reset() override;
  Reg& setting(const char* name, uint32_t offset, unsigned width, unsigned first_pad = 0);
  uint32_t park(uint32_t changed);
  void configure_each(uint32_t pads);
  void configure(unsigned number);
  void set_outputs(uint32_t levels);
  void write_lock();

  Pads& pads_;
  unsigned port_;
  uint32_t outputs_ = 0;
  uint32_t locked_ = 0;
  uint32_t configured_ = 0xffff;  // the pads that a reset has to visit
  unsigned lock_step_ = 0;
  Reg* switches_ = nullptr;

  Reg& mode_ = setting("MODER", 0x00, 2);
  Reg& type_ = setting("OTYPER", 0x04, 1).writable(0xffff);
  Reg& speed_ = setting("OSPEEDR", 0x08, 2);
  Reg& pull_ = setting("PUPDR", 0x0c, 2);
  Reg& output_ = reg("ODR", 0x14).writable(0xffff).after_write([this] { set_outputs(output_.value()); });
  Reg& set_reset_ = reg("BSRR", 0x18);
  Reg& lock_ = reg("LCKR", 0x1c).writable(0xffff).after_write([this] { write_lock(); });
  Reg& low_functions_ = setting("AFRL", 0x20, 4);
  Reg& high_functions_ = setting("AFRH", 0x24, 4, 8);
};

// Chooses the port of each EXTI line, and the memory at address 0.
class Syscfg : public Peripheral {
 public:
  Syscfg(const sc_core::sc_module_name& name, Node& node, Gate& gate, Pads& pads);

  Level sram_at_zero;

 protected:
  void update_outputs() override;

  Reg& remap_ = reg("MEMRMP", 0x00).writable(bits(1, 0));

 private:
  Pads& pads_;
  std::array<Reg*, 4> selectors_{};
};

}  // namespace motevp::stm32
