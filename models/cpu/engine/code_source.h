// The bytes that blocks were decoded from. A CPU may run those blocks only if its own memory holds the same.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "models/cpu/engine/address_space.h"

namespace motevp::cpu {

class CodeSource {
 public:
  // Reads a halfword that must stay as it is, or stay absent.
  std::optional<uint16_t> read(AddressSpace& memory, uint32_t address);

  // Grows with each halfword that read() had not seen before.
  uint64_t version() const { return version_; }
  // Whether all that was read after version `since` is the same in this memory, and cannot be stored to there.
  bool is_in(AddressSpace& memory, uint64_t since) const;
  bool overlaps(uint32_t first, uint32_t last) const { return first <= highest_ && last >= lowest_; }

 private:
  static constexpr uint32_t kChunkBytes = 256;

  struct Chunk {
    uint32_t address = 0;
    uint64_t version = 0;  // of its last change
    std::array<uint16_t, kChunkBytes / 2> halfwords{};
    std::array<uint16_t, kChunkBytes / 2> masks{};  // all ones for those that have been read

    bool is_in(AddressSpace& memory) const;
  };

  void note_change(uint32_t address);

  std::vector<Chunk> chunks_;
  std::unordered_map<uint32_t, size_t> chunk_at_;
  std::vector<uint32_t> absent_;
  uint64_t version_ = 0;
  uint32_t lowest_ = ~0u;
  uint32_t highest_ = 0;
};

}  // namespace motevp::cpu
