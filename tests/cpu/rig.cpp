#include "tests/cpu/rig.h"

#include <elf.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "models/cpu/engine/translator.h"
#include "tests/support/files.h"

namespace motevp::test {
namespace {

template <typename T>
T record_at(const std::string& file, size_t offset) {
  T record{};
  file.copy(reinterpret_cast<char*>(&record), sizeof record, offset);
  return record;
}

}  // namespace

Rig::Rig(cpu::Model model) : core(node, clock, reference, *this, {model}) {
  core.slept.connect([this](bool /*deep*/) { ++sleeps; });
  core.wake_requested.connect([this] { core.resume(0); });
  core.reset_requested.connect([this] {
    core.hold_in_reset();
    core.release_reset();
  });
  core.debug().was_reset.connect([this] {
    if (std::exchange(pause_at_reset_, false)) clock.retune({});
  });
  core.debug().on_bkpt = [this] {
    bkpt_cycles_ = core.cycles();
    clock.retune({});
  };
  set_word(kFlash, kRam + kRamBytes);
}

FlashTiming Rig::vims(bool cache, bool prefetch) {
  FlashTiming timing{kFlash, kFlashBytes, false, 2, prefetch, cache};
  timing.line_bytes = 8;
  timing.design = FlashTiming::Design::kVims;
  return timing;
}

bool Rig::translate(unsigned hot_visits) {
  std::unique_ptr<cpu::Engine> translator = cpu::make_translator(core, hot_visits);
  if (!translator) return false;
  core.set_engine(std::move(translator));
  return true;
}

void Rig::load_elf(const std::string& path) {
  elf_ = read_file(path);
  const auto header = record_at<Elf32_Ehdr>(elf_, 0);
  for (unsigned i = 0; i < header.e_phnum; ++i) {
    const auto segment = record_at<Elf32_Phdr>(elf_, header.e_phoff + i * sizeof(Elf32_Phdr));
    if (segment.p_type == PT_LOAD) put(segment.p_paddr, elf_.data() + segment.p_offset, segment.p_filesz);
  }
}

uint32_t Rig::symbol(const std::string& name) const {
  const auto header = record_at<Elf32_Ehdr>(elf_, 0);
  const auto section = [&](unsigned i) { return record_at<Elf32_Shdr>(elf_, header.e_shoff + i * sizeof(Elf32_Shdr)); };
  for (unsigned i = 0; i < header.e_shnum; ++i) {
    const Elf32_Shdr table = section(i);
    for (size_t at = 0; table.sh_type == SHT_SYMTAB && at < table.sh_size; at += sizeof(Elf32_Sym)) {
      const auto entry = record_at<Elf32_Sym>(elf_, table.sh_offset + at);
      if (name == &elf_[section(table.sh_link).sh_offset + entry.st_name]) return entry.st_value & ~1u;
    }
  }
  throw std::out_of_range("no symbol " + name);
}

void Rig::put(uint32_t address, const void* data, size_t size) {
  if (core.debug().write_memory(address, static_cast<const uint8_t*>(data), size) != size) {
    throw std::out_of_range("no memory there");
  }
}

uint32_t Rig::word(uint32_t address) {
  uint32_t value = 0;
  core.debug().read_memory(address, reinterpret_cast<uint8_t*>(&value), sizeof value);
  return value;
}

void Rig::protect(unsigned region, uint32_t base, unsigned log2_size, uint32_t attributes) {
  set_word(0xe000'ed9c, base | 16 | region);
  set_word(0xe000'eda0, attributes | (log2_size - 1) << 1 | 1);
  set_word(0xe000'ed94, 5);
}

void Rig::start(uint32_t entry) {
  core.hold_in_reset();
  core.release_reset();
  pause_at_reset_ = true;
  while (pause_at_reset_ && !node.halt_reason()) run_for(16);
  set_reg(cpu::kXpsr, 1u << 24);
  set_reg(cpu::kDebugPc, entry);
  set_word(0xe000'ed88, 0x00f0'0000);  // CPACR
}

uint64_t Rig::run_to_bkpt(uint64_t slice) {
  bkpt_cycles_.reset();
  for (unsigned slices = 0; !bkpt_cycles_ && slices < 1000; ++slices) run_for(slice);
  if (!bkpt_cycles_) throw std::runtime_error("no BKPT: " + node.halt_reason().value_or(Halt{}).cause);
  return *bkpt_cycles_;
}

void Rig::run_for(uint64_t cycles) {
  if (!clock.running()) clock.retune(kRate);
  horizon_ += cycles * kCycle;
  node.timeline.run_until(horizon_);
  if (!clock.running()) horizon_ = node.now();
}

bool Rig::transport(cpu::Direction direction, uint32_t address, uint8_t* data, unsigned size, Nanos& delay) {
  if (address - kDevice >= 1024) return false;
  if (before_device) before_device();
  auto* stored = reinterpret_cast<uint8_t*>(&device_word) + address % 4;
  direction == cpu::Direction::kRead ? std::copy_n(stored, size, data) : std::copy_n(data, size, stored);
  device_touched = node.now();
  ++device_accesses;
  steady_ = device_is_steady && direction == cpu::Direction::kRead;
  delay += device_wait * kCycle;
  return true;
}

size_t Rig::debug_transport(cpu::Direction direction, uint32_t address, uint8_t* data, size_t size) {
  if (direction == cpu::Direction::kRead || address - kFlash >= kFlashBytes) return 0;
  std::copy_n(data, size, &flash[address - kFlash]);
  core.invalidate(0, kFlash + kFlashBytes - 1);
  return size;
}

std::optional<cpu::Region> Rig::direct(uint32_t address) {
  const std::pair<uint32_t, std::vector<uint8_t>*> memories[] = {
      {0, &flash}, {kFlash, &flash}, {kOtherRam, &other_ram}, {kRam, &ram}};
  for (const auto& [base, bytes] : memories) {
    if (address - base >= bytes->size()) continue;
    const auto last = static_cast<uint32_t>(base + bytes->size() - 1);
    return cpu::Region{base, last, reinterpret_cast<uintptr_t>(bytes->data()) - base, bytes != &flash};
  }
  return std::nullopt;
}

}  // namespace motevp::test
