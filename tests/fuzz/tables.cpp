// Each input is a file and then, perhaps, its `columns`: a key and a title on each line.
#include <zip.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "platform/boards/tables/current_profile.h"
#include "platform/boards/tables/discharge_curve.h"
#include "platform/boards/tables/readings_file.h"
#include "platform/calibrate/capture.h"
#include "tests/fuzz/harness.h"

namespace motevp::test {
namespace {

using namespace std::string_literals;

std::filesystem::path file_in(std::string_view input) { return as_file(parts_of(input).first); }

ColumnNames columns_in(std::string_view input, const Strings& keys) {
  ColumnNames columns;
  std::istringstream lines{std::string(parts_of(input).second)};
  for (std::string key, title; lines >> key && std::getline(lines >> std::ws, title);) {
    if (std::count(keys.begin(), keys.end(), key) == 0) continue;
    Strings& titles = columns[key].titles;
    if (title != "none" && (titles.empty() || key == "time" || key == "quantity")) titles.push_back(title);
  }
  return columns;
}

ReadingsFile checked_readings(std::string_view input, const Strings& quantities, bool alone) {
  Strings keys = {"time", "mote", "quantity", "value", "unit"};
  keys.insert(keys.end(), quantities.begin(), quantities.end());
  // Rows that start with a date may be the Intel Lab's, which name their mote.
  const auto mote = input.substr(0, 2) == "20" ? std::optional<std::string>("1") : std::nullopt;
  ReadingsSource source{file_in(input), mote, {}, columns_in(input, keys)};
  if (alone) source.alone = quantities;
  ReadingsFile file = load_readings(source);
  promise(!file.rows.empty(), "a file of readings has a row");
  for (const Reading& row : file.rows) {
    for (const double value : {row.celsius, row.humidity_percent, row.lux, row.volts, row.pascals, row.other})
      promise(!std::isinf(value), "a reading is finite");
  }
  if (file.times.empty()) return file;
  promise(file.times.size() == file.rows.size() && file.times.front() == 0, "each row has a time, from zero");
  promise(std::is_sorted(file.times.begin(), file.times.end()), "the times rise");
  promise(file.times.back() < file.length, "the rows come before the file repeats");
  return file;
}

bool feed_readings(std::string_view input) {
  return accepts([&] { checked_readings(input, {"temperature", "humidity", "light", "voltage", "pressure"}, false); });
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a sample may take several lines
Samples readings_samples() {
  return {
      "2004-02-28 00:59:16.02785 3 1 19.9884 37.0933 45.08 2.69964\n2004-02-28 01:03:16.33393 11 1 19.3024 38.4629 "
      "45.08 2.68742\n",
      "Greenhouse\r\n\r\nDate;Temperature (°F);Humidity %;\"Volts, mV\"\r\n01.02.2024 "
      "10:00;68,5;40;2950\r\n;NaN;41;2940\r\n\n",
      "entity_id,state,unit,last_changed\ntemperature,20.5,degC,2024-03-31T01:30:00+01:00\n"
      "pressure,1013,hPa,2024-03-31T03:30:00+02:00\ntemperature,unavailable,degC,2024-03-31T04:00:00+02:00\n",
      "a,b,c,field1\n2024,60,1130,68\n2024,61,0900,70\n" + kThen +
          "temperature field1 (degF)\ntime 1 (year)\ntime 2 (doy)\ntime 3 (hhmm)\n",
      "\xff\xfet\0e\0m\0p\0\t\0l\0u\0x\0\n\0002\0000\0\t\0005\0\n\0\n\0"s};
}
// NOLINTEND(bugprone-suspicious-missing-comma)

bool feed_weather(std::string_view input) {
  bool accepted = false;
  for (const Strings& quantities : {Strings{"temperature"}, Strings{"irradiance", "light"}, Strings{"power"}}) {
    accepted |= accepts([&] {
      const ReadingsFile file = checked_readings(input, quantities, true);
      for (const Reading& row : file.rows) promise(std::isfinite(row.other), "the weather has a value at all times");
    });
  }
  return accepted;
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a sample may take several lines
Samples weather_samples() {
  const std::string tail = ",1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21\n";
  return {
      "Date (MM/DD/YYYY),Time (HH:MM),GHI (W/m^2),GH illum (lx),Dry-bulb (C)\n01/31/1988,23:00,9,10,10.0\n"
      "01/31/1988,24:00,46,51,10.6\n02/01/1996,01:00,0,0,-3\n",
      "LOCATION,Town,-,NLD,IWEC,1,52.3,4.7,1.0,-2.0\nDATA PERIODS,1,1,Data,Sunday, 1/ 1,12/31\n"
      "1995,1,1,11,60,C9,5.1,1.8,79,100100,0,1415,288,100" +
          tail + "1995,1,1,12,60,C9,99.9,1.8,79,100100,0,1415,288,250" + tail,
      "Latitude (decimal degrees): 45.000\ntime(UTC),T2m,G(h),WS10m\n20180101:1000,2,100,1\n20180101:1100,2,250,1\n",
      "-BEGIN HEADER-\nALLSKY_SFC_SW_DWN   All Sky Surface Shortwave Downward Irradiance (Wh/m^2)\n-END HEADER-\n"
      "YEAR,MO,DY,HR,ALLSKY_SFC_SW_DWN\n2022,1,1,10,100\n2022,1,1,11,-999\n2022,1,1,12,250\n",
      "time,Power (mW),Solar (kWh/m2)\n1 May 2016 7:30 AM,1,0.1\n1 May 2016 8:30 AM,2,0.3\n2 May 2016 7:30 PM,2,0.4\n",
      "timestamp,temp\n1711843200,4\n1711846800,5\n",
      "time,light\n23:30,400\n0:30,0\n2d 1:30:00,5\n"};
}
// NOLINTEND(bugprone-suspicious-missing-comma)

bool feed_discharge(std::string_view input) {
  const ColumnNames columns = columns_in(input, {"time", "voltage", "current", "charge", "cycle", "state"});
  bool accepted = false;
  for (const std::optional<double> load : {std::optional<double>(100), std::optional<double>()}) {
    const auto cycle = input.size() % 4 == 0 ? std::optional<double>(1) : std::nullopt;
    accepted |= accepts([&] {
      std::string gaps;
      const Part battery = battery_from_discharge({file_in(input), {}, load, {}, 0.2, {}, 1, columns, cycle}, gaps);
      for (const Figure& figure : battery.figures) {
        for (const Figure::Point& point : figure.points)
          promise(std::isfinite(point.x) && std::isfinite(point.y), "a battery's figures are finite");
      }
      promise(battery.value("capacity", Unit::kCoulomb) > 0, "a battery holds a charge");
    });
  }
  return accepted;
}

Samples discharge_samples() {
  return {
      "time (h),voltage (V)\n0,1.6\n10,1.4\n20,1.3\n30,1.2\n40,1.1\n50,0.8\n",
      "Test_Time(s),Cycle,State,Current(A),Voltage(V),Discharge_Capacity(Ah)\n0,1,Charge,0.5,3.9,0\n60,1,Charge,0.5,"
      "4.2,0\n120,1,Rest,0,4.18,0\n180,1,Discharge,-0.5,4.1,0.01\n240,1,Discharge,-0.5,3.9,0.02\n300,1,Discharge,"
      "-0.5,3.7,0.03\n360,1,Discharge,-0.5,3.6,0.04\n420,1,Discharge,-0.5,3.4,0.05\n480,1,Discharge,-0.5,2.9,0.06\n",
      "2024-01-01 10:00:00 1.60 VDC\n2024-01-01 11:00:00 1.45 VDC\n2024-01-01 12:00:00 0.01 VDC\n2024-01-01 13:00:00 "
      "1.30 VDC\n2024-01-01 14:00:00 1.20 VDC\n2024-01-01 15:00:00 1.05 VDC\n2024-01-01 16:00:00 0.80 VDC\n",
      "a;b\n0:00;1500\n1:30;1400\n3:00;1300\n4:30;1200\n6:00;1100\n7:30;800\n" + kThen +
          "time a (h:mm)\nvoltage 2 (mV)"};
}

bool feed_profile(std::string_view input) {
  return accepts([&] {
    const LoadProfile profile = load_current_profile(file_in(input), {}, columns_in(input, {"time", "current"}));
    promise(!profile.steps.empty() && profile.steps.front().at == 0, "a profile starts at zero");
    Nanos last = 0;
    for (const LoadProfile::Step& step : profile.steps) {
      promise(std::exchange(last, step.at) <= step.at && step.at <= profile.length, "a profile's times rise");
      promise(step.current.nanoamps >= 0 && to_amps(step.current.nanoamps) <= 10.001, "a load draws 0 to 10 A");
    }
  });
}

Samples profile_samples() {
  return {"Time (ms),Current (mA)\n0,1\n0.5,-0.01\n2,30\n2,4\n", "Time;Current\n23:59:59,5;1 uA\n00:00:00,5;2 mA\n",
          "a\tb\n0\t1\n1\t2\n" + kThen + "time a (s)\ncurrent b (uA)"};
}

bool accepts_capture(const std::filesystem::path& file, const ColumnNames& columns) {
  return accepts([&] {
    const calibrate::Capture capture = calibrate::read_capture(file, columns);
    promise(std::isfinite(capture.curve.total()) && capture.curve.length() > 0, "a capture has a charge and a length");
    promise(capture.resolution > 0 && std::isfinite(capture.noise) && std::isfinite(capture.joules.value_or(0)),
            "a capture's figures are finite");
  });
}

bool feed_capture(std::string_view input) {
  return accepts_capture(file_in(input), columns_in(input, {"time", "current"}));
}

Samples capture_samples() {
  return {"Timestamp(ms),Current(uA),D0-D7\n0,1000,00000000\n0.01,3000.5,00000000\n0.02,2000,00000001\n",
          "#time,current,voltage,power,charge,energy\n0,0.001,3,0,0,0\n0.001,0.003,3,0,0,1e-5\n",
          "# EnergyTrace\n100 3000000 3300 0\n400 3000000 3300 2970\n700 3000000 3300 5940\n",
          "Wall-clock time (UTC),Arc Main Current (A)\n23:59:59.999,0.001\n00:00:00.000,0.003\n",
          "Current (uA),rx timestamp (us),board timestamps (ms)\n5600,10,0\n5610,10,0\n5590,900,1\n",
          "a,b\n0,1\n1,2\n" + kThen + "time a (s)\ncurrent b (uA)"};
}

// Few changes to a zip leave its checksums right, so the input is its two members. With one part, it is the zip.
bool feed_ppk2(std::string_view input) {
  const auto [metadata, frames] = parts_of(input);
  const std::filesystem::path file = as_file(frames.empty() ? input : "", "input.ppk2");
  if (!frames.empty()) {
    zip_t* archive = zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : {std::pair{"metadata.json", metadata}, {"session.raw", frames}}) {
      const zip_int64_t index =
          zip_file_add(archive, name, zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
      zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
    }
    promise(zip_close(archive) == 0, "the test can write a zip");
  }
  return accepts_capture(file, {});
}

Samples ppk2_samples() {
  return {R"({"metadata": {"samplesPerSecond": 1000}, "formatVersion": 2})" + kThen +
          "\0\0\x7a\x44UU\0\0\xc0\x7fUU\0\x80\x3b\x45UU\0\0\xfa\x44UU"s};
}

}  // namespace

std::vector<FuzzTarget> table_targets() {
  return {{"readings", feed_readings, readings_samples},    {"weather", feed_weather, weather_samples},
          {"discharge", feed_discharge, discharge_samples}, {"profile", feed_profile, profile_samples},
          {"capture", feed_capture, capture_samples},       {"ppk2", feed_ppk2, ppk2_samples}};
}

}  // namespace motevp::test
