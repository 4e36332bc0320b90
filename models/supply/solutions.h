// A node goes back and forth between a few loads, far faster than its battery changes. So the circuit is solved once
// for each, and again only when the source has moved.
#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include "models/kernel/current.h"
#include "models/kernel/hash_slot.h"
#include "models/supply/circuit.h"

namespace motevp {

// An operating point, in the ledger's whole units.
struct RailLevels {
  RailLevels() = default;
  explicit RailLevels(const OperatingPoint& point)
      : input_current(static_cast<Nanoamps>(std::ceil(point.input_amps * 1e9 - 1e-3))),
        input_voltage(to_microvolts(point.input_volts)),
        rail_voltage(to_microvolts(point.rail_volts)) {}

  double input_amps() const { return static_cast<double>(input_current) * 1e-9; }
  double input_volts() const { return static_cast<double>(input_voltage) * 1e-6; }
  OperatingPoint point() const {
    return {input_volts(), input_amps(), to_volts(rail_voltage), std::numeric_limits<double>::infinity()};
  }

  Nanoamps input_current = 0;
  Microvolts input_voltage = 0;
  Microvolts rail_voltage = 0;
};

// The steady points of loads, each under a digest of the rails' currents.
class Solutions {
 public:
  // A load whose terminals stay this far over the voltage where it fails does so wherever the source moves meanwhile.
  static constexpr double kClearOfFailure = 1.002;

  const RailLevels* find(uint64_t loads) const {
    const Entry& entry = entries_[slot_of(loads)];
    return entry.age == age_ ? &entry.levels : nullptr;
  }
  void keep(uint64_t loads, const RailLevels& levels);

  bool has_moved(const Circuit& circuit) const {
    return std::abs(circuit.source_volts() - volts_) > kVoltsKept * volts_ ||
           std::abs(circuit.source_ohms() - ohms_) > kOhmsKept * ohms_;
  }
  void start_again(const Circuit& circuit);  // after that, and after any other change to the circuit

 private:
  // So a current from the source is out by about a ten-thousandth at most.
  static constexpr double kVoltsKept = 1e-4;
  static constexpr double kOhmsKept = 3e-4;
  static constexpr unsigned kFewestBits = 5, kMostBits = 11;

  struct Entry {
    uint64_t loads = 0;
    uint64_t age = 0;  // it is empty unless this is the present one
    RailLevels levels;
  };

  // Of these loads, or else the empty one where they belong.
  size_t slot_of(uint64_t loads) const {
    size_t slot = loads * kGoldenRatio >> (64 - bits_);
    while (entries_[slot].age == age_ && entries_[slot].loads != loads) slot = (slot + 1) % (size_t{1} << bits_);
    return slot;
  }

  unsigned bits_ = kFewestBits;
  std::vector<Entry> entries_ = std::vector<Entry>(size_t{1} << bits_);
  size_t count_ = 0;   // of this age
  size_t solved_ = 0;  // in all
  uint64_t age_ = 1;
  double volts_ = 0;
  double ohms_ = 0;
};

}  // namespace motevp
