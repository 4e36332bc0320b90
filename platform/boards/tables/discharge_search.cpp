// Finds the discharges in a cell's log.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "platform/boards/tables/discharge_log.h"
#include "platform/io/format.h"

#include "models/kernel/median.h"

namespace motevp {
namespace {

using Row = CellLog::Row;
using Rows = std::vector<Row>;
using State = CellLog::State;

constexpr size_t kFewestRows = 3;

// A dropout is a sudden fall that no heavier load explains, after which the discharge goes on from where it was.
// Gives the row where it does. At the true end the voltage also recovers, but then it stays up.
std::optional<size_t> end_of_dropout(const Rows& rows, size_t first, const Row& before,
                                     const std::vector<double>& lowest_from) {
  constexpr double kSudden = 0.9, kRecovers = 1.05, kHeavier = 1.5, kNearlyBack = 0.8;
  constexpr size_t kLongest = 1000;
  const double dip = rows[first].volts;
  if (dip >= kSudden * before.volts || std::abs(rows[first].amps) > kHeavier * std::abs(before.amps)) return {};
  for (size_t at = first + 1; at < std::min(rows.size(), first + kLongest); ++at) {
    const bool jumps_back = rows[at].volts > kRecovers * std::max(dip, rows[at - 1].volts);
    const bool climbs = rows[at].volts > std::max(kRecovers * rows[at - 1].volts, kNearlyBack * before.volts);
    if (climbs && !jumps_back) break;  // a charge, in a sparse log
    if (!jumps_back) continue;
    const bool same_load = rows[at].amps * before.amps > 0;
    if (at + 1 < rows.size() && rows[at + 1].volts > kRecovers * rows[at].volts) break;  // a charge
    const bool goes_on = at + 1 == rows.size() ? dip < rows[at].volts / 2 : lowest_from[at + 1] < rows[at].volts;
    return same_load && goes_on && rows[at].volts < kRecovers * before.volts ? std::optional(at) : std::nullopt;
  }
  return {};
}

// One row that disagrees with both of its neighbours.
bool is_glitch(const Rows& kept, const Row& row, const Row& after, bool counts_charge) {
  constexpr double kSpike = 1.1, kSteady = 1.02;
  const Row& before = kept.back();
  const bool is_steady =
      after.volts < kSteady * before.volts && (kept.size() < 2 || before.volts < kSteady * kept[kept.size() - 2].volts);
  if (before.amps * after.amps <= 0) return false;
  const bool lost_current = row.amps == 0 && row.volts <= before.volts && row.state != State::kRest;
  const bool lost_count = counts_charge && row.along == 0 && before.along != 0 && after.along / before.along > 1;
  const bool same_load = std::abs(row.amps - before.amps) < std::abs(before.amps) / 2;
  return lost_current || lost_count || (same_load && is_steady && row.volts > kSpike * before.volts);
}

void remove_dropouts(CellLog& log, Strings& remarks) {
  constexpr double kNoContact = 0.02;  // of the usual voltage
  std::vector<double> volts;
  for (const Row& row : log.rows) volts.push_back(row.volts);
  const double least = kNoContact * std::max(0.0, median(volts));
  std::set<int> lines;
  Rows rows;
  for (const Row& row : log.rows) {
    if (row.volts > least) rows.push_back(row);
    if (row.volts <= least) lines.insert(row.line);
  }
  std::vector<double> lowest_from(rows.size() + 1, HUGE_VAL);
  for (size_t at = rows.size(); at-- > 0;) lowest_from[at] = std::min(lowest_from[at + 1], rows[at].volts);

  log.rows.clear();
  for (size_t at = 0; at < rows.size();) {
    size_t end = at;
    if (!log.rows.empty() && at + 1 < rows.size()) {
      const Row& before = log.rows.back();
      end = is_glitch(log.rows, rows[at], rows[at + 1], log.counts_charge)
                ? at + 1
                : end_of_dropout(rows, at, before, lowest_from).value_or(at);
    }
    if (end == at) log.rows.push_back(rows[at++]);
    for (; at < end; ++at) lines.insert(rows[at].line);
  }
  if (!lines.empty()) {
    remarks.push_back(fmt::format("{} dropout{} left out (first on line {})", lines.size(),
                                  lines.size() == 1 ? " is" : "s are", *lines.begin()));
  }
}

// Gives each row its state. Testers differ on the sign of a discharge, so it is the one under which the voltage falls.
// False if the log has no means to tell a charge from a discharge but the voltage itself.
bool find_states(Rows& rows) {
  constexpr double kResting = 0.02;  // of the usual current
  double sum = 0;
  double squares = 0;
  for (const Row& row : rows) {
    sum += std::abs(row.amps);
    squares += row.amps * row.amps;
  }
  const double least = sum > 0 ? kResting * squares / sum : 0;
  const auto sign_of = [least](const Row& row) { return row.amps > least ? 1 : row.amps < -least ? -1 : 0; };
  const auto any = [&](auto is) { return std::any_of(rows.begin(), rows.end(), is); };
  const bool is_stated = any([](const Row& row) { return row.state == State::kDischarge; });
  const bool has_positive = any([&](const Row& row) { return sign_of(row) > 0; });
  const bool has_negative = any([&](const Row& row) { return sign_of(row) < 0; });

  double rise = 0;  // under a positive current, less that under a negative one
  for (size_t at = 1; at < rows.size(); ++at) {
    if (sign_of(rows[at]) == sign_of(rows[at - 1])) rise += sign_of(rows[at]) * (rows[at].volts - rows[at - 1].volts);
  }
  const int outward = !has_negative || (has_positive && rise < 0) ? 1 : -1;
  for (Row& row : rows) {
    if (is_stated && row.state != State::kUnknown && sign_of(row) != 0) continue;
    row.state = sign_of(row) == 0 ? State::kRest : sign_of(row) == outward ? State::kDischarge : State::kCharge;
  }
  return is_stated || has_negative;
}

// Rows from a discharge's first to its lowest, with any rests between.
struct Span {
  size_t first;
  size_t highest = first;
  size_t lowest = first;  // since the highest, once that is well above the first
};

// A discharge ends at a charge, or where the voltage regains much of what it had lost.
std::vector<Span> spans_in(const Rows& rows, bool knows_charges) {
  constexpr double kFallen = 0.95, kRegained = 1.1, kCharged = 1.03, kSameLoad = 0.8;
  std::vector<Span> spans;
  bool open = false;
  for (size_t at = 0; at < rows.size(); ++at) {
    const Row& row = rows[at];
    if (row.state == State::kCharge) open = false;
    if (row.state != State::kDischarge) continue;
    if (open) {
      const Row& top = rows[spans.back().highest];
      const Row& bottom = rows[spans.back().lowest];
      const bool regained = row.volts > std::max(kRegained * bottom.volts, (top.volts + bottom.volts) / 2);
      const bool no_lighter = std::abs(row.amps) >= kSameLoad * std::abs(bottom.amps) || row.volts >= top.volts;
      const bool had_fallen = spans.back().lowest > spans.back().highest && bottom.volts < kFallen * top.volts;
      open = !(had_fallen && regained && no_lighter);
    }
    if (!open) spans.push_back({at});
    open = true;
    Span& span = spans.back();
    if (row.volts >= rows[span.highest].volts) {
      span.highest = at;
      if (row.volts > kCharged * rows[span.first].volts) span.lowest = at;
    }
    if (row.volts <= rows[span.lowest].volts) span.lowest = at;
  }
  for (Span& span : spans) {
    const double rise = rows[span.highest].volts / rows[span.first].volts;
    const bool was_charged = !knows_charges && rise > (&span == spans.data() ? kCharged : 1);
    if (!was_charged) span.highest = span.first;
  }
  return spans;
}

// Adds up the charge over one span.
class Integrator {
 public:
  Integrator(const CellLog& log, const DischargeTest& test, size_t first, size_t last)
      : log_(log), test_(test), first_(first), last_(last) {
    std::vector<double> steps;
    for (size_t at = first + 1; at <= last; ++at) {
      const bool loaded = row(at).state == State::kDischarge && row(at - 1).state == State::kDischarge;
      if (loaded && row(at).along != row(at - 1).along) steps.push_back(row(at).along - row(at - 1).along);
    }
    const double usual = median(steps);
    usual_step_ = std::abs(usual);
    direction_ = log.counts_charge && usual < 0 ? -1 : 1;
  }

