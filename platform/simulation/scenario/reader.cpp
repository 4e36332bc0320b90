#include "platform/simulation/scenario/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "platform/boards/accelerator/user_core.h"
#include "platform/boards/sections/hardware_keys.h"
#include "platform/boards/sections/node_section.h"
#include "platform/config/findings.h"
#include "platform/config/json_schema.h"
#include "platform/config/values.h"
#include "platform/io/text_file.h"
#include "platform/simulation/scenario/expect_section.h"
#include "platform/simulation/scenario/network_section.h"

namespace motevp {
namespace {

const Words<Until::Kind> kEnds = {{"settled", Until::Kind::kSettled},
                                  {"estimate", Until::Kind::kEstimate},
                                  {"empty", Until::Kind::kEmpty},
                                  {"exit", Until::Kind::kExit}};

struct TopKeys : Keys {
  const Key& name = key("name", "What results call the scenario; by default the file's name").text();
  const Key& seed = key("seed", "The same scenario and seed give the same results").integer().otherwise("1");
  const Key& corner =
      key("corner",
          "`max` takes the parts' worst-case figures; `shortest` and `longest`, the ends of the lifetime's range")
          .words({"typical", "max", "shortest", "longest"})
          .otherwise("typical");
  const Key& until = key("until", "When the run ends; by default `settled` with a battery, else after 1 min")
                         .duration("1 ns")
                         .meanings(kEnds);
  const Key& instruction_budget =
      key("instruction_budget", "The instructions after which `settled` or `estimate` projects the rest").integer(1);
  const Key& air = key("air", "The radio channel").holds(air_keys());
  const Key& base_station = key("base_station", "Receives, acknowledges and checks frames, and sends downlinks")
                                .holds(station_keys())
                                .words({"none"})
                                .otherwise("{}");
};
const TopKeys kTop;

struct TemperatureKeys : Keys {
  const Key& temperature =
      key("temperature", "Of every part and battery: one value, or readings. A node may have its own")
          .quantity(Unit::kCelsius, "-55 degC", "125 degC")
          .holds(environment_keys());
};
const TemperatureKeys kTemperature;

// The apps are a layer above this one, so what holds their keys is put together when they are known.
class ScenarioKeys : public Keys {
 public:
  explicit ScenarioKeys(const Apps& apps)
      : nodes(key("nodes", "Each node, under its name").holds(each_node_).required()),
        each_node_(Key("A node, under its name")
                       .holds(kNode)
                       .holds(kTemperature)
                       .holds(kHardware)
                       .holds(kFigureOverrides)
                       .holds(copy_keys())
                       .holds(apps.node_keys())) {}

  const Key& nodes;
  const Key document = Key("A motevp scenario, format 1")
                           .holds(kFormatKeys)
                           .holds(kTop)
                           .holds(kTemperature)
                           .holds(*this)
                           .holds(expect_keys());

