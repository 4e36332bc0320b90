// A node's supply. It closes the loop: the loads set the voltage, and a rail that sags too far switches the node
// off, for good or until it restarts.
#pragma once

#include <list>
#include <optional>
#include <string>

#include "models/kernel/node.h"
#include "models/ports/rail.h"
#include "models/supply/circuit.h"
#include "models/supply/harvest_account.h"
#include "models/supply/outages.h"
#include "models/supply/restart.h"
#include "models/supply/solutions.h"

namespace motevp {

class Supply : public PowerTree, Pinned {
 public:
  // `point_of_load` is the regulator that makes each lower rail.
  Supply(Node& node, Circuit circuit, const Part& point_of_load, std::optional<Restart> restart = {});

  Rail& main_rail() override { return main_; }
  Rail& battery_rail() override { return input_; }
  Rail& add_rail(const std::string& name, Microvolts voltage) override;

  const Circuit& circuit() const { return circuit_; }
  void flush();  // brings the circuit up to now
  // From now on the battery's charge stands still, though its voltage still follows the load, and a brown-out
  // is the end.
  void hold_charge();
  void hold_charge_of(const Battery& battery);  // in place of its own
  // What a load of `amps` on one of its rails asks of the main rail.
  Demand demand_of(const Rail& rail, double amps) const;

  const Rail& input() const { return input_; }  // what the battery or the bench supply gives
  double peak_amps() const;
  double loss_joules() const;  // in the regulators, and by the capacitor's leakage
  bool loss_is_assumed() const;

  std::optional<Failure> failure() const { return failure_; }  // once the node is off for good
  Failure last_failure() const { return last_failure_; }       // of a node that restarts
  std::string explain(Failure failure) const;

  bool restarts() const { return restart_.has_value(); }
  double restart_volts() const;  // once all of the loads are there
  const Outages& outages() const { return outages_; }
  const Harvest& harvest() const { return harvest_.total(); }  // up to the last flush

  Signal<Failure> browning_out;  // of a node that restarts, while the loads are still on
  Signal<> charge_moved;         // at least once for each thousandth of the battery's capacity

 private:
  struct Branch {
    Rail rail;
    Regulator regulator;

    Branch(Timeline& timeline, const std::string& name, Microvolts voltage, const Part& part)
        : rail(timeline, name, voltage), regulator(part, to_volts(voltage)) {}
  };

  // While the supply coasts, a change of load only looks its solution up. That holds for as long as the source stays
  // where it is, and for the currents from it that the timer has been set for.
  struct Coasting {
    bool on = false;
    Nanoamps least = 0;
    Nanoamps most = -1;
  };

  Demand demand_at(double main_volts) const;
  uint64_t loads_digest() const;
  void catch_up();
  void end_load();
  void follow_loads();
  bool coast(Nanos now);
  const RailLevels* recall();
  void follow_rail(Microvolts voltage);
  void solve();  // afresh, after any change but one of load
  void solve_rounds();
  bool solve_once();
  OperatingPoint steady_point(Demand& demand) const;
  bool is_within_limits(const Demand& demand, const OperatingPoint& point) const;
  void show(const RailLevels& levels);
  void judge();
  void warn_of_limits();
  void follow_temperature();
  void close_harvest();
  void follow_source();
  void brown_out(Failure failure);
  void warn_of_loop();
  bool may_recover() const;
  bool may_improve() const;
  bool wait_out_the_delay();
  void restart_if_able();
  void end(Failure failure);

  Node& node_;
  Circuit circuit_;
  Solutions solutions_;
  Coasting coasting_;
  Microvolts rail_minimum_ = 0;  // as the circuit has it
  PartInUse point_of_load_;
  Rail input_;
  Rail main_;
  std::list<Branch> branches_;
  // Judges last in its instant, so a sum of loads that lasts no time cannot end the node.
  Timer timer_;
  Timer source_timer_;
  std::optional<Restart> restart_;
  Outages outages_;
  HarvestAccount harvest_;
  Failure last_failure_ = Failure::kNone;
  bool held_ = false;
  Demand demand_;  // the last that was solved
  bool within_limits_ = true;
  Nanos demand_since_ = 0;
  Nanos solved_at_ = 0;
  Nanoamps peak_ = 0;
  bool solving_ = false;
  bool stale_ = false;
  std::optional<Failure> failure_;
};

}  // namespace motevp
