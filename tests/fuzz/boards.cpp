// Targets that build what they read: a board file, one device, and a node under GDB's monitor.
#include <fmt/core.h>

#include <iterator>
#include <map>
#include <sstream>

#include "models/chips/chip.h"
#include "models/cpu/cortex_m.h"
#include "models/ports/i2c.h"
#include "models/ports/spi.h"
#include "models/radio/air.h"
#include "platform/apps/apps.h"
#include "platform/boards/board.h"
#include "platform/config/catalog.h"
#include "platform/debug/monitor.h"
#include "platform/debug/stop_conditions.h"
#include "platform/simulation/scenario/reader.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/own_context.h"

namespace motevp::test {
namespace {

using namespace std::string_literals;

// These keys would start a compiler, or let firmware reach the host's files.
bool reaches_the_host(std::string_view text) {
  const auto has = [text](const char* key) { return text.find(key) != std::string_view::npos; };
  return has("model") || has("sources") || has("semihosting") || has(".c");
}

Scenario scenario_with(const std::string& node) {
  static PartCache parts;
  const std::string text = "until: 1 s\nnodes:\n  a:\n" + node;
  return read_scenario(built_in_apps(), parse_yaml(text, "a.yaml"), as_file("", "a.yaml"), {}, parts).scenario;
}

struct Surroundings {
  OwnContext context;
  Kernel kernel;
  radio::Air air{{}, 1};
  BoardContext for_board{kernel, air, 1};
};

void check_accounts(Board& board) {
  double used = 0;
  for (Meter* meter : board.node.meters) used += to_joules(meter->energy());
  const bool has_another_source = board.spec.supply.capacitor_f > 0 || board.spec.supply.harvester;
  promise(has_another_source || used <= 1.001 * to_joules(board.supply.input().energy()) + 1e-9,
          "the parts use no more than the supply gives");
  Results results;
  board.node.reporting.emit(results);
}

bool feed_board(std::string_view input) {
  if (reaches_the_host(input)) return false;
  as_file(input, "fuzzed.yaml");
  const bool has_cpu = input.find("chip: none") == std::string_view::npos;
  return accepts([&] {
    const Scenario scenario =
        scenario_with("    board: fuzzed.yaml\n"s + (has_cpu ? "    firmware: sensor-node\n" : ""));
    Surroundings around;
    const std::unique_ptr<Board> board = make_board(around.for_board, scenario.nodes.front());
    sc_core::sc_get_curr_simcontext()->elaborate();
    let_pass(board->node, 300_us);
    check_accounts(*board);
  });
}

Samples board_samples() {
  Samples samples = small_files_in(data_folder() / "boards");
  samples.emplace_back(
      "format: 1\nextends: stm32l476\nradio: sx1262\nbattery: lipo\nsupply: {regulator: tps62740, restart: true}\n"
      "unused_pins: floating\ndevices:\n"
      "  env: {part: bme280, bus: i2c1, power: {pin: PC0, leakage: 10 nA}}\n"
      "  led: {part: load, pin: PC1, current: 2 mA}\n");
  return samples;
}

// A node's supply and its devices, with the test in place of its chip.
class BareBoard final : public Board {
 public:
  BareBoard(const sc_core::sc_module_name& name, const BoardContext& context, const NodeSpec& node_spec)
      : Board(name, context, node_spec) {
    for (const DeviceSpec& device : spec.devices) devices_.push_back(build_device(device));
  }

  I2cBus& i2c(const std::string& /*bus*/) override { return i2c_; }
  SpiBus& spi(const std::string& /*bus*/) override { return spi_; }

  // Each record is a byte and then up to 15 more. The byte's low bits are their count, and the rest say what to do with
  // them. Returns whether a device answered.
  bool play(std::string_view records) {
    enum Action { kI2cWrite, kI2cRead, kI2cStop, kSpiBytes, kSpiEnd, kUartBytes, kPowerCut, kWait };
    constexpr std::array<Nanos, 4> kWaits = {20_us, 1_ms, 20_ms, 600_ms};
    PinDriver select(pin("PA4"), Drive::kHigh), power(pin("PC0"), Drive::kHigh);
    pin("PB11").serial.connect([this](const SerialFrame&) { answered_ = true; });
    pass(20_ms);
    while (!records.empty() && node.timeline.events() < kMostEvents) {
      const auto control = static_cast<uint8_t>(records[0]);
      const std::string_view bytes = records.substr(1, control % 16);
      records.remove_prefix(1 + bytes.size());
      switch (control / 16 % 8) {
        case kI2cWrite: transfer_on_i2c(false, bytes); break;
        case kI2cRead: transfer_on_i2c(true, bytes); break;
        case kI2cStop: i2c_.stop(); break;
        case kSpiBytes:
          select.drive(false);
          for (const char byte : bytes) answered_ |= spi_.exchange(byte, 0, node, "spi1") != 0xff;
          break;
        case kSpiEnd: select.drive(true); break;
        case kUartBytes: send_on_uart(bytes); break;
        case kPowerCut: power.drive(power.current() == Drive::kLow); break;
        default: pass(kWaits[bytes.size() % kWaits.size()]);
      }
      if (control >= 128) pass(100_us);
    }
    return answered_;
  }

