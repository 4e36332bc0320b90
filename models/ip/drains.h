// Why a node draws more in its sleep than its parts' own figures say.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/kernel/node.h"
#include "models/ports/meter.h"

namespace motevp {

// It looks at the loads that firmware could have turned off, whenever a stretch of the MCU's rest ends. The meter's
// states are run, a light sleep, and then the deep ones.
class Drains : Pinned {
 public:
  struct Explanation {
    std::string name;  // of a pin, a clock or the like
    std::string cause;
    std::string fix;
    std::string warning{};  // the kind, if a noticeable share of the charge deserves one
    bool warns_in_light_sleep = true;
  };
  struct Drain : Explanation {
    double amps;
  };

  Drains(Node& node, const Meter& meter, const Rail& rail);

  // `explain` is called while the load draws, also from within the call that changes its current. `own` is the part of
  // the current that is no fault.
  void watch(const Load& load, std::function<Explanation()> explain, std::function<Current()> own = {});
  void watch_clock(const Load& load, const std::string& fix);

  std::vector<Drain> present() const;  // the costliest first
  void conclude();                     // before the results are collected

 private:
  struct Share {  // of one load, in one state
    double coulombs = 0;
    double greatest_coulombs = 0;  // of the stretch that was explained
    Explanation explanation;
  };
  struct Suspect {
    const Load* load;
    std::function<Explanation()> explain;
    std::function<Current()> own;
    std::vector<Share> by_state{};

    Nanoamps excess() const;
  };
  struct Rest {
    double seconds = 0;
    double coulombs = 0;
  };

  void catch_up();
  void list_used();
  void note_rest(double seconds);
  void report(Results& results) const;

  Node& node_;
  const Meter& meter_;
  const Rail& rail_;
  std::vector<Suspect> suspects_;
  std::vector<size_t> used_;  // the suspects that have ever drawn, which are few
  size_t loads_used_ = 0;     // of the node, when those were listed
  std::vector<Rest> rests_;   // by state
  Nanos since_;
};

}  // namespace motevp
