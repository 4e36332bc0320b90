#include "platform/runner/instruments.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <list>
#include <map>

#include "models/chips/chip.h"
#include "models/cpu/cortex_m.h"
#include "models/cpu/engine/cpu.h"
#include "models/kernel/nearest.h"
#include "platform/debug/debugger.h"
#include "platform/debug/function_costs.h"
#include "platform/debug/profile.h"
#include "platform/debug/thread_costs.h"
#include "platform/simulation/network.h"
#include "platform/trace/traces.h"

namespace motevp {
namespace {

struct OnNode {
  const Board* board = nullptr;
  std::unique_ptr<debug::Threads> threads;
  std::optional<debug::ThreadCosts> thread_costs;
  std::optional<debug::FunctionCosts> functions;
  std::list<debug::Span> spans;
  std::optional<debug::Profile> profile;
};

class Instruments : public Observer {
 public:
  Instruments(Network& network, RunOptions options, const RunControl& control) : options_(std::move(options)) {
    watch_cpus(network, control);
    if (!options_.out.empty()) start_traces(network);
  }

  void run_ended() override;
  void report(const Board& board, Results& results) override;
  void finish(RunOutcome& outcome) override {
    if (traces_) outcome.wake_ups = traces_->finish(kernel_time());
  }

 private:
  void watch_cpus(Network& network, const RunControl& control);
  void start_debugger(const debug::Target& target, Network& network, const RunControl& control);
  void start_traces(Network& network);

  RunOptions options_;
  std::deque<OnNode> nodes_;
  std::map<const Board*, OnNode*> by_board_;
  std::optional<trace::Traces> traces_;
  std::optional<debug::Debugger> debugger_;  // last, so that a fork that fails ends before it removes any output
};

void Instruments::watch_cpus(Network& network, const RunControl& control) {
  bool wants_gdb = options_.gdb_port.has_value();
  std::vector<std::string> names;
  for (const std::unique_ptr<Board>& board : network.boards) {
    CortexM* processor = board->processor();
    if (processor == nullptr) continue;
    if (options_.interpret) processor->cpu().use_reference();
    const NodeSpec& spec = board->spec;
    debug::Target target{board->node,           board->supply, processor->cpu(), processor->clock, *board->firmware(),
                         board->chip()->nets(), *board};
    OnNode& node = *(by_board_[board.get()] = &nodes_.emplace_back());
    node.board = board.get();
    names.push_back(spec.name);
    node.threads = debug::Threads::find(target);
    target.threads = node.threads.get();
    if (node.threads) node.thread_costs.emplace(target, *node.threads);
    if (!spec.measure.empty()) node.functions.emplace(target);
    for (const MeasuredFunction& function : spec.measure) node.functions->add(function.symbol, function.place);
    for (const SpanSpec& span : spec.spans) node.spans.emplace_back(target, span.from, span.to, span.place);
    if (options_.traces.count("profile") != 0) node.profile.emplace(target);
    if (!wants_gdb || (!options_.gdb_node.empty() && options_.gdb_node != spec.name)) continue;

    wants_gdb = false;
    start_debugger(target, network, control);
  }
  if (!wants_gdb) return;
  throw InputError({"--gdb"}, fmt::format("no node {}has a CPU; {}",
                                          options_.gdb_node.empty() ? "" : "named '" + options_.gdb_node + "' ",
                                          suggestion(options_.gdb_node, names)));
}

void Instruments::start_debugger(const debug::Target& target, Network& network, const RunControl& control) {
  const auto others_are_idle = [&kernel = network.kernel, nodes = network.kernel.nodes(), own = &target.node] {
    return !kernel.models_pending() && std::all_of(nodes.begin(), nodes.end(), [&](const Node* each) {
      return each == own || each->timeline.dormant();
    });
  };
  debugger_.emplace(target, *options_.gdb_port, debug::FirstStop{options_.gdb_at, options_.gdb_at_fault}, options_.out,
                    debug::Replica::Run{control.goes_on, control.end, others_are_idle});
  for (const std::unique_ptr<Board>& board : network.boards) {
    if (CortexM* processor = board->processor()) debugger_->replica().keep_journal_of(processor->cpu().semihosting());
  }
}

void Instruments::start_traces(Network& network) {
  std::vector<trace::Probes> nodes;
  nodes.reserve(network.boards.size());
  for (const std::unique_ptr<Board>& board : network.boards) {
    nodes.push_back({board->node, board->supply.battery_rail(), board->supply.main_rail(), {}});
    if (!options_.traces.empty()) nodes.back().pins = board->traced_pins();
    const auto watched = by_board_.find(board.get());
    if (watched != by_board_.end() && watched->second->thread_costs)
      nodes.back().thread_switched = &watched->second->thread_costs->switched;
  }
  traces_.emplace(nodes, options_.traces, trace::Window{options_.trace_from, options_.trace_to}, options_.out,
                  kernel_time);
}

void Instruments::report(const Board& board, Results& results) {
  const auto watched = by_board_.find(&board);
  if (watched == by_board_.end()) return;
  OnNode& node = *watched->second;
  if (node.thread_costs) node.thread_costs->report(results);
  if (node.functions) node.functions->report(results);
  auto spec = board.spec.spans.begin();
  for (debug::Span& span : node.spans) span.report(results["spans"][spec++->name]);
}

void Instruments::run_ended() {
  if (debugger_) debugger_->replica().finish();
  for (OnNode& node : nodes_) {
    if (node.profile) node.profile->write(options_.out / file_stem(node.board->node.name()));
  }
}

}  // namespace

MakeObserver instruments_for(const RunOptions& options) {
  return [options](Network& network, const RunControl& control) {
    return std::make_unique<Instruments>(network, options, control);
  };
}

}  // namespace motevp
