// The instructions that only compute, as in semantics.h and float_unit.h.
#include "models/cpu/isa/float_unit.h"
#include "models/cpu/isa/semantics.h"
#include "models/cpu/isa/timing.h"
#include "models/cpu/x86/emitter.h"

namespace motevp::cpu {
namespace {

using asmjit::Imm;
namespace Inst = x86::Inst;

x86::Mem carry_flag() { return in_state(offsetof(State, c), 1); }
x86::Mem float_status() { return in_state(offsetof(State, fpscr), 4); }

bool has_rorx() { return asmjit::CpuInfo::host().features().x86().hasBMI2(); }

Inst::Id shift_instruction(Form form) {
  if (form == Form::kLsl || form == Form::kLslRegister) return Inst::kIdShl;
  if (form == Form::kLsr || form == Form::kLsrRegister) return Inst::kIdShr;
  return form == Form::kAsr || form == Form::kAsrRegister ? Inst::kIdSar : Inst::kIdRor;
}

Inst::Id data_instruction(Kind kind) {
  constexpr std::array<Inst::Id, 12> kByKind{Inst::kIdAnd, Inst::kIdAnd, Inst::kIdOr,  Inst::kIdOr,
                                             Inst::kIdXor, Inst::kIdMov, Inst::kIdMov, Inst::kIdAdd,
                                             Inst::kIdAdc, Inst::kIdSub, Inst::kIdSbb, Inst::kIdSub};
  return kByKind[static_cast<size_t>(kind)];
}

}  // namespace

asmjit::Operand Emitter::guest(unsigned number) const {
  for (const Resident& each : layout_) {
    if (each.guest == number) return each.host;
  }
  return stored_register(number);
}

void Emitter::move(const Operand& to, const Operand& from) {
  if (to == from || to == stored_register(kDiscard)) return;
  if (to.isMem() && from.isMem()) {
    a_.emit(Inst::kIdMov, x86::ecx, from);
    a_.emit(Inst::kIdMov, to, x86::ecx);
  } else {
    a_.emit(Inst::kIdMov, to, from);
  }
}

x86::Gpd Emitter::in_register(unsigned number, const x86::Gpd& spare) {
  const Operand place = guest(number);
  if (place.isReg()) return place.as<x86::Gpd>();
  move(spare, place);
  return spare;
}

x86::Gpd Emitter::result_register(unsigned number) const {
  const Operand place = guest(number);
  return place.isReg() ? place.as<x86::Gpd>() : x86::eax;
}

// Shifts in `place`, which is not ecx if the amount is in a register.
asmjit::Operand Emitter::emit_operand(const MicroOp& op, const x86::Gpd& place, bool keep_carry) {
  if (op.form == Form::kRotatedImmediate && keep_carry) a_.mov(carry_flag(), op.imm >> 31);
  if (op.form <= Form::kRotatedImmediate) return Imm(as_signed(op.imm));
  if (op.form == Form::kRegister) return guest(op.rm);
  if (op.form > Form::kRrx) {
    move(x86::ecx, guest(op.ra));
    a_.lea(x86::eax, x86::ptr(x86::rcx, keep_carry ? -1 : 0));
    a_.cmp(x86::al, keep_carry ? 30 : 31);
    a_.ja(slow_path(op));
  }
  if (op.form == Form::kRor && !keep_carry && has_rorx()) {
    a_.emit(Inst::kIdRorx, place, guest(op.rm), Imm(op.amount));
    return place;
  }
  move(place, guest(op.rm));
  if (op.form > Form::kRrx) {
    a_.emit(shift_instruction(op.form), place, x86::cl);
  } else if (op.form == Form::kRrx) {
    a_.cmp(carry_flag(), 1);
    a_.cmc();
    a_.rcr(place, 1);
  } else if (op.amount == 32) {
    a_.add(place, place);
    op.form == Form::kAsr ? a_.sbb(place, place) : a_.mov(place, 0);
  } else {
    a_.emit(shift_instruction(op.form), place, Imm(op.amount));
  }
  if (keep_carry) a_.setc(carry_flag());
  return place;
}

// Those that leave the host's flags alone.
bool Emitter::emit_plain_addition(const MicroOp& op, const x86::Gpd& result) {
  if ((op.kind == Kind::kAdd || op.kind == Kind::kSub) && op.form <= Form::kRotatedImmediate) {
    a_.lea(result, x86::ptr(in_register(op.rn, x86::eax).r64(), as_signed(op.kind == Kind::kAdd ? op.imm : -op.imm)));
  } else if (op.kind == Kind::kAdd && (op.form == Form::kRegister || (op.form == Form::kLsl && op.amount <= 3))) {
    const x86::Gpq base = in_register(op.rn, x86::eax).r64();
    a_.lea(result, x86::ptr(base, in_register(op.rm, x86::ecx).r64(), op.amount));
  } else {
    return false;
  }
  return true;
}

// With `to_eax`, the result goes there instead of to rd.
void Emitter::emit_data(const MicroOp& op, bool to_eax) {
  const unsigned live = op.set_flags ? step_of(op).live : 0;
  const bool logical = op.kind <= Kind::kMvn;
  const bool moves = op.kind == Kind::kMov || op.kind == Kind::kMvn;
  x86::Gpd result = to_eax ? x86::eax : result_register(op.rd);
  // The carry that the last addition or subtraction left is still there, and of the sense that this one needs.
  const bool has_carry = op.form <= Form::kRegister &&
                         host_flags_ == (op.kind == Kind::kAdc ? HostFlags::kAddition : HostFlags::kSubtraction);
  if (op.set_flags) host_flags_ = HostFlags::kNothing;
  if (live == 0 && op.kind == Kind::kMov && op.form <= Form::kRegister) {
    const Operand to = to_eax ? Operand(x86::eax) : guest(op.rd);
    return op.form == Form::kRegister ? move(to, guest(op.rm)) : move(to, Imm(as_signed(op.imm)));
  }
  if (live == 0 && emit_plain_addition(op, result)) {
    if (!to_eax) move(guest(op.rd), result);
    return;
  }

  host_flags_ = HostFlags::kNothing;
  Operand first = guest(op.rn);
  Operand second = emit_operand(op, moves ? result : x86::ecx, logical && (live & kFlagC) != 0);
  if (op.kind == Kind::kBic || op.kind == Kind::kOrn || op.kind == Kind::kMvn) {
    if (second.isImm()) {
      second = Imm(as_signed(~op.imm));
    } else {
      move(x86::ecx, second);
      a_.not_(x86::ecx);
      second = x86::ecx;
    }
  }
  if (op.kind == Kind::kRsb) std::swap(first, second);
  const Inst::Id instruction = data_instruction(op.kind);
  const bool subtracts = op.kind >= Kind::kSub;

  if (moves) {
    move(result, second);
    if (live != 0) a_.test(result, result);
  } else if (op.rd == kDiscard && op.kind == Kind::kSub && (first.isReg() || !second.isMem())) {
    a_.emit(Inst::kIdCmp, first, second);
  } else {
    if (second == result && !subtracts) std::swap(first, second);
    if (second == result && first != result) result = x86::eax;
    move(result, first);
    if (!has_carry && (op.kind == Kind::kAdc || op.kind == Kind::kSbc)) a_.cmp(carry_flag(), 1);
    if (!has_carry && op.kind == Kind::kAdc) a_.cmc();
    a_.emit(instruction, result, second);
  }
  if (!to_eax) move(guest(op.rd), result);
  store_flags(live, logical ? HostFlags::kLogic : subtracts ? HostFlags::kSubtraction : HostFlags::kAddition);
}

void Emitter::store_flags(unsigned live, HostFlags meaning) {
  if (live == 0) return;
  host_flags_ = meaning;
  if ((live & kFlagN) != 0) a_.sets(in_state(offsetof(State, n), 1));
  if ((live & kFlagZ) != 0) a_.setz(in_state(offsetof(State, z), 1));
  if (meaning == HostFlags::kLogic) return;
  if ((live & kFlagC) != 0) meaning == HostFlags::kAddition ? a_.setc(carry_flag()) : a_.setnc(carry_flag());
  if ((live & kFlagV) != 0) a_.seto(in_state(offsetof(State, v), 1));
}

bool Emitter::emit_other(const MicroOp& op) {
  if (op.kind >= Kind::kNop) return true;
  host_flags_ = HostFlags::kNothing;
  const Operand d = guest(op.rd), n = guest(op.rn), m = guest(op.rm);
  switch (op.kind) {
    case Kind::kMovTop:
      a_.emit(Inst::kIdAnd, d, Imm(0xffff));
      a_.emit(Inst::kIdOr, d, Imm(as_signed(op.imm << 16)));
      return true;
    case Kind::kBitInsert:
      move(x86::eax, n);
      a_.shl(x86::eax, op.amount);
      a_.emit(Inst::kIdXor, x86::eax, d);
      a_.and_(x86::eax, as_signed(op.imm));
      a_.emit(Inst::kIdXor, d, x86::eax);
      return true;
    case Kind::kBitExtract:
      emit_field(result_register(op.rd), op.rn, op.amount, op.imm, op.is_signed);
      move(d, result_register(op.rd));
      return true;
    case Kind::kExtend: {
      const x86::Gpd result = op.rn == kZero ? result_register(op.rd) : x86::eax;
      emit_field(result, op.rm, op.amount, 8 * op.width, op.is_signed);
      if (op.rn != kZero) a_.emit(Inst::kIdAdd, result, n);
      move(d, result);
      return true;
    }
    case Kind::kClz:
      a_.mov(x86::ecx, 63);
      a_.emit(Inst::kIdBsr, x86::eax, m);
      a_.cmovz(x86::eax, x86::ecx);
      a_.xor_(x86::eax, 31);
      break;
    case Kind::kRev:
    case Kind::kRev16:
    case Kind::kRevsh:
      move(x86::eax, m);
      a_.bswap(x86::eax);
      if (op.kind != Kind::kRev) a_.emit(op.kind == Kind::kRev16 ? Inst::kIdRor : Inst::kIdSar, x86::eax, Imm(16));
      break;
    case Kind::kMul:
    case Kind::kMla:
    case Kind::kMls:
      move(x86::eax, n);
      a_.emit(Inst::kIdImul, x86::eax, m);
      if (op.kind == Kind::kMls) a_.neg(x86::eax);
      if (op.kind != Kind::kMul) a_.emit(Inst::kIdAdd, x86::eax, guest(op.ra));
      if (op.set_flags) {
        a_.test(x86::eax, x86::eax);
        store_flags(step_of(op).live, HostFlags::kLogic);
      }
      break;
    case Kind::kMull:
    case Kind::kMlal:
    case Kind::kUmaal: emit_long_multiply(op); break;
    case Kind::kDivide: emit_divide(op); break;
    default: return false;
  }
  move(d, x86::eax);
  return true;
}

// A field of 8 or 16 bits may go round the end of its register.
void Emitter::emit_field(const x86::Gpd& result, unsigned from, unsigned low, unsigned bits, bool is_signed) {
  if (bits != 8 && bits != 16) {
    move(result, guest(from));
    if (low + bits < 32) a_.shl(result, 32 - bits - low);
    a_.emit(is_signed ? Inst::kIdSar : Inst::kIdShr, result, Imm(32 - bits));
    return;
  }
  if (low != 0 && has_rorx()) {
    a_.emit(Inst::kIdRorx, result, guest(from), Imm(low));
  } else if (low != 0) {
    move(result, guest(from));
    a_.ror(result, low);
  }
  const x86::Gpd source = low != 0 ? result : in_register(from, result);
  a_.emit(is_signed ? Inst::kIdMovsx : Inst::kIdMovzx, result,
          bits == 8 ? Operand(source.r8()) : Operand(source.r16()));
}

void Emitter::load_magnitude(const x86::Gpd& to, unsigned number, bool is_signed) {
  move(to, guest(number));
  if (!is_signed) return;
  a_.neg(to);
  a_.emit(Inst::kIdCmovs, to, guest(number));
}

// To eax. Its cycles are as in operand_cycles().
void Emitter::emit_divide(const MicroOp& op) {
  const Label priced = a_.newLabel();
  load_magnitude(x86::ecx, op.rm, op.is_signed);
  a_.bsr(x86::ecx, x86::ecx);
  a_.jz(slow_path(op));
  load_magnitude(x86::eax, op.rn, op.is_signed);
  a_.bsr(x86::eax, x86::eax);
  a_.jz(priced);
  a_.sub(x86::eax, x86::ecx);
  a_.mov(x86::rcx, -8);
  a_.cmovs(x86::rax, x86::rcx);
  a_.sar(x86::rax, 2);
  a_.lea(kCycles, x86::ptr(kCycles, x86::rax, 0, 3));
  a_.bind(priced);

  const x86::Gpd high = take_edx();
  if (op.is_signed) {  // in 64 bits, where no quotient overflows
    a_.emit(Inst::kIdMovsxd, x86::rax, guest(op.rn));
    a_.emit(Inst::kIdMovsxd, x86::rcx, guest(op.rm));
    a_.cqo();
    a_.idiv(x86::rcx);
  } else {
    move(x86::eax, guest(op.rn));
    a_.xor_(high, high);
    a_.div(in_register(op.rm, x86::ecx));
  }
}

// Its cycles depend only on which halves of its operands are zero, and on the sign of the second.
void Emitter::price_long_multiply(const MicroOp& op) {
  static constexpr auto kExtra = [] {
    std::array<std::array<uint8_t, 32>, 4> all{};
    for (unsigned kind = 0; kind < all.size(); ++kind) {
      for (unsigned key = 0; key < all[kind].size(); ++key) {
        const auto operand = [](unsigned zero_halves) { return (~zero_halves >> 1 & 1) | (~zero_halves & 1) << 16; };
        all[kind][key] =
            long_multiply_cycles(operand(key >> 3), operand(key >> 1) | key << 31, kind % 2 != 0, kind >= 2);
      }
    }
    return all;
  }();
  a_.xor_(x86::ecx, x86::ecx);
  x86::Gpd value;
  for (const unsigned operand : {op.rn, op.rm}) {
    value = in_register(operand, x86::eax);
    a_.cmp(value.r16(), 1);
    a_.adc(x86::ecx, x86::ecx);
    a_.cmp(value, 0x1'0000);
    a_.adc(x86::ecx, x86::ecx);
  }
  a_.bt(value, 31);
  a_.adc(x86::ecx, x86::ecx);
  a_.mov(x86::rax, kExtra[(op.kind == Kind::kMlal ? 2 : 0) + (op.is_signed ? 1 : 0)].data());
  a_.movzx(x86::ecx, x86::byte_ptr(x86::rax, x86::rcx));
  a_.add(kCycles, x86::rcx);
}

// Writes the low word, and leaves the high one in eax.
void Emitter::emit_long_multiply(const MicroOp& op) {
  if (op.timed) price_long_multiply(op);
  if (op.is_signed) {
    a_.emit(Inst::kIdMovsxd, x86::rax, guest(op.rn));
    a_.emit(Inst::kIdMovsxd, x86::rcx, guest(op.rm));
  } else {
    move(x86::eax, guest(op.rn));
    move(x86::ecx, guest(op.rm));
  }
  a_.imul(x86::rax, x86::rcx);
  if (op.kind != Kind::kMull) {
    a_.add(x86::rax, in_register(op.ra, x86::ecx).r64());
    move(x86::ecx, guest(op.rd));
    if (op.kind == Kind::kMlal) a_.shl(x86::rcx, 32);
    a_.add(x86::rax, x86::rcx);
  }
  move(guest(op.ra), x86::eax);
  a_.shr(x86::rax, 32);
}

bool Emitter::emit_float(const MicroOp& op) {
  if (within(op.kind, Kind::kVdiv, Kind::kVtoHalf) || op.kind == Kind::kVmsr) return false;
  if (op.kind == Kind::kVfma && !asmjit::CpuInfo::host().features().x86().hasFMA()) return false;
  a_.lea(x86::rcx, x86::ptr(kCycles, op.start));
  a_.cmp(x86::rcx, in_state(offsetof(State, fpu_ready), 8));
  a_.jb(slow_path(op));
  switch (op.kind) {
    case Kind::kVabs:
    case Kind::kVneg:
      a_.mov(x86::eax, single(op.rm));
      op.kind == Kind::kVabs ? a_.btr(x86::eax, 31) : a_.btc(x86::eax, 31);
      a_.mov(single(op.rd), x86::eax);
      break;
    case Kind::kVmov:
      op.form == Form::kRegister ? move(single(op.rd), single(op.rm)) : move(single(op.rd), Imm(as_signed(op.imm)));
      break;
    case Kind::kVcmp: emit_float_compare(op); break;
    case Kind::kVtoCore:
    case Kind::kVfromCore:
      for (unsigned i = 0; i < op.amount; ++i) {
        const Operand core = guest(i == 0 ? op.rd : op.ra);
        op.kind == Kind::kVtoCore ? move(core, single(op.rm + i)) : move(single(op.rm + i), core);
      }
      break;
    case Kind::kVmrs:
      a_.mov(x86::eax, float_status());
      move(guest(op.rd), x86::eax);
      if (!op.set_flags) break;
      for (const size_t flag : {offsetof(State, n), offsetof(State, z), offsetof(State, c), offsetof(State, v)}) {
        a_.add(x86::eax, x86::eax);
        a_.setc(in_state(flag, 1));
      }
      break;
    case Kind::kVload:
    case Kind::kVstore: emit_words(op); break;
    default: emit_float_arithmetic(op);
  }
  return true;
}

// As compute_float_on_host().
void Emitter::emit_float_arithmetic(const MicroOp& op) {
  const auto fetch = [this](const x86::Xmm& to, unsigned number, bool negated) {
    if (!negated) return a_.movd(to, single(number));
    a_.mov(x86::eax, single(number));
    a_.btc(x86::eax, 31);
    return a_.movd(to, x86::eax);
  };
  const auto require_ordinary = [&] {
    a_.movd(x86::eax, x86::xmm0);
    a_.lea(x86::ecx, x86::ptr(x86::rax, x86::rax, 0, -(2 << 24)));
    a_.cmp(x86::ecx, as_signed(0xfdu << 24));
    a_.jae(slow_path(op));
  };
  a_.mov(x86::eax, float_status());
  a_.and_(x86::eax, kRoundingMode | kFlushToZero | kInexact);
  a_.cmp(x86::eax, uint32_t{kInexact});
  a_.jne(slow_path(op));
  fetch(x86::xmm0, op.rn, (op.variant & 1) != 0);
  if (op.kind >= Kind::kVmla) fetch(x86::xmm1, op.rd, (op.variant & 2) != 0);
  if (op.kind == Kind::kVfma) {
    a_.vfmadd132ss(x86::xmm0, x86::xmm1, single(op.rm));
  } else {
    a_.emit(op.kind == Kind::kVadd   ? Inst::kIdAddss
            : op.kind == Kind::kVsub ? Inst::kIdSubss
                                     : Inst::kIdMulss,
            x86::xmm0, single(op.rm));
  }
  if (op.kind == Kind::kVmla) {
    require_ordinary();
    a_.addss(x86::xmm0, x86::xmm1);
  }
  require_ordinary();
  a_.mov(single(op.rd), x86::eax);
}

void Emitter::emit_float_compare(const MicroOp& op) {
  a_.test(float_status(), uint32_t{kFlushToZero});
  a_.jnz(slow_path(op));
  a_.movd(x86::xmm0, single(op.rd));
  a_.ucomiss(x86::xmm0, op.form == Form::kRegister ? single(op.rm) : stored_register(kZero));
  a_.jp(slow_path(op));
  a_.mov(x86::eax, 0x2000'0000);
  a_.mov(x86::ecx, 0x6000'0000);
  a_.cmove(x86::eax, x86::ecx);
  a_.mov(x86::ecx, kSignBit);
  a_.cmovb(x86::eax, x86::ecx);
  a_.and_(float_status(), 0x0fff'ffff);
  a_.or_(float_status(), x86::eax);
}

}  // namespace motevp::cpu
