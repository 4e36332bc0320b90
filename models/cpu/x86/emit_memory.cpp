// Loads and stores that go to a window or an open page.
#include "models/cpu/isa/semantics.h"
#include "models/cpu/x86/emitter.h"

namespace motevp::cpu {
namespace {

// Or the end of the block.
const MicroOp& next_instruction(const MicroOp* op) {
  for (++op; op->kind != Kind::kEnd && !is_instruction(op->kind);) ++op;
  return *op;
}

x86::Mem last_memory() { return in_state(offsetof(State, last_memory), 8); }

}  // namespace

// To eax.
void Emitter::emit_address(const MicroOp& op, unsigned beyond) {
  const int32_t offset = as_signed(offset_of(op) + beyond);
  if (op.rn == kZero && op.form != Form::kRegister) {
    a_.mov(x86::eax, op.imm + beyond);
    return;
  }
  const x86::Gpq base = in_register(op.rn, x86::eax).r64();
  if (op.form == Form::kRegister) {
    a_.lea(x86::eax, x86::ptr(base, in_register(op.rm, x86::ecx).r64(), op.amount, offset));
  } else if (offset != 0 || base != x86::rax) {
    a_.lea(x86::eax, x86::ptr(base, offset));
  }
}

// Unless the check is shared, it leaves the address in eax. The rotation makes an unaligned address a large one.
void Emitter::emit_check(const MicroOp& op) {
  const Step& step = step_of(op);
  const Window& window = windows_[step.window];
  const unsigned shift = __builtin_ctz(transfer_unit(op));
  const Label again = a_.newLabel(), failed = a_.newLabel();
  host_flags_ = HostFlags::kNothing;
  a_.bind(again);
  if (!step.shared) {
    emit_address(op);
    a_.mov(x86::ecx, x86::eax);
  } else if (const int32_t offset = offset_of(op) + step.low; offset != 0) {
    a_.lea(x86::ecx, x86::ptr(in_register(op.rn, x86::ecx).r64(), offset));
  } else {
    move(x86::ecx, guest(op.rn));
  }
  a_.sub(x86::ecx, member(window.first));
  if (shift != 0) a_.ror(x86::ecx, shift);
  if (step.size >> shift > 1) a_.add(x86::rcx, (step.size >> shift) - 1);
  a_.cmp(x86::rcx, member(window.room[shift]));
  a_.jae(failed);

  out_of_line_.emplace_back([this, again, failed, number = checks_.size()] {
    a_.bind(failed);
    a_.mov(x86::eax, number);
    a_.call(routines_.recheck);
    a_.jz(routines_.left);
    a_.jmp(again);
  });
  checks_.push_back({block_, first_ + (&op - first_), step, last_window_});
}

void Emitter::point_at(uint8_t index, unsigned base) {
  const uint32_t memory = windows_.kind(index).memory;
  if (pointer_ && pointer_->memory == memory && pointer_->base == base) return;
  pointer_ = {memory, base};
  const Window& window = windows_[index];
  if (base == kZero) {
    a_.mov(x86::rdx, member(window.offset));
    return;
  }
  move(x86::edx, guest(base));
  a_.add(x86::rdx, member(window.offset));
  host_flags_ = HostFlags::kNothing;
}

// Where the transfer goes. Without a window, rcx is then its HostOffset; with one, rcx is free.
x86::Mem Emitter::reach(const MicroOp& op) {
  const Step& step = step_of(op);
  const unsigned unit = transfer_unit(op);
  if (step.window == 0) {
    find_page(op);
    return x86::ptr(x86::rcx, x86::rax, 0, 0, unit);
  }
  bool in_eax = !step.shared;
  if (windows_.kind(step.window).waits && flash_.reads_may_wait()) {
    if (!in_eax) emit_address(op);
    in_eax = !packs_reads();
    if (in_eax) wait_for_data(op);
    for (unsigned done = 0; !in_eax && done < transfer_bytes(op); done += unit) {
      if (done != 0) emit_address(op, done);
      emit_packed_read(op);
    }
    if (!in_eax && !step.shared) {
      emit_address(op);
      in_eax = true;
    }
  }
  if (!in_eax && op.form == Form::kRegister) {
    point_at(step.window, op.rn);
    return x86::ptr(x86::rdx, in_register(op.rm, x86::eax).r64(), op.amount, 0, unit);
  }
  const Operand base = in_eax ? Operand(x86::eax) : guest(op.rn);
  const int32_t offset = in_eax ? 0 : offset_of(op);
  point_at(step.window, base.isReg() ? unsigned{kZero} : op.rn);
  return base.isReg() ? x86::ptr(x86::rdx, base.as<x86::Gpd>().r64(), 0, offset, unit)
                      : x86::ptr(x86::rdx, offset, unit);
}

// As Cpu::confirm_source() does, for the address in eax, so that a load that reads both flash and RAM stays fast.
void Emitter::confirm_source(const MicroOp& op) {
  const FlashPort& port = blocks_.port();
  const bool expects_flash = op.source == Source::kFlash;
  const Label wrong = a_.newLabel();
  a_.lea(x86::ecx, x86::ptr(x86::rax, -as_signed(port.base)));
  a_.cmp(x86::ecx, port.size);
  expects_flash ? a_.jae(wrong) : a_.jb(wrong);
  out_of_line_.emplace_back([this, &op, wrong, expects_flash] {
    a_.bind(wrong);
    account(op);
    jump_to(op.at.loading_from(expects_flash ? Source::kRam : Source::kFlash));
  });
}

// Leaves the address in rax, and its HostOffset in rcx.
void Emitter::find_page(const MicroOp& op) {
  const Label slow = slow_path(op);
  const unsigned unit = transfer_unit(op), bytes = transfer_bytes(op);
  emit_address(op);
  if (op.source == Source::kFlash) confirm_source(op);
  if (unit > 1) {
    a_.test(x86::al, unit - 1);
    a_.jnz(slow);
  }
  if (bytes > unit) {
    a_.mov(x86::ecx, x86::eax);
    a_.and_(x86::ecx, kPageSize - 1);
    a_.cmp(x86::ecx, kPageSize - bytes);
    a_.ja(slow);
  }
  const size_t table = stores(op.kind) ? offsetof(State, writable) : offsetof(State, readable);
  const bool may_wait = op.kind == Kind::kLoad && flash_.timing.wait_states != 0;
  const bool expects_ram = op.source == Source::kRam && flash_.is_vims();
  if (!may_wait && !blocks_.guarded()) return look_up_page(table, slow);

  const Label closed = a_.newLabel(), found = a_.newLabel();
  look_up_page(table, closed);
  a_.bind(found);
  out_of_line_.emplace_back([this, &op, slow, closed, found, bytes, may_wait, expects_ram] {
    a_.bind(closed);
    if (expects_ram) confirm_source(op);
    if (blocks_.guarded()) {
      a_.mov(x86::ecx, bytes);
      a_.call(routines_.find_spare);
      a_.test(x86::rcx, x86::rcx);
      a_.jnz(found);
    }
    if (!may_wait || expects_ram) {
      a_.jmp(slow);
      return;
    }
    // A read of flash that waits, provided that the block will still fit after it.
    look_up_page(offsetof(State, waiting), slow);
    require_time(op.horizon + (op.margin + 1) * blocks_.most_wait_states(), x86::rdx, slow);
    a_.mov(x86::rdx, x86::rcx);
    wait_for_data(op);
    a_.mov(x86::rcx, x86::rdx);
    a_.jmp(found);
  });
}

void Emitter::look_up_page(size_t table, const Label& closed) {
  a_.mov(x86::ecx, x86::eax);
  a_.shr(x86::ecx, kPageShift);
  a_.mov(take_edx().r64(), in_state(table, 8));
  a_.mov(x86::rcx, x86::qword_ptr(x86::rdx, x86::rcx, 3));
  a_.test(x86::rcx, x86::rcx);
  a_.jz(closed);
}

// Only an overlapped transfer reads State::last_memory, and it comes straight after its load. If both have windows,
// the answer is known here.
void Emitter::emit_overlap(const MicroOp& op) {
  const uint8_t window = step_of(op).window;
  const uint8_t known = std::exchange(last_window_, 0);
  const MicroOp& next = next_instruction(&op);
  const bool may_overlap = next.overlapped || (next.kind == Kind::kLoad && next.source != Source::kUnknown);
  const bool wanted = op.kind == Kind::kLoad && (may_overlap || next.kind == Kind::kEnd);
  const bool conditional = (&op > first_ && (&op)[-1].kind == Kind::kCondition) || (&next)[-1].kind == Kind::kCondition;
  if (wanted && window != 0 && step_of(next).window != 0 && !conditional) last_window_ = window;
  const bool compares = op.overlapped && known == 0, remembers = wanted && last_window_ == 0;

  if (op.overlapped && window != 0 && known != 0 && windows_.kind(known).memory != windows_.kind(window).memory)
    a_.lea(kCycles, x86::ptr(kCycles, 1));
  if (window != 0 && (compares || remembers)) a_.mov(x86::rcx, member(windows_[window].offset));
  if (compares) {
    const Label elsewhere = a_.newLabel(), back = a_.newLabel();
    host_flags_ = HostFlags::kNothing;
    a_.cmp(x86::rcx, last_memory());
    a_.jne(elsewhere);
    a_.bind(back);
    out_of_line_.emplace_back([this, elsewhere, back] {
      a_.bind(elsewhere);
      a_.inc(kCycles);
      a_.jmp(back);
    });
  }
  if (remembers) a_.mov(last_memory(), x86::rcx);
}

void Emitter::emit_write_back(const MicroOp& op) {
  if (!writes_back(op.form)) return;
  if (const Operand base = guest(op.rn); base.isReg()) {
    a_.lea(base.as<x86::Gpd>(), x86::ptr(base.as<x86::Gpd>().r64(), as_signed(op.imm)));
  } else {
    a_.add(base.as<x86::Mem>(), as_signed(op.imm));
    host_flags_ = HostFlags::kNothing;
  }
}

void Emitter::emit_single(const MicroOp& op) {
  const x86::Mem data = reach(op);
  emit_overlap(op);
  if (op.kind == Kind::kStore) {
    const x86::Gpd value = in_register(op.rd, step_of(op).window != 0 ? x86::ecx : x86::edx);
    op.width == 1 ? a_.mov(data, value.r8()) : op.width == 2 ? a_.mov(data, value.r16()) : a_.mov(data, value);
    return emit_write_back(op);
  }
  const x86::Gpd result = result_register(op.rd);
  a_.emit(op.width == 4 ? x86::Inst::kIdMov : op.is_signed ? x86::Inst::kIdMovsx : x86::Inst::kIdMovzx, result, data);
  move(guest(op.rd), result);
  if (op.rd != op.rn) emit_write_back(op);
}

// Every transfer of whole words: dual, multiple, of the FPU, and to the PC.
void Emitter::emit_words(const MicroOp& op) {
  std::vector<Operand> places;
  if (within(op.kind, Kind::kLoadDual, Kind::kStoreDual)) places = {guest(op.rd), guest(op.ra)};
  for (unsigned left = op.list & 0x7fff; left != 0; left &= left - 1) places.push_back(guest(__builtin_ctz(left)));
  for (unsigned i = 0; is_float(op.kind) && i < op.amount; ++i) places.push_back(single(op.rd + i));

  x86::Mem words = reach(op);
  if (words.hasIndex()) {  // whose registers are about to change
    a_.lea(take_edx().r64(), words);
    words = x86::dword_ptr(x86::rdx);
  }
  const auto word = [&](size_t index) { return words.cloneAdjusted(static_cast<int32_t>(4 * index)); };
  if (may_branch(op)) {
    a_.mov(x86::eax, word(places.size()));
    require_ordinary_eax(op);
  }
  if (!stores(op.kind)) emit_write_back(op);
  for (size_t i = 0; i < places.size(); ++i) stores(op.kind) ? move(word(i), places[i]) : move(places[i], word(i));
  if (stores(op.kind)) emit_write_back(op);
  if (may_branch(op)) branch_to_eax(op);
}

void Emitter::emit_table_branch(const MicroOp& op) {
  a_.movzx(x86::eax, reach(op));
  a_.lea(x86::eax, x86::ptr(x86::rax, x86::rax, 0, as_signed(op.at.pc + 5)));
  branch_to_eax(op);
}

}  // namespace motevp::cpu
