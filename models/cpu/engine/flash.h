// The waits for flash that depend on what was read before: those of ST's ART accelerator (RM0090, 3.5), and the misses
// of the cache in TI's VIMS. The rest of VIMS is a FlashPort.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "models/cpu/isa/fetch_unit.h"
#include "models/kernel/pinned.h"
#include "models/ports/flash_timing.h"

namespace motevp::cpu {

// Fully associative, and evicts the line that was used least recently. A hit only stamps its slot.
struct LineCache : Pinned {
  static constexpr unsigned kMaxSlots = 512;
  static constexpr unsigned kBuckets = 1024;
  static constexpr uint32_t kNoLine = ~0u;

  struct Slot {
    uint64_t used;
    uint32_t line;
    Slot* next;  // in its bucket
  };

  LineCache() { buckets.fill(&end); }

  void reset(unsigned slot_count);
  bool hit(uint32_t line) {
    Slot* const first = buckets[line % kBuckets];
    if (first->line != line && (first == &end || !bring_forward(line))) return false;
    buckets[line % kBuckets]->used = ++uses;
    return true;
  }
  bool bring_forward(uint32_t line);  // to the start of its bucket, if it is there
  void fill(uint32_t line);
  void unlink(Slot& slot);
  Slot& take_oldest();
  void sort_by_age();

  uint64_t uses = 0;
  uint64_t fills = 0;
  std::vector<Slot> slots;
  // The slots by age, as of the use `sorted_at`, and then `end`. Those from `next_victim` on that have not been used
  // since are the oldest.
  std::vector<Slot*> by_age;
  Slot** next_victim = nullptr;
  uint64_t sorted_at = 0;
  Slot end{0, kNoLine, nullptr};  // of every bucket
  std::array<Slot*, kBuckets> buckets{};
};

// The same cache with eight slots, in a form that fits one vector register: its lines, the latest first. Until it is
// full, the last places hold the last line that there can be. So that one needs care, and no window covers it.
struct PackedCache {
  static constexpr unsigned kSlots = 8;
  static constexpr uint32_t kLineBytes = 16;
  static constexpr uint32_t kMaxLines = 1 << 16;  // and the low bits of an address must tell them apart
  static constexpr uint16_t kLastLine = kMaxLines - 1;

  static bool is_last_line(uint32_t address) { return address / kLineBytes % kMaxLines == kLastLine; }
  void clear() {
    lines.fill(kLastLine);
    last_line_used = false;
  }
  // True on a hit.
  bool use(uint16_t line) {
    uint16_t displaced = line;
    for (uint16_t& each : lines) {
      std::swap(each, displaced);
      if (displaced == line) return line != kLastLine || std::exchange(last_line_used, true);
    }
    last_line_used |= line == kLastLine;
    return false;
  }

  alignas(16) std::array<uint16_t, kSlots> lines{};
  bool last_line_used = false;
};

// VIMS's: 8 KB, in sets of four lines. A line takes a free place in its set, or else one at random.
struct SetCache {
  static constexpr unsigned kSets = 256;
  static constexpr unsigned kWays = 4;

  void clear();

  struct Set {
    std::array<uint32_t, kWays> lines;
    unsigned taken;
  };

