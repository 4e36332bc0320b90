#include "platform/config/part_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "models/kernel/nearest.h"
#include "platform/config/figure_sheet.h"
#include "platform/config/quantity.h"
#include "platform/io/text_file.h"

namespace motevp {

const FormatKeys kFormatKeys;

namespace {

const Words<Basis> kBases = {{"datasheet", Basis::kDatasheet},    {"measured", Basis::kMeasured},
                             {"fitted", Basis::kFitted},          {"assumed", Basis::kAssumed},
                             {"second-hand", Basis::kSecondHand}, {"tool", Basis::kTool}};

struct FigureKeys : Keys {
  const Key& value = key("value", "The typical value, with its unit").anything();
  const Key& curve = key("curve", "In place of a value, points such as [[2 MHz, 2 mA], [4 MHz, 3 mA]]").anything();
  const Key& basis = key("basis", "How the figure was found").meanings(kBases);
  const Key& source = key("source", "Where the figure comes from").text();
  const Key& min = key("min", "The other end of its range from `max`, as a value or a curve").anything();
  const Key& max = key("max", "The worst case, as a value or a curve").anything();
  const Key& temperature = key("temperature", "Pairs of a temperature and the value or curve there").anything();
  const Key& temperature_max = key("temperature_max", "The same for the worst case").anything();
  const Key& typical_rise =
      key("typical_rise", "With no `max`: how much of the way to those maxima a typical part goes")
          .quantity(Unit::kRatio, "0 %", "100 %");
  const Key& by_supply = key("by_supply", "Of a current: pairs of a supply voltage and a percentage").anything();
  const Key& constant_power_at =
      key("constant_power_at", "Of a current behind a part's own converter: the supply at which it is stated")
          .quantity(Unit::kVolt, "0.1 V", "100 V");
};
const FigureKeys kFigure;
const EachKey kFigures(figure_key());

struct PartFileKeys : Keys {
  const Key& name = key("name", "What results call the part").text().required();
  const Key& model = key("model", "Which model reads its figures").text().required();
  const Key& description = key("description", "One line for `motevp list parts`").text();
  const Key& figures = key("figures", "Each figure, under its name").holds(kFigures);
};
const PartFileKeys kPart;
const Key kPartFile = Key("A part file").holds(kFormatKeys).holds(kPart);

using Points = FigureSheet::Points;
using Table = FigureSheet::Table;

bool may_be_negative(Unit unit) {
  return unit == Unit::kNone || unit == Unit::kRatio || unit == Unit::kCelsius || unit == Unit::kDbm ||
         unit == Unit::kDecibel;
}

// Reads a value in `unit`. If that is not yet known, this value sets it.
double read_amount(const Field& field, std::optional<Unit>& unit, Unit likely) {
  if (!unit) unit = parse_any_quantity(field.text(), field.place(), likely).unit;
  const double value = field.quantity(*unit);
  if (value < 0 && !may_be_negative(*unit)) {
    field.fail(fmt::format("{} is impossible: {} cannot be negative", in_quotes(field.text()), describe(*unit).noun));
  }
  return value;
}

std::vector<Field> read_pair(const Field& item) {
  std::vector<Field> pair = item.items();
  if (!item.is_list() || pair.size() != 2) item.fail("each point is a pair, as in [[2 MHz, 2 mA], [4 MHz, 3 mA]]");
  return pair;
}

// Reads one figure. All of its values share the dimension of the first.
class FigureReader {
 public:
  FigureReader(std::string name, std::optional<Unit> unit) : unit_(unit) { figure_.name = std::move(name); }

  FigureSheet read(const Field& field, bool needs_source) {
    figure_.place = field.place();
    figure_.source = "set in the scenario";
    if (!field.is_map()) {
      if (needs_source) field.fail("a figure needs its source, as in {value: 2 mA, basis: datasheet, source: \"...\"}");
      set_typical(field);
      return {figure_};
    }
    const Field value = field[kFigure.value], curve = field[kFigure.curve];
    const Field basis = field[kFigure.basis], source = field[kFigure.source];
    const Field worst = field[kFigure.max], temperatures = field[kFigure.temperature];
    const Field hot_worst = field[kFigure.temperature_max], rise = field[kFigure.typical_rise];
    const Field least = field[kFigure.min], by_supply = field[kFigure.by_supply];
    const Field stated_at = field[kFigure.constant_power_at];
    field.check_keys();
    if (rise && (worst || temperatures || !hot_worst))
      rise.fail("this is for a figure that has only 'temperature_max'");
    if (value && curve) curve.fail("give either 'value' or 'curve', not both");
    set_typical(curve ? curve : field.require(kFigure.value));
    if (basis || needs_source) figure_.basis = field.require(kFigure.basis).meaning(kBases);
    if (source || needs_source || figure_.basis != Basis::kAssumed)
      figure_.source = field.require(kFigure.source).text();
    if (trimmed(figure_.source).empty()) source.fail("say where the figure comes from");

    if (by_supply && stated_at) stated_at.fail("give either 'by_supply' or 'constant_power_at', not both");
    if (by_supply || stated_at) check_may_follow_supply(by_supply ? by_supply : stated_at);
    if (by_supply) figure_.by_supply = read_factors(by_supply);
    if (stated_at) figure_.constant_power_at = stated_at.quantity();
    return {figure_,
            least ? read_points(least) : Points{},
            worst ? read_points(worst) : Points{},
            read_table(temperatures),
            read_table(hot_worst),
            rise ? rise.quantity() : 1};
  }

