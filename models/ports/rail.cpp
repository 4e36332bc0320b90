#include "models/ports/rail.h"

#include <utility>

namespace motevp {

Rail::Rail(Timeline& timeline, std::string name, Microvolts voltage)
    : timeline_(timeline), name_(std::move(name)), voltage_(voltage) {
  flux_.step(voltage, timeline.now());
}

void Rail::change_voltage(Microvolts voltage) {
  flux_.step(voltage - voltage_, timeline_.now());
  energy_.step(voltage - voltage_, charge());
  voltage_ = voltage;
  voltage_changed.emit();
  if (!has_strayed(voltage_, followed_voltage_)) return;
  followed_voltage_ = voltage_;
  followed_voltage_changed.emit();
}

void Rail::set_live(bool live) {
  if (std::exchange(live_, live) == live) return;
  if (!live) parts_switched.emit(false);
  switched.emit(live);
  if (live) parts_switched.emit(true);
}

std::vector<std::string> with_off_state(const Rail& rail, std::vector<std::string> names) {
  if (rail.restarts()) names.emplace_back("off");
  return names;
}

void Rail::require(const std::string& part, Microvolts minimum, Microvolts maximum) {
  if (minimum > minimum_.voltage) minimum_ = {minimum, part};
  if (maximum < maximum_.voltage) maximum_ = {maximum, part};
}

}  // namespace motevp
