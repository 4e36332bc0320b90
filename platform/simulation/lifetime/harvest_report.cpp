// How the Lifetime of a node that harvests appears in the results. Such a node is never off for good, so its life is
// the time to its first brown-out, unless it is sustained.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/io/format.h"
#include "platform/simulation/lifetime/harvest_forecast.h"
#include "platform/simulation/lifetime/lifetime.h"

namespace motevp {
namespace {

// A node that mostly boots has not shown what it takes once it runs.
bool has_shown_its_load(const Outages& outages, Nanos now) {
  constexpr Nanos kLongStint = 1_h;
  return outages.time_on(now) > outages.brown_outs() * kLongStint;
}

void report_sustained(double lowest_charge, Results& life) {
  life["sustained"].set(true);
  life["lowest_charge"].set(lowest_charge);
}

}  // namespace

void Lifetime::report_harvest(Results& results, const NodeSpec* spec) const {
  const ChargeLog& log = *charge_log();
  const Outlook future = outlook();
  HarvestForecast forecast(future, situations(), supply_, log.round_length());
  ChargeHistory history = log.history();
  const Nanos executed = history.end();
  Results& life = results["lifetime"];
  life["average_current_a"].set(seconds_on() > 0 ? coulombs_ / seconds_on() : 0.0);
  if (sustained_at_) {
    report_sustained(*sustained_at_, life);
    life["method"].set("simulated");
  } else if (outage_) {
    report_death(supply_, outage_->failure, to_seconds(outage_->time), results);
    if (supply_.restarts() && has_shown_its_load(log.outages(), executed))
      forecast.extend(history, charge_, log.outages().on(), record_->start() + log.round_length());
  } else {
    report_harvest_forecast(forecast, history, results);
  }
  // The source's own: a year of temperatures does not turn a sunny day into a year.
  life["cycle_s"].set(to_seconds(supply_.circuit().harvester->readings().period()));
  life["executed_s"].set(executed_s());
  if (has_shown_its_load(log.outages(), executed)) {
    if (const std::optional<double> needed = forecast.source_needed()) life["source_needed"].set(*needed);
    if (spec != nullptr) report_harvest_figures(future, *spec, life);
  }
  const double shelf_life = supply_.circuit().battery->shelf_life();
  const bool outlasts =
      life.find("sustained") != nullptr || (life.find("seconds") != nullptr && life.number("seconds") > shelf_life);
  if (outlasts && std::isfinite(shelf_life)) life["shelf_life_s"].set(shelf_life);
  history.report(executed, results["battery"]["charge_history"]);
}

void Lifetime::report_harvest_forecast(HarvestForecast& forecast, ChargeHistory& history, Results& results) const {
  const HarvestFate fate = forecast.fate(charge_, Lean::kNone, &history);
  const HarvestFate heavy = forecast.fate(charge_, Lean::kShort);
  const double cycle = to_seconds(charge_log()->cycle());
  Results& life = results["lifetime"];
  const bool survives = fate.failure == Failure::kNone && !fatal_step_;
  if (survives && needs_a_whole_cycle_ && seconds_on() < cycle) {
    node_.warn("atypical-window", {},
               fmt::format("the {} executed are less than a cycle of its weather, of {}, though on paper its charge "
                           "stays over {:.0f} %; run for longer, or with `until: estimate`",
                           format_seconds(seconds_on()), format_seconds(cycle), std::floor(100 * fate.lowest_charge)));
  } else if (survives) {
    report_sustained(fate.lowest_charge, life);
    if (heavy.failure != Failure::kNone) {
      node_.warn("unsettled", "harvest",
                 fmt::format("on paper it only just gets through its weather, and may brown out after {}; execute more "
                             "of the life, as `until: empty` does",
                             format_seconds(heavy.seconds)));
    }
  } else if (fatal_step_ && (fate.failure == Failure::kNone || fatal_step_->first < fate.seconds)) {
    report_death(supply_, fatal_step_->second, fatal_step_->first, results);
  } else {
    const HarvestFate light = forecast.fate(charge_, Lean::kLong);
    const double slack = kModelError * (fate.seconds - executed_s());
    report_death(supply_, fate.failure, fate.seconds, results);
    life["low_s"].set(std::min(heavy.seconds, fate.seconds - slack));
    life["high_s"].set(
        std::max(light.failure == Failure::kNone ? to_seconds(HarvestForecast::kFarthest) : light.seconds,
                 fate.seconds + slack));
  }
  life["method"].set("projected");
  if (fate.mean_amps > 0) life["average_current_a"].set(fate.mean_amps);
}

}  // namespace motevp
