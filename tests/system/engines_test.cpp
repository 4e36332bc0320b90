// Speed changes no result. The interpreter is the reference: it also executes every turn of a wait.
#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/support/process.h"

namespace motevp::test {
namespace {

void expect_same_results(std::vector<std::string> command) {
  SCOPED_TRACE(command[1]);
  const Scratch out;
  command.insert(command.end(), {"--out", out.path(), "--engine", "interpreter"});
  const Finished reference = run_motevp(command);
  ASSERT_EQ(reference.exit_code, 0) << reference.err;
  const std::string results = read_file(out.path() / "results.json");
  std::filesystem::remove(out.path() / "results.json");
  command.back() = "translator";
  const Finished translated = run_motevp(command);
  ASSERT_EQ(translated.exit_code, 0) << translated.err;
  EXPECT_EQ(translated.out, reference.out);
  EXPECT_EQ(read_file(out.path() / "results.json"), results);
}

TEST(Engines, AgreeOnFirmwareThatComputesOrFaults) {
  const std::string fast = "nodes.node.params.full_speed=1";
  expect_same_results({"exec", test_firmware("cpu_cases")});
  expect_same_results({"exec", test_firmware("bench_mixed"), "--until", "50 ms", "--set", fast});
  expect_same_results({"exec", test_firmware("bench_mixed"), "--until", "50 ms", "--set", fast, "--set",
                       "nodes.node.measure=[aes_encrypt, chacha_permute, sha256_compress]"});
}

TEST(Engines, AgreeOnFirmwareThatPolls) {
  expect_same_results({"exec", test_firmware("polls")});
  expect_same_results({"exec", test_firmware("bench_wake"), "--until", "5 s"});
}

TEST(Engines, AgreeOnTheQuickstart) {
  for (const std::string crypto : {"accelerator", "software"}) {
    expect_same_results({"run", source_path("scenarios/quickstart.yaml"), "--set", "until=90 min", "--set",
                         "nodes.*.params.crypto=" + crypto});
  }
}

// The first two seconds of each, or with MOTEVP_SLOW the whole.
TEST(Engines, AgreeOnEveryScenario) {
  unsigned count = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(source_path("scenarios"))) {
    if (file.path().extension() != ".yaml" || read_file(file).find("\nnodes:") == std::string::npos) continue;
    std::vector<std::string> command{"run", file.path(), "--json"};
    if (std::getenv("MOTEVP_SLOW") == nullptr) command.insert(command.end(), {"--set", "until=2 s"});
    expect_same_results(command);
    ++count;
  }
  EXPECT_GE(count, 30U);
}

}  // namespace
}  // namespace motevp::test
