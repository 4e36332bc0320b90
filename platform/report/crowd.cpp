#include "platform/report/crowd.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "platform/io/tree.h"

namespace motevp {
namespace {

void copy_those(const Results& from, std::initializer_list<const char*> keys, Results& into) {
  for (const char* key : keys) {
    if (const Results* value = from.find(key)) copy_results(*value, into[key]);
  }
}

}  // namespace

std::vector<const Results*> most_pressing(const Results& nodes, size_t count) {
  using Rank = std::tuple<bool, bool, double, double>;
  std::vector<std::pair<Rank, const Results*>> ranked;
  for (const Results& node : nodes.children()) {
    const Results* life = node.find("lifetime.seconds");
    const Rank rank{node.find("fault") == nullptr, node.find("lifetime.doubts") == nullptr,
                    life != nullptr ? life->number() : HUGE_VAL, -node.number("average_current_a")};
    ranked.emplace_back(rank, &node);
  }
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<const Results*> first(std::min(count, ranked.size()));
  for (size_t index = 0; index < first.size(); ++index) first[index] = ranked[index].second;
  return first;
}

void copy_in_brief(const Results& node, Results& into) {
  copy_those(node, {"fault", "uptime", "average_current_a", "peak_current_a"}, into);
  if (const Results* radio = node.find("radio")) copy_those(*radio, {"frames_sent", "delivery_ratio"}, into["radio"]);
  const Results* life = node.find("lifetime");
  if (life == nullptr) return;
  copy_those(*life,
             {"seconds", "doubts", "sustained", "average_current_a", "figures_low_s", "figures_high_s",
              "figures_low_charge", "figures_high_charge"},
             into["lifetime"]);
}

}  // namespace motevp
