#include "models/cpu/x86/emitter.h"

#include "models/cpu/engine/cpu.h"
#include "models/cpu/isa/semantics.h"

namespace motevp::cpu {
namespace {

bool always_branches(const MicroOp& op) {
  return may_branch(op) && op.condition == kAlways && !within(op.kind, Kind::kBranchIfZero, Kind::kBranchIfNotZero);
}

bool can_be_selected(const MicroOp& guard, const MicroOp& op) {
  return guard.imm == 0 && op.kind <= Kind::kRsb && op.form <= Form::kRrx && !op.set_flags && !op.general;
}

}  // namespace

Emitter::Emitter(x86::Assembler& assembler, CodeArena& arena, const Routines& routines, Cpu& cpu, Windows& windows,
                 std::vector<Check>& checks)
    : a_(assembler),
      arena_(arena),
      routines_(routines),
      state_(cpu.state()),
      flash_(cpu.flash()),
      blocks_(cpu.blocks()),
      windows_(windows),
      checks_(checks) {}

void Emitter::emit(Block& block) {
  block_ = &block;
  first_ = block.ops.data();
  steps_ = plan_block(block, windows_, flash_);
  entry_ = a_.newLabel();
  const Label too_late = a_.newLabel();
  if (blocks_.guarded()) {
    a_.cmp(member(blocks_.executable_span().first), as_signed(block.span.first));
    a_.ja(too_late);
    a_.cmp(member(blocks_.executable_span().last), as_signed(block.span.last));
    a_.jb(too_late);
  }
  a_.bind(entry_);
  require_time(first_->horizon + first_->margin * blocks_.most_wait_states(), x86::rax, too_late);
  for (const MicroOp* op = first_; op <= &block.ops.back(); ++op) {
    op->kind == Kind::kCondition ? emit_conditional(*op++) : emit_op(*op);
    if (pointer_ && pointer_->base != kZero && (changed_registers(*op) >> pointer_->base & 1) != 0) pointer_.reset();
    if (always_branches(*op) && (op == first_ || op[-1].kind != Kind::kCondition)) break;
  }
  a_.bind(too_late);
  leave_at(first_->at);
  while (!out_of_line_.empty()) {
    for (const auto& piece : std::exchange(out_of_line_, {})) piece();
  }
}

x86::Gpd Emitter::take_edx() {
  pointer_.reset();
  return x86::edx;
}

void Emitter::emit_op(const MicroOp& op) {
  slow_.reset();
  if (step_of(op).size != 0) emit_check(op);
  if (op.general || !emit_inline(op)) {
    call_interpreter(op);
    host_flags_ = HostFlags::kNothing;
  }
  if (slow_) {
    a_.bind(done_);
    host_flags_ = HostFlags::kNothing;
    if (accesses_memory(op.kind)) pointer_.reset();
  }
}

bool Emitter::emit_inline(const MicroOp& op) {
  if (op.kind <= Kind::kRsb) {
    emit_data(op, false);
    return true;
  }
  if (is_computation(op.kind)) return emit_other(op);
  if (is_float(op.kind)) return emit_float(op);
  switch (op.kind) {
    case Kind::kLoad:
    case Kind::kStore: emit_single(op); break;
    case Kind::kLoadDual:
    case Kind::kStoreDual:
    case Kind::kLoadMultiple:
    case Kind::kStoreMultiple:
    case Kind::kLoadPc: emit_words(op); break;
    case Kind::kTableBranch: emit_table_branch(op); break;
    case Kind::kBranch:
    case Kind::kBranchIfZero:
    case Kind::kBranchIfNotZero: emit_branch(op); break;
    case Kind::kCall:
      move(guest(kLr), asmjit::Imm((&op)[1].at.pc + 1));
      branch_to(op, op.imm);
      break;
    case Kind::kBranchExchange:
    case Kind::kCallExchange:
      move(x86::eax, guest(op.rm));
      require_ordinary_eax(op);
      if (is_call(op)) move(guest(kLr), asmjit::Imm((&op)[1].at.pc + 1));
      branch_to_eax(op);
      break;
    case Kind::kFetchLine: emit_fetch_lines(op); break;
    case Kind::kEnd:
      account(op);
      jump_to(op.at);
      break;
    default: return false;
  }
  return true;
}

void Emitter::emit_conditional(const MicroOp& guard) {
  const MicroOp& op = (&guard)[1];
  if (can_be_selected(guard, op)) {
    emit_data(op, true);
    const x86::CondCode holds = test(guard.condition);
    const Operand to = guest(op.rd);
    if (to.isReg()) {
      a_.cmov(holds, to.as<x86::Gpd>(), x86::eax);
    } else {
      a_.cmov(x86::negateCond(holds), x86::eax, to.as<x86::Mem>());
      move(to, x86::eax);
    }
    return;
  }
  const Label skipped = a_.newLabel();
  const x86::CondCode holds = test(guard.condition);
  if (guard.imm != 0) a_.lea(kCycles, x86::ptr(kCycles, as_signed(guard.imm)));
  a_.j(x86::negateCond(holds), skipped);
  if (guard.imm != 0) a_.lea(kCycles, x86::ptr(kCycles, -as_signed(guard.imm)));
  emit_op(op);
  a_.bind(skipped);
  if (accesses_memory(op.kind)) pointer_.reset();
  host_flags_ = HostFlags::kNothing;
}

// The host's condition that holds when the guest's does. It spares eax.
x86::CondCode Emitter::test(unsigned condition) {
  using Code = x86::CondCode;
  const auto as_asked = [&](Code code) { return condition % 2 != 0 ? x86::negateCond(code) : code; };
  const unsigned base = condition / 2;
  constexpr std::array<Code, 7> kAfterSubtraction{Code::kE, Code::kNC, Code::kS, Code::kO,
                                                  Code::kA, Code::kGE, Code::kG};
  if (host_flags_ == HostFlags::kAddition && base == 1) return as_asked(Code::kC);
  if (host_flags_ == HostFlags::kSubtraction || (host_flags_ == HostFlags::kAddition && base != 4) ||
      (host_flags_ == HostFlags::kLogic && (base == 0 || base == 2))) {
    return as_asked(kAfterSubtraction[base]);
  }

  host_flags_ = HostFlags::kNothing;
  const x86::Mem n = in_state(offsetof(State, n), 1), z = in_state(offsetof(State, z), 1);
  const x86::Mem c = in_state(offsetof(State, c), 1), v = in_state(offsetof(State, v), 1);
  if (base < 4) {
    a_.cmp(std::array{z, c, n, v}[base], 0);
    return as_asked(Code::kNE);
  }
  a_.movzx(x86::ecx, base == 4 ? c : n);
  base == 4 ? a_.cmp(x86::cl, z) : a_.xor_(x86::cl, v);
  if (base == 6) a_.or_(x86::cl, z);
  return as_asked(base == 4 ? Code::kA : Code::kE);
}

void Emitter::emit_branch(const MicroOp& op) {
  if (op.kind == Kind::kBranch && op.condition == kAlways) return branch_to(op, op.imm);
  x86::CondCode taken = op.kind == Kind::kBranchIfZero ? x86::CondCode::kE : x86::CondCode::kNE;
  if (op.kind == Kind::kBranch) {
    taken = test(op.condition);
  } else {
    a_.emit(x86::Inst::kIdCmp, guest(op.rn), asmjit::Imm(0));
    host_flags_ = HostFlags::kNothing;
  }
  const Label other = a_.newLabel();
  if (op.imm <= op.at.pc) {  // a loop, so probably taken
    a_.j(x86::negateCond(taken), other);
    branch_to(op, op.imm);
    a_.bind(other);
    return;
  }
  a_.j(taken, other);
  out_of_line_.emplace_back([this, other, &op] {
    a_.bind(other);
    branch_to(op, op.imm);
  });
}

void Emitter::require_time(unsigned cycles, const x86::Gpq& spare, const Label& too_late) {
  a_.lea(spare, x86::ptr(kCycles, as_signed(cycles)));
  a_.cmp(spare, in_state(offsetof(State, deadline), 8));
  a_.jae(too_late);
}

asmjit::Label Emitter::slow_path(const MicroOp& op) {
  if (slow_) return *slow_;
  const Label slow = a_.newLabel();
  slow_ = slow;
  done_ = a_.newLabel();
  out_of_line_.emplace_back([this, &op, slow, done = done_] {
    a_.bind(slow);
    call_interpreter(op);
    a_.jmp(done);
  });
  return slow;
}

void Emitter::call_interpreter(const MicroOp& op) {
  a_.mov(x86::rax, &op);
  const bool single = within(op.kind, Kind::kLoad, Kind::kStore) && !blocks_.guarded();
  a_.call(op.general ? routines_.execute : single ? routines_.transfer : routines_.interpret);
  a_.jz(routines_.left);
}

// For all that is before `next`, and for a branch.
void Emitter::account(const MicroOp& next, int cycles, uint32_t effort) {
  if (next.start + cycles != 0) a_.add(kCycles, next.start + cycles);
  if (next.index != 0) a_.add(in_state(offsetof(State, instructions), 8), next.index);
  if (next.effort + effort != 0) a_.add(in_state(offsetof(State, effort), 8), next.effort + effort);
}

void Emitter::jump_to(Position at) {
  if (at.key() == first_->at.key()) {
    a_.jmp(entry_);
    return;
  }
  uintptr_t& link = arena_.link(blocks_.key(at));
  a_.jmp(beside_code(link));
  if (link != 0) return;
  // Until that block is translated, the link leads back to C++.
  out_of_line_.emplace_back([this, at, &link] {
    link = arena_.next() + a_.offset();
    leave_at(at);
  });
}

void Emitter::leave_at(Position at) {
  a_.mov(x86::rax, at.key());
  a_.jmp(routines_.leave_to_rax);
}

void Emitter::branch_to(const MicroOp& op, uint32_t target) {
  account((&op)[1], op.refill, state_.branch_effort);
  jump_to({target, op.landing});
}

void Emitter::require_ordinary_eax(const MicroOp& op) {
  a_.test(x86::al, 1);
  a_.jz(slow_path(op));
  a_.cmp(x86::eax, as_signed(kExceptionReturns));
  a_.jae(slow_path(op));
}

void Emitter::branch_to_eax(const MicroOp& op) {
  account((&op)[1], op.refill, state_.branch_effort);
  a_.mov(x86::ecx, x86::eax);
  a_.and_(x86::ecx, 2 * (CodeArena::kTargets - 1));
  a_.lea(take_edx().r64(), beside_code(arena_.targets(blocks_.mode())->address));
  a_.cmp(x86::eax, x86::dword_ptr(x86::rdx, x86::rcx, 3));
  a_.jne(routines_.leave_to_eax);
  a_.jmp(x86::qword_ptr(x86::rdx, x86::rcx, 3, offsetof(CodeArena::Target, code)));
}

}  // namespace motevp::cpu
