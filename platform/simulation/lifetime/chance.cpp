#include "platform/simulation/lifetime/chance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace motevp {
namespace {

struct Peak {
  double cell;  // at which it begins
  double load;  // beyond the quietest cell's
};

// Runs of cells that stand well above the rest. None if so many do that they may each hold several jobs.
std::vector<Peak> peaks_of(const std::vector<double>& series, size_t first, size_t start) {
  constexpr double kOfTheHighest = 0.1;
  const auto steady = series.begin() + static_cast<ptrdiff_t>(start);
  const auto [lowest, highest] = std::minmax_element(steady, series.end());
  const double threshold = *lowest + kOfTheHighest * (*highest - *lowest);
  const auto high = std::count_if(steady, series.end(), [threshold](double load) { return load > threshold; });
  if (3 * high > series.end() - steady) return {};
  std::vector<Peak> peaks;
  for (size_t cell = first; cell < series.size(); ++cell) {
    if (series[cell] <= threshold) continue;
    if (cell == first || series[cell - 1] <= threshold) peaks.push_back({static_cast<double>(cell), 0});
    peaks.back().load += series[cell] - *lowest;
  }
  return peaks;
}

// Those of about the size of the largest from `start` on. One alone may be a rare job, which the swing allows for.
std::vector<Peak> largest_jobs(std::vector<Peak> peaks, size_t start) {
  constexpr double kAlike = 2.5;
  std::vector<double> loads;
  for (const Peak& peak : peaks) {
    if (peak.cell >= static_cast<double>(start)) loads.push_back(peak.load);
  }
  if (loads.empty()) return {};
  std::sort(loads.rbegin(), loads.rend());
  const double usual = loads[std::min<size_t>(1, loads.size() - 1)];
  const auto unlike = [usual](const Peak& peak) { return peak.load * kAlike < usual || peak.load > kAlike * usual; };
  peaks.erase(std::remove_if(peaks.begin(), peaks.end(), unlike), peaks.end());
  return peaks;
}

// The jobs that follow `from` and `next` at equal steps up to the end, with those two. Empty if one is missing.
std::vector<size_t> train_of(const std::vector<Peak>& jobs, size_t from, size_t next, double end) {
  constexpr double kSlack = 1.5;  // cells
  std::vector<size_t> train{from, next};
  for (;;) {
    const double last = jobs[train.back()].cell;
    const double due = last + (last - jobs[from].cell) / static_cast<double>(train.size() - 1);
    const auto found = std::partition_point(jobs.begin() + static_cast<ptrdiff_t>(train.back()) + 1, jobs.end(),
                                            [due](const Peak& job) { return job.cell < due - kSlack; });
    if (found == jobs.end() || found->cell > due + kSlack) return due + kSlack >= end ? train : std::vector<size_t>{};
    train.push_back(found - jobs.begin());
  }
}

// How many belong to no train of `fewest` or more.
size_t strays_among(const std::vector<Peak>& jobs, size_t fewest, double end) {
  std::vector<bool> keeps_time(jobs.size());
  for (size_t from = 0; from < jobs.size(); ++from) {
    for (size_t next = from + 1; next < jobs.size() && !keeps_time[from]; ++next) {
      const std::vector<size_t> train = train_of(jobs, from, next, end);
      if (train.size() < fewest) continue;
      for (const size_t index : train) keeps_time[index] = true;
    }
  }
  return std::count(keeps_time.begin(), keeps_time.end(), false);
}

double mean_gap(const std::vector<Peak>& jobs) {
  return (jobs.back().cell - jobs.front().cell) / static_cast<double>(jobs.size() - 1);
}

// At 95 %, from the means of a few batches of gaps. Those agree better than single gaps would if each job is only late
// for a fixed time.
double error_of_mean_gap(const std::vector<Peak>& jobs) {
  constexpr std::array<double, 6> kStudentsT{12.71, 4.30, 3.18, 2.78, 2.57, 2.45};  // by degrees of freedom
  const size_t gaps = jobs.size() - 1;
  const size_t batches = std::min(gaps, kStudentsT.size() + 1);
  double squares = 0;
  for (size_t batch = 0; batch < batches; ++batch) {
    const size_t from = batch * gaps / batches, to = (batch + 1) * gaps / batches;
    squares += std::pow((jobs[to].cell - jobs[from].cell) / static_cast<double>(to - from) - mean_gap(jobs), 2);
  }
  return kStudentsT[batches - 2] * std::sqrt(squares / static_cast<double>(batches * (batches - 1)));
}

}  // namespace

double error_by_chance(const std::vector<double>& series, size_t first, size_t start) {
  constexpr size_t kConvincing = 4;  // jobs at equal steps
  constexpr size_t kEnough = 24;     // to be judged without those that the start-up seemed to hold
  const auto end = static_cast<double>(series.size());
  std::vector<Peak> all = largest_jobs(peaks_of(series, first, start), start);
  const auto is_early = [start](const Peak& job) { return job.cell < static_cast<double>(start); };
  if (!all.empty() && is_early(all.front())) all.erase(all.begin());  // the first after power-on is often out of step
  const std::vector<Peak> steady(std::partition_point(all.begin(), all.end(), is_early), all.end());
  const auto count = static_cast<ptrdiff_t>(std::clamp(kEnough, steady.size(), all.size()));
  const std::vector<Peak> judged(all.end() - count, all.end());
  if (judged.size() < 3) return 0;

  // The start-up may have been chosen to leave out the jobs that strayed, so a few that keep time after it prove
  // little.
  const std::vector<Peak>& witnesses = steady.size() >= kConvincing ? steady : judged;
  const size_t fewest = std::min(kConvincing, witnesses.size());
  if (strays_among(witnesses, fewest, end) <= (witnesses.size() - 1) / kConvincing) return 0;

  const auto add_load = [](double sum, const Peak& job) { return sum + job.load; };
  const double each = std::accumulate(judged.begin(), judged.end(), 0.0, add_load) / static_cast<double>(judged.size());
  const double rate = each / mean_gap(judged);
  const double in_steady = steady.size() > 1 ? each / mean_gap(steady) : rate;
  return std::abs(in_steady - rate) + rate * error_of_mean_gap(judged) / mean_gap(judged);
}

}  // namespace motevp
