// The peripherals' registers that the CPU has lately used, and may reach again without the bus.
#pragma once

#include <array>

#include "models/bus/register_bank.h"

namespace motevp::cpu {

class KnownRegisters {
 public:
  // Null unless the register that holds `address` is known, and answers now.
  const DirectRegister* find(uint32_t address) const {
    const Entry& entry = entries_[slot_of(address)];
    return entry.word == address / 4 && entry.direct.gate->open() ? &entry.direct : nullptr;
  }
  void note(uint32_t address, const DirectRegister& direct) {
    if (direct.reg != nullptr) entries_[slot_of(address)] = {address / 4, direct};
  }
  void forget(uint32_t first, uint32_t last) {
    for (Entry& entry : entries_) {
      if (entry.word >= first / 4 && entry.word <= last / 4) entry = {};
    }
  }

 private:
  static constexpr unsigned kBits = 8;

  struct alignas(32) Entry {
    uint32_t word = ~uint32_t{0};  // its address, in words
    DirectRegister direct;
  };

  static size_t slot_of(uint32_t address) { return address / 4 * 0x9e37'79b1U >> (32 - kBits); }

  std::array<Entry, 1 << kBits> entries_;
};

}  // namespace motevp::cpu
