#include "models/kernel/part.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "models/kernel/makeup.h"

namespace motevp {
namespace {

constexpr double kWholeCurve = -HUGE_VAL;

Current traced_to(const Figure& figure, double x, double amps) {
  Current current = Current::of(amps, figure.assumed());
  for (const auto& [place, makeup] : figure.makeups) {
    if (place == x) return {current.nanoamps, current.assumed, makeup};
  }
  current.makeup = Makeup::of(Origin::of(figure, x == kWholeCurve ? std::nullopt : std::optional(x)));
  figure.makeups.emplace_back(x, current.makeup);
  return current;
}

}  // namespace

Current Figure::causes(double amps) const {
  const bool at_its_end = points.size() > 1 && x_unit != Unit::kVolt;
  if (at_its_end) return traced_to(*this, points.back().x, amps);
  return traced_to(*this, kWholeCurve, amps);
}

Current Figure::current_at(double x) const {
  constexpr double kVoltageStep = 0.05;  // voltages are without number, and each place is kept
  const double kept_x = x_unit == Unit::kVolt ? std::round(x / kVoltageStep) * kVoltageStep : x;
  return traced_to(*this, points.size() > 1 ? kept_x : points.back().x, at(x));
}

double Figure::nominal_volts() const {
  constexpr double kUsualSupply = 3.3;
  if (at(kUsualSupply) > 0) return kUsualSupply;
  return std::max_element(points.begin(), points.end(), [](const Point& a, const Point& b) { return a.y < b.y; })->x;
}

double Figure::along(const std::vector<Point>& curve, double x) {
  const auto above = std::find_if(curve.begin(), curve.end(), [x](const Point& point) { return point.x > x; });
  if (above == curve.begin()) return curve.front().y;
  if (above == curve.end()) return curve.back().y;
  const Point& below = *(above - 1);
  return below.y + (above->y - below.y) * (x - below.x) / (above->x - below.x);
}

std::vector<Figure>& FigureList::edit() {
  if (list_.use_count() > 1) list_ = std::make_shared<std::vector<Figure>>(*list_);
  for (const Figure& figure : *list_) figure.makeups.clear();
  return *list_;
}

bool Part::has(std::string_view figure_name) const {
  return std::any_of(figures.begin(), figures.end(), [&](const Figure& each) { return each.name == figure_name; });
}

const Figure& Part::find(std::string_view figure_name, Unit unit) const {
  const UnitInfo wanted = describe(unit);
  for (const Figure& each : figures) {
    if (each.name != figure_name) continue;
    if (each.unit != unit) {
      throw InputError(each.place, fmt::format("figure '{}' of part '{}' is {}; write {}, such as '{}'", figure_name,
                                               name, describe(each.unit).noun, wanted.noun, wanted.example));
    }
    if (read_) read_->insert(each.name);
    return each;
  }
  throw InputError(place, fmt::format("part '{}' has no figure '{}'; add {}, such as '{}', with its basis and source",
                                      name, figure_name, wanted.noun, wanted.example));
}

const Figure& Part::figure(std::string_view figure_name, Unit unit) const {
  const Figure& found = find(figure_name, unit);
  if (found.points.size() != 1) {
    throw InputError(found.place,
                     fmt::format("figure '{}' of part '{}' is a curve; write one value", figure_name, name));
  }
  return found;
}

const Figure& Part::curve(std::string_view figure_name, Unit x_unit, Unit unit) const {
  const Figure& found = find(figure_name, unit);
  if (found.points.size() > 1 && found.x_unit != x_unit) {
    throw InputError(found.place,
                     fmt::format("each point of figure '{}' of part '{}' needs {} as its key, such as '{}'",
                                 figure_name, name, describe(x_unit).noun, describe(x_unit).example));
  }
  return found;
}

Current Part::current(std::string_view figure_name) const {
  const Figure& found = find(figure_name, Unit::kAmpere);
  return (found.x_unit == Unit::kVolt ? found : figure(figure_name, Unit::kAmpere)).current();
}

void PartInUse::check_all_read() const {
  for (const Figure& each : figures) {
    if (read_->count(each.name) != 0) continue;
    throw InputError(each.place, fmt::format("the '{}' model does not use figure '{}' of part '{}'; remove it", model,
                                             each.name, name));
  }
}

}  // namespace motevp
