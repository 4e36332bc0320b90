// What a node has asked of its supply, through all of its time, in a fixed amount of memory.
#pragma once

#include <vector>

#include "platform/simulation/lifetime/usage.h"

namespace motevp {

// Time is cut into equal cells, which say when the load came, and runs of cells into epochs, which say what it was.
// Whenever the record is full, both become twice as long.
class LoadRecord {
 public:
  static constexpr size_t kCellsInEpoch = 16;

  struct Epoch {
    Usage usage;
    double available = 0;  // the battery's charge at its end, as a fraction, were it warm
  };

  explicit LoadRecord(Nanos start) : start_(start), end_(start) {}

  // Whether the last epoch has room for the time up to `end` in that situation.
  bool has_room(Nanos end, uint32_t situation) const { return end <= epoch_end_ && situation < known_situations_; }
  // Makes room for as much of that as one epoch can hold, and returns how far that reaches.
  Nanos make_room(Nanos end, uint32_t situation);
  // Adds the time up to `end`, for which there is room, to the last epoch. Returns its seconds.
  double extend(Nanos end, uint32_t situation, double weight) {
    const double seconds = to_seconds(end - end_);
    Usage& usage = epochs.back().usage;
    usage.spent[situation] += seconds;
    usage.seconds += seconds;
    const double in_last_cell = end <= cell_end_ ? seconds : fill_cells(end, weight);
    cells.back() += weight * in_last_cell;
    end_ = end;
    return seconds;
  }

  Nanos start() const { return start_; }
  Nanos end() const { return end_; }
  double cell_seconds() const { return to_seconds(cell_); }
  double time_of_cell(size_t cell) const { return to_seconds(start_ + cell * cell_); }
  size_t whole_cells() const { return (end_ - start_) / cell_; }
  Usage total(size_t first_epoch, size_t last_epoch) const;  // without the last

  std::vector<double> cells;  // the weight's integral over each
  std::vector<Epoch> epochs;

 private:
  static constexpr size_t kMostEpochs = 64;

  double fill_cells(Nanos end, double weight);
  void coarsen();

  Nanos start_;
  Nanos end_;
  Nanos cell_ = 1;
  Nanos cell_end_ = start_;
  Nanos epoch_end_ = start_;
  size_t known_situations_ = 0;  // to the last epoch
};

// Keeps a node's LoadRecord, and the course of its battery's charge.
class LoadRecorder : Pinned {
 public:
  struct Waypoint {
    double seconds;
    double charge;
  };

  LoadRecorder(Node& node, Supply& supply);  // which must have a battery

  const Situations& situations() const { return situations_; }
  const std::vector<Waypoint>& waypoints() const { return waypoints_; }
  Nanos longest_spell() const { return longest_spell_; }  // with no change of load
  // The longest that it has gone without the heaviest load of `usage`, in seconds. Only kept if the weather changes.
  double longest_gap(const Usage& usage) const;
  const LoadRecord& record() const { return record_; }  // up to the last change of load
  LoadRecord take_record();                             // up to now, where a new one begins

 private:
  struct Recurrence {
    Nanos last = kNever;
    Nanos longest_gap = 0;
  };

  void catch_up();
  void note_spell(Nanos end, uint32_t situation);
  void note_long_spell(Nanos end, uint32_t situation);
  void note_recurrence(uint32_t situation);
  void note_battery();

  Node& node_;
  Supply& supply_;
  Situations situations_;
  BurstWatch bursts_;
  LoadRecord record_;
  std::vector<Waypoint> waypoints_{{0, 1}};
  Nanos longest_spell_ = 0;
  const bool has_weather_ = !situations_.weather().steady();
  std::vector<Recurrence> recurrences_;  // by situation
};

}  // namespace motevp
