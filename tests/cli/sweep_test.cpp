#include <arpa/inet.h>
#include <fmt/core.h>
#include <netdb.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>
#include <cstdlib>

#include "platform/sweep/axis.h"
#include "platform/sweep/statistics.h"
#include "tests/cli/program_test.h"

namespace motevp::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Sweeps = ProgramTest;

const std::string kGrid =
    "sweep s.yaml --vary nodes.a.params.payload=4B..24B:4B --vary nodes.*.battery=lipo,alkaline-2aa --seeds 1..2 "
    "--out ";

TEST(SweepAxis, ExpandsListsAndRanges) {
  const auto values = [](const char* text) { return parse_axis({"k", text}).values; };
  EXPECT_THAT(values("a, {b: 1, c: [2, 3]},'d,e',../f.elf"),
              ElementsAre("a", "{b: 1, c: [2, 3]}", "'d,e'", "../f.elf"));
  EXPECT_THAT(values("1..3,7"), ElementsAre("1", "2", "3", "7"));
  EXPECT_THAT(values("30s..1.5min:30s"), ElementsAre("30 s", "60 s", "90 s"));
  EXPECT_THAT(values("0.1V..0.3V:100mV"), ElementsAre("0.1 V", "0.2 V", "0.3 V"));
  EXPECT_THAT(values("1ms..1s:x10"), ElementsAre("1 ms", "10 ms", "100 ms", "1000 ms"));
  EXPECT_THAT(values("-20C..20C:20C"), ElementsAre("-20 C", "0 C", "20 C"));
  for (const char* bad : {"3..1", "1..3s", "1s..1min", "1..3:0", "1..3:x1", "1..1e9", "a,,b", "a,a"}) {
    EXPECT_THROW(values(bad), InputError) << bad;
  }
}

TEST(SweepStatistics, StudentsTMatchesTheTables) {
  for (const auto& [degrees, t] :
       {std::pair{1, 12.706}, {2, 4.303}, {3, 3.182}, {4, 2.776}, {19, 2.093}, {120, 1.980}}) {
    EXPECT_NEAR(student_t95(degrees), t, 0.0005);
  }
}

TEST_F(Sweeps, EachRowIsWhatARunGivesOnAnyNumberOfWorkers) {
  append("s.yaml", "air: {loss: 50 %}\n");
  output_of(kGrid + "one --jobs 1");
  output_of(kGrid + "three --jobs 3");
  EXPECT_EQ(read_file("one/sweep.csv"), read_file("three/sweep.csv"));
  const std::vector<Row> rows = read_csv("one/sweep.csv");
  ASSERT_EQ(rows.size(), 24U);
  EXPECT_EQ(rows[5].at("nodes.a.params.payload") + rows[5].at("nodes.*.battery") + rows[5].at("seed"), "8 Blipo2");
  const std::string alone =
      output_of("run s.yaml --json --set nodes.a.params.payload=8B --set nodes.a.battery=lipo --set seed=2");
  EXPECT_EQ(read_file("one/" + rows[5].at("folder") + "/results.json"), alone);
  EXPECT_EQ(std::stod(rows[5].at("nodes.a.energy_j")), from_json(alone, {}).number("nodes.a.energy_j"));

  // Of two samples, the standard error is half of their difference.
  const Row summary = read_csv("one/summary.csv").at(2);
  const double a = std::stod(rows[4].at("nodes.a.energy_j")), b = std::stod(rows[5].at("nodes.a.energy_j"));
  ASSERT_NE(a, b);
  EXPECT_EQ(summary.at("runs"), "2");
  EXPECT_NEAR(std::stod(summary.at("nodes.a.energy_j.mean")), (a + b) / 2, 1e-15);
  EXPECT_NEAR((std::stod(summary.at("nodes.a.energy_j.ci95_high")) - (a + b) / 2) / std::fabs(a - b), 12.706 / 2,
              0.001);
}

TEST_F(Sweeps, ResumesAfterAnInterruptAndAKill) {
  output_of(kGrid + "whole");
  for (const int number : {SIGINT, SIGKILL}) {
    const std::string out = std::to_string(number);
    Process sweep(command(kGrid + out + " --jobs 1"));
    ASSERT_TRUE(eventually([&] { return has_entry(out + "/points", ""); }));
    sweep.signal(number);
    EXPECT_EQ(sweep.wait().exit_code, number == SIGINT ? 130 : -SIGKILL);
    if (number == SIGINT) {
      EXPECT_EQ(read_csv(out + "/sweep.csv").front().at("status"), "ok");
      EXPECT_EQ(read_csv(out + "/sweep.csv").back().at("status"), "pending");
    }
    output_of(kGrid + out);
    EXPECT_EQ(read_file(out + "/sweep.csv"), read_file("whole/sweep.csv"));
  }
}

