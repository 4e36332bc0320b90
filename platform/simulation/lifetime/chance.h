// How far a load's mean may be out because its largest jobs come at random, and only a few have been seen.
#pragma once

#include <cstddef>
#include <vector>

namespace motevp {

// In the units of `series`, which has a load for each cell. The mean was taken from cell `start` on, and the cells
// before `first` hold the power-on. Zero if the jobs keep time, or are too many to tell apart.
double error_by_chance(const std::vector<double>& series, size_t first, size_t start);

}  // namespace motevp
