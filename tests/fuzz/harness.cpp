#include "tests/fuzz/harness.h"

#include <algorithm>
#include <stdexcept>

#include "models/kernel/input_error.h"
#include "models/kernel/node.h"
#include "tests/support/files.h"

namespace motevp::test {

void promise(bool kept, const std::string& what) {
  if (!kept) throw std::logic_error("broken promise: " + what);
}

bool accepts(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const InputError& error) {
    promise(std::string_view(error.what()).find("error: ") != std::string_view::npos, "a refusal gives its cause");
    return false;
  }
}

std::filesystem::path as_file(std::string_view input, std::string_view name) {
  static const Scratch scratch;
  std::filesystem::remove(scratch.path() / name);  // ext4 writes a file out to the disk if it was truncated
  return scratch.write(name, input);
}

Samples small_files_in(const std::filesystem::path& folder) {
  Samples samples;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".yaml" && entry.file_size() < 4000) samples.push_back(read_file(entry));
  }
  std::sort(samples.begin(), samples.end());
  return samples;
}

std::pair<std::string_view, std::string_view> parts_of(std::string_view input) {
  const size_t at = input.find(kThen);
  return {input.substr(0, at), at == std::string_view::npos ? "" : input.substr(at + kThen.size())};
}

void let_pass(Node& node, Nanos time) {
  const Nanos end = node.now() + time;
  node.timeline.run_until(end);
  if (!node.timeline.halted()) node.timeline.advance_to(end);
}

}  // namespace motevp::test
