#include "platform/apps/sensor_node/sensor_node_app.h"

#include <algorithm>
#include <cmath>

#include "platform/apps/globals.h"
#include "platform/apps/records/record_peer.h"
#include "platform/apps/records/suites.h"
#include "platform/apps/sensor_node/rekey_schedule.h"
#include "platform/boards/board.h"
#include "platform/simulation/scenario/scenario.h"
#include "sw/abi/sub_ghz.h"

namespace motevp {
namespace {

template <typename Counts>
Counts read_counts(Board& board, std::string_view symbol) {
  Counts counts{};
  read_global(board, symbol, board.spec.firmware.place, &counts, sizeof counts);
  return counts;
}

void report_exchanges(Board& board, bool serves, Results& results) {
  const auto counts = read_counts<exchange_report>(board, "exchange_report");
  results["attempts"].set(counts.attempts);
  results["successes"].set(counts.successes);
  if (!serves) results["retries"].set(counts.retries);
  if (counts.successes == 0) return;
  results["key_check"].set(counts.key_check);
  if (!serves) results["energy_per_success_j"].set(to_joules(board.supply.input().energy()) / counts.successes);
}

void report_tdma(Board& board, bool serves, Results& results) {
  const auto counts = read_counts<tdma_report>(board, "tdma_report");
  results["superframes"].set(counts.superframes);
  results["readings"].set(counts.readings);
  results["retries"].set(counts.retries);
  results["rejected"].set(counts.rejected);
  if (serves) return;
  results["beacons_missed"].set(counts.beacons_missed);
  results["scans"].set(counts.scans);
}

radio::LoraSettings lora_settings_of(const sensor_node_params& params) {
  constexpr double kWidestHz = 500e3;
  radio::LoraSettings settings{{1e3 * params.frequency_khz, kWidestHz / std::round(kWidestHz / params.bandwidth_hz)},
                               {}};
  settings.format.spreading_factor = params.network.spreading_factor;
  settings.format.long_sync = params.network.spreading_factor < 7;
  settings.format.low_data_rate = settings.wants_low_data_rate();
  return settings;
}

}  // namespace

SensorNodeApp::SensorNodeApp(const sensor_node_params& params, bool pairs) : params_(params), pairs_(pairs) {
  habits.period = params.period_ms * 1_ms;
  habits.jitter = params.jitter_ms * 1_ms;
  const bool lora = params.has_radio >= SENSOR_NODE_SX1262;
  if (sensor_node_level(&params) != 0 && !lora) packets.is_carried_frame = is_secured_frame;
  if (lora) {
    packets.lora = lora_settings_of(params);
  } else if (params.frequency_khz != 0) {
    packets.address_byte = true;
    packets.crc_bytes = SUB_GHZ_CRC_BYTES;
    packets.frequency_hz = 1e3 * params.frequency_khz;
    packets.bit_rate = params.bit_rate;
  }
  // It reports trouble only on its console, where a run that looks long-lived would hide it.
  alarms = {{"error: ", "firmware-error"}, {"warning: ", "firmware-warning"}};
}

// The nonces and the derived keys depend on the address.
sensor_node_params SensorNodeApp::params_at(uint64_t address) const {
  sensor_node_params params = params_;
  store_address(address, params.address);
  provision_suite(params);
  return params;
}

std::shared_ptr<const App> SensorNodeApp::for_copy(uint64_t address, size_t copies) const {
  sensor_node_params params = params_at(address);
  if (pairs_) store_address(params.network.serves != 0 ? address - copies : address + copies, params.network.peer);
  return std::make_shared<SensorNodeApp>(params, pairs_);
}

std::shared_ptr<void> SensorNodeApp::prepare(Board& board, FirmwareImage& image) const {
  const Place& place = board.spec.firmware.place;
  image.patch("sensor_node_params", &params_, sizeof params_, place);
  // A user's copy that lacks its counts is refused now, and not at the end of the run.
  if (params_.network.application == NETWORK_KEY_EXCHANGE) image.symbol("exchange_report", place);
  if (params_.network.application == NETWORK_TDMA) image.symbol("tdma_report", place);
  warn_of_unsafe_suite(board.node, params_);
  if (params_.network.rekey_records == 0) return nullptr;
  return make_rekey_schedule(board, image, params_.network.rekey_records * habits.period);
}

std::unique_ptr<StationPeer> SensorNodeApp::station_peer(const Node& station, const std::string& node_name) const {
  const network_params& network = params_.network;
  const bool asks_station = network.application == NETWORK_KEY_EXCHANGE && network.serves == 0 &&
                            std::all_of(std::begin(network.peer), std::end(network.peer), std::logical_not<>());
  return make_record_peer(
      {params_, network.application == NETWORK_SENSOR_NODE, network.rekey_records != 0 || asks_station}, station,
      node_name);
}

void SensorNodeApp::report(Board& board, Results& node) const {
  const network_params& network = params_.network;
  if (network.application == NETWORK_KEY_EXCHANGE) report_exchanges(board, network.serves != 0, node["exchange"]);
  if (network.application == NETWORK_TDMA) report_tdma(board, network.serves != 0, node["tdma"]);
}

}  // namespace motevp
