// A network with too many nodes to show each of them in full.
#pragma once

#include <vector>

#include "models/kernel/results.h"

namespace motevp {

inline constexpr size_t kMostNodesShown = 200;

// The `count` nodes that most need a look: those with a fault, then those whose lifetime is in doubt, then those that
// die first, and then those that draw the most.
std::vector<const Results*> most_pressing(const Results& nodes, size_t count);

// Copies only what a table of all the nodes shows of this one.
void copy_in_brief(const Results& node, Results& into);

}  // namespace motevp
