#pragma once

#include "models/kernel/signal.h"

namespace motevp {

// What a CPU tells the chip around it.
struct ProcessorSignals {
  Signal<bool> slept;  // WFI, WFE or sleep-on-exit has stopped execution; true with SLEEPDEEP
  // There is a reason to end the sleep. Emitted once a sleep; the chip answers with resume(), at once or later.
  Signal<> wake_requested;
  Signal<> reset_requested;  // SYSRESETREQ
};

}  // namespace motevp