 private:
  const EachKey each_node_;
};

Environment read_temperature(const Field& field) { return read_environment(field, {Condition::kTemperature}); }

// Of the nodes so far.
struct Taken {
  std::set<std::string> names;
  std::map<uint64_t, std::string> addresses;  // with the name of each
};

void add_node(const Field& entry, NodeSpec node, Taken& taken, Scenario& scenario) {
  if (scenario.nodes.size() == kMostNodes) entry.fail(fmt::format("this makes more than {} nodes", kMostNodes));
  if (!taken.names.insert(node.name).second)
    entry.fail(fmt::format("two nodes would be called {}; rename one", in_quotes(node.name)));
  if (const auto [other, is_new] = taken.addresses.emplace(node.address, node.name); !is_new)
    entry[kNode.address].fail(fmt::format("node {} has this address too; give each its own", in_quotes(other->second)));
  scenario.nodes.push_back(std::move(node));
}

// Puts each board's keys beneath its node's. What is wrong with a node is left for read_nodes() to report.
void furnish_nodes(Yaml& document, const std::filesystem::path& folder, const ScenarioKeys& keys, BoardShelf& boards) {
  const Field top(document, folder, &keys.document);
  check_format(top);
  const std::vector<Field> nodes = top[keys.nodes].entries();
  if (nodes.size() > kMostNodes) return;
  Yaml& written = *document.find(keys.nodes.name());
  for (const Field& node : nodes) {
    if (node.is_map() && node.has(kNode.board))
      boards.furnish(*written.find(node.key()), boards.take(node[kNode.board]));
  }
}

void read_nodes(const Field& section, const Environment& weather, BoardShelf& boards, PartShelf& shelf,
                const Apps& apps, Scenario& scenario) {
  const std::vector<Field> entries = section.entries();
  if (entries.empty())
    section.fail("there is no node; add one, as in 'sensor: {board: stm32f407, firmware: sensor-node}'");
  if (entries.size() > kMostNodes) {
    section.fail(fmt::format("{} nodes are over the limit of {}", entries.size(), kMostNodes));
  }
  Taken taken;
  for (const Field& entry : entries) {
    const size_t first_gap = shelf.gaps.size();
    const Field own = entry[kTemperature.temperature];
    const Environment temperature = own ? read_temperature(own) : weather;
    const Series& celsius = temperature.series;
    shelf.conditions = {shelf.conditions.worst_case, celsius.mean(), celsius.lowest(), celsius.highest()};
    NodeSpec first = read_node(entry, scenario.nodes.size(), boards, shelf, apps);
    first.temperature = temperature;
    std::vector<NodeSpec> copies = read_copies(entry, std::move(first), scenario.seed);
    for (size_t gap = first_gap; gap < shelf.gaps.size(); ++gap) shelf.gaps[gap].node = copies.front().name;
    for (NodeSpec& node : copies) add_node(entry, std::move(node), taken, scenario);
  }
}

Until read_until(const Field& top, const Scenario& scenario) {
  const bool has_battery = std::any_of(scenario.nodes.begin(), scenario.nodes.end(),
                                       [](const NodeSpec& node) { return node.supply.battery.has_value(); });
  const Field until = top.get(kTop.until, has_battery ? "settled" : "1 min");
  if (std::isalpha(static_cast<unsigned char>(until.text()[0])) == 0) {
    return {Until::Kind::kDuration, until.duration()};
  }
  const Until::Kind kind = until.meaning(kEnds);
  if (kind != Until::Kind::kExit && !has_battery) {
    until.fail("'" + until.word() + "' would never come, as no node has a battery; add one, or write a duration");
  }
  return {kind};
}

void add_expected(const Field& top, ScenarioFile& file) {
  std::vector<std::string> names;
  for (const NodeSpec& node : file.scenario.nodes) names.push_back(node.name);
  Expected expected = read_expected(top, names);
  file.expectations = std::move(expected.expectations);
  file.scenario.allowed = std::move(expected.allowed);
  for (NodeSpec& node : file.scenario.nodes) node.console.patterns = std::move(expected.patterns[node.name]);
}

}  // namespace

Results scenario_schema(const Apps& apps) { return json_schema(ScenarioKeys(apps).document); }

ScenarioFile read_scenario(const Apps& apps, const std::filesystem::path& path, const std::vector<Setting>& settings) {
  PartCache parts;
  return read_scenario(apps, read_yaml(path), path, settings, parts);
}

ScenarioFile read_scenario(const Apps& apps, Yaml document, const std::filesystem::path& path,
                           const std::vector<Setting>& settings, PartCache& parts) {
  for (const Setting& setting : settings) apply_setting(setting, document);
  BoardShelf boards;
  const ScenarioKeys keys(apps);
  furnish_nodes(document, path.parent_path(), keys, boards);

  const Field top(document, path.parent_path(), &keys.document);
  ScenarioFile file;
  Scenario& scenario = file.scenario;
  check_format(top);
  scenario.file = path;
  const Field name = top[kTop.name];
  scenario.name = name ? name.text() : path.stem().string();
  scenario.seed = top[kTop.seed].integer();

  const std::string corner = top[kTop.corner].word();
  PartShelf shelf({corner == "max"}, parts);
  if (corner == "shortest" || corner == "longest")
    shelf.end = corner == "shortest" ? RangeEnd::kShortest : RangeEnd::kLongest;
  const Environment weather = read_temperature(top.get(kTemperature.temperature, "25 degC"));
  read_nodes(top[keys.nodes], weather, boards, shelf, apps, scenario);
  scenario.until = read_until(top, scenario);
  if (const Field budget = top[kTop.instruction_budget]) scenario.until.instruction_budget = budget.integer();
  scenario.air = read_air(top[kTop.air]);
  scenario.base_station = read_base_station(top[kTop.base_station], scenario.nodes);
  add_expected(top, file);
  top.check_keys();

  scenario.gaps = std::move(shelf.gaps);
  for (const NodeSpec& node : scenario.nodes) {
    if (node.accelerator && node.accelerator->user_core)
      file.inputs.merge(node.accelerator->user_core->nearby_headers());
  }
  const Findings& findings = top.findings();
  file.inputs.insert(findings.files.begin(), findings.files.end());
  file.document = findings.filled();
  scenario.defaults = defaults_in(file.document);
  return file;
}

}  // namespace motevp
