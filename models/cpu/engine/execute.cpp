// The general way to execute a micro-op. An engine's own code for a common case must agree with it, cycle for cycle.
#include <algorithm>
#include <utility>

#include "models/cpu/engine/cpu.h"
#include "models/cpu/isa/float_unit.h"
#include "models/cpu/isa/semantics.h"

namespace motevp::cpu {
namespace {

constexpr uint32_t kSemihostingCall = 0xab;

enum Special : unsigned {
  kSpecialMsp = 8,
  kSpecialPsp = 9,
  kSpecialPrimask = 16,
  kSpecialBasepri = 17,
  kSpecialBasepriMax = 18,
  kSpecialFaultmask = 19,
  kSpecialControl = 20,
};

const MicroOp& after(const MicroOp& op) { return (&op)[1]; }

}  // namespace

bool Cpu::execute(const MicroOp& op) {
  return op.kind == Kind::kWfi || op.kind == Kind::kWfe ? execute_sleep(op) : execute_other(op);
}

[[gnu::noinline]] bool Cpu::execute_sleep(const MicroOp& op) {
  begin_step(&op);
  skipper_.note_effect();
  if (op.kind == Kind::kWfi && s_.exception == kHardFault) note_spin();
  sleep(op.kind == Kind::kWfe);
  current_ = nullptr;
  return fits(s_, op) || leave(after(op));
}

[[gnu::noinline]] bool Cpu::execute_other(const MicroOp& op) {
  if (op.source != Source::kUnknown && !confirm_source(op)) return false;
  begin_step(&op);
  try {
    if (!perform(op)) return false;
  } catch (const Fault& fault) {
    return abandon(op, fault);
  }
  current_ = nullptr;
  s_.r[kSp] &= ~3u;
  if (debug_.tracking_stack_) debug_.note_stack();
  return fits(s_, op) || op.kind == Kind::kVerify || leave(after(op));
}

// If the load was priced for another memory, it starts a block of its own.
bool Cpu::confirm_source(const MicroOp& op) {
  const Source source = source_of(blocks_.port(), op.at.pc, transfer_address(s_, op));
  if (source == op.source) return true;
  leave(op);
  s_.at = op.at.loading_from(source);
  if (source == Source::kFlash) blocks_.note_flash_load(op.at.pc);
  return false;
}

bool Cpu::abandon(const MicroOp& op, const Fault& fault) {
  leave(op);
  raise(fault);
  attend();
  return false;
}

bool Cpu::perform(const MicroOp& op) {
  if (is_computation(op.kind)) {
    if (op.kind == Kind::kDivide && s_.r[op.rm] == 0 && (sys_.ccr & kTrapDivision) != 0)
      throw Fault{Cause::kDivideByZero};
    if (op.timed) s_.cycles += operand_cycles(s_, op);
    compute(s_, op);
    return true;
  }
  if (is_float(op.kind)) {
    perform_float(op);
    return true;
  }
  if (within(op.kind, Kind::kLoadDual, Kind::kStoreMultiple)) return perform_multiple(op);
  if (accesses_memory(op.kind)) return perform_transfer(op);
  return may_branch(op) ? perform_branch(op) : perform_system(op);
}

// No register changes until every transfer has been made, so that a fault handler can return to the instruction.
bool Cpu::perform_multiple(const MicroOp& op) {
  const uint32_t address = address_of(s_, op, op.form);
  require_alignment(address, 4);
  std::array<uint8_t, 16> registers{op.rd, op.ra};
  unsigned count = op.list == 0 ? 2 : 0;
  for (unsigned left = op.list; left != 0; left &= left - 1) registers[count++] = __builtin_ctz(left);

  if (stores(op.kind)) {
    for (unsigned i = 0; i < count; ++i) store(address + 4 * i, 4, s_.r[registers[i]]);
    write_back(s_, op, op.form);
    return true;
  }
  std::array<uint32_t, 16> values{};
  for (unsigned i = 0; i < count; ++i) values[i] = load(address + 4 * i, 4);
  write_back(s_, op, op.form);
  for (unsigned i = 0; i < count; ++i) s_.r[registers[i]] = values[i];
  return !may_branch(op) || exchange(op, s_.r[kPc]);
}

bool Cpu::perform_branch(const MicroOp& op) {
  const uint32_t target = s_.r[op.rm];
  if (is_call(op)) s_.r[kLr] = after(op).at.pc + 1;
  switch (op.kind) {
    case Kind::kBranch:
      if (op.variant != 0) {
        note_spin();
        skip_turns(op);
      }
      return !holds(s_, op.condition) || branch(op, op.imm);
    case Kind::kBranchIfZero: return s_.r[op.rn] != 0 || branch(op, op.imm);
    case Kind::kBranchIfNotZero: return s_.r[op.rn] == 0 || branch(op, op.imm);
    case Kind::kCall: return branch(op, op.imm);
    case Kind::kJump: return branch(op, (target + op.imm) & ~1u);
    case Kind::kCallExchange: return branch(op, target ^ 1);
    default: return exchange(op, target);
  }
}

// Each turn of a 16-bit branch to itself is like the last, so all but the last few before the deadline are only
// counted.
void Cpu::skip_turns(const MicroOp& op) {
  if (!skipper_.enabled) return;
  if (op.imm != op.at.pc || op.size != 2 || debug_.stepping_) return;
  Pipeline pipeline = Pipeline::at(blocks_.port(), op.at);
  pipeline.lines = 0;
  const bool steady = pipeline.context(blocks_.port(), op.imm) == op.landing;
  if (!steady || (op.at.context & (Position::kItMask | Position::kHookDone)) != 0) return;
  const unsigned period = after(op).start + op.refill;
  if (s_.deadline <= s_.cycles + 2 * period) return;
  const uint64_t turns = (s_.deadline - s_.cycles) / period - 2;
  s_.cycles += turns * period;
  s_.instructions += turns;
  s_.effort += turns * s_.branch_effort;
}

bool Cpu::branch(const MicroOp& op, uint32_t target) {
  leave_by_branch(s_, op, target);
  current_ = nullptr;
  s_.r[kSp] &= ~3u;
  if (debug_.tracing_calls_ && (is_call(op) || is_return(op))) {
    debug_.jump_ = {target & ~1u, is_call(op) ? std::optional(after(op).at.pc) : std::nullopt};
    attend();
  }
  return false;
}

bool Cpu::exchange(const MicroOp& op, uint32_t target) {
  if (s_.exception == kNoException || target < kExceptionReturns) return branch(op, target ^ 1);
  leave(after(op));
  --s_.cycles;  // the cost of a return includes the cycle of the branch
  s_.at = op.at;
  return_from_exception(target);
  return false;
}

bool Cpu::perform_system(const MicroOp& op) {
  if (op.kind == Kind::kHook) {
    skipper_.note_outside_change();
  } else if (op.kind > Kind::kCps && op.kind != Kind::kVerify) {
    skipper_.note_effect();
  }
  switch (op.kind) {
    case Kind::kClearExclusive: s_.exclusive = false; return true;
    case Kind::kMrs: s_.r[op.rd] = read_special(op.imm); return true;
    case Kind::kMsr: write_special(op.imm, op.variant, s_.r[op.rn]); return true;
    case Kind::kCps:
      if ((op.variant & 2) != 0) write_special(kSpecialPrimask, 0, op.variant >> 2);
      if ((op.variant & 1) != 0) write_special(kSpecialFaultmask, 0, op.variant >> 2);
      return true;
    case Kind::kSev: event_ = true; return true;
    case Kind::kSvc:
      nvic_.group_priority(kSvCall) < nvic_.execution_priority(s_) ? pend(kSvCall) : raise({Cause::kSvcMasked});
      return true;
    case Kind::kBkpt: return perform_bkpt(op);
    case Kind::kVerify:
      if (blocks_.unchanged(*blocks_.find(op.at).block)) return true;
      invalidate_code();
      return leave(op);
    case Kind::kHook: return perform_hook(op);
    case Kind::kFetchFault: {
      const bool executable = op.at.pc % 2 != 0 || (mpu_.rights(op.imm, mpu_mode()) & Mpu::kExecute) != 0;
      invalidate_code();  // there may be code at that address next time
      throw Fault{executable ? static_cast<Cause>(op.variant) : Cause::kFetchDenied, op.imm};
    }
    case Kind::kNoCoprocessor: throw Fault{Cause::kNoCoprocessor};
    default: throw Fault{Cause::kUndefined};
  }
}

bool Cpu::perform_bkpt(const MicroOp& op) {
  advance_node();
  if (op.imm == kSemihostingCall) {
    if (const std::optional<uint32_t> result = semihosting_.call(s_.r[0], s_.r[1])) {
      s_.r[0] = *result;
      s_.deadline = std::min(s_.deadline, event_cycle());  // what it printed may have armed a timer
      return true;
    }
    leave(op);
    s_.cycles = std::max(s_.cycles + 1, event_cycle());
    return false;
  }
  if (!debug_.on_bkpt) throw Fault{Cause::kBreakpoint};
  leave(op);
  attend();
  const std::function<void()> action = debug_.on_bkpt;
  action();
  if (s_.at.pc == op.at.pc) {
    s_.at = after(op).at;
    s_.cycles += after(op).start - op.start;
    ++s_.instructions;
  }
  return false;
}

bool Cpu::perform_hook(const MicroOp& op) {
  leave(op);
  attend();
  advance_node();
  s_.at.context |= Position::kHookDone;
  debug_.call_hooks(op.at.pc);
  return false;
}

void Cpu::perform_float(const MicroOp& op) {
  if (clock_cycle() < s_.fpu_ready) prepare_fpu();
  if (!accesses_memory(op.kind)) {
    compute_float(s_, op, op.kind);
    if (within(op.kind, Kind::kVdiv, Kind::kVsqrt)) {
      s_.fpu_ready = divider_done_ = s_.cycles + after(op).start - 1 + timing_.float_divide;
    }
    return;
  }
  const uint32_t address = address_of(s_, op, op.form);
  require_alignment(address, 4);
  for (unsigned i = 0; i < op.amount; ++i) {
    if (op.kind == Kind::kVstore) store(address + 4 * i, 4, s_.s[op.rd + i]);
    if (op.kind == Kind::kVload) s_.s[op.rd + i] = load(address + 4 * i, 4);
  }
  write_back(s_, op, op.form);
}

uint32_t Cpu::read_special(unsigned number) {
  if (number < kSpecialMsp) return ((number & 1) != 0 ? s_.exception : 0) | ((number & 4) == 0 ? apsr(s_) : 0);
  if (number == kSpecialControl) return s_.control;
  if (!privileged(s_)) return 0;
  switch (number) {
    case kSpecialMsp:
    case kSpecialPsp: return stack_pointer(s_, number == kSpecialPsp);
    case kSpecialPrimask: return s_.primask;
    case kSpecialBasepri:
    case kSpecialBasepriMax: return s_.basepri;
    case kSpecialFaultmask: return s_.faultmask;
    default: return 0;
  }
}

void Cpu::write_special(unsigned number, unsigned mask, uint32_t value) {
  if (number < 4 && (mask & 2) != 0) {
    set_nzcv(s_, value);
    s_.q = (value >> 27 & 1) != 0;
  }
  if (number < 4 && (mask & 1) != 0 && model_ == Model::kM4) s_.ge = value >> 16 & 15;
  if (!privileged(s_)) return;
  const uint8_t priority = value & nvic_.priority_mask;
  switch (number) {
    case kSpecialMsp:
    case kSpecialPsp: stack_pointer(s_, number == kSpecialPsp) = value & ~3u; break;
    case kSpecialPrimask: s_.primask = (value & 1) != 0; break;
    case kSpecialBasepri: s_.basepri = priority; break;
    case kSpecialBasepriMax:
      if (priority != 0 && (priority < s_.basepri || s_.basepri == 0)) s_.basepri = priority;
      break;
    case kSpecialFaultmask:
      if ((value & 1) == 0 || nvic_.execution_priority(s_) >= 0) s_.faultmask = (value & 1) != 0;
      break;
    case kSpecialControl: write_control(value); break;
    default: break;
  }
  mode_changed();
}

void Cpu::write_control(uint32_t value) {
  if (s_.exception == kNoException) select_stack(s_, (value & kProcessStack) != 0);
  const uint32_t writable = kUnprivileged | (model_ == Model::kM4 ? kFloatContext : 0);
  s_.control = (s_.control & kProcessStack) | (value & writable);
}

}  // namespace motevp::cpu
