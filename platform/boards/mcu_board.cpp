// Every board with a microcontroller: the chip, and whatever its board file and the scenario wire to it.
#include <set>

#include "models/chips/chip.h"
#include "models/cpu/cortex_m.h"
#include "models/cpu/engine/cpu.h"
#include "models/fpga/spi_bridge.h"
#include "models/ip/nets.h"
#include "models/ports/i2c.h"
#include "models/ports/serial.h"
#include "models/radio/air.h"
#include "platform/boards/accelerator/accelerator.h"
#include "platform/boards/board.h"
#include "platform/boards/node_spec.h"
#include "platform/boards/rtt_probe.h"
#include "platform/config/catalog.h"
#include "platform/io/journal.h"

namespace motevp {
namespace {

constexpr const char* kSpareRadio = "rf_core";  // a chip's own, where the node's `radio` is another

// Timers that fall due together fire in the order of their making, and results keep it too. So the order in which the
// parts are built here is part of what a scenario gives.
class McuBoard final : public Board {
 public:
  McuBoard(const sc_core::sc_module_name& name, const BoardContext& context, const NodeSpec& node_spec)
      : Board(name, context, node_spec),
        kind_(*spec.chip),
        cpu_("cpu", node,
             {spec.cpu == "cortex-m3" ? CortexM::kM3 : CortexM::kM4, kind_.irq_count, kind_.priority_bits}),
        chip_(make_chip(context.air)) {
    concluding.connect([this] { chip_->conclude(); });
    load_firmware({kind_.title, kind_.flash_base, kind_.flash_size},
                  [this](uint32_t at, const uint8_t* bytes, size_t size) { return chip_->load(at, bytes, size); });
    node.symbol_for = [this, in_firmware = node.symbol_for](uint32_t address) {
      const std::string own = chip_->routine_at(address);
      return own.empty() ? in_firmware(address) : own;
    };
    wire_buses();
    if (spec.radio && spec.radio->build) devices_.push_back(build_device(*spec.radio));
    if (spec.accelerator) add_accelerator(*spec.accelerator, context);
    add_console(context.keyboard);
    node.reporting.connect([this](Results& results) { spec.firmware.app->report(*this, results); });
    if (spec.sensor) devices_.push_back(build_device(*spec.sensor));
    for (const DeviceSpec& device : spec.devices) devices_.push_back(build_device(device));
    expose_pins();
    spare_edges_on_lone_pins();
  }

  CortexM* processor() override { return &cpu_; }
  Chip* chip() override { return chip_.get(); }
  I2cBus& i2c(const std::string& bus) override { return chip_->i2c(bus); }
  SpiBus& spi(const std::string& bus) override { return chip_->spi(bus); }

  std::vector<std::pair<std::string, Pin*>> traced_pins() override {
    std::vector<std::pair<std::string, Pin*>> pins;
    pins.reserve(kind_.pins.size());
    for (const std::string& each : kind_.pins) pins.emplace_back(each, chip_->pin(each));
    return pins;
  }

 private:
  Pin& named_pin(const std::string& pin_name) override {
    wired_pins_.insert(pin_name);
    return *chip_->pin(pin_name);
  }

  void wire_buses() {
    for (const auto& [bus_name, bus] : spec.buses) {
      join_parts_to_pins(bus_name, bus);
      if (bus.pull_up_ohms == 0) continue;
      const Resistor& pull_up = bus_pull_ups_.emplace_back(
          Resistor::of_ohms("the " + bus_name + " pull-up", bus.pull_up_ohms, Basis::kAssumed));
      chip_->pull_up_i2c(bus_name, pull_up);
      for (const auto& [signal, pin_name] : bus.pins) chip_->nets().fit_pull_up(pin_name, pull_up);
    }
  }

  // So that GPIOs reach the bus's parts. A wire that the board leaves out is a net that reaches nothing.
  void join_parts_to_pins(const std::string& bus_name, const BusWires& bus) {
    const auto name_of = [&bus](const char* signal) { return bus.pins.count(signal) != 0 ? bus.pins.at(signal) : ""; };
    const auto net = [&](const char* signal) -> Pin& {
      return name_of(signal).empty() ? pin("") : *chip_->pin(name_of(signal));
    };
    if (bus.protocol == Pinout::Protocol::kSpi) {
      spi(bus_name).wire(node, bus_name + " (SCK on " + name_of("sck") + ")", net("sck"), net("miso"), net("mosi"));
    } else {
      i2c(bus_name).wire(node, bus_name + " (" + name_of("scl") + " and " + name_of("sda") + ")", net("scl"),
                         net("sda"));
    }
  }

  // Says which pins can float.
  void expose_pins() {
    std::set<std::string> pins(spec.package->pins.begin(), spec.package->pins.end());
    for (const ChipKind::Crystal& crystal : kind_.crystals) {
      if (spec.crystals_hz.at(crystal.name) == 0) continue;
      for (const std::string& each : crystal.pins) pins.erase(each);
    }
    for (const std::string& each : pins) {
      if (!spec.unused_pins_grounded || wired_pins_.count(each) != 0) chip_->nets().expose(each);
    }
  }

