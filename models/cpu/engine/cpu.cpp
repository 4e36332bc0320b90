// The CPU's time: running up to the next event, sleep and reset.
#include "models/cpu/engine/cpu.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "models/cpu/engine/data_sample.h"
#include "models/cpu/engine/interpreter.h"

namespace motevp::cpu {
namespace {

ProcessorSignals& signals_of(const Cpu::Config& config, ProcessorSignals& own) {
  return config.signals != nullptr ? *config.signals : own;
}

}  // namespace

Cpu::Cpu(Node& node, Clock& clock, Clock& systick_reference, Bus& bus, const Config& config)
    : slept(signals_of(config, own_signals_).slept),
      wake_requested(signals_of(config, own_signals_).wake_requested),
      reset_requested(signals_of(config, own_signals_).reset_requested),
      node_(node),
      clock_(clock),
      bus_(bus),
      model_(config.model),
      timing_(timing_table(config.model)),
      memory_(bus, s_),
      blocks_(config.model, s_, memory_, flash_, debug_, effort_.follower().costs),
      engine_(std::make_unique<Interpreter>(*this)),
      nvic_(config.irq_count, config.priority_bits),
      systick_(clock, systick_reference, [this] { pend(kSysTick); }),
      semihosting_(node, debug_) {
  s_.cpu = this;
  blocks_.follow_flash();
  node.timeline.set_executor(*this);
  node.program_counter = [this] { return pc(); };
  node.halting.connect([this] { attend(); });
  node.reporting.connect([this](Results& results) {
    results["cycles"].set(cycles());
    results["instructions"].set(instructions());
  });
  node.counting_work.connect([this](Work& work) {
    gauge_.add_to(work, instructions());
    work.accesses += skipper_.effects();
    work.boots += boots_;
  });
  clock.retuned.connect([this] {
    event_time_ = 0;
    last_wait_ = {};
    attend();
    node_.timeline.rouse();
  });
}

void Cpu::set_engine(std::unique_ptr<Engine> engine) {
  engine_ = std::move(engine);
  blocks_.set_engine(*engine_);
}

void Cpu::use_reference() {
  set_engine(std::make_unique<Interpreter>(*this));
  skipper_.enabled = false;
}

void Cpu::gauge_work() {
  gauge_.start(cycles(), instructions());
  skipper_.enabled = true;
}

void Cpu::run() {
  skipper_.note_outside_change();
  while (running() && !node_.timeline.halted()) {
    if (booting_) s_.cycles = std::min(s_.cycles, idle_until_ + 1);  // a reset cuts a long bus wait short
    if (idle_until_ > s_.cycles) idle_cycles_ += idle_until_ - std::exchange(s_.cycles, idle_until_);
    s_.cycles += std::exchange(wake_latency_, 0);
    s_.deadline = event_cycle();
    if (s_.cycles >= s_.deadline) return;
    if (s_.deadline - idle_cycles_ > gauge_.due()) stop_for_gauge();
    firm_deadline_ = s_.deadline;
    if (cycles() >= effort_.due()) {
      stop_for_effort();
      if (s_.deadline == 0) continue;
    }
    s_.deadline = std::min(s_.deadline, std::max(effort_.due() + idle_cycles_, s_.cycles + 1));
    advance();
  }
}

void Cpu::stop_for_gauge() {
  if (cycles() >= gauge_.due()) gauge_.observe(s_, cycles(), skipper_.effects());
  s_.deadline = std::min(s_.deadline, std::max(gauge_.due() + idle_cycles_, s_.cycles + 1));
}

void Cpu::follow_code(CodeActivity::Follower follower) {
  s_.branch_effort = static_cast<uint32_t>(std::lround(follower.costs.branch * kEffortUnits));
  effort_.start(std::move(follower));
  invalidate_code();
}

[[gnu::always_inline]] inline void Cpu::tidy_blocks() {
  if (!blocks_.stale() || !blocks_.renew()) return;
  engine_->forget_blocks();
  skipper_.forget_code();
}

// A window ends at the target of a branch, where every engine starts a block anyway.
[[gnu::noinline]] void Cpu::stop_for_effort() {
  const Pipeline pipeline = Pipeline::at(blocks_.port(), s_.at);
  if (booting_ || pipeline.previous != Pipeline::kBranch || pipeline.lines != 0) return;
  begin_step(nullptr);
  advance_node();
  skipper_.note_outside_change();
  tidy_blocks();
  if (const std::optional<double> bits = sample_data()) {
    effort_.end_window(effort_counts(), *bits, flash_.is_uncached());
  } else {
    blocks_.invalidate();
  }
  attend();
}

// If a block in RAM proves to be out of date, or another node's, the second try decodes afresh.
std::optional<double> Cpu::sample_data() {
  const std::optional<double> bits = cpu::sample_data(s_, blocks_, memory_);
  return bits ? bits : cpu::sample_data(s_, blocks_, memory_);
}

double Cpu::joules_beyond_drawn(const EffortCounts& stretch, double bits) const {
  const CodeActivity::Follower& chip = effort_.follower();
  if (!chip.watts_at_level_one || stretch.cycles == 0 || !clock_.running()) return 0;
  const double level = level_of(chip.costs, stretch, bits, flash_.is_uncached());
  return (level - effort_.level()) * chip.watts_at_level_one() * static_cast<double>(stretch.cycles) /
         clock_.rate().value();
}

// Does the one thing that is due at this boundary.
[[gnu::always_inline]] inline void Cpu::advance() {
  if (booting_) return boot();
  if (debug_.has_news()) {
    begin_step(nullptr);
    advance_node();
    skipper_.note_outside_change();
    return debug_.deliver_news();
  }
  const bool stepping = debug_.stepping_;
  const uint64_t before = s_.instructions;
  const unsigned exception = nvic_.preempting(s_);
  exception != kNoException ? enter_exception(exception) : run_block();
  if (stepping && debug_.stepping_ && (exception != kNoException || s_.instructions != before)) debug_.request_stop();
}

[[gnu::always_inline]] inline void Cpu::run_block() {
  tidy_blocks();
  const BlockCache::Entry& entry = blocks_.find(s_.at);
  Block& block = *entry.block;
  const MicroOp& first = *entry.ops;
  if (!blocks_.executable(block) && !permit(block)) {
    const auto instruction =
        std::find_if(block.ops.begin(), block.ops.end(), [](const MicroOp& op) { return op.size != 0; });
    const uint32_t last = pc() + (instruction != block.ops.end() ? instruction->size - 2 : 0);
    for (const uint32_t address : {pc(), last}) {
      if ((mpu_.rights(address, mpu_mode()) & Mpu::kExecute) == 0) return raise({Cause::kFetchDenied, address});
    }
    interpret_one(s_, block);
  } else if (debug_.stepping_) {
    interpret_one(s_, block);
  } else if (!fits(s_, first)) {
    s_.deadline == firm_deadline_ ? interpret_to_deadline(s_, block) : run_late_block(block);
  } else if (s_.deadline - s_.cycles < WaitSkipper::kShortestWait) {
    engine_->run(block);
  } else if (const uint64_t patience = skipper_.patience(cycles()); patience <= first.horizon) {
    skipper_.look(block, cycles());
  } else {
    s_.deadline = std::min(s_.deadline, s_.cycles + patience);
    engine_->run(block);
  }
}

// It may run past the end of a window of effort, but must skip no branch.
void Cpu::run_late_block(Block& block) {
  const bool skips = std::exchange(skipper_.enabled, false);
  s_.deadline = firm_deadline_;
  interpret_to_deadline(s_, block);
  skipper_.enabled = skips;
}

bool Cpu::permit(const Block& block) {
  blocks_.set_executable(mpu_.reach(block.span.first, mpu_mode(), Mpu::kExecute));
  return blocks_.executable(block);
}

void Cpu::hold_in_reset() {
  if (activity_ != Activity::kReset && !booting_) note_reset();
  activity_ = Activity::kReset;
  nvic_.reset();
  systick_.reset();
  attend();
}

// The chip may call this from inside the store that asked for the reset, so the registers wait for boot().
void Cpu::release_reset() {
  alive_at_ = node_.now();
  if (activity_ != Activity::kReset) return;
  activity_ = Activity::kRunning;
  booting_ = true;
  nvic_.pending = nvic_.level;
  idle_until_ = clock_.first_cycle_from(node_.now());
  waking_cycles_ -= std::exchange(wake_latency_, 0);
  attend();
  node_.timeline.rouse();
}

void Cpu::boot() {
  booting_ = event_ = false;
  ++boots_;
  first_fault_.reset();
  sys_ = {};
  mpu_.reset();
  s_.r = {};
  s_.r[kLr] = ~0u;
  s_.s = {};
  s_.at = {};
  set_xpsr(s_, 0);
  s_.fpscr = s_.other_sp = s_.exception = s_.control = s_.basepri = 0;
  s_.primask = s_.faultmask = s_.exclusive = false;
  mode_changed();
  begin_step(nullptr);
  advance_node();
  try {
    s_.r[kSp] = load_vector(0) & ~3u;
    s_.at = {load_vector(4) ^ 1, 0};
  } catch (const Fault& fault) {
    first_fault_ = {fault, 0, false};
    return lock_up("the CPU locked up at reset");
  }
  semihosting_.reset(s_.r[kSp]);
  debug_.was_reset.emit();
}

inline bool Cpu::has_reason_to_wake() const {
  return (waiting_for_event_ && event_) || nvic_.would_preempt(s_, waiting_for_event_);
}

void Cpu::sleep(bool until_event) {
  waiting_for_event_ = until_event;
  if (until_event && std::exchange(event_, false)) return;
  const bool deep = (sys_.scr & kSleepDeep) != 0;
  if (!deep && has_reason_to_wake()) return;
  advance_node();
  activity_ = Activity::kAsleep;
  attend();
  slept.emit(deep);
  reconsider();  // the chip hears even of a deep sleep that ends at once, and reports it as refused
}

void Cpu::resume(unsigned latency) {
  alive_at_ = node_.now();
  if (!asleep()) return;
  activity_ = Activity::kRunning;
  if (waiting_for_event_) event_ = false;
  idle_until_ = clock_.first_cycle_from(alive_at_);
  waking_cycles_ += wake_latency_ = latency;
  node_.timeline.rouse();
}

void Cpu::heed_exceptions() {
  if (activity_ == Activity::kRunning && nvic_.would_preempt(s_, true)) attend();
  if (activity_ == Activity::kAsleep && has_reason_to_wake()) {
    activity_ = Activity::kWaking;
    wake_requested.emit();
  }
}

// The privilege, a mask, the MPU or the FPU's context may have changed.
void Cpu::mode_changed() {
  const uint64_t stamp = mpu_.enabled() ? mpu_.stamp(mpu_mode()) : 0;
  if (std::exchange(pages_stamp_, stamp) != stamp) {
    memory_.close_pages();
    blocks_.set_executable(mpu_.enabled() ? kNowhere : kEverywhere);
    attend();
  }
  const bool has_context = (s_.control & kFloatContext) != 0 || (sys_.fpccr & kAutomatic) == 0;
  s_.fpu_ready = has_context && (sys_.fpccr & kLazyActive) == 0 && fpu_enabled() ? divider_done_ : ~uint64_t{0};
  reconsider();
}

void Cpu::set_irq(unsigned number, bool level) {
  number += kFirstIrq;
  if (number >= nvic_.end || nvic_.level.has(number) == level) return;
  nvic_.level.set(number, level);
  if (level && activity_ != Activity::kReset) pend(number);
}

void Cpu::send_event() {
  event_ = true;
  reconsider();
}

void Cpu::set_flash_timing(const FlashTiming& timing) {
  const FlashTiming before = flash_.timing;
  flash_.configure(timing);
  const bool moved = timing.base != before.base || timing.size != before.size ||
                     timing.aliased_at_zero != before.aliased_at_zero || timing.design != before.design ||
                     timing.line_bytes != before.line_bytes;
  if (moved || (flash_.is_vims() && timing.wait_states != before.wait_states)) blocks_.invalidate();
  blocks_.follow_flash();
  if (moved || (timing.wait_states == 0) != (before.wait_states == 0)) memory_.close_pages();
  attend();
}

void Cpu::invalidate(uint32_t first, uint32_t last) {
  memory_.forget(first, last);
  registers_.forget(first, last);
  blocks_.invalidate(first, last);
  attend();
}

void Cpu::invalidate_code() {
  blocks_.invalidate();
  attend();
}

}  // namespace motevp::cpu
