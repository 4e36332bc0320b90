// Puts a FirmwareImage in the chip's memories, and checks that the chip can boot from it.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "platform/boards/firmware/firmware_image.h"

namespace motevp {
namespace {

constexpr uint32_t kTableAlignment = 128;      // VTOR has no lower bits
constexpr size_t kTableStart = 8;              // the stack, and the reset vector
constexpr uint32_t kSramRegion = 0x2000'0000;  // of the architecture. Below it, other chips have their flash
constexpr uint32_t kLongestHeader = 4096;      // that a boot loader wants before the table, as MCUboot does

uint64_t end_of(const Segment& segment) { return uint64_t{segment.load_address} + segment.bytes.size(); }

uint32_t word_at(const Segment& segment, uint32_t address) {
  uint32_t word = 0;
  std::memcpy(&word, segment.bytes.data() + (address - segment.load_address), sizeof word);
  return word;
}

// Writing nothing asks whether the memory is there.
bool has_memory_at(uint32_t address, const FirmwareImage::Writer& write) {
  const uint8_t nothing = 0;
  return write(address, &nothing, 0);
}

// What every boot loader ends with. It lies just below `end`, so that the chip's other vectors stay erased.
void write_least_loader(uint32_t flash_base, uint32_t end, uint32_t table, uint32_t stack,
                        const FirmwareImage::Writer& write) {
  constexpr uint32_t kVtor = 0xe000'ed08;
  const uint32_t code[] = {0x4903'4802,  // ldr r0, =table; ldr r1, =VTOR
                           0x6840'6008,  // str r0, [r1]; ldr r0, [r0, #4]
                           0xbf00'4700,  // bx r0; nop
                           table, kVtor};
  const uint32_t entry = end - sizeof code;
  const uint32_t vectors[] = {stack, entry | 1};
  write(entry, reinterpret_cast<const uint8_t*>(code), sizeof code);
  write(flash_base, reinterpret_cast<const uint8_t*>(vectors), sizeof vectors);
}

}  // namespace

// Two files may hold the same bytes, as a CC13x0's loader and application each may hold the chip's configuration.
void FirmwareImage::check_overlaps() const {
  for (auto later = files_.begin(); later != files_.end(); ++later) {
    for (auto earlier = files_.begin(); earlier != later; ++earlier) {
      for (const Segment& one : earlier->segments()) {
        for (const Segment& other : later->segments()) {
          const uint32_t first = std::max(one.load_address, other.load_address);
          const uint64_t end = std::min(end_of(one), end_of(other));
          if (first >= end || std::memcmp(&one.bytes[first - one.load_address],
                                          &other.bytes[first - other.load_address], end - first) == 0) {
            continue;
          }
          later->refuse(
              fmt::format("would overwrite '{}' from {:#010x} to {:#010x}; link it behind that one, or give a raw "
                          "binary its place, as in {{file: app.bin, address: {:#010x}}}",
                          earlier->name, first, end - 1, chip_.flash_base + chip_.flash_size / 8));
        }
      }
    }
  }
}

void FirmwareImage::program(const Writer& write) const {
  for (const File& file : files_) {
    for (const Segment& segment : file.segments()) {
      if (write(segment.load_address, segment.bytes.data(), segment.bytes.size())) continue;
      file.refuse(fmt::format(
          "does not fit the {}: it puts {} bytes at {:#010x}, and the flash is {} KB at {:#010x}; it may be built for "
          "another chip, so check its linker script and `board`",
          chip_.name, segment.bytes.size(), segment.load_address, chip_.flash_size / 1024, chip_.flash_base));
    }
    for (const Segment& patch : file.patches) write(patch.load_address, patch.bytes.data(), patch.bytes.size());
  }
  if (const std::optional<VectorTable> table = boot_table()) return check(*table, write);
  const VectorTable table = table_behind_loader(write);
  const bool in_ram = table.address - chip_.flash_base >= chip_.flash_size;
  write_least_loader(chip_.flash_base, in_ram ? chip_.flash_base + kLongestHeader : table.address, table.address,
                     table.stack, write);
}

uint64_t FirmwareImage::flash_needed() const {
  uint64_t needed = 0;
  for (const File& file : files_) {
    for (const Segment& segment : file.segments()) {
      needed = std::max<uint64_t>(needed, uint64_t{segment.load_address - chip_.flash_base} + segment.bytes.size());
    }
  }
  return needed;
}

std::optional<FirmwareImage::VectorTable> FirmwareImage::boot_table() const {
  for (const File& file : files_) {
    for (const Segment& segment : file.segments()) {
      const uint32_t at = segment.load_address;
      if ((at != chip_.flash_base && at != 0) || segment.bytes.size() < kTableStart) continue;
      return VectorTable{file, at, word_at(segment, at), word_at(segment, at + 4)};
    }
  }
  return std::nullopt;
}

bool FirmwareImage::linked_at_alias() const {
  const std::optional<VectorTable> table = boot_table();
  return table && table->reset - chip_.flash_base >= chip_.flash_size && table->reset < chip_.flash_size;
}

bool FirmwareImage::holds_code_at(uint32_t address) const {
  return std::any_of(files_.begin(), files_.end(), [address](const File& file) {
    return std::any_of(file.segments().begin(), file.segments().end(),
                       [address](const Segment& each) { return address - each.load_address < each.bytes.size(); });
  });
}

// The lowest table in the flash whose stack is in RAM, and whose reset vector leads to Thumb code. Firmware that has
// nothing in the flash is linked for a debugger to load, and has its table in RAM.
FirmwareImage::VectorTable FirmwareImage::table_behind_loader(const Writer& write) const {
  const auto in_flash = [this](uint32_t address) { return address - chip_.flash_base < chip_.flash_size; };
  const bool uses_flash = std::any_of(files_.begin(), files_.end(), [&](const File& file) {
    return std::any_of(file.segments().begin(), file.segments().end(), [&](const Segment& each) {
      return in_flash(each.load_address) || each.load_address < chip_.flash_size;
    });
  });
  std::optional<VectorTable> lowest;
  for (const File& file : files_) {
    for (const Segment& segment : file.segments()) {
      const uint32_t start = segment.load_address;
      if (uses_flash ? !in_flash(start) : start < kSramRegion) continue;
      for (uint32_t at = (start + kTableAlignment - 1) / kTableAlignment * kTableAlignment;
           at + kTableStart <= end_of(segment) && at - start <= kLongestHeader; at += kTableAlignment) {
        const VectorTable table{file, at, word_at(segment, at), word_at(segment, at + 4)};
        const bool has_stack = table.stack % 4 == 0 && !in_flash(table.stack - 4) && table.stack > chip_.flash_size &&
                               has_memory_at(table.stack - 4, write);
        if (!has_stack || table.reset % 2 == 0 || !holds_code_at(table.reset)) continue;
        if (!lowest || at < lowest->address) lowest.emplace(table);
      }
    }
  }
  if (lowest) return *lowest;
  files_.front().refuse(
      fmt::format("has no vector table at {:#010x}, where the {} boots, nor further on in its flash; it may be built "
                  "for another chip, so check its linker script",
                  chip_.flash_base, chip_.name));
}

void FirmwareImage::check(const VectorTable& table, const Writer& write) const {
  if (!table.file.elf && !holds_code_at(table.reset) && !holds_code_at(table.reset + chip_.flash_base)) {
    table.file.refuse(
        fmt::format("starts at {:#010x}, where it puts no code on the {}; it may be built for another chip, so check "
                    "its linker script. A raw binary that runs behind a boot loader needs its place, as in "
                    "'firmware: {{file: app.bin, address: {:#010x}}}'",
                    table.reset, chip_.name, chip_.flash_base + chip_.flash_size / 8));
  }
  if (table.reset % 2 == 0) {
    table.file.refuse(
        fmt::format("starts at {:#010x}, which lacks the Thumb bit; it may be built for another chip than a "
                    "Cortex-M, so build it with -mcpu=cortex-m4 -mthumb, and put the vector table first",
                    table.reset));
  }
  // Start-up code may set a stack that the table leaves at zero.
  if (table.stack != 0 && !has_memory_at(table.stack - 4, write)) {
    table.file.refuse(
        fmt::format("has its stack at {:#010x}, where the {} has no RAM; it may be built for another chip, so check "
                    "its linker script and `board`",
                    table.stack, chip_.name));
  }
}

}  // namespace motevp
