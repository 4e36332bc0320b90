#include "platform/boards/sections/supply_section.h"

#include "platform/boards/sections/hardware_keys.h"
#include "platform/boards/sections/harvester_section.h"
#include "platform/boards/sections/regulator_choice.h"
#include "platform/boards/tables/discharge_curve.h"
#include "platform/config/quantity.h"

namespace motevp {
namespace {

struct CurveColumns : ColumnKeys {
  const Key& voltage = column("voltage", "The cell's voltage");
  const Key& charge = column("charge", "The charge that has been drawn");
  const Key& time = column("time", "Each row's time; a list for a date and a time of day").list();
  const Key& current = column("current", "The current, with either sign for a discharge");
  const Key& cycle = column("cycle", "The tester's number for the cycle");
  const Key& state = column("state", "Whether the tester was charging, discharging or resting");
};
const CurveColumns kColumns;

struct MeasuredKeys : Keys {
  const Key& curve = key("curve", "A table of one cell's voltage as it discharged").text();
  const Key& columns =
      key("columns", "The title or number of each column, with any unit that it lacks in brackets").holds(kColumns);
  const Key& cycle = key("cycle", "Which discharge to take from a table of several").integer(0, UINT32_MAX);
  const Key& load = key("load", "The current or the resistance that discharged it").text();
  const Key& resistance = key("resistance", "Inside one cell").quantity(Unit::kOhm, "0 ohm");
  const Key& cutoff = key("cutoff", "The voltage at which one cell is empty").quantity(Unit::kVolt, "0 V");
  const Key& cells = key("cells", "How many are in series").integer(1, 24).otherwise("1");
  const Key& self_discharge =
      key("self_discharge", "The part of its capacity lost in a year").quantity(Unit::kRatio, "0 %").otherwise("1 %");
  const Key& limiting_current = key("limiting_current", "The most that it can give").quantity(Unit::kAmpere, "1 nA");
  const Key& charge = key("charge", "What is left at the start, of a part too").quantity(Unit::kRatio, "0 %", "100 %");
  const Key& charging_current =
      key("charging_current", "The most that it may be charged with").quantity(Unit::kAmpere, "1 nA");
};
const MeasuredKeys kMeasured;

struct SupplyKeys : Keys {
  const Key& regulator =
      key("regulator", "By default, the one that suits the battery").part("regulator").words({"none"});
  const Key& voltage = key("voltage", "The regulator's output, or the bench supply's")
                           .quantity(Unit::kVolt, "0.5 V", "24 V")
                           .otherwise("3.3 V");
  const Key& point_of_load = key("point_of_load", "The regulator that makes each lower rail").part("regulator");
  const Key& capacitor =
      key("capacitor", "Across the battery").quantity(Unit::kFarad, "0 F", "1000 F").otherwise("10 uF");
  const Key& leakage = key("leakage", "Of that capacitor").quantity(Unit::kAmpere, "0 A", "1 A").otherwise("0 A");
  const Key& restart =
      key("restart", "Whether the node starts again after a brown-out; by default, if it harvests").flag();
  const Key& restart_voltage = key("restart_voltage", "At the battery; by default a little over where the node fails")
                                   .quantity(Unit::kVolt, "0.1 V", "100 V");
  const Key& restart_delay = key("restart_delay", "The least time that it is off").duration("1 us").otherwise("100 ms");
};
const SupplyKeys kSupply;

void add_figure(const Field& field, Unit unit, Part& part) {
  if (!field) return;
  part.figures.push_back(
      {field.key(), unit, Unit::kNone, {{0, field.quantity()}}, Basis::kAssumed, "the scenario", field.place()});
}

Part read_measured_battery(const Field& battery, SupplySpec& spec) {
  DischargeTest test;
  test.file = battery[kMeasured.curve].file();
  test.place = battery[kMeasured.curve].place();
  test.columns = kColumns.read(battery[kMeasured.columns]);
  if (const Field cycle = battery[kMeasured.cycle]) test.cycle = static_cast<double>(cycle.integer());
  if (const Field load = battery[kMeasured.load]) {
    if (parse_any_quantity(load.text(), load.place()).unit == Unit::kOhm) {
      test.load_ohms = load.quantity(Unit::kOhm, "1 mohm");
    } else {
      test.load_amps = load.quantity(Unit::kAmpere, "1 nA");
    }
  }
  test.cell_ohms = battery.require(kMeasured.resistance).quantity();
  if (const Field cutoff = battery[kMeasured.cutoff]) test.cutoff_volts = cutoff.quantity();
  test.cells = battery[kMeasured.cells].integer();
  Part part = battery_from_discharge(test, spec.table_gaps);
  add_figure(battery[kMeasured.self_discharge], Unit::kRatio, part);
  add_figure(battery[kMeasured.limiting_current], Unit::kAmpere, part);
  if (const Field charging = battery[kMeasured.charging_current]) {
    add_figure(charging, Unit::kAmpere, part);
    part.figures.edit().back().name = "charging.current";
  }
  return part;
}

// With no battery, a harvester charges `supply.capacitor`, which is ideal.
Part capacitor_as_the_store(const Field& harvester, const Field& capacitor) {
  constexpr double kFullVolts = 5, kNoLeakage = 1e30;
  if (capacitor.is_default() || capacitor.quantity() == 0) {
    harvester.fail(
        "it needs a store to charge; add `battery: lipo`, or `battery: {part: supercapacitor, capacitance: 1 F}`");
  }
  Part part{};
  part.name = "capacitor";
  part.model = "battery";
  part.place = capacitor.place();
  for (const auto& [name, unit, value] : {std::tuple{"capacitance", Unit::kFarad, capacitor.quantity()},
                                          {"full_voltage", Unit::kVolt, kFullVolts},
                                          {"resistance", Unit::kOhm, 0.0},
                                          {"leakage_time", Unit::kSecond, kNoLeakage}}) {
    part.figures.push_back({name, unit, Unit::kNone, {{0, value}}, Basis::kAssumed, "the scenario", part.place});
  }
  return part;
}

void read_restart(const Field& section, SupplySpec& spec) {
  if (!section.get(kSupply.restart, spec.harvester ? "true" : "false").flag()) {
    for (const Key* key : {&kSupply.restart_voltage, &kSupply.restart_delay}) {
      if (section.has(*key)) section[*key];  // read, so that a sweep may switch `restart` alone
    }
    return;
  }
  Restart& restart = spec.restart.emplace();
  restart.delay = section[kSupply.restart_delay].duration();
  if (const Field volts = section[kSupply.restart_voltage]) {
    restart.volts = volts.quantity();
    spec.restart_place = volts.place();
  }
}

}  // namespace

const Keys& measured_battery_keys() { return kMeasured; }
const Keys& supply_keys() { return kSupply; }

SupplySpec read_supply(const Field& node, const ChipKind* chip, NodeParts& parts) {
  SupplySpec spec;
  const Field battery = node[kHardware.battery], section = node[kHardware.supply];
  spec.place = section || !is_fitted(battery) ? section.key_place() : battery.key_place();
  if (battery.is_map() && battery[kMeasured.curve]) {
    spec.battery = parts.adopt(read_measured_battery(battery, spec), "battery");
  } else if (is_fitted(battery)) {
    spec.battery = parts.choose(battery, "battery", "battery");
  }
  if (spec.battery && battery.is_map()) add_figure(battery[kMeasured.charge], Unit::kRatio, *spec.battery);

  spec.capacitor_f = section[kSupply.capacitor].quantity();
  spec.leakage_a = section[kSupply.leakage].quantity();
  const Field harvester = node[kHardware.harvester];
  if (is_fitted(harvester) && !spec.battery) {
    spec.battery = capacitor_as_the_store(harvester, section[kSupply.capacitor]);
    spec.capacitor_f = 0;
  }

  const Field volts = section[kSupply.voltage];
  spec.voltage = to_microvolts(volts.quantity());
  const RegulatorNeeds needs{volts.quantity(), !volts.is_default(), chip != nullptr ? chip->full_speed_volts : 0,
                             parts.chosen()};
  const std::string suitable = spec.battery ? suitable_regulator(*spec.battery, needs) : "none";
  const Field regulator = section.get(kSupply.regulator, suitable);
  if (is_fitted(regulator)) {
    spec.regulator = parts.choose(regulator, "regulator", "regulator", suitable == "none" ? "" : suitable);
  }
  spec.point_of_load = parts.choose(section[kSupply.point_of_load], "point_of_load", "regulator", "point-of-load");
  if (is_fitted(harvester)) spec.harvester = read_harvester(harvester, *spec.battery, parts);
  read_restart(section, spec);
  return spec;
}

}  // namespace motevp
