#include "platform/calibrate/capture.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/kernel/nearest.h"
#include "platform/boards/tables/time_column.h"
#include "platform/calibrate/capture_builder.h"
#include "platform/calibrate/ppk2.h"
#include "platform/io/text_file.h"

namespace motevp::calibrate {
namespace {

const std::vector<Measure> kCaptured{
    {"time", Dimension::kTime, {"time", "timestamp", "elapsed"}, {"t"}, {}, {}},
    {"current", Dimension::kCurrent, {"current"}, {"i"}, {"rail", "adc", "min", "max", "range"}, {}}};
const Measure& kCurrentMeasure = kCaptured[1];

// TI's tools write comments, and then microseconds, nanoamperes, millivolts and a running total of nanojoules. The
// current is filtered, so the energy is the better record.
Capture read_energy_trace(const std::filesystem::path& file) {
  TableReader table(file, {});
  CaptureBuilder builder({file.string()});
  std::optional<std::pair<double, double>> last;
  while (table.next()) {
    const auto time = table.number(0), voltage = table.number(2), energy = table.number(3);
    if (!time || !voltage || !energy || !(voltage->value > 0))
      throw InputError(table.place(), "an EnergyTrace row has a time, a current, a voltage and an energy");
    const double seconds = time->value * 1e-6, joules = energy->value * 1e-9;
    if (last && seconds == last->first) continue;
    const double watts = last ? (joules - last->second) / (seconds - last->first) : 0;
    builder.add_mean(seconds, watts / (voltage->value * 1e-3), table.place().line);
    last = {seconds, joules};
  }
  Capture capture = builder.finish("EnergyTrace's energy and voltage");
  capture.joules = last.value_or(std::pair{0, 0}).second;
  return capture;
}

std::optional<size_t> column_where(const TitledTable& table, const std::function<bool(const Title&)>& suits) {
  const std::vector<Title>& titles = table.titles();
  const auto found = std::find_if(titles.begin(), titles.end(), suits);
  return found != titles.end() ? std::optional<size_t>(found - titles.begin()) : std::nullopt;
}

std::optional<size_t> bare_column(const TitledTable& table, const std::string& text) {
  return column_where(table, [&](const Title& title) { return lower_case(title.text) == text && title.units.empty(); });
}

// Joulescope's files give no units, as all are SI.
bool is_joulescopes(const TitledTable& table) {
  const Strings titles{"time", "current", "voltage", "power"};
  return std::all_of(titles.begin(), titles.end(), [&](const auto& title) { return bare_column(table, title); });
}

Capture read_any_table(const std::filesystem::path& file, ColumnNames columns) {
  TitledTable table(file, {}, [&](const Title& title) { return ColumnFinder::knows(title, kCaptured, columns); });
  const bool from_joulescope = is_joulescopes(table);
  if (from_joulescope) columns.insert({{"time", {{"time (s)"}}}, {"current", {{"current (A)"}}}});
  const std::optional<size_t> energy = from_joulescope ? bare_column(table, "energy") : std::nullopt;
  // ST's shield samples evenly, and its logger stamps each sample as it reaches the host.
  const std::optional<size_t> arrival =
      column_where(table, [](const Title& title) { return title.has({"rx"}) && title.has({"timestamp"}); });
  if (arrival) columns.emplace("time", ColumnName{{std::to_string(*arrival + 1)}});

  ColumnFinder finder(table.titles(), kCaptured, columns, table.header_place());
  const bool by_arrival = arrival && !finder.is_free(*arrival);
  std::optional<TimeColumn> time = TimeColumn::find(table, finder, TimeColumn::Use::kStopwatch);
  if (!time) finder.ask("no column is known to be the time", "time", "TITLE");
  const std::optional<Column> column = finder.take(kCurrentMeasure);
  if (!column) finder.ask("no column is known to be the current", "current", "TITLE");

  ColumnReader values(*column, kCurrentMeasure);
  CaptureBuilder builder({file.string()});
  std::optional<double> first_seconds, joules;
  double last_seconds = 0, count = 0;
  while (table.next()) {
    const std::optional<double> seconds = time->follow(table), value = values.read(table);
    if (!value) continue;
    if (!seconds) throw InputError(table.place(), "this row has no time");
    builder.add_sample(by_arrival ? count++ : *seconds, *value, table.place().line);
    first_seconds = first_seconds.value_or(*seconds);
    last_seconds = *seconds;
    if (const auto total = energy ? table.number(*energy) : std::nullopt) joules = total->value;
  }
  Capture capture = builder.finish(fmt::format("{}, {}", time->describe(), values.describe()),
                                   by_arrival ? std::optional(last_seconds - first_seconds.value_or(0)) : std::nullopt);
  capture.joules = joules;
  return capture;
}

}  // namespace

Capture read_capture(const std::filesystem::path& file, const ColumnNames& columns) {
  if (lower_case(file.extension().string()) == ".ppk2") return read_ppk2(file);
  if (!columns.empty()) return read_any_table(file, columns);
  TextLines lines(file, {});
  for (std::string line; lines.next(line);) {
    if (!line.empty() && line.front() != '#') break;
    if (line.find("EnergyTrace") != std::string::npos) return read_energy_trace(file);
  }
  return read_any_table(file, columns);
}

}  // namespace motevp::calibrate
