#include "models/supply/supply.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace motevp {
namespace {

constexpr Nanos kSustained = 1_ms;          // a regulator's output capacitor carries a shorter overload
constexpr int kMostRounds = 8;              // of loads that follow the voltage, and the voltage that follows them
constexpr double kNegligibleStore = 0.02;   // of the battery's capacity, in the capacitor
constexpr uint64_t kBootsInAnOutage = 150;  // what it costs the host to reset every model, and to decode the code again
constexpr const char* kRegulator = "the regulator";

Circuit at_temperature(Circuit circuit, double celsius) {
  circuit.set_temperature(celsius);
  return circuit;
}

}  // namespace

Supply::Supply(Node& node, Circuit circuit, const Part& point_of_load, std::optional<Restart> restart)
    : node_(node),
      circuit_(at_temperature(std::move(circuit), node.temperature.celsius())),
      point_of_load_(point_of_load),
      input_(node.timeline, "input", to_microvolts(circuit_.steady({}).input_volts)),
      main_(node.timeline, "main", to_microvolts(circuit_.steady({}).rail_volts)),
      timer_(
          node.timeline, [this] { judge(); }, Timer::Order::kLast),
      source_timer_(
          node.timeline, [this] { judge(); }, Timer::Order::kLast),
      restart_(restart),
      outages_(node.now()),
      harvest_(node.now()),
      demand_since_(node.now()),
      solved_at_(node.now()) {
  main_.load_changed.connect([this] { follow_loads(); });
  node.temperature.changed.connect([this] { follow_temperature(); });
  if (restart_) {
    main_.allow_restarts();
    node.counting_work.connect([this](Work& work) { work.boots += kBootsInAnOutage * outages_.brown_outs(); });
  }
  timer_.after(0);
  const double stored =
      circuit_.battery ? circuit_.farads * circuit_.battery->open_circuit_volts() / circuit_.battery->capacity() : 0;
  if (stored > kNegligibleStore) {
    node_.warn("large-capacitor", {},
               fmt::format("the capacitor holds {:.0f} % of the battery's charge; it starts full at no cost, and a "
                           "projection does not count what it gives back",
                           stored * 100));
  }
}

Rail& Supply::add_rail(const std::string& name, Microvolts voltage) {
  Branch& branch = branches_.emplace_back(node_.timeline, name, voltage, point_of_load_);
  point_of_load_.check_all_read();
  main_.require(fmt::format("the {} rail", name), to_microvolts(branch.regulator.lowest_input(to_volts(voltage), {})),
                to_microvolts(branch.regulator.highest_input()));
  branch.rail.load_changed.connect([this] { follow_loads(); });
  return branch.rail;
}

Demand Supply::demand_at(double main_volts) const {
  Demand total{to_amps(main_.current()), 0};
  for (const Branch& branch : branches_) {
    if (branch.rail.current() == 0) continue;
    const Demand input = branch.regulator.input_demand(main_volts, {to_amps(branch.rail.current()), 0});
    total = {total.amps + input.amps, total.watts + input.watts};
  }
  return total;
}

inline uint64_t Supply::loads_digest() const {
  auto digest = static_cast<uint64_t>(main_.current());
  for (const Branch& branch : branches_) digest = digest * kGoldenRatio + static_cast<uint64_t>(branch.rail.current());
  return digest;
}

// Whoever calls this may go on to change the circuit.
void Supply::catch_up() {
  coasting_ = {};
  if (node_.now() == solved_at_) return;
  peak_ = std::max(peak_, input_.current());
  circuit_.advance(to_seconds(node_.now() - std::exchange(solved_at_, node_.now())));
}

void Supply::end_load() {
  if (node_.now() == demand_since_) return;
  if (!within_limits_) warn_of_limits();
  demand_since_ = node_.now();
}

void Supply::flush() {
  catch_up();
  end_load();
  if (circuit_.harvester) close_harvest();
}

inline void Supply::show(const RailLevels& levels) {
  input_.show(levels.input_current, levels.input_voltage, solved_at_);
  main_.set(levels.rail_voltage);
}

// Puts the source where the loads have had it before, if the timer allows for that. It leaves the main rail alone.
[[gnu::always_inline]] inline const RailLevels* Supply::recall() {
  const RailLevels* const known = solutions_.find(loads_digest());
  if (known == nullptr || known->input_current < coasting_.least || known->input_current > coasting_.most)
    return nullptr;
  circuit_.jump_to(known->input_volts(), known->input_amps());
  input_.show(known->input_current, known->input_voltage, solved_at_);
  return known;
}

