// The peripherals' registers that the CPU has lately used, and may reach again without the bus.
#pragma once

#include <array>

#include "models/bus/register_bank.h"

namespace motevp::cpu {

class KnownRegisters {
 public:
  // Null unless the register that holds `address` is known, and answers now.
  const DirectRegister* find(uint32_t address) const {
    const size_t slot = slot_of(address);
    return words_[slot] == address / 4 && known_[slot].bank->gate_is_open() ? &known_[slot] : nullptr;
  }
  void note(uint32_t address, DirectRegister direct) {
    if (direct.reg == nullptr) return;
    words_[slot_of(address)] = address / 4;
    known_[slot_of(address)] = direct;
  }
  void forget(uint32_t first, uint32_t last) {
    for (uint32_t& word : words_) word = word >= first / 4 && word <= last / 4 ? kNone : word;
  }

 private:
  static constexpr unsigned kBits = 8;
  static constexpr uint32_t kNone = ~uint32_t{0};

  static size_t slot_of(uint32_t address) { return address / 4 * 0x9e37'79b1U >> (32 - kBits); }

  std::array<uint32_t, 1 << kBits> words_ = [] {
    std::array<uint32_t, 1 << kBits> none{};
    none.fill(kNone);
    return none;
  }();
  std::array<DirectRegister, 1 << kBits> known_{};
};

}  // namespace motevp::cpu
