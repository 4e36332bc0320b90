// Holds a network against `ulimit -v` and `ulimit -d`, so that one which cannot run is refused before it starts.
#pragma once

#include <cstddef>
#include <vector>

namespace motevp {

class MemoryBudget {
 public:
  MemoryBudget();  // before any node is built

  // Throws InputError if `nodes` would not fit, with room to run, going by the first `built` of them.
  void check(size_t built, size_t nodes) const;

 private:
  struct Limit {
    const char* option;  // of ulimit
    int column;          // of /proc/self/statm
    size_t bytes;
    size_t used_before;
  };

  std::vector<Limit> limits_;
};

}  // namespace motevp
