#pragma once

#include <algorithm>
#include <vector>

namespace motevp {

// The upper of the middle two, where their number is even, and zero where there are none.
inline double median(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

}  // namespace motevp
