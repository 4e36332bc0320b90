#pragma once

#include <cstdint>

namespace motevp {

// How long the CPU waits for the flash memory, which it reads through DMI.
struct FlashTiming {
  // What stands between the flash and the core. docs/cpu.md describes both.
  enum class Design {
    kArt,   // ST's: a prefetcher, and a cache each for code and data
    kVims,  // TI's: one line buffer and one cache, for code and data together. `instruction_cache` switches the cache
  };

  uint32_t base = 0;
  uint32_t size = 0;
  bool aliased_at_zero = false;
  unsigned wait_states = 0;
  bool prefetch = false;  // of the next line; with kVims, of its tags
  bool instruction_cache = false;
  bool data_cache = false;
  unsigned instruction_cache_lines = 64;  // of kArt; 512 at most
  unsigned data_cache_lines = 8;
  unsigned line_bytes = 16;  // what one read of the flash gives: 8 or 16
  Design design = Design::kArt;
};

}  // namespace motevp
