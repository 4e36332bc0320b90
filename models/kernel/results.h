#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

namespace motevp {

// A tree of results in plain SI units, in the order that they were added. It becomes results.json.
class Results {
 public:
  struct Array {};
  // An object holds std::monostate, and an array holds Array: both have children.
  using Value = std::variant<std::monostate, Array, std::nullptr_t, bool, int64_t, double, std::string>;

  Results& operator[](std::string_view key);  // adds the child if there is none
  Results& add(std::string_view key);         // the same with no search, for a key that is known to be new
  Results& append();                          // makes this an array, and adds an element
  void make_array() { value_ = Array{}; }

  template <typename T>
  void set(const T& value) {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      value_ = static_cast<int64_t>(value);
    } else if constexpr (std::is_convertible_v<T, std::string_view> && !std::is_null_pointer_v<T>) {
      value_ = std::string(std::string_view(value));
    } else {
      value_ = value;
    }
  }

  const std::string& key() const { return key_; }
  const Value& value() const { return value_; }
  const std::list<Results>& children() const { return children_; }

  // Follows a dotted path, in which a key may itself hold dots. Null if there is nothing at it.
  const Results* find(std::string_view path) const;
  bool is_number() const;
  // These throw std::out_of_range when the path holds nothing of that type.
  double number(std::string_view path = {}) const;
  const std::string& text(std::string_view path = {}) const;

 private:
  std::string key_;
  Value value_;
  std::list<Results> children_;
};

}  // namespace motevp
