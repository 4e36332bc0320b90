#include "models/chips/stm32l4/lptim.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/bus/steady_read.h"

namespace motevp::stm32::l4 {
namespace {

constexpr uint32_t kCompareMatched = bit(0), kReloadMatched = bit(1), kTriggered = bit(2);
constexpr uint32_t kExternalClock = bit(0), kClockEdges = bits(2, 1), kLptimPrescaler = bits(11, 9);
constexpr uint32_t kTriggerChoice = bits(15, 13), kTriggerEdges = bits(18, 17), kTriggerRestarts = bit(19);
constexpr uint32_t kSetOnce = bit(20), kOutputInverted = bit(21), kPreload = bit(22), kCountsInput = bit(23);
constexpr uint32_t kEncoder = bit(24);
constexpr uint32_t kLptimOn = bit(0), kStartOnce = bit(1), kStartForGood = bit(2);

constexpr uint32_t kCountOffset = 0x1c, kTop = 0xffff;
constexpr unsigned kCrossingCycles = 3;  // of the kernel clock, for a write or a start to reach the counter

}  // namespace

Lptim::Lptim(const sc_core::sc_module_name& name, Node& node, Gate& gate, Pins pins, Clock& kernel)
    : Peripheral(name, node, gate), pins_(pins), kernel_(kernel) {
  Reg& clearing = reg("ICR", 0x04);
  clearing.after_write([this, &clearing] { status_.clear(clearing.written()); });
  config_.after_write([this] {
    if (control_.any(kLptimOn) && config_.value() != config_.previous()) {
      config_.store(config_.previous());
      refuse("CFGR while it was enabled; clear ENABLE in CR first");
    }
    if (config_.any(kEncoder)) unmodelled("encoder mode");
    if (config_.any(kTriggerEdges) && config_.get(kTriggerChoice) > kAlarmBTrigger)
      unmodelled("a trigger from a tamper pin or a comparator");
  });
  reg("CNT", kCountOffset).steady().reads_as([this] { return count_after(ticks_since_base()); });
  Reg& options = reg("OR", 0x20).writable(3);
  options.after_write([this, &options] {
    if (options.value() != 0) unmodelled("a comparator as its input");
  });
  declare(compare_);
  declare(reload_);
  pins_.input.changed.connect([this](bool level) { follow_input(level); });
  pins_.trigger.changed.connect([this](bool level) { trigger(kPinTrigger, level); });
  pins_.output.rerouted.connect([this] { refresh(); });
}

void Lptim::declare(Buffered& value) {
  value.shown.writable(kTop).write_only_if([this, &value] {
    if (!control_.any(kLptimOn)) refuse(value.shown.name() + " while it was disabled; set ENABLE in CR first");
    return control_.any(kLptimOn);
  });
  value.shown.after_write([this, &value] {
    if (!kernel_.running() && !config_.any(kExternalClock) && !warn_again("clock-off")) {
      warn("clock-off", fmt::format("was written at {}, but the clock that RCC_CCIPR gives it is off", node().where()));
    }
    value.crossing.after_cycles(kCrossingCycles);
  });
}

void Lptim::refuse(std::string_view what) {
  if (warn_again("write-too-early")) return;
  warn("write-too-early", fmt::format("ignored a write at {} to {}", node().where(), what));
}

// The counter matches for as long as it is at CMP or above, so a CMP that drops below the count matches at once.
void Lptim::load(Buffered& value) {
  rebase();
  value.waits = counting_ && config_.any(kPreload);
  if (!value.waits) {
    const bool matched = base_count_ > compare_.active;
    value.active = value.shown.value();
    if (counting_ && !matched && base_count_ > compare_.active && base_count_ != reload_.active) leave(compare_.active);
  }
  status_.set(value.done_flag);
  update_outputs();
}

void Lptim::on_reset() {
  stop();
  compare_.active = compare_.shown.value();
  reload_.active = reload_.shown.value();
  compare_.waits = reload_.waits = false;
}

void Lptim::stop() {
  counting_ = armed_ = output_active_ = false;
  base_count_ = edges_ = 0;
}

// A start is ignored unless ENABLE is set.
void Lptim::write_control() {
  const uint32_t starts = control_.value() & (kStartOnce | kStartForGood);
  control_.clear(starts);
  if (!control_.any(kLptimOn)) return stop();
  if (starts == 0) return;
  once_ = starts == kStartOnce;
  armed_ = config_.any(kTriggerEdges);
  if (!armed_ && !counting_) start();
}

void Lptim::start() {
  counting_ = true;
  base_count_ = edges_ = 0;
  base_cycle_ = kernel_.cycles() + kCrossingCycles;
}

void Lptim::trigger(Trigger source, bool level) {
  if (!armed_ || source != config_.get(kTriggerChoice) || (config_.get(kTriggerEdges) & (level ? 1 : 2)) == 0) return;
  if (!kernel_.running() || (counting_ && !config_.any(kTriggerRestarts))) return;
  status_.set(kTriggered);
  start();
  refresh();
}

bool Lptim::counts_edges() const { return config_.any(kExternalClock | kCountsInput); }
uint64_t Lptim::divisor() const { return uint64_t{1} << config_.get(kLptimPrescaler); }

uint64_t Lptim::ticks_since_base() const {
  return !counting_ || counts_edges() ? 0 : (std::max(kernel_.cycles(), base_cycle_) - base_cycle_) / divisor();
}

// A counter that is above ARR runs on to the top of its range.
uint32_t Lptim::count_after(uint64_t ticks) const {
  uint64_t count = base_count_ + ticks;
  if (base_count_ > reload_.active) {
    if (count <= kTop) return static_cast<uint32_t>(count);
    count -= kTop + 1;
  }
  return static_cast<uint32_t>(count % (reload_.active + 1));
}

// From the base until the counter next moves on from `value`, which is no more than ARR.
uint64_t Lptim::ticks_to_leave(uint32_t value) const {
  const uint64_t end = base_count_ > reload_.active ? kTop : reload_.active;
  return base_count_ <= value ? value - base_count_ + 1 : end - base_count_ + value + 2;
}

void Lptim::rebase() {
  const uint64_t ticks = ticks_since_base();
  base_count_ = count_after(ticks);
  base_cycle_ += ticks * divisor();
}

// The counter has just moved on from `value`.
void Lptim::leave(uint32_t value) {
  if (value == compare_.active) {
    status_.set(kCompareMatched);
    output_active_ = true;
  }
  if (value == reload_.active) {
    status_.set(kReloadMatched);
    output_active_ = config_.any(kSetOnce);
    for (Buffered* each : {&compare_, &reload_}) {
      if (std::exchange(each->waits, false)) each->active = each->shown.value();
    }
    if (once_ || config_.any(kSetOnce)) counting_ = false;
    if (config_.any(kSetOnce)) armed_ = false;
  }
  update_outputs();
}

// With its clock from the pin, it needs none from the chip.
void Lptim::follow_input(bool level) {
  const uint32_t edges = config_.get(kClockEdges);
  if (!counting_ || !counts_edges() || (edges < 2 && level != (edges == 0))) return;
  if (config_.any(kExternalClock) ? frozen : !kernel_.running()) return;
  if (++edges_ % divisor() != 0) return;
  const uint32_t left = std::exchange(base_count_, count_after(1));
  leave(left);
  update_irq();
}

void Lptim::update_outputs() {
  const bool drives = pins_.output.connected();
  // An event that is due at this instant has yet to be handled.
  if (match_.armed() && match_.due_cycle() <= kernel_.cycles() && counting_) return;
  rebase();
  if (drives && counting_ && !config_.any(kSetOnce)) output_active_ = base_count_ > compare_.active;
  pins_.output.drive(output_active_ != config_.any(kOutputInverted));

  constexpr uint64_t kNone = ~uint64_t{0};
  uint64_t ticks = kNone;
  if (compare_.active <= reload_.active && (drives || !status_.any(kCompareMatched)))
    ticks = ticks_to_leave(compare_.active);
  if (drives || once_ || compare_.waits || reload_.waits || config_.any(kSetOnce) || !status_.any(kReloadMatched)) {
    ticks = std::min(ticks, ticks_to_leave(reload_.active));
  }
  if (!counting_ || counts_edges() || ticks == kNone) return match_.cancel();
  due_to_leave_ = count_after(ticks - 1);
  const uint64_t cycle = base_cycle_ + ticks * divisor();
  if (!match_.armed() || match_.due_cycle() != cycle) match_.at_cycle(cycle);
}

void Lptim::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  serve(payload, delay);
  auto* read = payload.is_read() ? payload.get_extension<SteadyRead>() : nullptr;
  if (read == nullptr || !read->steady || payload.get_address() < kCountOffset || !counting_ || counts_edges()) return;
  read->until = kernel_.time_of(base_cycle_ + (ticks_since_base() + 1) * divisor());
}

}  // namespace motevp::stm32::l4
