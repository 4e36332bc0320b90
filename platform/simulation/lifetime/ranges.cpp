#include "platform/simulation/lifetime/ranges.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "models/kernel/makeup.h"
#include "platform/boards/node_spec.h"
#include "platform/boards/power_path.h"
#include "platform/config/part_file.h"
#include "platform/simulation/lifetime/standing.h"

namespace motevp {
namespace {

constexpr double kLeastEffect = 5e-4;      // on the life, for a figure to be listed
constexpr double kNoticedInAPulse = 0.05;  // of the heaviest, for a figure to be tried although it takes little charge

struct Candidate {
  const Figure* figure;
  bool is_of_the_supply = false;
  double of_the_charge = 0;  // the width of its range, as a share of all that the loads take
  double of_a_pulse = 0;
};
using Candidates = std::map<std::string, Candidate>;

// Adds `weight` times the share of a situation's power that lies within each figure's range.
void add_situation(const Situation& situation, double celsius, double weight, double Candidate::*total,
                   std::map<const Origin*, double>& widths, Candidates& candidates) {
  for (const Situation::Draw& draw : situation.draws) {
    if (draw.makeup == nullptr) continue;
    const double watts = draw.amps_at(celsius, draw.volts) * draw.volts;
    for (const auto& [origin, share] : draw.makeup->terms) {
      if (origin == nullptr || origin->figure.key.empty() || !can_be_repriced(origin->figure)) continue;
      const auto [width, is_new] = widths.try_emplace(origin);
      if (is_new) {
        const FigureRange range = range_of(origin->figure);
        width->second = std::abs(origin->ratio_with(range.most) - origin->ratio_with(range.least));
      }
      candidates.try_emplace(origin->figure.key, Candidate{&origin->figure}).first->second.*total +=
          weight * watts * std::abs(share) * width->second;
    }
  }
}

double watts_of(const Situation& situation, double celsius) {
  double watts = 0;
  for (const Situation::Draw& draw : situation.draws) watts += draw.amps_at(celsius, draw.volts) * draw.volts;
  return watts;
}

Candidates figures_of_loads(const PaperLife& life, const Situations& situations) {
  const double celsius = situations.temperature().mean();
  const std::vector<double>& spent = life.usage.spent;
  double joules = 0;
  for (size_t index = 0; index < spent.size(); ++index) joules += spent[index] * watts_of(situations[index], celsius);
  Candidates candidates;
  std::map<const Origin*, double> widths;
  for (size_t index = 0; index < spent.size() && joules > 0; ++index)
    add_situation(situations[index], celsius, spent[index] / joules, &Candidate::of_the_charge, widths, candidates);
  for (const Bursts::Burst& burst : life.bursts.all()) {
    const Situation& last = situations[burst.lead_up->back().situation];
    if (const double watts = watts_of(last, celsius); watts > 0 && burst.peak == life.bursts.peak())
      add_situation(last, celsius, 1 / watts, &Candidate::of_a_pulse, widths, candidates);
  }
  return candidates;
}

class Variants {
 public:
  Variants(const Situations& situations, const Supply& supply, const SupplySpec& spec)
      : situations_(situations), supply_(supply), spec_(spec) {
    for (const std::optional<Part>* part : {&spec.battery, &spec.regulator}) {
      if (*part) parts.push_back(&**part);
    }
    for (size_t index = 0; index < situations.size() && !has_lower_rails_; ++index) {
      for (const Situation::Draw& draw : situations[index].draws) has_lower_rails_ |= draw.rail->name() != "main";
    }
    if (has_lower_rails_) parts.push_back(&spec.point_of_load);
    if (spec.harvester) parts.push_back(&spec.harvester->chip);
    if (spec.harvester && spec.harvester->panel) parts.push_back(&*spec.harvester->panel);
  }

