#include "models/chips/cc13x0/chip.h"

#include <algorithm>
#include <charconv>
#include <tuple>

#include "models/bus/memory.h"
#include "models/bus/router.h"
#include "models/bus/unmodelled.h"
#include "models/chips/cc13x0/peripherals.h"
#include "models/chips/cc13x0/rf_core.h"
#include "models/chips/cc13x0/rom.h"
#include "models/chips/cc13x0/timers.h"
#include "models/kernel/nearest.h"

namespace motevp {
namespace {

using cc13x0::Module;
using cc13x0::ResetCause;

enum Irq : unsigned {
  kGpioIrq = 0,
  kI2cIrq = 1,
  kRf1Irq = 2,
  kRtcIrq = 4,
  kUartIrq = 5,
  kSsi0Irq = 7,
  kSsi1Irq = 8,
  kRf0Irq = 9,
  kRfHardwareIrq = 10,
  kRfAcknowledgeIrq = 11,
  kWatchdogIrq = 14,
  kTimer0Irq = 15,
  kCryptoIrq = 23,
  kDmaIrq = 24,
  kDmaErrorIrq = 25,
  kSoftwareIrq = 27,
  kAuxIrq = 28,
  kAlwaysOnIrq = 29,
  kProgrammableIrq = 30,
  kAdcIrq = 32,
  kTrngIrq = 33,
};

constexpr uint32_t kPage = 0x1000;
constexpr uint32_t kUnbufferedAlias = 0x2000'0000;  // each peripheral appears again this much higher

// In FCFG1.
constexpr size_t kUserId = 0x294;
constexpr size_t kIeeeAddress = 0x2f0;
constexpr size_t kDeviceId = 0x318;
constexpr size_t kFactoryRevision = 0x31c;
constexpr size_t kPadCount = 0x344;
constexpr size_t kMinorRevision = 0x0a0;
constexpr size_t kBluetoothAddress = 0x2e8;
constexpr size_t kAdcGains = 0x35c;  // with the fixed reference, then with the supply
constexpr size_t kAdcOffsets = 0x368;
constexpr size_t kSectorsWritable = 0xff0;  // in the CCFG
constexpr uint32_t kFlashAlias = 0xa000'0000;

struct PackageWiring {
  const char* name;
  uint32_t code;  // in USER_ID
  uint32_t pads;
  size_t first_analog_pad;  // AUXIO7
  size_t analog_pads;
};
constexpr PackageWiring kPackages[] = {{"rgz", 2, 30, 23, 8}, {"rhb", 1, 15, 7, 8}, {"rsm", 0, 10, 5, 5}};

const PackageWiring& wiring_of(std::string_view package) {
  const auto* found =
      std::find_if(std::begin(kPackages), std::end(kPackages), [&](const auto& each) { return package == each.name; });
  return found == std::end(kPackages) ? kPackages[0] : *found;
}

template <bool kDualBand>
std::unique_ptr<Chip> make_cc13x0(const char* name, ChipSetup& setup) {
  return std::make_unique<Cc13x0>(
      name, setup.node, setup.cpu, setup.power.main_rail(), setup.part, *setup.radio_part, std::move(setup.antenna),
      Cc13x0::Config{setup.address, setup.drift, setup.address_byte, kDualBand, setup.package, setup.radio_name});
}

}  // namespace

ChipKind Cc13x0::description(const std::string& name) {
  ChipKind kind;
  kind.name = kind.part = name;
  kind.family = "cc13x0";
  kind.title = upper_case(name);
  for (size_t pin = 0; pin < cc13x0::Pads::kCount; ++pin) kind.pins.push_back("DIO" + std::to_string(pin));
  const auto pads = [&kind](int first, int last) {
    return std::vector<std::string>(kind.pins.begin() + first, kind.pins.begin() + last + 1);
  };
  kind.packages = {{"rgz", pads(1, 30)}, {"rhb", pads(0, 14)}, {"rsm", pads(0, 9)}};
  kind.buses = {{"i2c0", Pinout::Protocol::kI2c}, {"ssi0", Pinout::Protocol::kSpi}, {"ssi1", Pinout::Protocol::kSpi}};
  kind.uarts = {{"uart0", "DIO3", "DIO2"}};
  kind.cpu = "cortex-m3";
  kind.irq_count = kIrqCount;
  kind.priority_bits = kPriorityBits;
  kind.flash_size = kFlashSize;
  kind.radio = {name + "-radio", "cc13x0-radio", Modulation::kFsk};
  kind.has_aes = true;
  kind.standby_keeps_ram = true;
  kind.make = name == "cc1350" ? make_cc13x0<true> : make_cc13x0<false>;
  return kind;
}

struct Cc13x0::Inside {
  // An input of the NVIC, which a board's own lines may share with a peripheral.
  struct IrqWire {
    bool own_raised = false;
    int others_raised = 0;

