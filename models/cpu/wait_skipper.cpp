#include "models/cpu/wait_skipper.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "models/cpu/interpreter.h"

namespace motevp::cpu {
namespace {

constexpr unsigned kMostBlocksWatched = 64;
constexpr unsigned kMostInstructionsWatched = 300;
constexpr unsigned kMostPollsBeforeLook = 1024;

auto registers_of(State& s) {
  return std::tie(s.r, s.n, s.z, s.c, s.v, s.q, s.ge, s.last_memory, s.fpu_ready, s.s, s.fpscr, s.other_sp, s.exception,
                  s.control, s.basepri, s.primask, s.faultmask, s.exclusive);
}

}  // namespace

void WaitSkipper::look(uint64_t executed) {
  const uint64_t began = s_.cycles;
  // With no page open for writing, every store comes to note_store().
  const HostOffset* writable = std::exchange(s_.writable, memory_.pages(AddressSpace::kClosed));
  looking_ = true;
  const bool found = find_loop();
  looking_ = false;
  s_.writable = writable;
  if (found) skip();

  next_look_ = found ? 0 : executed + (s_.cycles - began) + pause_;
  pause_ = found ? kShortestPause : std::min(8 * pause_, kLongestPause);
  polls_before_look_ = found         ? 1
                       : polls_ == 0 ? polls_before_look_
                                     : std::min(2 * polls_before_look_, kMostPollsBeforeLook);
  polls_ = 0;
}

// Brent's search for a cycle: the mark moves on after twice as many blocks each time.
bool WaitSkipper::find_loop() {
  const uint64_t last_instruction = s_.instructions + kMostInstructionsWatched;
  uint64_t period = 0;
  unsigned since_mark = 0;
  unsigned stride = 1;
  mark();
  for (unsigned count = 0; count < kMostBlocksWatched && s_.instructions < last_instruction; ++count) {
    if (s_.cycles >= s_.deadline) return false;
    const Block& block = *blocks_.find(s_.at).block;
    if (!fits(s_, block.ops.front()) || !blocks_.executable(block)) return false;
    interpret(s_, block);
    if (back_at_mark()) {
      if (std::exchange(period, s_.cycles - mark_.state.cycles) == s_.cycles - mark_.state.cycles) return period != 0;
    } else if (disturbed_ || ++since_mark >= stride) {
      stride = disturbed_ ? 1 : 2 * stride;
      period = 0;
    } else {
      continue;
    }
    since_mark = 0;
    mark();
  }
  return false;
}

void WaitSkipper::mark() {
  // Member by member, as a copy of the whole costs several times as much.
  registers_of(mark_.state) = registers_of(s_);
  mark_.state.at = s_.at;
  mark_.state.cycles = s_.cycles;
  mark_.state.instructions = s_.instructions;
  mark_.caches = flash_.contents();
  mark_.flash_times = {flash_.delivered, flash_.next_request, flash_.data_done};
  disturbed_ = false;
  steady_until_ = ~uint64_t{0};
  word_count_ = 0;
}

bool WaitSkipper::back_at_mark() {
  if (disturbed_ || s_.deadline == 0 || s_.at.key() != mark_.state.at.key()) return false;
  if (registers_of(s_) != registers_of(mark_.state) || flash_.contents() != mark_.caches) return false;
  for (size_t i = 0; i < mark_.flash_times.size(); ++i) {
    const uint64_t moved = *flash_times()[i] - mark_.flash_times[i];
    if (moved != 0 && moved != s_.cycles - mark_.state.cycles) return false;
  }
  return std::all_of(words_.begin(), words_.begin() + word_count_,
                     [](const Word& word) { return read_host<uint32_t>(word.memory, word.address) == word.value; });
}

void WaitSkipper::skip() {
  const uint64_t end = std::min(s_.deadline, steady_until_);
  if (end <= s_.cycles) return;
  const uint64_t period = s_.cycles - mark_.state.cycles;
  const uint64_t turns = (end - s_.cycles - 1) / period;
  for (size_t i = 0; i < mark_.flash_times.size(); ++i)
    *flash_times()[i] += turns * (*flash_times()[i] - mark_.flash_times[i]);
  s_.instructions += turns * (s_.instructions - mark_.state.instructions);
  s_.cycles += turns * period;
  skipped_cycles += turns * period;
}

void WaitSkipper::remember_word(const Region& region, uint32_t address, unsigned width) {
  const uint32_t aligned = address & ~3u;
  const auto same = [aligned](const Word& word) { return word.address == aligned; };
  if (address % 4 + width > 4 || !region.covers(aligned, 4) || word_count_ == words_.size()) return note_effect();
  if (std::any_of(words_.begin(), words_.begin() + word_count_, same)) return;
  words_[word_count_++] = {region.offset, aligned, read_host<uint32_t>(region.offset, aligned)};
}

void WaitSkipper::note_steady_read(uint32_t address, uint64_t until) {
  steady_until_ = std::min(steady_until_, until);
  if (looking_ || !enabled) return;
  polls_ = std::exchange(polled_, address) == address ? polls_ + 1 : 0;
  if (polls_ < polls_before_look_) return;
  next_look_ = 0;
  s_.deadline = 0;
}

}  // namespace motevp::cpu