  // The edges of a character would reach nothing there, so it passes whole.
  void spare_edges_on_lone_pins() {
    std::set<std::string> joined = wired_pins_;
    joined.insert({spec.console.tx, spec.console.rx});
    for (const auto& [bus_name, bus] : spec.buses) {
      if (bus.protocol != Pinout::Protocol::kSpi && bus.pull_up_ohms == 0) continue;  // no part is on it
      for (const auto& [signal, pin_name] : bus.pins) joined.insert(pin_name);
    }
    for (const std::string& each : kind_.pins) {
      if (joined.count(each) == 0)
        chip_->pin(each)->serial_offered.connect([](SerialOffer& offer) { offer.taken = true; });
    }
  }

  std::unique_ptr<Chip> make_chip(radio::Air& air) {
    const PartInUse mcu(spec.mcu);
    std::optional<Part> spare_radio;
    std::optional<PartInUse> radio;
    ChipSetup setup{node, cpu_, supply, mcu, spec.crystals_hz, spec.drift, spec.address};
    setup.package = spec.package->name;
    if (kind_.radio && spec.radio && spec.radio->build) {
      setup.radio_part = &radio.emplace(spare_radio.emplace(load_part(kind_.radio->part)));
      setup.radio_name = kSpareRadio;
      setup.antenna = air.attach(node, spec.address, spec.position, kSpareRadio);
    } else if (kind_.radio && spec.radio) {
      setup.radio_part = &radio.emplace(spec.radio->part);
      setup.antenna = antenna();
      setup.address_byte = spec.firmware.app->packets.address_byte;
    }
    std::unique_ptr<Chip> made = kind_.make("mcu", setup);
    mcu.check_all_read();
    if (radio) radio->check_all_read();
    return made;
  }

  void add_accelerator(const AcceleratorSpec& accelerator, const BoardContext& context) {
    const AcceleratorSpec::Pins& wired = accelerator.pins;
    const SlotPins pins{pin(wired.power), pin(wired.done), pin(wired.suspend), pin(wired.irq)};
    if (accelerator.link == AcceleratorSpec::Link::kSpi) {
      fpga_ = make_accelerator(*this, accelerator, context, pins, 0);
      SpiBridge& bridge = fpga_bridge_.emplace("fpga_spi", node, fpga_.slot->socket);
      if (!fpga_.spi_pins) bridge.attach_to(spi(accelerator.spi_bus), pin(wired.select));
    } else if (const std::optional<ChipKind::ExternalBus>& bus = kind_.external_bus) {
      fpga_ =
          make_accelerator(*this, accelerator, context, pins, bus->base + (accelerator.sub_bank - 1) * bus->bank_size);
      chip_->map_external(accelerator.sub_bank, fpga_.slot->socket);
      mark_unpowered_with(pins.power, pin(bus->idle_high_pin));  // it stands for the whole bus
    }
  }

  void add_console(const Keyboard& real_keyboard) {
    Keyboard keyboard;
    if (real_keyboard) keyboard = [real_keyboard](Nanos now) { return journalled([&] { return real_keyboard(now); }); };
    const std::set<std::string> wired = wired_pins_;
    Console& console =
        console_.emplace(node, pin(spec.console.tx), pin(spec.console.rx), spec.console.settings, keyboard);
    wired_pins_ = wired;  // a terminal is no part of the board
    watch_.emplace(node, spec.console.patterns).on_line = [this](const std::string& line) {
      spec.firmware.app->hear_line(node, line);
    };
    cpu::Semihosting& semihosting = cpu_.cpu().semihosting();
    semihosting.grant_folder(spec.semihosting_folder);
    semihosting.read_console = [&console](char* buffer, size_t size) { return console.read_typed(buffer, size); };
    if (!spec.console.settings.rtt || !RttProbe::is_used_by(*firmware())) return;
    RttProbe& rtt = rtt_.emplace(node, cpu_.cpu().debug(), *firmware());
    rtt.received.connect([this](unsigned channel, std::string_view bytes) { rtt_received.emit(channel, bytes); });
    console.typed.connect([&rtt](std::string_view text) { rtt.type(text); });
  }

  const ChipKind& kind_;
  CortexM cpu_;
  std::set<std::string> wired_pins_;  // to a part
  std::deque<Resistor> bus_pull_ups_;
  std::unique_ptr<Chip> chip_;
  Accelerator fpga_;
  std::optional<SpiBridge> fpga_bridge_;
  std::optional<Console> console_;
  std::optional<ConsoleWatch> watch_;
  std::optional<RttProbe> rtt_;
  std::vector<std::shared_ptr<void>> devices_;
};

}  // namespace

std::unique_ptr<Board> make_mcu_board(const char* name, const BoardContext& context, const NodeSpec& spec) {
  return std::make_unique<McuBoard>(name, context, spec);
}

}  // namespace motevp
