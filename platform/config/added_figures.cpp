#include "platform/config/added_figures.h"

#include <algorithm>

#include "platform/config/catalog.h"

namespace motevp {
namespace {

struct AddedFigure {
  const char* model;
  const char* part;  // the built-in one that has it
  const char* figure;
};

constexpr AddedFigure kAddedFigures[] = {
    {"cc13x0", "cc1310", "adc.current"},
    {"cc13x0", "cc1310", "code.benchmark_level"},
    {"cc13x0", "cc1310", "code.bit_cost"},
    {"cc13x0", "cc1310", "code.branch_cost"},
    {"cc13x0", "cc1310", "code.flash_read_cost"},
    {"cc13x0", "cc1310", "code.multiply_cost"},
    {"cc13x0", "cc1310", "code.transfer_cost"},
    {"cc13x0", "cc1310", "converter.bypass_voltage"},
    {"cc13x0-radio", "cc1310-radio", "long_range.sensitivity"},
    {"cc13x0-radio", "cc1310-radio", "rx.time_stamp_delay"},
    {"cc13x0", "cc1310", "pin.board_pull_resistance"},
    {"cc13x0", "cc1310", "pin.floating_current"},
    {"cc13x0", "cc1310", "pin.output_resistance"},
    {"cc13x0", "cc1310", "pin.pull_down_current"},
    {"cc13x0", "cc1310", "pin.pull_up_current"},
    {"cc13x0", "cc1310", "pin.unpowered_resistance"},
    {"cc13x0", "cc1310", "rc_oscillator.rate"},
    {"stm32f4", "stm32f407", "code.benchmark_level"},
    {"stm32f4", "stm32f407", "code.bit_cost"},
    {"stm32f4", "stm32f407", "code.branch_cost"},
    {"stm32f4", "stm32f407", "code.flash_read_cost"},
    {"stm32f4", "stm32f407", "code.multiply_cost"},
    {"stm32f4", "stm32f407", "code.transfer_cost"},
    {"stm32f4", "stm32f407", "pin.floating_current"},
    {"stm32f4", "stm32f407", "pin.output_resistance"},
    {"stm32f4", "stm32f407", "pin.unpowered_resistance"},
    {"xbee", "xbee-s2c", "pin.pull_resistance"},
    {"bme280", "bme280", "power_up.time"},
    {"sht31", "sht31", "power_up.time"},
    {"spi-flash", "w25q32", "power_up.time"},
};

// An FPGA takes these from the built-in one of its family, if that has them.
constexpr const char* kAddedFpgaFigures[] = {"clock.limit",       "clock.network_energy",    "bram.access_energy",
                                             "dsp.toggle_energy", "oscillator.fast.current", "oscillator.slow.current",
                                             "pll.current"};

PartFile built_in_part(const std::string& name, const Conditions& conditions) {
  return read_part_file(data_folder() / "parts" / (name + ".yaml"), conditions);
}

void copy_figure(const PartFile& from, const std::string& name, PartFile& to) {
  if (to.part.has(name)) return;
  for (const Figure& figure : from.part.figures) {
    if (figure.name == name) to.part.figures.push_back(figure);
  }
  for (const auto gaps : {&PartFile::without_worst_case, &PartFile::without_temperature}) {
    const std::vector<std::string>& names = from.*gaps;
    if (std::find(names.begin(), names.end(), name) != names.end()) (to.*gaps).emplace_back(name);
  }
}

void add_fpga_figures(PartFile& file, const Conditions& conditions) {
  if (file.part.has("clock.limit")) return;
  const auto begins = [&](const char* start) { return file.part.name.rfind(start, 0) == 0; };
  const bool is_xilinx = begins("xc") || (!begins("ice40") && file.part.has("aux.voltage"));
  const PartFile like = built_in_part(begins("xc6s") ? "xc6slx16" : is_xilinx ? "xc7a100t" : "ice40up5k", conditions);
  const size_t first = file.part.figures.size();
  for (const char* name : kAddedFpgaFigures) copy_figure(like, name, file);
  if (begins("ice40up")) {
    for (const char* name : {"capacity.sprams", "spram.access_energy"}) copy_figure(like, name, file);
  }
  for (size_t i = first; i < file.part.figures.size() && !begins(like.part.name.c_str()); ++i) {
    Figure& added = file.part.figures.edit()[i];
    added.basis = Basis::kAssumed;
    added.source = "that of the " + like.part.name;
  }
}

// What the tools say of a built-in core in each family.
void add_core_figures(PartFile& file, const Conditions& conditions) {
  const std::filesystem::path built_in = data_folder() / "parts" / (file.part.name + ".yaml");
  if (file.part.has("ice40.sprams") || !exists(built_in)) return;
  const PartFile like = built_in_part(file.part.name, conditions);
  for (const Figure& figure : like.part.figures) {
    if (figure.name.rfind("ice40.", 0) == 0 || figure.name.rfind("xc", 0) == 0) copy_figure(like, figure.name, file);
  }
}

}  // namespace

void add_missing_figures(PartFile& file, const Conditions& conditions) {
  if (file.part.model == "fpga") add_fpga_figures(file, conditions);
  if (file.part.model == "core" || file.part.model == "controller") add_core_figures(file, conditions);
  PartFile built_in;
  for (const auto& [model, part, name] : kAddedFigures) {
    if (file.part.model != model || file.part.has(name)) continue;
    if (built_in.part.name != part) built_in = built_in_part(part, conditions);
    copy_figure(built_in, name, file);
  }
}

}  // namespace motevp