  std::vector<uint8_t> holds;           // by line
  const uint8_t* first_held = nullptr;  // its data, for translated code
  std::vector<Set> sets;
  std::array<uint8_t, kSets> in_use{};  // the sets that hold a line
  unsigned sets_in_use = 0;
  uint64_t fills = 0;
  uint32_t random = 1;
};

struct Flash {
  void configure(const FlashTiming& next);
  bool holds(uint32_t address) const {
    return address - timing.base < timing.size || (timing.aliased_at_zero && address < timing.size);
  }
  bool is_vims() const { return timing.design == FlashTiming::Design::kVims; }
  bool is_timed() const { return timing.wait_states != 0 || is_vims(); }
  bool is_uncached() const { return timing.wait_states != 0 && !timing.instruction_cache; }
  bool waits_at(uint32_t address) const { return is_timed() && holds(address); }
  // `timed` is whether there have ever been wait states. A VIMS has another port in each mode.
  FlashPort port(bool timed) const;
  // Each mode has its own blocks, so that their code need not ask. ST's flash is without wait states; or it has the
  // most that it has ever had, and a PackedCache; or neither.
  static constexpr unsigned kModes = 3;
  static constexpr unsigned kPackedMode = 2;
  unsigned mode(unsigned most_wait_states) const {
    if (is_vims()) return !timing.instruction_cache ? 0 : timing.prefetch ? 2 : 1;
    return timing.wait_states == 0 ? 0 : packs_data && timing.wait_states == most_wait_states ? kPackedMode : 1;
  }
  bool reads_may_wait() const { return is_vims() ? timing.instruction_cache : timing.wait_states != 0; }
  uint32_t line_after(uint32_t address) const { return (address | (timing.line_bytes - 1)) + 1; }
  bool has_code(uint32_t address) {
    return is_vims() ? !misses_sets(line_of(address)) : code.bring_forward(line_of(address));
  }
  uint32_t line_of(uint32_t address) const {
    return (address < timing.size ? address : address - timing.base) >> line_shift;
  }

  // Each returns the cycles to wait. `address` is where execution enters the line, at cycle `now`, and the fetch
  // unit asked for it `lead` cycles before.
  unsigned fetch(uint32_t address, uint64_t now, unsigned lead) {
    const uint32_t line = line_of(address);
    if (is_vims()) return misses_sets(line) ? fetch_from_vims(address, now, step(0, lead)) : 0;
    if (!code.hit(line)) return timing.wait_states != 0 ? fetch_from_art(address, now, step(0, lead)) : 0;
    current_line = line;
    delivered = now - lead;
    return 0;
  }
  unsigned read(uint32_t address, uint64_t now) {
    const uint32_t line = line_of(address);
    if (is_vims()) return misses_sets(line) ? fetch_from_vims(address & -timing.line_bytes, now, step(0, 0)) : 0;
    const bool hit = packs_data ? packed.use(line) : data.hit(line);
    return hit ? 0 : read_uncached(line, now);
  }

  // The same for a run of lines, with a byte of `steps` for each: its cycles after the one before, and its lead.
  static constexpr unsigned kMostSteps = 8;
  static constexpr int kLongestStep = 30;
  static constexpr uint64_t step(unsigned cycles, unsigned lead) { return (cycles + 1) << 3 | lead; }
  uint64_t fetch_from_art(uint32_t address, uint64_t now, uint64_t steps);   // with wait states
  uint64_t fetch_from_vims(uint32_t address, uint64_t now, uint64_t steps);  // with its cache on

  // If this is the same before and after a turn of a loop, then so are the lines in the caches.
  std::array<uint64_t, 5> contents() const {
    std::array<uint64_t, 5> all{current_line, code.fills, data.fills + sets.fills + packed.last_line_used};
    std::memcpy(&all[3], packed.lines.data(), sizeof packed.lines);
    return all;
  }

  unsigned read_uncached(uint32_t line, uint64_t now);
  bool misses_sets(uint32_t line) const { return timing.instruction_cache && sets.holds[line] == 0; }

  FlashTiming timing;
  unsigned line_shift = 4;
  bool packs_data = false;
  uint32_t current_line = ~1u;
  uint64_t delivered = 0;     // when the current line's first word came, which starts the prefetch
  uint64_t next_request = 0;  // after a wait, the queue needs this long to reach the next line
  uint64_t data_done = 0;     // a data read holds the flash until then
  uint64_t reads = 0;         // of data, and of code that missed a cache
  PackedCache packed;         // stands in for `data` where it can
  SetCache sets;
  LineCache code;  // empty while it is off, or there are no wait states
  LineCache data;
};

}  // namespace motevp::cpu
