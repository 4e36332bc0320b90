#include "models/supply/harvest_account.h"

#include <utility>

namespace motevp {

void HarvestAccount::catch_up(const Circuit& circuit, const Rail& terminals, Nanos now) {
  if (now == since_) return;
  const Nanos span = now - std::exchange(since_, now);
  const Wide flux = terminals.flux(now);
  const double mean_volts = static_cast<double>(flux - std::exchange(flux_, flux)) / static_cast<double>(span) / 1e6;
  const double refused = circuit.battery->refused();
  const double coulombs = circuit.charging_amps() * to_seconds(span) - (refused - std::exchange(refused_, refused));
  total_.source_joules += circuit.source_watts() * to_seconds(span);
  total_.coulombs += coulombs;
  total_.joules += coulombs * mean_volts;
}

}  // namespace motevp
