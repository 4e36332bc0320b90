// Finds a loop that changes nothing, and counts its turns up to the next event instead of running them.
//
// Now and then it interprets a few blocks and watches them. If the registers, the memory and the flash's caches come
// back to what they were, and all that was read is steady, then every further turn is the same until something outside
// happens. When it looks therefore changes no result.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "models/cpu/engine/address_space.h"
#include "models/cpu/engine/block_cache.h"
#include "models/cpu/engine/known_poll.h"
#include "models/kernel/hash_slot.h"

namespace motevp::cpu {

class WaitSkipper : Pinned {
 public:
  WaitSkipper(State& state, Flash& flash, BlockCache& blocks, AddressSpace& memory)
      : s_(state), flash_(flash), blocks_(blocks), memory_(memory) {}

  static constexpr uint64_t kShortestWait = 64;  // in cycles, that is worth a look

  bool enabled = true;
  uint64_t skipped_cycles = 0;

  // Cycles of execution until it wants to look; `executed` counts those so far.
  uint64_t patience(uint64_t executed) const {
    return !enabled ? kLongestPause : executed < next_look_ && !polling_ ? next_look_ - executed : 0;
  }
  // Runs at least `first`, which is at State::at and fits.
  void look(const Block& first, uint64_t executed);
  void forget_code();

  // What the CPU does, beside computing and reading memory.
  void note_effect() {
    ++effects_;
    note_outside_change();
  }
  uint64_t effects() const { return effects_; }
  // A timer may have fired, or a debugger may have acted.
  void note_outside_change() {
    disturbed_ = true;
    polling_ = false;
    reading_.until = polled_ = 0;
  }
  void note_store(const Region& region, uint32_t address, unsigned width) {
    if (looking_) remember_word(region, address, width);
  }
  // The same read would give the same value, and do nothing more, before the next event and before cycle `until`.
  void note_steady_read(uint32_t address, uint32_t value, uint64_t until);
  void note_steady_read(const Reading& reading) {
    if (enabled) reading_ = reading;
    note_steady_read(reading.address, reading.value, reading.until);
  }
  const Reading& last_reading() const { return reading_; }
  // A load before `next` has just repeated that reading, with the MPU off and no debugger stepping. True if the block
  // has been left, for the end of a known poll.
  bool follow_known_poll(const MicroOp& next);

 private:
  static constexpr uint64_t kShortestPause = 256;
  static constexpr uint64_t kLongestPause = 1 << 21;
  static constexpr unsigned kMostRegistersInTurn = 3;

  struct Word {
    HostOffset memory;
    uint32_t address;
    uint32_t value;
  };
  // A value of a register that a loop has been found to wait at.
  struct Wait {
    uint64_t poll = 0;
    uint64_t finds = 0;
    KnownPoll known;
  };
  struct Mark {
    State state;
    std::array<uint64_t, 5> caches;
    std::array<uint64_t, 3> flash_times;
    uint64_t flash_reads;
  };

  std::array<uint64_t*, 3> flash_times() const { return {&flash_.delivered, &flash_.next_request, &flash_.data_done}; }
  Wait& wait_at(uint64_t poll) { return hash_slot(waits_, poll); }
  bool should_record();
  void remember_word(const Region& region, uint32_t address, unsigned width);
  void mark();
  bool back_at_mark();
  bool timing_has_no_history() const;
  bool find_loop(unsigned stride);
  void skip();

  State& s_;
  Flash& flash_;
  BlockCache& blocks_;
  AddressSpace& memory_;

  uint64_t effects_ = 0;
  uint64_t next_look_ = kShortestPause;
  uint64_t pause_ = kShortestPause;
  Reading reading_{};
  uint64_t polled_ = 0;  // the address and value of the last steady read, if nothing has happened since
  std::array<Wait, 8> waits_{};
  bool polling_ = false;  // that read has come again, which is worth a look
  unsigned polls_ = 0;
  unsigned polls_before_look_ = 1;
  unsigned blocks_in_loop_ = 1;  // the last one found

  bool looking_ = false;
  bool disturbed_ = false;  // since the mark, like the four below
  bool has_polled_ = false;
  uint64_t steady_until_ = 0;
  std::array<Word, 24> words_{};
  unsigned word_count_ = 0;
  Mark mark_{};
};

inline void WaitSkipper::note_steady_read(uint32_t address, uint32_t value, uint64_t until) {
  const uint64_t poll = uint64_t{address} << 32 | value;
  const uint64_t before = std::exchange(polled_, poll);
  // A loop may read a few registers in turn, such as the two halves of a clock.
  const bool in_turn = before != 0 && before >> 32 != address;
  polls_ = before == poll || in_turn ? polls_ + 1 : 0;
  if (looking_) {
    steady_until_ = std::min(steady_until_, until);
    has_polled_ = true;
  } else if (enabled && polls_ >= polls_before_look_ + (in_turn ? kMostRegistersInTurn : 0) &&
             std::min(s_.deadline, until) >= s_.cycles + kShortestWait) {
    polling_ = true;
    s_.deadline = 0;
  }
}

}  // namespace motevp::cpu
