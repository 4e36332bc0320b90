#include "models/radio/xbee.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "models/ports/meter.h"
#include "models/radio/digi_link.h"
#include "models/radio/xbee_commands.h"
#include "models/radio/xbee_figures.h"
#include "models/radio/xbee_serial.h"

namespace motevp::radio {
namespace {

enum ApiType : uint8_t {
  kApiSend64 = 0x00,
  kApiSend16 = 0x01,
  kApiCommand = 0x08,
  kApiQueuedCommand = 0x09,
  kApiReceived64 = 0x80,
  kApiReceived16 = 0x81,
  kApiCommandResponse = 0x88,
  kApiSendStatus = 0x89,
  kApiModemStatus = 0x8a,
};
enum ApiOption : uint8_t { kOptionNoAck = 1, kOptionBroadcast = 2, kOptionBroadcastPan = 4 };
constexpr uint8_t kPowerOnReset = 0, kWatchdogReset = 1;
constexpr uint8_t kCoordinatorStarted = 6;
constexpr uint8_t kStatusTooLarge = 0x74;

constexpr size_t kInputBufferBytes = 202;
constexpr size_t kCtsOffAt = kInputBufferBytes - 17;
constexpr size_t kCtsOnAt = kInputBufferBytes - 34;
constexpr size_t kOutputBufferBytes = 256;
constexpr size_t kLongestCommandLine = 200;
constexpr unsigned kCommandCharacters = 3;
constexpr double kBaudTolerance = 0.045;    // half a bit, less the sampling error, over a character
constexpr Nanos kResetDelay = 100_ms;       // from ATFR's reply
constexpr Nanos kDeliberateRequest = 1_ms;  // a shorter pulse on SLEEP_RQ is a pin being set up

}  // namespace

class XBee::Module final : private DigiLink::Client, Pinned {
 public:
  Module(Node& node, const PowerFeed& feed, const Part& part, std::unique_ptr<Antenna> antenna, uint64_t address,
         const XBeePins& pins)
      : node_(node),
        feed_(feed),
        figures_(part),
        commands_(node, part.name, figures_.series, address),
        applied_(interpret(commands_.working, figures_)),
        antenna_(std::move(antenna)),
        load_(meter_, feed.rail(), "module"),
        sleep_request_(pins.sleep_rq),
        on_sleep_(pins.on_sleep, Drive::kLow),
        cts_(pins.cts, Drive::kHigh),
        din_pull_(pins.din, Drive::kFloat, &figures_.pull_up),
        sleep_request_pull_(pins.sleep_rq, Drive::kFloat, &figures_.pull_up),
        output_(node.timeline, pins.dout, [this] { settle(); }),
        din_(
            node, pins.din, "radio", [this] { return applied_.baud; },
            [this](const SerialFrame& character) { hear(character); }) {
    feed.rail().require(part.name, part.voltage("supply.minimum"), part.voltage("supply.maximum"));
    sleep_request_.drive_changed.connect([this] {
      sleep_pin_used_ = sleep_pin_used_ || sleep_request_.driven();
      settle();
    });
    sleep_request_.changed.connect([this](bool high) {
      if (!high && applied_.cycle && applied_.cycle->pin_wakes) wake_for_host();
    });
    feed.input(pins.din);
    feed.input(pins.sleep_rq);
    feed.on_switch([this](bool on) { on ? power_up() : lose_power(); });
    feed.on() ? power_up() : lose_power();
  }

  XBeeCommands& commands() { return commands_; }

 private:
  enum class Power { kOff, kBooting, kAwake, kAsleep, kWaking };
  enum class State { kOff, kSleep, kIdle, kRx, kTx };

  void power_up() {
    output_.rest(Drive::kHigh);
    reset_timer_.after(0);
  }

  void lose_power() {
    power_ = Power::kOff;
    drop_work();
    for (Timer* timer : {&reset_timer_, &ready_timer_, &ignored_timer_}) timer->cancel();
    link_.forget();
    meter_.enter(State::kOff);
    load_.draw(feed_.leakage());
    output_.rest(Drive::kFloat);
    for (PinDriver* pin : {&on_sleep_, &cts_, &din_pull_, &sleep_request_pull_}) pin->set(Drive::kFloat);
  }

  void drop_work() {
    link_.switch_off();
    output_.clear();
    input_.clear();
    reader_.clear();
    for (Timer* timer : {&packet_timer_, &guard_timer_, &command_timer_, &awake_timer_, &cycle_timer_}) timer->cancel();
    held_characters_ = 0;
  }

