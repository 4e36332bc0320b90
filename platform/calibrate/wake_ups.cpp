#include "platform/calibrate/wake_ups.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "platform/calibrate/statistics.h"
#include "platform/io/format.h"

namespace motevp::calibrate {
namespace {

constexpr double kNoThreshold = std::numeric_limits<double>::infinity();
constexpr double kLeastRise = 1.3;             // of a wake-up's current over the sleep's
constexpr double kNoiseMargin = 7;             // standard deviations
constexpr double kMostDrift = 0.1;             // of the time between two wake-ups
constexpr double kMostUnmatched = 0.25;        // of all wake-ups
constexpr double kSpikeShare = 0.002;          // of the usual charge: a converter's pulse, or noise
constexpr double kFaintShare = 0.1;            // of the usual charge: counted as part of the sleep
constexpr double kConspicuousShare = 0.3;      // of the usual charge: too much for only one side to show
constexpr double kOddsAgainstPowerOn = 0.005;  // most captures are of a node that is already running
constexpr double kLeastGain = 1e-4;            // in likeness, for a later start to be taken
constexpr double kSameRatio = 0.03;            // two mean ratios so close are no evidence for either
constexpr size_t kWakeUpsCompared = 200;       // for each place where the capture may start

// Calls `visit(from, to, amps)` along the curve, for no stretch shorter than the resolution.
template <typename Visit>
void for_each_level(const ChargeCurve& curve, double resolution, Visit visit) {
  ChargeCurve::Point from{0, 0};
  for (const ChargeCurve::Point& point : curve.points()) {
    if (point.seconds <= from.seconds) continue;
    ChargeCurve::Point to = point;
    if (to.seconds - from.seconds < 0.9 * resolution)
      to = {from.seconds + resolution, curve.charge_by(from.seconds + resolution)};
    visit(from.seconds, to.seconds, (to.coulombs - from.coulombs) / (to.seconds - from.seconds));
    from = to;
  }
}

// Half way, on a logarithmic scale, between the sleep and the level at which most of the rest of the charge flows.
double threshold_of(const ChargeCurve& curve, double resolution, double noise) {
  std::vector<std::pair<double, double>> levels;
  for_each_level(curve, resolution, [&](double from, double to, double amps) { levels.emplace_back(amps, to - from); });
  const double floor = std::max(weighted_quantile(levels, 0.25), 0.0);
  const double least = kLeastRise * floor + kNoiseMargin * noise;
  levels.erase(std::remove_if(levels.begin(), levels.end(), [&](const auto& level) { return level.first <= least; }),
               levels.end());
  if (levels.empty()) return kNoThreshold;
  for (auto& [amps, weight] : levels) weight *= amps;
  const double peak = weighted_quantile(levels, 0.5);
  return std::max(least, std::sqrt(std::max(floor, peak / 1000) * peak));
}

std::vector<WakeUp> joined(const std::vector<WakeUp>& pulses, double gap, double least_coulombs) {
  std::vector<WakeUp> all;
  for (const WakeUp& pulse : pulses) {
    if (!all.empty() && pulse.start - all.back().end <= gap) {
      all.back() = {all.back().start, pulse.end, all.back().coulombs + pulse.coulombs};
    } else {
      all.push_back(pulse);
    }
  }
  all.erase(std::remove_if(all.begin(), all.end(), [&](const WakeUp& each) { return each.coulombs < least_coulombs; }),
            all.end());
  return all;
}

std::string usual_spacing(const std::vector<WakeUp>& all) {
  std::vector<double> spacings;
  for (size_t index = 1; index < all.size(); ++index) spacings.push_back(all[index].start - all[index - 1].start);
  if (spacings.empty()) return all.empty() ? "never wakes" : "wakes once";
  return "wakes every " + format_seconds(median(spacings));
}

// One way to lay the capture's wake-ups on the simulation's.
struct Pairing {
  std::vector<std::pair<size_t, size_t>> pairs;
  double unmatched = 0;
  // Of the logarithms of the pairs' ratios of charge.
  double mean = 0;
  double variance = 0;

  // Wrong figures make every wake-up differ in the same way, which counts for little.
  double gain_over(const Pairing& other) const {
    const double in_common = std::abs(mean - other.mean) < kSameRatio ? 0 : other.mean * other.mean - mean * mean;
    return other.unevenness() - unevenness() + in_common / 4;
  }
  double unevenness() const { return unmatched / static_cast<double>(pairs.size()) + variance; }
};

class Aligner {
 public:
  Aligner(const Capture& capture, const ChargeCurve& simulated, const WakeUpRule& rule)
      : rule_(rule),
        captured_length_(capture.curve.length()),
        simulated_length_(simulated.length()),
        simulated_(find_wake_ups(simulated, rule)) {
    WakeUpRule own = rule;
    own.threshold = threshold_of(capture.curve, capture.resolution, capture.noise);
    captured_ = find_wake_ups(capture.curve, own);
    // One that is near either end may be cut short.
    if (captured_.size() > 1 && captured_length_ - captured_.back().end < rule.shortest_sleep) {
      to_ = captured_.back().start;
      captured_.pop_back();
    }
    if (captured_.size() > 1 && captured_.front().start < rule.shortest_sleep) {
      from_ = captured_.front().end;
      captured_.erase(captured_.begin());
    }
    if (captured_.empty()) return;
    // The instrument may have been started before the node, if next to nothing flows until the first wake-up.
    const double lead = captured_.front().start / 2, asleep = captured_.front().end + rule.shortest_sleep / 2;
    const double doubt = 3 * capture.noise * std::sqrt(capture.resolution / lead);
    may_begin_unpowered_ =
        lead < rule.shortest_sleep / 100 ||
        capture.curve.mean(0, lead) < capture.curve.mean(asleep, asleep + rule.shortest_sleep / 2) / 3 + doubt;
  }

