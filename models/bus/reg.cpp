#include "models/bus/reg.h"

#include "models/kernel/interned.h"

namespace motevp {

Reg::Reg(std::string_view name, uint32_t offset) : name_(&interned(name)), offset_(offset) {}

Reg::Hooks& Reg::hooks() {
  if (!hooks_) hooks_ = std::make_unique<Hooks>();
  return *hooks_;
}

}  // namespace motevp
