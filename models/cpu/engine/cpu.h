// An ARMv7-M processor with no SystemC in it. CortexM puts it on a TLM bus. See docs/cpu.md.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>

#include "models/cpu/engine/block_cache.h"
#include "models/cpu/engine/debug.h"
#include "models/cpu/engine/known_registers.h"
#include "models/cpu/engine/semihosting.h"
#include "models/cpu/engine/wait_skipper.h"
#include "models/cpu/engine/work_gauge.h"
#include "models/cpu/isa/timing.h"
#include "models/cpu/system/mpu.h"
#include "models/cpu/system/nvic.h"
#include "models/cpu/system/systick.h"
#include "models/kernel/clock.h"
#include "models/kernel/node.h"
#include "models/ports/processor_signals.h"

namespace motevp::cpu {

class Cpu final : public Executor, Pinned {
 public:
  struct Config {
    Model model = Model::kM4;
    unsigned irq_count = 82;
    unsigned priority_bits = 4;
    ProcessorSignals* signals = nullptr;  // those that it emits; without them, it has its own
  };

  // It makes itself the node's executor, and starts held in reset.
  Cpu(Node& node, Clock& clock, Clock& systick_reference, Bus& bus, const Config& config);

  bool running() const override { return activity_ == Activity::kRunning && clock_.running(); }
  void run() override;
  Nanos next_start() const override { return booting_ ? 0 : clock_.time_of(s_.cycles); }
  bool waiting() const override { return gauge_.in_long_wait(skipper_.effects()); }

  // As in Processor.
  void set_irq(unsigned number, bool level);
  void send_event();
  void raise_nmi() { pend(kNmi); }
  std::function<std::string(uint32_t)> explain_absence;  // see Processor
  void set_flash_timing(const FlashTiming& timing);
  void follow_code(CodeActivity::Follower follower);
  void hold_in_reset();
  void release_reset();
  void resume(unsigned latency);
  Signal<bool>& slept;
  Signal<>& wake_requested;
  Signal<>& reset_requested;
  // These addresses no longer lead where they did, or their contents have changed.
  void invalidate(uint32_t first, uint32_t last);

  // In the middle of an instruction, these three are as they were at its start.
  uint32_t pc() const { return (current_ != nullptr ? current_->at : s_.at).pc & ~1u; }
  uint64_t cycles() const { return clock_cycle() - idle_cycles_; }  // without those asleep or in reset
  uint64_t instructions() const { return s_.instructions + (current_ != nullptr ? current_->index : 0); }
  Model model() const { return model_; }
  bool asleep() const { return activity_ == Activity::kAsleep || activity_ == Activity::kWaking; }
  Nanos last_sign_of_life() const { return alive_at_; }  // when it last woke, or wrote to a peripheral
  Debug& debug() { return debug_; }
  Semihosting& semihosting() { return semihosting_; }

  // For a profiler, between instructions. The current lags behind the code, so the last gives what a stretch of code
  // with that data takes beyond what was drawn meanwhile.
  EffortCounts effort_counts() const {
    return {cycles(), waking_cycles_ - wake_latency_, instructions(), s_.effort, flash_.reads};
  }
  std::optional<double> sample_data();  // see data_sample.h
  double joules_beyond_drawn(const EffortCounts& stretch, double bits) const;

  // Executes every instruction in the interpreter: the reference for the faster ways.
  void use_reference();
  // Tells waits from work, for a run that has a budget. A wait may last a life, so the interpreter then skips them too.
  void gauge_work();

  // For engines. The first is the interpreter.
  void set_engine(std::unique_ptr<Engine> engine);
  Engine& engine() { return *engine_; }
  State& state() { return s_; }
  BlockCache& blocks() { return blocks_; }
  WaitSkipper& wait_skipper() { return skipper_; }
  Flash& flash() { return flash_; }
  AddressSpace& memory() { return memory_; }
  // The part of a memory around `address` that may be reached without a check, until the pages are closed. That
  // never happens unless the block that is running is left.
  std::optional<Region> open_region(uint32_t address);
  // Does all of any instruction, or of a `general` micro-op, in the block that is running. True if the engine is to go
  // on with the next micro-op; otherwise the block has been left.
  bool execute(const MicroOp& op);
  // The same for a kLoad or kStore that is not `general`, by a shorter way if it goes to a register.
  bool execute_single(const MicroOp& op);

 private:
  friend class Debug;

  enum class Activity { kReset, kRunning, kAsleep, kWaking };
  enum Scr : uint32_t { kSleepOnExit = 1u << 1, kSleepDeep = 1u << 2, kEventOnPend = 1u << 4 };
  enum Ccr : uint32_t {
    kThreadWhileActive = 1u << 0,
    kUserMayPend = 1u << 1,
    kTrapUnaligned = 1u << 3,
    kTrapDivision = 1u << 4,
    kIgnoreUrgentBusFaults = 1u << 8,
    kAlignStack = 1u << 9,
  };
  enum Fpccr : uint32_t { kLazyActive = 1u << 0, kLazyUser = 1u << 1, kLazyEnabled = 1u << 30, kAutomatic = 1u << 31 };

