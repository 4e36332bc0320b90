// Translates one block. Each micro-op gets the common case of its handler in interpreter.cpp, and jumps out of line
// to that very handler for the rest, before it has changed anything. A transfer that misses its window does not come
// back: the interpreter finishes the block.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "models/cpu/engine/block_cache.h"
#include "models/cpu/x86/code_arena.h"
#include "models/cpu/x86/plan.h"
#include "models/cpu/x86/routines.h"

namespace motevp::cpu {

class Emitter {
 public:
  // It adds the block's to `checks`.
  Emitter(x86::Assembler& assembler, CodeArena& arena, const Routines& routines, Cpu& cpu, Windows& windows,
          std::vector<Check>& checks);

  void emit(Block& block);

 private:
  using Operand = asmjit::Operand;
  using Label = asmjit::Label;
  // rdx is a window's HostOffset plus a guest register, which may be kZero.
  struct Pointer {
    uint32_t memory;
    unsigned base;
  };
  // What the host's flags still say about the guest's.
  enum class HostFlags { kNothing, kLogic, kAddition, kSubtraction };

  // emitter.cpp: the block, and the ways through and out of it.
  const Step& step_of(const MicroOp& op) const { return steps_[&op - first_]; }
  x86::Gpd take_edx();
  void emit_op(const MicroOp& op);
  bool emit_inline(const MicroOp& op);
  void emit_conditional(const MicroOp& guard);
  void emit_branch(const MicroOp& op);
  x86::CondCode test(unsigned condition);
  Label slow_path(const MicroOp& op);
  void call_interpreter(const MicroOp& op);
  void account(const MicroOp& next, int cycles = 0, uint32_t effort = 0);
  void jump_to(Position at);
  void leave_at(Position at);
  void branch_to(const MicroOp& op, uint32_t target);
  void require_ordinary_eax(const MicroOp& op);
  void branch_to_eax(const MicroOp& op);
  void require_time(unsigned cycles, const x86::Gpq& spare, const Label& too_late);
  template <typename T>
  x86::Mem member(const T& field) const {
    return beside_state(state_, field);
  }

  // emit_compute.cpp
  Operand guest(unsigned number) const;
  void move(const Operand& to, const Operand& from);  // from memory to memory, through ecx
  x86::Gpd in_register(unsigned number, const x86::Gpd& spare);
  x86::Gpd result_register(unsigned number) const;
  void emit_data(const MicroOp& op, bool to_eax);
  bool emit_plain_addition(const MicroOp& op, const x86::Gpd& result);
  Operand emit_operand(const MicroOp& op, const x86::Gpd& place, bool keep_carry);
  void store_flags(unsigned live, HostFlags meaning);
  bool emit_other(const MicroOp& op);
  void emit_field(const x86::Gpd& result, unsigned from, unsigned low, unsigned bits, bool is_signed);
  void emit_long_multiply(const MicroOp& op);
  void emit_divide(const MicroOp& op);
  void price_long_multiply(const MicroOp& op);
  void load_magnitude(const x86::Gpd& to, unsigned number, bool is_signed);
  bool emit_float(const MicroOp& op);
  void emit_float_arithmetic(const MicroOp& op);
  void emit_float_compare(const MicroOp& op);

  // emit_flash.cpp
  void emit_fetch_lines(const MicroOp& op);
  void wait_for_data(const MicroOp& op);
  bool packs_reads() const { return layout_.packs && blocks_.mode() == Flash::kPackedMode; }
  void emit_packed_read(const MicroOp& op);

  // emit_memory.cpp
  void emit_address(const MicroOp& op, unsigned beyond = 0);
  void emit_check(const MicroOp& op);
  void point_at(uint8_t index, unsigned base);
  x86::Mem reach(const MicroOp& op);
  void confirm_source(const MicroOp& op);
  void find_page(const MicroOp& op);
  void look_up_page(size_t table, const Label& closed);
  void emit_overlap(const MicroOp& op);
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
  const Layout layout_{flash_.timing, blocks_.most_wait_states()};
  Windows& windows_;
  std::vector<Check>& checks_;

  Block* block_ = nullptr;
  MicroOp* first_ = nullptr;
  Label entry_;
  std::vector<Step> steps_;
  std::optional<Pointer> pointer_;
  uint8_t last_window_ = 0;  // stands for State::last_memory, if only the next instruction needs that
  HostFlags host_flags_ = HostFlags::kNothing;
  std::optional<Label> slow_;  // of the micro-op being translated, which goes on at `done_`
  Label done_;
  std::vector<std::function<void()>> out_of_line_;
};

}  // namespace motevp::cpu
