// The limits that the manual states, under a cap on memory.
#include <fmt/core.h>

#include "tests/cli/program_test.h"

namespace motevp::test {
namespace {

using testing::HasSubstr;
using Limits = ProgramTest;

std::string repeated(const std::string& text, size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST_F(Limits, InputPastEachIsRefusedIn200Megabytes) {
  std::string laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n", crowd = "nodes:\n";
  for (int level = 1; level < 12; ++level) {
    laughs += fmt::format("a{0}: &a{0} [{1}]\n", level, repeated(fmt::format("*a{}, ", level - 1), 10));
  }
  for (int node = 0; node < 10'001; ++node)
    crowd += fmt::format("  n{}: {{board: cc1310, firmware: sensor-node}}\n", node);
  folder.write("laughs.yaml", laughs);
  folder.write("crowd.yaml", crowd);
  folder.write("deep.yaml", std::string(1'000'000, '['));
  folder.write("wide.yaml", "[" + repeated("1,", 500'000) + "]");
  folder.write("keys.yaml", "{" + repeated("a,", 500'000));
  folder.write("wordy.yaml", "a: &a " + std::string(500'000, 'x') + "\nb: [" + repeated("*a, ", 10'000) + "]");
  for (const char* name : {"huge.yaml", "huge.elf"}) resize_file(folder.write(name, ""), uintmax_t{3} << 30);
  const std::pair<const char*, const char*> cases[] = {
      {"run huge.yaml", "limit of 1 MiB"},
      {"run s.yaml --set nodes.a.battery=huge.yaml", "limit of 1 MiB"},
      {"run deep.yaml", "limit of 32 levels"},
      {"run laughs.yaml", "limit of 100000 values"},
      {"run wide.yaml", "limit of 100000 values"},
      {"run keys.yaml", "limit of 100000 values"},
      {"run wordy.yaml", "or 8 MiB"},
      {"run crowd.yaml", "limit of 10000"},
      {"run s.yaml --set nodes.a.count=1000000000", "from 1 to 10000"},
      {"exec huge.elf", "limit of 256 MiB"},
      {"sweep s.yaml --seeds 1..1000000000 --out o", "limit of 100000 points"},
      {"sweep s.yaml --seeds 1..100000 --vary nodes.a.address=1..100000 --out o", "limit of 100000 points"},
  };
  for (const auto& [line, message] : cases) {
    const Finished run = limited("-v 200000", line);
    EXPECT_EQ(run.exit_code, 2) << line;
    EXPECT_THAT(run.err, HasSubstr(message)) << line;
  }
}

TEST_F(Limits, ANetworkThatCannotFitIsRefusedWithALimitThatItCan) {
  for (const std::string option : {"-v ", "-d "}) {
    const std::string line = "run s.yaml --set nodes.a.count=40 --set until=3s --out o";
    const Finished refused = limited(option + "300000", line);
    EXPECT_EQ(refused.exit_code, 2);
    ASSERT_THAT(refused.err, testing::ContainsRegex("does not fit in the memory limit.*292 MiB.*of its 40 nodes"));
    const long advised = std::stol(refused.err.substr(refused.err.rfind(option) + option.size()));
    // From too little for the stacks, to where the translator's optional memory could take all that is spare.
    for (long kilobytes = advised - 84'000; kilobytes <= advised + 48'000; kilobytes += 16'000) {
      const Finished run = limited(option + std::to_string(kilobytes), line);
      if (run.exit_code == 0) continue;
      EXPECT_LT(kilobytes, advised) << run.err;
      EXPECT_THAT(run.err, HasSubstr("does not fit in the memory limit")) << kilobytes;
    }
  }
}

}  // namespace
}  // namespace motevp::test
