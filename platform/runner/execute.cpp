#include "platform/runner/execute.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "platform/io/format.h"
#include "platform/io/json.h"
#include "platform/io/output_file.h"
#include "platform/io/output_folder.h"
#include "platform/io/text_file.h"
#include "platform/report/html.h"
#include "platform/report/summary.h"
#include "platform/runner/instruments.h"
#include "platform/runner/interrupt.h"
#include "platform/runner/progress_bar.h"

namespace motevp {
namespace {

void add_error(RunReport& report, int exit_code, const std::string& line) {
  report.exit_code = graver_exit(report.exit_code, exit_code);
  report.error += (report.error.empty() ? "" : "\n") + line;
}

// Of the node that would die first, unless its lifetime is in doubt.
std::string estimate_in(const Results& results) {
  const Results* first = nullptr;
  for (const Results& node : results.find("nodes")->children()) {
    const Results* life = node.find("lifetime");
    if (life == nullptr || life->find("seconds") == nullptr) continue;
    if (first == nullptr || life->number("seconds") < first->number("seconds")) first = life;
  }
  if (first == nullptr || first->find("doubts") != nullptr || first->text("method") != "projected") return {};
  return ", and the lifetime of " + format_seconds(first->number("seconds")) + " is an estimate";
}

// With no reader and no folder, nothing more of the run could reach the user.
bool is_unwanted(const RunOptions& options) { return interrupted() || (output_closed() && options.out.empty()); }

RunOutcome simulate_watched(const Scenario& scenario, const RunRequest& request, bool& timed_out) {
  // Nodes are built, and their lifetimes projected, with no look at the time.
  const auto grace_seconds = static_cast<unsigned>(9 + scenario.nodes.size());
  const auto start = std::chrono::steady_clock::now();
  if (request.time_limit_s > 0)
    end_process_after(static_cast<unsigned>(std::min(request.time_limit_s, 1e9)) + grace_seconds);
  using Shown = ProgressBar::Shown;
  const Shown in_view = scenario.until.is_for_life() ? Shown::kInLogsToo : Shown::kOnATerminal;
  ProgressBar bar(request.progress_bar && !request.options.gdb_port ? in_view : Shown::kNowhere);
  RunOptions options = request.options;
  options.on_progress = [&](const Progress& progress) {
    if (request.on_fraction && progress.fraction >= 0) request.on_fraction(progress.fraction);
    if (bar.due()) {
      const double seconds = progress.estimate ? progress.estimate() : 0;
      const std::string estimate = seconds > 0 ? ", lifetime " + format_seconds(seconds) + " by that alone" : "";
      bar.show(progress.fraction, format_seconds(to_seconds(progress.simulated)) + " executed" + estimate);
    }
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    timed_out = request.time_limit_s > 0 && spent.count() > request.time_limit_s;
    return !timed_out && !is_unwanted(options);
  };
  RunOutcome outcome = simulate(scenario, options, instruments_for(options));
  end_process_after(0);
  return outcome;
}

// A gap matters when its component has a share of the energy that would show in the lifetime.
void warn_of_gaps(const Scenario& scenario, Results& results, std::set<std::string>& kinds) {
  constexpr double kShareThatMatters = 0.01;
  constexpr size_t kMostNamed = 4;
  for (const FigureGap& gap : scenario.gaps) {
    Results& node = results["nodes"][gap.node];
    const Results* energy = node.find("components." + gap.component + ".energy_j");
    if (energy == nullptr || energy->number() < kShareThatMatters * node.number("energy_j")) continue;
    std::string names;
    for (size_t i = 0; i < std::min(gap.figures.size(), kMostNamed); ++i)
      names += (i == 0 ? "" : ", ") + gap.figures[i];
    if (gap.figures.size() > kMostNamed) names += fmt::format(" and {} more", gap.figures.size() - kMostNamed);
    results["warnings"].append().set(
        fmt::format("{}: part '{}' has no value at '{}' for {}, so the nearest stands in "
                    "[missing-corner]",
                    gap.node, gap.part, gap.condition, names));
    kinds.insert("missing-corner");
  }
}

}  // namespace

RunReport execute(const Scenario& scenario, const RunRequest& request) {
  const std::filesystem::path& out = request.options.out;
  std::optional<OutputFolder> folder;
  if (!out.empty()) folder.emplace(out);
  bool timed_out = false;
  RunOutcome outcome = simulate_watched(scenario, request, timed_out);
  std::fputs(outcome.notices.c_str(), stderr);
  warn_of_gaps(scenario, outcome.results, outcome.warning_kinds);
  if (outcome.results.text("stop_reason") == "interrupted") {
    outcome.results["interrupted_by"].set(timed_out                      ? "time-limit"
                                          : is_unwanted(request.options) ? "signal"
                                                                         : "debugger");
  }

  RunReport report;
  report.warning_kinds = std::move(outcome.warning_kinds);
  const Results& results = report.results.emplace(std::move(outcome.results));
  for (const Results& node : results.find("nodes")->children()) {
    const Results* fault = node.find("fault");
    if (fault == nullptr) continue;
    add_error(report, kExitFault, fmt::format("motevp: error: node {}: {}", in_quotes(node.key()), fault->text()));
  }
  if (results.text("stop_reason") == "interrupted") {
    const std::string cause = timed_out ? "error: the time limit ended the run" : "interrupted";
    add_error(report, timed_out ? kExitTimeLimit : kExitInterrupted,
              fmt::format("motevp: {} at {} of simulated time; the results cover that much{}", cause,
                          format_seconds(results.number("simulated_s")), estimate_in(results)));
  }
  try {
    if (out.empty()) return report;
    write_whole(out / "results.json", to_json(results));
    write_whole(out / "report.html", run_page(results, outcome.wake_ups, summary(scenario, results)));
  } catch (const InputError& error) {
    add_error(report, kExitBadInput, error.what());  // the caller can still print the results
  }
  return report;
}

}  // namespace motevp
