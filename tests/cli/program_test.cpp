#include "tests/cli/program_test.h"

#include <iterator>
#include <sstream>

namespace motevp::test {

ProgramTest::ProgramTest() {
  std::filesystem::current_path(folder.path());
  folder.write("s.yaml",
               "until: 5 s\nnodes:\n  a:\n    board: stm32f407\n    firmware: sensor-node\n    radio: xbee-s2c\n"
               "    params: {period: 500 ms}\n    battery: alkaline-2aa\n");
  folder.write("own.yaml", "until: 2 s\nnodes:\n  a:\n    board: stm32f407\n    firmware: own.elf\n");
  folder.write("own.elf", read_file(test_firmware("obliging")));
}

ProgramTest::~ProgramTest() {
  std::error_code ignored;
  std::filesystem::current_path("/", ignored);
}

std::vector<std::string> ProgramTest::command(const std::string& line) {
  std::istringstream words(line);
  std::vector<std::string> all(std::istream_iterator<std::string>(words), {});
  all.insert(all.begin(), build_path("bin/motevp"));
  return all;
}

std::string ProgramTest::output_of(const std::string& line) {
  const Finished run = motevp(line);
  EXPECT_EQ(run.exit_code, 0) << line << '\n' << run.out << run.err;
  return run.out;
}

std::vector<Row> ProgramTest::read_csv(const std::string& name) {
  std::vector<std::vector<std::string>> lines = {{""}};
  bool in_quotes = false;
  char previous = 0;
  for (const char letter : read_file(name)) {
    if (letter == '"') {
      if (!in_quotes && previous == '"') lines.back().back() += '"';
      in_quotes = !in_quotes;
    } else if (in_quotes || (letter != ',' && letter != '\n')) {
      lines.back().back() += letter;
    } else {
      (letter == ',' ? lines.back() : lines.emplace_back()).emplace_back();
    }
    previous = letter;
  }
  std::vector<Row> rows;
  for (size_t line = 1; line + 1 < lines.size(); ++line) {
    EXPECT_EQ(lines[line].size(), lines[0].size());
    Row& row = rows.emplace_back();
    for (size_t column = 0; column < lines[0].size(); ++column) row[lines[0][column]] = lines[line].at(column);
  }
  return rows;
}

Finished ProgramTest::limited(const std::string& limit, const std::string& line) {
  std::vector<std::string> words = command(line);
  words.insert(words.begin(), {"bash", "-c", "ulimit " + limit + R"(; exec "$@" >/dev/null)", "bash"});
  return run_program(words);
}

bool ProgramTest::has_entry(const std::string& in_folder, const std::string& name_part) {
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(in_folder, error)) {
    if (entry.path().filename().string().find(name_part) != std::string::npos) return true;
  }
  return false;
}

}  // namespace motevp::test
