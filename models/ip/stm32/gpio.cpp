#include "models/ip/stm32/gpio.h"

namespace motevp::stm32 {
namespace {

constexpr uint32_t kLockKey = bit(16);

// Of a register with two bits for each pad, the pads whose lower bit is set.
uint32_t lower_bits(uint32_t fields) {
  fields &= 0x5555'5555;
  fields = (fields | fields >> 1) & 0x3333'3333;
  fields = (fields | fields >> 2) & 0x0f0f'0f0f;
  fields = (fields | fields >> 4) & 0x00ff'00ff;
  return (fields | fields >> 8) & 0xffff;
}
uint32_t either_bits(uint32_t fields) { return lower_bits(fields | fields >> 1); }

}  // namespace

Gpio::Gpio(const sc_core::sc_module_name& name, Node& node, Gate& gate, Pads& pads, unsigned port, const Design& design)
    : Peripheral(name, node, gate), pads_(pads), port_(port) {
  // Port H is a short one in the families that start analogue.
  const uint32_t modes = !design.starts_analog ? 0 : port == 7 ? 0xf : ~uint32_t{0};
  mode_.resets_to(modes);
  // The debug pins start in their alternate function.
  if (port == 0) {
    mode_.resets_to((modes & ~bits(31, 26)) | 0xa800'0000);
    speed_.resets_to(0x0c00'0000);
    pull_.resets_to(0x6400'0000);
  } else if (port == 1) {
    mode_.resets_to((modes & ~bits(9, 6)) | 0x280);
    speed_.resets_to(design.starts_analog ? 0 : 0xc0);
    pull_.resets_to(0x100);
  }
  if (design.has_reset_register) {
    Reg& resets = reg("BRR", 0x28);
    resets.after_write([this, &resets] { set_outputs(outputs_ & ~resets.written()); });
  }
  if (design.has_analog_switches) switches_ = &reg("ASCR", 0x2c).writable(0xffff);
  reg("IDR", 0x10).steady().reads_as([this] { return pads_.inputs(port_); });
  set_reset_.after_write([this] {
    const uint32_t written = set_reset_.written();
    set_outputs((outputs_ & ~(written >> 16)) | (written & 0xffff));
  });
  lock_.write_only_if([this] { return !lock_.any(kLockKey); });
}

// A register with `width` bits for each pad. Those of a locked pad keep their value.
Reg& Gpio::setting(const char* name, uint32_t offset, unsigned width, unsigned first_pad) {
  Reg& made = reg(name, offset).writable();
  return made.after_write([this, &made, width, first_pad] {
    const uint32_t flipped = made.value() ^ made.previous();
    uint32_t changed = 0;
    if (&made == &mode_ && locked_ == 0) {
      changed = park(either_bits(flipped));
    } else {
      for_each_bit(flipped, [&](unsigned position) {
        const uint32_t pad = bit(first_pad + position / width);
        if ((locked_ & pad) != 0) made.store(made.value() ^ bit(position));
        changed |= pad;
      });
    }
    configured_ |= changed;
    configure_each(changed);
  });
}

// Deals with the `changed` pads that Pads::park() can take, and returns the rest.
uint32_t Gpio::park(uint32_t changed) {
  const auto has_driver = [](uint32_t modes) { return lower_bits(modes ^ modes >> 1); };
  const uint32_t in_use = has_driver(mode_.value()) | has_driver(mode_.previous()) | either_bits(pull_.value());
  const uint32_t idle = changed & ~in_use & pads_.unheld(port_);
  pads_.park(port_, idle, lower_bits(mode_.value()));
  return changed & ~idle;
}

void Gpio::configure_each(uint32_t pads) {
  if (pads != 0) pads_.change_port(port_, [&] { for_each_bit(pads, [this](unsigned number) { configure(number); }); });
}

inline void Gpio::configure(unsigned number) {
  constexpr std::array<Drive, 4> kPulls = {Drive::kFloat, Drive::kPullHigh, Drive::kPullLow, Drive::kFloat};
  const Reg& functions = number < 8 ? low_functions_ : high_functions_;
  pads_.at(port_, number)
      .configure({static_cast<Pad::Mode>(mode_.get(3U << (2 * number))), type_.any(bit(number)),
                  kPulls[pull_.get(3U << (2 * number))], functions.get(0xfU << (4 * (number % 8)))});
}

void Gpio::set_outputs(uint32_t levels) {
  output_.store(levels);
  for_each_bit(std::exchange(outputs_, levels) ^ levels,
               [&](unsigned number) { pads_.at(port_, number).set_output((levels & bit(number)) != 0); });
}

// The key is written as 1, 0 and 1, each time with the same pads.
void Gpio::write_lock() {
  const bool key = (lock_.written() & kLockKey) != 0;
  const bool follows = lock_.value() == lock_.previous() && key == (lock_step_ != 1);
  lock_step_ = follows ? lock_step_ + 1 : key ? 1 : 0;
  if (lock_step_ < 3) return;
  locked_ = lock_.value();
  lock_.set(kLockKey);
}

void Gpio::on_reset() {
  locked_ = 0;
  lock_step_ = 0;
  const uint32_t analog = lower_bits(mode_.value() & mode_.value() >> 1);
  const uint32_t parked = pads_.analog(port_) ^ analog;
  configured_ |= parked & ~pads_.unheld(port_);
  pads_.park(port_, parked & ~configured_, analog);
  configure_each(std::exchange(configured_, 0));
  set_outputs(0);
}

Syscfg::Syscfg(const sc_core::sc_module_name& name, Node& node, Gate& gate, Pads& pads)
    : Peripheral(name, node, gate), pads_(pads) {
  for (unsigned index = 0; index < selectors_.size(); ++index) {
    selectors_[index] = &reg("EXTICR" + std::to_string(index + 1), 0x08 + 4 * index).writable(0xffff);
  }
  remap_.after_write([this] {
    const uint32_t memory = remap_.get(bits(2, 0));
    if (memory != 0 && memory != 3) unmodelled("system memory or an external one at address 0");
  });
}

void Syscfg::update_outputs() {
  for (unsigned line = 0; line < 16; ++line) pads_.select_port(line, selectors_[line / 4]->get(0xfU << 4 * (line % 4)));
  sram_at_zero.set(remap_.get(bits(2, 0)) == 3);
}

}  // namespace motevp::stm32
