#pragma once

#include <string>
#include <string_view>

#include "models/kernel/clock.h"

namespace motevp {

class Node;

// What a chip gives a peripheral: a clock, power, a reset line, and the wait of the bus that leads to it. Peripherals
// that are switched together share one.
//
//   While                     a read        a write     the registers
//   the clock's rate is zero  gives zero    is lost     are kept
//   the power is off          bus fault     bus fault   are reset, unless `retains_state`
//
// Either way the node warns once for each peripheral.
class Gate : Pinned {
  bool powered_ = true;  // first, as every access reads it with the two that follow

 public:
  explicit Gate(Timeline& timeline, Hertz rate = {}, const Nanos& its_bus_wait = kNoWait)
      : bus_wait(its_bus_wait), clock(timeline, rate) {}

  bool powered() const { return powered_; }
  bool open() const { return powered_ && clock.running(); }
  void set_powered(bool on) {
    powered_ = on;
    if (!on && !retains_state) reset.emit();
    power_changed.emit();
  }

  const Nanos& bus_wait;  // added to each access
  Clock clock;            // for a timer, the counter's clock, which may be faster than its bus
  Signal<> reset;
  Signal<> power_changed;
  bool retains_state = false;
  std::string how_to_power;  // ends the warning about an access with the power off

 private:
  static constexpr Nanos kNoWait = 0;
};

// The warning of a Peripheral, also for a gated target that has no registers.
[[gnu::cold]] void warn_clock_off(Node& node, std::string_view name);

}  // namespace motevp
