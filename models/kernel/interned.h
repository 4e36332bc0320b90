#pragma once

#include <set>
#include <string>
#include <string_view>

namespace motevp {

// The one copy of a text that every node would otherwise hold. It lasts as long as the process.
inline const std::string& interned(std::string_view text) {
  static std::set<std::string, std::less<>> all;
  const auto found = all.find(text);
  return found != all.end() ? *found : *all.emplace(text).first;
}

}  // namespace motevp