  // The registers of the private peripheral bus that only hold a value.
  struct SystemRegisters {
    uint32_t vtor = 0, scr = 0, ccr = kAlignStack, actlr = 0;
    uint32_t cfsr = 0, hfsr = 0, dfsr = 0, mmfar = 0, bfar = 0;
    uint32_t cpacr = 0, fpccr = kAutomatic | kLazyEnabled, fpcar = 0, fpdscr = 0;
    uint32_t demcr = 0, dwt_ctrl = 0, itm_ter = 0, itm_tpr = 0, itm_tcr = 0;
    uint32_t cyccnt = 0;  // while it counts, less cycles()
  };

  // How one transfer is made.
  struct Access {
    Direction direction;
    Mpu::Mode mode;
    Cause denied = Cause::kAccessDenied;
    Cause failed = Cause::kPreciseError;
  };

  struct FaultRecord {
    Fault fault;
    uint32_t pc;
    bool escalated;
  };

  // cpu.cpp: time, sleep and reset.
  uint64_t clock_cycle() const { return s_.cycles + (current_ != nullptr ? current_->start : 0); }
  void attend() { s_.deadline = 0; }
  void begin_step(const MicroOp* op) {
    current_ = op;
    step_start_ = clock_cycle();
    bus_wait_ = 0;
  }
  // An earlier transfer of the same instruction may have armed a timer for this very instant, but for none before it.
  void advance_node() { node_.timeline.advance_to(std::min(clock_.time_of(step_start_), node_.timeline.next_event())); }
  uint64_t event_cycle() {
    const Nanos time = node_.timeline.horizon();
    if (time != event_time_ || time == 0) event_cycle_ = clock_.first_cycle_from(event_time_ = time);
    return event_cycle_;
  }
  uint64_t cycle_from(Nanos time) const { return time == kNever ? ~uint64_t{0} : clock_.first_cycle_from(time); }
  void stop_for_gauge();
  void stop_for_effort();
  void tidy_blocks();
  void advance();
  void run_late_block(Block& block);
  void run_block();
  bool permit(const Block& block);
  [[gnu::cold]] void boot();
  void sleep(bool until_event);
  bool has_reason_to_wake() const;
  void reconsider() {  // an exception may have become due
    if (nvic_.any_waiting() || waiting_for_event_) heed_exceptions();
  }
  void heed_exceptions();
  void mode_changed();
  void invalidate_code();

  // execute.cpp: instructions.
  bool confirm_source(const MicroOp& op);
  bool execute_sleep(const MicroOp& op);
  bool execute_other(const MicroOp& op);
  bool perform(const MicroOp& op);
  bool perform_multiple(const MicroOp& op);
  bool perform_branch(const MicroOp& op);
  bool perform_system(const MicroOp& op);
  bool perform_bkpt(const MicroOp& op);
  bool perform_hook(const MicroOp& op);
  void perform_float(const MicroOp& op);
  void skip_turns(const MicroOp& op);
  bool leave(const MicroOp& before) {
    leave_before(s_, before);
    current_ = nullptr;
    return false;
  }
  [[gnu::cold]] bool abandon(const MicroOp& op, const Fault& fault);
  bool branch(const MicroOp& op, uint32_t target);
  bool exchange(const MicroOp& op, uint32_t target);
  uint32_t read_special(unsigned number);
  void write_special(unsigned number, unsigned mask, uint32_t value);
  void write_control(uint32_t value);

