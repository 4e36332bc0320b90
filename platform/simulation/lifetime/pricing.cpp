#include "platform/simulation/lifetime/pricing.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "models/kernel/makeup.h"

namespace motevp {
namespace {

constexpr int kMostRounds = 8;         // in which a load that follows its rail is to agree with it
constexpr double kAgreedVolts = 1e-3;  // as a share

// Moves the figures of draws to an end of their ranges.
class FigureMover {
 public:
  explicit FigureMover(const Variant& variant) : variant_(variant) {}

  void move(Situation::Draw& draw) {
    if (!variant_.end || draw.makeup == nullptr) return;
    const auto [known, is_new] = moved_.try_emplace(draw.makeup, 1, draw.makeup);
    if (is_new) known->second = moved(*draw.makeup);
    draw.amps *= known->second.first;
    draw.makeup = known->second.second;
  }

 private:
  std::pair<double, const Makeup*> moved(const Makeup& makeup) const {
    std::vector<Makeup::Term> terms = makeup.terms;
    double factor = 1;
    for (auto& [origin, share] : terms) {
      if (origin == nullptr || origin->figure.key.empty()) continue;  // of no part, as a bus's pull-up is
      if (!variant_.figure.empty() && origin->figure.key != variant_.figure) continue;
      const double ratio = origin->ratio_with(at_end(origin->figure, variant_.end.value_or(RangeEnd{})).points);
      factor += share * (ratio - 1);
      share *= ratio;
    }
    const bool keeps_its_makeup = factor == 1 || terms.size() == 1 || !makeup.varies();
    return {std::max(factor, 0.0), keeps_its_makeup ? &makeup : Makeup::of(std::move(terms))};
  }

  const Variant& variant_;
  std::map<const Makeup*, std::pair<double, const Makeup*>> moved_;
};

}  // namespace

struct Pricing::Needs {
  struct Need {
    double steady_amps = 0;    // on the main rail
    size_t first_varying = 0;  // on the main rail too, as places in `varying`
    size_t end_varying = 0;
    std::vector<Situation::Draw> lower;
    bool follows_the_rail = false;
  };

  Needs(const Situations& situations, Supply& its_supply, const Variant& variant)
      : supply(its_supply), halved(variant.halved), losses_halved(variant.losses_halved), all(situations.size()) {
    size_t draws = 0;
    for (size_t index = 0; index < all.size(); ++index) draws += situations[index].draws.size();
    varying.reserve(draws);
    FigureMover mover(variant);
    for (size_t index = 0; index < all.size(); ++index) {
      all[index].first_varying = varying.size();
      for (Situation::Draw draw : situations[index].draws) {
        if (halved == draw.consumer) draw.amps /= 2;
        mover.move(draw);
        add(draw, all[index]);
        if (draw.rail != &supply.main_rail() && variant.point_of_load)
          regulators.try_emplace(draw.rail, *variant.point_of_load, draw.volts);
      }
      all[index].end_varying = varying.size();
    }
  }

  void add(const Situation::Draw& draw, Need& need) {
    if (draw.rail != &supply.main_rail()) return need.lower.push_back(draw);
    const bool follows = draw.by_volts != nullptr || (draw.makeup != nullptr && draw.makeup->follows_supply);
    need.follows_the_rail |= follows;
    if (follows || (draw.makeup != nullptr && draw.makeup->varies())) return varying.push_back(draw);
    need.steady_amps += draw.amps;
  }

  Demand demand_of(const Rail& rail, double amps) const {
    const auto own = regulators.find(&rail);
    if (own == regulators.end()) return supply.demand_of(rail, amps);
    return own->second.input_demand(to_volts(supply.main_rail().voltage()), {amps, 0});
  }

