// What must still reach code that is translated and chained: the MPU, the debugger and new code.
#include <gmock/gmock.h>
#include <sys/mman.h>

#include <fstream>

#include "models/cpu/engine/translator.h"
#include "tests/cpu/rig.h"
#include "tests/support/files.h"

namespace {

std::array<unsigned, 8> protections_asked;

}  // namespace

// The linker sends the program's own calls here.
extern "C" {
int __real_mprotect(void* address, size_t size, int protection);
void* __real_mmap(void* address, size_t size, int protection, int flags, int file, off_t offset);

int __wrap_mprotect(void* address, size_t size, int protection) {
  ++protections_asked[protection & 7];
  return __real_mprotect(address, size, protection);
}

void* __wrap_mmap(void* address, size_t size, int protection, int flags, int file, off_t offset) {
  ++protections_asked[protection & 7];
  return __real_mmap(address, size, protection, flags, file, offset);
}
}

namespace motevp::test {
namespace {

constexpr uint32_t kCfsrAddress = 0xe000'ed28, kMmfarAddress = 0xe000'ed34;
constexpr uint32_t kFetchViolation = 1, kDataViolation = 0x82, kStackingViolation = 0x10;

// The interpreter, then the translator at its first visit and at its usual one.
const std::array<std::optional<unsigned>, 3> kEngines{std::nullopt, 0, cpu::kHotVisits};

class HotRig : public Rig {
 public:
  HotRig(std::optional<unsigned> hot_visits, unsigned wait_states, const char* entry) {
    core.use_reference();
    translating = hot_visits && translate(*hot_visits);
    load_elf(test_firmware("cpu_hot"));
    core.set_flash_timing({kFlash, kFlashBytes, true, wait_states, true, true, true});
    start(symbol(entry));
  }
  void expect_translated(const char* name, uint32_t context = 0) {
    EXPECT_EQ(core.blocks().find({symbol(name), context}).block->translation != nullptr, translating) << name;
  }
  uint32_t stacked_pc() { return word(reg(cpu::kSp) + 24); }

