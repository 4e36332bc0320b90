#include "platform/calibrate/trial.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "models/kernel/makeup.h"
#include "models/kernel/nearest.h"
#include "models/ports/meter.h"
#include "platform/apps/apps.h"
#include "platform/io/json.h"
#include "platform/io/text_file.h"
#include "platform/io/tree.h"
#include "platform/runner/workers.h"
#include "platform/simulation/network.h"

namespace motevp::calibrate {
namespace {

constexpr size_t kMostSimulatedPoints = 1 << 18;
constexpr uint64_t kAmpleChanges = 4'000'000;

class Probe final : public Observer {
 public:
  Probe(Board& board, Trace& trace, std::pair<double, double> with_states)
      : board_(board), trace_(trace), with_states_(with_states) {
    board.node.loads_ending.connect([this] { catch_up(); });
    board.supply.battery_rail().load_changed.connect([this] { follow_current(); });
  }

  uint64_t changes() const { return changes_; }

  void run_ended() override {
    catch_up();
    follow_current();
    std::map<std::string, double> most;
    for (const auto& [makeup, coulombs] : by_makeup_) {
      for (const Makeup::Term& term : makeup->terms) {
        if (term.origin == nullptr) continue;
        const Figure& figure = term.origin->figure;
        const double own = std::abs(term.share * coulombs);
        Trace::Use& use = trace_.uses[figure.key];
        use.coulombs += own;
        if (own < most[figure.key]) continue;
        most[figure.key] = own;
        use.value = figure.points.size() == 1 ? figure.value() : 1 / term.origin->ratio_with({{0, 1}});
      }
    }
  }
  void report(const Board& /*board*/, Results& /*results*/) override {}
  void finish(RunOutcome& /*outcome*/) override {}

 private:
  void follow_current() {
    ++changes_;
    trace_.curve.extend(to_seconds(board_.node.now()), std::exchange(amps_, to_amps(board_.supply.input().current())));
  }

  void catch_up() {
    const double now = to_seconds(board_.node.now()), since = std::exchange(since_, now);
    for (const Meter* meter : board_.node.meters) {
      for (const Load* load : meter->loads()) {
        if (load->asked().makeup != nullptr)
          by_makeup_[load->asked().makeup] += to_amps(load->current().nanoamps) * (now - since);
      }
      if (now <= with_states_.first || since >= with_states_.second) continue;
      if (std::exchange(shown_[meter], meter->state_name()) == meter->state_name()) continue;
      Results& change = trace_.states[meter->component()].append();
      change.append().set(std::max(since, with_states_.first));
      change.append().set(meter->state_name());
    }
  }

