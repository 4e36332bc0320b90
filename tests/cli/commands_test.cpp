#include <csignal>

#include "tests/cli/program_test.h"

namespace motevp::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using Commands = ProgramTest;

TEST_F(Commands, HelpAndVersion) {
  EXPECT_THAT(output_of("--version"), testing::MatchesRegex("motevp [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  for (const std::string name : {"run", "exec", "check", "verify", "sweep", "compare", "list"}) {
    EXPECT_THAT(output_of("--help"), HasSubstr("\n  " + name + ' '));
    EXPECT_THAT(output_of(name + " --help"), HasSubstr("usage: motevp " + name));
  }
}

TEST_F(Commands, BadInputExitsWith2AndNamesThePlaceAndTheFix) {
  const std::string node = "nodes:\n  a:\n    board: stm32f407\n    firmware: ";
  folder.write("key.yaml", node + "sensor-node\n    batery: cr2032\n");
  folder.write("unit.yaml", node + "sensor-node\n    params: {period: 10}\n");
  folder.write("missing.yaml", node + "owm.elf\n");
  folder.write("broken.yaml", node + "cut.elf\n");
  folder.write("cut.elf", read_file("own.elf").substr(0, 300));
  const std::pair<const char*, const char*> cases[] = {
      {"run key.yaml", "key.yaml:5:5: error: unknown key 'batery' in 'nodes.a'; did you mean 'battery'?"},
      {"run unit.yaml", "unit.yaml:5:22: error: nodes.a.params.period: '10' has no unit; write a duration, such as"},
      {"run missing.yaml",
       "missing.yaml:4:15: error: nodes.a.firmware: there is no file 'owm.elf'; did you mean 'own.elf'?"},
      {"run broken.yaml", "broken.yaml:4:15: error: "},
      {"check broken.yaml", "cut.elf"},
      {"exec cut.elf", "cut.elf"},
      {"exec own.elf --board stm32f470", "did you mean 'stm32f407'?"},
      {"run none.yaml", "cannot read 'none.yaml'"},
      {"run own.elf", "not a text file"},
      {"run", "usage: motevp run SCENARIO"},
      {"run s.yaml --set until=10 s", "put a value that has a space in quotes"},
      {"run s.yaml --jsn", "did you mean '--json'?"},
      {"run s.yaml --out --json", "--out"},
      {"run s.yaml --trace pcap", "add --out DIR"},
      {"run s.yaml --out o --trace powr", "did you mean 'power'?"},
      {"run s.yaml --out o --trace-window 2s..1s", "must end after it starts"},
      {"run s.yaml --set until=100y --out s.yaml/o", "s.yaml/o: error: cannot make this folder"},
      {"rnu s.yaml", "did you mean 'run'?"},
      {"list part", "did you mean 'parts'?"},
      {"compare . .", "no results.json"},
  };
  for (const auto& [line, message] : cases) {
    const Finished run = motevp(line);
    EXPECT_EQ(run.exit_code, 2) << line;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_EQ(run.out, "") << line;
  }
}

TEST_F(Commands, RunPrintsTheResultsThatItWritesAndKeepsOtherFiles) {
  folder.write("o/notes.txt", "mine");
  const std::string printed = output_of("run s.yaml --json --out o");
  EXPECT_EQ(printed, read_file("o/results.json"));
  EXPECT_EQ(from_json(printed, {}).number("simulated_s"), 5);
  EXPECT_EQ(read_file("o/notes.txt"), "mine");
  EXPECT_FALSE(has_entry("o", "partial"));
  EXPECT_THAT(output_of("run s.yaml"), AllOf(HasSubstr("Lifetime"), HasSubstr("boost (default)")));
}

TEST_F(Commands, CheckPrintsAScenarioThatRunsTheSame) {
  folder.write("filled/s.yaml", output_of("check s.yaml --set seed=5"));
  EXPECT_THAT(read_file("filled/s.yaml"), ContainsRegex("crypto: software +# default"));
  EXPECT_EQ(output_of("run filled/s.yaml --json"), output_of("run s.yaml --set seed=5 --json"));
}

TEST_F(Commands, ExecGivesTheFirmwaresOutputAndExitCode) {
  const Finished run = motevp("exec own.elf");
  EXPECT_EQ(run.exit_code, 7);
  EXPECT_EQ(run.out, "=1+1 </script><script>document.title = 'taken'</script>\n");
  EXPECT_THAT(run.err, HasSubstr("Energy"));
  EXPECT_EQ(motevp("exec own.elf --set nodes.node.params.code=256").exit_code, 255);
  EXPECT_EQ(motevp("exec own.elf --set nodes.node.params.ending=3 --until 10ms").exit_code, 0);
}

TEST_F(Commands, ALockUpExitsWith3AndStillWritesResults) {
  const Finished run = motevp("run own.yaml --set nodes.a.params.ending=2 --out o");
  EXPECT_EQ(run.exit_code, 3);
  EXPECT_THAT(run.err, AllOf(ContainsRegex("[Uu]ndefined"), HasSubstr("lock_up"), HasSubstr("obliging.c:9")));
  EXPECT_EQ(read_json("o/results.json").text("stop_reason"), "fault");
  EXPECT_THAT(read_file("o/a.log"), HasSubstr("=1+1"));
}

TEST_F(Commands, SignalsAndTheTimeLimitEndARunWithItsResults) {
  std::signal(SIGHUP, SIG_DFL);  // the tests may run under nohup
  const std::string endless = "run own.yaml --set nodes.a.params.ending=3 --set until=1y --out ";
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const std::string out = std::to_string(number);
    Process run(command(endless + out));
    ASSERT_TRUE(eventually([&] { return has_entry(out, "a.log"); }));
    run.signal(number);
    EXPECT_EQ(run.wait().exit_code, 130);
    EXPECT_EQ(read_json(out + "/results.json").text("stop_reason"), "interrupted");
    EXPECT_EQ(read_json(out + "/results.json").text("interrupted_by"), "signal");
  }
  EXPECT_EQ(motevp(endless + "o --time-limit 1ms").exit_code, 124);
  EXPECT_EQ(read_json("o/results.json").text("stop_reason"), "interrupted");
  EXPECT_EQ(read_json("o/results.json").text("interrupted_by"), "time-limit");
  EXPECT_GT(read_json("o/results.json").number("simulated_s"), 0);
}

