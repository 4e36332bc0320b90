// The pulses that pull a node's supply down furthest.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "models/supply/decay.h"
#include "platform/simulation/lifetime/situations.h"

namespace motevp {

struct Spell {
  uint32_t situation;
  float seconds;
};

// The worst bursts of some stretch of time: one for each consumer that can be the worst once another is halved, both
// behind a fresh cell and behind a spent one.
class Bursts {
 public:
  struct Burst {
    Consumer consumer;
    size_t cell;                                        // 0 for fresh, and 1 for spent
    double peak;                                        // of the weight, as the capacitor smooths it
    std::shared_ptr<const std::vector<Spell>> lead_up;  // in order
  };

  void add(const Burst& burst);
  void add(const Bursts& others);

  const std::vector<Burst>& all() const { return all_; }
  double peak() const { return highest_[1]; }

 private:
  friend class BurstWatch;
  double bar(Consumer consumer, size_t cell) const;  // that a peak must pass to be kept

  std::vector<Burst> all_;
  std::array<double, 2> highest_{};
};

class BurstWatch {
 public:
  BurstWatch(const Situations& situations, const Circuit& circuit);

  // `worst` must be the same as last time, unless forget_bars() has been called.
  void add(uint32_t situation, double seconds, Bursts& worst) {
    if (seconds < shortest_ || !pool_.empty()) return add_to_pool(situation, seconds, worst);
    judge(situation, seconds, worst);
  }
  void forget_bars() { ++age_; }

 private:
  static constexpr size_t kMostRemembered = 2048;

  struct Bars {  // of a situation's heaviest consumer, as they were; they only rise
    std::array<double, 2> by_cell{};
    uint32_t situation = 0;
    uint32_t age = 0;
  };

  void add_to_pool(uint32_t situation, double seconds, Bursts& worst);
  void empty_pool(Bursts& worst);
  void judge(uint32_t situation, double seconds, Bursts& worst) {
    if (pushed_ < kMostRemembered) grow_ring();
    ring_[pushed_++ % kMostRemembered] = {situation, static_cast<float>(seconds)};
    const double weight = situations_[situation].weight;
    const Bars& bars = bars_[situation % bars_.size()];
    bool may_be_kept = bars.situation != situation || bars.age != age_;
    for (size_t cell = 0; cell < lags_.size(); ++cell) {
      levels_[cell] = weight + (levels_[cell] - weight) * rough_decay(seconds, lags_[cell]);
      may_be_kept |= levels_[cell] > bars.by_cell[cell];
    }
    if (may_be_kept) weigh(situation, worst);
  }
  void grow_ring();
  void weigh(uint32_t situation, Bursts& worst);
  std::shared_ptr<const std::vector<Spell>> lead_up() const;

  const Situations& situations_;
  std::array<double, 2> lags_;  // of the capacitor, in seconds
  double shortest_;             // of the spells that are judged alone
  std::array<double, 2> levels_{};
  std::array<Bars, 128> bars_;
  uint32_t age_ = 1;
  std::vector<Spell> ring_;
  size_t pushed_ = 0;
  std::vector<Spell> pool_;
  double pooled_seconds_ = 0;
};

}  // namespace motevp
