#include "platform/report/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "platform/io/format.h"
#include "platform/report/crowd.h"
#include "platform/report/difference.h"
#include "platform/simulation/lifetime/standing.h"

namespace motevp {
namespace {

constexpr size_t kMostNodesInFull = 3;

std::string shown(const Results& from, std::string_view key, Unit unit) {
  return format_quantity(from.number(key), unit);
}

std::string percent(double fraction) { return fmt::format("{:.1f} %", fraction * 100); }

std::string labelled(std::string_view label, const std::string& text) {
  return fmt::format("  {:<12}{}\n", label, text);
}

std::string doubts_of(const Results& life) {
  std::string kinds;
  for (const Results& kind : life.find("doubts")->children()) kinds += (kinds.empty() ? "" : ", ") + kind.text();
  return fmt::format("{} [{}]", life.text("doubt_detail"), kinds);
}

bool is_in_doubt(const Results& node) { return node.find("lifetime.doubts") != nullptr; }

bool is_sustained(const Results& node) { return node.find("lifetime.sustained") != nullptr; }

std::string weather_of(const Results& life) {
  if (life.number("cycle_s") == 0) return "its steady source";
  return "a cycle of its weather, of " + shown(life, "cycle_s", Unit::kSecond);
}

// Empty if it has no range.
std::string ends_of(const Results& from, const std::string& prefix) {
  const std::optional<double> low = read_end(from, prefix + "low"), high = read_end(from, prefix + "high");
  return low && high ? shown_standing(*low) + " to " + shown_standing(*high) : "";
}

class NodeSummary {
 public:
  NodeSummary(const Scenario& scenario, const NodeSpec& spec, const Results& node, bool interrupted)
      : scenario_(scenario), spec_(spec), node_(node), interrupted_(interrupted) {}

  std::string text() const {
    std::string out = fmt::format("\n{}: {}", spec_.name, spec_.board);
    if (!spec_.firmware.name.empty()) out += " running " + spec_.firmware.name;
    out += '\n';
    if (const std::string own = spec_.firmware.app->summary(node_); !own.empty()) return out + own;
    out += lifetime();
    const bool over_life = node_.find("lifetime") != nullptr && !is_in_doubt(node_) && !spec_.supply.harvester;
    const double amps = average_current_of(node_);
    out += labelled("Current",
                    fmt::format("{} average{}, {} peak", format_quantity(amps, Unit::kAmpere),
                                over_life ? " over the life" : "", shown(node_, "peak_current_a", Unit::kAmpere)));
    out += restarts() + harvest() + power_path();
    out +=
        labelled("Energy", fmt::format("{}, of which {} rests on assumed figures",
                                       shown(node_, "energy_j", Unit::kJoule), percent(node_.number("assumed_share"))));
    return out + if_halved() + wakeups() + clocks() + activity() + area() + drains() + energy_table() +
           operation_table() + thread_table() + function_table() + span_table();
  }

 private:
  std::string marked(const std::string& text, std::string_view key) const {
    return scenario_.defaults.count(fmt::format("nodes.{}.{}", spec_.name, key)) != 0 ? text + " (default)" : text;
  }

  static std::string range(const Results& life) {
    const Results* figures = life.find("sensitivity");
    if (figures == nullptr) return {};
    std::string lines =
        labelled("Range", fmt::format("{}{}, by the parts' currents and capacities; {} other figures are left out",
                                      life.find("figures_rough") != nullptr ? "roughly " : "",
                                      ends_of(life, "figures_"), life.find("figures_left_out")->children().size()));
    if (read_end(life, "figures_low") == 0.0)
      lines += labelled("", "with all of them at their worst, its first pulse would end it");
    if (figures->children().empty()) return lines;
    const Results& widest = figures->children().front();
    return lines + labelled("Measure",
                            fmt::format("{} first, which alone allows {}", widest.text("figure"), ends_of(widest, "")));
  }

