#include "platform/calibrate/calibration.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <set>

#include "models/kernel/nearest.h"
#include "platform/calibrate/fit.h"
#include "platform/io/format.h"
#include "platform/io/text_file.h"

namespace motevp::calibrate {
namespace {

constexpr double kShortestLead = 600;  // seconds, within which a capture may have started
constexpr double kPeriodsOfLead = 4;
constexpr double kWorstMisfit = 0.12;  // of a wake-up's charge, after fitting
constexpr size_t kMisfitWindows = 48;
constexpr double kMisfitSamples = 8;
constexpr size_t kChartSteps = 1500;

struct Candidate {
  std::string key;
  std::string asked_as;  // under --fit, which may name all the variants of a figure at once
};

class Calibrator {
 public:
  explicit Calibrator(const Request& request)
      : request_(request),
        trials_(request.scenario, request.settings, request.node, request.jobs),
        asked_(asked_figures()),
        capture_(read_capture(request.capture, request.columns)) {}

  Calibration run() {
    report_capture();
    const double length = capture_.curve.length();
    before_ = trials_.run({}, 1.15 * length + lead(), 1.15 * length);
    rule_ = rule_for(before_.curve, capture_.resolution);
    alignment_ = align(capture_, before_.curve, rule_);
    if (before_.curve.length() < length) {
      refuse(
          fmt::format("the node's run ends after {}, before the capture does", format_seconds(before_.curve.length())));
    } else if (!alignment_.refusal.empty()) {
      refuse(alignment_.refusal);
    } else {
      fit_and_report();
    }
    return std::move(made_);
  }

 private:
  std::vector<Candidate> asked_figures() const {
    std::vector<Candidate> all;
    std::vector<std::string> keys;
    for (const auto& [key, figure] : trials_.figures()) keys.push_back(key);
    for (const std::string& name : request_.figures) {
      const size_t before = all.size();
      for (const std::string& key : keys) {
        const bool is_variant = std::count(name.begin(), name.end(), '.') > 1 && key.rfind(name + '.', 0) == 0;
        if (key == name || is_variant) all.push_back({key, name});
      }
      if (all.size() == before) {
        throw InputError({"--fit " + name},
                         fmt::format("the node has no figure {}; {}", in_quotes(name), suggestion(name, keys)));
      }
    }
    return all;
  }

  std::vector<Candidate> currents_and_delays() const {
    std::vector<Candidate> all;
    for (const auto& [key, figure] : trials_.figures()) {
      const bool flows = before_.uses.count(key) != 0 && figure->unit != Unit::kOhm;
      const bool paces = figure->unit == Unit::kHertz && boost::ends_with(key, "configuration.clock");
      if (flows || paces || (figure->unit == Unit::kSecond && figure->value() > 0)) all.push_back({key, key});
    }
    return all;
  }

  double lead() const {
    const Until& until = trials_.scenario().until;
    const NodeSpec& node = trials_.node();
    const double period = to_seconds(node.firmware.app->habits.period);
    const double usual = to_seconds(node.start) + std::max(kShortestLead, kPeriodsOfLead * period);
    return std::max(usual, until.kind == Until::Kind::kDuration ? to_seconds(until.duration) : 0);
  }

  void refuse(const std::string& cause) { made_.results["refused"].set(cause); }

  void report_capture() {
    Results& results = made_.results;
    results["format"].set(1);
    results["name"].set(trials_.scenario().name);
    results["node"].set(trials_.node().name);
    Results& own = results["capture"];
    own["file"].set(request_.capture.filename().string());
    own["read_as"].set(capture_.read_as);
    own["samples"].set(capture_.samples);
    own["duration_s"].set(capture_.curve.length());
    own["charge_c"].set(capture_.curve.total());
    own["mean_current_a"].set(capture_.curve.total() / capture_.curve.length());
    if (capture_.joules) own["energy_j"].set(*capture_.joules);
    if (capture_.missing_seconds > 0) own["missing_s"].set(capture_.missing_seconds);
  }

