#include "platform/simulation/health.h"
#include "platform/boards/firmware/app.h"

#include <fmt/core.h>

#include <algorithm>

#include "platform/io/format.h"
#include "platform/simulation/lifetime/lifetime.h"
#include "platform/simulation/scenario/expectation.h"

namespace motevp {
namespace {

void warn_of_unseen_load(Node& node, const std::string& cause, bool fixed_duration) {
  node.warn(fixed_duration ? "atypical-window" : "unsettled", {},
            fmt::format("{}; {}", cause,
                        fixed_duration ? "run for longer, or with `until: settled`"
                                       : "execute more of the life, as `until: empty` does"));
}

}  // namespace

SleepWatch::SleepWatch(Node& node) : node_(node) {
  for (Meter* meter : node.meters) {
    if (meter->component() != "mcu") continue;
    mcu_ = meter;
    meter->entered.connect([this] {
      since_ = node_.now();
      if (has_woken_ || mcu_->state_name() == "off") return;
      const bool runs = mcu_->state_name() == "run";
      has_woken_ = runs && has_slept_;
      has_slept_ = has_slept_ || !runs;
    });
  }
}

void SleepWatch::conclude() const {
  if (mcu_ == nullptr || mcu_->state_name() == "run" || mcu_->state_name() == "off" || since_ >= node_.now() / 2)
    return;
  if (node_.halt_reason() && node_.now() - since_ < 1_s)
    return;  // its first pulse ended it, as it waited for the radio
  const std::vector<Warning>& warnings = node_.warnings();
  const bool meant_to_wake = has_woken_ || std::any_of(warnings.begin(), warnings.end(),
                                                       [](const Warning& each) { return each.kind == "cannot-wake"; });
  node_.warn(meant_to_wake ? "stuck-asleep" : "never-wakes", {},
             fmt::format("the MCU has been in {} since {} and has not woken again, so the lifetime is that of a node "
                         "that does nothing",
                         mcu_->state_name(), format_seconds(to_seconds(since_))));
}

bool warn_of_short_run(const Lifetime& lifetime, const Habits& habits, bool fixed_duration) {
  const std::string executed = format_seconds(lifetime.seconds_on());
  std::vector<std::pair<std::string, Nanos>> periods{{"its periods", habits.period}};
  for (const auto& [name, every] : habits.jobs) periods.emplace_back(fmt::format("the periods of '{}'", name), every);
  for (const auto& [name, period] : periods) {
    if (lifetime.seconds_on() >= 2 * to_seconds(period)) continue;
    const std::string cause =
        fmt::format("the {} executed do not hold two of {}, of {}", executed, name, format_seconds(to_seconds(period)));
    warn_of_unseen_load(lifetime.node(), cause, fixed_duration);
    return true;
  }
  // From more periods, the projection sees the jitter for itself.
  constexpr double kFewPeriods = 6, kHarmlessJitter = 0.005;
  if (lifetime.seconds_on() < kFewPeriods * to_seconds(habits.period) &&
      to_seconds(habits.jitter) > kHarmlessJitter * lifetime.seconds_on()) {
    const std::string cause =
        fmt::format("its records come at random times, and the {} executed hold too few to show their rate", executed);
    warn_of_unseen_load(lifetime.node(), cause, fixed_duration);
    return true;
  }
  if (!lifetime.only_waited()) return false;
  const std::string cause =
      fmt::format("after its start-up it only waited, for a timer that did not fire in the {} executed", executed);
  warn_of_unseen_load(lifetime.node(), cause, fixed_duration);
  return true;
}

void warn_of_wide_bounds(Node& node, const Results& lifetime, bool fixed_duration) {
  constexpr double kWidestBounds = 1.25;
  const double low = lifetime.number("low_s");
  const double high = lifetime.number("high_s");
  if (high <= kWidestBounds * low) return;
  const std::string cause =
      fmt::format("the load did not settle in the {} executed, so the life may be anything from {} to {}",
                  format_seconds(lifetime.number("executed_s")), format_seconds(low), format_seconds(high));
  warn_of_unseen_load(node, cause, fixed_duration);
}

void warn_of_early_death(Node& node, const Results& results, Nanos period) {
  const Results& life = *results.find("lifetime");
  const Results* delivered = results.find("radio.packets_delivered");
  const bool has_worked = delivered != nullptr && delivered->number() > 1;
  const Results* history = results.find("battery.history");
  const bool battery_unused =
      history == nullptr ||
      life.number("charge_left") >= Lifetime::kHardlyUsed * history->children().front().number("charge_left");
  if (has_worked || !(battery_unused || life.number("seconds") < to_seconds(period))) return;
  node.warn("dies-at-start", {},
            fmt::format("it dies after {}, before it has done any work: {}", format_seconds(life.number("seconds")),
                        life.text("detail")));
}

void warn_of_no_start(Node& node, const Supply& supply, const Results& lifetime) {
  if (supply.outages().time_on(node.now()) != 0) return;
  const bool got_nothing = supply.restarts() && supply.harvest().coulombs == 0;
  node.warn("dies-at-start", {},
            fmt::format("it never starts in the {} executed, as {}{}", format_seconds(lifetime.number("executed_s")),
                        lifetime.text("detail"),
                        got_nothing ? ", and the harvester has given nothing; its source may be under the chip's "
                                      "`cold_start.power` or `input.minimum`, or the cell too cold to charge"
                                    : ""));
}

bool is_fault(std::string_view kind) {
  return std::find(std::begin(kFaultKinds), std::end(kFaultKinds), kind) != std::end(kFaultKinds);
}

void report_doubts(const NodeWarnings& node, const std::set<std::string>& allowed, Results& lifetime) {
  std::set<std::string> listed = allowed;
  for (const Warning& warning : node.warnings) {
    if (!is_fault(warning.kind) || !listed.insert(warning.kind).second) continue;
    lifetime["doubts"].append().set(warning.kind);
    if (lifetime.find("doubt_detail") == nullptr) lifetime["doubt_detail"].set(warning.message);
  }
}

}  // namespace motevp
