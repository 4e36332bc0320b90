// Blocks of micro-ops, and the contract of an engine that runs them. docs/translator.md explains it.
#pragma once

#include <vector>

#include "models/cpu/isa/instruction.h"
#include "models/cpu/system/mpu.h"

namespace motevp::cpu {

struct MicroOp;
using Handler = const MicroOp* (*)(State&, const MicroOp*);

// An instruction and its place in a block. It starts at cycle `State::cycles + start`, and the next micro-op says
// where it ends.
struct MicroOp : Instruction {
  Position at{};
  uint32_t landing = 0;  // the context at its target, if it branches
  uint32_t effort = 0;   // of the instructions before it
  uint16_t start = 0;
  // No micro-op of the block starts later than `State::cycles + horizon`, unless memory makes it wait. After such a
  // wait, an engine asks fits() again.
  uint16_t horizon = 0;
  uint8_t index = 0;        // instructions before it
  int8_t refill = 0;        // cycles, if it branches
  bool overlapped = false;  // costs one more cycle unless its HostOffset is State::last_memory
  bool timed = false;       // costs operand_cycles() more
  bool general = false;     // an engine must leave it to Cpu::execute()
  // What a load's cycles assume, if they depend on it. If that is wrong, Cpu::execute() leaves the block before it.
  Source source = Source::kUnknown;
  // For the engine.
  uint8_t window = 0;
  uint16_t margin = 0;
  Handler handler = nullptr;
};

// Runs on through branches that may not be taken. The last micro-op is always a kEnd.
struct Block {
  std::vector<MicroOp> ops;
  std::vector<uint8_t> code;  // what it was decoded from, if that can be rewritten
  Span span{};                // the addresses that must be executable

  // For the engine.
  void* translation = nullptr;
  uint32_t visits = 0;
  uint16_t surprises = 0;
  bool has_short_table = false;
};

inline bool fits(const State& s, const MicroOp& op) { return s.cycles + op.horizon < s.deadline; }

// The two ways out of a block. Either brings the state up to date.
inline void leave_before(State& s, const MicroOp& op) {
  s.at = op.at;
  s.cycles += op.start;
  s.instructions += op.index;
  s.effort += op.effort;
}

inline void leave_by_branch(State& s, const MicroOp& op, uint32_t target) {
  const MicroOp& next = (&op)[1];
  s.at = {target, op.landing};
  s.cycles += next.start + op.refill;
  s.instructions += next.index;
  s.effort += next.effort + s.branch_effort;
}

class Engine {
 public:
  virtual ~Engine() = default;
  // Runs `block`, which is at State::at and fits, and then as many more as it likes, provided that each fits and
  // is BlockCache::executable().
  virtual void run(Block& block) = 0;
  // The CPU has other blocks now, and the earlier ones may be gone. Never called from inside run().
  virtual void forget_blocks() = 0;
  // Engines share blocks only if this is the same. The interpreter's is zero.
  virtual unsigned variant() const = 0;
};

}  // namespace motevp::cpu
