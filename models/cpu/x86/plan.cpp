#include "models/cpu/x86/plan.h"

#include <algorithm>
#include <array>

#include "models/cpu/isa/semantics.h"

namespace motevp::cpu {
namespace {

constexpr int32_t kLargestOffset = 4095;
constexpr uint32_t kLargestIndex = 2047;
static_assert(kLargestOffset + 128 < Windows::kLowestWritable);

bool is_conditional(const Block& block, size_t i) { return i > 0 && block.ops[i - 1].kind == Kind::kCondition; }

// A transfer that an earlier one has made the check for, and that cannot leave the block.
bool is_checked(const MicroOp& op, const Step& step) {
  return step.window != 0 && step.size == 0 && !may_branch(op) && !is_float(op.kind);
}

// A check that later transfers from the same base register may join.
struct Group {
  Step* leader = nullptr;
  int32_t unit = 0;
  int32_t base = 0;  // the register's value, from the leader's address

  bool admit(const MicroOp& op, uint8_t window, uint32_t bytes) const {
    const int32_t low = base + offset_of(op), high = low + as_signed(bytes);
    const int32_t own_unit = as_signed(transfer_unit(op));
    if (leader == nullptr || leader->window != window || own_unit > unit || low % own_unit != 0) return false;
    const int32_t end = std::max(leader->low + as_signed(leader->size), (high + unit - 1) & -unit);
    leader->low = std::min(leader->low, low & -unit);
    leader->size = end - leader->low;
    leader->shared = true;
    leader->has_table |= op.form == Form::kRegister;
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

using Masks = std::array<uint32_t, kDiscard + 1>;  // by register, the bits that may be set

uint32_t result_mask(const MicroOp& op, const Masks& masks) {
  if (op.general || op.is_signed) return ~0u;
  if (op.kind == Kind::kBitExtract) return ~0u >> (32 - op.imm);
  if (op.kind == Kind::kLoad || (op.kind == Kind::kExtend && op.rn == kZero)) return ~0u >> (32 - 8 * op.width);
  if (op.kind > Kind::kMov) return ~0u;
  const uint32_t operand = op.form <= Form::kRotatedImmediate ? op.imm
                           : op.form == Form::kRegister       ? masks[op.rm]
                           : op.form == Form::kLsl            ? masks[op.rm] << op.amount
                           : op.form == Form::kLsr            ? uint64_t{masks[op.rm]} >> op.amount
                                                              : ~0u;
  if (op.kind == Kind::kAnd) return masks[op.rn] & operand;
  if (op.kind == Kind::kOrr || op.kind == Kind::kEor) return masks[op.rn] | operand;
  return op.kind == Kind::kMov ? operand : ~0u;
}

// The bytes that it may reach from its base and offset, or zero if it can share no check. An index only adds to its
// base, so it wraps into no window.
uint32_t shared_bytes(const Block& block, const MicroOp& op, const WindowKind& window, const Masks& masks) {
  if (op.rn >= kPc || op.kind == Kind::kTableBranch) return 0;
  if (op.form != Form::kRegister) return window.writable ? transfer_bytes(op) : 0;
  const uint64_t furthest = uint64_t{masks[op.rm]} << op.amount;
  const bool bounded = furthest <= kLargestIndex && furthest % op.width == 0;
  return bounded && op.kind != Kind::kLoadPc && !block.has_short_table ? furthest + op.width : 0;
}

void plan_transfers(const Block& block, Windows& windows, std::vector<Step>& steps) {
  std::array<Group, kPc> groups{};
  Masks masks{};
  std::fill_n(masks.begin(), kPc, ~0u);
  for (size_t i = 0; i < steps.size(); ++i) {
    const MicroOp& op = block.ops[i];
    Step& step = steps[i];
    const uint8_t window = accesses_memory(op.kind) && !op.general ? windows.expected(op) : uint8_t{kIrregular};
    if (window != kIrregular) {
      const uint32_t bytes = shared_bytes(block, op, windows.kind(window), masks);
      step.window = window;
      step.shared = bytes != 0 && groups[op.rn].admit(op, window, bytes);
      if (!step.shared) {
        step.has_table = bytes != 0 && op.form == Form::kRegister;
        step.shared = bytes != 0 && !step.has_table;
        step.size = bytes;
        if (bytes != 0 && !is_conditional(block, i))
          groups[op.rn] = {&step, as_signed(transfer_unit(op)), -offset_of(op)};
      }
    }
    const uint32_t result = result_mask(op, masks);
    for (uint32_t left = changed_registers(op) & ~(~0u << kPc); left != 0; left &= left - 1) {
      const unsigned number = __builtin_ctz(left);
      const std::optional<int32_t> stride = is_conditional(block, i) ? std::nullopt : stride_of(op, number);
      groups[number].base += stride.value_or(0);
      if (!stride) groups[number].leader = nullptr;
      masks[number] = number != op.rd ? ~0u : is_conditional(block, i) ? masks[number] | result : result;
    }
  }
  // What shares with nothing checks just its own bytes.
  for (size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].window != 0 && !steps[i].shared)
      steps[i] = {0, steps[i].window, false, false, 0, transfer_bytes(block.ops[i])};
  }
}

// Wherever the block may be left, an exception may stack every flag.
void plan_flags(const Block& block, std::vector<Step>& steps) {
  unsigned live = kAllFlags;
  for (size_t i = steps.size(); i-- > 0;) {
    const MicroOp& op = block.ops[i];
    steps[i].live = live;
    if (is_checked(op, steps[i]) || op.kind == Kind::kFetchLine) continue;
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

// Whether a fetch that follows this micro-op may be made before it.
bool is_quiet(const Block& block, const Windows& windows, const std::vector<Step>& steps, size_t i) {
  const MicroOp& op = block.ops[i];
  if (op.kind == Kind::kCondition) return op.imm == 0;
  if (only_computes(op)) return !op.timed;
  if (!is_checked(op, steps[i]) || windows.kind(steps[i].window).waits) return false;
  if (!op.overlapped) return true;
  size_t load = i;
  while (load > 0 && block.ops[--load].kind == Kind::kFetchLine) {
  }
  return block.ops[load].kind == Kind::kLoad && load != i && steps[load].window != 0 && !is_conditional(block, load) &&
         windows.kind(steps[load].window).memory == windows.kind(steps[i].window).memory;
}

void plan_fetches(const Block& block, const Windows& windows, const Flash& flash, std::vector<Step>& steps) {
  LineRun* run = nullptr;
  const MicroOp* last = nullptr;
  for (size_t i = 0; i < steps.size(); ++i) {
    const MicroOp& op = block.ops[i];
    if (op.kind != Kind::kFetchLine) {
      if (!is_quiet(block, windows, steps, i)) run = nullptr;
      continue;
    }
    const bool joins = run != nullptr && op.imm == flash.line_after(last->imm) && run->count < Flash::kMostSteps &&
                       op.start - last->start <= Flash::kLongestStep;
    if (!joins) run = &steps[i].run;
    run->steps |= Flash::step(joins ? op.start - last->start : 0, op.amount) << 8 * run->count++;
    run->last_asked = op.start - op.amount;
    run->misses |= op.window == kAlwaysMissed;
    run->last_line = flash.line_of(op.imm);
    last = &op;
  }
}

void hand_on_runs(const Block& block, std::vector<Step>& steps) {
  LineRun* before = nullptr;
  for (size_t i = 0; i < steps.size(); ++i) {
    const MicroOp& op = block.ops[i];
    LineRun& run = steps[i].run;
    if (run.count != 0) {
      if (before != nullptr && !run.misses) {
        before->handed_on = true;
        run.taken_from = before;
      }
      before = run.misses ? nullptr : &run;
    } else if (op.kind != Kind::kFetchLine && !only_computes(op) && !is_checked(op, steps[i])) {
      before = nullptr;
    }
  }
}

}  // namespace

uint32_t changed_registers(const MicroOp& op) {
  if (op.general) return ~0u;
  const uint32_t base = writes_back(op.form) ? 1u << op.rn : 0;
  if (stores(op.kind) || (is_float(op.kind) && !within(op.kind, Kind::kVtoCore, Kind::kVmrs))) return base;
  return base | 1u << op.rd | 1u << op.ra | op.list | (is_call(op) ? 1u << kLr : 0);
}

std::vector<Step> plan_block(Block& block, Windows& windows, const Flash& flash) {
  std::vector<Step> steps(block.ops.size());
  plan_transfers(block, windows, steps);
  plan_flags(block, steps);
  if (!flash.is_timed()) return steps;
  plan_fetches(block, windows, flash, steps);
  if (!flash.is_vims()) hand_on_runs(block, steps);
  unsigned waits = 0;
  for (size_t i = steps.size(); i-- > 0;) {
    MicroOp& op = block.ops[i];
    if (op.kind == Kind::kFetchLine) ++waits;
    if (steps[i].window != 0 && windows.kind(steps[i].window).waits) waits += transfer_bytes(op) / transfer_unit(op);
    op.margin = waits;
  }
  return steps;
}

}  // namespace motevp::cpu
