// What the models of one node share: its time, its accounts, and the ways to tell the user something.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "models/kernel/random.h"
#include "models/kernel/results.h"
#include "models/kernel/signal.h"
#include "models/kernel/temperature.h"
#include "models/kernel/timeline.h"
#include "models/kernel/work.h"

namespace motevp {

class Meter;
class Schedule;

struct Warning {
  std::string kind;  // such as "baud-mismatch": what a scenario's `allow` names
  std::string subject;
  std::string message;
  Nanos time;
  uint64_t count = 1;
  Nanos last_time = time;
};

// Why a node's time ended.
struct Halt {
  enum class Kind { kExit, kFault, kPowerLoss };
  Kind kind;
  std::string cause;
  int exit_code = 0;  // the firmware's, with kExit
};

class Node : Pinned {
 public:
  Node(std::string name, uint64_t seed);

  const std::string& name() const { return name_; }
  Nanos now() const { return timeline.now(); }
  Random random(std::string_view component) const;

  // Keeps the first message for each pair of `kind` and `subject`, and counts the rest.
  [[gnu::cold]] void warn(std::string_view kind, std::string_view subject, std::string message);
  // These let a hot path skip building the message. The first counts a repeat. The second does not: it is for a
  // lasting condition, and for a read that a waiting CPU may leave out.
  [[gnu::cold]] bool warn_again(std::string_view kind, std::string_view subject);
  bool warned(std::string_view kind, std::string_view subject) const;
  const std::vector<Warning>& warnings() const { return warnings_; }
  // The instruction being executed, for messages: "PC 0x08000210 (main, main.c:12)".
  [[gnu::cold]] std::string where() const;
  [[gnu::cold]] std::string describe_code(uint32_t address) const;  // "0x08000210 (main, main.c:12)"

  // Ends the node's time. Only the first call counts.
  [[gnu::cold]] void halt(Halt reason);
  const std::optional<Halt>& halt_reason() const { return halt_; }

  // A meter calls this before its state or one of its currents changes.
  void end_loads() {
    if (std::exchange(loads_since_, now()) != now()) loads_ending.emit();
  }

  Timeline timeline;
  Temperature temperature{timeline};
  std::vector<Meter*> meters;
  uint64_t loads_digest = 0;  // which they keep: the same whenever their states and the currents asked of them are
  size_t loads_used = 0;      // of theirs, that have ever drawn
  std::vector<Schedule*> schedules;
  // The run is over, and the node goes on only to show what its future costs. It must leave no trace on the host.
  bool rehearsing = false;

  std::function<uint32_t()> program_counter;        // set by the CPU
  std::function<std::string(uint32_t)> symbol_for;  // set by the board: "main, main.c:12", or empty

  Signal<std::string_view> console;  // the firmware's console and semihosting output
  Signal<const Warning&> warning_raised;
  Signal<> halting;            // the last chance to act, such as to cut off a frame on air
  Signal<Results&> reporting;  // models add their keys under nodes.NAME; it must change no state
  Signal<Work&> counting_work;
  Signal<> loads_ending;  // time has passed, and the meters still show what was drawn in it

 private:
  std::string name_;
  uint64_t seed_;
  std::vector<Warning> warnings_;
  std::optional<Halt> halt_;
  Nanos loads_since_ = 0;
};

}  // namespace motevp
