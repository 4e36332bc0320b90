#include "platform/simulation/lifetime/rhythm.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "platform/simulation/lifetime/chance.h"

namespace motevp {
namespace {

constexpr double kCloseEnough = 5e-4;  // a relative spread or error that is not worth bettering
constexpr double kErrorPerSpread = 2.5;
constexpr size_t kWindowsSampled = 96;
constexpr size_t kFewestCells = 16;

// A load's running total at each boundary between cells, from some cell to the end.
class Totals {
 public:
  Totals(const std::vector<double>& totals, size_t first)
      : at_(totals.data() + first), cells(totals.size() - 1 - first) {}

  double operator[](size_t boundary) const { return at_[boundary]; }
  double mean(size_t first, size_t width) const {
    return (at_[first + width] - at_[first]) / static_cast<double>(width);
  }

  // How far the mean of a window strays, on average, as the window slides. It vanishes at a whole number of periods.
  double spread(size_t width, size_t step = 1) const {
    double sum = 0;
    double count = 0;
    for (size_t first = 0; first + width <= cells; first += step, ++count) sum += at_[first + width] - at_[first];
    double deviation = 0;
    for (size_t first = 0; first + width <= cells; first += step) {
      deviation += std::abs(at_[first + width] - at_[first] - sum / count);
    }
    return deviation / count / static_cast<double>(width);
  }

 private:
  const double* at_;

 public:
  const size_t cells;
};

// The width of window that is most typical of the whole. It fits twice, so that a period is seen to repeat.
size_t typical_width(const Totals& totals) {
  const size_t widest = totals.cells / 2;
  const double good = kCloseEnough * std::abs(totals.mean(0, totals.cells));
  const size_t step = 1 + widest / kWindowsSampled;
  const auto best_of = [&](size_t first, size_t last, size_t sampled) {
    size_t best = last;
    double least = totals.spread(best, sampled);
    for (size_t width = last; width-- > first && least > good;) {
      const double spread = totals.spread(width, sampled);
      if (spread < least) best = width;
      least = std::min(least, spread);
    }
    return best;
  };
  // A narrow window that is only sampled could pass between two jobs.
  const size_t rough = best_of(widest / 2, widest, step);
  return best_of(rough - std::min(step, rough - 1), std::min(rough + step, widest), 1);
}

// The mean of the sliding windows, with less weight toward the ends. It is exact if the windows span whole periods,
// and it is very nearly so for any mix of jobs that each come several times.
double tapered_mean(const Totals& totals, size_t width) {
  const size_t count = totals.cells - width + 1;
  double sum = 0;
  double weights = 0;
  for (size_t first = 0; first < count; ++first) {
    const double place = (static_cast<double>(first) + 0.5) / static_cast<double>(count);
    const double weight = place * place * (1 - place) * (1 - place);
    sum += weight * totals.mean(first, width);
    weights += weight;
  }
  return sum / weights;
}

Rhythm rhythm_from(const std::vector<double>& all_totals, size_t start) {
  const Totals totals(all_totals, start);
  const size_t width = typical_width(totals);
  const double tapered = tapered_mean(totals, width);
  const auto strayed = [&](size_t boundary, double mean) {
    return totals[boundary] - totals[0] - mean * static_cast<double>(boundary);
  };
  const auto swing = [&](size_t first, size_t last, double mean) {
    double lowest = strayed(first, mean);
    double highest = lowest;
    for (size_t boundary = first; boundary <= last; ++boundary) {
      lowest = std::min(lowest, strayed(boundary, mean));
      highest = std::max(highest, strayed(boundary, mean));
    }
    return highest - lowest;
  };

  // The taper hardly sees a job near either end, but the plain mean does. That is out by no more than the total is
  // seen to swing.
  const double plain = totals.mean(0, totals.cells);
  const double leeway =
      swing(totals.cells / 4, totals.cells - totals.cells / 4, tapered) / static_cast<double>(totals.cells);
  Rhythm rhythm;
  rhythm.start = start;
  rhythm.mean = std::clamp(tapered, plain - leeway, plain + leeway);
  rhythm.error = kErrorPerSpread * (totals.spread(width) + std::abs(rhythm.mean - tapered));
  rhythm.swing = swing(0, totals.cells, rhythm.mean);
  for (size_t back = 0; back < width; ++back) {
    rhythm.owed +=
        (strayed(totals.cells - back, rhythm.mean) - strayed(totals.cells, rhythm.mean)) / static_cast<double>(width);
  }
  return rhythm;
}

// Whether the load had been as it now is, for a good while, before `rhythm` began. If so, what came between was a job
// that may come again, and no start-up.
bool seen_before(const std::vector<double>& all_totals, const Rhythm& rhythm, double whole_mean) {
  constexpr size_t kGoodWhilesInRhythm = 6;
  const Totals all(all_totals, 0);
  const Totals steady(all_totals, rhythm.start);
  const size_t width = std::max<size_t>(1, steady.cells / kGoodWhilesInRhythm);
  double lowest = rhythm.mean;
  double highest = rhythm.mean;
  for (size_t first = 0; first + width <= steady.cells; ++first) {
    lowest = std::min(lowest, steady.mean(first, width));
    highest = std::max(highest, steady.mean(first, width));
  }
  const double margin = kCloseEnough * std::abs(rhythm.mean) + std::abs(whole_mean - rhythm.mean) / 8;
  size_t alike = 0;  // windows in a row; a load that only passes through that level has few
  for (size_t first = 0; first < rhythm.start; ++first) {
    const double mean = all.mean(first, width);
    const bool is_alike = mean >= lowest - margin && mean <= highest + margin;
    if (!is_alike && alike > width / 4) return true;
    alike = is_alike ? alike + 1 : 0;
  }
  return false;
}

}  // namespace

Rhythm find_rhythm(const std::vector<double>& series, size_t stride) {
  std::vector<double> totals(series.size() + 1);
  std::partial_sum(series.begin(), series.end(), totals.begin() + 1);
  const size_t cells = series.size();
  if (cells < stride + kFewestCells) {
    const double mean = cells == 0 ? 0 : totals.back() / static_cast<double>(cells);
    return {0, mean, mean, 0, 0};
  }

  Rhythm best = rhythm_from(totals, stride);
  const double whole_mean = best.mean;
  for (size_t start = 2 * stride; start + 2 * kFewestCells <= cells;
       start += stride * (1 + std::min(start, cells - start) / stride / 4)) {
    if (best.error <= kErrorPerSpread * kCloseEnough * std::abs(best.mean)) break;
    const Rhythm later = rhythm_from(totals, start);
    if (later.error < best.error / 2 && !seen_before(totals, later, whole_mean)) best = later;
  }
  // What has lasted for less than a quarter of the time may yet prove to be a long job.
  if (cells - best.start < cells / 4) best.error += std::abs(best.mean - whole_mean);
  best.error = std::max(best.error, error_by_chance(series, stride, best.start));
  return best;
}

}  // namespace motevp
