#include "models/supply/circuit.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace motevp {
namespace {

constexpr double kChargeStep = 1e-3;        // of the capacity
constexpr double kLastChargeStep = 1e-7;    // so that the approach to empty ends
constexpr double kVoltageStep = 4e-3;       // of the capacitor's voltage
constexpr double kNegligibleLag = 100e-6;   // seconds: a faster capacitor matters only to a load that would fail
constexpr double kEasingLag = 1e-3;         // seconds: a faster capacitor leaves the battery's current as it is
constexpr double kVoltageTolerance = 1e-7;  // volts
constexpr double kLeastChargedVolts = 0.1;  // an empty capacitor would take an endless current
constexpr double kLeastVolts = 1e-3;        // so that a power is never divided by zero

}  // namespace

void Circuit::set_temperature(double celsius) {
  celsius_ = celsius;
  if (battery) battery->set_temperature(celsius);
  if (regulator) regulator->set_temperature(celsius);
  if (harvester) harvester_amps_ = harvester->quiescent_amps(celsius);
}

void Circuit::harvest_at(Nanos time) {
  source_watts_ = harvester->source_watts(time, celsius_);
  const double watts = harvester->watts_from(source_watts_, battery->open_circuit_volts());
  // P = I (E + R I), as the current lifts the terminals.
  const double open = std::max(battery->open_circuit_volts(), kLeastChargedVolts);
  const double amps = 2 * watts / (open + std::sqrt(open * open + 4 * battery->resistance() * watts));
  charging_amps_ = std::min(amps, battery->most_charging_amps());
}

void Circuit::settle(double amps) {
  if (battery) battery->passivate_under(amps);
  capacitor_volts_ = source_volts() - source_ohms() * amps;
}

Demand Circuit::input_demand(double volts, const Demand& load) const {
  Demand input = regulator ? regulator->input_demand(volts, load) : load;
  input.amps += idle_amps();
  return input;
}

double Circuit::lowest_input(const Demand& load) const {
  const double for_rail = regulator ? regulator->lowest_input(rail_minimum, load) : rail_minimum;
  return std::max({for_rail, battery ? battery->cutoff() : 0, kLeastVolts});
}

Failure Circuit::failure_under(double lowest_volts) const {
  return battery && lowest_volts == battery->cutoff() ? Failure::kCutOff : Failure::kBrownOut;
}

OperatingPoint Circuit::at_input(double volts, const Demand& input, const Demand& load) const {
  return {volts,
          input.amps_at(volts),
          regulator ? regulator->output_volts(volts, load) : volts,
          std::numeric_limits<double>::infinity(),
          Failure::kNone,
          regulator ? regulator->sag_rate(volts, load) : 0};
}

OperatingPoint Circuit::steady(const Demand& load) const {
  const double floor = lowest_input(load);
  double volts = source_volts();
  Demand input = input_demand(std::max(volts, kLeastVolts), load);
  // V = E - R (a + P / V) is a quadratic. Another round is needed only when the regulator changes its mode.
  for (int round = 0; round < 20 && volts >= floor; ++round) {
    const double open = source_volts() - source_ohms() * input.amps;
    const double discriminant = open * open - 4 * source_ohms() * input.watts;
    const double next = input.watts == 0 ? open : discriminant < 0 ? 0 : (open + std::sqrt(discriminant)) / 2;
    const Demand again = input_demand(std::max(next, floor), load);
    const bool converged = again == input || std::abs(next - volts) < kVoltageTolerance;
    volts = converged ? next : std::max(next, floor);
    if (converged) break;
    input = again;
  }
  if (volts >= floor) return at_input(volts, input, load);

  OperatingPoint point = at_input(std::max(kLeastVolts, std::min(floor, source_volts())), input, load);
  point.failure = failure_under(floor);
  return point;
}

