// The lifetimes of a run's nodes: its budget while it lasts, and afterwards the projection of what is left.
#pragma once

#include <memory>
#include <vector>

#include "platform/simulation/health.h"
#include "platform/simulation/lifetime/rehearsal.h"
#include "platform/simulation/network.h"

namespace motevp {

class Lives : Pinned {
 public:
  Lives(const Scenario& scenario, Network& network, Stepper& stepper);

  double budget_used() const;  // as a fraction
  double charge_used() const;  // of the fullest battery
  double estimate_so_far() const;

  // Of the nodes that harvest: when one has next been through a whole year of its weather, if ever; and whether all
  // that live on are such nodes, whose further years would be like the last.
  Nanos next_year_end() const;
  bool only_repeat() const;

  // When the run has ended, and before its results are taken. `nodes` has those of each board.
  void close(const std::vector<Results*>& nodes);
  // When they have been taken. Runs the nodes on, more briefly once `hurried` says so, and adds the lifetimes. Returns
  // the warnings of the run, with those that the projection adds. Nothing more may be asked after it.
  std::vector<NodeWarnings> report(const std::vector<Results*>& nodes, const std::function<bool()>& hurried);

 private:
  struct Member {
    Board& board;
    std::unique_ptr<Lifetime> lifetime;  // null on a bench supply
    std::unique_ptr<SleepWatch> sleep;   // likewise
    bool projected = false;
  };

  std::vector<Timetable> timetables() const;
  void rehearse(const std::function<bool()>& hurried);
  void report(const Member& member, Results& results) const;

  const Scenario& scenario_;
  Stepper& stepper_;
  std::vector<Member> members_;
  std::optional<Rehearsal> rehearsal_;
  const Node* locked_up_ = nullptr;
};

}  // namespace motevp