  void reset() {
    reset_cause_ = power_ == Power::kOff ? kPowerOnReset : kWatchdogReset;
    power_ = Power::kBooting;
    drop_work();
    last_character_ = node_.now();
    commands_.restore_saved();
    apply();
    ready_timer_.after(figures_.boot_time);
    show();
  }

  void become_ready() {
    const bool booted = std::exchange(power_, Power::kAwake) == Power::kBooting;
    ready_since_ = node_.now();
    link_.switch_on(applied_.link);
    if (booted && applied_.api) reply({kApiModemStatus, reset_cause_});
    if (booted && applied_.api && applied_.coordinator) reply({kApiModemStatus, kCoordinatorStarted});
    if (std::exchange(woken_by_cycle_, false) && !booted) {
      awake_timer_.after(2 * applied_.character_time);  // the time that Digi gives a host to answer CTS
      if (applied_.cycle->polls) link_.poll(applied_.destination);
    } else {
      stay_awake();
    }
    settle();
  }

  // In cyclic sleep, each byte and packet starts ST again.
  void stay_awake() {
    if (applied_.cycle) awake_timer_.after(applied_.cycle->awake_time);
  }

  void wake() {
    power_ = Power::kWaking;
    cycle_timer_.cancel();
    ready_timer_.after(applied_.sleep->wake_time);
  }

  void wake_for_host() {
    woken_by_cycle_ = false;
    if (power_ == Power::kAsleep) wake();
    if (power_ == Power::kAwake) stay_awake();
  }

  void end_cycle() {
    woken_by_cycle_ = true;
    wake();
    settle();
  }

  void end_awake_time() {
    if (applied_.cycle && applied_.cycle->period == 0) {
      node_.warn("unmodelled-peripheral", "SP",
                 "the XBee is in cyclic sleep with SP = 0, which Digi does not describe, so it stays awake; set SP");
    }
    settle();
  }

  void apply() {
    applied_ = interpret(commands_.working, figures_);
    output_.set_character_time(applied_.character_time);
    if (power_ != Power::kAwake) return;
    link_.switch_on(applied_.link);
    stay_awake();
  }

  bool command_mode() const { return command_timer_.armed(); }

  bool working() const {
    return link_.busy() || !input_.empty() || output_.waiting() > 0 || held_characters_ > 0 || command_mode() ||
           reset_timer_.armed();
  }

  // Does whatever has become possible: the next packet, going to sleep, or waking.
  void settle() {
    if (power_ == Power::kOff) return;
    if (power_ == Power::kAwake) consume_input();
    const bool requested =
        applied_.cycle ? !awake_timer_.armed() && applied_.cycle->period != 0 : sleep_request_.level();
    if (power_ == Power::kAwake && requested && applied_.sleep != nullptr && !working()) {
      power_ = Power::kAsleep;
      link_.switch_off();
      if (applied_.cycle) cycle_timer_.after(applied_.cycle->period);
    } else if (power_ == Power::kAsleep && !requested) {
      wake();
    }
    const bool ignored = requested && sleep_pin_used_ && applied_.sleep == nullptr && !command_mode();
    if (!ignored) {
      ignored_timer_.cancel();
    } else if (!ignored_timer_.armed()) {
      ignored_timer_.after(kDeliberateRequest);
    }
    show();
  }

  void warn_of_ignored_request() {
    if (node_.warn_again("sleep-ignored", "radio")) return;
    node_.warn("sleep-ignored", "radio",
               "SLEEP_RQ is high, but the XBee stays awake because pin sleep is off; send it ATSM1, or give the radio "
               "'at: {SM: 1}'; an S2C also needs D8 left at 1");
  }

  // Sets the meter, then the pins, whose listeners may call back.
  void show() {
    Current current = applied_.receiver->idle;
    State state = State::kIdle;
    if (power_ == Power::kAsleep) {
      state = State::kSleep;
      current = applied_.sleep->current;
    } else if (power_ == Power::kWaking && applied_.sleep->wake_time_assumed) {
      current = current.as_assumed();
    } else if (link_.activity() == Mac::Activity::kSending) {
      state = State::kTx;
      current = applied_.tx_current;
    } else if (link_.activity() == Mac::Activity::kReceiving) {
      state = State::kRx;
      current = applied_.receiver->receiving;
    }
    meter_.enter(state);
    load_.draw(current);

    input_full_ = input_.size() > (input_full_ ? kCtsOnAt : kCtsOffAt - 1);
    on_sleep_.drive(power_ == Power::kAwake);
    din_pull_.set(applied_.din_pull);
    sleep_request_pull_.set(applied_.sleep_request_pull);
    if (applied_.flow_control) {
      cts_.set(power_ != Power::kAwake || input_full_ ? Drive::kHigh : Drive::kLow, nullptr);
    } else {
      cts_.set(Drive::kPullHigh, &figures_.pull_up);
    }
  }

