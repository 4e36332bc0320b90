#include "models/kernel/timeline.h"

#include <algorithm>
#include <utility>

#include "models/kernel/bystander.h"

namespace motevp {

Timer::Timer(Timeline& timeline, std::function<void()> action, Order order)
    : timeline_(timeline), action_(std::move(action)) {
  last_of_instant = order == Order::kLast;
}

inline void Timeline::insert(Timer& timer, Nanos time) {
  TimerLink* later = end_.later;
  while (later->time < time || (later->time == time && (timer.last_of_instant || !later->last_of_instant)))
    later = later->later;
  timer.time = time;
  timer.later = later;
  timer.earlier = later->earlier;
  later->earlier = timer.earlier->later = &timer;
  if (timer.earlier != &end_) return;
  next_event_ = time;
  if ((!in_run_ || parked()) && kernel_ != nullptr) kernel_->wake_at(time);
}

void Timer::at(Nanos due) {
  due = std::max(due, timeline_.now());
  cancel();
  if (due != kNever) timeline_.insert(*this, due);
}

void Timer::after(Nanos delay) { at(saturating_add(timeline_.now(), delay)); }

size_t Timeline::pending() const {
  size_t count = 0;
  for (const TimerLink* link = end_.later; link != &end_; link = link->later) ++count;
  return count;
}

Nanos Timeline::quiet_until() const {
  if (!in_run_ || executing()) return now();
  return std::max(now_, horizon());
}

bool Timeline::expects_an_event() const {
  const TimerLink* link = end_.later;
  while (link->last_of_instant) link = link->later;
  return link != &end_;
}

inline void Timeline::fire_first() {
  Timer& timer = static_cast<Timer&>(*end_.later);
  advance_to(timer.time);
  remove(timer);
  if (!timer.last_of_instant) {
    ++events_;
    last_event_ = now_;
  }
  timer.action_();
}

Nanos Timeline::run_until(Nanos limit) {
  limit_ = limit;
  in_run_ = true;
  while (!halted_) {
    if (bystander != nullptr) bystander->before_cpu(*this);
    if (executing()) {
      inside_instruction_ = true;
      executor_->run();
      inside_instruction_ = false;
    }
    if (bystander != nullptr) bystander->after_cpu(*this, limit_);
    if (halted_ || next_event_ > limit_ || next_event_ == kNever) break;
    fire_first();
  }
  if (bystander != nullptr) bystander->slice_ended(*this);
  in_run_ = false;
  return limit_;
}

void Timeline::fire_until(Nanos time) {
  inside_instruction_ = false;
  while (!halted_ && next_event_ <= time) fire_first();
  inside_instruction_ = true;
}

Nanos Timeline::parked_now() const { return std::max(now_, std::min({kernel_->time(), next_event_, parked_until_})); }

void Timeline::halt() {
  rouse();
  unpark();
  halted_ = true;
}

void Timeline::limit_lookahead(Nanos span) { lookahead_ = std::clamp<Nanos>(span, 1, lookahead_); }

void Timeline::synchronise() {
  if (kernel_ == nullptr || !in_run_) return;
  kernel_->synchronise();
  limit_ = std::min(limit_, saturating_add(now_, lookahead_));
}

}  // namespace motevp
