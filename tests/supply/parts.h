// Parts with round figures, for calculations by hand.
#pragma once

#include <algorithm>

#include "models/supply/circuit.h"
#include "platform/config/catalog.h"

namespace motevp::test {

inline Part with(Part part, const std::string& name, Unit unit, double value) {
  const auto named = [&](const Figure& figure) { return figure.name == name; };
  std::vector<Figure>& figures = part.figures.edit();
  figures.erase(std::remove_if(figures.begin(), figures.end(), named), figures.end());
  figures.push_back({name, unit, Unit::kNone, {{0, value}}, Basis::kMeasured, "a test", {}});
  return part;
}

// A fixed voltage behind a fixed resistance.
inline Part flat_cell(double coulombs, double volts, double ohms) {
  Part part = with({}, "capacity", Unit::kCoulomb, coulombs);
  part = with(part, "open_circuit_voltage", Unit::kVolt, volts);
  part = with(part, "resistance", Unit::kOhm, ohms);
  part = with(part, "cutoff", Unit::kVolt, 0.5);
  return with(part, "self_discharge", Unit::kRatio, 0);
}

inline Circuit on_battery(const Part& battery, double farads = 0) {
  Circuit circuit;
  circuit.battery.emplace(battery, 25);
  circuit.farads = farads;
  return circuit;
}

}  // namespace motevp::test