  Board& board_;
  Trace& trace_;
  std::pair<double, double> with_states_;
  double amps_ = to_amps(board_.supply.input().current());
  double since_ = 0;
  uint64_t changes_ = 0;
  std::map<const Makeup*, double> by_makeup_;
  std::map<const Meter*, std::string> shown_;
};

std::vector<const Part*> parts_of(const NodeSpec& node) {
  std::vector<const Part*> parts{&node.mcu, &node.supply.point_of_load};
  if (node.supply.regulator) parts.push_back(&*node.supply.regulator);
  for (const std::optional<DeviceSpec>* device : {&node.sensor, &node.radio}) {
    if (*device) parts.push_back(&(*device)->part);
  }
  for (const DeviceSpec& device : node.devices) parts.push_back(&device.part);
  if (node.accelerator) parts.insert(parts.end(), {&node.accelerator->fpga, &node.accelerator->core});
  return parts;
}

std::string with_unit(double value, Unit unit) {
  if (unit == Unit::kRatio) return fmt::format("{:.5g} %", 100 * value);
  const bool takes_prefix = unit == Unit::kAmpere || unit == Unit::kSecond || unit == Unit::kJoule;
  for (const auto& [size, prefix] : {std::pair{1e-12, "p"}, {1e-9, "n"}, {1e-6, "u"}, {1e-3, "m"}}) {
    if (takes_prefix && value > 0 && value < 1000 * size)
      return fmt::format("{:.5g} {}{}", value / size, prefix, describe(unit).symbol);
  }
  return std::string(trimmed(fmt::format("{:.7g} {}", value, describe(unit).symbol)));
}

std::string written_curve(const std::vector<Figure::Point>& points, Unit x_unit, Unit unit, double scale) {
  std::vector<std::string> pairs;
  pairs.reserve(points.size());
  for (const auto& [x, y] : points)
    pairs.push_back(fmt::format("[{}, {}]", with_unit(x, x_unit), with_unit(y * scale, unit)));
  return fmt::format("[{}]", fmt::join(pairs, ", "));
}

RunReport as_report(const std::vector<double>& numbers) {
  RunReport report;
  Results& list = report.results.emplace()["numbers"];
  list.make_array();
  for (const double number : numbers) list.append().set(number);
  return report;
}

std::vector<double> numbers_in(const RunReport& report) {
  std::vector<double> numbers;
  for (const Results& each : report.results->find("numbers")->children()) numbers.push_back(each.number());
  return numbers;
}

}  // namespace

Trials::Trials(std::filesystem::path file, std::vector<Setting> settings, const std::string& node, unsigned jobs)
    : path_(std::move(file)),
      settings_(std::move(settings)),
      jobs_(jobs),
      document_(read_yaml(path_)),
      file_(read_scenario(built_in_apps(), document_, path_, settings_, parts_)) {
  std::vector<std::string> names;
  for (const NodeSpec& each : scenario().nodes) names.push_back(each.name);
  if (!node.empty() || names.size() > 1) node_ = std::find(names.begin(), names.end(), node) - names.begin();
  if (node_ == names.size()) {
    throw InputError(
        {}, fmt::format("{}; {}",
                        node.empty() ? "say with --node which node was captured" : "unknown node " + in_quotes(node),
                        suggestion(node, names)));
  }
  for (const Part* part : parts_of(this->node())) {
    for (const Figure& figure : part->figures) {
      if (!figure.key.empty()) figures_[figure.key] = &figure;
    }
  }
}

std::string Trials::written(const std::string& key, double scale, const std::string& basis,
                            const std::string& source) const {
  const Figure& figure = *figures_.at(key);
  std::string text = figure.points.size() == 1
                         ? "value: " + with_unit(figure.value() * scale, figure.unit)
                         : "curve: " + written_curve(figure.points, figure.x_unit, figure.unit, scale);
  if (!figure.by_supply.empty())
    text += ", by_supply: " + written_curve(figure.by_supply, Unit::kVolt, Unit::kRatio, 1);
  if (figure.constant_power_at != 0) text += ", constant_power_at: " + with_unit(figure.constant_power_at, Unit::kVolt);
  return fmt::format("{{{}, basis: {}, source: {}}}", text, basis, json_string(source));
}

Trace Trials::simulate_here(const Scales& scales, double seconds, double least_seconds,
                            std::pair<double, double> with_states) {
  std::vector<Setting> settings = settings_;
  for (const auto& [key, scale] : scales)
    settings.push_back(
        {"nodes." + node().group + ".figures." + key, written(key, scale, "fitted", "a trial"), "--fit"});
  Scenario changed = read_scenario(built_in_apps(), document_, path_, settings, parts_).scenario;
  changed.until = {Until::Kind::kDuration, from_seconds(seconds)};

  Trace trace{ChargeCurve(kMostSimulatedPoints), {}, {}};
  const Probe* probe = nullptr;
  RunOptions options;
  options.on_progress = [&](const Progress& progress) {
    return probe->changes() < kAmpleChanges || to_seconds(progress.simulated) < least_seconds;
  };
  const RunOutcome outcome = simulate(changed, options, [&](Network& network, const RunControl& /*control*/) {
    auto made = std::make_unique<Probe>(*network.boards[node_], trace, with_states);
    probe = made.get();
    return made;
  });
  if (const Results* fault = outcome.results.find("nodes." + node().name + ".fault"))
    throw InputError({path_.string()}, "the node cannot be calibrated, as it fails: " + fault->text());
  return trace;
}

Trace Trials::run(const Scales& scales, double seconds, double least_seconds, std::pair<double, double> with_states) {
  const auto work = [&](size_t /*index*/) {
    const Trace own = simulate_here(scales, seconds, least_seconds, with_states);
    const std::vector<ChargeCurve::Point>& points = own.curve.points();
    std::vector<double> numbers;
    for (size_t index = 1; index < points.size(); ++index)
      numbers.insert(numbers.end(),
                     {points[index].seconds, own.curve.mean(points[index - 1].seconds, points[index].seconds)});
    RunReport report = as_report(numbers);
    for (const auto& [key, use] : own.uses) {
      (*report.results)["uses"][key]["coulombs"].set(use.coulombs);
      (*report.results)["uses"][key]["value"].set(use.value);
    }
    copy_results(own.states, (*report.results)["states"]);
    return report;
  };
  Trace trace;
  run_in_processes(1, 1, work, [&](size_t /*index*/, RunReport report) {
    if (!report.results) throw InputError({path_.string()}, "its run failed:\n" + report.error);
    const std::vector<double> numbers = numbers_in(report);
    for (size_t index = 0; index < numbers.size(); index += 2) trace.curve.extend(numbers[index], numbers[index + 1]);
    for (const Results& use : (*report.results)["uses"].children())
      trace.uses[use.key()] = {use.number("coulombs"), use.number("value")};
    copy_results((*report.results)["states"], trace.states);
  });
  return trace;
}

std::vector<std::vector<double>> Trials::measure(
    const std::vector<Scales>& all, double seconds,
    const std::function<std::vector<double>(size_t, const ChargeCurve&)>& of) {
  std::vector<std::vector<double>> measured(all.size());
  run_in_processes(
      all.size(), jobs_,
      [&](size_t index) { return as_report(of(index, simulate_here(all[index], seconds, seconds, {}).curve)); },
      [&](size_t index, const RunReport& report) {
        if (report.results) measured[index] = numbers_in(report);
      });
  return measured;
}

}  // namespace motevp::calibrate
