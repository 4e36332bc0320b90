#include "platform/simulation/lifetime/situations.h"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "models/kernel/makeup.h"
#include "models/ports/meter.h"

namespace motevp {

Situations::Situations(const Node& node, Supply& supply)
    : node_(node),
      supply_(supply),
      weather_(node.temperature.series()),
      fresh_volts_([circuit = supply.circuit()]() mutable {
        circuit.battery = circuit.battery->rested_at(1);
        return circuit.steady({}).rail_volts;
      }()) {}

double Situation::Draw::amps_at(double celsius, double rail_volts) const {
  const double own = by_volts != nullptr ? amps * by_volts->at(rail_volts) / by_volts->at(volts) : amps;
  return makeup != nullptr && makeup->varies() ? own * makeup->ratio(celsius, rail_volts) : own;
}

// Currents that agree in their first ten bits count as one. A node that goes on finding new ones is held to fewer.
[[gnu::noinline]] uint32_t Situations::find_present() {
  constexpr size_t kFloatFractionBits = 23;
  constexpr size_t kBitsCompared = 10;
  constexpr size_t kSituationsForEachBit = 2048;
  const size_t ignored =
      kFloatFractionBits - kBitsCompared + std::min(all_.size() / kSituationsForEachBit, kBitsCompared);
  uint64_t digest = ignored;
  for (const Meter* meter : node_.meters) {
    uint64_t own = meter->state();
    meter->for_each_current([&own, ignored](Nanoamps current, uint64_t kinds) {
      const auto rounded = static_cast<float>(current);
      uint32_t bits = 0;
      std::memcpy(&bits, &rounded, sizeof bits);
      own = own * kGoldenRatio + (bits >> ignored) + kinds;
    });
    digest = digest_with(digest, own);
  }
  const auto [found, is_new] = by_digest_.try_emplace(digest, all_.size());
  if (is_new) all_.push_back(describe_present());
  return found->second;
}

uint32_t Situations::place_of(const Situation::Draw& draw) {
  const auto fields = [](const Situation::Draw& of) {
    return std::tie(of.consumer, of.amps, of.rail, of.volts, of.by_volts, of.makeup);
  };
  const auto next = std::partition_point(sorted_draws_.begin(), sorted_draws_.end(),
                                         [&](uint32_t place) { return fields(draws_[place]) < fields(draw); });
  if (next != sorted_draws_.end() && fields(draws_[*next]) == fields(draw)) return *next;
  draws_.push_back(draw);
  return *sorted_draws_.insert(next, draws_.size() - 1);
}

Situation Situations::describe_present() {
  Situation situation;
  double most = 0;
  const Rail& main = supply_.main_rail();
  if (!main.live()) return situation;
  situation.draws = {&draws_, {}, to_volts(main.voltage())};
  for (uint32_t index = 0; index < node_.meters.size(); ++index) {
    const Meter& meter = *node_.meters[index];
    const Consumer consumer{index, static_cast<uint32_t>(meter.state())};
    double weight = 0;
    for (const Load* load : meter.loads()) {
      const double amps = to_amps(load->asked().nanoamps);
      if (amps == 0) continue;
      const Rail& rail = load->rail();
      const Figure* by_volts = &rail == &main ? load->by_volts() : nullptr;
      const double volts = to_volts(rail.voltage());
      if (by_volts != nullptr && by_volts->at(volts) <= 0) by_volts = nullptr;
      Situation::Draw draw{consumer, &rail, amps, volts, by_volts, load->asked().makeup};
      const double when_fresh = draw.amps_at(temperature().mean(), &rail == &main ? fresh_volts_ : volts);
      weight += supply_.demand_of(rail, when_fresh).amps_at(fresh_volts_);
      if (&rail == &main) draw.volts = Situation::Draws::kMainVolts;
      situation.draws.places.push_back(place_of(draw));
    }
    situation.weight += weight;
    if (weight > most) situation.heaviest = consumer;
    most = std::max(most, weight);
  }
  situation.draws.places.shrink_to_fit();
  return situation;
}

std::string Situations::name_of(Consumer consumer) const {
  const Meter& meter = *node_.meters[consumer.meter];
  return meter.component() + '.' + meter.state_name(consumer.state);
}

}  // namespace motevp