  std::string lifetime() const {
    const Results* life = node_.find("lifetime");
    if (life == nullptr) return {};
    if (is_in_doubt(node_)) return labelled("Lifetime", "in doubt: " + doubts_of(*life));
    if (is_sustained(node_)) return sustained(*life);
    const std::string seconds =
        shown(*life, "seconds", Unit::kSecond) + (spec_.supply.restart ? " to a brown-out" : "");
    std::string lines = labelled("Lifetime", seconds + ", simulated") + range(*life);
    if (life->text("method") == "projected") {
      const bool estimated = interrupted_ || scenario_.until.kind == Until::Kind::kEstimate;
      lines = labelled("Lifetime", fmt::format("{}, projected{} (projection error alone: {} to {})", seconds,
                                               estimated ? " as an estimate" : "", shown(*life, "low_s", Unit::kSecond),
                                               shown(*life, "high_s", Unit::kSecond)));
      lines += range(*life);
      lines += labelled("Executed", fmt::format("{}, {} of the life; the rest assumes that the firmware goes on so",
                                                shown(*life, "executed_s", Unit::kSecond),
                                                percent(life->number("executed_s") / life->number("seconds"))));
    }
    return lines + labelled("Ends by", life->text("cause") + ": " + life->text("detail")) + shelf_life(*life);
  }

  std::string shelf_life(const Results& life) const {
    constexpr double kLongShelfLife = 10 * 365.25 * 86400;
    if (life.find("shelf_life_s") != nullptr) {
      return labelled("Shelf life", shown(life, "shelf_life_s", Unit::kSecond) +
                                        ": the charge would last longer, but do not count on the battery to");
    }
    if (life.find("seconds") == nullptr || life.number("seconds") <= kLongShelfLife ||
        spec_.supply.battery->has("shelf_life"))
      return {};
    return labelled("Note", "the battery has no figure for its shelf life, which may end it sooner");
  }

  std::string sustained(const Results& life) const {
    constexpr double kShortOfAYear = 360 * 86400;
    const double cycle = life.number("cycle_s");
    std::string lines =
        labelled("Lifetime", fmt::format("sustained {} {}, {}; its lowest charge is {}", cycle == 0 ? "by" : "through",
                                         weather_of(life), life.text("method"), percent(life.number("lowest_charge"))));
    lines += range(life);
    if (cycle > 0 && cycle < kShortOfAYear) lines += labelled("Note", "so short a cycle says nothing of other seasons");
    if (life.text("method") == "projected") {
      lines += labelled("Executed",
                        shown(life, "executed_s", Unit::kSecond) + "; the rest assumes that the firmware goes on so");
    }
    return lines + shelf_life(life);
  }

  std::string restarts() const {
    if (node_.find("uptime") == nullptr) return {};
    std::string line = fmt::format("{} of the executed time, with {:.0f} brown-out{}", percent(node_.number("uptime")),
                                   node_.number("brown_outs"), node_.number("brown_outs") == 1 ? "" : "s");
    if (node_.number("brown_outs") > 1) line += " from " + shown(node_, "first_brown_out_s", Unit::kSecond) + " on";
    if (node_.find("supply.restart_v") != nullptr) {
      const std::string volts = shown(node_, "supply.restart_v", Unit::kVolt);
      line += "; it restarts at " + volts + (spec_.supply.restart->volts ? "" : " (default)");
    }
    return labelled("Uptime", line);
  }

  std::string harvest() const {
    const std::optional<HarvesterSpec>& harvester = spec_.supply.harvester;
    if (!harvester) return {};
    const std::string source = harvester->panel
                                   ? fmt::format("{}, {:g} cm2", harvester->panel->name, harvester->square_metres * 1e4)
                                   : "source";
    return labelled("Harvest",
                    fmt::format("{} taken, of {} offered; {} > {}", shown(node_, "harvested_j", Unit::kJoule),
                                shown(node_, "harvester.source_j", Unit::kJoule), source,
                                marked(harvester->chip.name, "harvester.chip"))) +
           source_needed(*harvester);
  }

  std::string source_needed(const HarvesterSpec& harvester) const {
    const Results* needed = node_.find("lifetime.source_needed");
    if (needed == nullptr || is_in_doubt(node_)) return {};
    const std::string area = fmt::format(", or {:.3g} cm2,", needed->number() * harvester.square_metres * 1e4);
    const Results* at_worst = node_.find("lifetime.figures_source_needed");
    return labelled("Needs",
                    fmt::format("{:.3g} times this source{} to be sustained, on paper{}", needed->number(),
                                harvester.panel ? area : "",
                                at_worst != nullptr
                                    ? fmt::format("; {:.3g} times with every figure at its worst", at_worst->number())
                                    : ""));
  }

  std::string store(const Results& battery) const {
    const Part& part = *spec_.supply.battery;
    if (!part.has("capacitance")) return part.name + ", " + shown(battery, "capacity_c", Unit::kCoulomb);
    return fmt::format("{}, {} up to {}", part.name,
                       format_quantity(part.value("capacitance", Unit::kFarad), Unit::kFarad),
                       format_quantity(part.value("full_voltage", Unit::kVolt), Unit::kVolt));
  }

