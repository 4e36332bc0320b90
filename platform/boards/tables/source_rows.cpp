#include "platform/boards/tables/source_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "platform/io/format.h"

namespace motevp {
namespace {

Nanos usual_step_of(const ReadingsFile& file) { return file.length - file.times.back(); }

// It rises far more often than it falls, and falls only to start again.
bool is_a_running_total(const std::vector<Reading>& rows) {
  constexpr size_t kRisesForEachStart = 4;
  size_t rises = 0;
  size_t starts = 1;
  double before = NAN;
  for (const Reading& row : rows) {
    if (row.other < before && row.other > before / 10) return false;
    rises += row.other > before ? 1 : 0;
    starts += row.other < before ? 1 : 0;
    if (!std::isnan(row.other)) before = row.other;
  }
  return rises >= kRisesForEachStart * starts;
}

}  // namespace

bool turn_sums_to_rates(ReadingsFile& file) {
  const double step = to_seconds(usual_step_of(file));
  const bool is_running = is_a_running_total(file.rows);
  double before = NAN;
  for (Reading& row : file.rows) {
    if (is_running && !std::isnan(row.other)) {
      const double last = std::exchange(before, row.other);
      row.other = std::isnan(last) ? 0 : row.other < last ? row.other : row.other - last;
    }
    row.other /= step;
  }
  return is_running;
}

std::string darken_gaps(ReadingsFile& file) {
  constexpr Nanos kDay = 24_h;
  const Nanos step = usual_step_of(file), longest_held = std::max(4 * step, 4_h);
  std::vector<Reading> rows;
  std::vector<Nanos> times;
  size_t gaps = 0;
  Nanos first = 0;
  const auto reach = [&](Nanos time) {
    const bool is_lit = rows.empty() || rows.back().other > 0;
    const Nanos since = rows.empty() ? 0 : times.back() + step;
    if (!is_lit || time < since + longest_held) return;
    if (gaps++ == 0) first = since;
    rows.emplace_back().other = 0;
    times.push_back(since);
  };
  for (size_t at = 0; at < file.rows.size(); ++at) {
    if (std::isnan(file.rows[at].other)) continue;
    reach(file.times[at]);
    rows.push_back(file.rows[at]);
    times.push_back(file.times[at]);
  }
  reach(file.length);
  if (gaps == 0) return {};
  file.length = (file.length + kDay - 1) / kDay * kDay;  // its last night is missing too
  reach(file.length);
  times.front() = 0;
  file.rows = std::move(rows);
  file.times = std::move(times);
  return fmt::format("{} gap{} of over {} taken as dark (the first {} after its first row)", gaps, gaps == 1 ? "" : "s",
                     format_seconds(to_seconds(longest_held)), format_seconds(to_seconds(first)));
}

}  // namespace motevp
