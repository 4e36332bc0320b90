#include "tests/fuzz/targets.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/radio/air.h"
#include "models/radio/xbee.h"
#include "platform/apps/apps.h"
#include "platform/boards/firmware/firmware_image.h"
#include "platform/config/catalog.h"
#include "platform/config/part_file.h"
#include "platform/config/quantity.h"
#include "platform/debug/agent_expression.h"
#include "platform/debug/gdb_commands.h"
#include "platform/debug/gdb_link.h"
#include "platform/io/json.h"
#include "platform/report/comparison.h"
#include "platform/simulation/scenario/reader.h"
#include "tests/cpu/rig.h"
#include "tests/fuzz/harness.h"
#include "tests/support/files.h"

namespace motevp::test {
namespace {

using namespace std::string_literals;

bool feed_scenario(std::string_view input) {
  const std::filesystem::path path = source_path("scenarios/examples/fuzzed.yaml");
  static PartCache parts;
  std::string printed;
  if (!accepts([&] {
        printed =
            print_yaml(read_scenario(built_in_apps(), parse_yaml(input, "fuzzed.yaml"), path, {}, parts).document);
      }))
    return false;
  try {
    read_scenario(built_in_apps(), parse_yaml(printed, "printed.yaml"), path, {}, parts);
  } catch (const InputError& error) {
    promise(false, "what `check` prints is a scenario: "s + error.what());
  }
  return true;
}

Samples scenario_samples() {
  Samples samples = small_files_in(source_path("scenarios/examples"));
  samples.push_back(read_file(source_path("scenarios/quickstart.yaml")));
  samples.emplace_back(
      "nodes:\n  a: &a {board: stm32f407, firmware: sensor-node, battery: cr2032, figures: {mcu.stop.current: 1 uA}}\n"
      "  b: {<<: *a, radio: {part: xbee-s1, at: {SM: 1}}, params: {suite: hight+cbc-mac, tag: 4 B}}\n");
  return samples;
}

bool feed_part(std::string_view input) {
  return accepts([&] {
    for (const Figure& figure : read_part_file(as_file(input), {input.size() % 2 == 0, 40}).part.figures) {
      promise(!figure.points.empty(), "a figure has a value");
      for (const Figure::Point& point : figure.points)
        promise(std::isfinite(point.x) && std::isfinite(point.y), "a figure is finite");
    }
  });
}

Samples part_samples() { return small_files_in(data_folder() / "parts"); }

bool feed_quantity(std::string_view input) {
  try_integer(input);
  const std::optional<Quantity> quantity = try_quantity(input);
  promise(!quantity || std::isfinite(quantity->value), "a quantity is finite");
  promise(accepts([&] { parse_any_quantity(input, {}); }) == quantity.has_value(), "both readers of quantities agree");
  return accepts([&] {
           const Expression expression(input, {});
           expression.unit();
           expression.evaluate([](const ResultKey& key) { return static_cast<double>(key.key.size()); });
         }) ||
         quantity;
}

Samples quantity_samples() {
  return {"10 s",
          "310µA",
          "1e-3 A",
          "2500 mAh",
          "2.7 uA/MHz",
          "-3 dBm",
          "25 degC",
          "0x1F",
          "12 %",
          "200 kbit/s",
          "(nodes.a.energy_j - other.yaml#nodes.a.energy_j) / 2 * -1.5"};
}

const std::string kResults = R"({"format": 1, "name": "a", "nodes": {"a": {"energy_j": 1.5, "average_current_a": 1e-5,
  "components": {"mcu": {"energy_j": 1}}, "lifetime": {"seconds": 1e7, "low_s": 9e6, "high_s": 1.1e7,
  "figures_low_s": 8e6, "figures_high_s": 1.2e7, "sensitivity": [
  {"figure": "mcu.x", "unit": "A", "least": 1e-6, "most": 2e-6, "low_s": 8e6, "high_s": 1.2e7}]}}},
  "warnings": ["w [k]"]})";

bool feed_results(std::string_view input) {
  static const Scratch scratch;
  static const std::string other = scratch.write("other.json", kResults);
  return accepts([&] {
    for (const Comparison::Keys keys : {Comparison::Keys::kHeadline, Comparison::Keys::kAll}) {
      const Comparison comparison({as_file(input), other, as_file(input)}, keys);
      comparison.as_text();
      promise(accepts([&] { from_json(comparison.as_json(), {}); }), "a comparison is JSON");
    }
  });
}