  // Also gives where the run's wake-ups fit best.
  Windows::Misfit misfit_of(const ChargeCurve& curve, std::vector<double>& starts) const {
    Alignment own = alignment_;
    follow(own, curve, rule_);
    const Windows windows(capture_, own, curve, kMisfitWindows, kMisfitSamples);
    starts = starts_of(own);
    windows.refine(curve, starts, 2 * capture_.resolution);
    return windows.misfit(curve, starts);
  }

  struct Attempt {
    Fit::Outcome fitted;
    std::string refusal{};
    ChargeCurve curve = ChargeCurve();  // with the figures that were fitted, unless those are not plausible
    std::vector<double> starts{};
    Windows::Misfit misfit{};
  };

  Attempt try_fitting(const std::vector<Candidate>& candidates) {
    std::vector<std::string> keys;
    keys.reserve(candidates.size());
    for (const Candidate& each : candidates) keys.push_back(each.key);
    Fit fit(trials_, capture_, rule_, alignment_);
    Attempt attempt{fit.fit(keys)};
    for (const auto& [key, scale] : attempt.fitted.scales) {
      if (fit.is_plausible(key, scale)) continue;
      attempt.refusal = fmt::format("{} would have to be {:.2g} times what it is, or further out still", key, scale);
      return attempt;
    }
    const double span = alignment_.offset + 1.15 * capture_.curve.length();
    attempt.curve = trials_.run(attempt.fitted.scales, span, span).curve;
    attempt.misfit = misfit_of(attempt.curve, attempt.starts);
    if (attempt.misfit.awake > kWorstMisfit) {
      attempt.refusal =
          fmt::format("with the best figures, {:.0f} % of the charge of its wake-ups is still out of place",
                      100 * attempt.misfit.awake);
    }
    return attempt;
  }

  void fit_and_report() {
    const std::vector<Candidate> candidates = asked_.empty() ? currents_and_delays() : asked_;
    const Attempt attempt = try_fitting(candidates);
    if (attempt.starts.empty()) return refuse(attempt.refusal);
    std::vector<double> starts_before;
    const Windows::Misfit misfit_before = misfit_of(before_.curve, starts_before);
    draw(attempt.fitted.scales, attempt.curve, starts_before, attempt.starts);
    // The figures that were not asked for may be what is wrong.
    const bool has_another_chance = !attempt.refusal.empty() && !asked_.empty();
    const std::string refusal = has_another_chance ? try_fitting(currents_and_delays()).refusal : attempt.refusal;
    if (!refusal.empty()) return refuse(refusal);
    Results& results = made_.results;
    results["alignment"]["offset_s"].set(alignment_.offset);
    results["alignment"]["drift"].set(alignment_.drift);
    results["alignment"]["wake_ups"].set(alignment_.matches.size());
    results["error_before"].set(misfit_before.whole);
    results["error_after"].set(attempt.misfit.whole);
    report_figures(candidates, attempt.fitted.verdicts, attempt.fitted.scales);
  }