// The way of nearly every change of load.
void Supply::follow_loads() {
  if (solving_) {  // a change of voltage may change a load
    stale_ = true;
    return;
  }
  const Nanos now = node_.now();
  if (!coasting_.on || (now != solved_at_ && !coast(now))) return solve_rounds();
  const RailLevels* const known = recall();
  if (known == nullptr) return solve_rounds();
  if (known->rail_voltage != main_.voltage()) follow_rail(known->rail_voltage);
}

// Returns whether it still coasts.
inline bool Supply::coast(Nanos now) {
  peak_ = std::max(peak_, input_.current());
  const double seconds = to_seconds(now - std::exchange(solved_at_, now));
  return circuit_.pass(seconds) || (circuit_.is_prompt() && !solutions_.has_moved(circuit_));
}

[[gnu::noinline]] void Supply::follow_rail(Microvolts voltage) {
  for (int round = 0; round < kMostRounds; ++round) {
    solving_ = true;
    main_.set(voltage);
    solving_ = false;
    if (!std::exchange(stale_, false)) return;
    const RailLevels* const known = coasting_.on ? recall() : nullptr;
    if (known == nullptr) break;
    voltage = known->rail_voltage;
  }
  solve_rounds();
}

void Supply::solve() {
  coasting_ = {};
  follow_loads();
}

[[gnu::noinline]] void Supply::solve_rounds() {
  solving_ = stale_ = true;
  Coasting before = coasting_;
  catch_up();
  if (rail_minimum_ != main_.minimum().voltage || solutions_.has_moved(circuit_)) {
    circuit_.rail_minimum = to_volts(rail_minimum_ = main_.minimum().voltage);
    solutions_.start_again(circuit_);
    before = {};
  }
  bool known = false;
  for (int round = 0; round < kMostRounds && std::exchange(stale_, false); ++round) known = solve_once();
  solving_ = stale_ = false;

  const OperatingPoint& point = circuit_.point();
  const double left = to_seconds(timer_.due() - node_.now());
  if (point.failure != Failure::kNone) {
    timer_.after(0);
  } else if (point.holds_for < left) {
    timer_.after(std::max<Nanos>(1, from_seconds(point.holds_for)));
  }
  coasting_ = before;
  coasting_.on = known && circuit_.is_prompt();
  if (!coasting_.on) return;
  const Nanoamps current = input_.current();
  coasting_.least = before.most < 0 ? current : std::min(before.least, current);
  coasting_.most = std::max(before.most, current);
}

// Returns whether the load is at a steady point that solutions_ has. One that nearly fails is solved every time, as it
// decides when the life ends.
bool Supply::solve_once() {
  const uint64_t loads = loads_digest();
  Demand demand;
  OperatingPoint steady;
  RailLevels levels;
  bool within_limits = true, clear = true;
  if (const RailLevels* const known = solutions_.find(loads)) {
    levels = *known;
    steady = levels.point();
    demand = demand_at(steady.rail_volts);
  } else {
    demand = demand_at(to_volts(main_.voltage()));
    steady = steady_point(demand);
    levels = RailLevels(steady);
    within_limits = is_within_limits(demand, steady);
    clear = within_limits && steady.sag_rate == 0 &&
            steady.input_volts > Solutions::kClearOfFailure * circuit_.lowest_input(demand);
    if (clear) solutions_.keep(loads, levels);
  }

  if (!(demand == demand_) || within_limits_) end_load();
  demand_ = demand;
  within_limits_ = within_limits;
  const OperatingPoint& point = outages_.on() ? circuit_.apply(demand, steady) : circuit_.rest(restart_volts());
  show(circuit_.is_steady() ? levels : RailLevels(point));
  return clear && circuit_.is_steady();
}

// What a lower rail asks of the main one depends a little on that one's voltage, so `demand` may be corrected.
OperatingPoint Supply::steady_point(Demand& demand) const {
  const OperatingPoint first = circuit_.steady(demand);
  if (to_microvolts(first.rail_volts) == main_.voltage()) return first;
  const Demand corrected = demand_at(first.rail_volts);
  return corrected == demand ? first : circuit_.steady(demand = corrected);
}

// Whether warn_of_limits() would have nothing new to say, however long that load went on.
bool Supply::is_within_limits(const Demand& demand, const OperatingPoint& point) const {
  const auto over = [this](const std::string& part, double volts, double maximum) {
    return volts > maximum && !node_.warned("overvoltage", part);
  };
  if (over(main_.maximum().part, point.rail_volts, to_volts(main_.maximum().voltage))) return false;
  return !circuit_.regulator || (!over(kRegulator, point.input_volts, circuit_.regulator->highest_input()) &&
                                 demand.amps_at(point.rail_volts) <= circuit_.regulator->rated_amps());
}

