#include "models/cpu/engine/wait_skipper.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <utility>

#include "models/cpu/engine/interpreter.h"

namespace motevp::cpu {
namespace {

constexpr unsigned kMostBlocksWatched = 64;
constexpr unsigned kMostInstructionsWatched = 300;
constexpr unsigned kMostPollsBeforeLook = 1024;
constexpr unsigned kFindsBeforeRecord = 4;

// The registers lie in State before `at`, and from `fpu_ready` on. As bytes they copy and compare several times faster.
constexpr size_t kCoreBytes = offsetof(State, at);
constexpr size_t kRestFrom = offsetof(State, fpu_ready);

void copy_registers(State& to, const State& from) {
  std::memcpy(&to.r, &from.r, kCoreBytes);
  std::memcpy(&to.fpu_ready, &from.fpu_ready, sizeof(State) - kRestFrom);
  to.last_memory = from.last_memory;
}

bool same_registers(const State& a, const State& b) {
  return std::memcmp(&a.r, &b.r, kCoreBytes) == 0 && a.last_memory == b.last_memory &&
         std::memcmp(&a.fpu_ready, &b.fpu_ready, sizeof(State) - kRestFrom) == 0;
}

}  // namespace

void WaitSkipper::look(const Block& first, uint64_t executed) {
  const uint64_t began = s_.cycles;
  const bool announced = std::exchange(polling_, false);
  looking_ = true;
  interpret(s_, first);  // a look seldom starts where a block of the loop does

  // With no page open for writing, every store comes to note_store().
  memory_.hide_writable_pages(true);
  const bool found = find_loop(announced ? blocks_in_loop_ : 1);
  memory_.hide_writable_pages(false);
  if (found) skip();
  looking_ = false;

  // A loop that polls announces itself, so only one that watches memory makes the regular looks more frequent.
  if (announced) {
    polls_before_look_ = found ? 1 : std::min(2 * polls_before_look_, kMostPollsBeforeLook);
    polls_ = 0;
  } else if (found && !has_polled_) {
    next_look_ = 0;
    pause_ = kShortestPause;
  } else {
    next_look_ = executed + (s_.cycles - began) + pause_;
    pause_ = std::min(8 * pause_, kLongestPause);
  }
}

void WaitSkipper::forget_code() {
  for (Wait& wait : waits_) wait.known.forget();
}

bool WaitSkipper::follow_known_poll(const MicroOp& next) {
  const uint64_t now = s_.cycles + next.start;
  const uint64_t end = std::min(s_.deadline, reading_.until);
  const KnownPoll& known = wait_at(polled_).known;
  if (end <= now || !enabled || looking_ || flash_.timing.wait_states != 0 || !known.is_at(s_, next.at, reading_))
    return false;
  leave_before(s_, next);
  known.run_to(s_, end);
  skipped_cycles += s_.cycles - now;
  return true;
}

// Recording costs several looks, so it comes ever more seldom to a loop that it does not help.
bool WaitSkipper::should_record() {
  Wait& wait = wait_at(polled_);
  if (std::exchange(wait.poll, polled_) != polled_) wait.finds = 0;
  ++wait.finds;
  return wait.finds >= kFindsBeforeRecord && (wait.finds & (wait.finds - 1)) == 0;
}

// Brent's search for a cycle: the mark moves on after twice as many blocks each time.
bool WaitSkipper::find_loop(unsigned stride) {
  const uint64_t last_instruction = s_.instructions + kMostInstructionsWatched;
  uint64_t period = 0;
  unsigned since_mark = 0;
  mark();
  for (unsigned count = 0; count < kMostBlocksWatched && s_.instructions < last_instruction; ++count) {
    if (s_.cycles >= s_.deadline) return false;
    const Block& block = *blocks_.find(s_.at).block;
    if (!fits(s_, block.ops.front()) || !blocks_.executable(block)) return false;
    interpret(s_, block);
    if (back_at_mark()) {
      blocks_in_loop_ = since_mark + 1;
      if (timing_has_no_history()) return s_.cycles != mark_.state.cycles;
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

// Otherwise the flash or the divider may have been busy from before the turn, so two turns must take the same time.
bool WaitSkipper::timing_has_no_history() const {
  return flash_.next_request == mark_.flash_times[1] &&
         (s_.fpu_ready <= mark_.state.cycles || s_.fpu_ready == ~uint64_t{0});
}

void WaitSkipper::mark() {
  copy_registers(mark_.state, s_);
  mark_.state.at = s_.at;
  mark_.state.cycles = s_.cycles;
  mark_.state.instructions = s_.instructions;
  mark_.state.effort = s_.effort;
  mark_.flash_reads = flash_.reads;
  mark_.caches = flash_.contents();
  mark_.flash_times = {flash_.delivered, flash_.next_request, flash_.data_done};
  disturbed_ = has_polled_ = false;
  steady_until_ = ~uint64_t{0};
  word_count_ = 0;
}

bool WaitSkipper::back_at_mark() {
  if (disturbed_ || s_.deadline == 0 || s_.at.key() != mark_.state.at.key()) return false;
  if (!same_registers(s_, mark_.state) || flash_.contents() != mark_.caches) return false;
  for (size_t i = 0; i < mark_.flash_times.size(); ++i) {
    const uint64_t moved = *flash_times()[i] - mark_.flash_times[i];
    if (moved != 0 && moved != s_.cycles - mark_.state.cycles) return false;
  }
  return std::all_of(words_.begin(), words_.begin() + word_count_,
                     [](const Word& word) { return read_host<uint32_t>(word.memory, word.address) == word.value; });
}

void WaitSkipper::skip() {
  const bool records = has_polled_ && should_record() && flash_.timing.wait_states == 0;
  const uint64_t end = std::min(s_.deadline, steady_until_);
  if (end <= s_.cycles) return;
  const uint64_t period = s_.cycles - mark_.state.cycles;
  const uint64_t all_turns = (end - s_.cycles - 1) / period;
  const uint64_t turns = all_turns - uint64_t{records && all_turns != 0};  // the last is left to be recorded
  for (size_t i = 0; i < mark_.flash_times.size(); ++i)
    *flash_times()[i] += turns * (*flash_times()[i] - mark_.flash_times[i]);
  s_.instructions += turns * (s_.instructions - mark_.state.instructions);
  s_.effort += turns * (s_.effort - mark_.state.effort);
  flash_.reads += turns * (flash_.reads - mark_.flash_reads);
  s_.cycles += turns * period;
  skipped_cycles += turns * period;
  if (turns != all_turns && reading_.until >= end) wait_at(polled_).known.record(s_, blocks_, reading_);
}

void WaitSkipper::remember_word(const Region& region, uint32_t address, unsigned width) {
  const uint32_t aligned = address & ~3u;
  const auto same = [aligned](const Word& word) { return word.address == aligned; };
  if (address % 4 + width > 4 || !region.covers(aligned, 4) || word_count_ == words_.size())
    return note_outside_change();
  if (std::any_of(words_.begin(), words_.begin() + word_count_, same)) return;
  words_[word_count_++] = {region.offset, aligned, read_host<uint32_t>(region.offset, aligned)};
}

}  // namespace motevp::cpu
