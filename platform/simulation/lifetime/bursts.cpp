#include "platform/simulation/lifetime/bursts.h"

#include <algorithm>

namespace motevp {
namespace {

constexpr double kTooLightToMatter = 0.45;  // of the heaviest, which halving leaves heavier still
constexpr double kHeavier = 1.001;
constexpr double kLagsRemembered = 10;
constexpr double kShortestLeadUp = 1e-6;  // seconds, for a supply with no capacitor

}  // namespace

double Bursts::bar(Consumer consumer, size_t cell) const {
  const double lowest = kTooLightToMatter * highest_[cell];
  for (const Burst& kept : all_) {
    if (kept.cell == cell && kept.consumer == consumer) return std::max(lowest, kHeavier * kept.peak);
  }
  return lowest;
}

void Bursts::add(const Burst& burst) {
  if (burst.peak <= bar(burst.consumer, burst.cell)) return;
  double& highest = highest_[burst.cell] = std::max(highest_[burst.cell], burst.peak);
  const auto outdone = [&](const Burst& kept) {
    return kept.cell == burst.cell && (kept.consumer == burst.consumer || kept.peak <= kTooLightToMatter * highest);
  };
  all_.erase(std::remove_if(all_.begin(), all_.end(), outdone), all_.end());
  all_.push_back(burst);
}

void Bursts::add(const Bursts& others) {
  for (const Burst& burst : others.all_) add(burst);
}

BurstWatch::BurstWatch(const Situations& situations, const Circuit& circuit)
    : situations_(situations),
      lags_{circuit.battery->rested_at(1).resistance() * circuit.farads,
            circuit.battery->highest_resistance() * circuit.farads},
      shortest_(lags_[0] * (1 / kLagsRemembered)) {}

// What is much shorter than the capacitor's lag is pooled by situation, so that the ring reaches far enough back.
[[gnu::noinline]] void BurstWatch::add_to_pool(uint32_t situation, double seconds, Bursts& worst) {
  if (seconds >= shortest_) {
    empty_pool(worst);
    return judge(situation, seconds, worst);
  }
  const auto same = [situation](const Spell& spell) { return spell.situation == situation; };
  const auto found = std::find_if(pool_.begin(), pool_.end(), same);
  (found != pool_.end() ? *found : pool_.emplace_back(Spell{situation, 0})).seconds += static_cast<float>(seconds);
  if ((pooled_seconds_ += seconds) >= shortest_) empty_pool(worst);
}

void BurstWatch::empty_pool(Bursts& worst) {
  for (const Spell& spell : pool_) judge(spell.situation, spell.seconds, worst);
  pool_.clear();
  pooled_seconds_ = 0;
}

[[gnu::noinline]] void BurstWatch::grow_ring() { ring_.emplace_back(); }

// Keeps the burst that has just ended, if it is one of the worst.
[[gnu::noinline]] void BurstWatch::weigh(uint32_t situation, Bursts& worst) {
  const Consumer consumer = situations_[situation].heaviest;
  const std::array<double, 2> bars{worst.bar(consumer, 0), worst.bar(consumer, 1)};
  bars_[situation % bars_.size()] = {bars, situation, age_};
  if (levels_[0] <= bars[0] && levels_[1] <= bars[1]) return;
  const std::shared_ptr<const std::vector<Spell>> spells = lead_up();
  for (size_t cell = 0; cell < levels_.size(); ++cell) worst.add({consumer, cell, levels_[cell], spells});
}

std::shared_ptr<const std::vector<Spell>> BurstWatch::lead_up() const {
  std::vector<Spell> spells;
  double wanted = kLagsRemembered * lags_[1] + kShortestLeadUp;
  for (size_t back = 1; back <= ring_.size() && wanted > 0; ++back) {
    const Spell& past = ring_[(pushed_ - back) % kMostRemembered];
    spells.push_back({past.situation, std::min(past.seconds, static_cast<float>(wanted))});
    wanted -= past.seconds;
  }
  return std::make_shared<const std::vector<Spell>>(spells.rbegin(), spells.rend());
}

}  // namespace motevp
