// The battery monitor and the random number generator.
#include <algorithm>
#include <cmath>

#include "models/chips/cc13x0/peripherals.h"

namespace motevp::cc13x0 {
namespace {

class BatteryMonitor final : public Peripheral {
 public:
  BatteryMonitor(const sc_core::sc_module_name& name, Node& node, Gate& gate, Rail& rail)
      : Peripheral(name, node, gate), rail_(rail) {
    reg("BAT", kVoltageOffset).reads_as([this] {
      return measuring() ? static_cast<uint32_t>(std::min<Microvolts>(rail_.voltage() * 256 / 1'000'000, 0x7ff)) : 0;
    });
    reg("TEMP", 0x30).reads_as([this, &node] {
      return measuring() ? static_cast<uint32_t>(std::lround(node.temperature.sense())) << 8 & bits(16, 8) : 0;
    });
    for (const uint32_t offset : {0x2c, 0x34}) reg("UPD", offset).reads_as([this] { return measuring() ? 1 : 0; });
    keep({0x04, 0x0c, 0x10, 0x14, 0x18, 0x1c, 0x20, 0x24});
  }

 private:
  static constexpr uint32_t kVoltageOffset = 0x28;

  bool measuring() const { return control_.value() == 3; }

  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
    if (payload.get_address() / 4 == kVoltageOffset / 4) rail_.sense();
    serve(payload, delay);
  }

  Rail& rail_;
  Reg& control_ = reg("CTL", 0x00).writable(0x3);
};

// Its numbers come from the scenario's seed. They take as long as the samples that the firmware asks for.
class Trng final : public Peripheral {
 public:
  Trng(const sc_core::sc_module_name& name, Node& node, Gate& gate)
      : Peripheral(name, node, gate), random_(node.random("trng")) {
    Reg& clear = reg("IRQFLAGCLR", 0x10);
    clear.after_write([this, &clear] {
      if ((clear.written() & flags_.value() & kReady) == 0) return;
      flags_.clear(kReady);
      const uint64_t least = 64 * config_.get(bits(7, 0));
      gather(least != 0 ? least : samples(config_.get(bits(31, 16))));
    });
    control_.after_write([this] {
      if (control_.rose(kEnable)) gather(samples(control_.get(bits(31, 16))));
      if (!control_.any(kEnable)) done_.cancel();
    });
    reg("IRQSTATMASK", 0x1fd8).reads_as([this] { return flags_.value() & mask_.value(); });
    reg("IRQSTAT", 0x1ff8).reads_as([this] { return irq_level() ? 1 : 0; });
    Reg& software_reset = reg("SWRESET", 0x1ff0);
    software_reset.after_write([this, &software_reset] {
      if ((software_reset.written() & 1) != 0) reset();
    });
    keep({0x1c, 0x20, 0x24, 0x28, 0x2c});
  }

 private:
  enum : uint32_t { kReady = bit(0), kEnable = bit(10) };

  static uint64_t samples(uint32_t setting) { return setting == 0 ? 1 << 24 : setting << 8; }
  bool irq_level() const override { return flags_.any(mask_.value()); }

  void gather(uint64_t count) {
    if (control_.any(kEnable)) done_.after_cycles(count * (1 + config_.get(bits(11, 8))));
  }

  Random random_;
  Reg& low_ = reg("OUT0", 0x00);
  Reg& high_ = reg("OUT1", 0x04);
  Reg& flags_ = reg("IRQFLAGSTAT", 0x08).steady();
  Reg& mask_ = reg("IRQFLAGMASK", 0x0c).writable(0x3);
  Reg& control_ = reg("CTL", 0x14).writable(0xffff0406);
  Reg& config_ = reg("CFG0", 0x18).writable(0xffff0fff);
  CycleTimer& done_ = cycle_timer([this] {
    const uint64_t number = random_.next();
    low_.store(number);
    high_.store(number >> 32);
    flags_.set(kReady);
  });
};

}  // namespace

PeripheralPtr make_battery_monitor(Node& node, Gate& gate, Rail& rail) {
  return std::make_unique<BatteryMonitor>("AON_BATMON", node, gate, rail);
}

PeripheralPtr make_trng(Node& node, Gate& gate) { return std::make_unique<Trng>("TRNG", node, gate); }

}  // namespace motevp::cc13x0