  // With no `key`, every figure is at that end.
  Variant with(RangeEnd end, const std::string& key, bool is_of_the_supply) const {
    Variant variant{std::nullopt, false, end, key};
    if (!is_of_the_supply) return variant;
    const auto moved = [&](Part part) {
      for (Figure& figure : part.figures.edit()) {
        if (key.empty() || figure.key == key) figure = at_end(figure, end, part.model);
      }
      return part;
    };
    Circuit& circuit = variant.circuit.emplace(supply_.circuit());
    if (spec_.battery) circuit.battery.emplace(moved(*spec_.battery), situations_.temperature().highest());
    if (spec_.regulator) circuit.regulator.emplace(moved(*spec_.regulator), to_volts(spec_.voltage));
    if (has_lower_rails_) variant.point_of_load = moved(spec_.point_of_load);
    if (std::optional<HarvesterSpec> harvester = spec_.harvester) {
      harvester->chip = moved(harvester->chip);
      if (harvester->panel) harvester->panel = moved(*harvester->panel);
      circuit.harvester = harvester_of(*harvester);
    }
    return variant;
  }

  std::vector<const Part*> parts;  // of the supply, and in use

 private:
  const Situations& situations_;
  const Supply& supply_;
  const SupplySpec& spec_;
  bool has_lower_rails_ = false;
};

struct Sensitivity {
  const Figure* figure;
  double low;
  double high;
};

void report_sensitivity(const Sensitivity& found, Results& row) {
  const Figure& figure = *found.figure;
  const FigureRange range = range_of(figure);
  row["figure"].set(figure.key);
  write_end(found.low, "low", row);
  write_end(found.high, "high", row);
  row["basis"].set(kBasisNames[static_cast<size_t>(figure.basis)]);
  row["value"].set(figure.points.back().y);
  row["least"].set(range.least.back().y);
  row["most"].set(range.most.back().y);
  row["unit"].set(describe(figure.unit).symbol);
}

}  // namespace

Variant with_all_figures_at(RangeEnd end, const Situations& situations, const Supply& supply, const NodeSpec& spec) {
  return Variants(situations, supply, spec.supply).with(end, {}, true);
}

void report_ranges(const PaperLife& life, const Situations& situations, const Supply& supply, const NodeSpec& spec,
                   Results& results) {
  const Variants variants(situations, supply, spec.supply);
  Candidates candidates = figures_of_loads(life, situations);
  for (const Part* part : variants.parts) {
    for (const Figure& figure : part->figures) {
      if (can_be_repriced(figure, part->model)) candidates.try_emplace(figure.key, Candidate{&figure, true});
    }
  }

  double low = life.standing_with(variants.with(RangeEnd::kShortest, {}, true));
  double high = life.standing_with(variants.with(RangeEnd::kLongest, {}, true));
  std::vector<Sensitivity> all;
  for (const auto& [key, candidate] : candidates) {
    const bool is_of_the_supply = candidate.is_of_the_supply;
    if (!is_of_the_supply && candidate.of_the_charge < life.least_share && candidate.of_a_pulse < kNoticedInAPulse)
      continue;
    const double shortest = life.standing_with(variants.with(RangeEnd::kShortest, key, is_of_the_supply));
    const double longest = life.standing_with(variants.with(RangeEnd::kLongest, key, is_of_the_supply));
    const Sensitivity found{candidate.figure, std::min({shortest, longest, life.standing}),
                            std::max({shortest, longest, life.standing})};
    if (found.high - found.low >= kLeastEffect * life.standing) all.push_back(found);
    low = std::min(low, found.low);
    high = std::max(high, found.high);
  }
  std::stable_sort(all.begin(), all.end(),
                   [](const auto& a, const auto& b) { return a.high - a.low > b.high - b.low; });

  write_end(std::min(low, life.standing), "figures_low", results);
  write_end(std::max(high, life.standing), "figures_high", results);
  results["sensitivity"].make_array();
  for (const Sensitivity& found : all) report_sensitivity(found, results["sensitivity"].append());
  results["figures_left_out"].make_array();
  for (const std::string& key : spec.figures_left_out) results["figures_left_out"].append().set(key);
}

}  // namespace motevp