void Supply::judge() {
  if (circuit_.harvester && !held_) follow_source();
  solve();
  warn_of_limits();
  charge_moved.emit();
  if (!outages_.on()) return restart_if_able();
  const Failure failure = circuit_.point().failure;
  if (failure == Failure::kNone) return;
  if (!restart_ || held_) return end(failure);
  brown_out(failure);
}

void Supply::end(Failure failure) {
  if (outages_.on()) outages_.went_off(node_.now(), failure);
  failure_ = failure;
  node_.halt({Halt::Kind::kPowerLoss, explain(failure)});
}

void Supply::follow_temperature() {
  catch_up();
  circuit_.set_temperature(node_.temperature.celsius());
  solutions_.start_again(circuit_);
  timer_.after(0);
}

void Supply::close_harvest() {
  circuit_.battery->empty_pool();
  harvest_.catch_up(circuit_, input_, node_.now());
}

void Supply::follow_source() {
  catch_up();
  close_harvest();
  circuit_.harvest_at(node_.now());
  if (!source_timer_.armed()) source_timer_.at(circuit_.harvester->readings().next_change(node_.now()));
}

void Supply::warn_of_limits() {
  const auto over = [&](const std::string& part, Microvolts voltage, Microvolts maximum) {
    if (voltage <= maximum || node_.warned("overvoltage", part)) return;
    node_.warn("overvoltage", part,
               fmt::format("{} gets {:.2f} V, over its maximum of {:.2f} V; a real one may be damaged", part,
                           to_volts(voltage), to_volts(maximum)));
  };
  over(main_.maximum().part, main_.voltage(), main_.maximum().voltage);
  if (!circuit_.regulator) return;
  const Regulator& regulator = *circuit_.regulator;
  if (circuit_.point().input_volts > regulator.highest_input()) {
    over(kRegulator, input_.voltage(), to_microvolts(regulator.highest_input()));
  }
  const double amps = demand_.amps_at(circuit_.point().rail_volts);
  if (amps > regulator.rated_amps() && node_.now() - demand_since_ > kSustained &&
      !node_.warned("regulator-overload", {})) {
    node_.warn("regulator-overload", {},
               fmt::format("the load takes {:.0f} mA from a regulator rated for {:.0f} mA; a real one may drop out",
                           amps * 1e3, regulator.rated_amps() * 1e3));
  }
}

void Supply::hold_charge() {
  catch_up();
  held_ = true;
  circuit_.stop_harvest();
  if (circuit_.battery) circuit_.battery->hold_charge();
}

void Supply::hold_charge_of(const Battery& battery) {
  catch_up();
  circuit_.battery = battery;
  hold_charge();
  timer_.after(0);
}

Demand Supply::demand_of(const Rail& rail, double amps) const {
  for (const Branch& branch : branches_) {
    if (&branch.rail == &rail) return branch.regulator.input_demand(to_volts(main_.voltage()), {amps, 0});
  }
  return {amps, 0};
}

double Supply::peak_amps() const {
  return to_amps(node_.now() > solved_at_ || failure_ ? std::max(peak_, input_.current()) : peak_);
}

double Supply::loss_joules() const {
  Energy delivered = main_.energy();
  for (const Branch& branch : branches_) delivered += branch.rail.energy();
  return input_.energy() > delivered ? to_joules(input_.energy() - delivered) : 0;
}

bool Supply::loss_is_assumed() const {
  return (circuit_.regulator && circuit_.regulator->assumed()) ||
         (!branches_.empty() && branches_.front().regulator.assumed());
}

std::string Supply::explain(Failure failure) const {
  if (failure == Failure::kEmpty) return "the battery has no charge available";
  if (failure == Failure::kOverload) return "the load is over the regulator's current limit";
  if (failure == Failure::kCutOff) {
    return fmt::format("the battery falls to its cut-off, {:.3g} V", circuit_.battery->cutoff());
  }
  const Rail::Limit& minimum = main_.minimum();
  const double for_regulator = circuit_.regulator ? circuit_.regulator->lowest_input(0, {}) : 0;
  if (for_regulator > 0 && for_regulator == circuit_.regulator->lowest_input(to_volts(minimum.voltage), {})) {
    return fmt::format("the regulator's input falls under its minimum, {:.3g} V", for_regulator);
  }
  return fmt::format("the rail falls under {:.3g} V, the minimum of {}", to_volts(minimum.voltage), minimum.part);
}

}  // namespace motevp
