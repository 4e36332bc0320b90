// Ranges of memory that translated code reaches after one comparison, and which of them each transfer tends to use.
//
// A window stays with one memory, in every CPU that shares the code. Each has its own Window, which covers as much of
// that memory as the MPU and the watchpoints leave open, closes whenever the pages do, and is opened again by the first
// transfer that needs it.
#pragma once

#include <optional>
#include <vector>

#include "models/cpu/engine/address_space.h"
#include "models/cpu/engine/block.h"

namespace motevp::cpu {

// What translated code may assume of a window. Two that are open have the same HostOffset only in the same memory.
struct WindowKind {
  uint32_t memory;  // its first address
  uint32_t name;    // tells the windows on one memory apart
  bool writable;
  bool waits;  // a read goes through Flash::read()

  bool is_like(const WindowKind& other) const {
    return memory == other.memory && writable == other.writable && waits == other.waits;
  }
};

// The other values of MicroOp::window are indices.
enum Habit : uint8_t {
  kUnseen,
  kIrregular,  // a transfer that needs the page tables
  // The MPU may split a page, which then stays closed. An irregular transfer tries these, which go to any writable
  // memory.
  kFirstSpare,
  kFirstWindow = kFirstSpare + 4
};
// Those of a kFetchLine, after kUnseen.
enum FetchHabit : uint8_t { kHasHit = 1, kAlwaysMissed };

// Bytes that a transfer moves, in units of transfer_unit().
unsigned transfer_bytes(const Instruction& i);
inline unsigned transfer_unit(const Instruction& i) {
  return within(i.kind, Kind::kLoad, Kind::kStore) || i.kind == Kind::kTableBranch ? i.width : 4;
}

class Windows {
 public:
  // No writable window starts below this, so that adding an instruction's offset to its base never wraps into one.
  static constexpr uint32_t kLowestWritable = 0x2000;

  // `kinds` is shared, and starts with kFirstWindow entries that mean nothing.
  Windows(Cpu& cpu, std::vector<WindowKind>& kinds);

  const WindowKind& kind(uint8_t index) const { return kinds_[index]; }
  const Window& operator[](uint8_t index) const { return memory_.window(index); }
  // Notes the habit of a micro-op that is about to run.
  void observe(MicroOp& op);
  // The window that a transfer will probably use, or kIrregular.
  uint8_t expected(const MicroOp& op);
  // Moves a window over these bytes. False if they are elsewhere, or not open.
  bool open(uint8_t index, uint32_t address, uint32_t size);
  void open_spare(uint32_t address);

 private:
  struct Found {
    Window window;
    WindowKind kind;
  };

  std::optional<Found> around(uint32_t address);
  uint8_t find(const MicroOp& op, uint32_t address);

  Cpu& cpu_;
  AddressSpace& memory_;
  std::vector<WindowKind>& kinds_;
  unsigned spares_opened_ = 0;
};

}  // namespace motevp::cpu
