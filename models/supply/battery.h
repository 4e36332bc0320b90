// A cell, a pack or a supercapacitor: an open-circuit voltage behind a resistance, both set by the charge that is
// available.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <memory>

#include "models/kernel/part.h"

namespace motevp {

// A value, cheap to copy, so a projection can try a future on it. All quantities are in SI units.
//
// Rate and recovery follow Rakhmatov and Vrudhula's diffusion model: a load makes some charge unavailable, and rest
// gives it back.
class Battery {
 public:
  // Its capacity is that at `celsius`, which should be the warmest that it will meet.
  Battery(const Part& part, double celsius);

  // Cold makes some of the charge unavailable, and warmth gives it back.
  void set_temperature(double celsius);
  bool knows_temperature() const;
  double tabled_celsius(double celsius) const;  // the nearest that all of its tables reach

  double capacity() const { return cell_->capacity; }
  double cutoff() const { return cell_->cutoff; }
  double shelf_life() const { return cell_->shelf_life; }  // infinite if it has none
  double open_circuit_volts() const { return volts_; }
  double volts_at(double fraction) const { return cell_->volts.at(fraction); }  // rested and warm
  double resistance() const { return ohms_; }
  double highest_resistance() const;

  // As fractions of the capacity. The cell is empty when none is available.
  double charge_left() const { return 1 - (drawn_ + lost_ + pending_charge_) / capacity(); }
  double available() const { return available_; }
  double held_back() const { return held_back_; }
  double self_discharge_amps() const { return self_discharge_rate_ * capacity() * charge_left(); }

  // The fraction of the capacity that a steady current keeps unavailable.
  double held_back_by(double amps) const { return amps / cell_->limiting_amps; }
  // The same cell, rested, with `fraction` of its charge left.
  Battery rested_at(double fraction) const;
  // For a rested copy: gives it the passivation that it would have, had `amps` brought it down to its charge.
  void passivate_under(double amps);

  void hold_charge() { held_ = true; }

  // A negative current charges it. Short draws are pooled, so a wake-up costs a few additions. Returns whether this one
  // was, as its voltage and its resistance are then what they were.
  bool draw(double amps, double seconds) {
    const double charge = pending_charge_ + amps * seconds;
    if (seconds < cell_->pool_seconds && std::abs(charge) < cell_->pool_charge) {
      pending_charge_ = charge;
      if ((pending_seconds_ += seconds) < cell_->pool_seconds) return true;
      amps = seconds = 0;
    }
    integrate(amps, seconds);
    return false;
  }
  void empty_pool() { integrate(0, 0); }
  // For how long `amps` can flow before the available charge may have moved by `fraction`.
  double seconds_to_move(double fraction, double amps) const {
    return fraction * capacity() / (cell_->diffusion_gain * amps + idle_drift_);
  }

  bool rechargeable() const { return cell_->charging_amps > 0; }
  bool full() const { return drawn_ + lost_ + pending_charge_ <= 0; }
  double charging_efficiency() const { return cell_->charging_efficiency; }
  double most_charging_amps() const;  // as its limits of current, voltage and temperature allow now
  double seconds_to_fill(double fraction, double charging_amps) const;
  // In coulombs, up to the last emptying of the pool.
  double refused() const { return refused_; }  // offered while it was full
  double lost() const { return lost_; }        // by self-discharge, and in charging

 private:
  static constexpr size_t kTerms = 10;
  static constexpr double kEndless = std::numeric_limits<double>::infinity();

  // A film that grows at rest, and that current wears away.
  struct Passivation {
    double ohms = 0;  // when it is whole
    double growth_rate = 0;
    double wearing_charge = 1;
  };
  struct Cell {
    double capacity = 0;
    double cutoff = 0;
    Figure volts;
    Figure ohms;
    double self_discharge_rate = 0;  // of what is left, a second
    double diffusion_rate = 0;       // the model's beta squared
    double diffusion_gain = 1;
    double limiting_amps = kEndless;
    double charging_amps = 0;
    double charging_efficiency = 1;
    double shelf_life = kEndless;
    Passivation passivation;
    double pool_seconds = 1;
    double pool_charge = 0;
    // Factors by temperature, with no points if the part has none.
    Figure capacity_factor, ohms_factor, self_discharge_factor, charging_factor;
    double built_capacity_factor = 1;
  };

  static void read_chemical_cell(const Part& part, Cell& cell);
  static void read_capacitor(const Part& part, Cell& cell);
  void read_passivation(const Part& part, Cell& cell);
  void integrate(double amps, double seconds);
  void step(double amps, double seconds);
  void take_charge(double offered, double seconds);
  void grow_film(double amps, double seconds);

  std::shared_ptr<const Cell> cell_;
  std::array<double, kTerms> gradient_{};  // half of the unavailable charge, by term of the series
  bool held_ = false;
  double drawn_ = 0;
  double lost_ = 0;
  double refused_ = 0;
  double pending_charge_ = 0;
  double pending_seconds_ = 0;
  double available_ = 1;
  double held_back_ = 0;
  double volts_ = 0;
  double ohms_ = 0;
  double idle_drift_ = 0;   // how fast recovery and self-discharge move the available charge, in amps
  double film_ = 0;         // from none to 1
  double film_charge_ = 1;  // the charge that was left when the film was so

  // At the present temperature.
  double chill_ = 1;  // how much more the charge that is gone counts
  double ohms_factor_ = 1;
  double reaction_factor_ = 1;  // of self-discharge and passivation
  double self_discharge_rate_ = 0;
  double charging_factor_ = 1;
};

}  // namespace motevp
