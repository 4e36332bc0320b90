#include "platform/report/difference.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "platform/io/format.h"
#include "platform/simulation/lifetime/standing.h"

namespace motevp {
namespace {

// The life with each figure at the end that `is_short` picks, from the effect of each alone.
template <typename Choice>
double life_with(const RangedLife& life, const Choice& is_short) {
  constexpr double kNextToNothing = 1e-6;
  double drain = 1;
  double scale = 1;
  for (const auto& [figure, effect] : life.effects) {
    const double ratio = std::max(is_short(figure) ? effect.shortest : effect.longest, kNextToNothing);
    if (effect.adds_to_the_drain) {
      drain += 1 / ratio - 1;
    } else {
      scale *= ratio;
    }
  }
  return life.standing * scale / std::max(drain, kNextToNothing);
}

// The least that the longer life can be over the shorter. A figure that only one has is at the end that does most
// harm, and the shared ones are turned, one at a time, for as long as that does more.
double least_ratio(const RangedLife& longer, const RangedLife& shorter, bool starts_short) {
  std::map<std::string, bool> shared;
  for (const auto& [figure, effect] : longer.effects) {
    if (shorter.effects.count(figure) != 0) shared[figure] = starts_short;
  }
  const auto ratio = [&] {
    const auto choice = [&shared](bool otherwise) {
      return [&shared, otherwise](const std::string& figure) {
        const auto found = shared.find(figure);
        return found != shared.end() ? found->second : otherwise;
      };
    };
    return life_with(longer, choice(true)) / life_with(shorter, choice(false));
  };
  double least = ratio();
  for (double before = HUGE_VAL; least < before;) {
    before = least;
    for (auto& [figure, is_short] : shared) {
      is_short = !is_short;
      const double turned = ratio();
      if (turned >= least) is_short = !is_short;
      least = std::min(least, turned);
    }
  }
  return least;
}

// At its low end its first pulses end it.
bool may_not_start(const RangedLife& life) {
  constexpr double kNextToNothing = 1e-3;
  return !life.harvests && life.figures_low <= kNextToNothing * life.standing;
}

// Figures do not quite act apart. With all of them at one end the true ratio is known, which shows by how much.
double error_of_adding(const RangedLife& longer, const RangedLife& shorter) {
  double worst = 1;
  for (const bool is_short : {true, false}) {
    if (is_short && may_not_start(shorter)) continue;
    const auto all = [is_short](const std::string&) { return is_short; };
    const auto end = is_short ? &RangedLife::figures_low : &RangedLife::figures_high;
    const double error = life_with(longer, all) / life_with(shorter, all) / (longer.*end / shorter.*end);
    worst = std::max({worst, error, 1 / error});
  }
  return worst;
}

// The effects on a node that harvests do not add up, as a little more load may cost it a whole year. So the shared
// figures are tried one at a time and all together, beside the others at the ends that do most harm.
bool holds_wherever_tried(const RangedLife& longer, const RangedLife& shorter) {
  const auto with_its_own = [](const RangedLife& life, const RangedLife& other, double RangedLife::Effect::*end) {
    double ratio = 1;
    for (const auto& [figure, effect] : life.effects) ratio *= other.effects.count(figure) == 0 ? effect.*end : 1;
    return ratio;
  };
  const double harm = with_its_own(longer, shorter, &RangedLife::Effect::shortest);
  const double help = with_its_own(shorter, longer, &RangedLife::Effect::longest);
  const auto holds = [&](double ahead, double behind) {
    const bool may_lose_its_hold = is_sustained(ahead) && !is_sustained(ahead * harm);
    return (may_lose_its_hold ? longer.figures_low : ahead * harm) >= behind * help;
  };
  if (!holds(longer.standing, shorter.standing) || longer.figures_high < shorter.figures_high) return false;
  return std::all_of(longer.effects.begin(), longer.effects.end(), [&](const auto& named) {
    const auto theirs = shorter.effects.find(named.first);
    return theirs == shorter.effects.end() ||
           (holds(longer.standing * named.second.shortest, shorter.standing * theirs->second.shortest) &&
            holds(longer.standing * named.second.longest, shorter.standing * theirs->second.longest));
  });
}

}  // namespace

std::optional<RangedLife> RangedLife::of_node(const Results& node) {
  const Results* life = node.find("lifetime");
  if (life == nullptr || life->find("sensitivity") == nullptr || life->find("doubts") != nullptr) return std::nullopt;
  RangedLife ranged;
  ranged.harvests = node.find("harvester") != nullptr;
  ranged.standing = standing_of(*life).value_or(0);
  const auto end = [&ranged](const Results& from, const char* name) {
    return read_end(from, name).value_or(ranged.standing);
  };
  ranged.low = end(*life, "low");
  ranged.high = end(*life, "high");
  ranged.figures_low = end(*life, "figures_low");
  ranged.figures_high = end(*life, "figures_high");
  for (const Results& row : life->find("sensitivity")->children()) {
    const std::string& figure = row.text("figure");
    const std::string& unit = row.text("unit");
    const bool scales =
        figure.rfind("battery.", 0) == 0 ? figure != "battery.self_discharge" : figure == "regulator.efficiency";
    ranged.effects[fmt::format("{} {} {} {}", figure, row.number("least"), row.number("most"), unit)] = {
        end(row, "low") / ranged.standing, end(row, "high") / ranged.standing, !scales};
  }
  return ranged;
}

std::vector<RangedLife> RangedLife::of_nodes(const Results& nodes) {
  std::vector<RangedLife> lives;
  for (const Results& node : nodes.children()) {
    if (node.find("lifetime") == nullptr) continue;
    std::optional<RangedLife> life = of_node(node);
    if (!life) return {};
    lives.push_back(std::move(*life));
  }
  std::stable_sort(lives.begin(), lives.end(), [](const auto& a, const auto& b) { return a.standing < b.standing; });
  return lives;
}

Difference difference_between(const RangedLife& first, const RangedLife& second) {
  constexpr double kLeastDifference = 1.002;  // figures with less effect than a part of this are not listed
  const RangedLife& longer = first.standing > second.standing ? first : second;
  const RangedLife& shorter = first.standing > second.standing ? second : first;
  const double doubt = std::max(kLeastDifference, longer.standing / longer.low * shorter.high / shorter.standing);
  if (longer.standing <= doubt * shorter.standing) return Difference::kNone;
  if (longer.figures_low > doubt * shorter.figures_high) return Difference::kApart;
  const bool neither_may_start = may_not_start(longer) && may_not_start(shorter);
  if (longer.figures_low <= shorter.figures_low && !neither_may_start) return Difference::kMayReverse;
  if (longer.harvests || shorter.harvests)
    return holds_wherever_tried(longer, shorter) ? Difference::kSurvives : Difference::kMayReverse;
  const double least = std::min(least_ratio(longer, shorter, true), least_ratio(longer, shorter, false));
  return least > doubt * error_of_adding(longer, shorter) ? Difference::kSurvives : Difference::kMayReverse;
}

// With other figures, any of its nodes may be the first to die.
Difference lead_of(const std::vector<RangedLife>& longer, const std::vector<RangedLife>& shorter) {
  const RangedLife& rival = shorter.front();
  if (longer.front().standing <= rival.standing) return Difference::kNone;
  const Difference first = difference_between(longer.front(), rival);
  const auto outlives = [&rival](const RangedLife& life) { return survives(difference_between(life, rival)); };
  return !survives(first) || std::all_of(longer.begin() + 1, longer.end(), outlives) ? first : Difference::kMayReverse;
}

bool survives(Difference difference) { return difference == Difference::kSurvives || difference == Difference::kApart; }

const char* word_for(Difference difference) {
  return survives(difference) ? "survives" : difference == Difference::kNone ? "none" : "may reverse";
}

const char* explanation_of(Difference difference) {
  switch (difference) {
    case Difference::kNone: return "that is too little to tell from the error of the method";
    case Difference::kMayReverse: return "that does not survive the figures' ranges, which could turn it round";
    case Difference::kSurvives:
      return "that survives the figures' ranges: they overlap, but the figures that both share move both alike";
    case Difference::kApart: break;
  }
  return "that survives the figures' ranges, which do not overlap";
}

std::string shown_standing(double standing) {
  return is_sustained(standing) ? fmt::format("sustained at {:.1f} %", 100 * lowest_charge_at(standing))
                                : format_seconds(standing);
}

}  // namespace motevp
