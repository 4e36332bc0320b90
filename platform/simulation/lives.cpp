#include "platform/simulation/lives.h"

#include <fmt/core.h>

#include <algorithm>

namespace motevp {
namespace {

// In seconds, as cost_of() counts them.
constexpr double kSettledBudget = 140;  // most nodes take a little longer than they count
constexpr double kEstimateBudget = 3;
constexpr double kBriefRehearsal = 2;
constexpr double kBriefRehearsalOfAFixedRun = 0.2;

constexpr double kYearsToRepeat = 2 * 365 * 86400;  // in seconds: what most nodes that harvest need

}  // namespace

Lives::Lives(const Scenario& scenario, Network& network, Stepper& stepper) : scenario_(scenario), stepper_(stepper) {
  for (const std::unique_ptr<Board>& board : network.boards) {
    Member& member = members_.emplace_back(Member{*board, nullptr, nullptr});
    if (!board->supply.circuit().battery) continue;
    member.lifetime = std::make_unique<Lifetime>(board->node, board->supply);
    member.sleep = std::make_unique<SleepWatch>(board->node);
  }
}

double Lives::budget_used() const {
  const Until& until = scenario_.until;
  if (!until.has_budget()) return 0;
  const Work work = stepper_.work();
  return std::max(cost_of(work) / (until.kind == Until::Kind::kEstimate ? kEstimateBudget : kSettledBudget),
                  static_cast<double>(work.instructions) / static_cast<double>(until.instruction_budget));
}

double Lives::charge_used() const {
  double least = 1;
  for (const Member& member : members_) {
    if (!member.lifetime || member.board.node.halt_reason()) continue;
    least = std::min(least, member.lifetime->harvests() ? to_seconds(stepper_.now()) / kYearsToRepeat
                                                        : 1 - member.board.supply.circuit().battery->charge_left());
  }
  return least;
}

double Lives::estimate_so_far() const {
  const auto charge = [](const Member& member) {
    const bool drains = member.lifetime && !member.lifetime->harvests() && !member.board.node.halt_reason();
    return drains ? member.board.supply.circuit().battery->charge_left() : 2;
  };
  const auto lowest = std::min_element(members_.begin(), members_.end(),
                                       [&](const Member& a, const Member& b) { return charge(a) < charge(b); });
  return lowest->lifetime && !lowest->lifetime->harvests() ? lowest->lifetime->estimate_so_far() : 0;
}

std::vector<Timetable> Lives::timetables() const {
  std::vector<Timetable> all;
  for (const Node* node : stepper_.nodes()) {
    for (const Schedule* schedule : node->schedules) all.push_back(schedule->timetable());
  }
  return all;
}

Nanos Lives::next_year_end() const {
  Nanos next = kNever;
  for (const Member& member : members_) {
    if (member.lifetime && member.lifetime->harvests())
      next = std::min(next, member.lifetime->charge_log()->next_year_end(stepper_.now()));
  }
  return next;
}

bool Lives::only_repeat() const {
  const std::vector<Timetable> scheduled = timetables();
  return std::all_of(members_.begin(), members_.end(), [&](const Member& member) {
    if (!member.lifetime || member.board.node.halt_reason()) return true;
    return member.lifetime->harvests() && member.lifetime->charge_log()->repeats(scheduled);
  });
}

void Lives::close(const std::vector<Results*>& nodes) {
  const Until& until = scenario_.until;
  const std::vector<Timetable> scheduled = timetables();
  rehearsal_.emplace(stepper_);
  const auto is_late = [this](const Member& member) { return member.board.spec.start >= stepper_.now(); };
  const auto latecomer = std::find_if(members_.begin(), members_.end(),
                                      [&](const Member& member) { return is_late(member) && member.board.spec.radio; });
  for (size_t index = 0; index < members_.size(); ++index) {
    Member& member = members_[index];
    Node& node = member.board.node;
    Results& results = *nodes[index];
    if (node.halt_reason() && node.halt_reason()->kind == Halt::Kind::kFault) locked_up_ = &node;
    if (const std::optional<Failure> failure = member.board.supply.failure())
      report_death(member.board.supply, *failure, to_seconds(node.now()), results);
    if (!member.lifetime) continue;
    member.lifetime->close(scheduled);
    if (!until.is_for_life() && scenario_.allowed.count("atypical-window") == 0)
      member.lifetime->insist_on_a_whole_cycle();
    if (member.lifetime->died()) member.lifetime->note_schedules(scheduled);
    member.projected = member.lifetime->is_projected() && until.kind != Until::Kind::kExit;
    const bool is_decided = member.lifetime->is_known() && !member.lifetime->is_projected();
    if (member.projected || is_decided) results["lifetime"];  // it comes first

    if (is_late(member) ? until.is_for_life()
                        : member.projected && member.board.spec.radio && latecomer != members_.end()) {
      node.warn("unsettled", "start",
                fmt::format("node '{}' is switched on after the executed time; execute more of the life, as `until: "
                            "empty` does",
                            (is_late(member) ? member : *latecomer).board.node.name()));
    }
    if ((member.projected || (is_decided && member.lifetime->was_sustained())) &&
        warn_of_short_run(*member.lifetime, member.board.spec.firmware.app->habits, !until.is_for_life()))
      continue;
    if (is_decided || (member.projected && !rehearsal_->awaits_a_step())) member.sleep->conclude();
  }
}

void Lives::rehearse(const std::function<bool()>& hurried) {
  std::vector<Lifetime*> lives;
  std::vector<Lifetime*> on_air;
  Nanos period = 0;
  for (const Member& member : members_) {
    if (member.projected) lives.push_back(member.lifetime.get());
    if (member.projected) period = std::max(period, member.board.spec.firmware.app->habits.period);
    if (member.projected && member.board.spec.radio) on_air.push_back(member.lifetime.get());
  }
  const double brief = scenario_.until.is_for_life() ? kBriefRehearsal : kBriefRehearsalOfAFixedRun;
  const double thorough = std::max(brief, cost_of(stepper_.work()) / 2);
  rehearsal_->run(lives, on_air, period, [&hurried, brief, thorough] { return hurried() ? brief : thorough; });
}

std::vector<NodeWarnings> Lives::report(const std::vector<Results*>& nodes, const std::function<bool()>& hurried) {
  const Nanos end_of_run = stepper_.now();
  std::vector<NodeWarnings> all;
  all.reserve(members_.size());
  for (const Member& member : members_) all.push_back({member.board.node.name(), member.board.node.warnings()});
  if (locked_up_ == nullptr) rehearse(hurried);

  for (size_t index = 0; index < members_.size(); ++index) {
    Member& member = members_[index];
    const std::vector<Warning>& raised = member.board.node.warnings();
    Results& results = *nodes[index];
    const size_t rehearsed = raised.size();
    report(member, results);
    member.lifetime.reset();  // its memory serves for the next node's results
    std::vector<Warning>& kept = all[index].warnings;
    for (size_t next = kept.size(); next < raised.size(); ++next) {
      const Warning& warning = raised[next];
      const Nanos time = next < rehearsed ? kNever : member.projected ? end_of_run : warning.time;
      const bool comes_in_life =
          !member.projected || results.find("lifetime.high_s") == nullptr ||
          rehearsal_->time_of_warning(member.board.node, next) <= results.number("lifetime.high_s");
      if (is_fault(warning.kind) && comes_in_life)
        kept.push_back({warning.kind, warning.subject, warning.message, time});
    }
    if (results.find("lifetime") == nullptr) continue;
    NodeWarnings doubts = all[index];
    if (member.projected && locked_up_ != nullptr)
      doubts.warnings.push_back(
          {"lock-up", {}, fmt::format("a fault of node '{}' ended the run", locked_up_->name()), 0});
    report_doubts(doubts, scenario_.allowed, results["lifetime"]);
  }
  return all;
}

void Lives::report(const Member& member, Results& results) const {
  if (results.find("lifetime") == nullptr) return;
  if (member.lifetime) member.lifetime->report(results, &member.board.spec);
  Results& life = results["lifetime"];
  if (member.lifetime && member.lifetime->harvests()) {
    if (!member.projected) return warn_of_no_start(member.board.node, member.board.supply, life);
    if (life.find("seconds") == nullptr) return;
  }
  if (!member.projected)
    return warn_of_early_death(member.board.node, results, member.board.spec.firmware.app->habits.period);
  warn_of_wide_bounds(member.board.node, life, !scenario_.until.is_for_life());
  if (scenario_.until.is_for_life()) results["average_current_a"].set(life.number("average_current_a"));
}

}  // namespace motevp
