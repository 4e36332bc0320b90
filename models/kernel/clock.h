// Clock domains. A clock is a rate and an anchor: it schedules nothing, and no period is ever rounded.
#pragma once

#include <functional>
#include <utility>

#include "models/kernel/signal.h"
#include "models/kernel/timeline.h"

namespace motevp {

// An exact rate, num / den cycles a second. Zero means gated.
struct Hertz {
  uint64_t num = 0;
  uint64_t den = 1;

  Hertz scaled(uint64_t multiplier, uint64_t divisor) const;  // in lowest terms; zero if `divisor` is
  double value() const { return static_cast<double>(num) / static_cast<double>(den); }
  bool operator==(const Hertz& other) const {
    return den == other.den ? num == other.num : Wide{num} * other.den == Wide{other.num} * den;
  }
  bool operator!=(const Hertz& other) const { return !(*this == other); }
};

Hertz to_hertz(double rate);  // to the nearest millihertz

class Clock : Pinned {
 public:
  explicit Clock(Timeline& timeline, Hertz rate = {}) : timeline_(timeline), t0_(timeline.now()) { set_rate(rate); }

  Hertz rate() const { return rate_; }
  bool running() const { return rate_.num != 0; }
  Timeline& timeline() const { return timeline_; }
  // Changes the rate from now on. The count carries over; the part of a cycle in progress does not.
  void retune(Hertz rate) {
    if (rate != rate_) change_rate(rate);
  }

  uint64_t cycles() const { return cycles_at(timeline_.now()); }
  // Whole cycles completed at `time`.
  uint64_t cycles_at(Nanos time) const { return time <= t0_ ? c0_ : c0_ + whole_cycles_in(time - t0_); }
  // The first cycle whose time_of() is at or after `time`.
  uint64_t first_cycle_from(Nanos time) const { return time <= t0_ ? c0_ : cycles_at(time - 1) + 1; }
  // Rounds up, so cycles_at(time_of(c)) == c. kNever for a cycle that a gated clock has yet to reach.
  Nanos time_of(uint64_t cycle) const { return cycle <= c0_ ? t0_ : saturating_add(t0_, duration_of(cycle - c0_)); }

  // For delays annotated on a bus: cycles_covering(duration_of(n)) == n.
  Nanos duration_of(uint64_t cycles) const {
    uint64_t product = 0;
    if (ratio_.cycles == 0 || __builtin_mul_overflow(cycles, ratio_.nanos, &product)) return wide_duration_of(cycles);
    const uint64_t below = ratio_.cycles - 1;
    if ((ratio_.cycles & below) == 0) {  // as for most crystals, and a shift is far quicker
      return (product >> __builtin_ctzll(ratio_.cycles)) + uint64_t{(product & below) != 0};
    }
    return product / ratio_.cycles + uint64_t{product % ratio_.cycles != 0};
  }
  uint64_t cycles_covering(Nanos duration) const { return duration == 0 ? 0 : whole_cycles_in(duration - 1) + 1; }

  Signal<> retuned;

 private:
  // So many cycles take so many nanoseconds. Most conversions fit in 64 bits with it; zero cycles if none does.
  struct Ratio {
    uint64_t cycles;
    uint64_t nanos;
  };

  void change_rate(Hertz rate);
  void set_rate(Hertz rate);
  uint64_t whole_cycles_in(Nanos span) const {
    uint64_t product = 0;
    if (ratio_.cycles == 0 || __builtin_mul_overflow(span, ratio_.cycles, &product)) return wide_cycles_in(span);
    return product / ratio_.nanos;
  }
  [[gnu::cold, gnu::pure]] uint64_t wide_cycles_in(Nanos span) const;
  [[gnu::cold, gnu::pure]] Nanos wide_duration_of(uint64_t cycles) const;

  Timeline& timeline_;
  Hertz rate_;
  Ratio ratio_{};
  Nanos t0_;
  uint64_t c0_ = 0;
};

// A timer whose deadline is a cycle, so it follows its clock through retuning and gating.
class CycleTimer : Pinned {
 public:
  template <typename Action>
  CycleTimer(Clock& clock, Action action)
      : clock_(clock), timer_(clock.timeline(), [this, action = std::move(action)]() mutable {
          armed_ = false;
          action();
        }) {
    follow_clock();
  }

  void at_cycle(uint64_t cycle);
  void after_cycles(uint64_t cycles) { at_cycle(clock_.cycles() + cycles); }
  void cancel() {
    armed_ = false;
    timer_.cancel();
  }
  bool armed() const { return armed_; }
  uint64_t due_cycle() const { return due_cycle_; }  // stays valid in the action, for periods that never drift

 private:
  void follow_clock();

  Clock& clock_;
  Timer timer_;
  uint64_t due_cycle_ = 0;
  bool armed_ = false;
};

}  // namespace motevp
