#include "platform/boards/tables/environment.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/kernel/node.h"
#include "platform/boards/tables/readings_file.h"
#include "platform/config/field.h"
#include "platform/io/format.h"

namespace motevp {
namespace {

struct EnvironmentColumns : RowColumnKeys {
  const Key& temperature = column("temperature", "The temperature");
  const Key& light = column("light", "The illuminance");
  const Key& irradiance = column("irradiance", "The sun's power on a square metre");
  const Key& power = column("power", "The power that a source offers");
};
const EnvironmentColumns kEnvironmentColumns;

struct EnvironmentKeys : Keys {
  const Key& readings = key("readings", "A table of it by time, which repeats").text();
  const Key& columns = key("columns", "The titles and units of the table's columns").holds(kEnvironmentColumns);
  const Key& mote = key("mote", "Whose rows to take, if the table has several").text();
};
const EnvironmentKeys kEnvironment;

const std::string& key_of(Condition condition) {
  switch (condition) {
    case Condition::kLight: return kEnvironmentColumns.light.name();
    case Condition::kIrradiance: return kEnvironmentColumns.irradiance.name();
    case Condition::kPower: return kEnvironmentColumns.power.name();
    case Condition::kTemperature: break;
  }
  return kEnvironmentColumns.temperature.name();
}

// To a tenth of a degree, as figures are worked out once for each temperature.
double checked_celsius(double celsius, Nanos time, const ReadingsSource& source) {
  constexpr double kColdest = -55, kHottest = 125;
  if (celsius < kColdest || celsius > kHottest) {
    throw InputError(
        source.place,
        fmt::format("{} has {:.4g} degC, {} after its first row, and parts have figures from {:g} to {:g} "
                    "degC at most; mend that row, or the column's unit",
                    source.file.filename().string(), celsius, format_seconds(to_seconds(time)), kColdest, kHottest));
  }
  return std::round(celsius * 10) / 10;
}

// A pyranometer reads a little under zero at night.
double checked_source(double value, Condition condition, Nanos time, const ReadingsSource& source) {
  const bool is_lux = condition == Condition::kLight;
  if (condition != Condition::kPower && value > (is_lux ? 200e3 : 2e3)) {
    throw InputError(
        source.place,
        fmt::format("{} has {:.6g} {}, {} after its first row, which is more than the sun gives; mend that row, "
                    "or the column's unit",
                    source.file.filename().string(), value, is_lux ? "lux" : "W/m2", format_seconds(to_seconds(time))));
  }
  return std::max(value, 0.0);
}

// Some hours of sun alone would repeat with no night between.
void add_the_night(Environment& environment) {
  const Series& sun = environment.series;
  if (environment.condition != Condition::kIrradiance || sun.period() < 4_h || sun.period() >= 20_h ||
      sun.lowest() == 0)
    return;
  std::vector<Series::Step> steps = sun.steps();
  steps.push_back({sun.period(), 0});
  environment.series = {steps, 24_h};
  environment.gaps +=
      std::string(environment.gaps.empty() ? "" : "; ") + "it has no night, so the rest of the day is taken as dark";
}

Environment load_environment(const ReadingsSource& source, const std::vector<Condition>& conditions) {
  const ReadingsFile file = load_readings(source);
  if (file.times.empty()) {
    throw InputError(source.place, fmt::format("the rows of {} need times; name their column, as in `{}`",
                                               source.file.filename().string(), columns_line("time", "TITLE (min)")));
  }
  const Condition condition = *std::find_if(conditions.begin(), conditions.end(),
                                            [&file](Condition each) { return key_of(each) == file.taken_alone; });
  std::vector<Series::Step> steps;
  steps.reserve(file.rows.size());
  for (size_t row = 0; row < file.rows.size(); ++row) {
    const double value = file.rows[row].other;
    steps.push_back({file.times[row], condition == Condition::kTemperature
                                          ? checked_celsius(value, file.times[row], source)
                                          : checked_source(value, condition, file.times[row], source)});
  }
  Environment environment{{steps, file.length}, condition, source.file.filename().string(), file.understood, file.gaps};
  add_the_night(environment);
  return environment;
}

}  // namespace

const Series& Environment::open(Node& node, const std::string& key) const {
  if (file.empty()) return series;
  if (!gaps.empty()) node.warn("missing-readings", file, file + ": " + gaps);
  node.reporting.connect(
      [key, text = file + ": " + understood](Results& results) { results["tables"][key].set(text); });
  return series;
}

const Keys& environment_keys() { return kEnvironment; }

Environment read_environment(const Field& field, const std::vector<Condition>& conditions) {
  if (!field.is_map()) return {Series(field.quantity()), conditions.front()};
  const Field readings = field.require(kEnvironment.readings);
  ReadingsSource source{readings.file(), mote_of(field[kEnvironment.mote]), readings.place(),
                        kEnvironmentColumns.read(field[kEnvironment.columns])};
  for (const Condition condition : conditions) source.alone.push_back(key_of(condition));

  // A sweep reads its scenario once for each point.
  struct Loaded {
    ReadingsSource source;
    std::filesystem::file_time_type written;
    Environment environment;
  };
  static std::vector<Loaded> loaded;
  std::error_code ignored;  // loading reports it
  const auto written = last_write_time(source.file, ignored);
  for (const Loaded& each : loaded) {
    if (each.written == written && each.source.asks_the_same_as(source)) return each.environment;
  }
  return loaded.emplace_back(Loaded{source, written, load_environment(source, conditions)}).environment;
}

}  // namespace motevp
