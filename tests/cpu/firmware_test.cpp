// Real firmware through `motevp exec`.
#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace motevp::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

Finished run_ending(int ending, const std::string& setting = "seed=1") {
  return run_motevp({"exec", test_firmware("cpu_endings"), "--until", "1 s", "--set",
                     "nodes.node.params.ending=" + std::to_string(ending), "--set", setting});
}

TEST(Firmware, PassesEveryArchitectureCase) {
  const Finished run = run_motevp({"exec", test_firmware("cpu_cases"), "--until", "1 s"});
  EXPECT_THAT(run.out, AllOf(Not(HasSubstr("FAILED")), EndsWith("\n[itm]ITM prints once enabled\n")));
  EXPECT_EQ(run.exit_code, 0) << run.err;
}

// The interpreter also executes every turn of a wait.
TEST(Firmware, EnginesGiveTheSameResults) {
  const std::string quickstart = source_path("scenarios/quickstart.yaml");
  const std::vector<std::vector<std::string>> commands{
      {"exec", test_firmware("cpu_cases")},
      {"exec", test_firmware("bench_mixed"), "--until", "50 ms", "--set", "nodes.node.params.at_168_mhz=1"},
      {"exec", test_firmware("bench_mixed"), "--until", "50 ms", "--set", "nodes.node.params.at_168_mhz=1", "--set",
       "nodes.node.measure=[aes_encrypt, chacha_permute, sha256_compress]"},
      {"exec", test_firmware("bench_wake"), "--until", "5 s"},
      {"run", quickstart, "--set", "until=5 min"},
      {"run", quickstart, "--set", "until=5 min", "--set", "nodes.*.params.crypto=software"}};
  for (std::vector<std::string> command : commands) {
    const Scratch out;
    command.insert(command.end(), {"--out", out.path(), "--engine", "interpreter"});
    const Finished reference = run_motevp(command);
    ASSERT_EQ(reference.exit_code, 0) << reference.err;
    const std::string results = read_file(out.path() / "results.json");
    command.back() = "translator";
    const Finished translated = run_motevp(command);
    ASSERT_EQ(translated.exit_code, 0) << translated.err;
    EXPECT_EQ(translated.out, reference.out);
    EXPECT_EQ(read_file(out.path() / "results.json"), results) << command[1];
  }
}

// So the expectations are not only our own reading of the manual.
TEST(Firmware, QemuPassesTheCasesThatNeedNoCycleCount) {
  if (!on_path("qemu-system-arm")) GTEST_SKIP() << "QEMU is not installed";
  const Finished run =
      run_program({"qemu-system-arm", "-M", "netduinoplus2", "-display", "none", "-monitor", "none", "-serial", "none",
                   "-semihosting-config", "enable=on,userspace=on", "-kernel", test_firmware("cpu_cases")});
  EXPECT_THAT(run.err, AllOf(Not(HasSubstr("FAILED")), EndsWith("the MPU catches a stack overflow\n")));
  EXPECT_EQ(run.exit_code, 0);
}

TEST(Firmware, PrintsAndExitsThroughRdimon) {
  const Finished run = run_ending(0);
  EXPECT_EQ(run.out, "printed 42\nerror\n");
  EXPECT_EQ(run.exit_code, 7) << run.err;
}

TEST(Firmware, EveryLockUpNamesTheFirstFault) {
  const std::vector<std::pair<int, std::string>> endings{
      {1, "HardFault handler never ends"}, {2, "second fault, UsageFault (UNDEFINSTR)"}, {3, "faulting and resetting"}};
  for (const auto& [ending, words] : endings) {
    const Finished run = run_ending(ending);
    EXPECT_EQ(run.exit_code, 3);
    EXPECT_THAT(run.err, AllOf(HasSubstr("BusFault (PRECISERR)"), HasSubstr("0x30000004"), HasSubstr("(wild_read, "),
                               HasSubstr("endings.c:"), HasSubstr(words)));
  }
}

TEST(Firmware, OneResetAfterAFaultOnlyWarns) {
  const Finished run = run_ending(4);
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.err, HasSubstr("reset after a fault"));
}

TEST(Firmware, PlainExitTakesItsReasonInR1) {
  EXPECT_EQ(run_ending(5).exit_code, 0);
  EXPECT_EQ(run_ending(6).exit_code, 1);
}

TEST(Firmware, CortexM3FaultsOnDsp) {
  EXPECT_EQ(run_ending(7).exit_code, 0);
  const Finished run = run_ending(7, "nodes.node.cpu=cortex-m3");
  EXPECT_EQ(run.exit_code, 3);
  EXPECT_THAT(run.err, HasSubstr("UNDEFINSTR"));
}

TEST(Firmware, ReachesNoHostFileOrCommand) {
  const Finished run = run_ending(8);
  EXPECT_EQ(run.exit_code, 9);
  EXPECT_THAT(run.err, AllOf(HasSubstr("made.txt"), HasSubstr("host command")));
}

}  // namespace
}  // namespace motevp::test