  // access.cpp: single transfers, and the way of any transfer to memory.
  bool perform_transfer(const MicroOp& op);
  bool load_single(const MicroOp& op, uint32_t address);
  bool store_single(const MicroOp& op, uint32_t address);
  bool execute_unusual(const MicroOp& op, uint32_t address);
  bool load_stored(const MicroOp& op, uint32_t address, const DirectRegister& known);
  bool finish_reading(const MicroOp& op, uint32_t address, RegisterBank::Answer answer, Nanos wait);
  bool repeat_load(const MicroOp& op);
  bool store_register(const MicroOp& op, uint32_t address, const DirectRegister& known);
  bool load_register(const MicroOp& op, uint32_t address, const DirectRegister& known);
  bool store_to_nvic(const MicroOp& op, uint32_t address);
  template <Direction kDirection>
  bool execute_on_register(const MicroOp& op, uint32_t address);
  void finish_single(const MicroOp& op);
  void finish_load(const MicroOp& op, uint32_t value);
  Mpu::Mode mpu_mode() const;
  uint32_t load(uint32_t address, unsigned width);
  uint32_t load_vector(uint32_t address);
  void store(uint32_t address, unsigned width, uint32_t value);
  uint32_t transfer(const Access& access, uint32_t address, unsigned width, uint32_t value = 0);
  void screen(const Access& access, uint32_t address, unsigned width);
  [[gnu::cold]] uint32_t report_bus_error(const Access& access, uint32_t address);
  bool route(const Access& access, uint32_t address, unsigned width, uint32_t& value);
  bool route_bit(const Access& access, uint32_t address, unsigned width, uint32_t& value);
  bool route_to_bus(Direction direction, uint32_t address, unsigned width, uint32_t& value);
  bool use_bus(Direction direction, uint32_t address, unsigned width, uint32_t& value);  // the same, inlined
  uint64_t wait_on_bus(Nanos wait);
  void open_page(const Access& access, const Region& region, uint32_t address);
  size_t debug_access(Direction direction, uint32_t address, uint8_t* data, size_t size);

  // exceptions.cpp: entry, return and faults.
  void set_pending(unsigned number) {
    if ((sys_.scr & kEventOnPend) != 0 && !nvic_.pending.has(number)) event_ = true;
    nvic_.pending.set(number);
  }
  void pend(unsigned number) {
    set_pending(number);
    reconsider();
  }
  [[gnu::cold]] void raise(const Fault& fault);
  bool handling_fault() const;
  std::string fault_story() const;
  void lock_up(const std::string& ending);
  bool stop_at_absence(const Fault& fault);
  void halt_on_fault(const std::string& cause);
  [[gnu::cold]] void note_spin();
  void note_reset();
  void enter_exception(unsigned number);
  void push_frame();
  void activate(unsigned number);
  void return_from_exception(uint32_t code);
  void pop_frame(uint32_t code);
  void chain(uint32_t code);
  void prepare_fpu();
  void save_float_context(const Access& access, uint32_t address);
  bool fpu_enabled() const;

  // system_registers.cpp: the private peripheral bus.
  bool access_system(const Access& access, uint32_t address, unsigned width, uint32_t& value);
  uint32_t peek_system(uint32_t address) const;
  uint32_t peek_nvic(uint32_t offset) const;
  uint32_t peek_icsr() const;
  void write_system(uint32_t address, uint32_t value, uint32_t lanes);
  void write_nvic(uint32_t offset, uint32_t value);  // from the first set-enable register
  void write_priorities(unsigned first, uint32_t value, uint32_t lanes);
  void write_trace(uint32_t address, uint32_t value, uint32_t lanes);
  bool counting_cycles() const;
  uint32_t counted_cycles() const;

  State s_{};
  Flash flash_;
  Node& node_;
  Clock& clock_;
  Bus& bus_;
  const Model model_;
  const TimingTable& timing_;
  AddressSpace memory_;
  Debug debug_{*this};
  EffortGauge effort_;
  BlockCache blocks_;
  std::unique_ptr<Engine> engine_;
  WaitSkipper skipper_{s_, flash_, blocks_, memory_};
  WorkGauge gauge_;
  Nvic nvic_;
  SysTick systick_;
  Mpu mpu_;
  SystemRegisters sys_;
  Semihosting semihosting_;
  KnownRegisters registers_;
  ProcessorSignals own_signals_;

  Activity activity_ = Activity::kReset;
  bool booting_ = false;
  bool event_ = false;
  bool waiting_for_event_ = false;
  Nanos alive_at_ = 0;
  uint64_t boots_ = 0;
  uint64_t idle_until_ = 0;
  unsigned wake_latency_ = 0;
  uint64_t waking_cycles_ = 0;  // with `wake_latency_`
  uint64_t idle_cycles_ = 0;
  uint64_t firm_deadline_ = 0;  // State::deadline, but for the end of a window of effort

  Nanos event_time_ = 0;  // event_cycle_ is for this time; zero if it is not known
  uint64_t event_cycle_ = 0;
  struct {
    Nanos time;
    uint64_t cycles;
  } last_wait_{};  // of the bus, at the clock's present rate

  const MicroOp* current_ = nullptr;  // inside execute()
  uint64_t step_start_ = 0;           // the cycle at which the instruction or exception entry began
  Nanos bus_wait_ = 0;                // from the node's time to the end of its transfers so far
  HostOffset touched_ = 0;            // the memory that the last of them went to
  uint64_t pages_stamp_ = 0;
  uint64_t divider_done_ = 0;
  uint64_t entered_at_ = 0;  // the cycle at which the last exception entry ended

  std::optional<FaultRecord> first_fault_;
  unsigned fault_resets_ = 0;  // in a row
};

}  // namespace motevp::cpu