  void hear(const SerialFrame& character) {
    const Nanos start = node_.now() - std::min(character.duration, node_.now());
    if (!feed_.on()) return lose("off", "a byte reached the XBee while its load switch was off, and was lost");
    if (power_ != Power::kAwake || start < ready_since_) {
      lose("asleep", "a byte reached the XBee while it was asleep or waking, and was lost; wait for CTS to go low");
      return;
    }
    const Nanos silence = start - std::min(start, std::exchange(last_character_, node_.now()));
    const double its_bits = applied_.baud * 1e-9 * static_cast<double>(character.duration);  // in that time
    if (std::abs(character.bits - its_bits) > kBaudTolerance * its_bits) {
      if (node_.warn_again("baud-mismatch", "radio")) return;
      node_.warn("baud-mismatch", "radio",
                 fmt::format("the XBee expects {:.0f} Bd and was sent {:.0f} Bd, so it drops those bytes; change the "
                             "UART's rate, or BD in the radio's 'at'",
                             applied_.baud, character.bits / to_seconds(character.duration)));
      return;
    }
    stay_awake();
    const auto byte = static_cast<uint8_t>(character.data);
    if (command_mode()) {
      type_command(static_cast<char>(byte));
    } else if (byte == applied_.command_character && held_characters_ < kCommandCharacters &&
               (held_characters_ > 0 || silence >= applied_.guard_time)) {
      ++held_characters_;
      guard_timer_.after(applied_.guard_time);
    } else {
      release_held_characters();
      if (!applied_.api || !input_.empty() || link_.sending()) {
        buffer(byte);
      } else if (!read_api_byte(byte)) {
        return;  // in the middle of a frame, nothing else has changed
      }
    }
    settle();
  }

  void lose(std::string_view subject, std::string_view message) {
    if (!node_.warn_again("radio-data-lost", subject)) node_.warn("radio-data-lost", subject, std::string(message));
  }

  void buffer(uint8_t byte) {
    if (input_.size() == kInputBufferBytes) {
      lose("input", "the XBee's serial buffer overflowed; stop sending while CTS is high");
      return;
    }
    input_.push_back(byte);
    if (!applied_.api) packet_timer_.after(applied_.packet_gap);
  }

  // What began as the command sequence was data after all.
  void release_held_characters() {
    guard_timer_.cancel();
    for (; held_characters_ > 0; --held_characters_) buffer(applied_.command_character);
  }

  void end_guard_time() {
    if (held_characters_ == kCommandCharacters) {
      held_characters_ = 0;
      command_line_.clear();
      command_timer_.after(applied_.command_timeout);
      print("OK\r");
    } else {
      release_held_characters();
    }
    settle();
  }

  void type_command(char letter) {
    if (letter != '\r') {
      if (letter != '\n' && command_line_.size() < kLongestCommandLine) command_line_ += letter;
      return;
    }
    XBeeCommands::Effects effects;
    print(commands_.execute_line(command_line_, effects));
    command_line_.clear();
    command_timer_.after(applied_.command_timeout);
    carry_out(effects);
  }

  void carry_out(const XBeeCommands::Effects& effects) {
    if (effects.apply) apply();
    if (effects.leave_command_mode) command_timer_.cancel();
    if (effects.reset) reset_timer_.after(kResetDelay);
  }

  void print(std::string_view text) {
    for (const char letter : text) output_.put(letter);
  }

  void reply(std::initializer_list<uint8_t> body) {
    reply_ = body;
    output_.put_frame(reply_, applied_.escaped);
  }

  void consume_input() {
    size_t used = 0;
    while (used < input_.size() && !link_.sending()) {
      if (applied_.api) {
        read_api_byte(input_[used++]);
        continue;
      }
      const size_t largest = largest_payload({applied_.destination});
      const size_t size = std::min(input_.size() - used, largest);
      if (size < largest && packet_timer_.armed()) break;
      send(0, {applied_.destination}, input_.data() + used, size);
      used += size;
    }
    input_.erase(input_.begin(), input_.begin() + static_cast<std::ptrdiff_t>(used));
  }