 private:
  static constexpr uint64_t kMostEvents = 3000;

  Pin& named_pin(const std::string& pin_name) override { return pins_[pin_name]; }

  void pass(Nanos time) {
    const Nanos end = node.now() + time;
    while (node.now() < end && node.timeline.events() < kMostEvents && !node.timeline.halted())
      let_pass(node, std::min(end, node.timeline.next_event()) - node.now());
  }

  void transfer_on_i2c(bool read, std::string_view bytes) {
    const std::optional<BusPlace>& place = spec.devices.front().on_bus;
    i2c_.start();
    if (!place || i2c_.address(place->address << 1 | (read ? 1 : 0)) != I2cBus::Answer::kAcknowledged) return;
    answered_ = true;
    for (const char byte : bytes) read ? i2c_.read() : static_cast<uint8_t>(i2c_.write(byte));
    if (read) i2c_.end_reading();
  }

  void send_on_uart(std::string_view bytes) {
    constexpr Nanos kByteTime = 1'041'667;
    for (const unsigned char byte : bytes) {
      pass(kByteTime);
      pin("PB10").serial.emit({byte, 10, kByteTime});
    }
  }

  std::map<std::string, Pin> pins_;
  I2cBus i2c_;
  SpiBus spi_;
  std::vector<std::shared_ptr<void>> devices_;
  bool answered_ = false;
};

Scenario scenario_with_device(std::string_view keys) {
  return scenario_with(fmt::format(
      "    board: stm32f407\n    firmware: own-peripheral\n    sensor: none\n    devices:\n      d: {{power: PC0, {}}}",
      keys));
}

bool play_on(const Scenario& scenario, std::string_view records) {
  Surroundings around;
  BareBoard board("board", around.for_board, scenario.nodes.front());
  const bool answered = board.play(records);
  check_accounts(board);
  return answered;
}

// The first byte picks the part and its bus.
bool feed_bus_part(std::string_view input) {
  static const Scenario scenarios[] = {scenario_with_device("part: bme280, bus: i2c1"),
                                       scenario_with_device("part: bme280, bus: spi1, chip_select: PA4"),
                                       scenario_with_device("part: sht31, bus: i2c1"),
                                       scenario_with_device("part: env-sensor, bus: i2c1"),
                                       scenario_with_device("part: w25q32, bus: spi1, chip_select: PA4"),
                                       scenario_with_device("part: mx25r8035f, bus: spi1, chip_select: PA4")};
  return !input.empty() && play_on(scenarios[static_cast<uint8_t>(input[0]) % std::size(scenarios)], input.substr(1));
}

Samples bus_part_samples() {
  const std::string flash =
      "\x34\x9f...\x40\x31\6\x40\x37\2\0\1\xfe...\x40\x72..\x36\3\0\1\xff..\x40\x31\6\x40"
      "\x34\x20\0\0\0\x40\x60\x60\x72..\x31\xb9\x40\x71.\x35\xab....\x40"s;
  return {"\0\6\xf2\1\xf5\x10\xf4\x27\x20\x73...\1\xf7\x18........\x20"s,
          "\1\x32\x74\x25\x40\x72..\x39\xf7........\x40\x32\x60\xb6\x40"s,
          "\2\2\x2c\6\x72..\x16......\x20\2\x27\x37\x73...\2\xe0\0\x16......\2\x30\x6d\2\xf3\x2d\x13..."s,
          "\3\2\0\1\x20\x72..\1\1\x18........\x20"s,
          "\4" + flash,
          "\5" + flash};
}

// The device's keys, and then the records.
bool feed_own_part(std::string_view input) {
  if (reaches_the_host(parts_of(input).first)) return false;
  bool answered = false;
  accepts([&] {
    const Scenario scenario = scenario_with_device(parts_of(input).first);
    answered = !scenario.nodes.front().devices.empty() && play_on(scenario, parts_of(input).second);
  });
  return answered;
}

Samples register_map_samples() {
  return {
      "part: register-map, bus: i2c1, address: 0x29, current: 1 uA, registers: {c: {address: 1, writable: 3}, "
      "s: {address: 2, cleared_by_read: 0x80, cleared_by_write: 0x40}, x: {address: 3, bytes: 2, reading: light, "
      "scale: 10, above: 5, sets: {register: s, mask: 0x40}}}, states: {one: {register: c, mask: 1, current: 1 mA, "
      "lasts: 5 ms, sets: {register: s, mask: 0x80}}, many: {register: c, mask: 2, current: 2 mA, every: 5 ms}}, "
      "fifos: {f: {address: 9, depth: 3, holds: [x], when_full: drop-oldest, count: {register: s, mask: 7}}}, "
      "interrupt: {pin: PA0, register: s, mask: 0x80}" +
          kThen + "\2\1\1\x72..\1\2\x13...\2\1\2\x72..\1\x09\x13...\x20\x60\x60",
      "part: register-map, bus: i2c1, address: 0x50, current: 1 uA, address_bytes: 2, "
      "memory: {address: 4, size: 128 B, page: 8 B, volatile: true, write: {lasts: 5 ms, current: 3 mA}}" +
          kThen + "\6\0\x0a....\x20\x60\x60\x72..\2\0\x82\x14...."s,
      "part: register-map, bus: spi1, chip_select: PA4, current: 1 uA, addressing: registers, order: little, "
      "write_bit: 0x40, address_mask: 0x3f, registers: {a: {address: 0, bytes: 4, value: 7, writable: 0xffff}}, "
      "fifos: {f: {address: 1, depth: 2, watermark: 2, sets: {register: a, mask: 0x10000}}}" +
          kThen + "\x35\0....\x40\x34\x41...\x40\x33\1..\x40"s};
}

Samples uart_script_samples() {
  return {R"(part: uart-script, bus: usart3, current: 5 uA, start: boot, states: {boot: {current: 1 mA, lasts: 5 ms}, )"
          R"(tx: {current: 90 mA}, rx: {current: 9 mA, says: "+1\r", every: 10 ms, lasts: 50 ms, then: idle}}, )"
          R"(answers: [{hears: "AT\r", in: idle, says: "OK"}, {hears: "S=*,*\r", enters: tx, after: 9 ms, then: rx}, )"
          R"({hears: {hex: "b562"}, says: {hex: "0501"}}])" +
          kThen + "\x53\x41T\r\x72..\x56S=1,2\r\x73...\x52\xb5\x62\x60\x60"};
}

// The first byte picks the board. Each line is a command, after which the firmware runs on.
bool feed_monitor(std::string_view input) {
  static const Scenario scenarios[] = {scenario_with("    {board: stm32f407, firmware: sensor-node, battery: lipo}"),
                                       scenario_with("    {board: stm32l476, firmware: sensor-node}"),
                                       scenario_with("    {board: cc1310, firmware: sensor-node}")};
  if (input.empty()) return false;
  Surroundings around;
  const Scenario& scenario = scenarios[static_cast<uint8_t>(input[0]) % std::size(scenarios)];
  const std::unique_ptr<Board> board = make_board(around.for_board, scenario.nodes.front());
  sc_core::sc_get_curr_simcontext()->elaborate();
  CortexM& processor = *board->processor();
  const debug::Target target{board->node,        board->supply,         processor.cpu(), processor.clock,
                             *board->firmware(), board->chip()->nets(), *board};
  debug::Monitor monitor(target);
  debug::StopConditions conditions(target);
  std::istringstream lines{std::string(input.substr(1))};
  int count = 0;
  for (std::string line; count < 8 && std::getline(lines, line); ++count) {
    std::istringstream stream(line);
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    const bool stops = !words.empty() && words.front() == "stop-on";
    stops ? conditions.command({words.begin() + 1, words.end()}) : monitor.run(words);
    const std::string saved = conditions.save();
    conditions.restore(saved);
    promise(conditions.save() == saved, "a checkpoint gets the same conditions");
    monitor.restore_mark(monitor.save_mark());
    let_pass(board->node, 50_us);
  }
  return count > 0;
}

Samples monitor_samples() {
  return {"0mark\nenergy\ntime\nbattery\nclocks\npins\nspin\n",
          "1registers rcc cr\nstop-on current 2 mA\nstop-on none\n",
          "2stop-on mcu idle\nstop-on warning hang\nstop-on fault\nhelp\n"};
}

}  // namespace

std::vector<FuzzTarget> board_targets() {
  return {{"board", feed_board, board_samples},
          {"bus_part", feed_bus_part, bus_part_samples},
          {"register_map", feed_own_part, register_map_samples},
          {"uart_script", feed_own_part, uart_script_samples},
          {"monitor", feed_monitor, monitor_samples}};
}

}  // namespace motevp::test
