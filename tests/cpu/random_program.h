// Seeded streams of random instructions that run to their end without a fault.
#pragma once

#include <array>
#include <random>
#include <vector>

#include "tests/cpu/rig.h"

namespace motevp::test {

struct RandomProgram {
  static constexpr uint32_t kData = Rig::kRam;  // every store lands here
  static constexpr uint32_t kDataBytes = 0x4000;

  // The code is for `address`, and ends with a BKPT.
  RandomProgram(std::mt19937& random, uint32_t address, bool with_float, cpu::Model for_model = cpu::Model::kM4);
  // Mostly loads and stores, close together, from kPointers and indexed by kIndices. The caller sets those, so it may
  // fault.
  static RandomProgram of_transfers(std::mt19937& random, uint32_t address, cpu::Model for_model);
  static constexpr std::array<uint8_t, 5> kPointers{0, 1, 2, 8, cpu::kSp};
  static constexpr std::array<uint8_t, 2> kIndices{3, 9};

  void load_into(Rig& rig) const;  // and calls start_in()
  void start_in(Rig& rig) const;   // leaves the core about to run it

  cpu::Model model;
  uint32_t entry;
  std::vector<uint16_t> code;
  std::array<uint32_t, 15> registers{};
  std::array<uint32_t, 32> singles{};
  uint32_t apsr;
  uint32_t fpscr;
  unsigned random_instructions = 0;  // without those that set up an address
  uint32_t stored_through = 0;       // a bit for each register that is the base of a store

  bool only_reads(unsigned base) const { return base != cpu::kSp && (stored_through >> base & 1) == 0; }
  uint32_t end() const { return entry + 2 * (code.size() - 1); }
};

}  // namespace motevp::test