TEST_F(Commands, NoTwoLogsShareAName) {
  const std::string node = ": {board: stm32f407, firmware: own.elf}\n";
  folder.write("two.yaml", "until: 1 s\nnodes:\n  a/b" + node + "  a_b" + node);
  output_of("run two.yaml --out o");
  EXPECT_TRUE(has_entry("o", "a%2Fb.log") && has_entry("o", "a_b.log"));
  folder.write("station.yaml", "nodes:\n  base_station" + node);
  EXPECT_THAT(motevp("check station.yaml").err, HasSubstr("give this node another name"));
}

TEST_F(Commands, WarnsOfAPartThatMattersAndHasNoHotFigure) {
  EXPECT_THAT(output_of("run s.yaml --set temperature=60C"), ContainsRegex("xbee-s2c.*60 degC.*missing-corner"));
  EXPECT_THAT(output_of("run s.yaml"), testing::Not(HasSubstr("missing-corner")));
}

TEST_F(Commands, ListsWhatIsBuiltIn) {
  for (const auto& [what, name] : {std::pair{"boards", "stm32f407"},
                                   {"parts", "cr2032"},
                                   {"cores", "aes-ccm"},
                                   {"firmware", "sensor-node"},
                                   {"suites", "aes-ccm-64"},
                                   {"parts cr2032", "capacity"}}) {
    const Results list = from_json(output_of(std::string("list --json ") + what), {});
    std::vector<std::string> names;
    for (const Results& entry : list.children()) names.push_back(entry.text("name"));
    EXPECT_THAT(names, testing::Contains(name));
    EXPECT_THAT(output_of(std::string("list ") + what), HasSubstr(name));
  }
}

