#include "models/cpu/engine/flash.h"

#include <algorithm>

namespace motevp::cpu {
namespace {

// By value, unlike std::min() and std::max(), so that they compile to no branch.
uint64_t earlier(uint64_t a, uint64_t b) { return a < b ? a : b; }
uint64_t later(uint64_t a, uint64_t b) { return a > b ? a : b; }

// Of the lowest of some Flash::step()s.
unsigned cycles_of(uint64_t steps) { return (steps >> 3 & 31) - 1; }
unsigned lead_of(uint64_t steps) { return steps & 7; }

// To the end of its line.
unsigned words_from(uint32_t address, unsigned line_bytes) {
  return (line_bytes - (address & (line_bytes - 1)) + 3) / 4;
}

}  // namespace

void LineCache::reset(unsigned slot_count) {
  for (const Slot& slot : slots) buckets[slot.line % kBuckets] = &end;
  slots.assign(slot_count, end);
  by_age.clear();
  for (Slot& slot : slots) by_age.push_back(&slot);
  by_age.push_back(&end);
  next_victim = by_age.data();
  uses = sorted_at = 0;
}

bool LineCache::bring_forward(uint32_t line) {
  Slot*& first = buckets[line % kBuckets];
  Slot* slot = first;
  while (slot != &end && slot->line != line) slot = slot->next;
  if (slot == &end) return false;
  unlink(*slot);
  slot->next = std::exchange(first, slot);
  return true;
}

inline void LineCache::unlink(Slot& slot) {
  Slot** link = &buckets[slot.line % kBuckets];
  while (*link != &slot) link = &(*link)->next;
  *link = slot.next;
}

// Each slot has been used since the last sort. If that was recent, the stamps are few enough to be set out in a row,
// which sorts them with no comparison for the host to mispredict.
[[gnu::noinline]] void LineCache::sort_by_age() {
  constexpr uint64_t kLongestRow = 4096;
  const uint64_t first = std::exchange(sorted_at, uses) + 1;
  next_victim = by_age.data();
  if (uses - first >= kLongestRow) {
    return std::sort(by_age.begin(), by_age.end() - 1, [](const Slot* a, const Slot* b) { return a->used < b->used; });
  }
  std::array<Slot*, kLongestRow> row;
  std::array<uint64_t, kLongestRow / 64> taken;
  const size_t words = (uses - first) / 64 + 1;
  std::fill_n(taken.begin(), words, 0);
  for (Slot& slot : slots) {
    const uint64_t place = slot.used - first;
    row[place] = &slot;
    taken[place / 64] |= uint64_t{1} << place % 64;
  }
  Slot** next = by_age.data();
  for (size_t word = 0; word < words; ++word) {
    for (uint64_t left = taken[word]; left != 0; left &= left - 1) *next++ = row[64 * word + __builtin_ctzll(left)];
  }
}

[[gnu::always_inline]] inline LineCache::Slot& LineCache::take_oldest() {
  for (;;) {
    Slot* const slot = *next_victim++;
    if (slot == &end) {
      sort_by_age();
    } else if (slot->used <= sorted_at) {
      return *slot;
    }
  }
}

[[gnu::always_inline]] inline void LineCache::fill(uint32_t line) {
  Slot& slot = take_oldest();
  if (slot.line != kNoLine) unlink(slot);
  slot = {++uses, line, std::exchange(buckets[line % kBuckets], &slot)};
  ++fills;
}

void SetCache::clear() {
  for (; sets_in_use != 0; --sets_in_use) {
    for (Set& set = sets[in_use[sets_in_use - 1]]; set.taken != 0; --set.taken) holds[set.lines[set.taken - 1]] = 0;
  }
}

void Flash::configure(const FlashTiming& next) {
  const bool vims = next.design == FlashTiming::Design::kVims;
  const uint32_t line_bytes = next.line_bytes;
  const uint32_t lines = (next.size + line_bytes - 1) / line_bytes;
  if (!vims || !next.instruction_cache || lines != sets.holds.size()) sets.clear();
  if (vims) {
    sets.holds.resize(lines);
    sets.first_held = sets.holds.data();
    sets.sets.resize(SetCache::kSets);
  }
  const bool resized = next.size != timing.size || line_bytes != timing.line_bytes;
  line_shift = __builtin_ctz(line_bytes);
  const auto set_up = [&](LineCache& cache, bool enabled, unsigned slots) {
    slots = enabled && !vims && next.wait_states != 0 && lines != 0 ? std::min(slots, LineCache::kMaxSlots) : 0;
    const bool changed = slots != cache.slots.size() || resized;
    if (changed) cache.reset(slots);
    return changed;
  };
  set_up(code, next.instruction_cache, next.instruction_cache_lines);
  const bool emptied = set_up(data, next.data_cache, next.data_cache_lines);
  packs_data = data.slots.size() == PackedCache::kSlots && line_bytes == PackedCache::kLineBytes &&
               lines <= PackedCache::kMaxLines && next.base % (PackedCache::kMaxLines * line_bytes) == 0;
  if (emptied || !packs_data) packed.clear();
  timing = next;
}

// With the cache on, it gives the waits of a hit: one cycle to read the tags, unless they were prefetched.
FlashPort Flash::port(bool timed) const {
  FlashPort port{timing.base, timing.size, static_cast<uint8_t>(timing.line_bytes), is_vims()};
  port.withdraws = !is_vims() || timing.wait_states == 0;
  if (is_vims() && timing.instruction_cache) {
    port.line_wait = 1;
    port.next_line_wait = timing.prefetch ? 0 : 1;
    port.timed = true;
  } else if (is_vims()) {
    port.line_wait = port.next_line_wait = timing.wait_states;
  } else {
    port.timed = timed;
  }
  return port;
}

// Code that is larger than a cache spends most of its time in these two. The first works on copies of members, which
// the compiler would otherwise load again after each store of a byte.
//
// A miss takes the wait states longer than a hit. The port then needs a cycle for each word before the next miss.
uint64_t Flash::fetch_from_vims(uint32_t address, uint64_t now, uint64_t steps) {
  uint8_t* const holds = sets.holds.data();
  SetCache::Set* const all_sets = sets.sets.data();
  uint32_t random = sets.random;
  uint64_t port_free = next_request, waits = 0;
  unsigned words = words_from(address, timing.line_bytes), misses = 0;
  for (uint32_t line = line_of(address); steps != 0; steps >>= 8, ++line, words = timing.line_bytes / 4) {
    now += cycles_of(steps);
    if (holds[line] != 0) continue;
    // Entered at its last word, a line that misses leaves no time to read the next one's tags ahead.
    const bool late = (std::exchange(current_line, words == 1 ? line + 1 : 0) == line) & timing.prefetch;
    const uint64_t ready = later(now - lead_of(steps), earlier(port_free, now)) + timing.wait_states + late;
    port_free = ready + words;
    waits += later(ready, now) - now;
    now = later(ready, now);

    SetCache::Set& set = all_sets[line % SetCache::kSets];
    unsigned way = set.taken;
    if (way == SetCache::kWays) {
      random = random * 1'664'525 + 1'013'904'223;
      way = random >> 30;
      holds[set.lines[way]] = 0;
    } else if (set.taken++ == 0) {
      sets.in_use[sets.sets_in_use++] = line % SetCache::kSets;
    }
    set.lines[way] = line;
    holds[line] = 1;
    ++misses;
  }
  sets.random = random;
  sets.fills += misses;
  reads += misses;
  next_request = port_free;
  return waits;
}

uint64_t Flash::fetch_from_art(uint32_t address, uint64_t now, uint64_t steps) {
  const uint64_t wait_states = timing.wait_states;
  const bool cached = !code.slots.empty();
  uint64_t waits = 0;
  unsigned words = words_from(address, timing.line_bytes);
  for (uint32_t line = line_of(address); steps != 0; steps >>= 8, ++line, words = timing.line_bytes / 4) {
    now += cycles_of(steps);
    const uint32_t before = std::exchange(current_line, line);
    uint64_t asked = now - lead_of(steps);
    if (code.hit(line)) {
      delivered = asked;
      continue;
    }
    if (line != before) {
      const bool sequential = line == before + 1;
      asked = later(asked, sequential ? earlier(next_request, now) : 0);
      uint64_t ready = asked + wait_states;
      if (sequential && timing.prefetch) ready = later(asked, earlier(delivered + wait_states + 1, ready));
      if (data_done > ready - wait_states) ready = later(ready, earlier(data_done, now) + wait_states);
      delivered = ready;
      next_request = ready + words;
      reads += cached;
      waits += later(ready, now) - now;
      now = later(ready, now);
    }
    if (cached) code.fill(line);
  }
  return waits;
}

unsigned Flash::read_uncached(uint32_t line, uint64_t now) {
  if (!packs_data && !data.slots.empty()) data.fill(line);
  ++reads;
  data_done = now + timing.wait_states + 1;
  return timing.wait_states;
}

}  // namespace motevp::cpu