  // Returns whether it ended a frame.
  bool read_api_byte(uint8_t byte) {
    switch (reader_.take(byte, applied_.escaped)) {
      case ApiFrameReader::Result::kIncomplete: return false;
      case ApiFrameReader::Result::kFrame: obey(reader_.body()); break;
      case ApiFrameReader::Result::kBadChecksum:
        lose("checksum",
             "the XBee dropped an API frame with a wrong checksum; check its length, and escaping against AP");
        break;
      case ApiFrameReader::Result::kTooLong:
        lose("length", "the XBee dropped an API frame that is far too long");
        break;
    }
    return true;
  }

  void obey(const std::vector<uint8_t>& body) {
    const uint8_t type = body[0];
    const bool command = type == kApiCommand || type == kApiQueuedCommand;
    if (!command && type != kApiSend64 && type != kApiSend16) {
      node_.warn("unmodelled-peripheral", fmt::format("API frame {}", type),
                 fmt::format("the XBee ignored an API frame of type {:#04x}; the model takes 0x00, 0x01, 0x08 and 0x09",
                             type));
    } else if (body.size() < (command ? 4 : type == kApiSend64 ? 11 : 5)) {
      lose("short", "the XBee dropped an API frame that is too short for its type");
    } else if (command) {
      obey_command(body);
    } else {
      obey_send(body, type == kApiSend64 ? 8 : 2);
    }
  }

  void obey_command(const std::vector<uint8_t>& body) {
    XBeeCommands::Effects effects;
    const std::vector<uint8_t> argument(body.begin() + 4, body.end());
    std::vector<uint8_t> value;
    const auto status = commands_.execute(std::string(body.begin() + 2, body.begin() + 4), argument, value, effects);
    if (body[1] != 0) {
      reply_ = {kApiCommandResponse, body[1], body[2], body[3], static_cast<uint8_t>(status)};
      reply_.insert(reply_.end(), value.begin(), value.end());
      output_.put_frame(reply_, applied_.escaped);
    }
    effects.apply = effects.apply || body[0] == kApiCommand;
    carry_out(effects);
  }

  void obey_send(const std::vector<uint8_t>& body, size_t address_size) {
    const uint8_t frame_id = body[1];
    const uint64_t address = from_big_endian(body.data() + 2, address_size);
    const uint8_t options = body[2 + address_size];
    const size_t offset = 3 + address_size;
    const ieee802154::Address destination{address, address_size == 8 && address != ieee802154::kBroadcast};
    const Mac::Request request{destination, (options & kOptionBroadcastPan) != 0, (options & kOptionNoAck) == 0};
    if (const size_t largest = largest_payload(request); body.size() - offset > largest) {
      lose("payload", fmt::format("the XBee refused a payload of more than {} bytes", largest));
      if (frame_id != 0) reply({kApiSendStatus, frame_id, kStatusTooLarge});
      return;
    }
    send(frame_id, request, body.data() + offset, body.size() - offset);
  }

  // A frame to every PAN also names its own.
  size_t largest_payload(const Mac::Request& request) const {
    constexpr size_t kSeries1Payload = 100, kPanBytes = 2;
    const size_t largest = applied_.largest_payload[request.destination.extended ? 1 : 0];
    return request.broadcast_pan ? std::max(largest - kPanBytes, kSeries1Payload) : largest;
  }

  // The base station keeps the factory's address, which any other module may have too.
  bool is_stations(const ieee802154::Address& address) const {
    const Mac::Settings& mac = applied_.link.mac;
    return address == ieee802154::Address{} && mac.channel == kFactoryChannel && mac.pan == kFactoryPan &&
           antenna_->shares_air_with_station();
  }

  void send(uint8_t frame_id, Mac::Request request, const uint8_t* data, size_t size) {
    if (is_stations(request.destination)) request.addressee = kStationAddress;
    has_sent_ = true;
    if (!applied_.tx_current_is_known && !node_.warned("radio-power", {})) {
      node_.warn("radio-power", {},
                 fmt::format("the XBee sends at {:g} dBm, for which its part has no current, so it is billed as at the "
                             "highest PL; set `radio.tx.current` to a measurement, with `basis: measured`",
                             applied_.link.mac.power_dbm));
    }
    link_.send({request, applied_.link.header == DigiLink::Header::kPresent, frame_id}, data, size);
  }

  void link_changed() override { settle(); }
  void link_expects_packet() override { stay_awake(); }

