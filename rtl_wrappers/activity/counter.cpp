#include "rtl_wrappers/activity/counter.h"

#include <algorithm>
#include <utility>

#include "models/kernel/hash_slot.h"

namespace motevp {

ActivityCounter::ActivityCounter(Netlist& netlist, const Probes& probes)
    : netlist_(netlist),
      probes_(probes),
      has_probes_(!probes.operands.empty() || !probes.ports.empty()),
      values_(probes.words),
      levels_(probes.gates.size()),
      memo_(probes.ports.empty() ? 1 : size_t{1} << kMemoBits) {
  for (const Probes::Bits& bits : probes.clocks) clocks_.push_back({bits, 0});
  for (const Probes::OwnClock& clock : probes.own_clocks) own_clocks_.push_back({clock.bit, 0});
  for (const Probes::Operand& operand : probes.operands) operands_.push_back({operand.bits, 0});
  memo_.front().use.resize(own_clocks_.size() + 1);
  use_ = &memo_.front().use;
  start_afresh();
}

void ActivityCounter::start_afresh() {
  netlist_.read_signals(values_.data());
  for (std::vector<Watched>* list : {&clocks_, &own_clocks_, &operands_}) {
    for (Watched& each : *list) each.value = values_[each.bits.word] & each.bits.mask;
  }
  follow_probes();
}

void ActivityCounter::count_own_edges() {
  for (size_t i = 0; i < own_clocks_.size(); ++i) {
    const uint32_t level = values_[own_clocks_[i].bits.word] & own_clocks_[i].bits.mask;
    if (std::exchange(own_clocks_[i].value, level) < level) total_ += of_an_edge(i);
  }
}

void ActivityCounter::follow_probes() {
  for (size_t i = 0; i < operands_.size(); ++i) {
    const Probes::Operand& operand = probes_.operands[i];
    const uint32_t value = values_[operand.bits.word] & operand.bits.mask;
    const uint32_t changed = std::exchange(operands_[i].value, value) ^ value;
    if (changed == 0) continue;
    const int count = __builtin_popcount(changed);
    total_.product_toggles += count * operand.product_toggles;
    total_.dsp_toggles += count * operand.dsp_toggles;
  }
  if (probes_.ports.empty()) return;

  // A RAM's enables depend on few bits, which take few values.
  uint64_t inputs = 1;
  for (const Probes::Bits& bits : probes_.gate_inputs) {
    inputs = (inputs ^ inputs >> 32 ^ (values_[bits.word] & bits.mask)) * kGoldenRatio + 1;
  }
  inputs |= 1;
  Memo& known = memo_[inputs >> (64 - kMemoBits)];
  if (std::exchange(known.inputs, inputs) != inputs) evaluate_gates(known.use);
  use_ = &known.use;
}

void ActivityCounter::evaluate_gates(std::vector<Activity>& use) {
  // In this order, AND is the lesser of two levels, and NOT is the mirror image.
  constexpr uint8_t kLow = 0, kEither = 1, kHigh = 2;
  using Kind = Probes::Gate::Kind;
  for (size_t i = 0; i < levels_.size(); ++i) {
    const Probes::Gate& gate = probes_.gates[i];
    switch (gate.kind) {
      case Kind::kZero: levels_[i] = kLow; break;
      case Kind::kUnknown: levels_[i] = kEither; break;
      case Kind::kSignal: levels_[i] = any_set(gate.signal) ? kHigh : kLow; break;
      case Kind::kNot: levels_[i] = static_cast<uint8_t>(kHigh - levels_[gate.first]); break;
      case Kind::kAnd: levels_[i] = std::min(levels_[gate.first], levels_[gate.second]); break;
    }
  }
  use.assign(own_clocks_.size() + 1, {});
  for (const Probes::Port& port : probes_.ports) {
    if (levels_[port.gate] != kLow) use[port.clock] += port.use;
  }
}

Activity ActivityCounter::of_an_edge(size_t clock) const {
  Activity edge = (*use_)[clock];
  if (clock == own_clocks_.size()) return edge;
  edge.clock_edges = probes_.own_clocks[clock].networks;
  edge.flip_flop_edges = probes_.own_clocks[clock].flip_flops;
  return edge;
}

Activity ActivityCounter::take() {
  total_ += probes_.of_a_moving_cycle * static_cast<double>(cycles_);
  total_.cycles = static_cast<double>(std::exchange(cycles_, 0));
  total_.toggles = static_cast<double>(std::exchange(toggles_, 0));
  return std::exchange(total_, {});
}

}  // namespace motevp
