// Where translated code keeps the guest's state. rax and rcx are free between micro-ops, and rdx may hold a
// pointer into a window.
#pragma once

#include <asmjit/x86.h>

#include <array>
#include <cstddef>

#include "models/cpu/isa/state.h"

namespace motevp::cpu {

namespace x86 = asmjit::x86;

inline constexpr x86::Gpq kStateRegister = x86::rbp;
inline constexpr int32_t kStateBias = 64;  // brings more of State within a one-byte displacement
// State::cycles less State::deadline.
inline constexpr x86::Gpq kBudget = x86::r15;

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