  Discharge run() const {
    Discharge discharge{
        {{0, row(first_).volts, amps_at(first_)}}, row(first_).line, row(last_).line, row(last_).cycle, {}};
    double coulombs = lead_in() * (log_.counts_charge ? 1 : amps_at(first_));
    if (coulombs > 0) discharge.points.push_back({coulombs, row(first_).volts, amps_at(first_)});
    for (size_t at = first_ + 1; at <= last_; ++at) {
      coulombs += log_.counts_charge ? counted(at) : integrated(at, discharge.remarks);
      if (row(at).state != State::kDischarge || (coulombs > 0 && coulombs == discharge.points.back().coulombs))
        continue;
      if (coulombs == 0) discharge.points.clear();
      discharge.points.push_back({coulombs, row(at).volts, amps_at(at)});
    }
    return discharge;
  }

 private:
  const Row& row(size_t at) const { return log_.rows[at]; }

  double amps_at(size_t at) const {
    if (!test_.load_ohms && !test_.load_amps) return std::abs(row(at).amps);
    if (row(at).state == State::kRest) return 0;
    return test_.load_ohms ? row(at).volts / *test_.load_ohms : test_.load_amps.value_or(0);
  }

  // What came before the first row. A log that starts near zero started at zero; a running total did not.
  double lead_in() const {
    constexpr double kOneStep = 1.5, kSmallShare = 0.25;
    const double start = direction_ * row(first_).along;
    if (!log_.counts_charge)
      return first_ == 0 && !log_.is_dated && start > 0 && start < kOneStep * usual_step_ ? start : 0;
    if (first_ > 0) {
      const double step = start - direction_ * row(first_ - 1).along;
      const bool is_a_step = row(first_ - 1).state == State::kRest && step >= 0 && step < kOneStep * usual_step_;
      if (is_a_step) return step;
    }
    const bool is_small =
        first_ == 0 && row(0).cycle.value_or(0) <= 1 && start < kSmallShare * direction_ * row(last_).along;
    return start > 0 && (is_small || start < kOneStep * usual_step_) ? start : 0;
  }

