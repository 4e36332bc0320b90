#pragma once

#include <utility>

#include "models/kernel/kernel.h"

namespace motevp::test {

// SystemC elaborates once in a context, so each input gets its own. No process runs in it: the node's timeline does
// all.
class OwnContext : Pinned {
 public:
  OwnContext() : outer_(std::exchange(sc_core::sc_curr_simcontext, nullptr)) {
    sc_core::sc_curr_simcontext = new sc_core::sc_simcontext;
    set_time_resolution();
  }
  ~OwnContext() {
    delete sc_core::sc_curr_simcontext;
    sc_core::sc_curr_simcontext = outer_;
  }

 private:
  sc_core::sc_simcontext* outer_;
};

}  // namespace motevp::test
