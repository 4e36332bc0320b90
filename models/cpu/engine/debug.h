// What a debugger or a profiler needs from the CPU. Nothing here changes a cycle, or costs anything until it is used.
//
// Every callback runs between two instructions, with the registers and counts up to date and the node's time at that
// boundary. The CPU has no halted state: a debugger stops the whole simulation by not returning from a callback. It may
// call anything here from inside one, and whenever the CPU is not in the middle of an instruction, as in sleep.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "models/cpu/engine/address_space.h"
#include "models/kernel/signal.h"

namespace motevp::cpu {

// 0 to 14 are r0 to r14, and s1 to s31 follow kS0.
enum DebugRegister : unsigned {
  kDebugPc = 15,
  kXpsr,
  kMsp,
  kPsp,
  kPrimask,
  kBasepri,
  kFaultmask,
  kControl,
  kFpscr,
  kS0,
};

class Debug : Pinned {
 public:
  using Handle = uint64_t;
  enum Watch : unsigned { kReads = 1, kWrites = 2, kAccesses = 3 };

  explicit Debug(Cpu& cpu) : cpu_(cpu) {}

  uint32_t read_register(unsigned number) const;
  void write_register(unsigned number, uint32_t value);  // to move the PC ends a sleep, as it does with a probe
  // These bypass the MPU, and reach the core's own registers and the bit-band aliases. They return the bytes moved.
  size_t read_memory(uint32_t address, uint8_t* data, size_t size);
  size_t write_memory(uint32_t address, const uint8_t* data, size_t size);

  // A breakpoint: calls `action` each time that the instruction at `address` is about to start, even one that an IT
  // block skips. Execution then goes on from the PC, without calling it again.
  Handle add_hook(uint32_t address, std::function<void()> action);
  // Calls `action` with the first watched address that an instruction, or the stacking for an exception, has touched.
  Handle add_watchpoint(uint32_t address, uint32_t size, Watch watch, std::function<void(uint32_t)> action);
  void remove(Handle handle);

  // Each emits `stopped` once: before the next instruction starts, or after one instruction or exception entry. A
  // sleeping CPU does so only when it has woken.
  void request_stop();
  void step();
  void cancel_stop() { stop_requested_ = stepping_ = false; }
  Signal<> stopped;

  // If set, a BKPT that is no semihosting call comes here instead of faulting. The PC is at the BKPT, and moves past it
  // afterwards unless the callback has changed it.
  std::function<void()> on_bkpt;

  // After trace_calls(), at the first boundary after each BL and BLX, and after each branch to LR or to a value from
  // the stack. A tail call is neither.
  void trace_calls();
  Signal<uint32_t, uint32_t> called;  // the target and the return address
  Signal<uint32_t> returned;          // the target
  // With the exception's number, before its entry or return is paid for. A tail-chain is one of each.
  Signal<unsigned> exception_entered;
  Signal<unsigned> exception_left;
  // Before an exception's frame is stacked, and at the first boundary after it has been unstacked.
  Signal<> interrupted;
  Signal<> resumed;
  Signal<> was_reset;
  Signal<> locked_up;  // just before a fault halts the node

  // After track_stack(), the lowest value that each stack pointer has had since the caller last wrote it here.
  void track_stack();
  uint32_t lowest_msp = ~0u;
  uint32_t lowest_psp = ~0u;

  bool hooked(uint32_t address) const { return !hooks_.empty() && hooks_.count(address) != 0; }
  std::vector<uint32_t> hooked_addresses() const;  // in order
  bool tracing_calls() const { return tracing_calls_; }
  bool tracking_stack() const { return tracking_stack_; }

 private:
  friend class Cpu;

  struct Hook {
    Handle handle;
    std::function<void()> action;
  };
  struct Watchpoint {
    Handle handle;
    uint32_t address;
    uint32_t size;
    Watch watch;
    std::function<void(uint32_t)> action;

    bool overlaps(uint32_t first, uint32_t count) const { return first - address < size || address - first < count; }
  };
  struct Hit {
    Handle handle;
    uint32_t address;
  };
  struct Jump {
    uint32_t target;
    std::optional<uint32_t> return_address;
  };

  size_t move(Direction direction, uint32_t address, uint8_t* data, size_t size);
  bool watches(uint32_t address, uint32_t size) const;
  void note_access(Direction direction, uint32_t address, uint32_t size);
  void note_stack();
  bool has_news() const { return unstacked_ || jump_ || hit_ || stop_requested_; }
  void deliver_news();
  void call_hooks(uint32_t address);

  Cpu& cpu_;
  std::multimap<uint32_t, Hook> hooks_;
  std::vector<Watchpoint> watchpoints_;
  Handle last_handle_ = 0;
  std::vector<Hit> hits_;
  std::optional<Jump> jump_;
  bool hit_ = false;
  bool unstacked_ = false;
  bool stop_requested_ = false;
  bool stepping_ = false;
  bool tracing_calls_ = false;
  bool tracking_stack_ = false;
};

}  // namespace motevp::cpu