  void report_figures(const std::vector<Candidate>& candidates, const std::vector<Determinacy>& verdicts,
                      const Scales& scales) {
    const auto names_of = [&](const std::vector<size_t>& indices) {
      std::vector<std::string> names;
      names.reserve(indices.size());
      for (const size_t index : indices) names.push_back(candidates[index].key);
      return fmt::format("{}", fmt::join(names, ", "));
    };
    Results &figures = made_.results["figures"], &undetermined = made_.results["undetermined"];
    std::string overrides;
    std::set<std::string> answered;
    for (size_t index = 0; index < candidates.size(); ++index) {
      const auto& [key, asked_as] = candidates[index];
      const Determinacy& verdict = verdicts[index];
      if (!verdict.chosen) continue;
      const Figure& figure = *trials_.figures().at(key);
      const double value = before_.uses.count(key) != 0 ? before_.uses.at(key).value : figure.value();
      Results& entry = figures[answered.insert(asked_as).second ? asked_as : key];
      entry["before"].set(value);
      entry["after"].set(value * scales.at(key));
      entry["unit"].set(describe(figure.unit).symbol);
      entry["deviation"].set(verdict.deviation);
      std::string source = "The capture " + request_.capture.filename().string();
      if (!verdict.confused_with.empty()) {
        entry["together_with"].set(names_of(verdict.confused_with));
        source += ", which gives it only together with " + names_of(verdict.confused_with);
      }
      const char* basis = verdict.confused_with.empty() ? "measured" : "fitted";
      overrides += fmt::format("  {}: {}\n", key, trials_.written(key, scales.at(key), basis, source));
    }
    for (size_t index = 0; index < candidates.size(); ++index) {
      const auto& [key, asked_as] = candidates[index];
      const Determinacy& verdict = verdicts[index];
      const bool acts = std::isfinite(verdict.deviation);
      if (verdict.chosen || (!acts && (asked_.empty() || answered.count(asked_as) != 0))) continue;
      undetermined[acts ? key : asked_as].set(!acts ? "it has no effect on what was captured"
                                              : verdict.confused_with.empty()
                                                  ? "its effect is too small to be seen"
                                                  : "it acts together with " + names_of(verdict.confused_with));
    }
    made_.results["overrides"].set(overrides.empty() ? "" : "figures:\n" + overrides);
  }

  // The wake-up of the middle charge, or all of a capture that has none.
  void draw(const Scales& scales, const ChargeCurve& after, const std::vector<double>& starts_before,
            const std::vector<double>& starts_after) {
    const std::vector<Match>& matches = alignment_.matches;
    std::vector<size_t> order(matches.size());
    for (size_t index = 0; index < order.size(); ++index) order[index] = index;
    std::sort(order.begin(), order.end(),
              [&](size_t a, size_t b) { return matches[a].captured.coulombs < matches[b].captured.coulombs; });
    const size_t index = order.empty() ? 0 : order[order.size() / 2];
    const WakeUp shown =
        order.empty() ? WakeUp{0, capture_.curve.length(), capture_.curve.total()} : matches[index].captured;
    const double margin = order.empty() ? 0 : shown.length() / 8 + 2 * capture_.resolution;
    const double from = -margin, to = shown.length() + margin;
    const double step = std::max((to - from) / kChartSteps, capture_.resolution);
    const auto sample = [&](const ChargeCurve& curve, double start, Results& series) {
      for (size_t count = 0; static_cast<double>(count) * step <= to - from; ++count) {
        const double time = from + static_cast<double>(count) * step;
        Results& pair = series.append();
        pair.append().set(time);
        pair.append().set(curve.mean(start + time, start + time + step));
      }
    };
    Results& chart = made_.chart;
    chart["is_wake_up"].set(!order.empty());
    chart["start_s"].set(shown.start);
    chart["length_s"].set(shown.length());
    chart["charge_c"].set(shown.coulombs);
    chart["console"].make_array();
    chart["label"].set("Capture");
    sample(capture_.curve, shown.start, chart["current"]);
    sample(before_.curve, starts_before[index], chart["others"]["Before"]);
    sample(after, starts_after[index], chart["others"]["After"]);
    const double start = starts_after[index];
    const Trace states = trials_.run(scales, start + to, start + to, {start + from, start + to});
    for (const Results& component : states.states.children()) {
      for (const Results& change : component.children()) {
        Results& pair = chart["states"][component.key()].append();
        pair.append().set(change.children().front().number() - start);
        pair.append().set(change.children().back().text());
      }
    }
  }

  const Request& request_;
  Trials trials_;
  const std::vector<Candidate> asked_;
  const Capture capture_;
  Trace before_;
  WakeUpRule rule_;
  Alignment alignment_;
  Calibration made_;
};

}  // namespace

Calibration calibrate(const Request& request) { return Calibrator(request).run(); }

}  // namespace motevp::calibrate
