// The core alone, with memories and one scripted device around it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/cpu/engine/cpu.h"

namespace motevp::test {

class Rig : public cpu::Bus {
 public:
  static constexpr uint32_t kFlash = 0x0800'0000;  // also at zero
  static constexpr uint32_t kOtherRam = 0x1000'0000;
  static constexpr uint32_t kRam = 0x2000'0000;
  static constexpr uint32_t kDevice = 0x4000'0000;  // 1 KB that reads as the last word written
  static constexpr uint32_t kFlashBytes = 0x4'0000;
  static constexpr uint32_t kRamBytes = 0x2'0000;
  static constexpr Nanos kCycle = 100;
  static constexpr Hertz kRate{kNanosPerSecond / kCycle};
  // Of a region of the MPU.
  static constexpr uint32_t kNoAccess = 0, kFullAccess = 3 << 24, kReadOnly = 6 << 24, kExecuteNever = 1 << 28;

  explicit Rig(cpu::Model model = cpu::Model::kM4);

  // TI's flash, as the CC13x0 has it.
  static FlashTiming vims(bool cache, bool prefetch);

  // By default it translates each block at its first visit. False on a host that has no translator.
  bool translate(unsigned hot_visits = 0);
  void load_elf(const std::string& path);
  uint32_t symbol(const std::string& name) const;
  void put(uint32_t address, const void* data, size_t size);
  uint32_t word(uint32_t address);
  void set_word(uint32_t address, uint32_t value) { put(address, &value, sizeof value); }
  uint32_t reg(unsigned number) { return core.debug().read_register(number); }
  void set_reg(unsigned number, uint32_t value) { core.debug().write_register(number, value); }
  // Sets a region, and turns the MPU on with the default map behind it.
  void protect(unsigned region, uint32_t base, unsigned log2_size, uint32_t attributes);

  // Resets the core, and leaves it before the instruction at `entry`, with the FPU on.
  void start(uint32_t entry);
  void run_for(uint64_t cycles);
  // Runs until a BKPT has been executed, and returns the core's cycles before it. Throws if none comes.
  uint64_t run_to_bkpt(uint64_t slice = 1000);

  bool transport(cpu::Direction direction, uint32_t address, uint8_t* data, unsigned size, Nanos& delay) override;
  size_t debug_transport(cpu::Direction direction, uint32_t address, uint8_t* data, size_t size) override;
  std::optional<cpu::Region> direct(uint32_t address) override;
  Nanos steady_until() const override { return steady_ ? kNever : 0; }

  Node node{"rig", 1};
  Clock clock{node.timeline, kRate};  // a BKPT stops it, until the next run
  Clock reference{node.timeline, kRate.scaled(1, 8)};
  std::vector<uint8_t> flash = std::vector<uint8_t>(kFlashBytes);
  std::vector<uint8_t> ram = std::vector<uint8_t>(kRamBytes);
  std::vector<uint8_t> other_ram = std::vector<uint8_t>(kRamBytes);
  cpu::Cpu core;

  std::function<void()> before_device;  // as other nodes run while this one is suspended in an access
  uint32_t device_word = 0;
  unsigned device_wait = 0;  // cycles
  Nanos device_touched = 0;
  bool device_is_steady = false;
  unsigned device_accesses = 0;
  unsigned sleeps = 0;

 private:
  std::string elf_;
  Nanos horizon_ = 0;
  bool steady_ = false;
  bool pause_at_reset_ = false;
  std::optional<uint64_t> bkpt_cycles_;
};

}  // namespace motevp::test
