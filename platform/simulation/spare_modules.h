// Lets a large network be destroyed in a time that grows only with its size.
//
// For each module that is destroyed, SystemC searches its list of modules from the front, and moves the last one into
// the gap. It searches its lists of ports from the back. So whichever node goes first, one of the searches is of the
// whole network, and 10,000 nodes would take many minutes.
//
// These modules have no ports, and are made before the nodes and destroyed before them. That brings the latest modules
// to the front, while their ports stay at the back. It remains so as long as the nodes are destroyed latest first.
#pragma once

#include <deque>
#include <systemc>

namespace motevp {

class SpareModules : public sc_core::sc_module {
 public:
  explicit SpareModules(const sc_core::sc_module_name& name) : sc_module(name) {
    for (size_t count = 0; count < kMostInANode; ++count) spares_.emplace_back(sc_core::sc_gen_unique_name("spare"));
  }

 private:
  static constexpr size_t kMostInANode = 256;  // a node with more is only slower to destroy

  struct Spare : sc_core::sc_module {
    explicit Spare(const sc_core::sc_module_name& name) : sc_module(name) {}
  };

  std::deque<Spare> spares_;
};

}  // namespace motevp
