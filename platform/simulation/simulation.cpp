#include "platform/simulation/simulation.h"

#include <algorithm>

#include "models/cpu/cortex_m.h"
#include "models/cpu/engine/cpu.h"
#include "platform/simulation/hang.h"
#include "platform/simulation/lives.h"
#include "platform/simulation/network.h"
#include "platform/simulation/network_results.h"
#include "platform/simulation/node_results.h"

namespace motevp {
namespace {

constexpr int kResultsFormat = 1;
constexpr Nanos kHorizon = 200 * 8766 * 1_h;  // of a run that has no duration

// One run of a network, from its first instruction to its results.
class Run : Pinned {
 public:
  Run(const Scenario& scenario, const RunOptions& options, const MakeObserver& observe)
      : scenario_(scenario),
        options_(options),
        network_(scenario, options),
        stepper_(network_.kernel),
        lives_(scenario, network_, stepper_) {
    observer_ = observe(network_, {[this] { return user_goes_on(); }, [this] { stop("interrupted"); }});
    if (scenario.until.is_for_life()) gauge_work();
    network_.kernel.node_halted.connect([this](Node& node) { on_halt(node); });
  }

  void execute() {
    const Until& until = scenario_.until;
    if (until.kind == Until::Kind::kExit) {
      while (stop_reason_.empty() && kernel_time() < kHorizon) execute_toward_exit();
    } else if (until.kind == Until::Kind::kDuration) {
      execute_until(until.duration);
    } else {
      while (stop_reason_.empty() && kernel_time() < kHorizon) execute_toward_end_of_life();
    }
    if (stop_reason_ == "interrupted") stepper_.catch_up();
    if (!stop_reason_.empty()) return;
    stop_reason_ = "duration";
    if (until.kind == Until::Kind::kDuration) return;
    for (const std::unique_ptr<Board>& board : network_.boards) {
      if (!board->node.halt_reason()) board->node.warn("endless", {}, "it is still running after 200 years");
    }
  }

  RunOutcome outcome() {
    observer_->run_ended();
    for (const std::unique_ptr<Board>& board : network_.boards) {
      warn_of_hang(*board, stop_reason_ == "interrupted" || board->node.warned("endless", {}));
    }
    RunOutcome outcome;
    Results& results = outcome.results;
    results["format"].set(kResultsFormat);
    results["name"].set(scenario_.name);
    results["seed"].set(scenario_.seed);
    results["simulated_s"].set(to_seconds(kernel_time()));
    Results& stop_reason = results["stop_reason"];
    Results& by_name = results["nodes"];
    std::vector<Results*> nodes;
    nodes.reserve(network_.boards.size());
    for (const std::unique_ptr<Board>& board : network_.boards) nodes.push_back(&by_name.add(board->node.name()));
    lives_.close(nodes);
    for (size_t index = 0; index < nodes.size(); ++index) report(*network_.boards[index], *nodes[index]);
    network_.report(results);
    outcome.notices = network_.finish_outputs();
    observer_->finish(outcome);

    gauge_work();
    over_ = true;
    const std::vector<NodeWarnings> warnings = lives_.report(nodes, [this] {
      if (stop_reason_ != "interrupted" && options_.on_progress && !options_.on_progress({end_, -1, {}}))
        stop_reason_ = "interrupted";
      return stop_reason_ == "interrupted";
    });
    stop_reason.set(stop_reason_);
    report_first_death(results);
    results["warnings"].make_array();
    for (const std::string& line : fold_warnings(warnings)) results["warnings"].append().set(line);
    for (const NodeWarnings& node : warnings) {
      for (const Warning& warning : node.warnings) outcome.warning_kinds.insert(warning.kind);
    }
    return outcome;
  }

 private:
  template <typename Test>
  bool every_board(Test test) const {
    return std::all_of(network_.boards.begin(), network_.boards.end(), [&](const auto& board) { return test(*board); });
  }

