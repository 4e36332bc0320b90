// Cores share blocks and translations, and none can tell: each must end as it does alone in the interpreter.
#include <gtest/gtest.h>

#include <memory>

#include "models/cpu/engine/translator.h"
#include "tests/cpu/rig.h"
#include "tests/support/files.h"

namespace motevp::test {
namespace {

constexpr uint32_t kTurns = 300;

class Twin : public Rig {
 public:
  explicit Twin(std::optional<unsigned> hot_visits, cpu::Model model = cpu::Model::kM4) : Rig(model) {
    core.use_reference();
    if (hot_visits) translate(*hot_visits);
    load_elf(test_firmware("cpu_twins"));
    core.set_flash_timing({kFlash, kFlashBytes, true, 2, true, true, true});
    device_word = 1;
  }

  // Returns the sum of what the callee added.
  uint32_t run(const char* callee = "add_one", uint64_t slice = 1000) { return run(symbol(callee), slice); }
  uint32_t run(uint32_t callee, uint64_t slice = 1000) {
    start(symbol("turns"));
    set_reg(1, kDevice);
    set_reg(4, kTurns);
    set_reg(5, callee | 1);
    run_to_bkpt(slice);
    return reg(0);
  }
  void make_it_add(uint8_t amount, const char* callee = "add_one") { put(symbol(callee), &amount, 1); }
  const cpu::SharedCode* code() { return &core.blocks().shared(); }
  std::vector<uint64_t> facts() {
    return {core.cycles(), core.instructions(), core.state().effort, core.flash().reads, reg(0), reg(6), core.pc()};
  }
};

class Sharing : public testing::TestWithParam<std::optional<unsigned>> {
 protected:
  Twin a{GetParam()}, b{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Engines, Sharing, testing::Values(std::nullopt, 0, cpu::kHotVisits),
                         [](const auto& each) { return each.param ? "After" + std::to_string(*each.param) : "Never"; });

TEST_P(Sharing, TwinsWithOtherDataNeedNoBlockOfTheirOwn) {
  constexpr uint32_t kBelowStack = Rig::kRam + Rig::kRamBytes - 4;
  a.set_word(a.symbol("parameter"), 10);
  b.set_word(b.symbol("parameter"), 20);
  b.set_word(kBelowStack, 3);
  a.run();
  const size_t ops = a.code()->op_count();
  b.run();
  EXPECT_EQ(a.code(), b.code());
  EXPECT_EQ(b.code()->op_count(), ops);
  EXPECT_EQ(a.word(kBelowStack - 4), 10 * kTurns);
  EXPECT_EQ(b.word(kBelowStack - 4), 23 * kTurns);
  EXPECT_EQ(a.core.cycles(), b.core.cycles());
}

TEST_P(Sharing, CodeThatDiffersInOneByteIsKeptApart) {
  b.make_it_add(2);
  EXPECT_EQ(a.run(), kTurns);
  EXPECT_EQ(b.run(), 2 * kTurns);
  EXPECT_EQ(a.run(), kTurns);
}

TEST_P(Sharing, TwinsPartWhenTheDifferenceIsFirstRun) {
  b.make_it_add(2);
  a.device_word = b.device_word = 0;
  a.run();
  b.run();
  EXPECT_EQ(a.code(), b.code());
  a.device_word = b.device_word = 1;
  EXPECT_EQ(a.run(), kTurns);
  EXPECT_EQ(b.run(), 2 * kTurns);
}

// The call is chained to the other's callee while this one waits inside its load.
TEST_P(Sharing, ACoreThatIsSuspendedInAnInstructionNeverRunsItsTwinsCode) {
  b.make_it_add(2);
  a.device_word = 0;
  a.before_device = [&] {
    if (a.device_accesses != 200) return;
    EXPECT_EQ(b.run(), 2 * kTurns);
    EXPECT_EQ(a.code(), b.code());
    a.device_word = 1;
  };
  EXPECT_EQ(a.run("add_one", 100'000), kTurns - 200);
}

// Short slices make it step through blocks that do not fit.
TEST_P(Sharing, ATwinRunsThroughABlockThatAnotherIsSteppingIn) {
  a.before_device = [&] {
    if (a.device_accesses % 7 == 0) {
      ASSERT_EQ(b.run(), kTurns);
    }
  };
  EXPECT_EQ(a.run("add_one", 11), kTurns);
  EXPECT_EQ(a.code(), b.code());
}

TEST_P(Sharing, OneReprogramsItsFlashAndItsTwinFollowsLater) {
  a.run();
  b.run();
  const cpu::SharedCode* before = a.code();
  b.set_word(b.symbol("parameter"), 1);
  b.run();
  EXPECT_EQ(b.code(), before);
  b.make_it_add(3);
  EXPECT_EQ(b.run(), 3 * kTurns);
  EXPECT_EQ(a.run(), kTurns);
  EXPECT_EQ(a.code(), before);
  a.make_it_add(3);
  EXPECT_EQ(a.run(), 3 * kTurns);
  EXPECT_EQ(a.code(), b.code());
}

TEST_P(Sharing, EachRunsItsOwnCodeInRam) {
  b.make_it_add(2, "add_one_in_ram");
  for (unsigned round = 0; round < 2; ++round) {
    EXPECT_EQ(a.run("add_one_in_ram"), kTurns);
    EXPECT_EQ(b.run("add_one_in_ram"), 2 * kTurns);
  }
}

TEST_P(Sharing, OneFaultsWhereItsTwinHasMemory) {
  const uint32_t adds_four_and_returns = 0x4770'3004;
  b.set_word(Rig::kOtherRam, adds_four_and_returns);
  a.other_ram.clear();
  for (unsigned round = 0; round < 2; ++round) {
    a.run(Rig::kOtherRam);
    EXPECT_EQ(a.reg(cpu::kXpsr) & 0x1ff, cpu::kHardFault);
    EXPECT_EQ(b.run(Rig::kOtherRam), 4 * kTurns);
  }
}

TEST_P(Sharing, ABreakpointStopsOneOnly) {
  a.run();
  b.run();
  unsigned hits = 0;
  const cpu::Debug::Handle hook = b.core.debug().add_hook(b.symbol("add_one"), [&] { ++hits; });
  a.run();
  EXPECT_EQ(hits, 0u);
  b.run();
  EXPECT_EQ(hits, kTurns);
  b.core.debug().remove(hook);
  b.run();
  EXPECT_EQ(a.code(), b.code());
}

TEST_P(Sharing, AWatchpointAndAnMpuGuardOneOnly) {
  unsigned hits = 0;
  b.core.debug().add_watchpoint(Rig::kRam + Rig::kRamBytes - 8, 4, cpu::Debug::kWrites, [&](uint32_t) { ++hits; });
  a.run();
  b.run();
  EXPECT_EQ(hits, kTurns);
  EXPECT_EQ(a.code(), b.code());

  a.run("add_one_in_ram");
  b.before_device = [&] {
    if (b.reg(0) == 150) b.protect(0, b.symbol("add_one_in_ram"), 5, Rig::kFullAccess | Rig::kExecuteNever);
  };
  EXPECT_EQ(b.run("add_one_in_ram"), 150u);
  EXPECT_EQ(a.run("add_one_in_ram"), kTurns);
}

TEST_P(Sharing, EachKeepsItsOwnTimingAndCosts) {
  const auto waits = [](unsigned states, unsigned line_bytes = 16) {
    return [=](Twin& twin) {
      twin.core.set_flash_timing({Rig::kFlash, Rig::kFlashBytes, true, states, false, false, false, 64, 8, line_bytes});
    };
  };
  const auto costs = [](CodeCosts each) {
    return [=](Twin& twin) { twin.core.follow_code({each, [](double) {}, {}}); };
  };
  const auto vims = [](bool cache, bool prefetch) {
    return [=](Twin& twin) { twin.core.set_flash_timing(Rig::vims(cache, prefetch)); };
  };
  const std::vector<std::function<void(Twin&)>> kinds{
      waits(2),          waits(1),          waits(7),      waits(2, 8),   vims(true, true),
      vims(true, false), vims(false, true), costs({0, 1}), costs({0, 2}), costs({0, 2, 0, 1})};
  std::vector<std::unique_ptr<Twin>> together;
  for (const cpu::Model model : {cpu::Model::kM4, cpu::Model::kM3}) {
    for (const auto& set_up : kinds) {
      Twin& twin = *together.emplace_back(std::make_unique<Twin>(GetParam(), model));
      set_up(twin);
      twin.run();
      // No other core has this engine.
      Twin alone(1'000'000 + together.size(), model);
      set_up(alone);
      alone.run();
      EXPECT_EQ(twin.facts(), alone.facts()) << together.size();
    }
  }
}

TEST_P(Sharing, AFloodOfBlocksFreesNoneThatATwinIsIn) {
  b.run();
  a.before_device = [&] {
    if (a.device_accesses != 50) return;
    b.run();
    for (uint32_t pc = Rig::kFlash + 0x1000; !b.core.blocks().stale(); pc += 2) b.core.blocks().find({pc, 0});
    EXPECT_EQ(b.run(), kTurns);
    EXPECT_NE(a.code(), b.code());
  };
  EXPECT_EQ(a.run(), kTurns);
  EXPECT_FALSE(a.code()->full());
}

}  // namespace
}  // namespace motevp::test
