#include "models/chips/cc13x0/rtc.h"

#include <algorithm>
#include <memory>

#include "models/bus/steady_read.h"
#include "models/kernel/kernel.h"
#include "models/kernel/work.h"

namespace motevp::cc13x0 {
namespace {

constexpr uint64_t kNominalTick = 1 << 17;  // 2^-15 s
constexpr uint32_t kChannel1Captures = bit(9);
constexpr uint32_t kRtcEnable = bit(0);
constexpr uint32_t kRtcReset = bit(7);
constexpr uint32_t kCombinedMask = bits(18, 16);
constexpr uint32_t kChannel2Continuous = bit(18);
constexpr uint32_t kCompareSecond = 1 << 16;
constexpr uint64_t kAccessesInAPolledTick = 50;  // what one costs the host, as measured on TSCH
constexpr uint64_t kSyncOffset = 0x2c;
constexpr unsigned kFirstChannelEvent = 35;
constexpr unsigned kFirstDelayedEvent = 38;
constexpr unsigned kCombinedEvent = 41;

}  // namespace

Rtc::Rtc(const sc_core::sc_module_name& name, Node& node, Gate& low_frequency)
    : Peripheral(name, node, low_frequency), tick_(kNominalTick) {
  for (size_t channel = 0; channel < kChannels; ++channel) {
    compare_[channel] = &reg("CMP", 0x18 + 4 * channel).writable().after_write([this, channel] { arm(channel, true); });
    timers_[channel] = &cycle_timer([this, channel] { fire(channel); });
  }
  control_.after_write([this] {
    const bool cleared = (control_.written() & kRtcReset) != 0;
    if (!cleared && running_ == control_.any(kRtcEnable)) return;
    const uint64_t now = cleared ? 0 : time();
    running_ = control_.any(kRtcEnable);
    set_time(now);
  });
  channel_control_.after_write([this] {
    if (channel_control_.any(kChannel1Captures)) unmodelled("a capture");
    for (size_t channel = 0; channel < kChannels; ++channel) {
      if (channel_control_.rose(channel_bit(channel)) || channel_control_.fell(channel_bit(channel)))
        arm(channel, true);
    }
  });
  Reg& seconds = reg("SEC", 0x08).steady().reads_as([this] { return time() >> 32; });
  seconds.after_read([this] { latched_ = time(); });
  seconds.after_write([this, &seconds] { set_time(uint64_t{seconds.written()} << 32 | (time() & 0xffffffff)); });
  Reg& fraction = reg("SUBSEC", 0x0c).steady().reads_as([this] { return read_fraction(); });
  // A wait on this register can be skipped only up to the next tick, so each tick of one counts in a run's budget.
  struct Polling {
    uint64_t last_tick = 0;
    uint64_t ticks = 0;
  };
  const auto polling = std::make_shared<Polling>();
  node.counting_work.connect([polling](Work& work) { work.accesses += polling->ticks * kAccessesInAPolledTick; });
  fraction.after_read([this, polling] {
    latched_.reset();
    const uint64_t tick = clock().cycles();
    if (std::exchange(polling->last_tick, tick) + 1 == tick) ++polling->ticks;
  });
  fraction.after_write([this, &fraction] { set_time(time() >> 32 << 32 | fraction.written()); });
  reg("CH1CAPT", 0x28);
  reg("SYNC", kSyncOffset).after_write([this] { awaiting_edge_ = true; });
}

// After a write to SYNC, a read of it stalls the bus until the slow clock's next edge.
void Rtc::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (payload.is_read() && payload.get_address() == kSyncOffset && std::exchange(awaiting_edge_, false)) {
    delay += to_sc_time(clock().time_of(clock().cycles() + 1) - node().now());
  }
  serve(payload, delay);
  auto* const read = payload.is_read() ? payload.get_extension<SteadyRead>() : nullptr;
  if (read != nullptr && read->steady) read->until = clock().time_of(clock().cycles() + 1);
}

// A read of SEC holds the fraction for the next read of it, so that no carry falls between the two.
uint32_t Rtc::read_fraction() const {
  const uint64_t now = time();
  const bool carried = latched_ && *latched_ >> 32 != now >> 32 && now - *latched_ < uint64_t{1} << 32;
  return carried ? *latched_ : now;
}

void Rtc::set_increment(uint32_t increment, bool clock_is_divided) {
  const uint64_t now = time();
  tick_register_.store(increment);
  tick_ = clock_is_divided ? kNominalTick : std::max<uint64_t>((increment + 32) >> 6, 1);
  base_time_ = now;
  base_cycle_ = clock().cycles();
  for (size_t channel = 0; channel < kChannels; ++channel) {
    if (timers_[channel]->armed() && timers_[channel]->due_cycle() > base_cycle_ + 1) arm(channel, false);
  }
}

uint64_t Rtc::time() const { return base_time_ + (running_ ? (clock().cycles() - base_cycle_) * tick_ : 0); }

uint64_t Rtc::events() const {
  uint64_t events = irq_level() ? uint64_t{1} << kCombinedEvent : 0;
  for (size_t channel = 0; channel < kChannels; ++channel) {
    if (!flags_.any(channel_bit(channel))) continue;
    events |= uint64_t{1} << (kFirstChannelEvent + channel) | uint64_t{1} << (kFirstDelayedEvent + channel);
  }
  return events;
}

bool Rtc::irq_level() const {
  for (size_t channel = 0; channel < kChannels; ++channel) {
    if (flags_.any(channel_bit(channel)) && (control_.get(kCombinedMask) & bit(channel)) != 0) return true;
  }
  return false;
}

void Rtc::on_reset() {
  running_ = false;
  tick_ = kNominalTick;
  latched_.reset();
  base_time_ = 0;
}

void Rtc::set_time(uint64_t time) {
  base_time_ = time;
  base_cycle_ = clock().cycles();
  for (size_t channel = 0; channel < kChannels; ++channel) arm(channel, true);
}

// The event comes a tick after the count has reached the compare value. TI's clock driver needs that: it rounds the
// value down, and stops for good if its interrupt is early. A new value up to a second in the past fires at the next
// tick.
void Rtc::arm(size_t channel, bool past_counts) {
  timers_[channel]->cancel();
  if (!running_ || !channel_control_.any(channel_bit(channel))) return;
  const auto now = static_cast<uint32_t>(time() >> 16);
  const uint32_t target = compare_[channel]->value();
  if (past_counts && now - target < kCompareSecond) {
    timers_[channel]->after_cycles(1);
  } else {
    const uint64_t ahead = ((uint64_t{target - now - 1} + 1) << 16) - time() % (1 << 16);
    timers_[channel]->after_cycles((ahead + tick_ - 1) / tick_ + 1);
  }
}

void Rtc::fire(size_t channel) {
  const bool continuous = channel == 2 && channel_control_.any(kChannel2Continuous);
  if (continuous) compare_[channel]->store(compare_[channel]->value() + increment_.value());
  arm(channel, continuous && increment_.value() != 0);
  flags_.set(channel_bit(channel));
  update_irq();
  flags_changed.emit();
  event_raised.emit();
}

}  // namespace motevp::cc13x0