  // Some testers start their counter again at each step.
  double counted(size_t at) const {
    constexpr double kJitter = 0.5;
    const double now = direction_ * row(at).along, before = direction_ * row(at - 1).along;
    if (now >= before - kJitter * usual_step_ && (now >= before || now > before / 2)) return now - before;
    if (now >= 0 && now <= std::max(before / 2, usual_step_)) return now;
    throw InputError({test_.file.string(), row(at).line},
                     "the charge goes back here; keep one discharge, or go by the time with `columns: {charge: none}`");
  }

  // A log that follows the voltage, and not the clock, has many long steps along a plateau.
  bool is_a_lone_gap(size_t at) const {
    const auto is_usual = [this](size_t end) { return row(end).along - row(end - 1).along < 2 * usual_step_; };
    return at > first_ + 1 && at < last_ && is_usual(at - 1) && is_usual(at + 1);
  }

  double integrated(size_t at, Strings& remarks) const {
    constexpr double kLongGap = 20, kLargeShare = 0.1, kFallen = 0.99;
    double seconds = row(at).along - row(at - 1).along;
    if (seconds < 0) {
      throw InputError({test_.file.string(), row(at).line},
                       "this row is earlier than the one before it; name a time that runs through the whole discharge, "
                       "as in `columns: {time: \"TITLE\"}`");
    }
    // A rest is logged more slowly than a load, which therefore stopped or started within its own step.
    if (row(at).state != row(at - 1).state && usual_step_ > 0) seconds = std::min(seconds, usual_step_);
    if (row(at).state == State::kDischarge &&
        seconds > std::max(kLongGap * usual_step_, kLargeShare * (row(last_).along - row(first_).along))) {
      if (row(at).volts > kFallen * row(at - 1).volts && is_a_lone_gap(at)) {
        throw InputError(
            {test_.file.string(), row(at).line},
            fmt::format("{} pass before this row and the voltage hardly falls, so the test may have paused; if it "
                        "did, take that out of the times, and if not, add some rows between",
                        format_seconds(seconds)));
      }
      remarks.push_back(fmt::format("the load is taken to have stayed on for the {} before line {}",
                                    format_seconds(seconds), row(at).line));
    }
    return seconds * (amps_at(at) + amps_at(at - 1)) / 2;
  }

