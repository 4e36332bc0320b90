#include "models/radio/air.h"
#include "models/radio/semtech/sx126x.h"
#include "models/radio/semtech/sx127x.h"
#include "platform/config/catalog.h"
#include "platform/simulation/base_station/base_station.h"
#include "tests/fuzz/harness.h"
#include "tests/radio/lorawan_uplinks.h"

namespace motevp::test {
namespace {

using namespace std::string_literals;
using Transactions = std::vector<std::string>;

// Each record is a byte and then a transaction. The byte's low bits are the transaction's length, the next picks one of
// two radios, and the rest say how long to wait afterwards. A length of 31 resets the radio.
bool drive_radios(Node& node, std::string_view input, const std::array<SpiTarget*, 2>& radios, Pin& reset) {
  constexpr std::array<Nanos, 4> kWaits = {0, 300_us, 5_ms, 2_s};
  PinDriver reset_driver(reset);
  let_pass(node, 10_ms);
  while (!input.empty()) {
    const auto control = static_cast<uint8_t>(input[0]);
    const std::string_view bytes = input.substr(1, control % 32);
    input.remove_prefix(1 + bytes.size());
    SpiTarget& radio = *radios[control / 32 % 2];
    reset_driver.set(control % 32 == 31 ? Drive::kLow : Drive::kFloat);
    radio.select(true);
    for (const char byte : bytes) radio.exchange(byte);
    radio.select(false);
    let_pass(node, kWaits[control / 64]);
  }
  Results results;
  node.reporting.emit(results);
  return results.number("radio.frames_received") > 0;
}

bool feed_sx1262(std::string_view input) {
  static const Part part = load_part("sx1262");
  Node node("fuzz", 1);
  Rail rail(node.timeline, "main", 3'300'000);
  radio::Air air({}, 1);
  std::array<Pin, 3> pins;
  const radio::Sx126xPins wiring{pins[0], pins[1], {&pins[2], &pins[2], &pins[2]}};
  radio::Sx126x first(node, rail, part, air.attach(node, 1), wiring),
      second(node, rail, part, air.attach(node, 2), wiring);
  return drive_radios(node, input, {&first, &second}, pins[0]);
}

bool feed_sx1276(std::string_view input) {
  static const Part part = load_part("sx1276");
  Node node("fuzz", 1);
  Rail rail(node.timeline, "main", 3'300'000);
  radio::Air air({}, 1);
  Pin reset, line;
  const radio::Sx127xPins wiring{reset, {&line, &line, &line, &line, &line, &line}};
  radio::Sx127x first(node, rail, part, air.attach(node, 1), wiring),
      second(node, rail, part, air.attach(node, 2), wiring);
  return drive_radios(node, input, {&first, &second}, reset);
}

// Both radios take `set_up`. Then the second takes `listen`, and the first `send`, with a long wait after each.
std::string radio_sample(const Transactions& set_up, const Transactions& listen, const Transactions& send) {
  std::string sample;
  const auto add = [&sample](const Transactions& transactions, unsigned control) {
    for (const std::string& each : transactions) sample += static_cast<char>(control + each.size()) + each;
  };
  add(set_up, 0x40);
  add(set_up, 0x60);
  add(listen, 0xa0);
  add(send, 0xc0);
  return sample;
}

std::vector<std::string> sx1262_samples() {
  const std::string interrupts = "\x08\3\xff\3\xff\0\0\0\0"s;
  const Transactions send = {"\x0e\0hello"s,        "\x83\0\0\0"s, "\x14\0\0\0\0"s, "\xc5",
                             "\x94\0\1\0\0\x40\0"s, "\x84\4",      "\xc0"};
  return {radio_sample({"\x8a\1", "\x8b\7\4\1\0"s, "\x8c\0\x08\0\5\1\0"s, interrupts}, {"\x82\xff\xff\xff"}, send),
          radio_sample({"\x8b\0\x50\0\x09\x0b\0\x66\x66"s, "\x8c\0\x28\4\x18\1\1\5\6\1"s, interrupts},
                       {"\x82\xff\xff\xff"}, send)};
}

std::vector<std::string> sx1276_samples() {
  return {
      radio_sample({"\x81\x80", "\x81\x81", "\xa4\2"}, {"\x81\x85"}, {"\x80hello", "\x81\x83", "\x81\x87", "\x81\x86"}),
      radio_sample({"\xb5\x8f"}, {"\x81\5"}, {"\x80\5hello", "\x81\3", "\x3e\0\0"s, "\x81\5"})};
}

// The first byte picks the region. Each record is then a length, a byte of settings and a frame. The settings pick the
// spreading factor, and whether the frame is sent as it is, or as the end of an uplink whose MIC is right.
bool feed_lorawan(std::string_view input) {
  if (input.empty()) return false;
  const bool european = input[0] % 2 == 0;
  input.remove_prefix(1);
  const LorawanDevice device;
  lorawan::Settings network;
  network.region = european ? lorawan::RegionName::kEu868 : lorawan::RegionName::kUs915;
  network.sub_band = european ? 0 : 1;
  network.joining = {{device.key, {}, {}}};
  network.personalised = {{device.address, device.key, device.key}};
  StationSettings settings;
  settings.lorawan = network;
  settings.downlinks = {{1, std::vector<uint8_t>(50), kNever, kNever, 0, lorawan::Delivery{1, true}}};
  Node node("fuzz", 1);
  radio::Air air({}, 1);
  BaseStation station(node, air, settings);
  station.add_sender("device", 1, nullptr);
  const std::unique_ptr<Antenna> antenna = air.attach(node, 1);
  for (uint32_t counter = 0; input.size() >= 2; ++counter) {
    const auto choice = static_cast<uint8_t>(input[1]);
    const std::string_view given = input.substr(2, static_cast<uint8_t>(input[0]) % 240);
    input.remove_prefix(2 + given.size());
    std::vector<uint8_t> bytes(given.begin(), given.end());
    if (choice >= 128 && !bytes.empty()) {
      bytes = device.uplink(choice >= 192, bytes[0], counter, {bytes.begin() + 1, bytes.end()});
    }
    radio::LoraSettings lora{{european ? 868.1e6 : 902.3e6, 125e3}, {5U + choice % 8}, radio::kLoraWanSyncWord};
    lora.format.low_data_rate = lora.wants_low_data_rate();
    antenna->transmit(lora.frame(bytes, 14));
    let_pass(node, lora.time_on_air(bytes.size()));
    antenna->finish();
    let_pass(node, choice / 8 % 8 * 1_s);
  }
  Results results;
  station.report(results);
  return results.number("frames_verified") > 0;
}

std::vector<std::string> lorawan_samples() {
  const std::vector<uint8_t> join = LorawanDevice().join_request(7, 1);
  const std::string records = "\x17\x3a"s + std::string(join.begin(), join.end()) +
                              "\7\xfd\x80\2hello\5\xfa\xa4\3\7\2\x0d\6\xba\x40\0\6\1\2\3"s;
  return {"\0"s + records, "\1" + records};
}

}  // namespace

std::vector<FuzzTarget> radio_targets() {
  return {{"sx1262", feed_sx1262, sx1262_samples},
          {"sx1276", feed_sx1276, sx1276_samples},
          {"lorawan", feed_lorawan, lorawan_samples}};
}

}  // namespace motevp::test