  std::string power_path() const {
    const SupplySpec& supply = spec_.supply;
    const Results* battery = node_.find("battery");
    const std::string volts = marked(format_quantity(to_volts(supply.voltage), Unit::kVolt), "supply.voltage");
    std::string path = battery != nullptr ? store(*battery) : marked("bench supply", "battery");
    if (const double farads = node_.number("supply.capacitor_f"); battery != nullptr && farads > 0) {
      path += " > " + marked(format_quantity(farads, Unit::kFarad), "supply.capacitor");
    }
    path += " > " + marked(supply.regulator ? supply.regulator->name : "no regulator", "supply.regulator");
    if (supply.regulator || battery == nullptr) path += " > " + volts;

    std::string limits = fmt::format("{} on the rail", shown(node_, "supply.rail_minimum_v", Unit::kVolt));
    if (battery == nullptr) return labelled("Power path", path) + labelled("Cut-off", limits);
    if (battery->number("cutoff_v") > 0)
      limits = fmt::format("{} at the battery, {}", shown(*battery, "cutoff_v", Unit::kVolt), limits);
    std::string left = percent(battery->number("charge_left"));
    const Results* life = node_.find("lifetime");
    if (node_.find("lifetime.charge_left") != nullptr && life->text("method") == "projected" && !is_in_doubt(node_)) {
      left = fmt::format("{} after the executed time, {} at death", left, percent(life->number("charge_left")));
    }
    return labelled("Power path", path) + labelled("Cut-off", limits) + labelled("Charge left", left);
  }

  std::string if_halved() const {
    const Results* halved = node_.find("lifetime.if_halved_s");
    if (halved == nullptr || is_in_doubt(node_)) return {};
    std::string line;
    for (const Results& consumer : halved->children()) {
      if (line.size() > 50) break;
      line += fmt::format("{}{} {}", line.empty() ? "" : ", ", consumer.key(), shown(consumer, {}, Unit::kSecond));
    }
    return labelled("If halved", line);
  }

  // The children of `list`, highest first by the number at `key`, and the first few of them only.
  static std::vector<const Results*> leaders(const Results& list, std::string_view key) {
    std::vector<const Results*> sorted;
    for (const Results& child : list.children()) sorted.push_back(&child);
    std::stable_sort(sorted.begin(), sorted.end(),
                     [key](const Results* a, const Results* b) { return a->number(key) > b->number(key); });
    sorted.resize(std::min<size_t>(sorted.size(), 4));
    return sorted;
  }

  // Only for the deepest state that the MCU has woken from.
  std::string wakeups() const {
    std::string line;
    if (const Results* states = node_.find("mcu.wakeups")) {
      const Results& deepest = states->children().back();
      for (const Results* source : leaders(deepest, {})) {
        line += fmt::format("{}{:.0f} by {}", line.empty() ? "from " + deepest.key() + ": " : ", ", source->number(),
                            source->key());
      }
    }
    if (const Results* refused = node_.find("mcu.refused_stops"); refused != nullptr && refused->number() > 0) {
      line += fmt::format("{}{:.0f} STOP entries refused", line.empty() ? "" : "; ", refused->number());
    }
    return line.empty() ? line : labelled("Wake-ups", line);
  }

  // The peripheral clocks that took a hundredth of the node's energy or more.
  std::string clocks() const {
    const Results* all = node_.find("mcu.clocks");
    if (all == nullptr) return {};
    std::string line;
    for (const Results* clock : leaders(*all, "energy_j")) {
      const double share = clock->number("energy_j") / node_.number("energy_j");
      if (share >= 0.01) line += fmt::format("{}{} {}", line.empty() ? "" : ", ", clock->key(), percent(share));
    }
    return line.empty() ? line : labelled("Clocks", line);
  }

  std::string drains() const {
    constexpr size_t kMostDrains = 8;
    const Results* all = node_.find("sleep.drains");
    if (all == nullptr) return {};
    std::string out =
        labelled("Asleep", fmt::format("{} in {}, where the parts' own figures come to {}, because",
                                       shown(node_, "sleep.current_a", Unit::kAmpere), node_.text("sleep.state"),
                                       shown(node_, "sleep.parts_current_a", Unit::kAmpere)));
    size_t count = 0;
    for (const Results& drain : all->children()) {
      if (count++ == kMostDrains)
        return out +
               labelled("", fmt::format("and {} more, which the report lists", all->children().size() - kMostDrains));
      out += fmt::format("{:>12}  {}\n", shown(drain, "current_a", Unit::kAmpere), drain.text("cause"));
      out += labelled("", "  fix: " + drain.text("fix"));
    }
    return out;
  }