TEST_F(Commands, VerifyJudgesEachExpectation) {
  folder.write("long.yaml", "until: 10 s\n" + read_file("s.yaml").substr(11));
  append("s.yaml", R"(expect:
  - {key: simulated_s, at_least: 5 s, at_most: 4999 ms}
  - {key: long.yaml#simulated_s / simulated_s, equals: 2, kind: input, source: "a <b>"}
  - {key: simulated_s, near: 5.04 s, within: 1 %}
  - {key: simulated_s, near: 5.06 s, within: 50 ms}
  - {key: simulated_s, near: 1 h}
  - {key: stop_reason, equals: duration}
  - {key: nodes.a.energy, at_most: 1 J}
  - {key: simulated_s / base_station.frames_rejected, at_least: 0}
)");
  const Finished run = motevp("verify s.yaml --json --junit j.xml");
  EXPECT_EQ(run.exit_code, 1);
  const Results verdicts = from_json(run.out, {});
  std::string passed;
  for (const Results& verdict : verdicts.children()) passed += to_json(*verdict.find("passed"))[0];
  EXPECT_EQ(passed, "tfttfntff");
  const Results& ratio = *std::next(verdicts.children().begin(), 2);
  EXPECT_EQ(ratio.number("actual"), 2);
  EXPECT_EQ(ratio.text("kind") + ratio.text("source") + ratio.text("scenario"), "inputa <b>s.yaml");
  EXPECT_THAT(read_file("j.xml"), HasSubstr(R"(tests="9" failures="4" skipped="1")"));
  EXPECT_THAT(motevp("verify s.yaml").out,
              AllOf(HasSubstr("did you mean 'energy_j'?"), HasSubstr("4 passed, 4 failed")));
}

TEST_F(Commands, VerifyPassesNoBrokenNode) {
  EXPECT_THAT(motevp("verify own.yaml").out, HasSubstr("nothing was enforced"));
  EXPECT_EQ(motevp("verify own.yaml").exit_code, 1);
  append("own.yaml", "expect: [{key: nodes.a.cycles, at_least: 1}]\n");
  output_of("verify own.yaml");
  EXPECT_EQ(motevp("verify own.yaml --set nodes.a.params.ending=2").exit_code, 3);
  output_of("verify own.yaml --set nodes.a.params.ending=2 --set allow=lock-up");
  const Finished reset = motevp("verify own.yaml --set nodes.a.params.ending=4");
  EXPECT_EQ(reset.exit_code, 1);
  EXPECT_THAT(reset.out, HasSubstr("allow: [watchdog-reset]"));
  output_of("verify own.yaml --set nodes.a.params.ending=4 --set allow=[watchdog-reset]");
}

TEST_F(Commands, VerifyTakesAFolderAndGoesOnPastABadScenario) {
  append("own.yaml", "expect: [{key: nodes.a.exit_code, equals: 7}]\n");
  folder.write("parts/cell.yaml", "{name: cell, model: battery}");
  output_of("verify . --out o");
  EXPECT_EQ(read_json("o/s/results.json").number("simulated_s"), 5);
  folder.write("bad.yaml", "nodes: 3");
  const Finished run = motevp("verify .");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.out, HasSubstr("1 passed, 1 failed"));
}

TEST_F(Commands, CompareSetsRunsSideBySide) {
  output_of("run s.yaml --out one");
  output_of("run s.yaml --out two --set until=10s --set nodes.a.battery=none");
  EXPECT_THAT(output_of("compare one two"), AllOf(ContainsRegex("simulated_s +5 s +10 s \\(\\+100.0 %\\)"),
                                                  ContainsRegex("nodes.a.lifetime.method +projected +-")));
  const Results all = from_json(output_of("compare one two --all --json"), {});
  EXPECT_EQ(all.find("results.nodes.a.cycles")->children().back().number(),
            read_json("two/results.json").number("nodes.a.cycles"));
  for (const char* life : {R"({"doubts": []})", R"({"sensitivity": [{"figure": 1}]})"}) {
    folder.write("edited.json", std::string(R"({"format": 1, "nodes": {"a": {"lifetime": )") + life + "}}}");
    EXPECT_THAT(motevp("compare edited.json one").err, HasSubstr("edited.json: error: these results are damaged"));
  }
}

}  // namespace
}  // namespace motevp::test
