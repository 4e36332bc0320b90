// A node's own time: its timers in order, and a CPU that runs ahead to the earliest of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "models/kernel/pinned.h"
#include "models/kernel/time.h"

namespace motevp {

class Timeline;

// A place in a ring of armed timers. A node has few, and the one that it arms is nearly always the next to fire, so a
// ring beats a heap.
struct TimerLink {
  TimerLink* later = nullptr;  // null while it is not armed
  TimerLink* earlier = nullptr;
  Nanos time = kNever;
  bool last_of_instant = false;
};

// One pending call. Arming it again moves it. Timers of one instant fire in the order that they were armed.
class Timer : TimerLink, Pinned {
 public:
  // A kLast timer fires after the others of its instant, so it never sees a state that lasts no time.
  enum class Order { kNormal, kLast };

  Timer(Timeline& timeline, std::function<void()> action, Order order = Order::kNormal);
  ~Timer() { cancel(); }

  void at(Nanos due);  // kNever cancels; a time in the past means now
  void after(Nanos delay);
  void cancel();
  bool armed() const { return later != nullptr; }
  Nanos due() const { return armed() ? time : kNever; }

 private:
  friend class Timeline;

  Timeline& timeline_;
  std::function<void()> action_;
};

// What fills the time between timers: the node's CPU.
class Executor {
 public:
  virtual ~Executor() = default;
  virtual bool running() const = 0;
  // Executes every instruction that starts before the timeline's horizon(), unless it stops running or the timeline
  // halts. Before it touches another model it calls advance_to() with the start time of the instruction, and
  // afterwards it reads horizon() again.
  virtual void run() = 0;
  virtual Nanos next_start() const { return 0; }  // after run(): it does nothing before this time
  // It has long been in a loop that changes nothing, so its time costs the host next to none.
  virtual bool waiting() const { return false; }
};

// The timeline's view of the SystemC kernel, which keeps that header out of most models.
class KernelLink {
 public:
  virtual ~KernelLink() = default;
  virtual Nanos time() const = 0;
  virtual void synchronise() = 0;
  virtual void wake_at(Nanos time) = 0;
};

class Timeline : Pinned {
 public:
  Nanos now() const { return parked() ? parked_now() : now_; }
  Nanos next_event() const { return next_event_; }
  Nanos horizon() const { return std::min(next_event_, limit_); }  // or the end of this run_until()
  size_t pending() const;                                          // armed timers
  // Nothing in this node happens before the time returned, so a model may work ahead to it.
  Nanos quiet_until() const;

  // `time` must not be after next_event().
  void advance_to(Nanos time) {
    if (time > now_) now_ = time;
  }
  // Runs the executor and fires the timers, up to and including `limit`, and returns it. now() stays at the last of
  // them. A synchronise() brings the limit to within the look-ahead.
  Nanos run_until(Nanos limit);
  // Whether nothing will happen in it until another node arms one of its timers.
  bool dormant() const { return !in_run_ && (halted_ || (next_event_ == kNever && !executing())); }

  void set_executor(Executor& executor) { executor_ = &executor; }
  const Executor* executor() const { return executor_; }
  bool executing() const { return executor_ != nullptr && executor_->running(); }
  bool only_waiting() const { return executing() && executor_->waiting(); }

  // Of the timers whose order is kNormal: whether one is armed, how many have fired, and when one last did.
  bool expects_an_event() const;
  uint64_t events() const { return events_; }
  Nanos last_event() const { return last_event_; }

  // Ends this node's time for good.
  void halt();
  bool halted() const { return halted_; }

  // A node runs ahead of the kernel by its look-ahead at most, unless all the others are dormant. So another node may
  // arm a timer here only for an absolute time at least that far ahead of its own, and only after it has called its
  // own synchronise().
  Nanos lookahead() const { return lookahead_; }
  void limit_lookahead(Nanos span);
  // Waits until every other node has reached now(). Call it before reading or writing what nodes share.
  void synchronise();
  void link(KernelLink& kernel) { kernel_ = &kernel; }

  // The rest serves a node that shares the simulation with plain SystemC code.
  // While its process waits, that code may call its models. So now() follows the kernel's time, as far as `until` or
  // the next timer.
  void park(Nanos until) { parked_until_ = until; }
  void unpark() {
    now_ = now();
    parked_until_ = 0;
  }
  // The executor calls this when it may have started to run, which a parked node would not notice.
  void rouse() {
    if (parked()) kernel_->wake_at(0);
  }
  // Ends run_until() after the present instruction and the timers of this instant.
  void end_run() { limit_ = std::min(limit_, now_); }
  bool inside_instruction() const { return inside_instruction_; }
  // Fires the timers up to and including `time`, inside an instruction that is waiting.
  void fire_until(Nanos time);

 private:
  friend class Timer;
  bool parked() const { return parked_until_ != 0; }
  [[gnu::cold, gnu::pure]] Nanos parked_now() const;
  void fire_first();
  void insert(Timer& timer, Nanos time);
  void remove(Timer& timer) {
    timer.earlier->later = timer.later;
    timer.later->earlier = timer.earlier;
    timer.later = nullptr;
    next_event_ = end_.later->time;
  }

  TimerLink end_{&end_, &end_};  // of the ring: after the latest timer, and before the earliest
  Nanos now_ = 0;
  Nanos parked_until_ = 0;
  Nanos next_event_ = kNever;
  Nanos limit_ = 0;
  Nanos lookahead_ = 1_ms;
  uint64_t events_ = 0;
  Nanos last_event_ = 0;
  Executor* executor_ = nullptr;
  KernelLink* kernel_ = nullptr;
  bool halted_ = false;
  bool in_run_ = false;
  bool inside_instruction_ = false;
};

inline void Timer::cancel() {
  if (armed()) timeline_.remove(*this);
}

}  // namespace motevp