bool feed_firmware(std::string_view input) {
  return accepts([&] {
    FirmwareImage image({{"input", as_file(input), {}}}, {"chip", Rig::kFlash, Rig::kFlashBytes});
    const std::vector<Symbol>& symbols = image.symbols();
    for (size_t i = 0; i < std::min<size_t>(symbols.size(), 64); ++i) {
      image.describe(symbols[i].address);
      accepts([&] { image.set_number(symbols[i].name, "1", {}); });
    }
    std::vector<uint8_t> flash(Rig::kFlashBytes);
    image.program([&](uint32_t address, const uint8_t* bytes, size_t size) {
      if (uint64_t{address - Rig::kRam} + size <= Rig::kRamBytes) return true;
      if (uint64_t{address - Rig::kFlash} + size > flash.size()) return false;
      std::copy_n(bytes, size, flash.data() + (address - Rig::kFlash));
      return true;
    });
  });
}

Samples firmware_samples() {
  return {read_file(test_firmware("fuzz-sample")), ":020000040800F2\n:0A0000000010002009000008FEE7D0\n:00000001FF\n"};
}

void start_junk(Rig& rig, std::string_view code) {
  constexpr uint32_t kEntry = Rig::kFlash + 0x200;
  rig.put(kEntry, code.data(), std::min<size_t>(code.size(), 0x1000));
  for (uint32_t vector = 1; vector < 16; ++vector)
    rig.set_word(Rig::kFlash + 4 * vector, kEntry + 32 * (vector - 1) + 1);
  rig.start(kEntry);
  rig.core.debug().on_bkpt = nullptr;
  const uint32_t places[] = {
      Rig::kRam + 0x100, Rig::kRam + Rig::kRamBytes - 2, Rig::kDevice, 0xe000'e000, 0xe000'ed00, 0x2200'0000, 3};
  for (unsigned number = 0; number < std::size(places); ++number) rig.set_reg(number + 1, places[number]);
}

// Each line is a packet whose checksum was right; all of the input is also a stream of framed ones.
bool feed_gdb(std::string_view input) {
  Rig rig;
  start_junk(rig, "\x08\x68\x08\x60\xfc\xe7");  // loads and stores in a loop
  debug::GdbCommands commands(rig.core, [](const std::string&) {});
  bool answered = false;
  const auto answer = [&](std::string_view packet) {
    const std::string reply = commands.answer(packet);
    promise(reply.size() <= debug::kLargestPacket && reply.find_first_of("$#") == std::string::npos,
            "a reply is one packet");
    answered |= !reply.empty() && reply != "E01";
    rig.run_for(8);
  };
  debug::PacketReader reader;
  for (size_t at = 0, line = 0; at < input.size(); ++at) {
    if (const auto message = reader.take(input[at]); message && message->kind == debug::GdbMessage::Kind::kPacket)
      answer(message->data);
    if (input[at] != '\n') continue;
    answer(input.substr(line, at - line));
    line = at + 1;
  }
  commands.remove_points();
  return answered;
}

Samples gdb_samples() {
  return {"$g#67+$qC#b4\x03", "qSupported\nqXfer:features:read:target.xml:0,fff\np19\nPf=00020008\nP10=00000001\n",
          "m20000000,40\nM20000100,4:01020304\nX8000200,2:ab\nme000ed00,40\nMe000ed90,4:ffffffff\nm22000000,4\n",
          "Z0,8000202,2\nZ2,20000100,4\nZ4,ffffffff,8\ng\nz2,20000100,4\nz0,8000202,2\n"};
}

bool feed_condition(std::string_view input) {
  const auto read_register = [](unsigned number) {
    return number < 16 ? std::optional<uint64_t>(number) : std::nullopt;
  };
  const auto read_memory = [](uint32_t address, unsigned size) {
    promise(size == 1 || size == 2 || size == 4 || size == 8, "a condition reads whole numbers");
    return address < 0x100 ? std::optional<uint64_t>(address) : std::nullopt;
  };
  return debug::evaluate(input, {read_register, read_memory}).has_value();
}

Samples condition_samples() {
  return {"\x26\0\3\x19\x16\x20\x22\3\x13\x27"s, "\x22\5\x22\1\3\x28\x20\0\2\x22\7\x2b\x22\2\x33\x02\x27"s};
}

bool feed_code(std::string_view input) {
  const cpu::Model model = input.size() % 2 == 0 ? cpu::Model::kM4 : cpu::Model::kM3;
  Rig reference(model), translated(model);
  reference.core.use_reference();
  translated.translate();
  for (Rig* rig : {&reference, &translated}) {
    start_junk(*rig, input);
    rig->run_for(2000);
  }
  bool agree = translated.ram == reference.ram && translated.core.instructions() == reference.core.instructions();
  for (unsigned number = 0; number < 17; ++number) agree = agree && translated.reg(number) == reference.reg(number);
  promise(agree, "the translator agrees with the interpreter");
  return !reference.node.halt_reason();
}

Samples code_samples() {
  return {"\x01\x30\x08\x60\x08\xbf\x01\x38\xfa\xe7", "\x01\xb5\x80\xfb\x01\x23\x30\xee\x20\x0a\x01\xbc\xf8\xe7"};
}

// The first byte picks the module and its mode. What follows goes to its serial input, but that 0xFE waits for the
// guard time, and 0xFD frames the bytes up to the next one. A second module listens.
bool feed_xbee(std::string_view input) {
  if (input.empty()) return false;
  static const Part parts[] = {load_part("xbee-s1"), load_part("xbee-s2c")};
  Node node("fuzz", 1);
  Rail rail(node.timeline, "main", 3'300'000);
  radio::Air air({}, 1);
  std::array<Pin, 10> pins;
  const auto mode = static_cast<uint8_t>(input[0]);
  radio::XBee xbee(node, rail, parts[mode % 2], air.attach(node, 1), 1, {pins[0], pins[1], pins[2], pins[3], pins[4]});
  radio::XBee peer(node, rail, parts[1], air.attach(node, 2), 2, {pins[5], pins[6], pins[7], pins[8], pins[9]});
  xbee.save("AP", std::to_string(mode / 2 % 3), {});
  peer.save("AP", "2", {});
  bool heard = false;
  for (Pin* out : {&pins[1], &pins[6]}) out->serial.connect([&](const SerialFrame&) { heard = true; });

  const auto send = [&](std::string_view bytes) {
    constexpr Nanos kByteTime = 1'041'667;
    for (const unsigned char byte : bytes) {
      let_pass(node, kByteTime);
      pins[0].serial.emit({byte, 10, kByteTime});
    }
  };
  let_pass(node, 1200_ms);
  for (size_t at = 1; at < input.size(); ++at) {
    if (input[at] == '\xfe') {
      let_pass(node, 1200_ms);
    } else if (input[at] == '\xfd') {
      const std::string body(input.substr(at + 1, input.find('\xfd', at + 1) - at - 1));
      const auto sum = static_cast<char>(~std::accumulate(body.begin(), body.end(), 0));
      send(std::string{'\x7e', static_cast<char>(body.size() >> 8), static_cast<char>(body.size())} + body + sum);
      at += body.size() + 1;
    } else {
      send(input.substr(at, 1));
    }
  }
  let_pass(node, 200_ms);
  return heard;
}

Samples xbee_samples() {
  return {
      "\0hello\xfe+++\xfe"
      "ATID3332,DL FFFF,NI node\rATBD\rATWR,AC\rATRE\rATCN\rbye"s,
      "\3\xfd\x08\1MY\x12\x34\xfd\xfd\x09\2CH\x0d\xfd\xfd\x08\3FR\xfd\xfe\xfd\x08\4SH\xfd"s,
      "\4\xfd\1\1\xff\xff\0hello\xfd\xfd\0\2\0\0\0\0\0\0\0\2\0world\xfd\x7e\0\4\x08\1AP\x65"s};
}

}  // namespace

const std::vector<FuzzTarget>& fuzz_targets() {
  static const std::vector<FuzzTarget> targets = [] {
    std::vector<FuzzTarget> all = {{"scenario", feed_scenario, scenario_samples},
                                   {"part", feed_part, part_samples},
                                   {"quantity", feed_quantity, quantity_samples},
                                   {"results", feed_results, [] { return Samples{kResults}; }},
                                   {"firmware", feed_firmware, firmware_samples},
                                   {"gdb", feed_gdb, gdb_samples},
                                   {"condition", feed_condition, condition_samples},
                                   {"xbee", feed_xbee, xbee_samples},
                                   {"code", feed_code, code_samples}};
    for (const auto& more : {table_targets(), board_targets(), design_targets(), radio_targets(), chip_targets()})
      all.insert(all.end(), more.begin(), more.end());
    return all;
  }();
  return targets;
}

}  // namespace motevp::test