  void link_sent(uint8_t frame_id, DigiLink::Outcome outcome) override {
    stay_awake();
    if (outcome == DigiLink::Outcome::kNoAck || outcome == DigiLink::Outcome::kChannelBusy) {
      uint64_t& failures = commands_.working[outcome == DigiLink::Outcome::kNoAck ? "EA" : "EC"];
      failures = std::min<uint64_t>(failures + 1, 0xffff);
    }
    if (frame_id != 0) reply({kApiSendStatus, frame_id, static_cast<uint8_t>(outcome)});
  }

  bool link_received(const DigiLink::Packet& packet) override {
    stay_awake();
    const ieee802154::DataHeader& header = packet.header;
    if (has_sent_ && is_stations(header.destination)) warn_of_shared_address();
    if (packet.repeated) return true;
    const auto strength = static_cast<uint8_t>(std::clamp(std::lround(-packet.reception.power_dbm), 0L, 255L));
    commands_.working["DB"] = strength;
    if (output_.waiting() + packet.size > kOutputBufferBytes) {
      lose("output", "the XBee received packets faster than its UART could pass them on, and dropped one; raise BD");
      return false;
    }
    if (applied_.api) {
      reply_ = {header.source.extended ? kApiReceived64 : kApiReceived16};
      append_big_endian(reply_, header.source.value, header.source.extended ? 8 : 2);
      reply_.push_back(strength);
      reply_.push_back((header.destination.broadcast() ? kOptionBroadcast : 0) |
                       (header.destination_pan == ieee802154::kBroadcast ? kOptionBroadcastPan : 0));
      reply_.insert(reply_.end(), packet.data, packet.data + packet.size);
      output_.put_frame(reply_, applied_.escaped);
    } else {
      std::for_each(packet.data, packet.data + packet.size, [this](uint8_t byte) { output_.put(byte); });
    }
    return true;
  }

  // Until a module has sent anything, its firmware may still be about to set MY.
  void warn_of_shared_address() {
    if (node_.warn_again("shared-address", "radio")) return;
    node_.warn(
        "shared-address", "radio",
        "the XBee took and acknowledged a packet for the base station, as both have the address 0; such a packet "
        "is delivered only if the base station has it too; give the module an address of its own with MY");
  }

  Node& node_;
  PowerFeed feed_;
  const XBeeFigures figures_;
  XBeeCommands commands_;
  AppliedSettings applied_;
  std::unique_ptr<Antenna> antenna_;
  DigiLink link_{node_, *antenna_, *this};
  Meter meter_{node_, "radio", {"off", "sleep", "idle", "rx", "tx"}};
  Load load_;

  Pin& sleep_request_;
  PinDriver on_sleep_;
  PinDriver cts_;
  PinDriver din_pull_;
  PinDriver sleep_request_pull_;
  Power power_ = Power::kOff;
  uint8_t reset_cause_ = kPowerOnReset;
  Nanos ready_since_ = 0;
  bool sleep_pin_used_ = false;  // a pull-up alone is no request
  bool woken_by_cycle_ = false;
  bool has_sent_ = false;

  XBeeTransmitter output_;
  SerialInput din_;
  ApiFrameReader reader_;
  std::vector<uint8_t> input_;
  bool input_full_ = false;
  Nanos last_character_ = 0;
  unsigned held_characters_ = 0;
  std::string command_line_;
  std::vector<uint8_t> reply_;

  Timer reset_timer_{node_.timeline, [this] { reset(); }};
  Timer ready_timer_{node_.timeline, [this] { become_ready(); }};
  Timer awake_timer_{node_.timeline, [this] { end_awake_time(); }, Timer::Order::kLast};
  Timer cycle_timer_{node_.timeline, [this] { end_cycle(); }};
  Timer ignored_timer_{node_.timeline, [this] { warn_of_ignored_request(); }};
  Timer packet_timer_{node_.timeline, [this] { settle(); }, Timer::Order::kLast};
  Timer guard_timer_{node_.timeline, [this] { end_guard_time(); }};
  Timer command_timer_{node_.timeline, [this] {
                         apply();
                         settle();
                       }};
};

XBee::XBee(Node& node, const PowerFeed& feed, const Part& part, std::unique_ptr<Antenna> antenna, uint64_t address,
           const XBeePins& pins)
    : module_(std::make_unique<Module>(node, feed, part, std::move(antenna), address, pins)) {}

XBee::~XBee() = default;

void XBee::save(const std::string& command, const std::string& text, const Place& place) {
  module_->commands().save(command, text, place);
}

}  // namespace motevp::radio
