// The power path as arithmetic: a battery or a bench supply, a capacitor and a harvester across it, then a
// regulator.
#pragma once

#include <optional>

#include "models/supply/battery.h"
#include "models/supply/decay.h"
#include "models/supply/harvester.h"
#include "models/supply/regulator.h"

namespace motevp {

enum class Failure { kNone, kBrownOut, kCutOff, kEmpty, kOverload };

struct OperatingPoint {
  double input_volts = 0;  // at the battery's terminals
  double input_amps = 0;
  double rail_volts = 0;
  double holds_for = 0;  // seconds, after which it must be solved again
  Failure failure = Failure::kNone;
  double sag_rate = 0;  // of the rail, in volts a second, while the load is over the regulator's limit
};

// A value: the running node has one, and a projection replays the node's load on copies of it.
class Circuit {
 public:
  std::optional<Battery> battery;
  double bench_volts = 0;  // when there is no battery
  double farads = 0;
  double leakage_amps = 0;
  std::optional<Regulator> regulator;
  std::optional<Harvester> harvester;  // only with a battery
  double rail_minimum = 0;

  void set_temperature(double celsius);
  // Sets the charging current by the source at `time`, and by the store as it is now.
  void harvest_at(Nanos time);
  void stop_harvest() { source_watts_ = charging_amps_ = 0; }
  double source_watts() const { return source_watts_; }
  double charging_amps() const { return charging_amps_; }

  // Puts `load` on the rail from now on.
  const OperatingPoint& apply(const Demand& load) { return apply(load, steady(load)); }
  const OperatingPoint& apply(const Demand& load, const OperatingPoint& its_steady_point);
  // Cuts the regulator and its loads off from now on. The point holds no longer than the terminals take to reach
  // `restart_volts`.
  const OperatingPoint& rest(double restart_volts);
  // Lets time pass at the last operating point, for no longer than it holds.
  void advance(double seconds);
  const OperatingPoint& point() const { return point_; }
  bool is_steady() const { return steady_; }  // whether that has the currents and voltages of its steady point

  // Whether any load that is clear of failure goes straight to its steady point, and holds there for a whole step of
  // charge. These two then do the work of apply() and advance() for such loads, but leave `holds_for` alone.
  bool is_prompt() const;
  void jump_to(double input_volts, double input_amps) {
    point_.input_volts = capacitor_target_ = input_volts;
    point_.input_amps = input_amps;
  }
  bool pass(double seconds) {  // false if the source may have moved
    if (!battery) return true;
    const double left = rough_decay(seconds, battery->resistance() * farads);
    capacitor_volts_ = capacitor_target_ + (capacitor_volts_ - capacitor_target_) * left;
    return battery->draw(point_.input_amps - charging_amps_, seconds);
  }

  // Where `load` would settle if the charge stood still. One that fails is held at the voltage where it does.
  OperatingPoint steady(const Demand& load) const;
  // Leaves the capacitor, and the battery's passivation, as a long spell at `amps` would.
  void settle(double amps);
  double lowest_input(const Demand& load) const;                       // at the terminals, for the node to run
  double idle_amps() const { return leakage_amps + harvester_amps_; }  // what flows even while it is off
  double source_volts() const {
    return battery ? battery->open_circuit_volts() + battery->resistance() * charging_amps_ : bench_volts;
  }
  double source_ohms() const { return battery ? battery->resistance() : 0; }

 private:
  Demand input_demand(double volts, const Demand& load) const;
  Failure failure_under(double lowest_volts) const;
  OperatingPoint at_input(double volts, const Demand& input, const Demand& load) const;
  void follow_capacitor(const Demand& load);
  void carry_overload();
  void hold_for_charge(double step);

  OperatingPoint point_;
  bool steady_ = false;
  double capacitor_volts_ = -1;  // negative until first applied: it starts charged
  double capacitor_target_ = 0;
  double sagged_volts_ = 0;
  double celsius_ = 25;
  double source_watts_ = 0;
  double charging_amps_ = 0;
  double harvester_amps_ = 0;  // the chip's own
};

}  // namespace motevp
