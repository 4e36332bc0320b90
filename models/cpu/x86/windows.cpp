#include "models/cpu/x86/windows.h"

#include <algorithm>

#include "models/cpu/engine/cpu.h"
#include "models/cpu/isa/semantics.h"

namespace motevp::cpu {
namespace {

constexpr uint32_t kAroundStack = 1;  // the other windows are named by their first address

bool covers(const Window& window, uint32_t address) { return address - window.first < window.room[0]; }

}  // namespace

unsigned transfer_bytes(const Instruction& i) {
  if (within(i.kind, Kind::kLoadDual, Kind::kStoreDual)) return 8;
  if (within(i.kind, Kind::kLoadMultiple, Kind::kStoreMultiple) || is_float(i.kind)) return 4 * i.amount;
  return transfer_unit(i);
}

Windows::Windows(Cpu& cpu, std::vector<WindowKind>& kinds) : cpu_(cpu), memory_(cpu.memory()), kinds_(kinds) {}

std::optional<Windows::Found> Windows::around(uint32_t address) {
  const std::optional<Region> region = cpu_.open_region(address);
  if (!region) return std::nullopt;
  const uint32_t first = (std::max(region->first, region->writable ? kLowestWritable : 0) + 3) & ~3u;
  uint32_t end = (region->last + 1) & ~3u;
  const FlashTiming& flash = cpu_.flash().timing;
  if (!region->writable && PackedCache::is_last_line(end - 1)) end = (end - 1) & -PackedCache::kLineBytes;
  if (address < first || address >= end) return std::nullopt;

  const auto in_flash = [&](uint32_t base) { return first >= base && end - base <= flash.size; };
  const auto meets_flash = [&](uint32_t base) { return end > base && first < uint64_t{base} + flash.size; };
  const bool waits = (cpu_.blocks().most_wait_states() != 0 || cpu_.flash().is_vims()) &&
                     (meets_flash(flash.base) || (flash.aliased_at_zero && meets_flash(0)));
  if (waits && (region->writable || !(in_flash(flash.base) || (flash.aliased_at_zero && in_flash(0))))) {
    return std::nullopt;
  }
  const uint32_t size = end - first;
  const bool has_stack = region->writable && cpu_.state().r[kSp] - first <= size;
  return Found{{{size, size / 2, size / 4}, region->offset, first},
               {memory_.region_at(address)->first, has_stack ? kAroundStack : first, region->writable, waits}};
}

uint8_t Windows::find(const MicroOp& op, uint32_t address) {
  const std::optional<Found> found = around(address);
  if (!found || (stores(op.kind) && !found->kind.writable)) return kIrregular;
  const WindowKind& wanted = found->kind;
  if (cpu_.flash().is_vims() && op.source != Source::kUnknown && wanted.waits != (op.source == Source::kFlash))
    return kIrregular;
  // The interpreter may have to do a branch all over again, so its reads must leave no trace in the cache.
  if (wanted.waits && may_branch(op) && op.kind != Kind::kTableBranch) return kIrregular;
  for (size_t index = kFirstWindow; index < kinds_.size(); ++index) {
    if (kinds_[index].is_like(wanted) && kinds_[index].name == wanted.name) return index;
  }
  if (kinds_.size() == AddressSpace::kWindows) return kIrregular;
  kinds_.push_back(wanted);
  return kinds_.size() - 1;
}

void Windows::observe(MicroOp& op) {
  if (op.kind == Kind::kFetchLine && op.window != kHasHit)
    op.window = cpu_.flash().has_code(op.imm) ? kHasHit : kAlwaysMissed;
  if (!accesses_memory(op.kind) || op.general || op.window == kIrregular) return;
  const uint32_t address = transfer_address(cpu_.state(), op);
  if (address % transfer_unit(op) != 0) {
    op.window = kIrregular;
  } else if (op.window == kUnseen || !covers((*this)[op.window], address)) {
    const uint8_t found = find(op, address);
    const bool agrees = op.window == kUnseen || kinds_[found].memory == kinds_[op.window].memory;
    op.window = agrees ? found : uint8_t{kIrregular};
  }
}

uint8_t Windows::expected(const MicroOp& op) {
  if (op.window != kUnseen) return op.window;
  if (op.source == Source::kFlash) return find(op, cpu_.flash().timing.base);
  return find(op, op.rn == kZero ? op.imm : cpu_.state().r[kSp] - 4);
}

bool Windows::open(uint8_t index, uint32_t address, uint32_t size) {
  const std::optional<Found> found = around(address);
  if (!found || !found->kind.is_like(kinds_[index])) return false;
  if (uint64_t{address} - found->window.first + size > found->window.room[0]) return false;
  for (size_t other = kFirstWindow; other < kinds_.size(); ++other) {
    const Window& window = memory_.window(other);
    const bool same_memory = kinds_[other].memory == found->kind.memory;
    if (window.room[0] != 0 && (window.offset == found->window.offset) != same_memory) return false;
  }
  memory_.open_window(index, found->window);
  return true;
}

void Windows::open_spare(uint32_t address) {
  if (address >> 29 == 2) return;  // the peripherals, whose way must stay short
  for (unsigned index = kFirstSpare; index < kFirstWindow; ++index) {
    if (covers(memory_.window(index), address)) return;
  }
  const std::optional<Found> found = around(address);
  if (found && found->kind.writable)
    memory_.open_window(kFirstSpare + spares_opened_++ % (kFirstWindow - kFirstSpare), found->window);
}

}  // namespace motevp::cpu
