#include "platform/simulation/network.h"

#include <algorithm>
#include <map>
#include <new>
#include <set>

#include "models/bus/memory.h"
#include "models/radio/pcap.h"
#include "platform/boards/firmware/station_peer.h"
#include "platform/io/log_file.h"
#include "platform/simulation/base_station/base_station.h"
#include "platform/simulation/lorawan_warnings.h"
#include "platform/simulation/memory_budget.h"
#include "platform/simulation/network_results.h"
#include "platform/simulation/spare_modules.h"

namespace motevp {
namespace {

bool has_sub_ghz_radio(const NodeSpec& spec) { return spec.radio && spec.radio->antenna == Modulation::kFsk; }

// The first node with an accelerator writes rtl.fst, the second rtl-2.fst, and so on.
WaveformRequest waveform_of(int number, const RunOptions& options) {
  const std::string name = number == 1 ? "rtl.fst" : "rtl-" + std::to_string(number) + ".fst";
  return {options.out / name, options.trace_from, options.trace_to};
}

}  // namespace

std::string file_stem(const std::string& name) {
  std::string stem;
  for (const char letter : name) stem += letter == '/' ? "%2F" : letter == '%' ? "%25" : std::string(1, letter);
  return stem;
}

Network::Network(const Scenario& scenario, const RunOptions& options)
    : options_(options), air_(scenario.air, scenario.seed) {
  constexpr size_t kMostNodesWithoutSpares = 16;
  if (scenario.nodes.size() > kMostNodesWithoutSpares)
    spare_modules_ = std::make_unique<SpareModules>(sc_core::sc_gen_unique_name("motevp_spares"));
  const MemoryBudget budget;
  try {
    int waveforms = 0;
    for (const NodeSpec& spec : scenario.nodes) {
      BoardContext context{kernel, air_, scenario.seed};
      if (boards.empty()) context.keyboard = options.keyboard;
      if (spec.accelerator && options.traces.count("rtl") != 0) context.waveform = waveform_of(++waveforms, options);
      boards.push_back(make_board(context, spec));
      if (scenario.nodes.size() > 1) Memory::share_within(*boards.back());
    }
  } catch (const std::bad_alloc&) {
    budget.check(boards.size(), scenario.nodes.size());
    throw;
  }
  budget.check(boards.size(), boards.size());
  for (const std::unique_ptr<Board>& board : boards) {
    Node& node = board->node;
    log(node.console, file_stem(node.name()) + ".log");
    log_rtt(*board);
    if (!options.on_console) continue;
    node.console.connect([&](std::string_view text) {
      if (!finished_) options.on_console(node.name(), text);
    });
  }
  add_base_station(scenario);
  watch_lorawan_nodes(air_, boards, station_.get(), scenario.base_station && scenario.base_station->lorawan);
  if (!options.out.empty() && options.traces.count("pcap") != 0) add_pcaps(scenario);
}

// A classic pcap has one link type, so a network with several kinds of radio needs several. The first is air.pcap.
void Network::add_pcaps(const Scenario& scenario) {
  std::set<Modulation> kinds;
  std::set<decltype(PacketFormat::is_carried_frame)> frame_tests;
  for (const NodeSpec& spec : scenario.nodes) {
    if (spec.radio && spec.radio->antenna) kinds.insert(*spec.radio->antenna);
    if (const auto test = spec.firmware.app->packets.is_carried_frame) frame_tests.insert(test);
  }
  const auto is_frame = [frame_tests](const uint8_t* payload, size_t size) {
    return std::any_of(frame_tests.begin(), frame_tests.end(), [&](auto test) { return test(payload, size); });
  };
  const auto open = [this](const char* name) -> radio::PcapWriter::Sink {
    if (finished_) return [](std::string_view /*bytes*/) {};
    OutputFile& file = *pcap_files_.emplace_back(std::make_unique<OutputFile>(options_.out / name));
    return [this, &file](std::string_view bytes) {
      if (!finished_) file.write(bytes);
    };
  };
  const auto add = [&](const char* name, auto which_frames) {
    pcaps_.push_back(std::make_unique<radio::PcapWriter>(air_, open(pcaps_.empty() ? "air.pcap" : name), which_frames));
    pcaps_.back()->keep_to(options_.trace_from, options_.trace_to);
  };
  const bool has_lora = kinds.count(Modulation::kLora) != 0;
  if (!frame_tests.empty()) add("air.pcap", is_frame);
  if (kinds.count(Modulation::kIeee802154) != 0 || (kinds.empty() && pcaps_.empty()))
    add("xbee.pcap", Modulation::kIeee802154);
  if (has_lora) add("lora.pcap", Modulation::kLora);
  if (has_lora || kinds.count(Modulation::kFsk) != 0)  // a LoRa radio has FSK too
    add("sub-ghz.pcap", [open] { return open("sub-ghz-2.pcap"); });
}

Network::~Network() {
  spare_modules_.reset();
  while (!boards.empty()) boards.pop_back();
}

void Network::add_base_station(const Scenario& scenario) {
  const auto has_radio = [](const NodeSpec& spec) { return spec.radio.has_value(); };
  if (!scenario.base_station || std::none_of(scenario.nodes.begin(), scenario.nodes.end(), has_radio)) return;
  station_node_ = std::make_unique<NodeModule>("base_station", kernel, "base_station", scenario.seed);
  station_ = std::make_unique<BaseStation>(station_node_->node, air_, *scenario.base_station);
  for (const NodeSpec& spec : scenario.nodes) {
    if (!has_radio(spec)) continue;
    const App& app = *spec.firmware.app;
    station_->add_sender(spec.name, spec.address, app.station_peer(station_node_->node, spec.name));
    if (has_sub_ghz_radio(spec)) station_->expect_sub_ghz(spec.address, app.packets);
    if (spec.radio->antenna == Modulation::kLora) station_->expect_lora(spec.address, app.packets);
  }
  log(station_->logged, "base_station.log");
}

void Network::log(Signal<std::string_view>& source, const std::string& name) {
  if (options_.out.empty()) return;
  LogFile& file =
      *logs_.emplace_back(std::make_unique<LogFile>(options_.out / name, options_.log_limit, LogFile::Content::kText));
  source.connect([this, &file](std::string_view text) {
    if (!finished_) file.write(text);
  });
}

void Network::log_rtt(Board& board) {
  if (options_.out.empty()) return;
  board.rtt_received.connect([this, &board, files = std::map<unsigned, LogFile*>()](unsigned channel,
                                                                                    std::string_view bytes) mutable {
    if (finished_) return;
    LogFile*& file = files[channel];
    if (file == nullptr) {
      const std::string name = file_stem(board.node.name()) + ".rtt" + std::to_string(channel) + ".bin";
      logs_.push_back(std::make_unique<LogFile>(options_.out / name, options_.log_limit, LogFile::Content::kBinary));
      file = logs_.back().get();
    }
    file->write(bytes);
  });
}

void Network::report(Results& results) const {
  report_traffic(results);
  if (station_) station_->report(results["base_station"]);
}

std::string Network::finish_outputs() {
  for (const std::unique_ptr<radio::PcapWriter>& pcap : pcaps_) pcap->finish();
  finished_ = true;
  for (const std::unique_ptr<OutputFile>& file : pcap_files_) file->commit();
  std::string notices;
  // The C library searches its open files from the latest, and each node has one.
  for (auto file = logs_.rbegin(); file != logs_.rend(); ++file) notices.insert(0, (*file)->commit());
  return notices;
}

}  // namespace motevp
