#include "models/bus/register_bank.h"

#include <algorithm>
#include <stdexcept>

namespace motevp {
namespace {

bool lies_before(const std::unique_ptr<Reg>& each, uint64_t offset) { return each->offset() < offset; }

}  // namespace

Reg& RegisterBank::reg(std::string_view name, uint32_t offset) {
  if (offset % 4 != 0 || find(offset) != nullptr)
    throw std::logic_error("bad offset for register " + std::string(name));
  const auto place = std::lower_bound(regs_.begin(), regs_.end(), offset, lies_before);
  return **regs_.insert(place, std::make_unique<Reg>(name, offset));
}

void RegisterBank::keep(std::initializer_list<uint32_t> offsets) {
  for (const uint32_t offset : offsets) reg("", offset).writable().traits_ = Reg::kKept;
}

Reg* RegisterBank::find(uint64_t offset) const {
  const uint64_t word = offset / 4;
  if (word < regs_.size() && regs_[word]->offset() == 4 * word) return regs_[word].get();  // as in a bank with no gaps
  const auto found = std::lower_bound(regs_.begin(), regs_.end(), 4 * word, lies_before);
  return found != regs_.end() && (*found)->offset() == 4 * word ? found->get() : nullptr;
}

}  // namespace motevp