  std::string activity() const {
    std::string out;
    if (const Results* radio = node_.find("radio")) {
      out +=
          labelled("Radio", fmt::format("{:.0f} frames sent, {:.0f} received, {} on air", radio->number("frames_sent"),
                                        radio->number("frames_received"), shown(*radio, "airtime_s", Unit::kSecond)));
    }
    if (node_.find("exit_code") != nullptr) out += labelled("Exit code", shown(node_, "exit_code", Unit::kNone));
    if (node_.find("fault") != nullptr) out += labelled("Fault", node_.text("fault"));
    return out;
  }

  std::string area() const {
    const Results* used = node_.find("accelerator.area");
    if (used == nullptr) return {};
    std::string line;
    for (const auto& [key, noun] : {std::pair{"luts", "LUTs"},
                                    {"flip_flops", "flip-flops"},
                                    {"brams", "block RAMs"},
                                    {"sprams", "SPRAMs"},
                                    {"dsps", "DSP blocks"}}) {
      if (used->number(key) == 0 && !line.empty()) continue;
      line += fmt::format("{:.0f} of {:.0f} {}, ", used->number(key), used->find("capacity")->number(key), noun);
    }
    const std::string timing =
        used->find("max_clock_hz") == nullptr
            ? "not checked"
            : fmt::format("met up to {}, by {}", shown(*used, "max_clock_hz", Unit::kHertz), used->text("timing_tool"));
    return labelled("Area", line + "by " + used->text("tool")) + labelled("Timing", timing);
  }

  std::string operation_table() const {
    constexpr std::string_view kRow = "  {:<24}{:>10}{:>14}{:>11}{:>11}\n";
    const Results* operations = node_.find("accelerator.operations");
    if (operations == nullptr) return {};
    std::string out = '\n' + fmt::format(kRow, "Operation (FPGA, each)", "Count", "Cycles", "Energy", "In all");
    for (const Results& row : operations->children()) {
      out += fmt::format(kRow, row.key(), shown(row, "count", Unit::kNone), shown(row, "mean_cycles", Unit::kNone),
                         shown(row, "mean_energy_j", Unit::kJoule), shown(row, "energy_j", Unit::kJoule));
    }
    return out;
  }

  std::string energy_table() const {
    constexpr std::string_view kRow = "  {:<12}{:<12}{:>10}{:>10}{:>11}{:>9}  {}";
    constexpr double kBarWidth = 20;
    const double total = node_.number("energy_j");
    std::string out = '\n' + fmt::format(kRow, "Component", "State", "Time", "Entries", "Energy", "Share", "");
    const auto add = [&](std::string_view component, std::string_view state, const Results& row) {
      const double share = total > 0 ? std::max(0.0, row.number("energy_j") / total) : 0;
      const bool timed = row.find("time_s") != nullptr;
      out.erase(out.find_last_not_of(' ') + 1);
      out += '\n' + fmt::format(kRow, component, state, timed ? shown(row, "time_s", Unit::kSecond) : "",
                                timed ? shown(row, "entries", Unit::kNone) : "", shown(row, "energy_j", Unit::kJoule),
                                percent(share), std::string(std::lround(share * kBarWidth), '#'));
    };
    for (const Results& component : node_.find("components")->children()) {
      std::string_view name = component.key();
      if (const Results* states = component.find("states")) {
        for (const Results& state : states->children()) {
          if (state.number("time_s") > 0) add(std::exchange(name, {}), state.key(), state);
        }
      } else if (component.number("energy_j") > 0) {
        add(name, "losses", component);
      }
    }
    return out.erase(out.find_last_not_of(' ') + 1) + '\n';
  }

  std::string function_table() const {
    constexpr std::string_view kRow = "  {:<24}{:>10}{:>14}{:>11}{:>11}{:>9}\n";
    const Results* functions = node_.find("functions");
    if (functions == nullptr) return {};
    std::string out = '\n' + fmt::format(kRow, "Function (MCU, in all)", "Calls", "Cycles", "Time", "Energy", "Stack");
    for (const Results& row : functions->children()) {
      out += fmt::format(kRow, row.key(), shown(row, "calls", Unit::kNone), shown(row, "cycles", Unit::kNone),
                         shown(row, "time_s", Unit::kSecond), shown(row, "energy_j", Unit::kJoule),
                         fmt::format("{:.0f} B", row.number("stack_bytes")));
    }
    return out;
  }

