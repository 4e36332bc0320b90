#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "models/kernel/current.h"
#include "models/kernel/signal.h"
#include "models/kernel/timeline.h"

namespace motevp {

// The integral of a quantity that moves in steps and is never negative, over one that only rises, such as time. It is
// the quantity times the other, less what each step would have added before it came. The sums may wrap, and the total
// is still exact.
class StepIntegral {
 public:
  void step(int64_t change, Wide at) { before_ += Wide(change) * at; }
  Wide total(int64_t value, Wide at) const { return Wide{static_cast<uint64_t>(value)} * at - before_; }

 private:
  Wide before_ = 0;
};

// Whether a voltage has left the thousandth within which the currents that were worked out for `followed` still hold.
inline bool has_strayed(Microvolts voltage, Microvolts followed) {
  constexpr Microvolts kFollowedOneIn = 1000;
  return std::abs(voltage - followed) * kFollowedOneIn > followed;
}

// A supply net. Its loads set the current, and its source answers with the voltage.
class Rail : Pinned {
 public:
  struct Limit {
    Microvolts voltage;
    std::string part;
  };

  Rail(Timeline& timeline, std::string name, Microvolts voltage);

  const std::string& name() const { return name_; }
  Microvolts voltage() const { return voltage_; }
  Nanoamps current() const { return current_; }
  // The voltage that currents are priced at. It stays within a thousandth of the true one.
  Microvolts followed_voltage() const { return followed_voltage_; }
  // The voltage, for firmware to read. The lifetime learns from this that the firmware may react to it.
  Microvolts sense() const {
    sensed.emit();
    return voltage_;
  }

  // The voltage integrated since it was built, in uV * ns. A steady load's energy is its current times the rise of
  // this, so a change of voltage need not visit the loads.
  Wide flux(Nanos now) const { return flux_.total(voltage_, now); }
  Charge charge() const { return charge_.total(current_, timeline_.now()); }
  Energy energy() const { return energy_.total(voltage_, charge()); }

  void add(Nanoamps change, Nanos now) {
    if (change == 0) return;
    charge_.step(change, now);
    current_ += change;
    load_changed.emit();
  }
  void set(Microvolts voltage) {
    if (voltage != voltage_) change_voltage(voltage);
  }
  // Sets both at once, for a source's own terminals: no load follows their voltage.
  void show(Nanoamps current, Microvolts voltage, Nanos now) {
    const Nanoamps more = current - current_;
    const Microvolts rise = voltage - voltage_;
    energy_.step(rise, charge_.total(current_, now));
    charge_.step(more, now);
    flux_.step(rise, now);
    current_ = current;
    followed_voltage_ = voltage_ = voltage;
    if (load_changed.connected() && more != 0) load_changed.emit();
    if (voltage_changed.connected() && rise != 0) voltage_changed.emit();
  }

  // States a part's operating range. The node browns out when the rail falls below the highest minimum.
  void require(const std::string& part, Microvolts minimum, Microvolts maximum);
  const Limit& minimum() const { return minimum_; }
  const Limit& maximum() const { return maximum_; }

  // A brown-out ends the node's time, unless its rail restarts. Then the rail goes dead, and later live again.
  bool restarts() const { return restarts_; }
  bool live() const { return live_; }
  void allow_restarts() { restarts_ = true; }  // before any part is built on it
  void set_live(bool live);

  // For a chip. Off, it stops its clocks and timers, draws nothing, and forgets all that is not non-volatile. On, it
  // goes through its power-on reset.
  Signal<bool> switched;
  // For load switches. Their parts go off before the chip and on after it, so they see none of its pins let go.
  Signal<bool> parts_switched;
  Signal<> load_changed;
  Signal<> voltage_changed;
  Signal<> followed_voltage_changed;
  Signal<> sensed;

 private:
  void change_voltage(Microvolts voltage);

  Timeline& timeline_;
  std::string name_;
  Microvolts voltage_;
  Microvolts followed_voltage_ = voltage_;
  Nanoamps current_ = 0;
  StepIntegral flux_;
  StepIntegral charge_;
  StepIntegral energy_;  // of the voltage, over the charge
  Limit minimum_{0, {}};
  Limit maximum_{std::numeric_limits<Microvolts>::max(), {}};
  bool restarts_ = false;
  bool live_ = true;
};

// The states of a chip's meter: `names`, and last `off` if the rail restarts.
std::vector<std::string> with_off_state(const Rail& rail, std::vector<std::string> names);

// The rails that a board offers to its parts.
class PowerTree {
 public:
  virtual ~PowerTree() = default;
  virtual Rail& main_rail() = 0;
  virtual Rail& battery_rail() { return main_rail(); }  // before the regulator: to sense, not to load
  // A lower voltage, from a regulator on the main rail that is switched on and off with its load.
  virtual Rail& add_rail(const std::string& name, Microvolts voltage) = 0;
};

}  // namespace motevp
