#include "platform/simulation/lifetime/load_record.h"

#include <algorithm>
#include <utility>

namespace motevp {

Nanos LoadRecord::make_room(Nanos end, uint32_t situation) {
  while (end - start_ > kMostEpochs * kCellsInEpoch * cell_) coarsen();
  if (end_ == epoch_end_) {
    epochs.emplace_back();
    epoch_end_ += kCellsInEpoch * cell_;
  }
  std::vector<double>& spent = epochs.back().usage.spent;
  if (spent.size() <= situation) spent.resize(situation + 1);
  known_situations_ = spent.size();
  return std::min(end, epoch_end_);
}

// Fills all but the cell in which `end` falls, and returns the seconds that are left for that one.
[[gnu::noinline]] double LoadRecord::fill_cells(Nanos end, double weight) {
  Nanos reached = end_;
  for (; cell_end_ < end; cell_end_ += cell_) {
    if (reached < cell_end_) cells.back() += weight * to_seconds(cell_end_ - std::exchange(reached, cell_end_));
    cells.push_back(0);
  }
  return to_seconds(end - reached);
}

void LoadRecord::coarsen() {
  for (size_t from = 0; from < cells.size(); ++from)
    cells[from / 2] = cells[from] + (from % 2 == 0 ? 0 : cells[from / 2]);
  cells.resize((cells.size() + 1) / 2);
  std::vector<Epoch> merged((epochs.size() + 1) / 2);
  for (size_t from = 0; from < epochs.size(); ++from) {
    merged[from / 2].usage.add(epochs[from].usage);
    merged[from / 2].available = epochs[from].available;
  }
  epochs = std::move(merged);
  cell_ *= 2;
  cell_end_ = start_ + cells.size() * cell_;
  epoch_end_ = start_ + epochs.size() * kCellsInEpoch * cell_;
}

Usage LoadRecord::total(size_t first_epoch, size_t last_epoch) const {
  Usage sum;
  for (size_t epoch = first_epoch; epoch < last_epoch; ++epoch) sum.add(epochs[epoch].usage);
  return sum;
}

LoadRecorder::LoadRecorder(Node& node, Supply& supply)
    : node_(node),
      supply_(supply),
      situations_(node, supply),
      bursts_(situations_, supply.circuit()),
      record_(node.now()) {
  waypoints_.front().charge = supply.circuit().battery->charge_left();
  node.loads_ending.connect([this] { catch_up(); });
  supply.charge_moved.connect([this] { note_battery(); });
}

[[gnu::always_inline]] inline void LoadRecorder::note_spell(Nanos end, uint32_t situation) {
  const double seconds = record_.extend(end, situation, situations_[situation].weight);
  const Battery& battery = *supply_.circuit().battery;
  LoadRecord::Epoch& epoch = record_.epochs.back();
  epoch.usage.coulombs += to_amps(supply_.input().current()) * seconds;
  epoch.available = battery.charge_left() - battery.held_back();
  epoch.usage.held_back = std::max(epoch.usage.held_back, battery.held_back());
  bursts_.add(situation, seconds, epoch.usage.bursts);
}

[[gnu::noinline]] void LoadRecorder::note_long_spell(Nanos end, uint32_t situation) {
  while (record_.end() < end) {
    const Nanos reached = record_.make_room(end, situation);
    bursts_.forget_bars();
    note_spell(reached, situation);
  }
}

[[gnu::flatten]] void LoadRecorder::catch_up() {
  const Nanos now = node_.now();
  if (now == record_.end()) return;
  longest_spell_ = std::max(longest_spell_, now - record_.end());
  const uint32_t situation = situations_.present();
  if (has_weather_ && !node_.rehearsing) note_recurrence(situation);
  record_.has_room(now, situation) ? note_spell(now, situation) : note_long_spell(now, situation);
}

[[gnu::noinline]] void LoadRecorder::note_recurrence(uint32_t situation) {
  if (recurrences_.size() <= situation) recurrences_.resize(situation + 1);
  Recurrence& seen = recurrences_[situation];
  if (seen.last != kNever) seen.longest_gap = std::max(seen.longest_gap, record_.end() - seen.last);
  seen.last = node_.now();
}

double LoadRecorder::longest_gap(const Usage& usage) const {
  constexpr double kAsHeavy = 0.98;
  const size_t count = std::min(usage.spent.size(), recurrences_.size());
  double heaviest = 0;
  Nanos end = 0;
  for (size_t index = 0; index < count; ++index) {
    if (recurrences_[index].last == kNever) continue;
    if (usage.spent[index] > 0) heaviest = std::max(heaviest, situations_[index].weight);
    end = std::max(end, recurrences_[index].last);
  }
  Nanos gap = end;
  for (size_t index = 0; index < count; ++index) {
    const Recurrence& seen = recurrences_[index];
    if (usage.spent[index] <= 0 || situations_[index].weight < kAsHeavy * heaviest || seen.last == kNever) continue;
    gap = std::min(gap, std::max(seen.longest_gap != 0 ? seen.longest_gap : seen.last, end - seen.last));
  }
  return to_seconds(gap);
}

void LoadRecorder::note_battery() {
  constexpr double kWaypointSpacing = 0.002;
  const double charge = supply_.circuit().battery->charge_left();
  if (charge > waypoints_.back().charge - kWaypointSpacing) return;
  catch_up();  // a load that never changes still takes a changing current from the battery
  waypoints_.push_back({to_seconds(node_.now()), charge});
}

LoadRecord LoadRecorder::take_record() {
  catch_up();
  return std::exchange(record_, LoadRecord(node_.now()));
}

}  // namespace motevp