  std::string thread_table() const {
    constexpr std::string_view kRow = "  {:<24}{:>10}{:>14}{:>11}{:>11}\n";
    const Results* threads = node_.find("threads");
    if (threads == nullptr) return {};
    std::string out = '\n' + fmt::format(kRow, "Thread (MCU, in all)", "Turns", "Cycles", "Time", "Energy");
    for (const Results& row : threads->children()) {
      out += fmt::format(kRow, row.key(), shown(row, "turns", Unit::kNone), shown(row, "cycles", Unit::kNone),
                         shown(row, "time_s", Unit::kSecond), shown(row, "energy_j", Unit::kJoule));
    }
    return out;
  }

  std::string span_table() const {
    constexpr std::string_view kRow = "  {:<24}{:>10}{:>14}{:>11}{:>11}\n";
    const Results* spans = node_.find("spans");
    if (spans == nullptr) return {};
    std::string out = '\n' + fmt::format(kRow, "Span (node, in all)", "Count", "Unfinished", "Time", "Energy");
    for (const Results& row : spans->children()) {
      out += fmt::format(kRow, row.key(), shown(row, "count", Unit::kNone), shown(row, "unfinished", Unit::kNone),
                         shown(row, "time_s", Unit::kSecond), shown(row, "energy_j", Unit::kJoule));
    }
    return out;
  }

