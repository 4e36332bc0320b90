// Exception entry and return, the FPU's context, and faults (DDI 0403, B1.5).
#include <fmt/core.h>

#include <algorithm>

#include "models/cpu/engine/cpu.h"
#include "models/cpu/isa/float_unit.h"

namespace motevp::cpu {
namespace {

// The bits of EXC_RETURN.
constexpr uint32_t kToProcessStack = 1u << 2;
constexpr uint32_t kToThread = 1u << 3;
constexpr uint32_t kBasicFrame = 1u << 4;
constexpr uint32_t kReturnBase = 0xffff'ffe1;

constexpr std::array<uint8_t, 6> kStackedRegisters{0, 1, 2, 3, 12, kLr};
constexpr uint32_t kBasicFrameBytes = 0x20;
constexpr uint32_t kFloatFrameBytes = 0x68;
constexpr uint32_t kPadded = 1u << 9;
constexpr unsigned kStackedSingles = 16;

constexpr uint32_t kMmfarValid = 1u << 7;
constexpr uint32_t kBfarValid = 1u << 15;
constexpr uint32_t kHardVector = 1u << 1;
constexpr uint32_t kHardForced = 1u << 30;
constexpr uint32_t kHardDebug = 1u << 31;

constexpr unsigned kMaxFaultResets = 10;

bool is_fault(unsigned number) { return number >= kHardFault && number <= kUsageFault; }

}  // namespace

bool Cpu::handling_fault() const {
  for (unsigned number = kHardFault; is_fault(number); ++number) {
    if (nvic_.active.has(number) || nvic_.pending.has(number)) return first_fault_.has_value();
  }
  return false;
}

bool Cpu::stop_at_absence(const Fault& fault) {
  const bool is_call = fault.cause == Cause::kFetchError;
  const std::string what =
      explain_absence && (is_call || fault.cause == Cause::kPreciseError) ? explain_absence(fault.address) : "";
  if (what.empty()) return false;
  const uint32_t caller = is_call ? (s_.r[kLr] & ~1U) - 2 : pc();  // within the call
  halt_on_fault(
      fmt::format("the firmware at {} {} {}", node_.describe_code(caller), is_call ? "called" : "read", what));
  return true;
}

void Cpu::raise(const Fault& fault) {
  if (stop_at_absence(fault)) return;
  const Cause cause = fault.cause;
  if (cause < Cause::kVectorError) sys_.cfsr |= 1u << static_cast<unsigned>(cause);
  if (cause == Cause::kAccessDenied) {
    sys_.cfsr |= kMmfarValid;
    sys_.mmfar = fault.address;
  }
  if (cause == Cause::kPreciseError) {
    sys_.cfsr |= kBfarValid;
    sys_.bfar = fault.address;
  }
  if (cause == Cause::kBreakpoint) sys_.dfsr |= 2;

  const unsigned number = exception_for(cause);
  const int priority = nvic_.execution_priority(s_);
  const bool can_wait = cause == Cause::kImpreciseError;
  const bool escalated =
      number != kHardFault && !(nvic_.enabled.has(number) && (can_wait || nvic_.group_priority(number) < priority));
  const bool first = !handling_fault();
  if (first) first_fault_ = {fault, pc(), escalated};
  if (escalated || cause == Cause::kSvcMasked) sys_.hfsr |= kHardForced;
  if (cause == Cause::kVectorError) sys_.hfsr |= kHardVector;
  if (cause == Cause::kBreakpoint) sys_.hfsr |= kHardDebug;

  if (priority >= 0 || can_wait) return pend(escalated ? unsigned{kHardFault} : number);
  lock_up(first ? "the CPU locked up, as no fault can be taken in NMI or HardFault or with FAULTMASK set"
                : fmt::format("the CPU locked up on a second fault, {}, at {}", describe(fault),
                              node_.describe_code(pc())));
}

std::string Cpu::fault_story() const {
  if (!first_fault_) return fmt::format("{} was made pending by software", exception_name(s_.exception));
  return fmt::format("{}, at {}{}", describe(first_fault_->fault), node_.describe_code(first_fault_->pc),
                     first_fault_->escalated ? ", escalated to HardFault" : "");
}

void Cpu::lock_up(const std::string& ending) { halt_on_fault(fmt::format("{}; {}", fault_story(), ending)); }

void Cpu::halt_on_fault(const std::string& cause) {
  if (current_ == nullptr && s_.cycles < event_cycle()) begin_step(nullptr);
  advance_node();
  if (!node_.timeline.halted()) debug_.locked_up.emit();
  node_.halt({Halt::Kind::kFault, cause});
}

// The instruction being executed will never be left behind.
void Cpu::note_spin() {
  if (s_.exception == kNoException) return;
  const std::string name = exception_name(s_.exception);
  if (is_fault(s_.exception)) {
    lock_up(fmt::format("the firmware locked up, as its {} handler never ends at {}", name, node_.describe_code(pc())));
  } else if (!node_.warned("endless-handler", name)) {
    advance_node();
    node_.warn("endless-handler", name,
               fmt::format("the handler of {} spins for ever at {}; is one missing?", name, node_.where()));
  }
}

void Cpu::note_reset() {
  if (!handling_fault()) {
    fault_resets_ = 0;
    return;
  }
  const std::string story = fault_story();
  node_.warn("fault-reset", "cpu", fmt::format("the node was reset after a fault: {}", story));
  if (++fault_resets_ < kMaxFaultResets) return;
  debug_.locked_up.emit();
  node_.halt({Halt::Kind::kFault, fmt::format("{}; the firmware locked up, faulting and resetting {} times in a row",
                                              story, fault_resets_)});
}

void Cpu::enter_exception(unsigned number) {
  begin_step(nullptr);
  attend();
  if (s_.cycles == entered_at_ && s_.exception >= kPendSv) {
    // A late arrival takes over the frame that has just been stacked.
    nvic_.active.set(s_.exception, false);
    nvic_.pending.set(s_.exception);
    if (debug_.exception_left.connected()) advance_node();
    debug_.exception_left.emit(s_.exception);
    return activate(number);
  }
  if (debug_.interrupted.connected()) advance_node();
  debug_.interrupted.emit();
  push_frame();
  if (node_.timeline.halted()) return;
  activate(nvic_.first_waiting());  // which may now be a fault of the stacking
  s_.cycles += timing_.exception_entry + blocks_.port().line_wait;
  entered_at_ = s_.cycles;
}

void Cpu::push_frame() {
  const bool with_float = (s_.control & kFloatContext) != 0;
  const bool padded = (with_float || (sys_.ccr & kAlignStack) != 0) && s_.r[kSp] % 8 != 0;
  const uint32_t frame = s_.r[kSp] -= (with_float ? kFloatFrameBytes : kBasicFrameBytes) + (padded ? 4 : 0);
  if (debug_.tracking_stack_) debug_.note_stack();
  const bool lazy = with_float && (sys_.fpccr & kLazyEnabled) != 0;
  try {
    const Access access{Direction::kWrite, mpu_mode(), Cause::kStackDenied, Cause::kStackError};
    for (unsigned i = 0; i < kStackedRegisters.size(); ++i)
      transfer(access, frame + 4 * i, 4, s_.r[kStackedRegisters[i]]);
    transfer(access, frame + 0x18, 4, pc());
    transfer(access, frame + 0x1c, 4, xpsr(s_) | (padded ? kPadded : 0));
    if (with_float && !lazy) save_float_context(access, frame + kBasicFrameBytes);
  } catch (const Fault& fault) {
    raise(fault);
  }
  if (lazy) {
    const int priority = nvic_.execution_priority(s_);
    const auto ready = [&](unsigned number) {
      return uint32_t{nvic_.enabled.has(number) && nvic_.group_priority(number) < priority};
    };
    sys_.fpcar = frame + kBasicFrameBytes;
    sys_.fpccr = (sys_.fpccr & (kAutomatic | kLazyEnabled)) | kLazyActive | (privileged(s_) ? 0u : kLazyUser) |
                 uint32_t{s_.exception == kNoException} << 3 | ready(kHardFault) << 4 | ready(kMemManage) << 5 |
                 ready(kBusFault) << 6;
  }
  s_.r[kLr] = kReturnBase | (with_float ? 0 : kBasicFrame) | (s_.exception == kNoException ? kToThread : 0) |
              ((s_.control & kProcessStack) != 0 ? kToProcessStack : 0);
}

void Cpu::activate(unsigned number) {
  uint32_t handler = 0;
  try {
    handler = load_vector(sys_.vtor + 4 * number);
  } catch (const Fault& fault) {
    raise(fault);
    if (number <= kHardFault) lock_up(fmt::format("the CPU locked up, with no vector for {}", exception_name(number)));
    if (!node_.timeline.halted()) activate(kHardFault);
    return;
  }
  nvic_.pending.set(number, false);
  nvic_.active.set(number);
  select_stack(s_, false);
  s_.control &= ~kFloatContext;
  s_.exception = number;
  s_.at = {handler ^ 1, 0};
  s_.exclusive = false;
  event_ = true;
  mode_changed();
  if (debug_.exception_entered.connected()) advance_node();
  debug_.exception_entered.emit(number);
}

// Goes straight on to the exception that is due, which inherits the frame.
void Cpu::chain(uint32_t code) {
  if (node_.timeline.halted()) return;
  s_.r[kLr] = code;
  activate(nvic_.first_waiting());
  s_.cycles += timing_.tail_chain + blocks_.port().line_wait;
  entered_at_ = s_.cycles;
}

void Cpu::return_from_exception(uint32_t code) {
  const unsigned number = s_.exception;
  const bool was_active = nvic_.active.has(number);
  if (debug_.exception_left.connected()) advance_node();
  debug_.exception_left.emit(number);
  nvic_.active.set(number, false);
  if (number != kNmi) s_.faultmask = false;
  if (nvic_.level.has(number)) pend(number);
  s_.exclusive = false;
  event_ = true;

  const bool to_thread = (code & kToThread) != 0;
  const uint32_t fixed = model_ == Model::kM4 ? kReturnBase : kReturnBase | kBasicFrame;
  const bool well_formed = (code & (fixed | 2)) == fixed && (to_thread || (code & kToProcessStack) == 0);
  const bool nested = nvic_.active.any();
  try {
    if (!was_active || !well_formed || (to_thread && nested && (sys_.ccr & kThreadWhileActive) == 0)) {
      throw Fault{Cause::kInvalidReturn, code};
    }
    if (nvic_.preempting(s_) != kNoException) return chain(code);
    pop_frame(code);
  } catch (const Fault& fault) {
    raise(fault);
    return chain(code);
  }
  if (debug_.resumed.connected()) {
    debug_.unstacked_ = true;
    attend();
  }
  mode_changed();
  if (to_thread && !nested && (sys_.scr & kSleepOnExit) != 0) sleep(false);
  s_.cycles += asleep() ? 1 : timing_.exception_return + blocks_.port().line_wait;
}

void Cpu::pop_frame(uint32_t code) {
  const bool to_thread = (code & kToThread) != 0;
  const bool with_float = (code & kBasicFrame) == 0;
  const bool process = (code & kToProcessStack) != 0;
  const bool user = to_thread && (s_.control & kUnprivileged) != 0;
  const Access access{Direction::kRead, user ? Mpu::Mode::kUser : Mpu::Mode::kPrivileged, Cause::kUnstackDenied,
                      Cause::kUnstackError};
  const uint32_t frame = stack_pointer(s_, process);
  std::array<uint32_t, 8> words{};
  for (unsigned i = 0; i < words.size(); ++i) words[i] = transfer(access, frame + 4 * i, 4);
  const uint32_t status = words[7];
  const uint32_t number = status & 0x1ff;
  if (to_thread != (number == kNoException) || number >= nvic_.end) throw Fault{Cause::kInvalidReturn, code};

  if (with_float && (sys_.fpccr & kLazyActive) == 0) {
    for (unsigned i = 0; i < kStackedSingles; ++i) s_.s[i] = transfer(access, frame + kBasicFrameBytes + 4 * i, 4);
    s_.fpscr = transfer(access, frame + kBasicFrameBytes + 4 * kStackedSingles, 4) & kFpscrWritable;
    s_.cycles += timing_.float_context;
  }
  if (with_float) sys_.fpccr &= ~kLazyActive;
  s_.control = (s_.control & ~kFloatContext) | (with_float ? kFloatContext : 0);

  const bool padded = (status & kPadded) != 0 && (with_float || (sys_.ccr & kAlignStack) != 0);
  select_stack(s_, process);
  s_.r[kSp] = (frame + (with_float ? kFloatFrameBytes : kBasicFrameBytes)) | (padded ? 4 : 0);
  for (unsigned i = 0; i < kStackedRegisters.size(); ++i) s_.r[kStackedRegisters[i]] = words[i];
  s_.at = {words[6], 0};
  set_xpsr(s_, model_ == Model::kM4 ? status : status & ~0xf'0000u);
  s_.exception = number;
}

bool Cpu::fpu_enabled() const {
  const unsigned access = sys_.cpacr >> 20 & 3;
  return access == 3 || (access == 1 && privileged(s_));
}

void Cpu::save_float_context(const Access& access, uint32_t address) {
  for (unsigned i = 0; i < kStackedSingles; ++i) transfer(access, address + 4 * i, 4, s_.s[i]);
  transfer(access, address + 4 * kStackedSingles, 4, s_.fpscr);
  s_.cycles += timing_.float_context;
}

void Cpu::prepare_fpu() {
  if (!fpu_enabled()) throw Fault{Cause::kNoCoprocessor};
  if (clock_cycle() < divider_done_) s_.cycles += divider_done_ - clock_cycle();
  if ((sys_.fpccr & kLazyActive) != 0) {
    sys_.fpccr &= ~kLazyActive;
    const Mpu::Mode mode = (sys_.fpccr & kLazyUser) != 0 ? Mpu::Mode::kUser : Mpu::Mode::kPrivileged;
    save_float_context({Direction::kWrite, mode, Cause::kLazyStackDenied, Cause::kLazyStackError}, sys_.fpcar);
  }
  if ((sys_.fpccr & kAutomatic) != 0 && (s_.control & kFloatContext) == 0) {
    s_.fpscr = (s_.fpscr & ~kFpscrModes) | sys_.fpdscr;
    s_.control |= kFloatContext;
  }
  mode_changed();
}

}  // namespace motevp::cpu
