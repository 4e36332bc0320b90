// What the fuzzer's targets share.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "models/kernel/time.h"
#include "tests/fuzz/targets.h"

namespace motevp {
class Node;
}

namespace motevp::test {

using Samples = std::vector<std::string>;

void promise(bool kept, const std::string& what);
// A refusal is an InputError, and nothing else is.
bool accepts(const std::function<void()>& action);

std::filesystem::path as_file(std::string_view input, std::string_view name = "input");
Samples small_files_in(const std::filesystem::path& folder);  // those in YAML

// An input of two parts has this between them. Without it, the second is empty.
inline const std::string kThen = "\n@@\n";
std::pair<std::string_view, std::string_view> parts_of(std::string_view input);

void let_pass(Node& node, Nanos time);

// Each is in the file of that name.
std::vector<FuzzTarget> board_targets();
std::vector<FuzzTarget> chip_targets();
std::vector<FuzzTarget> design_targets();
std::vector<FuzzTarget> radio_targets();
std::vector<FuzzTarget> table_targets();

}  // namespace motevp::test