  const Scenario& scenario_;
  const NodeSpec& spec_;
  const Results& node_;
  const bool interrupted_;
};

std::string node_table(const Results& nodes) {
  constexpr std::string_view kRow = "  {:<20}{:>11}{:>11}{:>11}{:>11}{:>11}{:>9}{:>13}  {}";
  constexpr size_t kMostDoubts = 3;
  constexpr size_t kRowsOfACrowd = 20;
  const size_t count = nodes.children().size();
  const bool is_crowd = count > kMostNodesShown;
  const std::vector<const Results*> listed = most_pressing(nodes, kRowsOfACrowd);
  std::string doubts;
  size_t doubted = 0;
  std::string outages;
  size_t restarting = 0;
  bool projected = false;
  std::string out = '\n' +
                    fmt::format(kRow, "Node", "Lifetime", "Executed", "Average", "Peak", "Energy", "Frames",
                                "Charge left", "Range by the figures") +
                    '\n';
  for (const Results& node : nodes.children()) {
    const auto cell = [&](std::string_view key, Unit unit) { return node.find(key) ? shown(node, key, unit) : "-"; };
    if (is_in_doubt(node) && ++doubted <= kMostDoubts)
      doubts += fmt::format("\nThe lifetime of {} is in doubt: {}", node.key(), doubts_of(*node.find("lifetime")));
    if (node.find("brown_outs") != nullptr && node.number("uptime") < 1 && ++restarting <= kMostDoubts) {
      outages += fmt::format("  {} was on for {} of the time, with {:.0f} brown-outs.\n", node.key(),
                             percent(node.number("uptime")), node.number("brown_outs"));
    }
    projected = projected || (node.find("lifetime") != nullptr && node.text("lifetime.method") == "projected");
    if (is_crowd && std::find(listed.begin(), listed.end(), &node) == listed.end()) continue;
    const std::string range = is_in_doubt(node) ? "" : ends_of(node, "lifetime.figures_");
    out += fmt::format(kRow, node.key(),
                       is_in_doubt(node)    ? "in doubt"
                       : is_sustained(node) ? "sustained"
                                            : cell("lifetime.seconds", Unit::kSecond),
                       cell("lifetime.executed_s", Unit::kSecond),
                       format_quantity(average_current_of(node), Unit::kAmpere), cell("peak_current_a", Unit::kAmpere),
                       cell("energy_j", Unit::kJoule), cell("radio.frames_sent", Unit::kNone),
                       cell("battery.charge_left", Unit::kRatio), range.empty() ? "-" : range) +
           '\n';
  }
  if (doubted > kMostDoubts) doubts += fmt::format("\nSo are those of {} more.", doubted - kMostDoubts);
  if (is_crowd)
    out +=
        fmt::format("  These {} of the {} nodes fare worst; --json and --out give them all.\n", listed.size(), count);
  out += outages;
  if (restarting > kMostDoubts) out += fmt::format("  {} more were off at times.\n", restarting - kMostDoubts);
  if (projected)
    out += "  Beyond what was executed, a lifetime is projected, and assumes that the firmware goes on so.\n";
  return doubts + (doubted > 0 ? "\n" : "") + out;
}

// What was understood of each file, once however many nodes read it.
std::string tables_read(const Results& nodes) {
  std::string out;
  for (const Results& node : nodes.children()) {
    const Results* tables = node.find("tables");
    if (tables == nullptr) continue;
    for (const Results& table : tables->children()) {
      const std::string line = "Read " + table.text() + '\n';
      if (out.find(line) == std::string::npos) out += line;
    }
  }
  return out.empty() ? out : '\n' + out;
}

std::string network_summary(const Results& network, const Results& nodes) {
  std::string out;
  if (network.number("packets") > 0) {
    out += fmt::format("\nNetwork: {} of {:.0f} packets delivered, {:.0f} retries",
                       percent(network.number("delivery_ratio")), network.number("packets"), network.number("retries"));
    if (network.find("mean_latency_s") != nullptr)
      out += ", mean latency " + shown(network, "mean_latency_s", Unit::kSecond);
    out += '\n';
  }
  const bool any_doubt = std::any_of(nodes.children().begin(), nodes.children().end(), is_in_doubt);
  if (const Results* death = network.find("first_death"); death != nullptr && !any_doubt) {
    out += fmt::format("First death: {} after {}, {}\n", death->text("node"), shown(*death, "seconds", Unit::kSecond),
                       death->text("method"));
    const Results* figures = nodes.find(death->text("node"))->find("lifetime.sensitivity");
    if (figures != nullptr && !figures->children().empty()) {
      out += fmt::format("By the parts' figures it ranges from {}; measure {} first\n", ends_of(*death, "figures_"),
                         figures->children().front().text("figure"));
    }
  }
  return out;
}

std::string_view why_it_stopped(std::string_view reason) {
  if (reason == "settled") return ", until the budget was spent";
  if (reason == "repeats") return ", until the charge repeated with the weather";
  if (reason == "empty") return ", until the supply gave out";
  if (reason == "exit") return ", until the firmware exited";
  if (reason == "fault") return ", until a fault";
  return reason == "interrupted" ? ", until interrupted" : "";
}

}  // namespace

std::string summary(const Scenario& scenario, const Results& results) {
  std::string out = fmt::format("{}: {} executed{}{}\n", scenario.name, shown(results, "simulated_s", Unit::kSecond),
                                why_it_stopped(results.text("stop_reason")),
                                scenario.defaults.count("until") != 0 ? " (default)" : "");
  const Results& nodes = *results.find("nodes");
  if (scenario.nodes.size() > kMostNodesInFull) {
    const std::string own = scenario.nodes.front().firmware.app->table(nodes);
    out += own.empty() ? node_table(nodes) : own;
  } else {
    for (const NodeSpec& spec : scenario.nodes)
      out += NodeSummary(scenario, spec, *nodes.find(spec.name), results.text("stop_reason") == "interrupted").text();
  }
  if (const Results* network = results.find("network")) out += network_summary(*network, nodes);
  if (const Results* station = results.find("base_station")) {
    out += fmt::format("\nBase station: {:.0f} frames received, {:.0f} verified, {:.0f} rejected\n",
                       station->number("frames_received"), station->number("frames_verified"),
                       station->number("frames_rejected"));
    if (const Results* lorawan = station->find("lorawan")) {
      out += fmt::format(
          "LoRaWAN: {:.0f} joins, {:.0f} acknowledgements, {:.0f} requests to change rate, {:.0f} uplinks "
          "left unanswered\n",
          lorawan->number("joins"), lorawan->number("acknowledgements"), lorawan->number("rate_requests"),
          lorawan->number("unanswered"));
    }
    if (const Results* downlink = station->find("downlink")) {
      out += fmt::format("Downlink: {:.0f} packets sent, {:.0f} missed\n", downlink->number("sent"),
                         downlink->number("missed"));
    }
  }
  return out + tables_read(nodes) + warning_lines(results);
}

double average_current_of(const Results& node) {
  const Results* over_life = node.find("lifetime.average_current_a");
  return over_life != nullptr && !is_in_doubt(node) ? over_life->number() : node.number("average_current_a");
}

std::string warning_lines(const Results& results) {
  std::string out;
  for (const Results& warning : results.find("warnings")->children()) out += "warning: " + warning.text() + '\n';
  return out;
}

}  // namespace motevp
