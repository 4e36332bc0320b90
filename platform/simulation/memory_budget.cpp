#include "platform/simulation/memory_budget.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <tuple>

#include "models/kernel/input_error.h"
#include "models/kernel/node_stack.h"

namespace motevp {
namespace {

constexpr size_t kRoomToRun = size_t{32} << 20;  // for decoded code and the report's charts
// For the record of its load and for its results. In a run of days, a LoRa node's come to 0.9 MB.
constexpr size_t kRoomForEachNode = size_t{3} << 19;

size_t bytes_in_use(int column) {
  std::ifstream counts("/proc/self/statm");
  size_t pages = 0;
  for (int index = 0; index <= column; ++index) counts >> pages;
  return pages * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

MemoryBudget::MemoryBudget() {
  for (const auto& [resource, option, column] : {std::tuple{RLIMIT_AS, "-v", 0}, {RLIMIT_DATA, "-d", 5}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    limits_.push_back({option, column, limit.rlim_cur, bytes_in_use(column)});
  }
}

void MemoryBudget::check(size_t built, size_t nodes) const {
  for (const Limit& limit : limits_) {
    const size_t used = bytes_in_use(limit.column);
    if (built == 0 || used <= limit.used_before) continue;
    const size_t each = (used - limit.used_before) / built + kNodeStackBytes + kRoomForEachNode;
    const size_t fixed = limit.used_before + kRoomToRun;
    if (fixed + nodes * each <= limit.bytes) continue;
    throw InputError(
        {}, fmt::format("this scenario does not fit in the memory limit: `ulimit {0}` allows {1} MiB, which "
                        "holds {2} of its {3} nodes. Each reserves {4} MiB, though it uses about 1; use "
                        "fewer, or raise the limit to about `ulimit {0} {5}`",
                        limit.option, limit.bytes >> 20, limit.bytes > fixed ? (limit.bytes - fixed) / each : 0, nodes,
                        each >> 20, ((fixed + nodes * each) / 1024 * 102 / 100 / 10'000 + 1) * 10'000));
  }
}

}  // namespace motevp
