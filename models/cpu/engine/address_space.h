// The memories that the CPU reaches directly, and the page tables that let an engine do so inline.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "models/bus/register_bank.h"
#include "models/cpu/isa/state.h"
#include "models/kernel/pinned.h"
#include "models/kernel/time.h"

namespace motevp::cpu {

struct Region {
  uint32_t first;
  uint32_t last;
  HostOffset offset;
  bool writable;

  bool covers(uint32_t address, uint32_t size) const {
    return address >= first && uint64_t{address} + size - 1 <= last;
  }
};

enum class Direction { kRead, kWrite };

// The chip around the CPU.
class Bus {
 public:
  virtual ~Bus() = default;
  // False on a bus error. The access begins `delay` after the node's time, and it moves either on by its wait.
  virtual bool transport(Direction direction, uint32_t address, uint8_t* data, unsigned size, Nanos& delay) = 0;
  // Takes no time and has no side effect. Returns the number of bytes moved.
  virtual size_t debug_transport(Direction direction, uint32_t address, uint8_t* data, size_t size) = 0;
  virtual std::optional<Region> direct(uint32_t address) = 0;
  // Zero, unless the last transport() was a read that may be left out if it repeats before this time; see SteadyRead.
  virtual Nanos steady_until() const { return 0; }
  // The register that the last transport() went to, if that may be reached without the bus from now on.
  virtual DirectRegister direct_register(uint32_t /*address*/) { return {}; }
};

// A part of one memory that translated code reaches after one comparison. See x86/windows.h.
struct Window {
  std::array<uint64_t, 3> room;  // in bytes, halfwords and words; zero while it is closed
  HostOffset offset;
  uint32_t first;
};

// The process has one set of page tables, which belongs to the CPU that last opened a page. To the others every page
// is closed, until they open one and so get all of theirs back.
class AddressSpace : Pinned {
 public:
  enum Table { kReadable, kWritable, kWaiting, kClosed, kTables };
  static constexpr unsigned kWindows = 64;

  // It keeps the pointers to the tables in `state` up to date.
  AddressSpace(Bus& bus, State& state);
  ~AddressSpace();

  const Region* region_at(uint32_t address);  // null if only the bus reaches it; valid until the next call
  // True only if region_at() has already found no memory near `address`.
  bool refused(uint32_t address) const {
    return refused_[(address >> kRefusalShift) % refused_.size()] == address >> kRefusalShift;
  }
  void forget(uint32_t first, uint32_t last);
  std::optional<uint16_t> halfword_at(uint32_t address);  // as a debugger reads it

  void open_page(Table table, uint32_t address, HostOffset offset);
  void close_pages();  // and the windows
  void hide_writable_pages(bool hidden) {
    hiding_ = hidden;
    s_.writable = pages(hidden ? kClosed : kWritable);
  }

  const Window& window(unsigned index) const { return windows_[index]; }
  void open_window(unsigned index, const Window& window);
  void close_windows();

 private:
  static constexpr size_t kPages = size_t{1} << (32 - kPageShift);
  static constexpr unsigned kRefusalShift = 10;

  struct Page {
    HostOffset* entry;
    HostOffset offset;
  };

  const HostOffset* pages(Table table) const { return tables_ + (owner == this ? table : kClosed) * kPages; }
  void point_at_tables();
  void take_tables();
  void give_up_tables();

  static inline AddressSpace* owner = nullptr;

  Bus& bus_;
  State& s_;
  std::vector<Region> regions_;
  std::array<uint32_t, 256> refused_{};  // spares a peripheral the question at every access
  HostOffset* tables_;
  std::vector<Page> open_;
  bool hiding_ = false;
  unsigned windows_in_use_ = 0;
  std::array<Window, kWindows> windows_{};
};

}  // namespace motevp::cpu
