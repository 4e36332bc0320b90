#include "models/kernel/results.h"

#include <stdexcept>

namespace motevp {

Results& Results::operator[](std::string_view key) {
  for (Results& child : children_) {
    if (child.key_ == key) return child;
  }
  return add(key);
}

Results& Results::add(std::string_view key) {
  Results& child = children_.emplace_back();
  child.key_ = key;
  return child;
}

Results& Results::append() {
  make_array();
  return children_.emplace_back();
}

const Results* Results::find(std::string_view path) const {
  if (path.empty()) return this;
  for (const Results& child : children_) {
    const size_t length = child.key_.size();
    if (path.substr(0, length) != child.key_) continue;
    if (path.size() == length) return &child;
    if (path[length] != '.' || path.size() == length + 1) continue;
    if (const Results* found = child.find(path.substr(length + 1))) return found;
  }
  return nullptr;
}

bool Results::is_number() const {
  return std::holds_alternative<double>(value_) || std::holds_alternative<int64_t>(value_);
}

double Results::number(std::string_view path) const {
  const Results* found = find(path);
  if (found == nullptr || !found->is_number()) throw std::out_of_range("no number at '" + std::string(path) + "'");
  const auto* integer = std::get_if<int64_t>(&found->value_);
  return integer != nullptr ? static_cast<double>(*integer) : std::get<double>(found->value_);
}

const std::string& Results::text(std::string_view path) const {
  const Results* found = find(path);
  const auto* text = found != nullptr ? std::get_if<std::string>(&found->value_) : nullptr;
  if (text == nullptr) throw std::out_of_range("no text at '" + std::string(path) + "'");
  return *text;
}

}  // namespace motevp
