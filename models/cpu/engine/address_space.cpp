#include "models/cpu/engine/address_space.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace motevp::cpu {
namespace {

// The host backs only the parts that are written.
HostOffset* map_tables(size_t entries) {
  const size_t bytes = entries * sizeof(HostOffset);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_NOHUGEPAGE
  madvise(memory, bytes, MADV_NOHUGEPAGE);
#endif
  return static_cast<HostOffset*>(memory);
}

}  // namespace

AddressSpace::AddressSpace(Bus& bus, State& state) : bus_(bus), s_(state) {
  static HostOffset* const tables = map_tables(kTables * kPages);
  tables_ = tables;
  refused_.fill(~0u);
  point_at_tables();
}

AddressSpace::~AddressSpace() {
  if (owner == this) give_up_tables();
}

const Region* AddressSpace::region_at(uint32_t address) {
  if (refused(address)) return nullptr;
  const uint32_t granule = address >> kRefusalShift;
  bool near_memory = false;
  for (const Region& region : regions_) {
    if (region.covers(address, 1)) return &region;
    near_memory |= region.first >> kRefusalShift <= granule && granule <= region.last >> kRefusalShift;
  }
  const std::optional<Region> granted = bus_.direct(address);
  if (granted && granted->covers(address, 1)) {
    refused_.fill(~0u);
    return &regions_.emplace_back(*granted);
  }
  if (!near_memory) refused_[granule % refused_.size()] = granule;
  return nullptr;
}

void AddressSpace::forget(uint32_t first, uint32_t last) {
  const auto overlaps = [&](const Region& region) { return region.first <= last && first <= region.last; };
  regions_.erase(std::remove_if(regions_.begin(), regions_.end(), overlaps), regions_.end());
  refused_.fill(~0u);
  close_pages();
}

std::optional<uint16_t> AddressSpace::halfword_at(uint32_t address) {
  const Region* region = region_at(address);
  if (region != nullptr && region->covers(address, 2)) return read_host<uint16_t>(region->offset, address);
  std::array<uint8_t, 2> bytes{};
  if (bus_.debug_transport(Direction::kRead, address, bytes.data(), 2) != 2) return std::nullopt;
  return bytes[0] | bytes[1] << 8;
}

void AddressSpace::point_at_tables() {
  s_.readable = pages(kReadable);
  s_.waiting = pages(kWaiting);
  hide_writable_pages(hiding_);
}

void AddressSpace::take_tables() {
  if (owner != nullptr) owner->give_up_tables();
  owner = this;
  for (const Page& page : open_) *page.entry = page.offset;
  point_at_tables();
}

void AddressSpace::give_up_tables() {
  for (const Page& page : open_) *page.entry = 0;
  owner = nullptr;
  point_at_tables();
}

void AddressSpace::open_page(Table table, uint32_t address, HostOffset offset) {
  if (owner != this) take_tables();
  HostOffset& entry = tables_[table * kPages + (address >> kPageShift)];
  if (entry == offset) return;
  entry = offset;
  open_.push_back({&entry, offset});
}

void AddressSpace::close_pages() {
  if (owner == this) {
    for (const Page& page : open_) *page.entry = 0;
  }
  open_.clear();
  close_windows();
}

void AddressSpace::open_window(unsigned index, const Window& window) {
  windows_[index] = window;
  windows_in_use_ = std::max(windows_in_use_, index + 1);
}

void AddressSpace::close_windows() {
  for (unsigned index = 0; index < windows_in_use_; ++index) windows_[index].room = {};
  windows_in_use_ = 0;
}

}  // namespace motevp::cpu