TEST_F(Sweeps, RunsAgainOnlyWhatHasChanged) {
  folder.write("cell.yaml", read_file(build_path("share/motevp/parts/lipo.yaml")));
  folder.write("t.csv", "temperature\n20\n21\n");
  append("own.yaml", "    battery: cell\n    sensor: {readings: t.csv}\n");
  const auto runs = [](const std::string& values) {
    const std::string out = output_of("sweep own.yaml --out o --vary nodes.a.params.code=" + values);
    return std::stoi(out.substr(out.find("ran ") + 4));
  };
  EXPECT_EQ(runs("1,2"), 2);
  append("own.yaml", "# a comment\n");
  EXPECT_EQ(runs("1,2"), 0);
  EXPECT_EQ(runs("1..3"), 1);
  for (const auto& [name, more] :
       {std::pair{"own.yaml", "seed: 2\n"}, {"own.elf", "x"}, {"cell.yaml", "\n"}, {"t.csv", "22\n"}}) {
    append(name, more);
    EXPECT_EQ(runs("1..3"), 3) << name;
  }
  folder.write("o/" + read_csv("o/sweep.csv")[0].at("folder") + "/results.json", "{\"form");
  EXPECT_EQ(runs("1..3"), 1);
}

TEST_F(Sweeps, RecordsFailedPointsAndGoesOn) {
  const Finished run =
      motevp("sweep own.yaml --vary nodes.a.params.ending=2,3,=A1,1 --set until=1y --time-limit 1s --out o");
  EXPECT_EQ(run.exit_code, 2);
  const std::vector<Row> rows = read_csv("o/sweep.csv");
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_THAT(rows[0].at("error"), HasSubstr("lock_up"));
  EXPECT_EQ(rows[0].at("nodes.a.energy_j"), "");
  EXPECT_THAT(rows[1].at("error"), HasSubstr("time limit"));
  EXPECT_EQ(rows[2].at("nodes.a.params.ending") + rows[2].at("status"), "'=A1failed");
  EXPECT_EQ(rows[3].at("status") + rows[3].at("nodes.a.exit_code"), "ok7");
}

TEST_F(Sweeps, AWarningThatIsAllowedMakesNoPointSuspect) {
  const std::string out =
      output_of("sweep own.yaml --set nodes.a.params.ending=4 --vary allow=watchdog-reset,unsettled --out o");
  EXPECT_THAT(out, HasSubstr("1 of them warn of a broken node"));
  EXPECT_THAT(read_file("o/report.html"), testing::ContainsRegex("suspect\": *false.*suspect\": *true"));
}

TEST_F(Sweeps, RefusesAtOnceWhatCannotWork) {
  folder.write("later/sweep.json", R"({"format": 2, "vary": {}})");
  folder.write("mine/sweep.json", "{}");
  const std::pair<const char*, const char*> cases[] = {
      {"--vary nodes.a.params.perod=1s,2s --out o", "did you mean 'period'?"},
      {"--vary nodes.a.address=1..1000 --seeds 1..1000 --out o", "limit of 100000 points"},
      {"--seeds 1..2", "add --out DIR"},
      {"--seeds 1..2 --out later", "later release"},
      {"--seeds 1..2 --out mine", "did not write this file"},
  };
  for (const auto& [options, message] : cases) {
    const Finished run = motevp(std::string("sweep s.yaml ") + options);
    EXPECT_EQ(run.exit_code, 2) << options;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
  EXPECT_FALSE(std::filesystem::exists("o"));
  setenv("PATH", folder.path().c_str(), 1);
  EXPECT_THAT(motevp("sweep s.yaml --seeds 1..2 --slurm --out o").err, HasSubstr("needs Slurm's sbatch"));
}

// Scripts stand in for Slurm's commands, with the replies that their manuals give. Each notes how it was called.
class StandInSlurm : public ProgramTest {
 protected:
  void install(const std::string& squeue, const std::string& sbatch = "echo '42;far'") {
    for (const auto& [name, body] :
         {std::pair<std::string, std::string>{"sbatch", sbatch}, {"squeue", squeue}, {"scancel", "true"}}) {
      const std::string note = fmt::format("echo \"{} $* $SQUEUE_PARTITION$SCANCEL_USER$SBATCH_WAIT.\" >>calls", name);
      permissions(folder.write("bin/" + name, fmt::format("#!/bin/sh\n{}\n{}\n", note, body)),
                  std::filesystem::perms::owner_all);
    }
    setenv("PATH", (folder.path() / "bin").c_str(), 1);
  }
};

TEST_F(StandInSlurm, AJobOnAnotherClusterIsFollowedAndCancelledThereWhateverTheUsersFilters) {
  install("echo 'CLUSTER: far'; echo '42_[1-2]'");
  setenv("SQUEUE_PARTITION", "other", 1);
  setenv("SCANCEL_USER", "other", 1);
  setenv("SBATCH_WAIT", "1", 1);
  folder.write("calls", "");
  Process sweep(command("sweep s.yaml --seeds 1..2 --slurm --out o"));
  ASSERT_TRUE(eventually([] { return read_file("calls").find("squeue") != read_file("calls").rfind("squeue"); }));
  sweep.signal(SIGINT);
  EXPECT_EQ(sweep.wait().exit_code, 130);
  EXPECT_THAT(read_file("calls"), HasSubstr("squeue --clusters=far --noheader --all --format=%i --jobs=42 .\n"));
  EXPECT_THAT(read_file("calls"), HasSubstr("scancel --clusters=far 42 .\n"));
}

TEST_F(StandInSlurm, AJobIsCancelledThoughTheInterruptEndedItsSbatch) {
  install("echo '42_[1-2]'", "echo 42; kill -INT $PPID; exit 130");
  EXPECT_EQ(motevp("sweep s.yaml --seeds 1..2 --slurm --out o").exit_code, 130);
  EXPECT_THAT(read_file("calls"), HasSubstr("scancel 42 .\n"));
}

TEST_F(StandInSlurm, ASqueueThatKeepsFailingEndsTheWait) {
  install("echo 'slurm_load_jobs error: Unable to contact slurm controller'; exit 1");
  const Finished sweep = motevp("sweep s.yaml --seeds 1..2 --slurm --out o");
  EXPECT_EQ(sweep.exit_code, 2);
  EXPECT_THAT(sweep.err, HasSubstr("Unable to contact slurm controller\nSlurm job 42 on the cluster far may still be"));
}

// Slurm's daemons listen on the address of the host's name. This is that address if it is a loopback one.
std::string loopback_address_of(const std::string& host) {
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), nullptr, nullptr, &found) != 0) return "";
  std::string address;
  bool only_loopback = true;
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    if (each->ai_family != AF_INET) continue;
    address = inet_ntoa(reinterpret_cast<const sockaddr_in*>(each->ai_addr)->sin_addr);
    only_loopback = only_loopback && address.rfind("127.", 0) == 0;
  }
  freeaddrinfo(found);
  return only_loopback ? address : "";
}

