// Where translated code keeps the guest's state. rax and rcx are free between micro-ops, and rdx may hold a
// pointer into a window.
#pragma once

#include <asmjit/x86.h>

#include <array>
#include <cstddef>

#include "models/cpu/engine/flash.h"
#include "models/cpu/isa/state.h"

namespace motevp::cpu {

namespace x86 = asmjit::x86;

inline constexpr x86::Gpq kStateRegister = x86::rbp;
inline constexpr int32_t kStateBias = 64;      // brings more of State within a one-byte displacement
inline constexpr x86::Gpq kCycles = x86::r15;  // State::cycles
// Only with Layout::stamps.
inline constexpr x86::Xmm kCodeUses = x86::xmm7;  // LineCache::uses
inline constexpr x86::Xmm kAllOnes = x86::xmm6;
// Only with Layout::packs. In memory, these would make each look-up in a table wait for the one before.
inline constexpr x86::Xmm kPackedLines = x86::xmm5;  // PackedCache::lines
inline constexpr x86::Gpq kFlashReads = x86::r13;    // Flash::reads
inline constexpr x86::Gpq kDataDone = x86::r14;      // Flash::data_done

struct Resident {
  uint8_t guest;
  x86::Gpd host;
};

// The registers that compilers use most. The others stay in State.
inline constexpr std::array<Resident, 10> kResidents{{{0, x86::ebx},
                                                      {1, x86::esi},
                                                      {2, x86::edi},
                                                      {3, x86::r8d},
                                                      {4, x86::r9d},
                                                      {5, x86::r10d},
                                                      {6, x86::r11d},
                                                      {7, x86::r12d},
                                                      {12, x86::r13d},
                                                      {kLr, x86::r14d}}};

// What is in the host's registers. It follows from the Recipe, so all blocks that can be chained have the same.
struct Layout {
  Layout(const FlashTiming& flash, unsigned most_wait_states)
      : stamps(flash.design == FlashTiming::Design::kArt && most_wait_states != 0),
        packs(stamps && flash.line_bytes == PackedCache::kLineBytes &&
              asmjit::CpuInfo::host().features().x86().hasAVX2()) {}

  // The residents.
  const Resident* begin() const { return kResidents.data(); }
  const Resident* end() const { return begin() + kResidents.size() - (packs ? 2 : 0); }

  bool stamps;  // the code may hit in a LineCache
  bool packs;   // and may read through a PackedCache, which takes the registers of the last two residents
};

inline x86::Mem in_state(size_t offset, uint32_t size) {
  return x86::ptr(kStateRegister, static_cast<int32_t>(offset) - kStateBias, size);
}
inline x86::Mem stored_register(unsigned guest) { return in_state(offsetof(State, r) + 4 * guest, 4); }
inline x86::Mem single(unsigned number) { return in_state(offsetof(State, s) + 4 * number, 4); }

// Any other part of the Cpu, which is at the same distance in every Cpu.
template <typename T>
size_t distance(const State& state, const T& field) {
  return reinterpret_cast<uintptr_t>(&field) - reinterpret_cast<uintptr_t>(&state);
}
template <typename T>
x86::Mem beside_state(const State& state, const T& field) {
  return in_state(distance(state, field), sizeof(T));  // NOLINT(bugprone-sizeof-expression): a pointer too
}

// A part of the CodeArena.
template <typename T>
x86::Mem beside_code(const T& field) {
  x86::Mem memory = x86::ptr(reinterpret_cast<uintptr_t>(&field), sizeof field);
  memory.setRel();
  return memory;
}

}  // namespace motevp::cpu
