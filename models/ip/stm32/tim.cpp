#include "models/ip/stm32/tim.h"

#include <algorithm>

#include "models/bus/steady_read.h"

namespace motevp::stm32 {
namespace {

constexpr uint32_t kCounterOn = bit(0), kNoUpdates = bit(1), kOnlyWrapsFlag = bit(2), kOnePulse = bit(3);
constexpr uint32_t kDownward = bit(4), kCentred = bits(6, 5), kReloadBuffered = bit(7);
constexpr uint32_t kRequestsOnUpdate = bit(3), kMasterMode = bits(6, 4);
constexpr uint32_t kSlaveMode = bits(2, 0), kTriggerSource = bits(6, 4), kMainOutputOn = bit(15);
// The flags of SR. DIER has their interrupt enables in the same places, and their DMA enables eight bits above.
constexpr uint32_t kUpdated = bit(0), kChannelFlags = bits(4, 1), kTriggered = bit(6);
// The fields of a channel's byte of CCMR, and of its nibble of CCER.
constexpr uint32_t kCaptureInput = bits(1, 0), kCaptureDivisor = bits(3, 2), kCompareBuffered = bit(3);
constexpr uint32_t kOutputMode = bits(6, 4);
constexpr uint32_t kChannelOn = bit(0), kActiveLow = bit(1), kInvertedOn = bit(2), kInvertedActiveLow = bit(3);
// Of the extended timers.
constexpr uint32_t kFlagInCounter = bit(11), kSecondMasterMode = bits(23, 20), kMoreSlaveModes = bit(16);
constexpr uint32_t kMoreOutputModes = bit(16) | bit(24);

enum OutputMode : uint32_t { kFrozen, kSetOnMatch, kClearOnMatch, kToggle, kForceLow, kForceHigh, kPwm1, kPwm2 };
enum MasterMode : uint32_t { kOnReset, kWhileEnabled, kOnUpdate, kOnFirstMatch, kFirstReference };
enum SlaveMode : uint32_t { kResetByTrigger = 4, kGatedByTrigger, kStartedByTrigger, kClockedByTrigger };
enum TriggerSource : uint32_t { kAnyEdgeOfInput1 = 4, kInput1, kInput2, kExternalTrigger };

}  // namespace

Tim::Tim(const sc_core::sc_module_name& name, Node& node, Gate& gate, const Design& design)
    : Peripheral(name, node, gate), design_(design), limit_(top()) {
  control_.after_write([this] {
    // Centre-aligned counting has the direction to itself.
    if (control_.any(kCentred) && (control_.previous() & kCentred) != 0) {
      control_.set(kDownward, (control_.previous() & kDownward) != 0);
    }
  });
  reload_.after_write([this] {
    if (!control_.any(kReloadBuffered)) limit_ = reload_.value();
  });
  for (unsigned index = 0; index < kChannels; ++index) declare_channel(index);
  for (DmaRequest* request : {&update_request, &trigger_request}) {
    request->served.connect([request] { request->set(false); });
  }
  declare_unmodelled_features();
  if (design.extended) declare_extensions();
}

void Tim::declare_channel(unsigned index) {
  Channel& channel = channels[index];
  channel.preload = &reg("CCR" + std::to_string(index + 1), 0x34 + 4 * index);
  if (index >= design_.channels) return;
  channel.preload->writable(top()).write_only_if([this, index] { return !captures(index); });
  channel.preload->after_write([this, index, &channel] {
    if ((mode_byte(index) & kCompareBuffered) == 0) channel.compare = channel.preload->value();
  });
  channel.preload->after_read([this, index] {
    if (captures(index)) status_.clear(bit(index + 1));
  });
  channel.request.served.connect([&channel] { channel.request.set(false); });
  design_.pins[index]->changed.connect([this, index](bool level) {
    if (!remapped(index)) follow_input(index, level);
  });
}

void Tim::declare_unmodelled_features() {
  slave_.after_write([this] {
    const uint32_t mode = slave_.get(kSlaveMode);
    if (mode != 0 && mode < kResetByTrigger) unmodelled("encoder mode");
    if (slave_.any(kMoreSlaveModes)) unmodelled("the combined reset and trigger mode");
    if (slave_.any(bit(14)) || (mode != 0 && slave_.get(kTriggerSource) == kExternalTrigger))
      unmodelled("the ETR input");
  });
  control2_.after_write([this] {
    if (control2_.any(bit(0) | bit(7))) unmodelled("commutation or a Hall sensor");
    if (control2_.get(kSecondMasterMode) >= kFirstReference + kChannels)
      unmodelled("TRGO2 from channel 5 or 6, or as a pulse");
  });
  dead_time_.after_write([this] {
    if (dead_time_.any(bit(12))) unmodelled("the break input");
  });
  reg("DCR", 0x48).writable(0x1f1f);
  reg("DMAR", 0x4c).after_write([this] { unmodelled("a DMA burst"); });
  options_.after_write([this] {
    if (options_.any(remap_ ? ~remap_->field : ~uint32_t{0})) unmodelled("a remapped input");
  });
}

// RM0351 §30 to §33.
void Tim::declare_extensions() {
  control_.writable(0x3ff | kFlagInCounter);
  counter_.reads_as([this] {
    if (!control_.any(kFlagInCounter)) return counter_.value();
    return (counter_.value() & ~bit(31)) | (status_.any(kUpdated) ? bit(31) : 0);
  });
  slave_.writable(0xffff | kMoreSlaveModes);
  for (Reg* modes : modes_) {
    modes->writable(0xffff | kMoreOutputModes).after_write([this, modes] {
      if (modes->any(kMoreOutputModes)) unmodelled("a retriggerable, combined or asymmetric output");
    });
  }
  if (design_.channels == 0) return;
  reg("OR2", 0x60).resets_to(design_.complementary ? 1 : 0).writable(0x1'cf07);
  if (!design_.advanced) return;
  control2_.writable(0xf5'7ffd);
  enables_.writable(0x33'bfff);
  repetitions_.writable(0xffff);
  dead_time_.writable(0x3ff'ffff);
  reg("CCMR3", 0x54).writable(0x101'fcfc).after_write([this] { unmodelled("channel 5 or 6"); });
  reg("CCR5", 0x58).writable(0xe000'ffff);
  reg("CCR6", 0x5c).writable(0xffff);
  reg("OR3", 0x64).resets_to(1).writable(0xf07);
}

void Tim::offer(const Remap& remap) {
  remap_ = remap;
  clock().retuned.connect([this] { follow_remap(); });
  for (Clock* source : remap.clocks) {
    if (source != nullptr) source->retuned.connect([this] { follow_remap(); });
  }
  if (remap.last_choice == nullptr) return;
  remap.last_choice->changed.connect([this](bool level) {
    if (remap_choice() == 3) follow_input(remap_->input, level);
  });
}

bool Tim::remapped(unsigned input) const {
  if (!remap_ || input != remap_->input) return false;
  return remap_->clocks[remap_choice()] != nullptr || (remap_choice() == 3 && remap_->last_choice != nullptr);
}

// A clock's edges are events only while a channel may capture them.
void Tim::follow_remap() {
  const Clock* const source = remap_->clocks[remap_choice()];
  const auto listens = [this](unsigned index) { return captures(index) && (enables(index) & kChannelOn) != 0; };
  if (source == nullptr || !clock().running() || !(listens(remap_->input) || listens(remap_->input ^ 1))) {
    return input_edge_.cancel();
  }
  input_edges_.retune(source->rate().scaled(2, 1));
  if (!input_edge_.armed()) input_edge_.after_cycles(1);
}

void Tim::listen_to(unsigned internal_trigger, Level& source) {
  internal_triggers_[internal_trigger] = &source;
  source.changed.connect([this, internal_trigger](bool level) {
    if (!clock().running() || slave_.get(kSlaveMode) == 0) return;
    catch_up();
    follow_trigger(internal_trigger, level);
    refresh();
  });
}

bool Tim::irq_level() const { return status_.any(listening_.value() & (design_.advanced ? kUpdated : 0xff)); }

void Tim::on_reset() {
  divisor_ = 1;
  limit_ = top();
  repetitions_left_ = external_edges_ = 0;
  counting_ = false;
  tick_cycle_ = seen_cycle_ = clock().cycles();
  for (Channel& channel : channels) {
    channel.compare = channel.edges = 0;
    channel.reference.set(false);
  }
}

void Tim::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  catch_up();
  serve(payload, delay);
  if (!payload.is_read()) return;
  refresh();  // catching up may have changed what a steady read has not
  auto* read = payload.get_extension<SteadyRead>();
  if (read == nullptr || !read->steady || !counting_) return;
  const uint64_t ticks = payload.get_address() >= kCounterOffset ? 1 : ticks_to_next_point();
  read->until = clock().time_of(tick_cycle_ + ticks * divisor_);
}

// Catching up shows only what is already so: whatever others depend on was an event, and has been handled.
unsigned Tim::debug_transport(tlm::tlm_generic_payload& payload) {
  if (!next_point_.armed() || next_point_.due_cycle() > clock().cycles()) catch_up();
  return Peripheral::debug_transport(payload);
}

void Tim::update_outputs() {
  for (unsigned index = 0; index < design_.channels; ++index) {
    drive_outputs(index);
    if (!listening_.any(bit(index + 9))) channels[index].request.set(false);
  }
  if (!listening_.any(kUpdated << 8)) update_request.set(false);
  if (!listening_.any(kTriggered << 8)) trigger_request.set(false);
  trigger_irq.set(design_.advanced && status_.any(listening_.value() & kTriggered));
  capture_irq.set(design_.advanced && status_.any(listening_.value() & kChannelFlags));

  // The timers with one channel have no master mode: their output is the trigger.
  const auto level_in = [this](uint32_t mode) {
    if (mode < kFirstReference) return mode == kWhileEnabled && control_.any(kCounterOn);
    return mode < kFirstReference + kChannels && channels[mode - kFirstReference].reference.high();
  };
  trigger_out.set(level_in(design_.channels == 1 ? kFirstReference : control2_.get(kMasterMode)));
  second_trigger_out.set(level_in(control2_.get(kSecondMasterMode)));
  if (remap_) follow_remap();
  schedule();
}

uint32_t Tim::mode_byte(unsigned index) const { return (modes_[index / 2]->value() >> 8 * (index % 2)) & 0xff; }
bool Tim::counts_down() const { return control_.any(kDownward); }

bool Tim::counts_cycles() const {
  const uint32_t mode = slave_.get(kSlaveMode);
  return control_.any(kCounterOn) && limit_ != 0 && mode != kClockedByTrigger &&
         (mode != kGatedByTrigger || trigger_level());
}

bool Tim::observed() const {
  if (listening_.value() != 0 || control2_.any(kMasterMode | kSecondMasterMode)) return true;
  for (unsigned index = 0; index < design_.channels; ++index) {
    if (!captures(index) && (enables(index) & (kChannelOn | kInvertedOn)) != 0) return true;
  }
  return false;
}

// A counter that is above its limit runs on to the top of its range.
uint64_t Tim::ticks_to_wrap() const {
  const uint64_t count = counter_.value();
  if (control_.any(kCentred))
    return std::max<uint64_t>(counts_down() ? count : limit_ - std::min<uint64_t>(count, limit_), 1);
  if (counts_down()) return count + 1;
  return uint64_t{count <= limit_ ? limit_ : top()} - count + 1;
}

uint64_t Tim::ticks_to_next_point() const {
  uint64_t ticks = ticks_to_wrap();
  const uint32_t count = counter_.value();
  for (unsigned index = 0; index < design_.channels; ++index) {
    const uint32_t compare = channels[index].compare;
    if (captures(index) || compare == count || (compare < count) != counts_down()) continue;
    ticks = std::min<uint64_t>(ticks, counts_down() ? count - compare : compare - count);
  }
  return ticks;
}

void Tim::catch_up() {
  if (std::exchange(catching_up_, true)) return;  // one of its own outputs has come back to an input
  const uint64_t now = clock().cycles();
  if (!counting_) tick_cycle_ += now - seen_cycle_;
  seen_cycle_ = now;
  // Once the buffered settings are in and every flag is up, whole rounds change nothing, and are skipped.
  for (unsigned updates = 0; counting_ && now - tick_cycle_ >= divisor_;) {
    const uint64_t ticks = std::min((now - tick_cycle_) / divisor_, ticks_to_next_point());
    const bool updating = ticks == ticks_to_wrap() && repetitions_left_ == 0;
    tick_cycle_ += ticks * divisor_;
    advance(ticks);
    counting_ = counts_cycles();
    if (!counting_) tick_cycle_ = now;
    if (!counting_ || !updating || ++updates != 3) continue;
    const uint64_t between_wraps = uint64_t{limit_} + (control_.any(kCentred) ? 0 : 1);
    const uint64_t round = 4 * between_wraps * (repetitions_.value() + 1) * divisor_;
    tick_cycle_ += (now - tick_cycle_) / round * round;
  }
  catching_up_ = false;
}

// `ticks` reaches the next point at most.
void Tim::advance(uint64_t ticks) {
  if (ticks == ticks_to_wrap()) {
    wrap();
  } else {
    counter_.store(static_cast<uint32_t>(counts_down() ? counter_.value() - ticks : counter_.value() + ticks));
  }
  for (unsigned index = 0; index < design_.channels; ++index) {
    if (!captures(index) && channels[index].compare == counter_.value()) match(index);
  }
}

void Tim::wrap() {
  const bool centred = control_.any(kCentred);
  if (!centred && !counts_down() && counter_.value() > limit_) {
    counter_.store(0);
    return;
  }
  for (unsigned index = 0; index < design_.channels; ++index) {
    if (!captures(index) && channels[index].compare > limit_) status_.set(bit(index + 1));
  }
  if (centred) control_.set(kDownward, !counts_down());
  const bool updates = repetitions_left_ == 0 && !control_.any(kNoUpdates);
  if (repetitions_left_ != 0) --repetitions_left_;
  counter_.store(!counts_down() ? 0 : updates ? reload_.value() : limit_);
  if (!updates) return;
  if (control_.any(kOnePulse)) control_.clear(kCounterOn);
  update(true);
}

void Tim::match(unsigned index) {
  Level& reference = channels[index].reference;
  const uint32_t mode = field(mode_byte(index), kOutputMode);
  if (mode != kFrozen && mode <= kToggle) reference.set(mode == kToggle ? !reference.high() : mode == kSetOnMatch);
  // The centre-aligned modes flag a match on the way down, on the way up, or on both.
  if (control_.any(kCentred) && (control_.get(kCentred) & (counts_down() ? 1 : 2)) == 0) return;
  if (control2_.any(kRequestsOnUpdate)) {
    status_.set(bit(index + 1));
  } else {
    signal_event(bit(index + 1), channels[index].request);
  }
  if (index == 0) pulse_trigger_out(kOnFirstMatch);
}

void Tim::restart_counter() {
  if (!control_.any(kNoUpdates)) update(!control_.any(kOnlyWrapsFlag));
  if (control_.any(kCentred)) control_.clear(kDownward);
  counter_.store(counts_down() ? limit_ : 0);
  tick_cycle_ = seen_cycle_;
  external_edges_ = 0;
  pulse_trigger_out(kOnReset);
}

// The update event: buffered settings take effect.
void Tim::update(bool sets_flag) {
  divisor_ = prescaler_.value() + 1;
  limit_ = reload_.value();
  repetitions_left_ = repetitions_.value();
  for (unsigned index = 0; index < design_.channels; ++index) {
    channels[index].compare = channels[index].preload->value();
    if (control2_.any(kRequestsOnUpdate) && listening_.any(bit(index + 9))) channels[index].request.set(true);
  }
  if (sets_flag) signal_event(kUpdated, update_request);
  pulse_trigger_out(kOnUpdate);
}

void Tim::signal_event(uint32_t flag, DmaRequest& request) {
  status_.set(flag);
  if (listening_.any(flag << 8)) request.set(true);
}

void Tim::pulse_trigger_out(uint32_t mode) {
  const auto pulse = [](Level& output) {
    if (output.high()) return;
    output.set(true);
    output.set(false);
  };
  if (design_.channels != 1 && control2_.get(kMasterMode) == mode) pulse(trigger_out);
  if (design_.extended && design_.advanced && control2_.get(kSecondMasterMode) == mode) pulse(second_trigger_out);
}

void Tim::generate_events() {
  const uint32_t asked = events_.written();
  if ((asked & kUpdated) != 0) restart_counter();
  if ((asked & kTriggered) != 0) signal_event(kTriggered, trigger_request);
  for (unsigned index = 0; index < design_.channels; ++index) {
    if ((asked & bit(index + 1)) == 0) continue;
    if (captures(index)) {
      capture(index);
    } else {
      signal_event(bit(index + 1), channels[index].request);
    }
  }
}

void Tim::drive_outputs(unsigned index) {
  Channel& channel = channels[index];
  const uint32_t mode = captures(index) ? kFrozen : field(mode_byte(index), kOutputMode);
  if (mode >= kPwm1) {
    const bool early = counts_down() ? counter_.value() <= channel.compare : counter_.value() < channel.compare;
    channel.reference.set(early == (mode == kPwm1));
  } else if (mode >= kForceLow) {
    channel.reference.set(mode == kForceHigh);
  }

  const uint32_t on = captures(index) || (design_.complementary && !dead_time_.any(kMainOutputOn)) ? 0 : enables(index);
  const auto drive = [on](Function* pin, uint32_t enable, uint32_t active_low, bool active) {
    if (pin == nullptr) return;
    if ((on & enable) != 0) {
      pin->drive(active != ((on & active_low) != 0));
    } else {
      pin->release();
    }
  };
  // The complementary output is inverted only while the plain one is on too.
  const bool reference = channel.reference.high();
  drive(design_.pins[index], kChannelOn, kActiveLow, reference);
  drive(design_.inverted_pins[index], kInvertedOn, kInvertedActiveLow, reference != ((on & kChannelOn) != 0));
}

void Tim::schedule() {
  counting_ = counts_cycles();
  if (!counting_ || !observed()) {
    next_point_.cancel();
    return;
  }
  const uint64_t cycle = tick_cycle_ + ticks_to_next_point() * divisor_;
  if (!next_point_.armed() || next_point_.due_cycle() != cycle) next_point_.at_cycle(cycle);
}

void Tim::follow_input(unsigned input, bool level) {
  const bool own_output = !captures(input) && (enables(input) & kChannelOn) != 0;
  if (!clock().running() || own_output) return;
  catch_up();
  // A channel captures its own input, or that of its neighbour.
  for (const unsigned index : {input, input ^ 1}) {
    if (index >= design_.channels || field(mode_byte(index), kCaptureInput) != (index == input ? 1U : 2U)) continue;
    const uint32_t on = enables(index);
    const bool wanted = (on & kActiveLow) == 0 ? level : !level || (on & kInvertedActiveLow) != 0;
    if ((on & kChannelOn) == 0 || !wanted) continue;
    if (++channels[index].edges % (1U << field(mode_byte(index), kCaptureDivisor)) == 0) capture(index);
  }
  if (input == 0) follow_trigger(kAnyEdgeOfInput1, true);
  if (input < 2) follow_trigger(kInput1 + input, level != ((enables(input) & kActiveLow) != 0));
  refresh();
}

void Tim::capture(unsigned index) {
  if (status_.any(bit(index + 1))) status_.set(bit(index + 9));
  channels[index].preload->store(counter_.value());
  signal_event(bit(index + 1), channels[index].request);
  if (index == 0) pulse_trigger_out(kOnFirstMatch);
}

void Tim::follow_trigger(unsigned source, bool level) {
  const uint32_t mode = slave_.get(kSlaveMode);
  if (source != slave_.get(kTriggerSource) || mode < kResetByTrigger || (!level && mode != kGatedByTrigger)) return;
  signal_event(kTriggered, trigger_request);
  if (mode == kResetByTrigger) restart_counter();
  if (mode == kStartedByTrigger) control_.set(kCounterOn);
  if (mode == kClockedByTrigger && control_.any(kCounterOn) && limit_ != 0 && ++external_edges_ >= divisor_) {
    external_edges_ = 0;
    advance(1);
  }
}

bool Tim::trigger_level() const {
  const uint32_t source = slave_.get(kTriggerSource);
  if (source < kAnyEdgeOfInput1) return internal_triggers_[source] != nullptr && internal_triggers_[source]->high();
  const unsigned input = source - kInput1;
  return input < std::min(design_.channels, 2U) && design_.pins[input]->level() != ((enables(input) & kActiveLow) != 0);
}

}  // namespace motevp::stm32
