#include "models/cpu/engine/debug.h"

#include <algorithm>
#include <utility>

#include "models/cpu/engine/cpu.h"
#include "models/cpu/isa/float_unit.h"

namespace motevp::cpu {

uint32_t Debug::read_register(unsigned number) const {
  State& s = cpu_.s_;
  switch (number) {
    case kDebugPc: return cpu_.pc();
    case kXpsr: return xpsr(s);
    case kMsp: return stack_pointer(s, false);
    case kPsp: return stack_pointer(s, true);
    case kPrimask: return s.primask;
    case kBasepri: return s.basepri;
    case kFaultmask: return s.faultmask;
    case kControl: return s.control;
    case kFpscr: return s.fpscr;
    default: return number < kDebugPc ? s.r[number] : s.s.at(number - kS0);
  }
}

void Debug::write_register(unsigned number, uint32_t value) {
  State& s = cpu_.s_;
  switch (number) {
    case kSp: s.r[kSp] = value & ~3u; break;
    case kDebugPc:
      if ((value & ~1u) == cpu_.pc()) break;
      s.at = {value & ~1u, 0};
      if (cpu_.activity_ != Cpu::Activity::kAsleep) break;
      cpu_.activity_ = Cpu::Activity::kWaking;
      cpu_.wake_requested.emit();
      break;
    case kXpsr: set_xpsr(s, value); break;
    case kMsp: stack_pointer(s, false) = value & ~3u; break;
    case kPsp: stack_pointer(s, true) = value & ~3u; break;
    case kPrimask: s.primask = (value & 1) != 0; break;
    case kBasepri: s.basepri = value & cpu_.nvic_.priority_mask; break;
    case kFaultmask: s.faultmask = (value & 1) != 0; break;
    case kControl: cpu_.write_control(value); break;
    case kFpscr: s.fpscr = value & kFpscrWritable; break;
    default: (number < kDebugPc ? s.r[number] : s.s.at(number - kS0)) = value;
  }
  cpu_.mode_changed();
}

size_t Debug::move(Direction direction, uint32_t address, uint8_t* data, size_t size) {
  size_t done = 0;
  while (done < size) {
    const size_t moved = cpu_.debug_access(direction, address + done, data + done, size - done);
    if (moved == 0) break;
    done += moved;
  }
  return done;
}

size_t Debug::read_memory(uint32_t address, uint8_t* data, size_t size) {
  return move(Direction::kRead, address, data, size);
}

size_t Debug::write_memory(uint32_t address, const uint8_t* data, size_t size) {
  return move(Direction::kWrite, address, const_cast<uint8_t*>(data), size);
}

Debug::Handle Debug::add_hook(uint32_t address, std::function<void()> action) {
  if (!hooked(address & ~1u)) cpu_.invalidate_code();
  hooks_.emplace(address & ~1u, Hook{++last_handle_, std::move(action)});
  return last_handle_;
}

Debug::Handle Debug::add_watchpoint(uint32_t address, uint32_t size, Watch watch,
                                    std::function<void(uint32_t)> action) {
  watchpoints_.push_back({++last_handle_, address, size, watch, std::move(action)});
  cpu_.memory_.close_pages();
  cpu_.attend();
  return last_handle_;
}

void Debug::remove(Handle handle) {
  const auto named = [handle](const Watchpoint& each) { return each.handle == handle; };
  watchpoints_.erase(std::remove_if(watchpoints_.begin(), watchpoints_.end(), named), watchpoints_.end());
  const auto hook =
      std::find_if(hooks_.begin(), hooks_.end(), [&](const auto& each) { return each.second.handle == handle; });
  if (hook == hooks_.end()) return;
  const uint32_t address = hook->first;
  hooks_.erase(hook);
  if (!hooked(address)) cpu_.invalidate_code();
}

std::vector<uint32_t> Debug::hooked_addresses() const {
  std::vector<uint32_t> addresses;
  for (auto each = hooks_.begin(); each != hooks_.end(); each = hooks_.upper_bound(each->first))
    addresses.push_back(each->first);
  return addresses;
}

void Debug::request_stop() {
  stop_requested_ = true;
  cpu_.attend();
}

void Debug::step() {
  stepping_ = true;
  cpu_.attend();
}

void Debug::trace_calls() {
  if (!std::exchange(tracing_calls_, true)) cpu_.invalidate_code();
}

void Debug::track_stack() {
  if (!std::exchange(tracking_stack_, true)) cpu_.invalidate_code();
}

bool Debug::watches(uint32_t address, uint32_t size) const {
  return std::any_of(watchpoints_.begin(), watchpoints_.end(),
                     [&](const Watchpoint& each) { return each.overlaps(address, size); });
}

void Debug::note_access(Direction direction, uint32_t address, uint32_t size) {
  for (const Watchpoint& each : watchpoints_) {
    const bool wanted = (each.watch & (direction == Direction::kRead ? kReads : kWrites)) != 0;
    if (!wanted || !each.overlaps(address, size)) continue;
    if (std::none_of(hits_.begin(), hits_.end(), [&](const Hit& hit) { return hit.handle == each.handle; }))
      hits_.push_back({each.handle, std::max(address, each.address)});
    hit_ = true;
    cpu_.attend();
  }
}

void Debug::note_stack() {
  uint32_t& lowest = (cpu_.s_.control & kProcessStack) != 0 ? lowest_psp : lowest_msp;
  lowest = std::min(lowest, cpu_.s_.r[kSp]);
}

void Debug::deliver_news() {
  if (std::exchange(unstacked_, false)) resumed.emit();
  if (const std::optional<Jump> jump = std::exchange(jump_, std::nullopt)) {
    const std::optional<uint32_t> return_address = jump->return_address;
    return_address ? called.emit(jump->target, *return_address) : returned.emit(jump->target);
  }
  hit_ = false;
  std::reverse(hits_.begin(), hits_.end());
  while (!hits_.empty()) {
    const Hit hit = hits_.back();
    hits_.pop_back();
    std::function<void(uint32_t)> action;  // a copy, as it may remove its watchpoint
    for (const Watchpoint& each : watchpoints_) {
      if (each.handle == hit.handle) action = each.action;
    }
    if (action) action(hit.address);
  }
  if (std::exchange(stop_requested_, false)) {
    stepping_ = false;
    stopped.emit();
  }
}

// An action may add and remove hooks, so each is looked up afresh. One that is added meanwhile waits for the next
// visit.
void Debug::call_hooks(uint32_t address) {
  const Handle newest = last_handle_;
  for (Handle done = 0;;) {
    const auto [first, last] = hooks_.equal_range(address);
    const auto next = std::find_if(first, last, [done](const auto& each) { return each.second.handle > done; });
    if (next == last || next->second.handle > newest) return;
    done = next->second.handle;
    const std::function<void()> action = next->second.action;
    action();
  }
}

}  // namespace motevp::cpu
