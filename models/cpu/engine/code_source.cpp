#include "models/cpu/engine/code_source.h"

#include <algorithm>

namespace motevp::cpu {
namespace {

const Region* read_only(AddressSpace& memory, uint32_t address, uint32_t size) {
  const Region* region = memory.region_at(address);
  return region != nullptr && !region->writable && region->covers(address, size) ? region : nullptr;
}

}  // namespace

std::optional<uint16_t> CodeSource::read(AddressSpace& memory, uint32_t address) {
  const std::optional<uint16_t> halfword = memory.halfword_at(address);
  if (!halfword) {
    if (std::find(absent_.begin(), absent_.end(), address) != absent_.end()) return std::nullopt;
    absent_.push_back(address);
    note_change(address);
    return std::nullopt;
  }
  const auto [found, added] = chunk_at_.try_emplace(address & -kChunkBytes, chunks_.size());
  if (added) chunks_.push_back({found->first});
  Chunk& chunk = chunks_[found->second];
  const size_t index = address % kChunkBytes / 2;
  if (chunk.masks[index] == 0) {
    note_change(address);
    chunk.version = version_;
    chunk.halfwords[index] = *halfword;
    chunk.masks[index] = 0xffff;
  }
  return halfword;
}

void CodeSource::note_change(uint32_t address) {
  ++version_;
  lowest_ = std::min(lowest_, address);
  highest_ = std::max(highest_, address + 1);
}

bool CodeSource::is_in(AddressSpace& memory, uint64_t since) const {
  if (since == version_) return true;
  return std::all_of(chunks_.begin(), chunks_.end(),
                     [&](const Chunk& chunk) { return chunk.version <= since || chunk.is_in(memory); }) &&
         std::none_of(absent_.begin(), absent_.end(), [&](uint32_t address) { return memory.halfword_at(address); });
}

// Each write to flash brings a CPU here for all of its code, so the first loop is one that the compiler can vectorise.
bool CodeSource::Chunk::is_in(AddressSpace& memory) const {
  if (const Region* whole = read_only(memory, address, kChunkBytes)) {
    const HostOffset start = whole->offset + address;
    uint16_t difference = 0;
    for (size_t i = 0; i < masks.size(); ++i)
      difference |= (read_host<uint16_t>(start + 2 * i, 0) ^ halfwords[i]) & masks[i];
    return difference == 0;
  }
  for (uint32_t i = 0; i < masks.size(); ++i) {
    const uint32_t at = address + 2 * i;
    if (masks[i] != 0 && (read_only(memory, at, 2) == nullptr || memory.halfword_at(at) != halfwords[i])) return false;
  }
  return true;
}

}  // namespace motevp::cpu
