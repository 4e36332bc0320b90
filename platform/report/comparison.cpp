#include "platform/report/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "platform/config/expression.h"
#include "platform/io/format.h"
#include "platform/io/json.h"
#include "platform/io/tree.h"
#include "platform/simulation/lifetime/standing.h"

namespace motevp {
namespace {

Results read_finished_run(const std::filesystem::path& given) {
  std::error_code error;
  const std::filesystem::path path = is_regular_file(given, error) ? given : given / "results.json";
  if (!exists(path, error)) {
    throw InputError({given.string()}, "there is no results.json here; make one with 'motevp run SCENARIO --out DIR'");
  }
  Results results = read_json(path);
  const Results* format = results.find("format");
  if (format == nullptr || !format->is_number() || results.find("nodes") == nullptr) {
    throw InputError({path.string()}, "these are not results of motevp");
  }
  if (format->number() > 1) throw InputError({path.string()}, "these results are from a later release of motevp");
  return results;
}

// Runs may cover different times, so the headline figures are rates and not totals.
Results headline_of(const Results& results) {
  Results chosen;
  const auto keep = [&](const Results& from, const std::string& key, Results& to) {
    if (const Results* found = from.find(key)) copy_results(*found, to[key]);
  };
  for (const char* key : {"name", "stop_reason", "simulated_s"}) keep(results, key, chosen);
  for (const Results& node : results.find("nodes")->children()) {
    Results& to = chosen["nodes"][node.key()];
    if (const Results* doubts = node.find("lifetime.doubts")) {
      if (doubts->children().empty()) throw std::out_of_range("nothing at 'lifetime.doubts'");
      to["lifetime.seconds"].set("in doubt: " + doubts->children().front().text());
    } else {
      if (node.find("lifetime.sustained") != nullptr) to["lifetime.seconds"].set("sustained");
      for (const char* key :
           {"lifetime.seconds", "lifetime.figures_low_s", "lifetime.figures_high_s", "lifetime.figures_low_charge",
            "lifetime.figures_high_charge", "lifetime.method", "lifetime.cause", "lifetime.lowest_charge",
            "lifetime.cycle_s", "lifetime.source_needed", "lifetime.shelf_life_s", "lifetime.average_current_a"})
        keep(node, key, to);
    }
    for (const char* key : {"uptime", "brown_outs", "average_current_a", "peak_current_a", "assumed_share"})
      keep(node, key, to);
    const Results *components = node.find("components"), *seconds = results.find("simulated_s");
    if (components == nullptr || seconds == nullptr || seconds->number() == 0) continue;
    if (node.find("harvester") != nullptr) to["harvested_power_w"].set(node.number("harvested_j") / seconds->number());
    for (const Results& component : components->children()) {
      to["components"][component.key()]["average_power_w"].set(component.number("energy_j") / seconds->number());
    }
  }
  return chosen;
}

}  // namespace

Comparison::Comparison(std::vector<std::string> runs, Keys keys) : names_(std::move(runs)) {
  const Results first = read_finished_run(names_.front());
  for (size_t run = 0; run < names_.size(); ++run) {
    const Results results = run == 0 ? first : read_finished_run(names_[run]);
    try {
      // The first run's lifetimes are read again beside each other run, which must not get the blame for them.
      for (const Results& node : results.find("nodes")->children()) RangedLife::of_node(node);
      if (run > 0) judge(*first.find("nodes"), *results.find("nodes"), run);
      Results shown = keys == Keys::kAll ? results : headline_of(results);
      if (const Results* warnings = results.find("warnings")) shown["warning_count"].set(warnings->children().size());
      for (const auto& [key, value] : flatten(shown)) add(run, key, *value);
    } catch (const std::out_of_range& error) {
      throw InputError({names_[run]}, fmt::format("these results are damaged, as there is {}", error.what()));
    }
  }
}

// Nodes are paired by name, unless each run has only one.
void Comparison::judge(const Results& first, const Results& other, size_t run) {
  const bool are_alone = first.children().size() == 1 && other.children().size() == 1;
  for (const Results& node : other.children()) {
    const Results* same = are_alone ? &first.children().front() : first.find(node.key());
    const std::optional<RangedLife> before = same != nullptr ? RangedLife::of_node(*same) : std::nullopt;
    const std::optional<RangedLife> after = RangedLife::of_node(node);
    if (before && after)
      verdicts_.push_back({node.key(), run, before->standing, after->standing, difference_between(*before, *after)});
  }
}

void Comparison::add(size_t run, const std::string& key, const Results& value) {
  auto row = std::find_if(rows_.begin(), rows_.end(), [&](const Row& each) { return each.key == key; });
  if (row == rows_.end())
    row = rows_.insert(rows_.begin() + (run == 0 ? rows_.end() - rows_.begin() : after_), {key, {}});
  after_ = row - rows_.begin() + 1;
  copy_results(value, row->values[run]);
}

std::string Comparison::as_json() const {
  Results tree;
  for (const std::string& name : names_) tree["runs"].append().set(name);
  for (const Row& row : rows_) {
    Results& values = tree["results"][row.key];
    for (size_t run = 0; run < names_.size(); ++run) {
      Results& cell = values.append();
      cell.set(nullptr);
      if (row.values.count(run) != 0) copy_results(row.values.at(run), cell);
    }
  }
  for (const Verdict& verdict : verdicts_) {
    Results& entry = tree["differences"].append();
    entry["node"].set(verdict.node);
    entry["run"].set(names_[verdict.run]);
    entry["change"].set(nullptr);
    if (!is_sustained(std::max(verdict.before, verdict.after))) entry["change"].set(verdict.after / verdict.before - 1);
    entry["survives"].set(survives(verdict.difference));
    entry["detail"].set(explanation_of(verdict.difference));
  }
  return to_json(tree);
}

std::string Comparison::as_text() const {
  std::vector<std::vector<std::string>> table = {names_};
  table[0].insert(table[0].begin(), "");
  for (const Row& row : rows_) {
    table.push_back({row.key});
    for (size_t run = 0; run < names_.size(); ++run) table.back().push_back(cell(row, run));
  }
  std::vector<size_t> widths(table[0].size());
  for (const auto& line : table) {
    for (size_t column = 0; column < line.size(); ++column)
      widths[column] = std::max(widths[column], line[column].size());
  }
  std::string text;
  for (const auto& line : table) {
    for (size_t column = 0; column + 1 < line.size(); ++column)
      text += fmt::format("{:<{}}   ", line[column], widths[column]);
    text += line.back() + '\n';
  }
  if (!verdicts_.empty()) text += '\n';
  for (const Verdict& verdict : verdicts_) {
    const std::string &later = names_[verdict.run], &first = names_.front();
    const auto fares = [](double standing) {
      return (is_sustained(standing) ? "is " : "lives ") + shown_standing(standing);
    };
    const double change = verdict.after / verdict.before - 1;
    const std::string finding =
        is_sustained(std::max(verdict.before, verdict.after))
            ? fmt::format("{} in {}, and {} in {}", fares(verdict.after), later, fares(verdict.before), first)
            : fmt::format("lives {:.1f} % {} in {} than in {}", 100 * std::abs(change), change < 0 ? "less" : "longer",
                          later, first);
    text += fmt::format("{} {}; {}.\n", verdict.node, finding, explanation_of(verdict.difference));
  }
  return text;
}

std::string Comparison::cell(const Row& row, size_t run) {
  if (row.values.count(run) == 0) return "-";
  const Results& result = row.values.at(run);
  if (const auto* text = std::get_if<std::string>(&result.value())) return *text;
  if (!result.is_number()) return to_json(result).substr(0, to_json(result).size() - 1);
  const auto* count = std::get_if<int64_t>(&result.value());
  const Unit unit = unit_of_key(row.key);
  std::string text =
      count != nullptr && unit == Unit::kNone ? std::to_string(*count) : format_quantity(result.number(), unit);
  const double first = row.values.count(0) != 0 && row.values.at(0).is_number() ? row.values.at(0).number() : 0;
  if (first == 0 || first == result.number()) return text;
  return text + fmt::format(" ({:+.1f} %)", 100 * (result.number() - first) / std::fabs(first));
}

}  // namespace motevp
