// What the translator works out about a whole block before it writes any code.
#pragma once

#include <vector>

#include "models/cpu/engine/flash.h"
#include "models/cpu/x86/windows.h"

namespace motevp::cpu {

enum Flag : uint8_t { kFlagN = 1, kFlagZ = 2, kFlagC = 4, kFlagV = 8, kAllFlags = 15 };

// Lines of flash that follow each other, with nothing between their fetches that can leave the block or that depends
// on the cycle. The first fetch does them all.
struct LineRun {
  uint64_t steps = 0;      // of Flash::step()
  int32_t last_asked = 0;  // the cycle of the block at which the fetch unit asked for the last line
  uint8_t count = 0;
  // Of ST's flash, if the block cannot be left before the next run, which looks in the cache too. Then only a miss
  // there needs Flash::current_line and Flash::delivered, so it finishes them from this run's cycle.
  bool handed_on = false;
  const LineRun* taken_from = nullptr;
  uint32_t last_line = 0;
  bool misses = false;  // one of them always has, so that a look in the cache would only make the code longer
};

// Of one micro-op.
struct Step {
  uint8_t live = 0;    // the flags that something can see after it
  uint8_t window = 0;  // if it is a transfer that goes through one
  // Transfers within a known distance of one base register share a check, which the first of them makes.
  bool shared = false;
  bool has_table = false;  // the check covers all that some index might reach
  int32_t low = 0;         // where the checked bytes start, from its own address, less any index if it is shared
  uint32_t size = 0;       // of those, or zero if it makes no check
  LineRun run{};
};

// A comparison with a window in translated code, as the translator needs to know it when it fails.
struct Check {
  Block* block;
  MicroOp* op;
  Step step;
  uint8_t last_window;  // of the load before, if the code has left State::last_memory out of date
  unsigned moves = 0;   // of a window that was open elsewhere
};

// Such a micro-op cannot leave the block.
inline bool only_computes(const MicroOp& op) {
  return is_computation(op.kind) && !op.general && op.kind != Kind::kDivide;
}
inline int32_t offset_of(const MicroOp& op) { return op.form == Form::kPostIndex ? 0 : static_cast<int32_t>(op.imm); }
// A bit for each register that it may change.
uint32_t changed_registers(const MicroOp& op);

// Also sets each MicroOp::margin to the number of times that the code may wait for flash from there on. It does not
// ask fits() after those.
std::vector<Step> plan_block(Block& block, Windows& windows, const Flash& flash);

}  // namespace motevp::cpu
