#include "models/ports/meter.h"

#include <stdexcept>
#include <utility>

#include "models/kernel/hash_slot.h"
#include "models/kernel/makeup.h"
#include "models/kernel/node.h"

namespace motevp {
namespace {

uint64_t salt_after(uint64_t seed) { return digest_with(digest_with(seed, 1), 0) | 1; }

[[noreturn, gnu::noinline]] void refuse_negative(const std::string& name) {
  throw std::logic_error("load '" + name + "' is negative");
}

}  // namespace

Meter::Meter(Node& node, std::string component, const std::vector<std::string>& state_names)
    : node_(node),
      timeline_(node.timeline),
      component_(std::move(component)),
      since_(node.timeline.now()),
      salt_(salt_after(node.meters.size() + 1)) {
  for (const std::string& name : state_names) states_.push_back({name});
  node.meters.push_back(this);
}

[[gnu::always_inline]] inline void Meter::settle(Nanos now) {
  State& state = states_[state_];
  state.time += now - std::exchange(since_, now);
  if (!counted_) ++state.entries;
  counted_ = true;
  Energy total = 0;
  for (const Tap& tap : taps_) total += tap.energy.total(tap.current, tap.rail->flux(now));
  state.energy += total - std::exchange(billed_, total);
}

void Meter::enter_index(size_t next) {
  State& entering = states_.at(next);
  node_.end_loads();
  if (const Nanos now = timeline_.now(); now != since_) settle(now);
  node_.loads_digest += salt_ * (next - std::exchange(state_, next));
  ++entering.entries;
  counted_ = true;
  entered.emit();
}

const std::vector<Meter::State>& Meter::states() {
  if (timeline_.now() != since_) settle(timeline_.now());
  return states_;
}

Energy Meter::energy() {
  Energy total = 0;
  for (const State& state : states()) total += state.energy;
  return total;
}

Energy Meter::assumed_energy() const {
  Energy total = 0;
  for (const Tap& tap : taps_) total += tap.assumed_energy.total(tap.assumed, tap.rail->flux(timeline_.now()));
  return total;
}

Meter::Tap& Meter::attach(Load& load, Rail& rail) {
  loads_.push_back(&load);
  for (Tap& tap : taps_) {
    if (tap.rail == &rail) return tap;
  }
  Tap& tap = taps_.emplace_back(Tap{&rail, salt_after(taps_.empty() ? salt_ : taps_.back().salt)});
  rail.followed_voltage_changed.connect([&tap] { follow(tap); });
  node_.temperature.changed.connect([&tap] { follow(tap); });
  return tap;
}

// By index, as the rail's answer to one load may make another follow for the first time.
void Meter::follow(const Tap& tap) {
  for (size_t index = tap.followers.size(); index-- > 0;) {
    Load& load = *tap.followers[index];
    if (load.asked_.nanoamps == 0) continue;
    const Current current = load.priced(load.asked_);
    if (current.nanoamps == load.current_.nanoamps && current.assumed == load.current_.assumed) continue;
    load.meter_.node_.end_loads();
    load.carry_priced();
  }
}

Load::Load(Meter& meter, Rail& rail, std::string name)
    : meter_(meter), tap_(meter.attach(*this, rail)), name_(std::move(name)) {}

const Figure& ohms_law() {
  static const Figure kLaw{"", Unit::kAmpere, Unit::kVolt, {{0, 0}, {1e3, 1e3}}, Basis::kAssumed, "", {}};
  return kLaw;
}

void Load::draw_through(const Figure& resistance) {
  drawn_at_ = rail().voltage();
  if (std::exchange(resistance_, &resistance) == nullptr) {
    tap_.rail->voltage_changed.connect([this] {
      if (by_volts_ == &ohms_law() && has_strayed(rail().voltage(), drawn_at_)) draw_through(*resistance_);
    });
  }
  draw(resistance.causes(to_volts(drawn_at_) / resistance.value()), &ohms_law());
}

Current Load::priced(const Current& current) const {
  if (current.makeup == nullptr || !current.makeup->varies()) return {current.nanoamps, current.assumed};
  return current.makeup->actual(current, meter_.node_.temperature.celsius(), to_volts(rail().followed_voltage()));
}

[[gnu::always_inline]] inline void Load::carry(Nanoamps nanoamps, Nanoamps assumed, Nanos now) {
  Meter::Tap& tap = tap_;
  Rail& rail = *tap.rail;
  const Wide flux = rail.flux(now);
  if (assumed != current_.assumed) {
    const Nanoamps more = assumed - std::exchange(current_.assumed, assumed);
    tap.assumed_energy.step(more, flux);
    tap.assumed += more;
  }
  const Nanoamps change = nanoamps - std::exchange(current_.nanoamps, nanoamps);
  energy_.step(change, flux);
  tap.energy.step(change, flux);
  tap.current += change;
  charge_.step(change, now);
  rail.add(change, now);
}

[[gnu::noinline]] void Load::carry_priced() {
  if (!std::exchange(follows_, true)) tap_.followers.push_back(this);
  const Current actual = priced(asked_);
  carry(actual.nanoamps, actual.assumed, meter_.timeline_.now());
}

void Load::ask(const Current& current, const Figure* by_volts) {
  if ((current.nanoamps | current.assumed) < 0) refuse_negative(name_);
  if ((current.nanoamps | asked_.nanoamps) == 0) return;
  Node& node = meter_.node_;
  node.end_loads();
  if (!used_) {
    used_ = true;
    ++node.loads_used;
  }
  const Makeup* makeup = current.nanoamps != 0 ? current.makeup : nullptr;
  const uint64_t kind = makeup != nullptr ? makeup->kind : 0;
  const uint64_t other_kind = kind - std::exchange(kind_, kind);
  const Nanoamps more = current.nanoamps - asked_.nanoamps;
  tap_.kinds += other_kind;
  tap_.asked += more;
  node.loads_digest += tap_.salt * (other_kind + static_cast<uint64_t>(more));
  asked_ = current;
  by_volts_ = by_volts;
  makeup != nullptr && makeup->varies() ? carry_priced() : carry(asked_.nanoamps, asked_.assumed, node.now());
}

}  // namespace motevp
