// Translates one block. Each micro-op gets the common case of its handler in interpreter.cpp, and jumps out of line
// to that very handler for the rest, before it has changed anything.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "models/cpu/block_cache.h"
#include "models/cpu/flash.h"
#include "models/cpu/x86/code_arena.h"
#include "models/cpu/x86/host.h"

namespace motevp::cpu {

class Emitter {
 public:
  Emitter(x86::Assembler& assembler, CodeArena& arena, const Routines& routines, const State& state, const Flash& flash,
          const BlockCache& blocks)
      : a_(assembler), arena_(arena), routines_(routines), state_(state), flash_(flash), blocks_(blocks) {}

  void emit(const Block& block);

 private:
  using Operand = asmjit::Operand;
  using Label = asmjit::Label;
  enum Flag : uint8_t { kN = 1, kZ = 2, kC = 4, kV = 8, kAllFlags = 15 };
  // What the host's flags still say about the guest's.
  enum class HostFlags { kNothing, kLogic, kAddition, kSubtraction };

  // emitter.cpp: the block, and the ways through and out of it.
  void find_live_flags(const Block& block);
  void emit_op(const MicroOp& op);
  bool emit_inline(const MicroOp& op);
  void emit_conditional(const MicroOp& guard);
  void emit_branch(const MicroOp& op);
  void emit_fetch_line(const MicroOp& op);
  x86::CondCode test(unsigned condition);
  Label slow_path(const MicroOp& op);
  void call_interpreter(const MicroOp& op);
  void account(unsigned cycles, unsigned instructions);
  void jump_to(Position at);
  void leave_at(Position at);
  void branch_to(const MicroOp& op, uint32_t target);
  void require_ordinary_eax(const MicroOp& op);
  void branch_to_eax(const MicroOp& op);
  void load_cycle(const x86::Gpq& to, int offset);
  template <typename T>
  x86::Mem member(const T& field) const {  // of the Flash, which lies beside the State
    return in_state(reinterpret_cast<uintptr_t>(&field) - reinterpret_cast<uintptr_t>(&state_), sizeof field);
  }

  // emit_compute.cpp
  static Operand guest(unsigned number);
  void move(const Operand& to, const Operand& from);
  x86::Gpd in_register(unsigned number, const x86::Gpd& spare);
  static x86::Gpd result_register(unsigned number);
  void emit_data(const MicroOp& op, bool to_eax);
  bool emit_plain_data(const MicroOp& op, const x86::Gpd& result);
  Operand emit_operand(const MicroOp& op, const x86::Gpd& place, bool keep_carry);
  void store_flags(unsigned live, HostFlags meaning);
  bool emit_other(const MicroOp& op);
  void emit_long_multiply(const MicroOp& op);
  bool emit_float(const MicroOp& op);
  void emit_float_arithmetic(const MicroOp& op);
  void emit_float_compare(const MicroOp& op);

  // emit_memory.cpp
  void emit_address(const MicroOp& op);
  void find_page(const MicroOp& op, unsigned alignment, unsigned words);
  void look_up_page(size_t table, const Label& closed);
  void emit_write_back(const MicroOp& op);
  void emit_single(const MicroOp& op);
  void emit_words(const MicroOp& op);
  void emit_table_branch(const MicroOp& op);

  x86::Assembler& a_;
  CodeArena& arena_;
  const Routines& routines_;
  const State& state_;
  const Flash& flash_;
  const BlockCache& blocks_;

  const MicroOp* first_ = nullptr;
  Label entry_;
  std::vector<uint8_t> live_;  // after each micro-op
  HostFlags host_flags_ = HostFlags::kNothing;
  std::optional<Label> slow_;  // of the micro-op being translated, which goes on at `done_`
  Label done_;
  std::vector<std::function<void()>> out_of_line_;
};

}  // namespace motevp::cpu
