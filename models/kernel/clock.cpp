#include "models/kernel/clock.h"

#include <cmath>
#include <numeric>

namespace motevp {

Hertz Hertz::scaled(uint64_t multiplier, uint64_t divisor) const {
  if (num == 0 || multiplier == 0 || divisor == 0) return {};
  const uint64_t common = std::gcd(num * multiplier, den * divisor);
  return {num * multiplier / common, den * divisor / common};
}

Hertz to_hertz(double rate) { return Hertz{static_cast<uint64_t>(std::llround(rate * 1000))}.scaled(1, 1000); }

void Clock::change_rate(Hertz rate) {
  c0_ = cycles();
  t0_ = timeline_.now();
  set_rate(rate);
  retuned.emit();
}

void Clock::set_rate(Hertz rate) {
  constexpr uint64_t kMega = 1'000'000;
  rate_ = rate;
  const bool round = rate.num % kMega == 0;
  ratio_.cycles = round ? rate.num / kMega : rate.num;
  if (__builtin_mul_overflow(rate.den, round ? kNanosPerSecond / kMega : kNanosPerSecond, &ratio_.nanos)) ratio_ = {};
}

uint64_t Clock::wide_cycles_in(Nanos span) const {
  return running() ? static_cast<uint64_t>(Wide{span} * rate_.num / (Wide{kNanosPerSecond} * rate_.den)) : 0;
}

Nanos Clock::wide_duration_of(uint64_t cycles) const {
  if (!running()) return kNever;
  const Wide nanos = (Wide{cycles} * kNanosPerSecond * rate_.den + rate_.num - 1) / rate_.num;
  return nanos < kNever ? static_cast<Nanos>(nanos) : kNever;
}

void CycleTimer::follow_clock() {
  clock_.retuned.connect([this] {
    if (armed_) at_cycle(due_cycle_);
  });
}

void CycleTimer::at_cycle(uint64_t cycle) {
  due_cycle_ = cycle;
  armed_ = true;
  timer_.at(clock_.time_of(cycle));
}

}  // namespace motevp
