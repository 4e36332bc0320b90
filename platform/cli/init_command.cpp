#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <chrono>

#include "models/kernel/nearest.h"
#include "platform/apps/apps.h"
#include "platform/boards/board_file.h"
#include "platform/cli/command.h"
#include "platform/config/catalog.h"
#include "platform/io/json.h"
#include "platform/io/output_file.h"
#include "platform/io/output_folder.h"
#include "platform/io/text_file.h"
#include "platform/runner/exit_code.h"
#include "platform/simulation/scenario/reader.h"

namespace motevp {
namespace {

namespace fs = std::filesystem;
using ProjectFiles = std::map<fs::path, std::string>;  // the bytes of each

constexpr size_t kLargestProjectFile = size_t{16} << 20;

void add_folder(ProjectFiles& files, const fs::path& from, const fs::path& to) {
  for (const auto& entry : fs::recursive_directory_iterator(from)) {
    if (!entry.is_regular_file() || entry.path().filename() == "CMakeLists.txt") continue;
    files[to / entry.path().lexically_relative(from)] = read_bytes(entry, kLargestProjectFile);
  }
}

// The templates are written for this one.
constexpr const char* kUsualBoard = "stm32f407";

fs::path starter_image(const std::string& board) {
  return data_folder() / "firmware" / (board == kUsualBoard ? "starter.elf" : "starter." + board + ".elf");
}

std::vector<std::string> starter_boards() {
  std::vector<std::string> boards;
  for (const std::string& board : built_in_boards()) {
    if (exists(starter_image(board))) boards.push_back(board);
  }
  return boards;
}

Choices starter_choices() { return {starter_boards(), false}; }

std::string chosen_board(const Arguments& arguments) {
  if (!arguments.has("board")) return kUsualBoard;
  std::string board = lower_case(arguments.options.at("board").back());
  const std::vector<std::string> boards = starter_boards();
  if (std::find(boards.begin(), boards.end(), board) != boards.end()) return board;
  throw InputError({"--board"}, fmt::format("there is no project to start from for {}; {}", in_quotes(board),
                                            suggestion(board, boards)));
}

void write_all_or_none(const fs::path& folder, const ProjectFiles& files) {
  std::error_code error;
  for (const auto& [path, bytes] : files) {
    if (!exists(symlink_status(path, error))) continue;
    throw InputError({path.string()}, "this file is already there, so nothing was written; choose a new folder");
  }
  prepare_output_folder(folder);
  try {
    for (const auto& [path, bytes] : files) {
      create_directories(path.parent_path());
      write_whole(path, bytes);
    }
  } catch (const std::exception&) {
    for (const auto& [path, bytes] : files) remove(path, error);  // they would stop the next try
    throw;
  }
}

void write_project(const fs::path& folder, const std::string& board, ProjectFiles files) {
  for (const char* name : {"Makefile", "node.yaml"})
    boost::algorithm::replace_all(files.at(folder / name), kUsualBoard, board);
  files[folder / "sw/chips.mk"] = read_bytes(data_folder() / "sw/chips.mk", kLargestProjectFile);
  files[folder / "scenario.schema.json"] = to_json(scenario_schema(built_in_apps()));
  write_all_or_none(folder, files);
}

void start_small_project(const fs::path& folder, const std::string& board) {
  ProjectFiles files = {{folder / "firmware.elf", read_bytes(starter_image(board), kLargestProjectFile)}};
  add_folder(files, data_folder() / "starter", folder);
  const std::string family = board.substr(0, std::string_view("stm32l4").size());
  for (const std::string& part : {std::string("sw/drivers/stm32"), "sw/drivers/" + family}) {
    add_folder(files, data_folder() / part, folder / part);
  }
  // With only its own vectors there, a Makefile may build all of that folder.
  for (const auto& entry : fs::directory_iterator(data_folder() / "sw/runtime")) {
    const std::string name = entry.path().filename();
    const bool is_of_a_chip = name.rfind("stm32", 0) == 0 || name.rfind("cc13", 0) == 0;
    if (is_of_a_chip && name.rfind(family, 0) != 0) continue;
    files[folder / "sw/runtime" / name] = read_bytes(entry, kLargestProjectFile);
  }
  write_project(folder, board, std::move(files));
  // So that the first `make` builds one whose debug information names these sources.
  last_write_time(folder / "firmware.elf", last_write_time(folder / "main.c") - std::chrono::minutes(1));
  fmt::print(
      "Started a project in {}. There:\n"
      "  motevp run node.yaml --out out   simulates it, and writes out/report.html\n"
      "  make                             builds firmware.elf again, after you edit main.c\n",
      folder.string());
}

void start_core_project(const fs::path& folder, const std::string& board) {
  ProjectFiles files;
  add_folder(files, data_folder() / "core-starter", folder);
  for (const char* part : {"sw/abi", "sw/apps/sensor_node", "sw/crypto", "sw/drivers", "sw/runtime"}) {
    add_folder(files, data_folder() / part, folder / part);
  }
  write_project(folder, board, std::move(files));
  fmt::print(
      "Started a project in {}. There:\n"
      "  motevp verify node.yaml   builds the firmware and the core, runs the node, and checks its records\n"
      "  my_core.sv                is the core to replace\n"
      "  my_core.c                 has the function to edit\n",
      folder.string());
}

void copy_examples(const fs::path& folder) {
  const fs::path copy = (folder / "scenarios").lexically_normal();
  ProjectFiles files;
  add_folder(files, data_folder() / "scenarios", copy);
  write_all_or_none(folder, files);
  fmt::print("Copied the example scenarios to {}. Start with {}.\n", copy.string(),
             (copy / "quickstart.yaml").string());
}

int start_project(const Arguments& arguments) {
  if (arguments.has("examples")) {
    if (arguments.has("core") || arguments.has("board"))
      throw InputError({"--examples"}, "this copies the examples as they are, so it takes neither --core nor --board");
    copy_examples(arguments.operands[0]);
    return kExitDone;
  }
  (arguments.has("core") ? start_core_project : start_small_project)(arguments.operands[0], chosen_board(arguments));
  return kExitDone;
}

}  // namespace

Command init_command() {
  return {"init",
          "DIR",
          1,
          1,
          "Start a project: a scenario, and a small firmware to edit and build",
          {{"board", "NAME", "The board to start on (default: stm32f407)", false, starter_choices},
           {"core", "", "Start with the whole sensor node's source, and an FPGA core to replace"},
           {"examples", "", "Start no project, but copy the manual's example scenarios to DIR/scenarios"}},
          start_project};
}

}  // namespace motevp
