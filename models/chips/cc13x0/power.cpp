#include "models/chips/cc13x0/power.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "models/chips/cc13x0/chip.h"
#include "models/ip/load_results.h"

namespace motevp::cc13x0 {
namespace {

struct ModuleWiring {
  const char* figure;  // null if its current is in another figure
  size_t domain;
  uint32_t gate_offset;  // of the run-mode register; those for sleep and deep sleep follow it
  unsigned gate_bit;
};

// In the order of Module.
constexpr ModuleWiring kModuleWiring[] = {
    {nullptr, 2, 0x48, 0}, {"timer", 2, 0x54, 0}, {"timer", 2, 0x54, 1}, {"timer", 2, 0x54, 2}, {"timer", 2, 0x54, 3},
    {"uart", 1, 0x6c, 0},  {"ssi", 1, 0x78, 0},   {"ssi", 2, 0x78, 1},   {"i2c", 1, 0x60, 0},   {"aes", 2, 0x3c, 0},
    {"trng", 2, 0x3c, 1},  {"dma", 2, 0x3c, 8},   {"i2s", 2, 0x84, 0},   {nullptr, 0, 0x2c, 0},
};

constexpr const char* kModuleNames[] = {"gpio", "gpt0", "gpt1",   "gpt2", "gpt3", "uart0", "ssi0",
                                        "ssi1", "i2c0", "crypto", "trng", "udma", "i2s",   "rf_core"};
constexpr const char* kDomainNames[] = {"rf", "serial", "peripheral"};

constexpr uint32_t kCpuOn = bit(1);  // in PDCTL1
constexpr uint32_t kRfOn1 = bit(2);
constexpr uint32_t kVimsAlwaysOn = bit(3);
constexpr uint32_t kRequestMicroLdo = bit(0);
constexpr uint32_t kCacheRetention = bits(1, 0);
constexpr uint32_t kWatchdogBit = bit(0);  // in WARMRESET
constexpr uint32_t kWarmAsPin = bit(2);
constexpr uint32_t kAuxForcedOn = bit(0);
constexpr uint32_t kSensorControllerRuns = bit(2);
constexpr uint32_t kPowerDownDisabled = bit(8);
constexpr uint32_t kVimsMode = bits(1, 0);
constexpr uint32_t kVimsCacheMode = 1;
constexpr uint32_t kVimsPrefetch = bit(2);
constexpr unsigned kFlashLineBytes = 8;
constexpr unsigned kMostWaitStates = 15;
constexpr uint32_t kLastModelledEvent = 41;  // of AON_EVENT: the pads and the RTC come first
constexpr unsigned kWatchdogDivisor = 32;
constexpr unsigned kSleepWakeCycles = 2;

unsigned read_wait_states(const Part& part) {
  const Figure& figure = part.figure("flash.wait_states", Unit::kNone);
  if (figure.value() > kMostWaitStates) throw InputError(figure.place, "flash.wait_states may be 15 at most");
  return static_cast<unsigned>(figure.value());
}

}  // namespace

Power::Figures Power::read_figures(const Part& part) {
  Figures figures{part.curve("run.current", Unit::kHertz, Unit::kAmpere),
                  part.current("sleep.current"),
                  part.current("idle.current"),
                  part.current("standby.current.rc"),
                  part.current("standby.current.crystal"),
                  part.current("cache_retention.current"),
                  part.current("shutdown.current"),
                  part.current("crystal.current"),
                  {Current{}, part.current("serial_domain.current"), part.current("peripheral_domain.current")},
                  {},
                  part.duration("idle.wake_time"),
                  part.duration("standby.wake_time"),
                  part.duration("boot.time"),
                  part.duration("domain.start_time"),
                  read_wait_states(part)};
  for (size_t index = 0; index < kModules; ++index) {
    const char* name = kModuleWiring[index].figure;
    if (name != nullptr) figures.module[index] = part.current(std::string(name) + ".current");
  }
  return figures;
}

Power::Power(Node& node, Processor& cpu, Rail& rail, const Part& part, double drift)
    : always_on(node.timeline, {48'000'000, 1}),
      low_frequency(node.timeline, to_hertz(32768 * (1 + drift))),
      watchdog(node.timeline),
      meter(node, "mcu", with_off_state(rail, {"run", "sleep", "standby", "shutdown"})),
      drains(node, meter, rail),
      wakeups(node, {"sleep", "idle", "standby", "shutdown"}),
      oscillators("DDI_0_OSC", node, always_on, part, drift),
      converter(part),
      prcm("PRCM", node, always_on),
      wake_up_control("AON_WUC", node, always_on),
      system_control("AON_SYSCTL", node, always_on),
      event_fabric("AON_EVENT", node, always_on),
      pad_latches("AON_IOC", node, always_on),
      vims("VIMS", node, always_on),
      node_(node),
      cpu_(cpu),
      figures_(read_figures(part)),
      core_load_(meter, rail, "core"),
      run_current_(cpu, part, core_load_, [this] { core_load_.draw(core_current()); }),
      reset_timer_(node.timeline, [this] { reset(); }),
      boot_timer_(node.timeline, [this] {
        enter(Mode::kRun);
        cpu_.release_reset();
      }) {
  rail.require(part.name, part.voltage("supply.minimum"), part.voltage("supply.maximum"));
  divide_cpu_clock(1);
  static_assert(std::size(kModuleNames) == kModules);
  for (const char* name : kModuleNames) {
    Gate& added = gates_.emplace_back(node.timeline);
    added.how_to_power = "switch the domain on in PRCM and wait for PDSTAT0";
    added.set_powered(false);
    module_loads_.emplace_back(meter, rail, name);
  }
  for (const Module module :
       {Module::kGpio, Module::kTimer0, Module::kTimer1, Module::kTimer2, Module::kTimer3, Module::kTrng})
    gate(module).retains_state = true;
  for (size_t domain = 0; domain < kDomains; ++domain) {
    domain_timers_.emplace_back(node.timeline, [this, domain] { set_domain(domain, true); });
    domain_loads_.emplace_back(meter, rail, std::string(kDomainNames[domain]) + "_domain");
  }
  declare_prcm();
  declare_always_on();
  watch_drains();
  node.reporting.connect([this](Results& results) { report(results["mcu"]); });
  oscillators.changed.connect([this] { update(); });
  converter.switched.connect([this] { draw_again(); });
  cpu.slept.connect([this](bool deep) { sleep(deep); });
  cpu.wake_requested.connect([this] {
    wake_wanted_ = true;
    check_wake_up();
  });
  cpu.reset_requested.connect([this] { request_reset(ResetCause::kWarm); });
  rail.switched.connect([this](bool on) { on ? request_reset(ResetCause::kPowerOn) : lose_power(); });
  request_reset(ResetCause::kPowerOn);
}

void Power::declare_prcm() {
  std::map<uint32_t, Reg*> declared;
  for (size_t index = 0; index < kModules; ++index) {
    for (uint32_t mode = 0; mode < 3; ++mode) {
      const bool one_for_all = static_cast<Module>(index) == Module::kRf;
      const uint32_t offset = kModuleWiring[index].gate_offset + (one_for_all ? 0 : 4 * mode);
      Reg*& slot = declared[offset];
      if (slot == nullptr) slot = &prcm.reg("CLKG", offset).writable().resets_to(one_for_all ? 1 : 0);
      gate_registers_[index][mode] = slot;
    }
  }
  Reg& load = prcm.reg("CLKLOADCTL", 0x28).resets_to(bit(1));
  load.after_write([this, &load] {
    if ((load.written() & 1) != 0) load_gates();
  });
  voltage_control_ = &prcm.reg("VDCTL", 0x0c).writable(0x5);
  cpu_divider_ = &prcm.reg("CPUCLKDIV", 0xb8).writable(1);
  timer_divider_ = &prcm.reg("GPTCLKDIV", 0xcc).writable(0xf);
  retention_ = &prcm.reg("RAMRETEN", 0x224).writable(0x7).resets_to(kCacheRetention);
  prcm.reg("VIMSCLKG", 0x30).writable(3).resets_to(3);
  warm_reset_ =
      &prcm.reg("WARMRESET", 0x110).writable(kWarmAsPin).after_read([this] { warm_reset_->clear(kWatchdogBit); });
  Reg& software_reset = prcm.reg("SWRESET", 0x10c);
  software_reset.after_write([this, &software_reset] {
    if ((software_reset.written() & bit(2)) != 0) request_reset(ResetCause::kWarm);
  });
  prcm.keep({0x00, 0x04, 0x08, 0xc8, 0xd0, 0xd4, 0xd8, 0xdc, 0x1d0, 0x1e0});

  const auto switch_all = [this] { switch_domains(); };
  domain_control0_ = &prcm.reg("PDCTL0", 0x12c).writable(0x7).after_write(switch_all);
  domain_control1_ = &prcm.reg("PDCTL1", 0x17c).writable(0xe).resets_to(kCpuOn | kVimsAlwaysOn).after_write(switch_all);
  Reg& status0 = prcm.reg("PDSTAT0", 0x140).steady().reads_as([this] {
    return (domain_on_[kRfDomain] ? 1U : 0U) | (domain_on_[kSerialDomain] ? 2U : 0U) |
           (domain_on_[kPeripheralDomain] ? 4U : 0U);
  });
  Reg& status1 =
      prcm.reg("PDSTAT1", 0x194).steady().reads_as([this] { return 0x1aU | (domain_on_[kRfDomain] ? kRfOn1 : 0); });

  // Each bit of those four also has a register to itself.
  const auto alias = [this](uint32_t offset, Reg& whole, unsigned position) {
    Reg& single = prcm.reg("PD", offset).steady().reads_as([&whole, position] { return whole.peek() >> position & 1; });
    single.after_write(
        [this, &whole, &single, position] { prcm.serve_write(whole, single.written() << position, bit(position)); });
  };
  for (unsigned index = 0; index < 3; ++index) {
    alias(0x130 + 4 * index, *domain_control0_, index);
    alias(0x144 + 4 * index, status0, index);
    alias(0x184 + 4 * index, *domain_control1_, index + 1);
  }
  alias(0x198, status1, 4);
  alias(0x19c, status1, 2);
  alias(0x1a0, status1, 1);
  alias(0x1a4, status1, 3);
}

void Power::declare_always_on() {
  aux_control_ = &wake_up_control.reg("AUXCTL", 0x10).writable(0x7).after_write([this] {
    aux_forced_on.set(aux_control_->any(kAuxForcedOn));
    if (!aux_control_->rose(kSensorControllerRuns)) return;
    node_.warn("unmodelled-peripheral", "AUX_SCE",
               fmt::format("the sensor controller was started at {}, but it is not modelled", node_.where()));
  });
  shutdown_ = &wake_up_control.reg("SHUTDOWN", 0x18).writable(1);
  wake_up_control0_ = &wake_up_control.reg("CTL0", 0x20).writable(kPowerDownDisabled);
  wake_up_control.reg("PWRSTAT", 0x14).reads_as([this] { return aux_control_->any(kAuxForcedOn) ? 0x36U : 0x212U; });
  wake_up_control.keep({0x00, 0x04, 0x08, 0x0c, 0x24, 0x30, 0x34, 0x38, 0x40, 0x44});

  converter.attach(system_control.reg("PWRCTL", 0x00));
  Reg& reset_control = system_control.reg("RESETCTL", 0x04).writable(0xff0);
  reset_control.reads_as([this, &reset_control] {
    constexpr std::array<uint32_t, 6> kByCause = {0, bit(15) | bit(14), 0xc, 0xe, 0xe, 0xe};
    return reset_control.value() | kByCause[static_cast<size_t>(reset_cause_)];
  });
  reset_control.after_write([this, &reset_control] {
    if ((reset_control.written() & bit(31)) != 0) request_reset(ResetCause::kSystem);
  });
  sleep_control_ = &system_control.reg("SLEEPCTL", 0x08).writable(1).after_write([this] { latch_pads(); });
  latches_open_ = &pad_latches.reg("IOCLATCH", 0x0c).writable(1).resets_to(1).after_write([this] { latch_pads(); });
  pad_latches.keep({0x00, 0x04, 0x08, 0x10});

  wake_up_select_ = &event_fabric.reg("MCUWUSEL", 0x00).writable(0x3f3f3f3f).resets_to(0x3f3f3f3f);
  event_select_ = &event_fabric.reg("EVTOMCUSEL", 0x08).writable(0x3f3f3f).resets_to(0x2b2b2b);
  event_fabric.keep({0x04, 0x0c});

  vims_control_ = &vims.reg("CTL", 0x04).writable(0x6000003f).after_write([this] { apply_flash_timing(true); });
  vims.reg("STAT", 0x00).reads_as([this] { return vims_control_->value() & 0x33; });
}

void Power::latch_pads() { pads_frozen.emit(!sleep_control_->any(1) || !latches_open_->any(1)); }

bool Power::programmable_event(unsigned number) const {
  const uint32_t event = event_select_->value() >> (8 * number) & 0x3f;
  return event <= kLastModelledEvent && (always_on_events() >> event & 1) != 0;
}

void Power::load_gates() {
  for (size_t mode = 0; mode < enabled_.size(); ++mode) {
    enabled_[mode] = 0;
    for (size_t index = 0; index < kModules; ++index) {
      if (gate_registers_[index][mode]->any(bit(kModuleWiring[index].gate_bit))) enabled_[mode] |= bit(index);
    }
  }
  if (cpu_divisor_ != 1 + cpu_divider_->value()) divide_cpu_clock(1 + cpu_divider_->value());
  timer_divisor_ = 1U << std::min(timer_divider_->value(), 8U);
  update();
}

void Power::switch_domains() {
  for (size_t domain = 0; domain < kDomains; ++domain) {
    const bool wanted = domain_control0_->any(bit(domain)) || (domain == kRfDomain && domain_control1_->any(kRfOn1));
    Timer& timer = domain_timers_[domain];
    if (!wanted) {
      timer.cancel();
      if (domain_on_[domain]) set_domain(domain, false);
    } else if (!domain_on_[domain] && !timer.armed()) {
      timer.after(figures_.domain_start);
    }
  }
}

void Power::set_domain(size_t domain, bool on) {
  domain_on_[domain] = on;
  domain_loads_[domain].draw(on ? converter.active(figures_.domain[domain]) : Current{});
  for (size_t index = 0; index < kModules; ++index) {
    if (kModuleWiring[index].domain == domain) gates_[index].set_powered(on);
  }
  update();
}

void Power::divide_cpu_clock(unsigned divisor) {
  cpu_divisor_ = divisor;
  run_current_.set(figures_.run.current_at(48e6 / divisor), figures_.sleep);
}

void Power::apply_flash_timing(bool cache_powered) {
  FlashTiming timing;
  timing.size = Cc13x0::kFlashSize;
  timing.wait_states = figures_.wait_states;
  timing.prefetch = vims_control_->any(kVimsPrefetch);
  timing.instruction_cache = cache_powered && vims_control_->get(kVimsMode) == kVimsCacheMode;
  timing.line_bytes = kFlashLineBytes;
  timing.design = FlashTiming::Design::kVims;
  cpu_.set_flash_timing(timing);
}

Power::Obstacle Power::what_blocks_standby() const {
  if (domain_control0_->any(bit(kRfDomain)) || domain_control1_->any(kRfOn1))
    return {"the RF core's power domain is on", "clear RFC_ON in PDCTL0 and PDCTL1"};
  if (domain_control0_->any(bit(kSerialDomain))) return {"the serial power domain is on", "clear SERIAL_ON in PDCTL0"};
  if (domain_control0_->any(bit(kPeripheralDomain)))
    return {"the peripheral power domain is on", "clear PERIPH_ON in PDCTL0"};
  const auto clocked_in_deep_sleep = [this](Module module) {
    return (enabled_[2] & bit(static_cast<unsigned>(module))) != 0;
  };
  if (clocked_in_deep_sleep(Module::kDma) || clocked_in_deep_sleep(Module::kCrypto))
    return {"the uDMA or the AES engine has its clock in deep sleep", "clear SECDMACLKGDS, and write CLKLOADCTL"};
  if (aux_control_->any(kAuxForcedOn)) return {"AUXCTL.AUX_FORCE_ON is set", "clear that bit"};
  if (wake_up_control0_->any(kPowerDownDisabled)) return {"AON_WUC's CTL0.PWR_DWN_DIS is set", "clear that bit"};
  if (oscillators.crystal_powered()) return {"the 24 MHz crystal is running", "switch to the RC oscillator first"};
  return {};
}

void Power::sleep(bool deep) {
  wake_wanted_ = false;
  if (!deep) {
    obstacle_ = {"SLEEPDEEP is clear", "set it in the CPU's SCR, and switch the power domains off"};
    enter(Mode::kSleep);
  } else if (shutdown_->any(1)) {
    cpu_.hold_in_reset();
    pads_frozen.emit(true);
    domain_control0_->store(0);
    domain_control1_->store(0);
    switch_domains();
    enter(Mode::kShutdown);
    check_wake_up();
  } else if (domain_control1_->any(kCpuOn)) {
    obstacle_ = {"the CPU's power domain is on", "clear CPU_ON in PDCTL1 before each sleep"};
    enter(Mode::kDeepSleep);
  } else if (!voltage_control_->any(kRequestMicroLdo)) {
    obstacle_ = what_blocks_standby();  // which is why an operating system did not ask for it
    if (obstacle_.cause == nullptr) obstacle_ = {"the micro-LDO is not requested", "set ULDO in PRCM's VDCTL"};
    enter(Mode::kIdle);
  } else if (obstacle_ = what_blocks_standby(); obstacle_.cause != nullptr) {
    const char* obstacle = obstacle_.cause;
    ++refused_standbys_;
    if (!node_.warn_again("standby-blocked", obstacle)) {
      node_.warn(
          "standby-blocked", obstacle,
          fmt::format("the firmware asked for standby at {}, but {}, so the chip only idles", node_.where(), obstacle));
    }
    enter(Mode::kIdle);
  } else {
    if (!retention_->any(kCacheRetention)) apply_flash_timing(false);
    enter(Mode::kStandby);
  }
}

void Power::check_wake_up() {
  if (mode_ == Mode::kShutdown) {
    if (reset_timer_.armed() || !shutdown_wake_pin()) return;
    wakeups.count_wakeup(kFromShutdown);
    request_reset(ResetCause::kShutdown);
    return;
  }
  if (!wake_wanted_) return;
  if (mode_ == Mode::kStandby) {
    uint64_t selected = 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
      selected |= uint64_t{1} << (wake_up_select_->value() >> shift & 0x3f);
    if ((always_on_events() & selected) == 0) {
      if (node_.warn_again("wake-ignored", "MCUWUSEL")) return;
      node_.warn(
          "wake-ignored", "MCUWUSEL",
          "an interrupt came in standby, but the chip sleeps on because AON_EVENT's MCUWUSEL does not select its "
          "event");
      return;
    }
  }
  wake();
}

void Power::wake() {
  wake_wanted_ = false;
  const Mode from = mode_;
  wakeups.count_wakeup(from == Mode::kStandby ? kFromStandby : from == Mode::kIdle ? kFromIdle : kFromSleep);
  domain_control1_->set(kCpuOn);
  enter(Mode::kRun);
  if (from == Mode::kStandby) apply_flash_timing(true);
  if (from == Mode::kStandby || from == Mode::kIdle) {
    cpu_.resume(cpu_.clock.cycles_covering(from == Mode::kIdle ? figures_.idle_wake : figures_.standby_wake));
  } else {
    cpu_.resume(kSleepWakeCycles);
  }
}

void Power::request_reset(ResetCause cause) {
  const bool warm = cause == ResetCause::kWarm || cause == ResetCause::kWatchdog;
  reset_cause_ = warm && warm_reset_->any(kWarmAsPin) ? ResetCause::kWarmAsPin : cause;
  reset_timer_.after(0);
}

void Power::reset() {
  cpu_.hold_in_reset();
  wake_wanted_ = false;
  mode_ = Mode::kBoot;
  if (reset_cause_ != ResetCause::kPowerOn && reset_cause_ != ResetCause::kShutdown) ++resets_;
  for (Peripheral* bank : std::array<Peripheral*, 7>{&oscillators, &prcm, &wake_up_control, &system_control,
                                                     &event_fabric, &pad_latches, &vims}) {
    bank->reset();
  }
  switch_domains();
  load_gates();
  converter.reset();
  apply_flash_timing(false);
  warm_reset_->set(kWatchdogBit, reset_cause_ == ResetCause::kWatchdog);
  sleep_control_->set(1, reset_cause_ != ResetCause::kShutdown);  // the boot code does that
  latch_pads();
  aux_forced_on.set(false);
  resetting.emit(reset_cause_);
  boot_timer_.after(figures_.boot);
}

void Power::lose_power() {
  power_lost.emit();
  reset_cause_ = ResetCause::kPowerOn;
  reset();
  reset_timer_.cancel();
  boot_timer_.cancel();
  enter(Mode::kOff);
}

void Power::set_radio_covers_idle(bool covers) {
  if (std::exchange(radio_covers_idle_, covers) != covers) core_load_.draw(core_current());
}

void Power::enter(Mode mode) {
  mode_ = mode;
  update();
}

Current Power::standby_current() const {
  return oscillators.low_frequency_crystal() ? figures_.standby_crystal : figures_.standby_rc;
}

Current Power::core_current() const {
  Current current = figures_.sleep;
  switch (mode_) {
    case Mode::kOff: return {};
    case Mode::kShutdown: return figures_.shutdown;
    case Mode::kStandby:
      return converter.standby(standby_current() +
                               (retention_->any(kCacheRetention) ? figures_.cache_retention : Current{}));
    case Mode::kBoot: current = figures_.run.current_at(48e6 / cpu_divisor_); break;
    case Mode::kRun: current = run_current_.current(); break;
    case Mode::kIdle: current = figures_.idle; break;
    case Mode::kSleep:
    case Mode::kDeepSleep: break;
  }
  if (!radio_covers_idle_)
    return converter.active(oscillators.crystal_powered() ? current + figures_.crystal : current);
  if (current.nanoamps <= figures_.idle.nanoamps) return {};
  const Current rest = current - figures_.idle;
  return converter.active(current.assumed != 0 ? rest.as_assumed() : Current{rest.nanoamps, 0, rest.makeup});
}

void Power::draw_again() {
  core_load_.draw(core_current());
  for (size_t domain = 0; domain < kDomains; ++domain) {
    if (domain_on_[domain]) domain_loads_[domain].draw(converter.active(figures_.domain[domain]));
  }
  for_each_bit(drawing_,
               [this](unsigned index) { module_loads_[index].draw(converter.active(figures_.module[index])); });
}

void Power::update() {
  const Hertz system = oscillators.system_rate();
  const bool awake = mode_ == Mode::kBoot || mode_ == Mode::kRun;
  const bool clocked = mode_ != Mode::kStandby && mode_ != Mode::kShutdown && mode_ != Mode::kOff;
  const Hertz cpu_rate = clocked && mode_ != Mode::kIdle ? Hertz{system.num, system.den * cpu_divisor_} : Hertz{};
  cpu_.clock.retune(cpu_rate);
  cpu_.systick_reference.retune(cpu_rate);
  watchdog.clock.retune(clocked ? Hertz{system.num, system.den * kWatchdogDivisor} : Hertz{});

  const uint32_t enabled = enabled_[awake ? 0 : mode_ == Mode::kSleep ? 1 : 2];
  uint32_t drawing = 0;
  for (size_t index = 0; index < kModules; ++index) {
    const bool running = gates_[index].powered() && (enabled & bit(index)) != 0;
    const auto module = static_cast<Module>(index);
    const unsigned divisor = module >= Module::kTimer0 && module <= Module::kTimer3 ? timer_divisor_ : 1;
    gates_[index].clock.retune(running ? Hertz{system.num, system.den * divisor} : Hertz{});
    if (running) drawing |= bit(index);
  }
  meter.enter(awake                     ? State::kRun
              : clocked                 ? State::kSleep
              : mode_ == Mode::kStandby ? State::kStandby
              : mode_ == Mode::kOff     ? State::kOff
                                        : State::kShutdown);
  core_load_.draw(core_current());
  for_each_bit(std::exchange(drawing_, drawing) ^ drawing, [&](unsigned index) {
    module_loads_[index].draw((drawing & bit(index)) != 0 ? converter.active(figures_.module[index]) : Current{});
  });
}

void Power::watch_drains() {
  const auto is_in = [this](State state) { return meter.state() == static_cast<size_t>(state); };
  const auto explain = [this, is_in]() -> Drains::Explanation {
    if (!is_in(State::kSleep) && !converter.on_in_standby()) {
      return {"converter", "the DC/DC converter is off in standby", "clear DCDC_RECHARGE in the CCFG's MODE_CONF"};
    }
    if (!is_in(State::kSleep)) return {"cache", "the cache keeps its contents in standby", "clear VIMS in RAMRETEN"};
    return {"no standby", fmt::format("the chip is kept from standby, as {}", obstacle_.cause), obstacle_.fix};
  };
  drains.watch(core_load_, explain, [this, is_in] {
    return is_in(State::kSleep) || is_in(State::kStandby) ? standby_current() : core_load_.asked();
  });
  for (const Load& load : module_loads_) drains.watch_clock(load, "clear its gates in PRCM, and write CLKLOADCTL");
  for (size_t domain = 0; domain < kDomains; ++domain) {
    drains.watch(domain_loads_[domain], [this, domain]() -> Drains::Explanation {
      return {domain_loads_[domain].name(), fmt::format("the {} power domain is on", kDomainNames[domain]),
              "switch it off in PDCTL0"};
    });
  }
}

void Power::report(Results& results) const {
  std::vector<const Load*> clocks;
  for (const Load& load : module_loads_) clocks.push_back(&load);
  report_loads(meter, clocks, results);
  wakeups.report(results);
  results["refused_standbys"].set(refused_standbys_);
  results["resets"].set(resets_);
}

}  // namespace motevp::cc13x0