    bool level() const { return own_raised || others_raised != 0; }
  };

  Inside(Node& owner, Processor& processor, Rail& rail, const Part& mcu, const Part& radio,
         std::unique_ptr<Antenna> antenna, const Config& config)
      : node(owner),
        cpu(processor),
        power(node, cpu, rail, mcu, config.drift),
        nets(node, power.meter, rail, mcu, power.drains, "clear IE in their IOCFG, or give them a pull"),
        pads(node, power.always_on, power.gate(Module::kGpio), nets, mcu),
        rom("ROM", node, power, rail, mcu, flash, memory),
        rf_core("RFC_DBELL", node, power, rtc, rail, radio, std::move(antenna), memory, config.addressed,
                config.radio_name) {
    cpu.bus().bind(router.initiators);
    map_memories(config);
    map_system();
    map_flash_control();
    map_peripherals(rail, mcu);
    map_aux(rail, mcu, config);
    connect_power();
  }

  void map_memories(const Config& config) {
    const auto map = [this](uint32_t base, Memory& target, bool is_ram) {
      router.map(base, target.size(), target.socket);
      memory.add(base, target.data(), target.size(), is_ram);
    };
    map(0x2000'0000, sram, true);
    map(0x0000'0000, flash, false);
    map(0x1100'0000, cache_ram, true);
    map(0x2100'0000, radio_ram, true);
    map(0x400e'0000, aux_ram, true);
    map(0x5000'1000, factory_config, false);
    map(0x5000'3000, customer_config, false);
    map(kFlashAlias, flash, false);
    map(0x2100'8000, modem_ram, true);
    map(0x2100'c000, front_end_ram, true);
    map(CC13X0_ROM_BASE, rom.tables, false);
    map(CC13X0_ROM_CODE, rom.code, false);
    router.map(CC13X0_ROM_REGISTERS, kPage, rom.socket);
    cpu.explain_absence = [this](uint32_t address) { return cc13x0::Rom::explain_absence(node, address); };

    const cc13x0::Fields factory{factory_config.data()};
    factory.put32(kUserId, 0x2000'0000 | wiring_of(config.package).code << 16 | (config.dual_band ? 0xf000 : 0x8000));
    power.prcm.reg("RFCMODEHWOPT", 0x1d4).resets_to(config.dual_band ? 0x2f : 0x09);
    factory.put32(kPadCount, 0xffff'ff80 | wiring_of(config.package).pads);
    factory.put32(kMinorRevision, 0xffff'ff01);
    factory.put32(kBluetoothAddress, config.address);
    factory.put16(kBluetoothAddress + 4, config.address >> 32);
    for (const size_t gain : {kAdcGains, kAdcGains + 4}) factory.put16(gain, 0x8000);  // of one
    factory.put32(kAdcOffsets, 0);
    factory.put32(kIeeeAddress, config.address);
    factory.put32(kIeeeAddress + 4, config.address >> 32);
    factory.put32(kDeviceId, 0x2b9b'e02f);
    factory.put32(kFactoryRevision, 0x26);
    scramble_ram();
  }

  void scramble_ram() {
    for (size_t offset = 0; offset < sram.size(); offset += 4) cc13x0::Fields{sram.data()}.put32(offset, junk.next());
    sram.contents_changed();
  }

  void map_twice(uint32_t base, BusTarget& target, uint32_t size = kPage) {
    router.map(base, size, target.socket);
    router.map(base + kUnbufferedAlias, size, target.socket);
  }

  std::function<void(bool)> line(unsigned irq, const std::string& name) {
    return [this, irq, source = power.wakeups.source(name)](bool level) {
      if (level) power.wakeups.note(source);
      wires[irq].own_raised = level;
      cpu.set_irq(irq, wires[irq].level());
      events.set(cc13x0::Events::of_irq(irq), level);
    };
  }

  void share_line(Signal<bool>& other, unsigned irq, const std::string& name) {
    other.connect([this, irq, source = power.wakeups.source(name)](bool level) {
      if (level) power.wakeups.note(source);
      wires.at(irq).others_raised += level ? 1 : -1;
      cpu.set_irq(irq, wires[irq].level());
    });
  }

  void map_system() {
    map_twice(0x4002'2000, pads.gpio);
    map_twice(0x4003'4000, power.vims);
    map_twice(0x4004'0000, rf_core.clock_control);
    map_twice(0x4004'1000, rf_core);
    map_twice(0x4004'3000, rf_core.radio_timer);
    map_twice(0x4004'4000, rf_core.synthesiser_control);
    map_twice(0x4008'1000, pads.ioc);
    map_twice(0x4008'3000, events);
    map_twice(0x4009'4000, power.pad_latches);
    map_twice(0x4008'2000, power.prcm);
    map_twice(0x4009'0000, power.system_control);
    map_twice(0x4009'1000, power.wake_up_control);
    map_twice(0x4009'2000, rtc);
    map_twice(0x4009'3000, power.event_fabric);
    map_twice(0x400c'a000, power.oscillators);
    for (size_t pad = 0; pad < pad_sources.size(); ++pad)
      pad_sources[pad] = power.wakeups.source("dio" + std::to_string(pad));
    pads.edge_irq.connect([this](bool level) {
      if (level) power.wakeups.note(pad_sources[pads.last_edge()]);
      wires[kGpioIrq].own_raised = level;
      cpu.set_irq(kGpioIrq, wires[kGpioIrq].level());
      events.set(cc13x0::Events::of_irq(kGpioIrq), level);
      pass_on_always_on_events();
    });
    rtc.irq.connect(line(kRtcIrq, "rtc"));
    rf_core.irq.connect(line(kRfAcknowledgeIrq, "rf_core"));
    rf_core.irq0.connect(line(kRf0Irq, "rf_core"));
    rf_core.irq1.connect(line(kRf1Irq, "rf_core"));
    rf_core.hardware_irq.changed.connect(line(kRfHardwareIrq, "rf_core"));
    rf_core.front_end().connect([this](bool receives, bool sends) {
      pads.drive(cc13x0::Port::kRadioReceives, receives);
      pads.drive(cc13x0::Port::kRadioSends, sends);
    });
    pads.event_input.connect([this](unsigned port, bool level) { events.set(cc13x0::kPortEvents + port, level); });
    share_line(events.software_irq.changed, kSoftwareIrq, "software");
    share_line(events.programmable_irq.changed, kProgrammableIrq, "event");
    always_on_irq.changed.connect(line(kAlwaysOnIrq, "event"));
    rtc.flags_changed.connect([this] { pass_on_always_on_events(); });

    using Window = std::pair<const char*, uint32_t>;
    for (const auto& [name, base] :
         {Window{"I2S0", 0x4002'1000}, Window{"AUX_AIODIO0", 0x400c'1000}, Window{"AUX_AIODIO1", 0x400c'2000},
          Window{"AUX_TIMER", 0x400c'7000}, Window{"AUX_SCE", 0x400e'1000}}) {
      for (const uint32_t alias : {0U, kUnbufferedAlias}) unmodelled.add(name, base + alias, kPage);
    }
  }

  void pass_on_always_on_events() {
    always_on_irq.set(power.programmable_event(0));
    for (const unsigned number : {1U, 2U})
      events.set(cc13x0::kAlwaysOnEvents + number, power.programmable_event(number));
  }

  // The ROM does the programming, and looks here for locked sectors. The rest are trims.
  void map_flash_control() {
    Peripheral& control = add(0x4003'0000, std::make_unique<Peripheral>("FLASH", node, power.always_on), 3 * kPage);
    control.reg("FLASH_SIZE", 0x2c).resets_to(kFlashSize / kPage);  // in sectors
    control.reg("FCFG_B0_SSIZE0", 0x2430).resets_to(4);             // in KB
    control.reg("FBFALLBACK", 0x2040).writable().resets_to(0x0505'ffff);
    control.reg("FSM_SECTOR1", 0x22c0).writable();
    for (const uint32_t offset : {0x22e0, 0x22f0}) {
      Reg& locks = control.reg("FSM_BSL", offset);
      locks.after_write([&locks] { locks.set(locks.written()); });
      locks.reads_as(
          [this, &locks] { return locks.value() | ~cc13x0::Fields{customer_config.data()}.u32(kSectorsWritable); });
    }
    control.keep({0x1c, 0x24, 0x28, 0x3c, 0x40, 0x2288, 0x22c4, 0x22e4, 0x22f4});
    for (const auto& [first, last] : {std::pair{0x1000U, 0x104cU},
                                      {0x2000U, 0x203cU},
                                      {0x2044U, 0x2064U},
                                      {0x20a0U, 0x20a8U},
                                      {0x2400U, 0x2410U}}) {
      for (uint32_t offset = first; offset <= last; offset += 4) control.keep({offset});
    }
  }

  template <typename Model>
  Model& add(uint32_t base, std::unique_ptr<Model> peripheral, uint32_t size = kPage) {
    Model& added = *peripheral;
    map_twice(base, added, size);
    peripherals.push_back(std::move(peripheral));
    return added;
  }

  void map_peripherals(Rail& rail, const Part& mcu) {
    using namespace cc13x0;
    add(0x4000'0000, make_ssi(0, node, power.gate(Module::kSsi0), pads, events, ssi[0]))
        .irq.connect(line(kSsi0Irq, "ssi0"));
    add(0x4000'1000, make_uart(node, power.gate(Module::kUart), pads, events)).irq.connect(line(kUartIrq, "uart0"));
    add(0x4000'2000, make_i2c(node, power.gate(Module::kI2c), pads, i2c)).irq.connect(line(kI2cIrq, "i2c0"));
    add(0x4000'8000, make_ssi(1, node, power.gate(Module::kSsi1), pads, events, ssi[1]))
        .irq.connect(line(kSsi1Irq, "ssi1"));
    GeneralTimer* timer = nullptr;
    for (int number = 0; number < 4; ++number) {
      Gate& gate = power.gate(static_cast<Module>(static_cast<int>(Module::kTimer0) + number));
      const unsigned irq = kTimer0Irq + 2 * number;
      const std::string name = "gpt" + std::to_string(number);
      timer = &add(0x4001'0000 + number * kPage,
                   std::make_unique<GeneralTimer>(upper_case(name).c_str(), node, gate, pads, events, timer));
      timer->irq.connect(line(irq, name));
      timer->irq_b.changed.connect(line(irq + 1, name));
    }
    add(0x4002'0000, make_dma(node, power.gate(Module::kDma), events, router, memory, line(kDmaErrorIrq, "udma")))
        .irq.connect(line(kDmaIrq, "udma"));
    for (const auto& [rx_channel, irq, name] :
         {std::tuple{1, kUartIrq, "uart0"}, {3, kSsi0Irq, "ssi0"}, {16, kSsi1Irq, "ssi1"}}) {
      for (const int channel : {rx_channel, rx_channel + 1}) share_line(events.dma_done[channel].changed, irq, name);
    }
    add(0x4008'4000, make_semaphores(node, power.always_on));
    add(0x4002'4000, make_aes(node, power.gate(Module::kCrypto), memory, mcu)).irq.connect(line(kCryptoIrq, "crypto"));
    add(0x4002'8000, make_trng(node, power.gate(Module::kTrng)), 2 * kPage).irq.connect(line(kTrngIrq, "trng"));
    const auto bite = [this] { power.request_reset(ResetCause::kWatchdog); };
    add(0x4008'0000, make_watchdog(
                         node, power.watchdog, [this] { cpu.raise_nmi(); }, bite))
        .irq.connect(line(kWatchdogIrq, "watchdog"));
    add(0x4009'5000, make_battery_monitor(node, power.always_on, rail));
  }

  void map_aux(Rail& rail, const Part& mcu, const Config& config) {
    using namespace cc13x0;
    Gate& gate = power.always_on;
    const auto add_analog = [&](const char* name, uint32_t base) -> AnalogInterface& {
      return add(base, std::make_unique<AnalogInterface>(name, node, gate), AnalogInterface::kSize);
    };
    add_analog("ADI2", 0x4008'6000);
    add_analog("ADI3", 0x4008'6200);
    AnalogInterface& settings = add_analog("AUX_ADI4", 0x400c'b000);
    AuxControl& control = add(
        0x400c'6000, std::make_unique<AuxControl>("AUX_WUC", node, gate, power.aux_forced_on, rtc, power.oscillators));
    AuxEvents& flags = add(0x400c'5000, std::make_unique<AuxEvents>("AUX_EVCTL", node, gate, events));
    flags.irq.connect(line(kAuxIrq, "aux"));
    flags.adc_irq.changed.connect(line(kAdcIrq, "adc"));

    AdcWiring wiring{settings, control, flags, events, power.meter, rail, {}};
    const PackageWiring& package = wiring_of(config.package);
    for (size_t input = 0; input < package.analog_pads; ++input)
      wiring.pads[input] = &pads.pins[package.first_analog_pad + input];
    const std::array<Peripheral*, 4> modules = {
        &add(0x400c'9000, make_adc(node, gate, wiring, mcu)), &add(0x400c'8000, make_aux_semaphores(node, gate, flags)),
        &add(0x400c'4000, make_time_to_digital(node, gate, power.oscillators, power.low_frequency.clock, flags)),
        &flags};
    control.powered_off.connect([modules] {
      for (Peripheral* module : modules) module->reset();
    });
  }

  void connect_power() {
    power.always_on_events = [this] { return rtc.events() | pads.events(); };
    power.shutdown_wake_pin = [this] {
      const std::optional<size_t> pad = pads.waking_pad();
      if (pad) power.wakeups.note(pad_sources[*pad]);
      return pad.has_value();
    };
    power.pads_frozen.connect([this](bool frozen) { pads.freeze(frozen); });
    rtc.event_raised.connect([this] { power.check_wake_up(); });
    pads.input_changed.connect([this] { power.check_wake_up(); });
    power.power_lost.connect([this] {
      rom.lose_power();
      scramble_ram();
      for (Memory* ram : {&cache_ram, &radio_ram, &aux_ram}) {
        std::fill_n(ram->data(), ram->size(), 0);
        ram->contents_changed();
      }
    });
    power.resetting.connect([this](ResetCause cause) {
      for (const auto& peripheral : peripherals) peripheral->reset();
      pads.reset();
      events.reset();
      rom.reset();
      if (cause != ResetCause::kWarm && cause != ResetCause::kWatchdog) rtc.reset();
      if (cause == ResetCause::kShutdown) scramble_ram();
      std::copy_n(flash.data() + kFlashSize - kPage, kPage, customer_config.data());
    });
  }

  Node& node;
  Processor& cpu;
  std::array<IrqWire, kIrqCount> wires{};
  std::array<Wakeups::Source, cc13x0::Pads::kCount> pad_sources{};
  Random junk = node.random("ram");
  Router router{"bus"};
  Memory flash{"flash", kFlashSize, Memory::Access::kReadOnly, 0xff};
  Memory sram{"sram", 20 << 10};
  Memory cache_ram{"gpram", 8 << 10};
  Memory radio_ram{"rfc_ram", 4 << 10};
  Memory modem_ram{"mce_ram", 4 << 10};  // for patches, like the next
  Memory front_end_ram{"rfe_ram", 4 << 10};
  Memory aux_ram{"aux_ram", 2 << 10};
  Memory factory_config{"FCFG1", kPage, Memory::Access::kReadOnly, 0xff};
  Memory customer_config{"CCFG", kPage, Memory::Access::kReadOnly, 0xff};  // the last sector of flash
  cc13x0::SystemMemory memory;
  cc13x0::Power power;
  cc13x0::Rtc rtc{"AON_RTC", node, power.low_frequency};
  cc13x0::Events events{"EVENT", node, power.always_on};
  Level always_on_irq;
  Nets nets;
  cc13x0::Pads pads;
  cc13x0::Rom rom;
  cc13x0::RfCore rf_core;
  I2cBus i2c;
  std::array<SpiBus, 2> ssi;
  std::vector<cc13x0::PeripheralPtr> peripherals;
  Unmodelled unmodelled{"unmodelled", node, router, "it reads as zero"};
};

Cc13x0::Cc13x0(const sc_core::sc_module_name& name, Node& node, Processor& cpu, Rail& rail, const Part& mcu,
               const Part& radio, std::unique_ptr<Antenna> antenna, const Config& config)
    : Chip(name), inside_(std::make_unique<Inside>(node, cpu, rail, mcu, radio, std::move(antenna), config)) {}

Cc13x0::~Cc13x0() = default;

Pin* Cc13x0::pin(std::string_view name) {
  constexpr std::string_view kPrefix = "DIO";
  if (name.substr(0, kPrefix.size()) != kPrefix) return nullptr;
  size_t number = 0;
  const auto [end, error] = std::from_chars(name.data() + kPrefix.size(), name.data() + name.size(), number);
  const bool valid = error == std::errc() && end == name.data() + name.size() && number < cc13x0::Pads::kCount;
  return valid ? &inside_->pads.pins[number] : nullptr;
}

I2cBus& Cc13x0::i2c(std::string_view /*name*/) { return inside_->i2c; }
SpiBus& Cc13x0::spi(std::string_view name) { return inside_->ssi.at(name.back() - '0'); }
Nets& Cc13x0::nets() { return inside_->nets; }
Router& Cc13x0::bus() { return inside_->router; }
void Cc13x0::pull_up_i2c(std::string_view /*name*/, const Resistor& resistor) { inside_->pads.i2c_pull_up = &resistor; }
std::string Cc13x0::routine_at(uint32_t address) const { return cc13x0::Rom::routine_at(address); }
void Cc13x0::conclude() { inside_->power.drains.conclude(); }

void Cc13x0::connect_irq(Signal<bool>& line, unsigned number, const std::string& source) {
  inside_->share_line(line, number, source);
}

bool Cc13x0::load(uint32_t address, const uint8_t* bytes, size_t size) {
  const bool in_flash = address + size <= kFlashSize;
  uint8_t* target = in_flash ? inside_->flash.data() + address : inside_->memory.ram(address, size);
  if (target != nullptr) std::copy_n(bytes, size, target);
  return target != nullptr;
}

}  // namespace motevp
