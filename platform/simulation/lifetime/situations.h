// The loads that a node has put on its supply. Each is kept by consumer, so that it can be priced again at another
// voltage, or with one consumer halved.
#pragma once

#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include "models/kernel/hash_slot.h"
#include "models/supply/supply.h"
#include "platform/simulation/lifetime/weather.h"

namespace motevp {

// A component in one of its states.
struct Consumer {
  uint32_t meter;
  uint32_t state;

  bool operator==(const Consumer& other) const { return meter == other.meter && state == other.state; }
  bool operator<(const Consumer& other) const { return std::tie(meter, state) < std::tie(other.meter, other.state); }
};

// The state and the currents of every component, at one moment.
struct Situation {
  struct Draw {
    Consumer consumer;
    const Rail* rail;
    double amps;  // as its model asked, which its makeup turns into what flows
    double volts;
    const Figure* by_volts;  // null unless it follows the main rail's voltage
    const Makeup* makeup;

    double amps_at(double celsius, double rail_volts) const;
  };

  // A node's situations have nearly all their draws in common, but for the main rail's voltage. So they are places in
  // one list, where that voltage is kMainVolts.
  struct Draws {
    static constexpr double kMainVolts = -1;

    struct Iterator {
      const Draws& draws;
      std::vector<uint32_t>::const_iterator place;

      Draw operator*() const {
        Draw draw = (*draws.known)[*place];
        if (draw.volts == kMainVolts) draw.volts = draws.main_volts;
        return draw;
      }
      void operator++() { ++place; }
      bool operator!=(const Iterator& other) const { return place != other.place; }
    };

    Iterator begin() const { return {*this, places.begin()}; }
    Iterator end() const { return {*this, places.end()}; }
    bool empty() const { return places.empty(); }
    size_t size() const { return places.size(); }

    const std::vector<Draw>* known = nullptr;
    std::vector<uint32_t> places;
    double main_volts = 0;
  };

  Draws draws;
  double weight = 0;  // one number to rank and compare it by: its current on the main rail with a fresh battery, at the
                      // mean temperature
  Consumer heaviest{};  // its largest consumer
};

class Situations : Pinned {
 public:
  Situations(const Node& node, Supply& supply);  // which must have a battery

  const Weather& weather() const { return weather_; }
  const Series& temperature() const { return weather_.series(); }
  uint32_t present() {  // the index of what the meters show now
    Recent& recent = hash_slot(recent_, node_.loads_digest);
    if (recent.digest != node_.loads_digest) recent = {node_.loads_digest, find_present()};
    return recent.index;
  }
  const Situation& operator[](size_t index) const { return all_[index]; }
  size_t size() const { return all_.size(); }
  std::string name_of(Consumer consumer) const;  // "mcu.stop"

 private:
  struct Recent {
    uint64_t digest = ~uint64_t{0};
    uint32_t index = 0;
  };

  uint32_t find_present();
  Situation describe_present();
  uint32_t place_of(const Situation::Draw& draw);

  const Node& node_;
  Supply& supply_;
  const Weather weather_;
  const double fresh_volts_;
  std::vector<Situation> all_;
  std::vector<Situation::Draw> draws_;
  std::vector<uint32_t> sorted_draws_;  // their places
  std::unordered_map<uint64_t, uint32_t> by_digest_;
  std::array<Recent, 256> recent_;
};

}  // namespace motevp
