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
