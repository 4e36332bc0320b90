#include "platform/sweep/slurm.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "platform/io/output_file.h"
#include "platform/io/output_folder.h"
#include "platform/io/text_file.h"
#include "platform/runner/interrupt.h"
#include "rtl_wrappers/host/process.h"

namespace motevp {
namespace {

std::string shell_word(const std::string& text) { return '\'' + replaced(text, "'", "'\\''") + '\''; }

ProgramOutcome ask_slurm(std::vector<std::string> command) {
  const std::string name = command.front();
  command.front() = find_program(name);
  if (command.front().empty()) return {false, name + " is not on the PATH"};
  return run_program(command);
}

// With these, a user's own squeue and scancel pass over some jobs or ask before they act, and sbatch does not return.
void forget_users_habits() {
  std::vector<std::string> names{"SBATCH_WAIT"};
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view setting = *each;
    if (setting.rfind("SQUEUE_", 0) == 0 || setting.rfind("SCANCEL_", 0) == 0)
      names.emplace_back(setting.substr(0, setting.find('=')));
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

struct Job {
  std::string id;
  std::string cluster;  // empty for the local one

  ProgramOutcome ask(std::vector<std::string> command) const {
    if (!cluster.empty()) command.insert(command.begin() + 1, "--clusters=" + cluster);
    return ask_slurm(std::move(command));
  }
  std::string title() const { return "Slurm job " + id + (cluster.empty() ? "" : " on the cluster " + cluster); }
};

Job submit_array(const Sweep& sweep, const std::vector<std::string>& words, size_t tasks) {
  const std::filesystem::path folder = absolute(sweep.spec.out / "slurm");
  const OutputFolder keeping(folder);
  std::string command = shell_word(std::filesystem::read_symlink("/proc/self/exe"));
  for (const std::string& word : words) command += ' ' + shell_word(word);
  // The script opens the log itself, as Slurm would expand a % in its path.
  write_whole(folder / "job.sh",
              fmt::format("#!/bin/sh\nexec >{}/\"task-$SLURM_ARRAY_TASK_ID.log\" 2>&1\ncd {} || exit\n"
                          "exec {} --share \"$SLURM_ARRAY_TASK_ID/{}\"\n",
                          shell_word(folder), shell_word(std::filesystem::current_path()), command, tasks));
  if (find_program("sbatch").empty()) {
    throw InputError(
        {}, "--slurm needs Slurm's sbatch on the PATH; run this on a cluster's login node, or leave --slurm out");
  }
  const ProgramOutcome reply = ask_slurm({"sbatch", "--parsable", "--job-name=motevp", "--output=/dev/null",
                                          fmt::format("--array=1-{}", tasks), folder / "job.sh"});
  // Once it has named a job, that job is there to be followed or cancelled, even if an interrupt then ended sbatch.
  std::istringstream lines(reply.output);
  for (std::string line; std::getline(lines, line);) {
    const size_t semicolon = line.find(';');
    Job job{line.substr(0, semicolon), semicolon == std::string::npos ? "" : line.substr(semicolon + 1)};
    if (!job.id.empty() && job.id.find_first_not_of("0123456789") == std::string::npos) return job;
  }
  throw InputError({}, fmt::format("Slurm refused the job: {}", trimmed(reply.output)));
}

// A controller that does not answer says nothing about the job. `failures` counts such questions in a row.
bool is_queued(const Job& job, int& failures) {
  constexpr int kMostFailures = 10;
  const ProgramOutcome reply = job.ask({"squeue", "--noheader", "--all", "--format=%i", "--jobs=" + job.id});
  if (reply.succeeded || reply.output.find("Invalid job id") != std::string::npos) {
    failures = 0;
    return reply.succeeded && ('\n' + reply.output).find('\n' + job.id) != std::string::npos;
  }
  if (++failures < kMostFailures) return true;
  throw InputError({}, fmt::format("squeue has failed {} times in a row, and no point has ended meanwhile: {}\n"
                                   "{} may still be running. Once it has ended, the same command resumes the sweep",
                                   failures, trimmed(reply.output), job.title()));
}

void cancel(const Job& job) {
  const ProgramOutcome reply = job.ask({"scancel", job.id});
  if (!reply.succeeded)
    fmt::print(stderr, "motevp: {} could not be cancelled: {}\n", job.title(), trimmed(reply.output));
}

}  // namespace

void run_on_slurm(const Sweep& sweep, std::vector<size_t> points, const std::vector<std::string>& words, size_t tasks,
                  const std::function<void()>& on_point) {
  forget_users_habits();
  const Job job = submit_array(sweep, words, tasks);
  fmt::print(stderr, "motevp: {} runs {} points in {} tasks\n", job.title(), points.size(), tasks);
  // The waits grow, to spare the cluster's controller and file server.
  constexpr int kLongestWaitMs = 5000, kWaitsPerQuestion = 4;
  int wait_ms = 200, failures = 0;
  for (int round = 1; !points.empty(); ++round) {
    poll(nullptr, 0, wait_ms);
    wait_ms = std::min(wait_ms + wait_ms / 16, kLongestWaitMs);
    const bool cancelled = interrupted();
    if (cancelled) cancel(job);
    const bool over = cancelled || (round % kWaitsPerQuestion == 0 && !is_queued(job, failures));
    const auto finished =
        std::remove_if(points.begin(), points.end(), [&](size_t point) { return sweep.has_outcome(point); });
    if (finished != points.end()) failures = 0;
    std::for_each(finished, points.end(), [&](size_t) { on_point(); });
    points.erase(finished, points.end());
    if (over) return;
  }
}

}  // namespace motevp
