// Everything that a scenario builds: its nodes, the air and the base station, with their logs and traces.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "models/radio/air.h"
#include "platform/boards/board.h"
#include "platform/simulation/simulation.h"

namespace motevp {

class BaseStation;
class LogFile;
class OutputFile;
class SpareModules;
namespace radio {
class PcapWriter;
}

class Network : Pinned {
 public:
  Network(const Scenario& scenario, const RunOptions& options);
  ~Network();

  void report(Results& results) const;  // what belongs to no one node
  // What the nodes do after this reaches no file and no console. Returns lines for the user about logs that were cut.
  std::string finish_outputs();

  radio::Air& air() { return air_; }

  Kernel kernel;

 private:
  void add_base_station(const Scenario& scenario);
  void add_pcaps(const Scenario& scenario);
  // The file `name` in the output folder, if there is one, receives what `source` emits.
  void log(Signal<std::string_view>& source, const std::string& name);
  void log_rtt(Board& board);  // a file for each binary channel, from its first byte

  const RunOptions& options_;
  bool finished_ = false;
  radio::Air air_;
  std::vector<std::unique_ptr<LogFile>> logs_;
  std::vector<std::unique_ptr<OutputFile>> pcap_files_;
  std::vector<std::unique_ptr<radio::PcapWriter>> pcaps_;
  std::unique_ptr<NodeModule> station_node_;
  std::unique_ptr<BaseStation> station_;
  std::unique_ptr<SpareModules> spare_modules_;

 public:
  std::vector<std::unique_ptr<Board>> boards;  // last, as they use the air until they are destroyed
};

}  // namespace motevp
