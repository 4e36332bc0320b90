#include "models/supply/solutions.h"

namespace motevp {

void Solutions::start_again(const Circuit& circuit) {
  ++age_;
  count_ = 0;
  volts_ = circuit.source_volts();
  ohms_ = circuit.source_ohms();
}

// A table that is half full is emptied. It grows once that has cost many solutions, so the nodes of a large network,
// which each wake only a few times, keep a small one.
void Solutions::keep(uint64_t loads, const RailLevels& levels) {
  constexpr size_t kSolvedForEachEntry = 16;
  ++solved_;
  if (2 * ++count_ > entries_.size()) {
    ++age_;
    count_ = 1;
    if (bits_ < kMostBits && solved_ > kSolvedForEachEntry * entries_.size())
      entries_ = std::vector<Entry>(size_t{1} << ++bits_);
  }
  entries_[slot_of(loads)] = {loads, age_, levels};
}

}  // namespace motevp
