#include "models/cpu/x86/plan.h"

#include <algorithm>
#include <array>

#include "models/cpu/semantics.h"

namespace motevp::cpu {
namespace {

constexpr int32_t kLargestOffset = 4095;
static_assert(kLargestOffset + 128 < Windows::kLowestWritable);

bool is_conditional(const Block& block, size_t i) { return i > 0 && block.ops[i - 1].kind == Kind::kCondition; }

// A check that later transfers from the same base register may join.
struct Group {
  Step* leader = nullptr;
  int32_t unit = 0;
  int32_t base = 0;  // the register's value, from the leader's address

  bool admit(const MicroOp& op, uint8_t window, int32_t offset) const {
    const int32_t low = base + offset, high = low + as_signed(transfer_bytes(op));
    const int32_t own_unit = as_signed(transfer_unit(op));
    if (leader == nullptr || leader->window != window || own_unit > unit || low % own_unit != 0) return false;
    const int32_t end = std::max(leader->low + as_signed(leader->size), (high + unit - 1) & -unit);
    leader->low = std::min(leader->low, low & -unit);
    leader->size = end - leader->low;
    return true;
  }
};

// What it adds to a register, if that is all that it does to it.
std::optional<int32_t> stride_of(const MicroOp& op, unsigned number) {
  if (op.general || op.rn != number || std::abs(int64_t{as_signed(op.imm)}) > kLargestOffset) return std::nullopt;
  if (accesses_memory(op.kind) && writes_back(op.form)) {
    const bool loaded = op.rd == number || op.ra == number || (op.list >> number & 1) != 0;
    return stores(op.kind) || !loaded ? std::optional(as_signed(op.imm)) : std::nullopt;
  }
  if ((op.kind != Kind::kAdd && op.kind != Kind::kSub) || op.form > Form::kRotatedImmediate) return std::nullopt;
  return op.kind == Kind::kAdd ? as_signed(op.imm) : -as_signed(op.imm);
}

void plan_transfers(const Block& block, Windows& windows, std::vector<Step>& steps) {
  std::array<Group, kPc> groups{};
  for (size_t i = 0; i < steps.size(); ++i) {
    const MicroOp& op = block.ops[i];
    Step& step = steps[i];
    const uint8_t window = accesses_memory(op.kind) && !op.general ? windows.expected(op) : uint8_t{kIrregular};
    if (window != kIrregular) {
      const int32_t offset = op.form == Form::kPostIndex ? 0 : as_signed(op.imm);
      step.window = window;
      step.shared = windows[window].writable && op.form != Form::kRegister && op.rn < kPc;
      if (!step.shared || !groups[op.rn].admit(op, window, offset)) {
        step.size = transfer_bytes(op);
        if (step.shared && !is_conditional(block, i)) groups[op.rn] = {&step, as_signed(transfer_unit(op)), -offset};
      }
    }
    for (uint32_t left = changed_registers(op) & ~(~0u << kPc); left != 0; left &= left - 1) {
      const unsigned number = __builtin_ctz(left);
      const std::optional<int32_t> stride = is_conditional(block, i) ? std::nullopt : stride_of(op, number);
      groups[number].base += stride.value_or(0);
      if (!stride) groups[number].leader = nullptr;
    }
  }
}

// Wherever the block may be left, an exception may stack every flag.
void plan_flags(const Block& block, std::vector<Step>& steps) {
  unsigned live = kAllFlags;
  for (size_t i = steps.size(); i-- > 0;) {
    const MicroOp& op = block.ops[i];
    steps[i].live = live;
    const bool checked = steps[i].window != 0 && steps[i].size == 0 && !may_branch(op) && !is_float(op.kind);
    if (checked || op.kind == Kind::kFetchLine) continue;
    if (!only_computes(op)) {
      live = kAllFlags;
      continue;
    }
    if (op.set_flags && !is_conditional(block, i)) {
      live &= ~(kFlagN | kFlagZ);
      if (within(op.kind, Kind::kAdd, Kind::kRsb)) live &= ~(kFlagC | kFlagV);
      if (op.form == Form::kRotatedImmediate || (op.form >= Form::kLsl && op.form <= Form::kRrx)) live &= ~kFlagC;
    }
    if (op.kind == Kind::kAdc || op.kind == Kind::kSbc || op.form == Form::kRrx) live |= kFlagC;
  }
}

}  // namespace

uint32_t changed_registers(const MicroOp& op) {
  if (op.general) return ~0u;
  const uint32_t base = writes_back(op.form) ? 1u << op.rn : 0;
  if (stores(op.kind) || (is_float(op.kind) && !within(op.kind, Kind::kVtoCore, Kind::kVmrs))) return base;
  return base | 1u << op.rd | 1u << op.ra | op.list | (is_call(op) ? 1u << kLr : 0);
}

std::vector<Step> plan_block(Block& block, Windows& windows) {
  std::vector<Step> steps(block.ops.size());
  plan_transfers(block, windows, steps);
  plan_flags(block, steps);
  unsigned waits = 0;
  for (size_t i = steps.size(); i-- > 0;) {
    MicroOp& op = block.ops[i];
    if (op.kind == Kind::kFetchLine) ++waits;
    if (steps[i].window != 0 && windows[steps[i].window].waits) waits += transfer_bytes(op) / transfer_unit(op);
    op.margin = waits;
  }
  return steps;
}

}  // namespace motevp::cpu