std::array<int, 2> two_free_ports() {
  std::array<int, 2> sockets{}, ports{};
  for (size_t i = 0; i < 2; ++i) {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    sockets[i] = socket(AF_INET, SOCK_STREAM, 0);
    EXPECT_EQ(bind(sockets[i], reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(sockets[i], reinterpret_cast<sockaddr*>(&address), &size);
    ports[i] = ntohs(address.sin_port);
  }
  for (const int each : sockets) close(each);
  return ports;
}

TEST_F(Sweeps, SlurmGivesTheSameTable) {
  const char* path = std::getenv("PATH");
  setenv("PATH", fmt::format("{}:/usr/sbin", path != nullptr ? path : "").c_str(), 1);
  for (const char* program : {"munged", "slurmctld", "slurmd", "sbatch"}) {
    if (!on_path(program)) GTEST_SKIP() << program << " is not installed; ./do extras installs it";
  }
  std::array<char, 256> full_name{};
  gethostname(full_name.data(), full_name.size() - 1);
  const std::string host = std::string(full_name.data()).substr(0, std::string_view(full_name.data()).find('.'));
  const std::string address = loopback_address_of(full_name.data());
  if (address.empty()) GTEST_SKIP() << "Slurm would listen beyond loopback, as " << host << " is not a loopback name";
  if (geteuid() != 0) GTEST_SKIP() << "slurmd needs root to start jobs";

  const std::array<int, 2> ports = two_free_ports();
  const std::string run = folder.path() / "cluster";
  std::filesystem::create_directories(run + "/spool");
  setenv("SLURM_CONF",
         folder
             .write("cluster/slurm.conf", fmt::format(R"(ClusterName=test
SlurmctldHost={0}({1})
NodeName={0} NodeAddr={1} CPUs=2
PartitionName=test Nodes=ALL Default=YES
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmctldPort={2}
SlurmdPort={3}
AuthInfo=socket={4}/munge
StateSaveLocation={4}
SlurmdSpoolDir={4}/spool
SlurmctldPidFile={4}/controller.pid
SlurmdPidFile={4}/daemon.pid
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
ProctrackType=proctrack/linuxproc
MailProg=/bin/true
)",
                                                      host, address, ports[0], ports[1], run))
             .c_str(),
         1);
  ASSERT_EQ(run_program({"mungekey", "-c", "-k", run + "/key"}).exit_code, 0);
  const Process munge({"munged", "-F", "--force", "--socket=" + run + "/munge", "--key-file=" + run + "/key",
                       "--pid-file=" + run + "/munge.pid", "--seed-file=" + run + "/seed"});
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(run + "/munge"); })) << munge.err_so_far();
  Process controller({"slurmctld", "-D"}), daemon({"slurmd", "-D"});
  ASSERT_TRUE(eventually([] {
    return run_program({"sinfo", "-h", "-o", "%t"}).out == "idle\n";
  })) << controller.err_so_far()
      << daemon.err_so_far();

  output_of(kGrid + "it's-100%a --slurm --jobs 2");
  EXPECT_TRUE(std::filesystem::exists("it's-100%a/slurm/task-2.log"));
  output_of(kGrid + "here");
  EXPECT_EQ(read_file("it's-100%a/sweep.csv"), read_file("here/sweep.csv"));
  EXPECT_TRUE(eventually([] { return run_program({"squeue", "-h"}).out.empty(); }));
  for (Process* each : {&daemon, &controller}) {
    each->signal(SIGTERM);
    each->wait();
  }
}

}  // namespace
}  // namespace motevp::test
