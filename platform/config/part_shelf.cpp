#include "platform/config/part_shelf.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "models/kernel/nearest.h"
#include "platform/config/added_figures.h"
#include "platform/config/catalog.h"
#include "platform/io/text_file.h"

namespace motevp {

const FigureOverrideKeys kFigureOverrides;

namespace {

bool is_figure_in_full(const Yaml& map) {
  return std::any_of(map.children.begin(), map.children.end(), [](const Yaml& child) {
    return child.key == "value" || child.key == "curve" || child.key == "basis";
  });
}

// Each figure's name, and each name that has variants. Sorted, so that a variant has the last word.
std::vector<std::string> overridable_names(const Part& part, const std::string& prefix) {
  std::set<std::string> names;
  for (const Figure& figure : part.figures) {
    names.insert(prefix + figure.name);
    const size_t first_dot = figure.name.find('.');
    if (first_dot == std::string::npos) continue;
    for (size_t dot = figure.name.rfind('.'); dot > first_dot; dot = figure.name.rfind('.', dot - 1)) {
      names.insert(prefix + figure.name.substr(0, dot));
    }
  }
  return {names.begin(), names.end()};
}

std::string component_in_results(const std::string& component) {
  if (component == "core") return "fpga";
  if (component == "harvester" || component == "charger") return "supply";
  return component == "battery" || component == "regulator" || component == "point_of_load" ? "supply" : component;
}

std::vector<std::string> parts_of(const std::vector<std::string>& models) {
  if (models.empty()) return names_of_parts();
  std::vector<std::string> names;
  for (const std::string& model : models) {
    for (std::string& name : names_of_parts(model)) names.push_back(std::move(name));
  }
  return names;
}

std::filesystem::path locate_part(const Field& name, const std::vector<std::string>& models) {
  const std::string& text = name.text();
  const std::string extension = lower_case(std::filesystem::path(text).extension().string());
  if (extension == ".yaml" || extension == ".yml" || text.find('/') != std::string::npos) return name.file();

  // The user's file comes first, so that a later release may add a part of the same name. A scenario may bear it too.
  std::error_code error;
  for (const char* folder : {"", "parts"}) {
    std::filesystem::path own = name.folder() / folder / (text + ".yaml");
    if (is_regular_file(own, error) && read_yaml(own, name.place()).find("model") != nullptr) return own;
  }
  std::filesystem::path built_in = data_folder() / "parts" / (lower_case(text) + ".yaml");
  if (is_regular_file(built_in, error)) return built_in;
  name.fail(fmt::format("unknown part {}; {}", in_quotes(text), suggestion(text, parts_of(models))));
}

}  // namespace

bool is_fitted(const Field& field) { return field && !field.is_word("none"); }

const PartFile& PartShelf::take(const Field& name, const std::vector<std::string>& models) {
  const PartCache::key_type key{conditions, name.folder().string(), name.text()};
  auto found = cache_.find(key);
  if (found == cache_.end()) {
    const std::filesystem::path path = locate_part(name, models);
    found = cache_.emplace(key, std::pair{path, read_part_file(path, conditions, name.place())}).first;
    add_missing_figures(found->second.second, conditions);
  }
  const auto& [path, file] = found->second;
  name.names_file(path);
  const Part& part = file.part;
  if (!models.empty() && std::find(models.begin(), models.end(), part.model) == models.end()) {
    name.fail(fmt::format("the model of part '{}' is '{}', and this needs '{}'; {}", part.name, part.model,
                          fmt::join(models, "' or '"), suggestion("", parts_of(models))));
  }
  return file;
}

NodeParts::NodeParts(const Field& node, PartShelf& shelf)
    : node_(node.key()), figures_(node[kFigureOverrides.figures]), shelf_(shelf) {}

void NodeParts::apply_overrides(PartFile& file, const Field& map, const std::string& prefix) const {
  const std::vector<std::string> names = overridable_names(file.part, prefix);
  for (const Field& value : map.dotted_entries(names, figure_key(), is_figure_in_full)) {
    override_figure(file, value.key().substr(prefix.size()), value, shelf_.conditions);
  }
}

Part NodeParts::choose(const Field& field, const std::string& component, std::string_view model,
                       std::string_view fallback) {
  return choose_among(field, component, model.empty() ? std::vector<std::string>{} : std::vector{std::string(model)},
                      fallback);
}

Part NodeParts::choose_among(const Field& field, const std::string& component, const std::vector<std::string>& models,
                             std::string_view fallback) {
  Field name = field;
  if (!field && !fallback.empty()) {
    name = field.otherwise(fallback);
  } else if (!field.is_scalar()) {
    name = fallback.empty() ? field.require(part_keys().part) : field.get(part_keys().part, fallback);
  }
  PartFile file = shelf_.take(name, models);
  if (field.is_map()) apply_overrides(file, field, "");
  if (figures_) apply_overrides(file, figures_, component + '.');

  const auto note_gap = [&](const std::string& condition, const std::vector<std::string>& figures) {
    if (figures.empty()) return;
    shelf_.gaps.push_back({node_, component_in_results(component), file.part.name, condition, figures});
  };
  note_gap("corner: max", file.without_worst_case);
  const Conditions& conditions = shelf_.conditions;
  note_gap(conditions.steady()
               ? fmt::format("temperature: {:g} degC", conditions.celsius)
               : fmt::format("temperature: {:g} to {:g} degC", conditions.lowest_celsius, conditions.highest_celsius),
           file.without_temperature);
  return adopt(std::move(file.part), component);
}

Part NodeParts::adopt(Part part, const std::string& component) {
  for (Figure& figure : part.figures.edit()) {
    figure.key = component + '.' + figure.name;
    if (shelf_.end) figure = at_end(figure, *shelf_.end, part.model);
  }
  return chosen_.emplace_back(std::move(part));
}

std::vector<std::string> NodeParts::figures_left_out() const {
  std::vector<std::string> keys;
  for (const Part& part : chosen_) {
    for (const Figure& figure : part.figures) {
      if (!can_be_repriced(figure, part.model) && !range_of(figure).exact()) keys.push_back(figure.key);
    }
  }
  return keys;
}

}  // namespace motevp
