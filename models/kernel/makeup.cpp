#include "models/kernel/makeup.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>

#include "models/kernel/hash_slot.h"

namespace motevp {
namespace {

uint32_t number_of(const Origin* origin) { return origin != nullptr ? origin->number : 0; }

// Shares are rounded, or each new mix would be kept for good. A process that goes on finding new ones is held to fewer.
double rounded_share(double share, size_t makeups) {
  constexpr int kMostBits = 16;
  constexpr int kFewestBits = 3;
  constexpr size_t kMakeupsForEachBit = 2048;
  const int bits = std::max(kFewestBits, kMostBits - static_cast<int>(makeups / kMakeupsForEachBit));
  int exponent = 0;
  const double fraction = std::frexp(share, &exponent);
  return std::ldexp(std::round(std::ldexp(fraction, bits)), exponent - bits);
}

double sum_of(const std::vector<Makeup::Term>& terms) {
  return std::accumulate(terms.begin(), terms.end(), 0.0,
                         [](double sum, const Makeup::Term& term) { return sum + term.share; });
}

void add_terms(const Current& current, std::vector<Makeup::Term>& terms) {
  const auto amount = static_cast<double>(current.nanoamps);
  if (current.makeup == nullptr) return terms.push_back({nullptr, amount});
  for (const Makeup::Term& term : current.makeup->terms) terms.push_back({term.origin, term.share * amount});
}

}  // namespace

const Origin& Origin::of(const Figure& figure, std::optional<double> x) {
  using Identity =
      std::tuple<std::string, std::string, Basis, Unit, const void*, std::optional<double>, std::vector<double>>;
  static std::map<Identity, Origin> all;
  std::vector<double> numbers{figure.constant_power_at};
  for (const auto* points : {&figure.points, &figure.least, &figure.most, &figure.by_supply}) {
    numbers.push_back(static_cast<double>(points->size()));
    for (const Figure::Point& point : *points) numbers.insert(numbers.end(), {point.x, point.y});
  }
  Identity identity{figure.key, figure.name, figure.basis, figure.unit, figure.by_temperature.get(), x, numbers};
  return all.try_emplace(std::move(identity), figure, x, all.size() + 1).first->second;
}

Origin::Origin(Figure its_figure, std::optional<double> x, uint32_t its_number)
    : figure(std::move(its_figure)), number(its_number), x_(x), nominal_x_(x.value_or(figure.nominal_volts())) {}

bool Origin::follows_supply() const {
  return (!x_ && figure.points.size() > 1) || !figure.by_supply.empty() || figure.constant_power_at > 0;
}

const Origin& Origin::off_the_supply() const {
  Figure plain = figure;
  plain.by_supply.clear();
  plain.constant_power_at = 0;
  return of(plain, nominal_x_);
}

double Origin::ratio_with(const std::vector<Figure::Point>& points) const { return ratio_with(points, nominal_x_); }

double Origin::ratio_with(const std::vector<Figure::Point>& points, double x) const {
  const double before = figure.at(nominal_x_);
  const double after = Figure::along(points, x);
  if (figure.unit == Unit::kOhm) return after > 0 ? before / after : 1;
  return before > 0 ? after / before : 1;
}

double Origin::ratio(double celsius, double volts, bool& estimated) const {
  const std::vector<Figure::Point>* points = &figure.points;
  if (figure.by_temperature) {
    auto found = by_celsius_.find(celsius);
    if (found == by_celsius_.end()) {
      Figure there = figure.at_temperature(celsius);
      found = by_celsius_.emplace(celsius, Variant{std::move(there.points), there.assumed()}).first;
    }
    points = &found->second.points;
    estimated = found->second.assumed && !figure.assumed();
  }
  double ratio = ratio_with(*points, x_.value_or(volts));
  if (!figure.by_supply.empty()) ratio *= Figure::along(figure.by_supply, volts);
  // A converter that steps down passes its current straight through from about half of its usual input.
  if (const double stated = figure.constant_power_at; stated > 0) ratio *= stated / std::max(volts, stated / 2);
  return ratio;
}

const Makeup* Makeup::of(const Origin& origin) {
  if (origin.alone == nullptr) origin.alone = of({{&origin, 1}});
  return origin.alone;
}

const Makeup* Makeup::of(std::vector<Term> terms) {
  static std::map<std::vector<std::pair<uint32_t, double>>, Makeup> all;
  std::stable_sort(terms.begin(), terms.end(),
                   [](const Term& a, const Term& b) { return number_of(a.origin) < number_of(b.origin); });
  const double total = sum_of(terms);
  if (total == 0) return nullptr;
  std::vector<Term> merged;
  for (const Term& term : terms) {
    if (merged.empty() || merged.back().origin != term.origin) merged.push_back({term.origin, 0});
    merged.back().share += term.share / total;
  }
  constexpr double kCancelled = 1e-9;
  const auto is_cancelled = [](const Term& term) { return std::abs(term.share) < kCancelled; };
  merged.erase(std::remove_if(merged.begin(), merged.end(), is_cancelled), merged.end());
  std::vector<std::pair<uint32_t, double>> identity;
  identity.reserve(merged.size());
  for (const Term& term : merged) identity.emplace_back(number_of(term.origin), rounded_share(term.share, all.size()));
  return &all.try_emplace(std::move(identity), std::move(merged)).first->second;
}

Makeup::Makeup(std::vector<Term> its_terms) : terms(std::move(its_terms)) {
  for (const Term& term : terms) {
    if (term.origin == nullptr) continue;
    follows_temperature |= term.origin->figure.by_temperature != nullptr;
    follows_supply |= term.origin->follows_supply();
    kind = (kind + term.origin->number) * kGoldenRatio;
    kind ^= kind >> 32;
  }
}

const Makeup::Price& Makeup::price(double celsius, double volts) const {
  if (!follows_supply) volts = 0;
  if (celsius == last_price_.celsius && volts == last_price_.volts) return last_price_;
  last_price_ = {celsius, volts, 1, 0};
  for (const Term& term : terms) {
    if (term.origin == nullptr) continue;
    bool estimated = false;
    const double ratio = term.origin->ratio(celsius, volts, estimated);
    last_price_.ratio += term.share * (ratio - 1);
    if (estimated) last_price_.estimated += term.share * ratio;
  }
  last_price_.ratio = std::max(last_price_.ratio, 0.0);
  return last_price_;
}

Current Makeup::actual(const Current& current, double celsius, double volts) const {
  const Price& here = price(celsius, volts);
  const auto asked = static_cast<double>(current.nanoamps);
  const Nanoamps flowing = nearest_whole(asked * here.ratio);
  const Nanoamps assumed = nearest_whole(static_cast<double>(current.assumed) * here.ratio + asked * here.estimated);
  return {flowing, std::max<Nanoamps>(0, std::min(assumed, flowing))};
}

Current Makeup::held_at(const Current& current, double volts) const {
  if (volts != last_held_.volts) {
    std::vector<Term> held = terms;
    for (Term& term : held) {
      if (term.origin == nullptr || !term.origin->follows_supply()) continue;
      const Origin& plain = term.origin->off_the_supply();
      bool estimated = false;
      term = {&plain, term.share * term.origin->ratio(0, volts, estimated) / plain.ratio(0, volts, estimated)};
    }
    last_held_ = {volts, sum_of(held), of(held)};
  }
  Current held = current * last_held_.ratio;
  held.makeup = last_held_.makeup;
  return held;
}

Current Current::held_at(double volts) const {
  return makeup != nullptr && makeup->follows_supply ? makeup->held_at(*this, volts) : *this;
}

const Makeup* Current::blended_with(const Current& other) const {
  struct Blend {
    Current first;
    Current second;
    const Makeup* makeup;
  };
  static std::array<Blend, 256> recent{};
  const auto digest = [](const Current& each) {
    return (each.makeup != nullptr ? each.makeup->kind : 0) + static_cast<uint64_t>(each.nanoamps);
  };
  Blend& blend = hash_slot(recent, digest(*this) * kGoldenRatio + digest(other));
  if (blend.first == *this && blend.second == other) return blend.makeup;
  std::vector<Makeup::Term> terms;
  add_terms(*this, terms);
  add_terms(other, terms);
  blend = {*this, other, Makeup::of(std::move(terms))};
  return blend.makeup;
}

}  // namespace motevp
