// Each handler does the common case of one micro-op and calls the next handler, which the compiler turns into a jump.
// Anything else goes, untouched, to Cpu::execute(). A handler returns null once the block has been left.
#include "models/cpu/engine/interpreter.h"

#include <algorithm>
#include <array>
#include <utility>

#include "models/cpu/engine/cpu.h"
#include "models/cpu/isa/float_unit.h"
#include "models/cpu/isa/semantics.h"
#include "models/cpu/isa/timing.h"

namespace motevp::cpu {
namespace {

using Next = const MicroOp*;

[[gnu::always_inline]] inline Next proceed(State& s, const MicroOp* op) { return op[1].handler(s, op + 1); }

[[gnu::noinline]] Next general(State& s, const MicroOp* op) { return s.cpu->execute(*op) ? proceed(s, op) : nullptr; }

[[gnu::noinline]] Next single(State& s, const MicroOp* op) {
  return s.cpu->execute_single(*op) ? proceed(s, op) : nullptr;
}

Next end_block(State& s, const MicroOp* op) {
  leave_before(s, *op);
  return nullptr;
}

Next pause_here(State& /*s*/, const MicroOp* op) { return op; }

[[gnu::always_inline]] inline Next proceed_after_wait(State& s, const MicroOp* op, unsigned wait) {
  s.cycles += wait;
  return wait == 0 || fits(s, *op) ? proceed(s, op) : end_block(s, op + 1);
}

[[gnu::always_inline]] inline Next branch_to(State& s, const MicroOp* op, uint32_t target) {
  leave_by_branch(s, *op, target);
  return nullptr;
}

// Neither an exception return nor an attempt to leave the Thumb state.
bool ordinary_target(uint32_t target) { return target % 2 != 0 && target < kExceptionReturns; }

template <Kind kKind, Form kForm, bool kSetFlags>
Next run_data(State& s, const MicroOp* op) {
  process_data(s, *op, kKind, kForm, kSetFlags);
  return proceed(s, op);
}

template <Kind kKind>
Next run_other(State& s, const MicroOp* op) {
  compute_other(s, *op, kKind);
  return proceed(s, op);
}

template <typename T>
Next run_extend(State& s, const MicroOp* op) {
  s.r[op->rd] = s.r[op->rn] + extend(rotate_right(s.r[op->rm], op->amount), sizeof(T), std::is_signed_v<T>);
  return proceed(s, op);
}

Next run_timed(State& s, const MicroOp* op) {
  if (op->kind == Kind::kDivide && s.r[op->rm] == 0) return general(s, op);
  s.cycles += operand_cycles(s, *op);
  compute_other(s, *op, op->kind);
  return proceed(s, op);
}

template <typename T>
[[gnu::always_inline]] inline void finish_load(State& s, const MicroOp* op, Form form, bool overlapped,
                                               HostOffset memory, uint32_t address) {
  if (overlapped && memory != s.last_memory) ++s.cycles;
  s.last_memory = memory;
  write_back(s, *op, form);
  s.r[op->rd] = extend(read_host<std::make_unsigned_t<T>>(memory, address), sizeof(T), std::is_signed_v<T>);
}

template <typename T>
[[gnu::noinline]] Next load_from_flash(State& s, const MicroOp* op) {
  const uint32_t address = address_of(s, *op, op->form);
  const HostOffset memory = s.waiting[address >> kPageShift];
  if (memory == 0 || address % sizeof(T) != 0 || (op->source == Source::kRam && s.cpu->flash().is_vims()))
    return single(s, op);
  const unsigned wait = s.cpu->flash().read(address, s.cycles + op->start);
  finish_load<T>(s, op, op->form, op->overlapped, memory, address);
  return proceed_after_wait(s, op, wait);
}

template <typename T, Form kForm, bool kOverlapped>
Next run_load(State& s, const MicroOp* op) {
  const uint32_t address = address_of(s, *op, kForm);
  const HostOffset memory = s.readable[address >> kPageShift];
  if (memory == 0 || address % sizeof(T) != 0) return load_from_flash<T>(s, op);
  finish_load<T>(s, op, kForm, kOverlapped, memory, address);
  return proceed(s, op);
}

template <typename T, Form kForm, bool kOverlapped>
Next run_store(State& s, const MicroOp* op) {
  const uint32_t address = address_of(s, *op, kForm);
  const HostOffset memory = s.writable[address >> kPageShift];
  if (memory == 0 || address % sizeof(T) != 0) return single(s, op);
  if (kOverlapped && memory != s.last_memory) ++s.cycles;
  write_host(memory, address, static_cast<T>(s.r[op->rd]));
  write_back(s, *op, kForm);
  return proceed(s, op);
}

// Zero unless all the words are aligned, and in one open page.
HostOffset words_at(const HostOffset* pages, uint32_t address, unsigned count) {
  return address % 4 == 0 && address % kPageSize + 4 * count <= kPageSize ? pages[address >> kPageShift] : 0;
}

Next run_load_dual(State& s, const MicroOp* op) {
  const uint32_t address = address_of(s, *op, op->form);
  const HostOffset memory = words_at(s.readable, address, 2);
  if (memory == 0) return general(s, op);
  write_back(s, *op, op->form);
  s.r[op->rd] = read_host<uint32_t>(memory, address);
  s.r[op->ra] = read_host<uint32_t>(memory, address + 4);
  return proceed(s, op);
}

Next run_store_dual(State& s, const MicroOp* op) {
  const uint32_t address = address_of(s, *op, op->form);
  const HostOffset memory = words_at(s.writable, address, 2);
  if (memory == 0) return general(s, op);
  write_host(memory, address, s.r[op->rd]);
  write_host(memory, address + 4, s.r[op->ra]);
  write_back(s, *op, op->form);
  return proceed(s, op);
}

template <bool kBranches>
Next run_load_multiple(State& s, const MicroOp* op) {
  uint32_t address = address_of(s, *op, op->form);
  const HostOffset memory = words_at(s.readable, address, op->amount);
  if (memory == 0) return general(s, op);
  if (kBranches && !ordinary_target(read_host<uint32_t>(memory, address + 4 * op->amount - 4))) return general(s, op);
  write_back(s, *op, op->form);
  for (unsigned left = op->list & 0x7fff; left != 0; left &= left - 1, address += 4) {
    s.r[__builtin_ctz(left)] = read_host<uint32_t>(memory, address);
  }
  return kBranches ? branch_to(s, op, read_host<uint32_t>(memory, address) - 1) : proceed(s, op);
}

Next run_store_multiple(State& s, const MicroOp* op) {
  uint32_t address = address_of(s, *op, op->form);
  const HostOffset memory = words_at(s.writable, address, op->amount);
  if (memory == 0) return general(s, op);
  for (unsigned left = op->list; left != 0; left &= left - 1, address += 4) {
    write_host(memory, address, s.r[__builtin_ctz(left)]);
  }
  write_back(s, *op, op->form);
  return proceed(s, op);
}

Next run_load_pc(State& s, const MicroOp* op) {
  const uint32_t address = address_of(s, *op, op->form);
  const HostOffset memory = words_at(s.readable, address, 1);
  if (memory == 0 || !ordinary_target(read_host<uint32_t>(memory, address))) return general(s, op);
  write_back(s, *op, op->form);
  return branch_to(s, op, read_host<uint32_t>(memory, address) - 1);
}

template <typename T>
Next run_table_branch(State& s, const MicroOp* op) {
  const uint32_t address = address_of(s, *op, Form::kRegister) + op->imm;
  const HostOffset memory = s.readable[address >> kPageShift];
  if (memory == 0 || address % sizeof(T) != 0) return general(s, op);
  return branch_to(s, op, op->at.pc + 4 + 2 * read_host<T>(memory, address));
}

template <unsigned kCondition>
Next run_branch(State& s, const MicroOp* op) {
  return holds(s, kCondition) ? branch_to(s, op, op->imm) : proceed(s, op);
}

template <bool kIfZero>
Next run_compare_branch(State& s, const MicroOp* op) {
  return (s.r[op->rn] == 0) == kIfZero ? branch_to(s, op, op->imm) : proceed(s, op);
}

Next run_call(State& s, const MicroOp* op) {
  s.r[kLr] = op[1].at.pc + 1;
  return branch_to(s, op, op->imm);
}

template <bool kLinks>
Next run_exchange(State& s, const MicroOp* op) {
  const uint32_t target = s.r[op->rm];
  if (!ordinary_target(target)) return general(s, op);
  if (kLinks) s.r[kLr] = op[1].at.pc + 1;
  return branch_to(s, op, target - 1);
}

template <unsigned kCondition>
Next run_condition(State& s, const MicroOp* op) {
  if (holds(s, kCondition)) return proceed(s, op);
  s.cycles += as_signed(op->imm);
  return proceed(s, op + 1);
}

Next run_fetch_line(State& s, const MicroOp* op) {
  return proceed_after_wait(s, op, s.cpu->flash().fetch(op->imm, s.cycles + op->start, op->amount));
}

bool fpu_is_ready(const State& s, const MicroOp* op) { return s.cycles + op->start >= s.fpu_ready; }

template <Kind kKind>
Next run_float(State& s, const MicroOp* op) {
  if (!fpu_is_ready(s, op)) return general(s, op);
  compute_float(s, *op, kKind);
  return proceed(s, op);
}

template <bool kStores>
Next run_float_transfer(State& s, const MicroOp* op) {
  const uint32_t address = address_of(s, *op, op->form);
  const HostOffset memory = words_at(kStores ? s.writable : s.readable, address, op->amount);
  if (memory == 0 || !fpu_is_ready(s, op)) return general(s, op);
  for (unsigned i = 0; i < op->amount; ++i) {
    if (kStores) write_host(memory, address + 4 * i, s.s[op->rd + i]);
    if (!kStores) s.s[op->rd + i] = read_host<uint32_t>(memory, address + 4 * i);
  }
  write_back(s, *op, op->form);
  return proceed(s, op);
}

// Calls `make` with `value`, which lies in kFirst..kLast, as a constant.
template <auto kFirst, auto kLast, typename Make>
Handler specialise(decltype(kFirst) value, Make make) {
  if constexpr (kFirst != kLast) {
    constexpr auto kNext = static_cast<decltype(kFirst)>(static_cast<int>(kFirst) + 1);
    if (value != kFirst) return specialise<kNext, kLast>(value, make);
  }
  return make(std::integral_constant<decltype(kFirst), kFirst>{});
}

template <Kind kKind>
Handler data_handler(const MicroOp& op) {
  constexpr Form kLast = kKind == Kind::kMov ? Form::kRorRegister : Form::kRrx;
  return specialise<Form::kImmediate, kLast>(op.form, [&](auto form) -> Handler {
    return op.set_flags ? run_data<kKind, form(), true> : run_data<kKind, form(), false>;
  });
}

template <typename T, Form kForm>
Handler transfer_handler(const MicroOp& op) {
  using Stored = std::make_unsigned_t<T>;
  if (op.kind == Kind::kLoad) return op.overlapped ? run_load<T, kForm, true> : run_load<T, kForm, false>;
  return op.overlapped ? run_store<Stored, kForm, true> : run_store<Stored, kForm, false>;
}

template <typename T>
Handler sized_handler(const MicroOp& op) {
  if (op.kind == Kind::kExtend) return run_extend<T>;
  if (op.source == Source::kFlash) return load_from_flash<T>;
  switch (op.form) {
    case Form::kRegister: return transfer_handler<T, Form::kRegister>(op);
    case Form::kPreIndex: return transfer_handler<T, Form::kPreIndex>(op);
    case Form::kPostIndex: return transfer_handler<T, Form::kPostIndex>(op);
    default: return transfer_handler<T, Form::kImmediate>(op);
  }
}

Handler handler_by_width(const MicroOp& op) {
  if (op.width == 1) return op.is_signed ? sized_handler<int8_t>(op) : sized_handler<uint8_t>(op);
  if (op.width == 2) return op.is_signed ? sized_handler<int16_t>(op) : sized_handler<uint16_t>(op);
  return sized_handler<uint32_t>(op);
}

// Runs from `op` up to `stop`. False if the block was left before that. Other CPUs may run the block while this one
// is suspended in it, so the stop is marked in a copy.
bool run_between(State& s, const MicroOp* op, const MicroOp* stop) {
  MicroOp* const copy = s.cpu->blocks().excerpt().data();
  std::copy(op, stop + 1, copy)[-1].handler = pause_here;
  return copy->handler(s, copy) != nullptr;
}

const MicroOp* next_boundary(const MicroOp* op) { return op + (op->kind == Kind::kCondition ? 2 : 1); }

}  // namespace

Handler handler_for(const MicroOp& op) {
  if (op.general || (op.source == Source::kFlash && op.kind != Kind::kLoad)) return general;
  if (op.timed) return run_timed;
  switch (op.kind) {
    case Kind::kExtend:
    case Kind::kLoad:
    case Kind::kStore: return handler_by_width(op);
    case Kind::kLoadDual: return run_load_dual;
    case Kind::kStoreDual: return run_store_dual;
    case Kind::kLoadMultiple: return may_branch(op) ? run_load_multiple<true> : run_load_multiple<false>;
    case Kind::kStoreMultiple: return run_store_multiple;
    case Kind::kLoadPc: return run_load_pc;
    case Kind::kTableBranch: return op.width == 1 ? run_table_branch<uint8_t> : run_table_branch<uint16_t>;
    case Kind::kBranch:
      return specialise<uint8_t{0}, kAlways>(op.condition, [](auto condition) { return run_branch<condition()>; });
    case Kind::kBranchIfZero: return run_compare_branch<true>;
    case Kind::kBranchIfNotZero: return run_compare_branch<false>;
    case Kind::kCall: return run_call;
    case Kind::kBranchExchange: return run_exchange<false>;
    case Kind::kCallExchange: return run_exchange<true>;
    case Kind::kVdiv:
    case Kind::kVsqrt: return general;
    case Kind::kVload: return run_float_transfer<false>;
    case Kind::kVstore: return run_float_transfer<true>;
    case Kind::kCondition:
      return specialise<uint8_t{0}, kAlways>(op.condition, [](auto condition) { return run_condition<condition()>; });
    case Kind::kFetchLine: return run_fetch_line;
    case Kind::kEnd: return end_block;
    default: break;
  }
  if (op.kind <= Kind::kRsb) {
    return specialise<Kind::kAnd, Kind::kRsb>(op.kind, [&](auto kind) { return data_handler<kind()>(op); });
  }
  if (is_computation(op.kind)) {
    return specialise<Kind::kMovTop, Kind::kIsb>(op.kind, [](auto kind) { return run_other<kind()>; });
  }
  if (is_float(op.kind))
    return specialise<Kind::kVadd, Kind::kVmsr>(op.kind, [](auto kind) { return run_float<kind()>; });
  return general;
}

void interpret_to_deadline(State& s, const Block& block) {
  constexpr ptrdiff_t kMostAtOnce = std::tuple_size_v<BlockCache::Excerpt> - 2;
  const MicroOp& last = block.ops.back();
  const unsigned variable = last.horizon - last.start;
  const MicroOp* op = block.ops.data();
  while (op != &last && s.cycles + op->start < s.deadline) {
    const MicroOp* stop = next_boundary(op);
    while (stop != &last && stop - op < kMostAtOnce && s.cycles + stop->start + variable < s.deadline)
      stop = next_boundary(stop);
    if (!run_between(s, op, stop)) return;
    op = stop;
  }
  leave_before(s, *op);
}

void interpret_one(State& s, const Block& block) {
  const MicroOp* op = block.ops.data();
  while (op->index == 0 && op->kind != Kind::kEnd && s.cycles + op->start < s.deadline) {
    if (!run_between(s, op, next_boundary(op))) return;
    op = next_boundary(op);
  }
  leave_before(s, *op);
}

bool interpret_op(State& s, const MicroOp& op) {
  return op.general ? s.cpu->execute(op) : run_between(s, &op, &op + 1);
}

void Interpreter::run(Block& block) {
  State& s = cpu_.state();
  BlockCache& blocks = cpu_.blocks();
  const MicroOp* ops = block.ops.data();
  do {
    ops->handler(s, ops);
    if (s.cycles >= s.deadline) return;
    const BlockCache::Entry& next = blocks.find(s.at);
    if (!blocks.executable(*next.block)) return;
    ops = next.ops;
  } while (fits(s, *ops));
}

}  // namespace motevp::cpu