  Alignment align() const {
    if (captured_.empty()) return in_one_sleep();
    const auto may_start_at = [this](size_t start) {
      return may_begin_unpowered_ || simulated_[start].start >= (1 - kMostDrift) * captured_.front().start;
    };
    const auto has_room = [this](size_t start) {
      return simulated_[start].start + to_ - captured_.front().start <= simulated_length_;
    };
    Pairing best;
    for (size_t start = 1; start < simulated_.size() && (best.pairs.empty() || has_room(start)); ++start) {
      if (!may_start_at(start)) continue;
      const Pairing pairing = pair_up(start, kWakeUpsCompared);
      if (best.pairs.empty() || pairing.gain_over(best) > kLeastGain) best = pairing;
    }
    if (!simulated_.empty() && may_start_at(0)) {
      const Pairing from_power_on = pair_up(0, kWakeUpsCompared);
      if (best.pairs.empty() || !has_room(best.pairs.front().second) || shows_power_on(from_power_on, best))
        best = from_power_on;
    }
    if (best.pairs.empty()) return refused();
    best = pair_up(best.pairs.front().second, captured_.size());
    if (best.unmatched > kMostUnmatched * static_cast<double>(best.pairs.size())) return refused();
    return described(best);
  }

 private:
  Alignment refused() const {
    return {
        {}, 0, 0, fmt::format("the capture {}, and the node {}", usual_spacing(captured_), usual_spacing(simulated_))};
  }

  // The latest sleep that is long enough, as the first may be part of starting up.
  Alignment in_one_sleep() const {
    double end = simulated_length_;
    for (size_t index = simulated_.size();; end = simulated_[--index].start) {
      const double start = index == 0 ? 0 : simulated_[index - 1].end;
      if (end - start >= captured_length_) return {{}, (start + end - captured_length_) / 2, 0, {}};
      if (index == 0) return refused();
    }
  }

  double conspicuous(const WakeUp& wake_up) const {
    return wake_up.coulombs > kConspicuousShare * rule_.usual_coulombs ? 1 : 0;
  }

  double conspicuous_between(double from, double to) const {
    double count = 0;
    const auto earlier = [from](const WakeUp& each) { return each.start <= from; };
    for (auto each = std::partition_point(simulated_.begin(), simulated_.end(), earlier);
         each != simulated_.end() && each->start < to; ++each) {
      count += conspicuous(*each);
    }
    return count;
  }

  Pairing pair_up(size_t start, size_t most) const {
    Pairing pairing{{{0, start}}};
    const double first = simulated_[start].start;
    pairing.unmatched = conspicuous_between(first - (1 - kMostDrift) * (captured_.front().start - from_), first);
    for (size_t index = 1; index < std::min(most, captured_.size()); ++index) {
      const auto [last_captured, last_simulated] = pairing.pairs.back();
      const double since = captured_[index].start - captured_[last_captured].start;
      const double last = simulated_[last_simulated].start;
      const WakeUp& nearest = *nearest_wake_up(simulated_, last + since);
      if (std::abs(nearest.start - last - since) > kMostDrift * since) {
        pairing.unmatched += conspicuous(captured_[index]);
        continue;
      }
      pairing.unmatched += conspicuous_between(last, nearest.start);
      pairing.pairs.emplace_back(index, &nearest - simulated_.data());
    }
    if (most >= captured_.size()) {
      const auto [last_captured, last_simulated] = pairing.pairs.back();
      const double last = simulated_[last_simulated].start;
      pairing.unmatched += conspicuous_between(last, last + (1 - kMostDrift) * (to_ - captured_[last_captured].start));
    }
    const auto count = static_cast<double>(pairing.pairs.size());
    for (const auto& pair : pairing.pairs) pairing.mean += ratios_of(pair).charge / count;
    for (const auto& pair : pairing.pairs)
      pairing.variance += std::pow(ratios_of(pair).charge - pairing.mean, 2) / count;
    return pairing;
  }

  struct Ratios {  // as logarithms
    double charge;
    double length;
  };

  Ratios ratios_of(const std::pair<size_t, size_t>& pair) const {
    const WakeUp &captured = captured_[pair.first], &simulated = simulated_[pair.second];
    return {std::log(captured.coulombs / simulated.coulombs), std::log(captured.length() / simulated.length())};
  }