  const CellLog& log_;
  const DischargeTest& test_;
  size_t first_;
  size_t last_;
  double usual_step_;
  double direction_;  // a counter may count down
};

double charge_of(const Discharge& discharge) { return discharge.points.back().coulombs; }

Discharge choose(std::vector<Discharge> all, const DischargeTest& test) {
  constexpr size_t kMostListed = 8;
  std::set<std::optional<double>> numbers;
  for (const Discharge& each : all) numbers.insert(each.cycle);
  const bool is_numbered = numbers.size() == all.size() && numbers.count(std::nullopt) == 0;
  Strings listed;
  for (size_t at = 0; at < all.size(); ++at) {
    Discharge& each = all[at];
    if (!is_numbered) each.cycle = static_cast<double>(at + 1);
    if (test.cycle ? each.cycle == test.cycle : all.size() == 1) {
      if (all.size() == 1 && !is_numbered) each.cycle.reset();
      return std::move(each);
    }
    if (at == kMostListed && at + 1 < all.size()) listed.emplace_back("...");
    if (at >= kMostListed && at + 1 < all.size()) continue;
    listed.push_back(fmt::format("cycle {:g} gives {} (lines {} to {})", each.cycle.value_or(0),
                                 format_quantity(charge_of(each), Unit::kCoulomb), each.first_line, each.last_line));
  }
  throw InputError(test.place, fmt::format("{} has {}; choose one beside `curve`, as in `cycle: {:g}`: {}",
                                           test.file.filename().string(),
                                           test.cycle ? fmt::format("no discharge in cycle {:g}", *test.cycle)
                                                      : fmt::format("{} discharges", all.size()),
                                           all[0].cycle.value_or(0), fmt::join(listed, ", ")));
}

}  // namespace

Discharge discharge_in(CellLog log, const DischargeTest& test) {
  constexpr double kNegligible = 0.05;  // of the largest: a pulse that measures the resistance, say
  Strings remarks;
  if (log.incomplete_rows > 0)
    remarks.push_back(fmt::format("{} row{} with a value missing left out", log.incomplete_rows,
                                  log.incomplete_rows == 1 ? "" : "s"));
  remove_dropouts(log, remarks);
  if (log.rows.size() < kFewestRows)
    throw InputError({test.file.string()}, "a discharge needs three rows or more, with a voltage above zero");

  std::vector<Discharge> all;
  double largest = 0;
  for (const Span& span : spans_in(log.rows, find_states(log.rows))) {
    if (span.lowest + 1 < span.highest + kFewestRows) continue;
    Discharge& discharge = all.emplace_back(Integrator(log, test, span.highest, span.lowest).run());
    if (span.highest != span.first) {
      discharge.remarks.push_back(fmt::format(
          "the voltage rises up to line {}, which is taken for a charge and left out", discharge.first_line));
    }
    largest = std::max(largest, charge_of(discharge));
  }
  const size_t found = all.size();
  all.erase(std::remove_if(all.begin(), all.end(),
                           [&](const Discharge& each) { return !(charge_of(each) > kNegligible * largest); }),
            all.end());
  if (all.empty()) {
    const double first = log.rows.front().volts, last = log.rows.back().volts;
    throw InputError(
        {test.file.string()},
        fmt::format("found no discharge, in which charge is drawn and the voltage falls for three rows or "
                    "more: over its {} rows the voltage goes from {:.4g} V to {:.4g} V{}. It was read with {}; "
                    "`columns` can name others",
                    log.rows.size(), first, last, last >= first ? ", as in a rest or a charge" : "", log.understood));
  }
  if (all.size() < found) remarks.push_back(fmt::format("brief discharges left out: {}", found - all.size()));
  Discharge chosen = choose(std::move(all), test);
  chosen.remarks.insert(chosen.remarks.begin(), remarks.begin(), remarks.end());
  constexpr double kLeastFall = 0.9;
  if (const double first = chosen.points.front().volts, last = chosen.points.back().volts; last > kLeastFall * first) {
    chosen.remarks.push_back(fmt::format(
        "the voltage falls only from {:.3g} V to {:.3g} V, so this may be a small part of the cell's charge", first,
        last));
  }
  return chosen;
}

}  // namespace motevp
