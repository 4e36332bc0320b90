// The bounds of a mean load, on series whose true mean is known.
#include "platform/simulation/lifetime/rhythm.h"

#include <gtest/gtest.h>

#include <cmath>

#include "models/kernel/random.h"

namespace motevp::test {
namespace {

constexpr size_t kCells = 800;
constexpr size_t kStride = 16;
constexpr double kSleep = 0.3;  // in each cell; the jobs add a mean of one

// `time_of(n, before)` gives the time of job n in periods, from that of the job before it.
template <typename TimeOf>
Rhythm rhythm_of(double periods, TimeOf time_of) {
  const double period = kCells / periods;
  std::vector<double> series(kCells, kSleep);
  double time = 0;
  int job = 0;
  while (time < periods) {
    series[static_cast<size_t>(time * period)] += period;
    time = time_of(++job, time);
  }
  return find_rhythm(series, kStride);
}

// Of 200 runs.
template <typename TimeOf>
int misses(double periods, TimeOf time_of) {
  int count = 0;
  for (int run = 0; run < 200; ++run) {
    const Rhythm rhythm = rhythm_of(periods, time_of);
    count += std::abs(rhythm.mean - (kSleep + 1)) > rhythm.error ? 1 : 0;
  }
  return count;
}

TEST(Rhythm, AFewJobsThatKeepTimeGiveTightBounds) {
  for (const double periods : {3.2, 6.4, 12.5}) {
    const Rhythm rhythm = rhythm_of(periods, [](int job, double /*before*/) { return job; });
    EXPECT_NEAR(rhythm.mean, kSleep + 1, 0.005) << periods;
    EXPECT_LT(rhythm.error, 0.01) << periods;
  }
}

// An interval of 95 % should miss about ten times.
TEST(Rhythm, TheBoundsCoverJobsAtRandomTimes) {
  Random random(1);
  const auto after_a_random_sleep = [&](int /*job*/, double before) { return before + 0.5 + random.uniform(); };
  const auto late_at_random = [&](int job, double /*before*/) { return job + random.uniform(); };
  for (const double periods : {7.0, 12.0, 30.0}) {
    EXPECT_LE(misses(periods, after_a_random_sleep), 24) << periods;
    EXPECT_LE(misses(periods, late_at_random), 24) << periods;
  }
}

}  // namespace
}  // namespace motevp::test
