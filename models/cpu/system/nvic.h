// Which exceptions are enabled, pending and active, and which comes first.
#pragma once

#include <array>
#include <cstdint>

#include "models/cpu/isa/fault.h"
#include "models/cpu/isa/state.h"

namespace motevp::cpu {

class ExceptionSet {
 public:
  static constexpr unsigned kSize = 256;

  bool has(unsigned number) const { return (words_[number / 64] >> number % 64 & 1) != 0; }
  void set(unsigned number, bool value = true) {
    words_[number / 64] = (words_[number / 64] & ~(uint64_t{1} << number % 64)) | uint64_t{value} << number % 64;
  }
  bool any() const { return (words_[0] | words_[1] | words_[2] | words_[3]) != 0; }
  bool overlaps(const ExceptionSet& other) const {
    return ((words_[0] & other.words_[0]) | (words_[1] & other.words_[1]) | (words_[2] & other.words_[2]) |
            (words_[3] & other.words_[3])) != 0;
  }
  unsigned count() const {
    unsigned total = 0;
    for_each([&](unsigned) { ++total; });
    return total;
  }
  ExceptionSet operator&(ExceptionSet other) const {
    for (unsigned i = 0; i < words_.size(); ++i) other.words_[i] &= words_[i];
    return other;
  }
  template <typename Visit>
  void for_each(Visit visit) const {
#pragma GCC unroll 4
    for (unsigned i = 0; i < kSize / 64; ++i) {
      for (uint64_t left = words_[i]; left != 0; left &= left - 1) visit(64 * i + __builtin_ctzll(left));
    }
  }

 private:
  std::array<uint64_t, kSize / 64> words_{};
};

// The registers that enable exceptions, make them pending, and show which are active.
inline constexpr uint32_t kNvicBase = 0xe000'e100;
inline constexpr uint32_t kNvicBytes = 0x280;

// A lower priority is more urgent.
struct Nvic {
  static constexpr int kThreadPriority = 256;

  Nvic(unsigned irq_count, unsigned priority_bits);
  void reset();  // keeps the levels of the lines

  int group_of(int full_priority) const {
    return full_priority < 0 ? full_priority : full_priority & ~((2 << grouping) - 1);
  }
  int group_priority(unsigned number) const { return group_of(priority[number]); }
  int execution_priority(const State& s, bool heed_primask = true) const;

  bool any_waiting() const { return pending.overlaps(enabled); }
  unsigned first_waiting() const;  // kNoException if there is none
  // The waiting exception that would be taken now, if any.
  unsigned preempting(const State& s, bool heed_primask = true) const {
    if (!any_waiting() || (heed_primask && s.primask && !pending.has(kNmi) && !pending.has(kHardFault)))
      return kNoException;
    const unsigned first = first_waiting();
    return group_priority(first) < execution_priority(s, heed_primask) ? first : unsigned{kNoException};
  }

  // The same question, with a quick answer for the usual sleep: in thread mode, and with no priority raised.
  bool would_preempt(const State& s, bool heed_primask) const {
    if (!any_waiting()) return false;
    const bool at_lowest = !(heed_primask && s.primask) && s.basepri == 0 && !s.faultmask && !active.any();
    return at_lowest || preempting(s, heed_primask) != kNoException;
  }

  unsigned end;  // of the exception numbers
  uint8_t priority_mask;
  uint8_t grouping = 0;  // PRIGROUP
  ExceptionSet enabled, pending, active, level;
  std::array<int16_t, ExceptionSet::kSize> priority{};
};

}  // namespace motevp::cpu
