// The memory of translated code, and the tables through which one block finds the next.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "models/cpu/engine/flash.h"
#include "models/kernel/pinned.h"

namespace motevp::cpu {

// A page of code is writable only while add() fills it, and then it is not executable. Blocks are chained through
// data, so code is never patched.
class CodeArena : Pinned {
 public:
  struct Target {
    uint64_t address;  // with its Thumb bit
    uintptr_t code;
  };
  static constexpr uint32_t kTargets = 1 << 16;

  explicit CodeArena(size_t cpus);  // in the process
  ~CodeArena();

  bool usable() const { return tables_ != nullptr; }
  bool nearly_full() const;
  uintptr_t next() const { return code_ + used_; }
  bool add(const uint8_t* bytes, size_t size);  // at next(); false if the host refuses

  // Where a jump to the Position with this key goes. A new one holds zero.
  uintptr_t& link(uint64_t key);
  void add_target(unsigned mode, uint32_t address, uintptr_t code) {
    tables_->targets[mode * kTargets + address / 2 % kTargets] = {address, code};
  }
  // For indirect branches in that mode of the flash, by address / 2.
  const Target* targets(unsigned mode) const { return &tables_->targets[size_t{mode} * kTargets]; }

 private:
  struct Tables {
    std::array<Target, size_t{Flash::kModes} * kTargets> targets;
    std::array<uintptr_t, 1 << 17> links;
  };

  Tables* tables_ = nullptr;
  uintptr_t code_ = 0;
  size_t used_ = 0;
  std::unordered_map<uint64_t, uintptr_t*> links_;
};

}  // namespace motevp::cpu
