#include "models/ip/drains.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/kernel/interned.h"

namespace motevp {
namespace {

constexpr size_t kRun = 0, kLightSleep = 1;
constexpr Nanos kShortestRest = 500_us;     // a shorter one is a wait for a byte or the like
constexpr double kNoticeableCharge = 0.02;  // of the rail's, for a warning
constexpr double kLeastTime = 0.1;          // of the run, for a state to be where the node sleeps
constexpr double kWellAbove = 0.1;          // of the parts' own current
constexpr double kWorthListing = 0.005;     // of the sleep current

void rank(std::vector<Drains::Drain>& drains) {
  std::stable_sort(drains.begin(), drains.end(), [](const auto& a, const auto& b) { return a.amps > b.amps; });
}

}  // namespace

Drains::Drains(Node& node, const Meter& meter, const Rail& rail)
    : node_(node), meter_(meter), rail_(rail), since_(node.now()) {
  node.loads_ending.connect([this] { catch_up(); });
  node.reporting.connect([this](Results& results) { report(results); });
}

void Drains::watch(const Load& load, std::function<Explanation()> explain, std::function<Current()> own) {
  suspects_.push_back({&load, std::move(explain), std::move(own)});
  if (load.used()) used_.push_back(suspects_.size() - 1);
}

void Drains::watch_clock(const Load& load, const std::string& fix) {
  watch(load, [&load, &how = interned(fix)] {
    return Explanation{load.name(), fmt::format("the clock of {} runs", load.name()), how};
  });
}

Nanoamps Drains::Suspect::excess() const {
  const Nanoamps current = load->current().nanoamps;
  return current != 0 && own ? std::max<Nanoamps>(current - load->priced(own()).nanoamps, 0) : current;
}

void Drains::catch_up() {
  const Nanos time = node_.now() - std::exchange(since_, node_.now());
  if (time >= kShortestRest && meter_.state() != kRun && rail_.voltage() != 0) note_rest(to_seconds(time));
}

void Drains::list_used() {
  loads_used_ = node_.loads_used;
  used_.clear();
  for (size_t index = 0; index < suspects_.size(); ++index) {
    if (suspects_[index].load->used()) used_.push_back(index);
  }
}

[[gnu::noinline]] void Drains::note_rest(double seconds) {
  if (loads_used_ != node_.loads_used) list_used();
  const size_t state = meter_.state();
  if (rests_.size() <= state) rests_.resize(state + 1);
  rests_[state].seconds += seconds;
  rests_[state].coulombs += to_amps(rail_.current()) * seconds;
  for (const size_t index : used_) {
    Suspect& suspect = suspects_[index];
    const Nanoamps excess = suspect.load->current().nanoamps != 0 ? suspect.excess() : 0;
    if (excess == 0) continue;
    if (suspect.by_state.size() <= state) suspect.by_state.resize(state + 1);
    Share& share = suspect.by_state[state];
    const double coulombs = to_amps(excess) * seconds;
    share.coulombs += coulombs;
    if (coulombs <= 2 * share.greatest_coulombs) continue;
    share.greatest_coulombs = coulombs;
    share.explanation = suspect.explain();
  }
}

std::vector<Drains::Drain> Drains::present() const {
  std::vector<Drain> drains;
  for (const Suspect& suspect : suspects_) {
    if (suspect.excess() != 0) drains.push_back({suspect.explain(), to_amps(suspect.excess())});
  }
  rank(drains);
  return drains;
}

void Drains::conclude() {
  catch_up();
  for (const Suspect& suspect : suspects_) {
    double coulombs = 0;
    const Share* greatest = nullptr;
    for (size_t state = 0; state < suspect.by_state.size(); ++state) {
      const Share& share = suspect.by_state[state];
      if (share.explanation.warning.empty()) continue;
      if (state == kLightSleep && !share.explanation.warns_in_light_sleep) continue;
      coulombs += share.coulombs;
      if (greatest == nullptr || share.coulombs > greatest->coulombs) greatest = &share;
    }
    const double part = coulombs / to_coulombs(rail_.charge());
    if (greatest == nullptr || part <= kNoticeableCharge) continue;
    const Explanation& why = greatest->explanation;
    node_.warn(
        why.warning, why.name,
        fmt::format("{}, which took {:.1f} % of the charge on the MCU's rail; {}", why.cause, 100 * part, why.fix));
  }
}

void Drains::report(Results& results) const {
  const auto longest = std::max_element(rests_.begin(), rests_.end(),
                                        [](const Rest& a, const Rest& b) { return a.seconds < b.seconds; });
  if (longest == rests_.end() || longest->seconds < kLeastTime * to_seconds(node_.now())) return;
  const auto state = static_cast<size_t>(longest - rests_.begin());
  const double amps = longest->coulombs / longest->seconds;
  double own = amps;
  std::vector<Drain> drains;
  for (const Suspect& suspect : suspects_) {
    if (suspect.by_state.size() <= state) continue;
    const Share& share = suspect.by_state[state];
    const double its_amps = share.coulombs / longest->seconds;
    own -= its_amps;
    if (its_amps > kWorthListing * amps) drains.push_back({share.explanation, its_amps});
  }
  Results& sleep = results["sleep"];
  sleep["state"].set(meter_.state_name(state));
  sleep["current_a"].set(amps);
  sleep["parts_current_a"].set(std::max(own, 0.0));
  if (amps - own <= kWellAbove * own) return;
  rank(drains);
  for (const Drain& drain : drains) {
    Results& row = sleep["drains"].append();
    row["name"].set(drain.name);
    row["current_a"].set(drain.amps);
    row["cause"].set(drain.cause);
    row["fix"].set(drain.fix);
  }
}

}  // namespace motevp
