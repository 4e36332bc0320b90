#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/support/files.h"

namespace motevp::test {

struct Finished {
  int exit_code;  // minus the signal's number if one ended it
  std::string out;
  std::string err;
  long peak_kilobytes;
};

// A program, found on PATH and started with no shell. One that is still running at the end of its scope is killed.
class Process : Pinned {
 public:
  explicit Process(std::vector<std::string> command, std::string_view input = {});
  ~Process();

  void signal(int number) const;
  std::string out_so_far() const;
  std::string err_so_far() const;
  Finished wait();

 private:
  Scratch streams_;
  pid_t pid_ = 0;
};

Finished run_program(std::vector<std::string> command, std::string_view input = {});
Finished run_motevp(std::vector<std::string> arguments);
// Waits for a sign from a program. False if a minute brings none.
bool eventually(const std::function<bool()>& condition);
bool on_path(std::string_view program);

}  // namespace motevp::test
