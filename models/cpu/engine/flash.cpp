#include "models/cpu/engine/flash.h"

#include <algorithm>

namespace motevp::cpu {

void LineCache::reset(unsigned slot_count) {
  for (const Slot& slot : slots) buckets[slot.line % kBuckets] = &end;
  slots.assign(slot_count, end);
  by_age.clear();
  for (Slot& slot : slots) by_age.push_back(&slot);
  spared.resize(slot_count);
  uses = sorted_at = next_victim = refilled = 0;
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

// Code tends to repeat, so the refilled slots and then the spared ones are nearly in order already.
[[gnu::noinline]] void LineCache::sort_by_age() {
  const size_t count = by_age.size();
  std::copy_n(spared.begin(), count - refilled, by_age.begin() + refilled);
  size_t moves = 0;
  uint64_t latest = 0;
  for (size_t next = 0; next < count; ++next) {
    Slot* const slot = by_age[next];
    if (slot->used >= latest) {
      latest = slot->used;
      continue;
    }
    size_t place = next;
    for (; place > 0 && by_age[place - 1]->used > slot->used; --place) by_age[place] = by_age[place - 1];
    by_age[place] = slot;
    moves += next - place;
    if (moves > 16 * count) {
      std::sort(by_age.begin(), by_age.end(), [](const Slot* a, const Slot* b) { return a->used < b->used; });
      break;
    }
  }
  sorted_at = uses;
  next_victim = refilled = 0;
}

inline LineCache::Slot& LineCache::take_oldest() {
  for (;;) {
    if (next_victim == by_age.size()) sort_by_age();
    Slot* const slot = by_age[next_victim++];
    if (slot->used <= sorted_at) return *(by_age[refilled++] = slot);
    spared[next_victim - 1 - refilled] = slot;
  }
}

inline void LineCache::fill(uint32_t line) {
  if (slots.empty()) return;
  Slot& slot = take_oldest();
  if (slot.line != kNoLine) unlink(slot);
  slot = {++uses, line, std::exchange(buckets[line % kBuckets], &slot)};
  ++fills;
}

void SetCache::clear() {
  for (const uint8_t index : in_use) {
    for (Set& set = sets[index]; set.taken != 0; --set.taken) holds[set.lines[set.taken - 1]] = 0;
  }
  in_use.clear();
}

void SetCache::fill(uint32_t line) {
  Set& set = sets[line % kSets];
  unsigned way = set.taken;
  if (way == 0) in_use.push_back(line % kSets);
  if (way < kWays) {
    ++set.taken;
  } else {
    random = random * 1'664'525 + 1'013'904'223;
    way = random >> 30;
    holds[set.lines[way]] = 0;
  }
  set.lines[way] = line;
  holds[line] = 1;
  ++fills;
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
  if (packed.miss_cycles != 0) packed.miss_cycles = emptied || !packs_data ? 0 : next.wait_states;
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

// A miss takes the wait states longer than a hit. The port then needs a cycle for each word before the next miss.
unsigned Flash::fill_sets(uint32_t address, uint64_t now, unsigned lead) {
  const uint32_t line = line_of(address);
  sets.fill(line);
  ++reads;
  // Entered at its last word, a line that misses leaves no time to read the next one's tags ahead.
  const bool at_last_word = (address + 4) % timing.line_bytes < 4;
  const unsigned late = std::exchange(current_line, at_last_word ? line + 1 : 0) == line && timing.prefetch ? 1 : 0;
  const uint64_t ready = std::max(now - lead, std::min(next_request, now)) + timing.wait_states + late;
  next_request = ready + (timing.line_bytes - address % timing.line_bytes + 3) / 4;
  return ready > now ? static_cast<unsigned>(ready - now) : 0;
}

unsigned Flash::fetch_uncached(uint32_t address, uint64_t now, unsigned lead) {
  if (timing.wait_states == 0) return 0;
  const uint32_t line = line_of(address);
  code.fill(line);
  if (line == current_line) return 0;
  if (!code.slots.empty()) ++reads;

  const bool sequential = line == current_line + 1;
  uint64_t asked = now - lead;
  if (sequential) asked = std::max(asked, std::min(next_request, now));
  uint64_t ready = asked + timing.wait_states;
  if (sequential && timing.prefetch) ready = std::clamp(delivered + timing.wait_states + 1, asked, ready);
  if (data_done > ready - timing.wait_states) ready = std::max(ready, std::min(data_done, now) + timing.wait_states);

  current_line = line;
  delivered = ready;
  next_request = ready + (timing.line_bytes - address % timing.line_bytes + 3) / 4;
  return ready > now ? static_cast<unsigned>(ready - now) : 0;
}

unsigned Flash::read_uncached(uint32_t line, uint64_t now) {
  if (!packs_data) {
    data.fill(line);
  } else if (std::exchange(packed.miss_cycles, timing.wait_states) == 0) {
    packed.lines.fill(line);
  }
  ++reads;
  data_done = now + timing.wait_states + 1;
  return timing.wait_states;
}

}  // namespace motevp::cpu