  bool translating = false;
};

// `body` runs a rig to its BKPT, and checks what is known by hand. The rest must be as in the interpreter.
template <typename Body>
void under_every_engine(const char* entry, Body body) {
  for (const unsigned wait_states : {0u, 5u}) {
    std::vector<uint64_t> reference;
    std::vector<uint8_t> reference_ram;
    for (const std::optional<unsigned>& engine : kEngines) {
      SCOPED_TRACE(testing::PrintToString(std::pair(engine, wait_states)));
      HotRig rig(engine, wait_states, entry);
      body(rig);
      std::vector<uint64_t> facts{rig.core.cycles(), rig.core.instructions(), rig.core.flash().reads};
      for (unsigned number = 0; number <= cpu::kXpsr; ++number) facts.push_back(rig.reg(number));
      if (!engine) std::tie(reference, reference_ram) = std::pair(facts, rig.ram);
      EXPECT_EQ(facts, reference);
      EXPECT_TRUE(rig.ram == reference_ram);
    }
  }
}

TEST(HotCode, FaultsAtTheFirstAccessThatTheMpuDenies) {
  const struct {
    uint32_t guard, rights, denied;
    const char* instruction;
  } cases[] = {{0x1020, Rig::kNoAccess, 0x1020, "walk_load"},
               {0x1020, Rig::kReadOnly, 0x1024, "walk_store"},
               {0x1040, Rig::kNoAccess, 0x1040, "walk_last"},
               {0x1060, Rig::kReadOnly, 0x1060, "walk_store"}};
  for (const auto& each : cases) {
    under_every_engine("walk", [&](HotRig& rig) {
      rig.protect(0, Rig::kRam + each.guard, 5, each.rights);
      rig.set_reg(1, Rig::kRam);
      rig.run_to_bkpt();
      rig.expect_translated("count");
      EXPECT_EQ(rig.word(kCfsrAddress), kDataViolation);
      EXPECT_EQ(rig.word(kMmfarAddress), Rig::kRam + each.denied);
      EXPECT_EQ(rig.stacked_pc(), rig.symbol(each.instruction));
      EXPECT_EQ(rig.reg(0), each.denied / 12 + 1);
      EXPECT_EQ(rig.word(Rig::kRam + each.denied), 0u);
    });
  }
}

TEST(HotCode, FaultsOnlyWhenAnIndexReachesTheGuardInItsTable) {
  for (const char* loop : {"look_up_by_shift", "look_up_by_field", "look_up_by_parts"}) {
    under_every_engine(loop, [&](HotRig& rig) {
      rig.protect(0, Rig::kRam + 0x400, 5, Rig::kNoAccess);
      rig.set_reg(1, Rig::kRam + 4);
      rig.run_to_bkpt();
      rig.expect_translated(loop);
      EXPECT_EQ(rig.word(kMmfarAddress), Rig::kRam + 0x400);
      EXPECT_EQ(rig.reg(0), 4u * 255);
    });
  }
}

TEST(HotCode, FaultsOnAStackGuard) {
  constexpr uint32_t kGuard = Rig::kRam + Rig::kRamBytes - 0x1880;
  under_every_engine("descend", [&](HotRig& rig) {
    rig.protect(0, kGuard, 7, Rig::kReadOnly);
    rig.run_to_bkpt();
    // The PUSH gives its call time to fetch ahead, so the hot block is not the one that it starts in.
    const cpu::MicroOp* call = rig.core.blocks().find({rig.symbol("descend"), 0}).ops;
    while (call->kind != cpu::Kind::kCall) ++call;
    rig.expect_translated("descend", call->landing);
    EXPECT_EQ(rig.word(kCfsrAddress), kDataViolation | kStackingViolation);
    EXPECT_EQ(rig.word(kMmfarAddress), kGuard + 128 - 16);
  });
}

TEST(HotCode, FaultsWhereItMayNoLongerExecute) {
  for (const char* place : {"called", "pointed_at", "fallen_into"}) {
    for (const bool mpu_was_on : {false, true}) {
      under_every_engine("tour", [&](HotRig& rig) {
        if (mpu_was_on) rig.protect(1, Rig::kRam, 5, Rig::kNoAccess);
        rig.run_for(20'000);
        rig.expect_translated("called");
        rig.expect_translated("pointed_at");
        const uint32_t before = rig.reg(0);
        rig.protect(0, rig.symbol(place), 5, Rig::kReadOnly | Rig::kExecuteNever);
        rig.run_to_bkpt();
        EXPECT_EQ(rig.word(kCfsrAddress), kFetchViolation);
        EXPECT_EQ(rig.stacked_pc(), rig.symbol(place));
        EXPECT_LE(rig.reg(0) - before, 4u);
      });
    }
  }
}

TEST(HotCode, TasksStayApartWhileEachSwitchMovesARegion) {
  constexpr uint32_t kFirst = Rig::kRam + 0x100, kSecond = Rig::kRam + 0x200;
  under_every_engine("task", [&](HotRig& rig) {
    const std::array<uint32_t, 11> waiting{kSecond, kFirst, 0, 0, 0, 0, 0, 0, 0, rig.symbol("task"), 1u << 24};
    rig.put(kSecond + 0x100 - sizeof waiting, waiting.data(), sizeof waiting);
    rig.set_word(Rig::kRam, kSecond + 0x100 - sizeof waiting);
    rig.protect(0, Rig::kFlash, 18, Rig::kReadOnly);
    rig.protect(1, kFirst, 8, Rig::kFullAccess | Rig::kExecuteNever);
    rig.set_word(0xe000'ed24, 1 << 16);  // enables MemManage
    rig.set_word(0xe000'e014, 996);
    rig.set_word(0xe000'e010, 7);
    rig.set_reg(4, kFirst);
    rig.set_reg(5, kSecond);
    rig.set_reg(cpu::kPsp, kFirst + 0x100);
    rig.set_reg(cpu::kControl, cpu::kUnprivileged | cpu::kProcessStack);
    rig.run_to_bkpt(10'000);

    rig.expect_translated("task");
    rig.expect_translated("switch_task");
    const auto [fewer, more] = std::minmax({rig.word(kFirst), rig.word(kSecond)});
    EXPECT_EQ(more, 20480u);
    EXPECT_GT(fewer, 20480u - 256);
    EXPECT_GE(rig.word(Rig::kRam + 4), 80u + 79);
    EXPECT_LE(rig.word(Rig::kRam + 4), 80u + fewer / 256);
    EXPECT_EQ(rig.word(kFirst + 4) | rig.word(kSecond + 4), 0u);
  });
}

TEST(HotCode, StopsAtAWatchpointAndAHookThatComeLater) {
  under_every_engine("walk", [&](HotRig& rig) {
    cpu::Debug& debug = rig.core.debug();
    rig.protect(0, Rig::kRam + 0x8000, 5, Rig::kNoAccess);
    rig.set_reg(1, Rig::kRam);
    rig.run_for(5000);
    rig.expect_translated("count");
    std::vector<uint32_t> seen;
    debug.add_watchpoint(Rig::kRam + 12 * 1000 + 4, 4, cpu::Debug::kWrites, [&](uint32_t) {
      seen = {rig.reg(0), rig.core.pc()};
      debug.add_hook(rig.symbol("walk_last"), [&] { seen.push_back(rig.reg(0)); });
    });
    rig.run_to_bkpt();
    ASSERT_EQ(seen.size(), 2 + 0x8000 / 12 + 1 - 1000u);
    EXPECT_THAT(std::vector(seen.begin(), seen.begin() + 4),
                testing::ElementsAre(1001, rig.symbol("walk_last"), 1001, 1002));
  });
}

TEST(HotCode, TakesAnInterruptOnTimeAfterWaitsForADeviceAndForFlash) {
  under_every_engine("wait_twice", [&](HotRig& rig) {
    rig.device_wait = 60;
    rig.set_word(Rig::kFlash + 4 * cpu::kSysTick, rig.symbol("note_place") | 1);
    rig.set_word(0xe000'e014, 498);
    rig.set_word(0xe000'e010, 7);
    rig.set_reg(1, Rig::kDevice);
    rig.run_to_bkpt();
    rig.expect_translated("wait_twice");
    EXPECT_EQ(rig.device_accesses, 1000u);
    EXPECT_NE(rig.reg(7), 0u);
  });
}

// An empty PackedCache is filled with the number of that line.
TEST(HotCode, MissesOnceInTheLastLineOfAMegabyte) {
  constexpr uint32_t kSize = 1 << 20;
  under_every_engine("read_again", [&](HotRig& rig) {
    rig.flash.resize(kSize);
    rig.core.invalidate(0, ~0u);
    for (const uint32_t offset : {0x1000u, kSize - 4}) {
      for (const bool cached : {false, true})
        rig.core.set_flash_timing({Rig::kFlash, kSize, true, 5, false, false, cached});
      const uint64_t before = rig.core.flash().reads;
      rig.set_reg(cpu::kDebugPc, rig.symbol("read_again"));
      rig.set_reg(1, Rig::kFlash + offset);
      rig.set_reg(4, 200);
      rig.run_to_bkpt();
      EXPECT_EQ(rig.core.flash().reads - before, 2u);
    }
  });
}

TEST(HotCode, OverflowsTheCachesWhileTheirSettingsChange) {
  const auto art = [](unsigned wait_states, bool code_cache, bool data_cache, unsigned code_lines = 64) {
    return FlashTiming{Rig::kFlash, Rig::kFlashBytes, true, wait_states, true, code_cache, data_cache, code_lines};
  };
  under_every_engine("overflow", [&](HotRig& rig) {
    for (const FlashTiming& timing :
         {art(5, true, true), art(2, true, true), art(0, true, true), art(5, true, true, 128), art(5, true, true),
          art(5, false, true), art(5, true, false), Rig::vims(true, true), Rig::vims(false, true)}) {
      rig.core.set_flash_timing(timing);
      rig.set_reg(cpu::kDebugPc, rig.symbol("overflow"));
      rig.set_reg(1, Rig::kFlash);
      rig.set_reg(4, 150);
      rig.set_reg(5, Rig::kDevice);
      rig.run_to_bkpt(10'000);
    }
  });
}

TEST(HotCode, InRamRunsAsItIsRewritten) {
  under_every_engine("rewrite", [&](HotRig& rig) {
    rig.run_to_bkpt();
    rig.expect_translated("add_constant");
    EXPECT_EQ(rig.reg(0), 300u * (1 + 2 + 3));
  });
}

class Translated : public testing::Test, protected Rig {
 protected:
  void SetUp() override {
    if (!translate()) GTEST_SKIP() << "this host has no translator";
    core.wait_skipper().enabled = false;
    load_elf(test_firmware("cpu_snippets"));
  }
  void run_from(const char* name) {
    start(symbol(name));
    set_reg(1, kRam);
    run_to_bkpt();
  }
};

TEST_F(Translated, NoPageIsEverWritableAndExecutable) {
  run_from("caller");
  EXPECT_NE(core.blocks().find({symbol("callee"), 0}).block->translation, nullptr);
  EXPECT_GT(protections_asked[PROT_READ | PROT_EXEC], 0u);
  EXPECT_EQ(protections_asked[PROT_WRITE | PROT_EXEC] + protections_asked[PROT_READ | PROT_WRITE | PROT_EXEC], 0u);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) EXPECT_THAT(line, testing::Not(testing::HasSubstr(" rwx")));
}

TEST_F(Translated, HooksWatchpointsAndNewCodeReachWhatIsAlreadyChained) {
  run_from("caller");
  run_from("caller");
  unsigned hits = 0;
  core.debug().add_watchpoint(kRam, 4, cpu::Debug::kWrites, [&](uint32_t) { hits += 1; });
  run_from("caller");
  core.debug().add_hook(symbol("callee") + 2, [&] { hits += 10; });
  run_from("caller");
  EXPECT_EQ(hits, 12u);
  const uint16_t move_nine = 0x2009;
  put(symbol("after_store") - 4, &move_nine, 2);
  run_from("caller");
  EXPECT_EQ(word(kRam), 9u);
}

TEST_F(Translated, CodeOutlastsAFloodOfColdBlocks) {
  run_from("caller");
  const cpu::Position cold{symbol("count_up"), 0};
  const void* translation = core.blocks().find({symbol("callee"), 0}).block->translation;
  core.blocks().find(cold).block->visits = 1;
  for (uint32_t pc = kFlash + 0x1000; !core.blocks().stale(); pc += 2) core.blocks().find({pc, 0});
  run_from("after_call");
  EXPECT_EQ(word(kRam), 2u);
  EXPECT_EQ(core.blocks().find(cold).block->visits, 0u);
  EXPECT_EQ(core.blocks().find({symbol("callee"), 0}).block->translation, translation);
}

TEST_F(Translated, WhatAModelThrowsReachesTheCaller) {
  node.console.connect([](std::string_view) { throw std::domain_error("from a model"); });
  start(symbol("semihost"));
  set_reg(0, 3);
  EXPECT_THROW(run_to_bkpt(), std::domain_error);
}

}  // namespace
}  // namespace motevp::test