  // How far the first pair's ratios are from the mean of the others'.
  double oddity_of_first(const Pairing& pairing) const {
    const Ratios first = ratios_of(pairing.pairs.front());
    const auto others = static_cast<double>(pairing.pairs.size() - 1);
    Ratios apart{0, 0};
    for (auto pair = pairing.pairs.begin() + 1; pair != pairing.pairs.end(); ++pair) {
      apart.charge += (first.charge - ratios_of(*pair).charge) / others;
      apart.length += (first.length - ratios_of(*pair).length) / others;
    }
    return std::hypot(apart.charge, apart.length);
  }

  // Starting up may add only a little to a wake-up. So the odds turn if the capture's first differs from its others as
  // the node's first does.
  bool shows_power_on(const Pairing& from_power_on, const Pairing& later) const {
    const bool looks_so = 2 * oddity_of_first(from_power_on) < oddity_of_first(later);
    return from_power_on.gain_over(later) > (looks_so ? -kOddsAgainstPowerOn : kOddsAgainstPowerOn);
  }

  double sleep_before(size_t captured, size_t simulated) const {
    return std::min(captured_[captured].start - (captured == 0 ? from_ : captured_[captured - 1].end),
                    simulated_[simulated].start - (simulated == 0 ? 0 : simulated_[simulated - 1].end));
  }

  double sleep_after(size_t captured, size_t simulated) const {
    const double next = simulated + 1 == simulated_.size() ? simulated_length_ : simulated_[simulated + 1].start;
    return std::min((captured + 1 == captured_.size() ? to_ : captured_[captured + 1].start) - captured_[captured].end,
                    next - simulated_[simulated].end);
  }

  Alignment described(const Pairing& pairing) const {
    Alignment alignment;
    for (size_t index = 0; index < pairing.pairs.size(); ++index) {
      const auto [captured, simulated] = pairing.pairs[index];
      const bool followed =
          index + 1 < pairing.pairs.size() && pairing.pairs[index + 1] == std::pair{captured + 1, simulated + 1};
      alignment.matches.push_back({captured_[captured], simulated_[simulated], sleep_before(captured, simulated),
                                   followed ? 0 : sleep_after(captured, simulated)});
    }
    const Match &first = alignment.matches.front(), &last = alignment.matches.back();
    if (&first != &last)
      alignment.drift =
          (last.captured.start - first.captured.start) / (last.simulated.start - first.simulated.start) - 1;
    alignment.offset = first.simulated.start - first.captured.start / (1 + alignment.drift);
    return alignment;
  }

  const WakeUpRule& rule_;
  const double captured_length_;
  const double simulated_length_;
  const std::vector<WakeUp> simulated_;
  std::vector<WakeUp> captured_;
  double from_ = 0;  // the part of the capture that holds no cut wake-up
  double to_ = captured_length_;
  bool may_begin_unpowered_ = false;
};

}  // namespace

WakeUpRule rule_for(const ChargeCurve& simulated, double resolution) {
  WakeUpRule rule{resolution, threshold_of(simulated, resolution, 0)};
  std::vector<std::pair<double, double>> sleeps;
  double last_end = 0;
  for (const WakeUp& pulse : find_wake_ups(simulated, rule)) {
    sleeps.emplace_back(pulse.start - last_end, pulse.start - last_end);
    last_end = pulse.end;
  }
  sleeps.emplace_back(simulated.length() - last_end, simulated.length() - last_end);
  rule.shortest_sleep = weighted_quantile(sleeps, 0.5) / 10;
  std::vector<double> charges;
  for (const WakeUp& each : find_wake_ups(simulated, rule)) charges.push_back(each.coulombs);
  rule.usual_coulombs = median(charges);
  return rule;
}

std::vector<WakeUp> find_wake_ups(const ChargeCurve& curve, const WakeUpRule& rule) {
  std::vector<WakeUp> pulses;
  for_each_level(curve, rule.resolution, [&](double from, double to, double amps) {
    if (amps > rule.threshold) pulses.push_back({from, to, amps * (to - from)});
  });
  return joined(joined(pulses, rule.shortest_sleep / 100, kSpikeShare * rule.usual_coulombs), rule.shortest_sleep,
                kFaintShare * rule.usual_coulombs);
}

const WakeUp* nearest_wake_up(const std::vector<WakeUp>& all, double start) {
  if (all.empty()) return nullptr;
  const auto after =
      std::partition_point(all.begin(), all.end() - 1, [start](const WakeUp& each) { return each.start < start; });
  return after != all.begin() && start - after[-1].start < after->start - start ? &after[-1] : &*after;
}

Alignment align(const Capture& capture, const ChargeCurve& simulated, const WakeUpRule& rule) {
  // Samples that are too far apart to tell wake-ups from sleep give only a mean, which is set against the latest.
  if (capture.resolution > rule.shortest_sleep) return {{}, simulated.length() - capture.curve.length(), 0, {}};
  return Aligner(capture, simulated, rule).align();
}

}  // namespace motevp::calibrate
