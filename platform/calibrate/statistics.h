#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "models/kernel/median.h"

namespace motevp::calibrate {

inline constexpr double kDeviationPerMedian = 1.4826;  // of a normal distribution's absolute values

// Of pairs of a value and its weight: the value below which `share` of the weight lies.
inline double weighted_quantile(std::vector<std::pair<double, double>> values, double share) {
  std::sort(values.begin(), values.end());
  double left = 0;
  for (const auto& [value, weight] : values) left += share * weight;
  for (const auto& [value, weight] : values) {
    if ((left -= weight) <= 0) return value;
  }
  return values.empty() ? 0 : values.back().first;
}

}  // namespace motevp::calibrate
