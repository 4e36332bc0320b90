// What the simulator knows of a node's firmware beyond its machine code. platform/apps implements this, for the
// built-in firmware and for what a scenario says of a user's.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/kernel/input_error.h"
#include "models/kernel/time.h"
#include "models/radio/lora.h"
#include "platform/boards/firmware/firmware_file.h"

namespace motevp {

class Board;
class Field;
class FirmwareImage;
class Keys;
class Node;
class Results;
class StationPeer;
struct MoteProgram;
struct NodeSpec;

// When the firmware means to work. A run must hold two of each of these for its lifetime to be trusted.
struct Habits {
  Nanos period = 0;                   // of its usual work; zero if unknown
  std::map<std::string, Nanos> jobs;  // that come less often: the time between two, by name
  Nanos jitter = 0;                   // the most by which its usual work is late, at random
};

// What a radio cannot tell from the packets that it is given to send.
struct PacketFormat {
  // If its payloads are whole IEEE 802.15.4 frames, this tells one from any other payload.
  bool (*is_carried_frame)(const uint8_t* payload, size_t size) = nullptr;
  // The rest is for a sub-GHz radio. The defaults are those of TI's examples.
  bool address_byte = false;  // the first byte is the destination, and no payload
  size_t crc_bytes = 2;
  std::optional<double> frequency_hz;
  std::optional<double> bit_rate;
  // For firmware that is known to send plain LoRa, each packet behind the header of sw/abi/lora.h.
  std::optional<radio::LoraSettings> lora;
};

// A console line that begins with `start` raises a warning.
struct ConsoleAlarm {
  std::string start;
  std::string warning_kind;
};

// As it stands, this is firmware of which nothing is known.
class App {
 public:
  virtual ~App() = default;

  // For the node at `address`, one of the `copies` that a `count` makes. Null if they can all share this one.
  virtual std::shared_ptr<const App> for_copy(uint64_t /*address*/, size_t /*copies*/) const { return nullptr; }

  // Called before `image` is programmed: writes parameters into it, and starts to watch the node, for as long as the
  // result is kept. If it halts the node, nothing is programmed.
  virtual std::shared_ptr<void> prepare(Board& /*board*/, FirmwareImage& /*image*/) const { return nullptr; }
  virtual const MoteProgram* mote_program() const { return nullptr; }  // only on a board with no processor

  // The base station's end of this node's protocol. With none, its packets are only logged.
  virtual std::unique_ptr<StationPeer> station_peer(const Node& station, const std::string& node_name) const;

  virtual void report(Board& /*board*/, Results& /*node*/) const {}
  // For the terminal, in place of the usual account of one node, or of the table of many. Empty for the usual.
  virtual std::string summary(const Results& /*node*/) const { return {}; }
  virtual std::string table(const Results& /*nodes*/) const { return {}; }

  void hear_line(Node& node, const std::string& line) const;  // of its console

  Habits habits;
  PacketFormat packets;
  std::vector<ConsoleAlarm> alarms;
};

// A number for an initialised global of the firmware.
struct SymbolValue {
  std::string symbol;
  std::string text;  // as written: the symbol's size and type decide how it is stored
  Place place;
};

// The file is the last that `firmware` names. It has no name on a board with no processor.
struct FirmwareSpec : FirmwareFile {
  std::vector<FirmwareFile> before;  // the others, such as a boot loader
  std::vector<SymbolValue> params;
  std::shared_ptr<const App> app = std::make_shared<App>();
};

// Reads the keys `firmware`, `params` and `app` of a node.
class Apps {
 public:
  virtual ~Apps() = default;

  virtual const Keys& node_keys() const = 0;
  // Both come after the node's radio and accelerator are in `spec`. The second is for a board with no processor.
  virtual FirmwareSpec read_firmware(const Field& node, const NodeSpec& spec) const = 0;
  virtual FirmwareSpec read_mote_program(const Field& node, const NodeSpec& spec) const = 0;
};

}  // namespace motevp