const OperatingPoint& Circuit::apply(const Demand& load, const OperatingPoint& its_steady_point) {
  point_ = its_steady_point;
  steady_ = true;
  if (!battery) {
    if (point_.sag_rate > 0) carry_overload();
    return point_;
  }

  if (capacitor_volts_ < 0) capacitor_volts_ = source_volts();
  const double lag = source_ohms() * farads;
  const bool fails = point_.failure != Failure::kNone;
  const bool lags =
      lag > kNegligibleLag && std::abs(capacitor_volts_ - point_.input_volts) > kVoltageStep * capacitor_volts_;
  capacitor_target_ = point_.input_volts;
  if (lags || (fails && lag > 0)) follow_capacitor(load);
  if (point_.sag_rate > 0) carry_overload();

  hold_for_charge(std::clamp(battery->available(), kLastChargeStep, kChargeStep));
  if (battery->available() <= 0) point_.failure = Failure::kEmpty;
  return point_;
}

bool Circuit::is_prompt() const {
  return !battery || (source_ohms() * farads <= kNegligibleLag && battery->available() > 2 * kChargeStep);
}

[[gnu::noinline]] const OperatingPoint& Circuit::rest(double restart_volts) {
  constexpr double kLastRestingStep = 1e-5;
  steady_ = false;
  if (!battery) return point_ = {bench_volts, idle_amps(), 0, std::numeric_limits<double>::infinity()};
  const double amps = battery->charge_left() > 0 ? idle_amps() : std::min(idle_amps(), charging_amps_);
  const double target = capacitor_target_ = std::max(0.0, source_volts() - source_ohms() * amps);
  const double lag = source_ohms() * farads;
  if (capacitor_volts_ < 0 || lag == 0) capacitor_volts_ = target;
  point_ = {target, amps, 0, std::numeric_limits<double>::infinity(), Failure::kNone, 0};
  if (capacitor_volts_ < restart_volts - kVoltageTolerance && target > restart_volts) {
    point_.input_volts = capacitor_volts_;
    point_.holds_for = lag * std::log((target - capacitor_volts_) / (target - restart_volts));
  }
  hold_for_charge(std::clamp(battery->charge_left(), kLastRestingStep, kChargeStep));
  return point_;
}

inline void Circuit::hold_for_charge(double step) {
  const double amps = point_.input_amps - charging_amps_;
  point_.holds_for = std::min(point_.holds_for, amps >= 0 ? battery->seconds_to_move(step, amps)
                                                          : battery->seconds_to_fill(kChargeStep, -amps));
}

// The regulator's own capacitor gives what is over its limit, for as long as the rail stays high enough.
void Circuit::carry_overload() {
  const double room = point_.rail_volts - sagged_volts_ - rail_minimum;
  if (room > kVoltageTolerance) point_.holds_for = std::min(point_.holds_for, room / point_.sag_rate);
  if (room <= kVoltageTolerance && point_.failure == Failure::kNone) point_.failure = Failure::kOverload;
}

// The load's current is held over a small step of voltage, along which the capacitor is an exact exponential.
[[gnu::noinline]] void Circuit::follow_capacitor(const Demand& load) {
  const double margin = capacitor_volts_ - lowest_input(load);
  if (margin <= 0) {
    if (point_.failure == Failure::kNone) point_.failure = failure_under(lowest_input(load));
    return;
  }
  steady_ = false;
  point_ = at_input(capacitor_volts_, input_demand(capacitor_volts_, load), load);
  capacitor_target_ = source_volts() - source_ohms() * point_.input_amps;
  const double gap = std::abs(capacitor_target_ - capacitor_volts_);
  double step = std::clamp(gap / 4, kVoltageStep * capacitor_volts_, 5 * kVoltageStep * capacitor_volts_);
  if (capacitor_target_ < capacitor_volts_) step = std::min(step, margin + kVoltageTolerance);
  point_.holds_for = -source_ohms() * farads * std::log1p(-std::min(step / gap, 0.9));
}

void Circuit::advance(double seconds) {
  sagged_volts_ = point_.sag_rate > 0 ? sagged_volts_ + point_.sag_rate * seconds : 0;
  const double lag = source_ohms() * farads;
  if (!battery || (steady_ && lag <= kNegligibleLag)) {
    pass(seconds);
    return;
  }
  const double left = seconds < 20 * lag ? std::exp(-seconds / lag) : 0;
  const double before = capacitor_volts_;
  capacitor_volts_ = capacitor_target_ + (before - capacitor_target_) * left;
  double amps = point_.input_amps - charging_amps_;
  if (lag > kEasingLag && seconds > 0) amps -= farads * (before - capacitor_volts_) / seconds;
  battery->draw(amps, seconds);
}

}  // namespace motevp
