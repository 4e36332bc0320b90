// The portable engine, and the reference for any other.
#pragma once

#include "models/cpu/engine/block.h"

namespace motevp::cpu {

Handler handler_for(const MicroOp& op);

// Runs one block that fits.
inline void interpret(State& s, const Block& block) { block.ops.front().handler(s, block.ops.data()); }
// Runs a block that may not fit, up to the first boundary at or after the deadline.
void interpret_to_deadline(State& s, const Block& block);
// Likewise, but one instruction at most.
void interpret_one(State& s, const Block& block);
// Runs one micro-op of a block that fits. False if the block was left.
bool interpret_op(State& s, const MicroOp& op);

class Interpreter final : public Engine {
 public:
  explicit Interpreter(Cpu& cpu) : cpu_(cpu) {}
  void run(Block& block) override;
  void forget_blocks() override {}
  unsigned variant() const override { return 0; }

 private:
  Cpu& cpu_;
};

}  // namespace motevp::cpu