 private:
  void check_may_follow_supply(const Field& field) const {
    if (figure_.unit != Unit::kAmpere && figure_.unit != Unit::kAmperePerHertz && figure_.unit != Unit::kCoulomb)
      field.fail(fmt::format("this is for a current, and the figure is {}", describe(figure_.unit).noun));
    if (figure_.x_unit == Unit::kVolt) field.fail("the figure is a curve by voltage already; keep one of the two");
  }

  static Points read_factors(const Field& pairs) {
    std::map<double, double> sorted;
    for (const Field& item : pairs.items()) {
      const std::vector<Field> pair = read_pair(item);
      sorted[pair[0].quantity(Unit::kVolt, "0 V")] = pair[1].quantity(Unit::kRatio, "0 %");
    }
    Points points;
    for (const auto& [volts, factor] : sorted) points.push_back({volts, factor});
    return points;
  }

  void set_typical(const Field& field) {
    figure_.points = read_points(field);
    figure_.unit = unit_.value_or(Unit::kNone);
    figure_.x_unit = x_unit_.value_or(Unit::kNone);
  }

  Points read_points(const Field& field) {
    const Unit likely = figure_.name.find("temperature") != std::string::npos ? Unit::kCelsius : Unit::kNone;
    if (!field.is_list()) return {{0, read_amount(field, unit_, likely)}};
    std::map<double, double> sorted;
    for (const Field& item : field.items()) {
      const std::vector<Field> pair = read_pair(item);
      const double x = read_amount(pair[0], x_unit_, Unit::kCelsius);
      if (!sorted.emplace(x, read_amount(pair[1], unit_, likely)).second) {
        pair[0].fail(fmt::format("the curve has two points at {}; keep one", in_quotes(pair[0].text())));
      }
    }
    if (sorted.empty()) field.fail("a curve needs at least one point");
    Points points;
    for (const auto& [x, y] : sorted) points.push_back({x, y});
    return points;
  }

  Table read_table(const Field& pairs) {
    Table table;
    for (const Field& item : pairs.items()) {
      const std::vector<Field> pair = read_pair(item);
      const Points& points = table[pair[0].quantity(Unit::kCelsius, "-273.15 degC")] = read_points(pair[1]);
      if ((points.size() > 1) != (figure_.points.size() > 1)) {
        pair[1].fail("give one value where the figure has one value, and a curve where it has a curve");
      }
    }
    return table;
  }

  Figure figure_;
  std::optional<Unit> unit_;
  std::optional<Unit> x_unit_;
};

}  // namespace

const Key& figure_key() {
  static const Key key = Key("A value, a curve, or a figure in full").text().list().holds(kFigure);
  return key;
}

void check_format(const Field& document) {
  const Field format = document[kFormatKeys.format];
  if (format.integer() > 1) format.fail("this file is from a later release of motevp, which is needed to read it");
}

PartFile read_part_file(const std::filesystem::path& path, const Conditions& conditions, const Place& asked) {
  const Yaml yaml = read_yaml(path, asked);
  const Field document(yaml, path.parent_path(), &kPartFile);
  check_format(document);
  PartFile file;
  Part& part = file.part;
  part.place = document.place();
  part.name = document[kPart.name].text();
  part.model = lower_case(document[kPart.model].text());
  if (const Field description = document[kPart.description]) part.description = trimmed(description.text());
  for (const Field& entry : document[kPart.figures].entries()) {
    const std::string name = lower_case(entry.key());
    if (part.has(name)) entry.fail("duplicate figure: letter case does not count; keep one");
    const FigureSheet::Choice choice = FigureReader(name, std::nullopt).read(entry, true).choose(conditions);
    part.figures.push_back(choice.figure);
    if (choice.figure.unit != Unit::kAmpere && choice.figure.unit != Unit::kAmperePerHertz) continue;
    if (name == "rated.current" || name == "limiting_current" || name == "current_limit" || name == "charging.current")
      continue;  // not drawn
    if (conditions.worst_case && !choice.has_worst_case) file.without_worst_case.push_back(name);
    if (!choice.has_temperature) file.without_temperature.push_back(name);
  }
  document.check_keys();
  return file;
}

bool override_figure(PartFile& file, const std::string& name, const Field& field, const Conditions& conditions) {
  std::optional<Unit> own_unit;
  for (const Figure& figure : file.part.figures) {
    if (figure.name == name) own_unit = figure.unit;
  }
  bool found = false;
  for (Figure& figure : file.part.figures.edit()) {
    // `stop` is a state and not a figure, and a variant has the dimension of its figure.
    const bool is_variant = figure.name.rfind(name + '.', 0) == 0 && name.find('.') != std::string::npos &&
                            figure.unit == own_unit.value_or(figure.unit);
    if (figure.name != name && !is_variant) continue;
    figure = FigureReader(figure.name, figure.unit).read(field, false).choose(conditions).figure;
    for (auto* names : {&file.without_worst_case, &file.without_temperature}) {
      names->erase(std::remove(names->begin(), names->end(), figure.name), names->end());
    }
    found = true;
  }
  return found;
}

}  // namespace motevp
