// A node's firmware files, as a programmer would write them to the chip.
#pragma once

#include <functional>
#include <memory>

#include "models/kernel/results.h"
#include "platform/boards/firmware/elf_file.h"
#include "platform/boards/firmware/firmware_file.h"

namespace motevp {

// Every method that takes a place throws InputError at it.
class FirmwareImage {
 public:
  struct Chip {
    std::string name;
    uint32_t flash_base;  // where the chip boots
    uint32_t flash_size;
  };

  FirmwareImage(const std::vector<FirmwareFile>& files, Chip chip);

  const Chip& chip() const { return chip_; }
  // Of all the files, by address.
  const std::vector<Symbol>& symbols() const { return is_one_elf() ? files_.front().elf->symbols() : symbols_; }
  // Where several files have it, "app:main" is that of app.elf, and "2:main" that of the second file.
  const Symbol& symbol(std::string_view name, const Place& place) const;
  const Symbol* function_at(uint32_t address) const;
  std::string describe(uint32_t address) const;  // "main, main.c:12", or as much of it as is known
  std::pair<NumberKind, size_t> number_type(std::string_view name, const Place& place) const;  // and its size
  bool holds(std::string_view text) const;  // among the bytes that it loads
  const ElfFile* application() const;       // the last file, unless it is no ELF

  // These change an initialised global where it is stored, so start-up code copies the new value.
  void patch(std::string_view name, const void* bytes, size_t size, const Place& place);
  void set_number(std::string_view name, const std::string& text, const Place& place);

  // Returns false for bytes that lie outside the chip's memories.
  using Writer = std::function<bool(uint32_t address, const uint8_t* bytes, size_t size)>;
  // An application that is linked behind a boot loader, and comes without one, gets the least that will start it.
  void program(const Writer& write) const;
  uint64_t flash_needed() const;        // from the start of flash to the last byte, for an image that is all in flash
  bool linked_at_alias() const;         // at address zero, where this chip only mirrors its flash
  void report(Results& results) const;  // flash_bytes and ram_bytes

 private:
  struct File : FirmwareFile {
    std::shared_ptr<const ElfFile> elf;
    std::shared_ptr<const std::vector<Segment>> stored;  // shared with other nodes
    std::vector<Segment> patches;                        // this node's own, to write over those

    const std::vector<Segment>& segments() const { return *stored; }
    [[noreturn]] void refuse(const std::string& problem) const;
    void read(uint32_t flash_base);
    void parse(uint32_t flash_base);
  };
  struct Found {
    size_t file;
    const Symbol& symbol;
  };
  struct VectorTable {
    const File& file;
    uint32_t address;
    uint32_t stack;
    uint32_t reset;
  };

  bool is_one_elf() const { return files_.size() == 1 && files_.front().elf; }
  void check_overlaps() const;
  Found find(std::string_view name, const Place& place) const;
  bool holds_code_at(uint32_t address) const;
  std::optional<VectorTable> boot_table() const;
  VectorTable table_behind_loader(const Writer& write) const;
  void check(const VectorTable& table, const Writer& write) const;

  Chip chip_;
  std::string name_;  // for messages on all the files
  std::vector<File> files_;
  std::vector<Symbol> symbols_;  // unless it is one ELF
};

}  // namespace motevp