  void gauge_work() {
    for (const std::unique_ptr<Board>& board : network_.boards) {
      if (CortexM* processor = board->processor()) processor->cpu().gauge_work();
    }
  }

  void stop(const char* reason) {
    if (stop_reason_.empty()) stop_reason_ = reason;
    network_.kernel.stop();
  }

  void on_halt(Node& node) {
    if (over_) return;
    ended_.insert(&node);
    const Halt::Kind kind = node.halt_reason()->kind;
    if (kind == Halt::Kind::kFault) return stop("fault");
    // A run to the end of life does not wait for nodes on a bench supply.
    // One of fixed duration lasts that long if a node restarts, as its uptime is of that time.
    const auto is_done = [this](const Board& board) {
      if (board.supply.restarts() && board.supply.failure() && scenario_.until.kind == Until::Kind::kDuration)
        return false;
      return ended_.count(&board.node) != 0 || (scenario_.until.is_for_life() && !board.supply.circuit().battery);
    };
    if (every_board(is_done)) stop(kind == Halt::Kind::kExit ? "exit" : "empty");
  }

  bool user_goes_on() {
    if (!options_.on_progress) return true;
    const Until& until = scenario_.until;
    Progress progress{kernel_time(), -1, {}};
    if (until.kind == Until::Kind::kDuration) {
      progress.fraction = to_seconds(kernel_time()) / to_seconds(std::max<Nanos>(1, until.duration));
    } else if (until.is_for_life()) {
      progress.fraction = std::max(budget_used_, lives_.charge_used());
      progress.estimate = [this] { return lives_.estimate_so_far(); };
    }
    return options_.on_progress(progress);
  }

  void execute_until(Nanos end) {
    stepper_.run_until(end, [this] {
      if (!stop_reason_.empty()) return true;
      budget_used_ = lives_.budget_used();
      if (budget_used_ >= 1) stop_reason_ = "settled";
      if (!user_goes_on()) stop_reason_ = "interrupted";
      return stop_reason_.empty();
    });
    end_ = kernel_time();
  }

  void execute_toward_end_of_life() {
    const Nanos year_end = lives_.next_year_end();
    execute_until(std::min(kHorizon, year_end));
    if (stop_reason_.empty() && kernel_time() == year_end && lives_.only_repeat()) stop_reason_ = "repeats";
  }

  // The stretches grow with the run, so looking up from it costs little and never overshoots by much.
  void execute_toward_exit() {
    constexpr Nanos kStretchesInRun = 64;
    execute_until(std::min(kHorizon, kernel_time() + std::max(100_ms, kernel_time() / kStretchesInRun)));
    const auto sleeps_for_ever = [](const Board& board) {
      return !board.node.timeline.executing() && board.node.timeline.pending() == 0;
    };
    if (!stop_reason_.empty() || network_.kernel.models_pending() || !every_board(sleeps_for_ever)) return;
    for (const std::unique_ptr<Board>& board : network_.boards) {
      board->node.warn("endless", {}, "the firmware sleeps with nothing left to wake it, so it never exits");
    }
    stop("duration");
  }

  void report(Board& board, Results& results) {
    board.conclude();
    report_accounts(board.node, board.supply, results);
    board.node.reporting.emit(results);
    observer_->report(board, results);
    report_halt(board.node, results);
  }

  const Scenario& scenario_;
  const RunOptions& options_;
  Network network_;
  Stepper stepper_;
  Lives lives_;
  std::unique_ptr<Observer> observer_;
  std::set<const Node*> ended_;  // the kernel has reached their halts
  std::string stop_reason_;
  double budget_used_ = 0;
  Nanos end_ = 0;
  bool over_ = false;  // the results are taken
};

}  // namespace

RunOutcome simulate(const Scenario& scenario, const RunOptions& options, const MakeObserver& observe) {
  Run run(scenario, options, observe);
  run.execute();
  return run.outcome();
}

void check_buildable(const Scenario& scenario, const MakeObserver& observe) {
  const RunOptions options;
  Network network(scenario, options);
  observe(network, {});
}

}  // namespace motevp
