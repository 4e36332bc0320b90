// Instruments' files, against totals worked out by hand or stated by their makers.
#include "platform/calibrate/capture.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <zip.h>

#include <cmath>
#include <cstring>

#include "tests/support/files.h"

namespace motevp::test {
namespace {

using calibrate::Capture;
using calibrate::read_capture;
using testing::HasSubstr;

Capture capture_of(const std::string& text, const ColumnNames& columns = {}) {
  const Scratch folder;
  return read_capture(folder.write("capture.csv", text), columns);
}

std::string refusal_of(const std::string& text) {
  try {
    capture_of(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "it was accepted";
}

// Each is 1 mA, 3 mA and 2 mA for a millisecond each.
TEST(Captures, EachInstrumentsLayoutGivesTheSameCharge) {
  for (const char* text : {
           "Timestamp(ms),Current(uA),D0-D7\n0,1000,00000000\n1,3000,00000000\n2,2000,00000001\n",
           "#time,current,voltage,power,charge,energy\n0,0.001,3,0,0,0\n0.001,0.003,3,0,0,0\n0.002,0.002,3,0,0,0\n",
           "Timestamp (S),Arc Main Current (A),Arc Main Voltage (V)\n5,0.001,3\n5.001,0.003,3\n5.002,0.002,3\n",
           "Wall-clock time (UTC),Arc Main Current (A)\n23:59:59.999,0.001\n00:00:00.000,0.003\n00:00:00.001,0.002\n",
           "Run 7\n\n\"Current\";\"Time\";\"Voltage\";\"Power\"\n0,001;0;3;0\n0,003;0,001;3;0\n0,002;0,002;3;0\n",
           "Time (mm:ss),I (mA)\n00:59.999,1\n01:00.000,3\n01:00.001,2\n",
           "\xef\xbb\xbfTime [us];I [mA]\r\n0;1,0\r\n1000;3,0\r\n2000;2,0\r\n",
       }) {
    const Capture capture = capture_of(text);
    EXPECT_NEAR(capture.curve.length(), 3e-3, 1e-9) << text;
    EXPECT_NEAR(capture.curve.total(), 6e-6, 1e-11) << text;
  }
}

TEST(Captures, TheDateCountsAsWellAsTheClock) {
  for (const char* text : {"Time,Current (mA)\n2024-02-28 10:00:00,1\n2024-03-01 11:00:00,1\n",
                           "Date,Time,Current (mA)\n28.02.2024,10:00:00,1\n01.03.2024,11:00:00,1\n"}) {
    EXPECT_DOUBLE_EQ(capture_of(text).resolution, 49 * 3600) << text;
  }
  EXPECT_THAT(refusal_of("Time,Current (mA)\n00:01.5,1\n00:01.6,1\n"), HasSubstr("or minutes and seconds"));
}

TEST(Captures, NamedColumnsAreTakenFromAmongSeveral) {
  const std::string text = "t (s),Channel 1 (mA),Channel 2 (mA)\n0,1,5\n1,1,5\n";
  EXPECT_THAT(refusal_of(text), HasSubstr("columns"));
  EXPECT_NEAR(capture_of(text, {{"current", {{"Channel 2 (mA)"}, {}}}}).curve.total(), 10e-3, 1e-12);
}

TEST(Captures, WhatCannotBeMeantIsRefusedWithItsCause) {
  EXPECT_THAT(refusal_of("time (s),current\n0,1\n1,2\n"), HasSubstr("unit"));
  EXPECT_THAT(refusal_of("time (s),voltage (V)\n0,1\n1,2\n"), HasSubstr("no column is known to be the current"));
  EXPECT_THAT(refusal_of("time (s),current (A)\n0,1\n2,1\n1,1\n"), HasSubstr("earlier than the one before"));
  EXPECT_THAT(refusal_of("time (s),current (A)\n0,-1\n1,-1\n"), HasSubstr("not positive"));
  EXPECT_THAT(refusal_of("time (s),current (A)\n0,5000\n1,5000\n"), HasSubstr("over 10 A"));
}

TEST(Captures, APpk2SessionIsAZipOfFrames) {
  const Scratch folder;
  const std::string metadata = R"({"metadata": {"samplesPerSecond": 1000}, "formatVersion": 2})";
  std::string frames;
  for (const float microamps : {1000.0F, 3000.0F, 2000.0F}) {
    std::string frame(6, '\x55');
    std::memcpy(frame.data(), &microamps, sizeof microamps);
    frames += frame;
  }
  const std::filesystem::path file = folder.path() / "session.ppk2";
  zip_t* archive = zip_open(file.c_str(), ZIP_CREATE, nullptr);
  zip_file_add(archive, "metadata.json", zip_source_buffer(archive, metadata.data(), metadata.size(), 0), 0);
  zip_file_add(archive, "session.raw", zip_source_buffer(archive, frames.data(), frames.size(), 0), 0);
  ASSERT_EQ(zip_close(archive), 0);
  EXPECT_NEAR(read_capture(file, {}).curve.total(), 6e-6, 1e-11);
  EXPECT_THROW(read_capture(folder.write("cut.ppk2", read_file(file).substr(0, 60)), {}), InputError);
}

TEST(Captures, ALongCurveKeepsItsChargeAndItsPulsesInBoundedMemory) {
  calibrate::ChargeCurve curve(1000);
  for (int sample = 0; sample < 100'000; ++sample)
    curve.extend((sample + 1) * 1e-3, sample % 10'000 < 20 ? 0.05 : 1e-5 * (1 + 0.1 * std::sin(sample)));
  EXPECT_LE(curve.points().size(), 1000U);
  EXPECT_NEAR(curve.total(), 10 * 20e-3 * 0.05 + 99.8 * 1e-5, 1e-7);
  EXPECT_NEAR(curve.mean(50, 50.02), 0.05, 1e-5);
}

TEST(Captures, RealFilesGiveTheirStatedTotals) {
  const std::filesystem::path folder = shared_path("data/captures");
  if (!exists(folder)) GTEST_SKIP() << folder << " is absent";
  const Capture ti = read_capture(folder / "energytrace/ledblink.etlog", {});
  EXPECT_EQ(ti.samples, 7620U);
  EXPECT_NEAR(ti.curve.length(), 2.01, 0.005);
  EXPECT_NEAR(ti.joules.value_or(0), 23.09e-3, 5e-6);
  EXPECT_EQ(read_capture(folder / "lpm01a/example.csv", {}).samples, 4720U);
  EXPECT_EQ(read_capture(folder / "joulescope/downsample-example.csv", {}).samples, 5U);
}

}  // namespace
}  // namespace motevp::test
