// What the nodes of a network share must behave as if each had its own.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>

#include "models/bus/pages.h"
#include "models/kernel/makeup.h"

namespace motevp::test {
namespace {

constexpr size_t kPage = 4096;

TEST(Sharing, PagesKeepTheirOwnContentsThroughSharingAndWrites) {
  Pages first(32 * kPage, 0xff);
  Pages second(32 * kPage, 0xff);
  Pages unlike(32 * kPage, 0x55);
  first.data()[10] = 1;
  second.data()[5 * kPage] = 2;
  for (Pages* each : {&first, &second, &unlike}) each->share();
  first.data()[9 * kPage] = 3;
  const auto bytes = [](const Pages& of) {
    return std::array{of.data()[10], of.data()[5 * kPage], of.data()[9 * kPage]};
  };
  EXPECT_EQ(bytes(first), (std::array<uint8_t, 3>{1, 0xff, 3}));
  EXPECT_EQ(bytes(second), (std::array<uint8_t, 3>{0xff, 2, 0xff}));
  EXPECT_EQ(bytes(unlike), (std::array<uint8_t, 3>{0x55, 0x55, 0x55}));
}

TEST(Sharing, TheHostBacksOnlyTheZeroPagesThatAreWritten) {
  const Pages ram(16 * kPage, 0);
  ram.data()[3 * kPage] = 1;
  std::array<uint8_t, 16> resident{};
  ASSERT_EQ(mincore(ram.data() - reinterpret_cast<uintptr_t>(ram.data()) % kPage, 16 * kPage, resident.data()), 0);
  EXPECT_EQ(std::count(resident.begin(), resident.end(), 1), 1);
}

TEST(Sharing, EditingACopyOfAPartLeavesThePartAlone) {
  Part part;
  part.figures.push_back({"leak", Unit::kAmpere, Unit::kNone, {{0, 1e-6}}, Basis::kMeasured, "a test", {}});
  const Current before = part.current("leak");
  Part copy = part;
  EXPECT_EQ(&copy.figures[0], &part.figures[0]);
  copy.figures.edit()[0].points = {{0, 2e-6}};
  EXPECT_EQ(part.current("leak"), before);
  EXPECT_EQ(copy.current("leak").nanoamps, 2000);
  EXPECT_EQ(copy.current("leak").makeup->terms[0].origin->figure.value(), 2e-6);
}

}  // namespace
}  // namespace motevp::test
