#include "models/bus/reg.h"

#include <unordered_set>

namespace motevp {

Reg::Reg(std::string name, uint32_t offset) : offset_(offset) {
  static std::unordered_set<std::string> names;
  name_ = &*names.insert(std::move(name)).first;
}

Reg::Hooks& Reg::hooks() {
  if (!hooks_) hooks_ = std::make_unique<Hooks>();
  return *hooks_;
}

}  // namespace motevp