  Supply& supply;
  std::optional<Consumer> halved;
  bool losses_halved;
  std::vector<Need> all;
  std::vector<Situation::Draw> varying;
  std::map<const Rail*, Regulator> regulators;
};

Pricing::Pricing(const Situations& situations, Supply& supply, const Variant& variant, double celsius)
    : needs_(std::make_shared<const Needs>(situations, supply, variant)),
      circuit_(variant.circuit.value_or(supply.circuit())),
      celsius_(celsius) {
  circuit_.set_temperature(celsius);
}

Pricing Pricing::at(double celsius) const {
  Pricing other = *this;
  other.circuit_.set_temperature(other.celsius_ = celsius);
  other.amps_.clear();
  other.branches_.clear();
  return other;
}

const Pricing::Branches& Pricing::branches_of(size_t situation) const {
  static const Branches kNone;
  const std::vector<Situation::Draw>& lower = needs_->all[situation].lower;
  if (lower.empty()) return kNone;
  const auto [known, is_new] = branches_.try_emplace(situation);
  Branches& branches = known->second;
  if (!is_new) return branches;
  std::map<std::string, std::pair<const Rail*, double>> rails;
  for (const Situation::Draw& draw : lower) {
    auto& [rail, amps] = rails[draw.rail->name()];
    rail = draw.rail;
    amps += draw.amps_at(celsius_, draw.volts);
    branches.delivered_watts += draw.amps_at(celsius_, draw.volts) * draw.volts;
  }
  for (const auto& [name, load] : rails) {
    const Demand input = needs_->demand_of(*load.first, load.second);
    branches.input = {branches.input.amps + input.amps, branches.input.watts + input.watts};
  }
  return branches;
}

Demand Pricing::demand_of(size_t situation, double rail_volts) const {
  const Needs::Need& need = needs_->all[situation];
  Demand demand = branches_of(situation).input;
  demand.amps += need.steady_amps;
  for (size_t place = need.first_varying; place < need.end_varying; ++place)
    demand.amps += needs_->varying[place].amps_at(celsius_, rail_volts);
  return demand;
}

bool Pricing::follows_the_rail(size_t situation) const { return needs_->all[situation].follows_the_rail; }

// A load that follows its rail moves it too. `rail_volts` is a first guess.
OperatingPoint Pricing::steady_point(const Circuit& circuit, size_t situation, double rail_volts) const {
  for (int round = 1;; ++round) {
    const OperatingPoint point = circuit.steady(demand_of(situation, rail_volts));
    const double moved = std::abs(std::exchange(rail_volts, point.rail_volts) - point.rail_volts);
    if (!follows_the_rail(situation) || round == kMostRounds || moved <= kAgreedVolts * rail_volts) return point;
  }
}

const OperatingPoint& Pricing::apply(Circuit& circuit, size_t situation, double rail_volts) const {
  for (int round = 1;; ++round) {
    const OperatingPoint& point = circuit.apply(demand_of(situation, rail_volts));
    const double moved = std::abs(std::exchange(rail_volts, point.rail_volts) - point.rail_volts);
    if (!follows_the_rail(situation) || round == kMostRounds || moved <= kAgreedVolts * rail_volts) return point;
  }
}

Circuit Pricing::rested(double available) const {
  Circuit circuit = circuit_;
  circuit.battery = circuit_.battery->rested_at(available);
  return circuit;
}

void Pricing::set_charge(double available) {
  circuit_.battery = circuit_.battery->rested_at(available);
  rail_volts_ = circuit_.steady({}).rail_volts;
  amps_.assign(needs_->all.size(), -1);
}

double Pricing::amps_of(size_t situation) {
  double& amps = amps_[situation];
  if (amps >= 0) return amps;
  const OperatingPoint point = steady_point(circuit_, situation, rail_volts_);
  amps = point.input_amps;
  if (!needs_->losses_halved) return amps;
  const Branches& branches = branches_of(situation);
  const double main_amps = demand_of(situation, point.rail_volts).amps - branches.input.amps;
  return amps = (amps + (main_amps * point.rail_volts + branches.delivered_watts) / point.input_volts) / 2;
}

double Pricing::amps(const Usage& usage) {
  return usage.mean([this](size_t situation) { return amps_of(situation); });
}

// The lighter bursts are kept only for when the heaviest one's consumer is halved.
bool Pricing::is_outdone(const Bursts::Burst& burst, const Bursts& bursts) const {
  const std::optional<Consumer>& halved = needs_->halved;
  const double nearly_as_heavy = halved ? 0.7 : 0.9;  // the halved consumer may be a part of the other
  return std::any_of(bursts.all().begin(), bursts.all().end(), [&](const Bursts::Burst& other) {
    const bool is_whole = !(halved == other.consumer);
    return other.cell == burst.cell && is_whole && burst.peak < nearly_as_heavy * other.peak;
  });
}

OperatingPoint Pricing::replay(const Bursts& bursts, double available, double mean_amps) const {
  constexpr double kShortestStep = 1e-9;
  constexpr double kBrief = 1e-3;
  const Circuit end = rested(available);
  OperatingPoint lowest = Circuit(end).apply({});
  const double rested_volts = lowest.rail_volts;
  for (const Bursts::Burst& burst : bursts.all()) {
    if (is_outdone(burst, bursts)) continue;
    // It is to end with that much available, and behind a large capacitor it is long enough for that to matter.
    Battery cell = *end.battery;
    for (const Spell& spell : *burst.lead_up) {
      if (spell.seconds > kBrief) cell.draw(steady_point(end, spell.situation, rested_volts).input_amps, spell.seconds);
    }
    Circuit circuit = rested(std::min(1.0, available + (end.battery->available() - cell.available())));
    circuit.settle(mean_amps);
    double rail_volts = rested_volts;
    for (const Spell& spell : *burst.lead_up) {
      for (double left = spell.seconds; left > 0;) {
        const OperatingPoint& point = apply(circuit, spell.situation, rail_volts);
        if (point.failure != Failure::kNone) return point;
        if (point.input_volts < lowest.input_volts) lowest = point;
        rail_volts = point.rail_volts;
        const double step = std::max(point.holds_for, kShortestStep);
        circuit.advance(std::min(step, left));
        left -= step;
      }
    }
  }
  return lowest;
}

WeatherPricing::WeatherPricing(const Situations& situations, Supply& supply, const Variant& variant)
    : warmest_(situations, supply, variant, situations.temperature().highest()) {
  for (const double celsius : situations.weather().knots()) {
    Pricing pricing = warmest_.at(celsius);
    const double leak = pricing.battery().rested_at(1).self_discharge_amps();
    knots_.push_back({std::move(pricing), leak});
  }
}

void WeatherPricing::set_charge(double available) {
  available_ = available;
  for (Knot& knot : knots_) knot.has_the_charge = false;
}

double WeatherPricing::amps(const Usage& usage, const Weather::Mix& mix) {
  double sum = 0;
  for (size_t index = 0; index < knots_.size(); ++index) {
    if (mix.shares[index] == 0) continue;
    Knot& knot = knots_[index];
    if (!std::exchange(knot.has_the_charge, true)) {
      knot.pricing.set_charge(available_);
      knot.amps.clear();
    }
    const auto [known, is_new] = knot.amps.try_emplace(&usage);
    if (is_new) known->second = knot.pricing.amps(usage);
    sum += mix.shares[index] * known->second;
  }
  return sum;
}

double WeatherPricing::self_discharge_amps(double charge, const Weather::Mix& mix) const {
  double sum = 0;
  for (size_t index = 0; index < knots_.size(); ++index) sum += mix.shares[index] * knots_[index].leak_when_full;
  return sum * charge;
}

const Pricing& WeatherPricing::at(double celsius) {
  const auto found = by_celsius_.find(celsius);
  return found != by_celsius_.end() ? found->second : by_celsius_.emplace(celsius, warmest_.at(celsius)).first->second;
}

}  // namespace motevp
