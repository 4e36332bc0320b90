// A part's figures, each with its source. Models take every current and delay from here.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "models/kernel/current.h"
#include "models/kernel/input_error.h"
#include "models/kernel/unit.h"

namespace motevp {

enum class Basis {
  kDatasheet,
  kMeasured,
  kFitted,
  kAssumed,
  kSecondHand,  // from somebody's note of a document, or from the data sheet of a like part
  kTool,        // what a program says, such as Yosys or a maker's power calculator
};

// One value, or a curve. A scenario may replace either with the other.
struct Figure {
  struct Point {
    double x;
    double y;
  };

  std::string name;
  Unit unit = Unit::kNone;
  Unit x_unit = Unit::kNone;
  std::vector<Point> points;  // by rising x; a single value is one point
  Basis basis = Basis::kAssumed;
  std::string source;
  Place place;

  std::string key{};  // as a scenario's `figures` name it: "mcu.stop.current.main"
  // The ends of its range, where its part file gives them.
  std::vector<Point> least{};
  std::vector<Point> most{};
  // A current's dependence on its rail: a factor by volts, or the voltage at which a converter's input was stated.
  std::vector<Point> by_supply{};
  double constant_power_at = 0;
  // Set only if the node's temperature changes, and the figure with it. `points` are then those at its mean.
  std::shared_ptr<const std::function<Figure(double celsius)>> by_temperature{};
  // Of the currents that it has given, by their places on the curve. Copy a figure, and clear this, to change it.
  mutable std::vector<std::pair<double, const Makeup*>> makeups{};

  bool assumed() const { return basis == Basis::kAssumed || basis == Basis::kSecondHand; }  // as `assumed_share` counts
  double value() const { return points.front().y; }
  double at(double x) const { return along(points, x); }
  static double along(const std::vector<Point>& curve, double x);  // linear between points, flat beyond them
  // For what is no Current, and so must follow the temperature itself.
  Figure at_temperature(double celsius) const { return by_temperature ? (*by_temperature)(celsius) : *this; }

  // `factor` times a figure that is a current or a current per something. A curve by volts follows its rail.
  Current current(double factor = 1) const {
    return causes((points.size() == 1 ? value() : at(nominal_volts())) * factor);
  }
  Current current_at(double x) const;
  // A current that a model has worked out, in proportion to this figure or, for a resistance, to its inverse.
  Current causes(double amps) const;
  double nominal_volts() const;  // where current() reads a curve
};

// Copies share their figures until one is edited, as each node of a network has its own copy of each part.
class FigureList {
 public:
  FigureList() = default;
  FigureList(const FigureList&) = default;  // in place of a move too, which would leave no list
  FigureList& operator=(const FigureList&) = default;

  auto begin() const { return list_->cbegin(); }
  auto end() const { return list_->cend(); }
  size_t size() const { return list_->size(); }
  const Figure& operator[](size_t index) const { return (*list_)[index]; }

  std::vector<Figure>& edit();  // valid until this is next copied
  void push_back(Figure figure) { edit().push_back(std::move(figure)); }

 private:
  std::shared_ptr<std::vector<Figure>> list_ = std::make_shared<std::vector<Figure>>();
};

// A model reads all of its figures while it is built, and keeps no reference to the part. Each reader throws
// InputError for a figure that is missing or has another dimension.
class Part {
 public:
  std::string name;
  std::string model;  // which code reads it: "xbee", "fpga", "battery", ...
  std::string description;
  Place place;
  FigureList figures;

  bool has(std::string_view figure_name) const;
  const Figure& figure(std::string_view figure_name, Unit unit) const;
  const Figure& curve(std::string_view figure_name, Unit x_unit, Unit unit) const;

  double value(std::string_view figure_name, Unit unit) const { return figure(figure_name, unit).value(); }
  Current current(std::string_view figure_name) const;  // one value, or a curve by the volts of its rail
  Nanos duration(std::string_view figure_name) const { return from_seconds(value(figure_name, Unit::kSecond)); }
  Microvolts voltage(std::string_view figure_name) const { return to_microvolts(value(figure_name, Unit::kVolt)); }

 protected:
  std::shared_ptr<std::set<std::string>> read_;  // only for a PartInUse and its copies

 private:
  const Figure& find(std::string_view figure_name, Unit unit) const;
};

// A copy of a part to build a model from, which counts the figures that the model reads. The part itself never changes.
class PartInUse : public Part {
 public:
  explicit PartInUse(const Part& part) : Part(part) { read_ = std::make_shared<std::set<std::string>>(); }

  // Throws for a figure that the model has not read: it would seem to count, and would not.
  void check_all_read() const;
};

}  // namespace motevp
