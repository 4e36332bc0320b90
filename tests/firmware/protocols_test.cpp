// Secured frames, key exchange, re-keying and the TDMA star, run by the program itself.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <sstream>

#include "sw/crypto/aead/ccm.h"
#include "sw/crypto/aead/secured_frame.h"
#include "tests/support/scenario_run.h"

namespace motevp {
namespace {

using test::NodeRun;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kLoneNode =
    "until: 5 s\nnodes: {a: {board: cc1310, firmware: sensor-node, params: {period: 1 s}}}";
const std::vector<std::string> kOnStm32 = {"board=stm32f407", "radio=xbee-s2c"};

std::vector<std::string> joined(std::vector<std::string> some, const std::vector<std::string>& more) {
  some.insert(some.end(), more.begin(), more.end());
  return some;
}

// Of the verified records, a line each.
std::string plaintexts_of(const NodeRun& run) {
  std::istringstream lines(run.file("base_station.log"));
  std::string plaintexts;
  for (std::string line; std::getline(lines, line);) {
    if (line.find(" verified ") != std::string::npos) plaintexts += line.substr(line.rfind(' ') + 1) + '\n';
  }
  return plaintexts;
}

// The payloads of the frames that tshark could decrypt and authenticate, a line each.
std::string opened_by_tshark(const NodeRun& run, const std::string& key) {
  const test::Scratch folder;
  std::vector<std::string> command{"tshark", "-n",
                                   "-r",     folder.write("air.pcap", run.file("air.pcap")),
                                   "-o",     fmt::format(R"(uat:ieee802154_keys:"{}","0","No hash")", key)};
  for (const char* guess : {"6lowpan", "zbee_nwk", "zbee_nwk_gp", "lwm"})
    command.insert(command.end(), {"--disable-protocol", guess});
  return test::run_program(
             joined(command, {"-Y", "wpan.key_number && wpan.fcs_ok == 1", "-T", "fields", "-e", "data.data"}))
      .out;
}

TEST(SecuredFrames, EveryLevelIsVerifiedWhereverItIsMade) {
  const std::vector<std::string> makers[] = {
      {}, {"params.crypto=on-chip"}, joined(kOnStm32, {"params.crypto=accelerator", "accelerator.impl=model"})};
  for (int level = 1; level <= 7; ++level) {
    for (const std::vector<std::string>& maker : makers) {
      SCOPED_TRACE(testing::PrintToString(maker) + std::to_string(level));
      const NodeRun run(kLoneNode, joined(maker, {fmt::format("params.suite=ieee802154-{}", level)}));
      EXPECT_GE(run.results.number("base_station.frames_verified"), 3);
      EXPECT_EQ(run.results.number("base_station.frames_rejected"), 0);
      // 16.25 degC, at the start of the daily cycle.
      EXPECT_THAT(plaintexts_of(run), testing::StartsWith("00027a"));
    }
  }
}

TEST(SecuredFrames, TsharkDecryptsThemGivenOnlyTheKey) {
  if (!test::on_path("tshark")) GTEST_SKIP() << "tshark is not installed";
  const std::string key = "c0c1c2c3c4c5c6c7c8c9cacbcccdcecf";
  std::string scenario =
      "until: 3 s\nnodes:\n  x: {board: stm32f407, radio: xbee-s2c, firmware: sensor-node, params: {suite: "
      "ieee802154-6}}\n";
  for (int level = 1; level <= 7; ++level) {
    scenario += fmt::format(
        "  n{0}: {{board: cc1310, firmware: sensor-node, start: 0.{0} s, params: {{suite: ieee802154-{0}}}}}\n", level);
  }
  const NodeRun run(scenario, {"params.key='" + key + "'"}, {"--trace=pcap"});
  EXPECT_EQ(run.results.number("base_station.frames_verified"), 8);
  EXPECT_EQ(opened_by_tshark(run, key), plaintexts_of(run));
  // Level 4 has no MIC, so any key opens it.
  EXPECT_THAT(opened_by_tshark(run, std::string(32, '1')), testing::SizeIs(testing::Le(2 * 18 + 1)));
}

TEST(SecuredFrames, AReceiverRefusesReplaysAndChanges) {
  aes_schedule key{};
  aes128.set_key(&key, std::array<uint8_t, 16>{1, 2, 3}.data());
  for (const unsigned level : {1, 2, 3, 5, 6, 7}) {
    secured_frame_sender sender{{0xac, 0xde, 0x48, 0, 0, 0, 0, 1}, 5};
    const auto sealed = [&](uint32_t counter) {
      std::vector<uint8_t> frame(SECURED_FRAME_HEADER_BYTES + 4 + secured_frame_mic_bytes(level), 'a');
      secured_frame_begin(frame.data(), sender.address, 0, level, counter);
      const auto parts = secured_frame_layout(frame.data(), 4);
      const aead_header header{parts.nonce, 13, frame.data(), parts.authenticated_bytes, parts.mic_bytes};
      uint8_t* const payload = &frame[SECURED_FRAME_HEADER_BYTES];
      ccm_seal(&aes128, &key, &header, payload, payload, parts.encrypted_bytes, payload + 4);
      return frame;
    };
    const auto open = [&](std::vector<uint8_t> frame) {
      return secured_frame_open(&key, level, &sender, frame.data(), frame.size());
    };
    for (size_t bit = 0; bit < 8 * sealed(9).size(); ++bit) {
      std::vector<uint8_t> frame = sealed(9);
      frame[bit / 8] ^= 1 << bit % 8;
      ASSERT_LT(open(frame), 0) << bit;
    }
    EXPECT_LT(open(sealed(4)), 0);
    EXPECT_EQ(open(sealed(5)), 4);
    EXPECT_LT(open(sealed(5)), 0);
    EXPECT_EQ(open(sealed(9)), 4);
    EXPECT_LT(open(sealed(8)), 0);
    EXPECT_LT(open(sealed(UINT32_MAX)), 0);
  }
}

constexpr const char* kPair = R"(
until: 19 s
nodes:
  a: {board: cc1350, firmware: key-exchange, params: {role: initiator}}
  b: {board: cc1350, firmware: key-exchange, params: {role: responder}}
)";
const std::string kSchemes[] = {"x25519", "ecdh-p256",      "ecdh-p192",  "ecdh-b163",  "newhope",
                                "saber",  "x25519-newhope", "ml-kem-512", "ml-kem-768", "ml-kem-1024"};

void expect_two_exchanges(const NodeRun& run) {
  EXPECT_THAT(run.warnings(), IsEmpty());
  ASSERT_EQ(run.number("exchange.successes"), 2);
  EXPECT_EQ(run.results.number("nodes.b.exchange.successes"), 2);
  EXPECT_EQ(run.number("exchange.key_check"), run.results.number("nodes.b.exchange.key_check"));
}

TEST(KeyExchange, BothEndsGetOneKeyWithEverySchemeUnderLoss) {
  double retries = 0;
  for (const std::string& scheme : kSchemes) {
    SCOPED_TRACE(scheme);
    const NodeRun run(kPair, {"params.scheme=" + scheme}, {"--set=air.loss=10%"});
    expect_two_exchanges(run);
    retries += run.number("exchange.retries");
  }
  EXPECT_GT(retries, 20);
}

// Eight fragments go each way. A packet has a header of 4 bytes, a request for data 1 more, and a tag is 8.
TEST(KeyExchange, SendsOnlyWhatItMustOnACleanLink) {
  for (const std::string rate : {"10kbit/s", "50kbit/s", "500kbit/s"}) {
    const NodeRun run(kPair, {"params.scheme=ml-kem-512", "params.bit_rate=" + rate});
    expect_two_exchanges(run);
    EXPECT_EQ(run.number("exchange.retries"), 0) << rate;
    EXPECT_EQ(run.number("radio.bytes_sent"), 2 * (800 + 8 * 4 + 8 * 5 + 12));
    EXPECT_EQ(run.results.number("nodes.b.radio.bytes_sent"), 2 * (768 + 8 + 17 * 4));
  }
}

TEST(KeyExchange, AnEccCoreAgreesWithSoftware) {
  for (const std::string curve : {"p192", "b163"}) {
    for (const std::string node : {"a", "b"}) {
      SCOPED_TRACE(curve + node);
      const NodeRun run(
          kPair, {"params.scheme=ecdh-" + curve},
          {fmt::format("--set=nodes.{}.params.crypto=accelerator", node),
           fmt::format("--set=nodes.{}.accelerator={{fpga: xc6slx16, core: ecc-{}, impl: model}}", node, curve)});
      expect_two_exchanges(run);
      EXPECT_GT(run.results.number("nodes." + node + ".components.fpga.states.active.time_s"), 0);
    }
  }
}

TEST(KeyExchange, RunsThroughXBeesToo) {
  for (const std::string scheme : {"x25519", "saber"}) {
    expect_two_exchanges(NodeRun(kPair, joined(kOnStm32, {"params.scheme=" + scheme}), {"--set=air.loss=10%"}));
  }
}

TEST(KeyExchange, GivesUpAndSleepsWhenThePeerIsDeadOrWrong) {
  const std::vector<std::string> faults[] = {{"--set=air.loss=100%"},
                                             {"--set=nodes.b.params.scheme=newhope"},
                                             {"--set=nodes.b.params.key=ffffffffffffffffffffffffffffffff"},
                                             {"--set=nodes.*.params.scheme=saber", "--set=nodes.b.start=1 h"},
                                             {"--set=nodes.*.params.scheme=newhope", "--set=air.loss=70%"}};
  for (const std::vector<std::string>& fault : faults) {
    SCOPED_TRACE(fault.back());
    const NodeRun run(kPair, {"params.period=1 min"}, joined(fault, {"--set=until=170 s"}));
    EXPECT_EQ(run.number("exchange.attempts"), 3);
    EXPECT_EQ(run.number("exchange.successes"), 0);
    EXPECT_EQ(run.results.number("nodes.b.exchange.successes"), 0);
    EXPECT_GT(run.number("components.mcu.states.standby.time_s"), 160);
    EXPECT_THAT(run.warnings(), testing::ElementsAre(HasSubstr("a key exchange failed")));
  }
}

TEST(Rekeying, TheBaseStationFollowsEveryScheme) {
  for (const std::string& scheme : kSchemes) {
    SCOPED_TRACE(scheme);
    const NodeRun run(kLoneNode, {"params.period=10 s", "params.rekey=20 s", "params.scheme=" + scheme},
                      {"--set=until=39 s"});
    EXPECT_EQ(run.results.number("base_station.key_exchanges"), 2);
    EXPECT_EQ(run.results.number("base_station.frames_verified"), 4);
    EXPECT_THAT(run.warnings(), IsEmpty());
  }
}

TEST(Rekeying, LosesNoRecordThroughStandbyOrOnACoreThatStaysOn) {
  const std::vector<std::string> ways[] = {
      {"params.sleep=standby"},
      {"params.crypto=accelerator", "params.fpga_idle=stay-on", "params.scheme=ecdh-b163",
       "accelerator={fpga: xc6slx16, core: ecc-b163, impl: model}"}};
  for (const std::vector<std::string>& way : ways) {
    const NodeRun run(kLoneNode, joined(joined(kOnStm32, way), {"params.period=5 s", "params.rekey=15 s"}),
                      {"--set=until=45 s"});
    EXPECT_EQ(run.results.number("base_station.key_exchanges"), 3);
    EXPECT_EQ(run.results.number("base_station.frames_verified"), 9);
    EXPECT_EQ(run.results.number("base_station.frames_received"), 9);
  }
}

// Each of 17 requests has four tries that fail with 1 - 0.75^2, so 53 % of 50 exchanges succeed.
TEST(Rekeying, ChangesTheKeyOnAirAndSurvivesFailedExchanges) {
  const NodeRun run(kLoneNode,
                    {"params.rekey=2 s", "params.suite=ieee802154-6", "params.scheme=ml-kem-512", "params.retries=3"},
                    {"--set=until=100 s", "--set=air.loss=25%"});
  EXPECT_THAT(run.results.number("base_station.key_exchanges"), testing::AllOf(testing::Gt(15), testing::Lt(37)));
  EXPECT_GT(run.results.number("base_station.frames_verified"), 50);
  EXPECT_EQ(run.results.number("base_station.frames_rejected"), 0);

  const auto last_packet = [](const std::string& rekey) {
    const NodeRun short_run(kLoneNode, {"params.rekey=" + rekey}, {"--trace=pcap"});
    const std::string capture = short_run.file("air.pcap");
    return std::pair{plaintexts_of(short_run).size(), capture.substr(capture.size() - 12)};
  };
  EXPECT_EQ(last_packet("never").first, last_packet("1 h").first);
  EXPECT_NE(last_packet("never").second, last_packet("1 h").second);
}

constexpr const char* kStar = R"(
until: 100 s
base_station: none
nodes:
  gateway: {board: cc1310, firmware: tdma, params: {role: gateway, period: 1 s, slots: 3}}
  d: {count: 3, board: cc1310, firmware: tdma, params: {period: 1 s}, start: 0 s, drift: 0 ppm}
)";

TEST(Tdma, DeliversEverythingWhileDriftStaysWithinTheGuard) {
  const NodeRun run(kStar, {}, {"--set=nodes.d.drift=800 ppm"});
  EXPECT_EQ(run.number("tdma.readings"), 3 * 99);
  EXPECT_EQ(run.number("tdma.retries"), 0);
  EXPECT_EQ(run.results.number("nodes.d-3.tdma.beacons_missed"), 0);
  EXPECT_GT(run.results.number("nodes.d-3.components.mcu.states.standby.time_s"), 95);
  EXPECT_THAT(run.warnings(), IsEmpty());

  const NodeRun beyond(kStar, {}, {"--set=nodes.d.drift=-2000 ppm"});
  EXPECT_LT(beyond.number("tdma.readings"), 30);
  EXPECT_GT(beyond.results.number("nodes.d-3.tdma.scans"), 10);
}

// A round needs its beacon and the reading: 0.8 * 0.8. The tolerance is three standard deviations of 900 readings.
TEST(Tdma, RetriesFollowTheFormula) {
  for (const int retries : {0, 2}) {
    const NodeRun run(
        kStar, {},
        {"--set=air.loss=20%", "--set=until=300 s", fmt::format("--set=nodes.gateway.params.retries={}", retries)});
    double sent = 0;
    for (const std::string device : {"d-1", "d-2", "d-3"})
      sent += run.results.number("nodes." + device + ".tdma.readings");
    const double expected = 1 - std::pow(1 - 0.64, retries + 1);
    EXPECT_NEAR(run.number("tdma.readings") / sent, expected, 3 * std::sqrt(expected * (1 - expected) / 900));
  }
}

TEST(Tdma, ADeviceWithTheWrongKeyOrNoGatewayMostlySleeps) {
  for (const std::string fault : {"nodes.gateway.start=1 d", "nodes.d.params.key=ffffffffffffffffffffffffffffffff"}) {
    const NodeRun run(kStar, {}, {"--set=" + fault, "--set=until=300 s"});
    EXPECT_EQ(run.number("tdma.readings"), 0);
    EXPECT_LT(run.results.number("nodes.d-1.components.radio.states.rx.time_s"), 15);
    EXPECT_THAT(run.warnings(), testing::Contains(HasSubstr("no gateway was heard")));
  }
}

TEST(Protocols, ACheckedScenarioReadsBack) {
  const test::Scratch folder;
  for (const char* scenario : {kPair, kStar}) {
    const test::Finished first = test::run_motevp({"check", folder.write("s.yaml", scenario)});
    const test::Finished second = test::run_motevp({"check", folder.write("s.yaml", first.out)});
    EXPECT_EQ(second.exit_code, 0) << second.err;
  }
}

TEST(Protocols, NameWhatIsWrongWithTheirParameters) {
  const std::pair<std::string, std::string> cases[] = {
      {"board: stm32f407, firmware: tdma", "cannot send at a set time"},
      {"board: stm32f407, firmware: key-exchange", "needs a radio"},
      {"board: cc1310, firmware: tdma, params: {role: gateway, slots: 100, period: 1 s}", "3 rounds of 101 slots"},
      {"board: cc1310, firmware: tdma, params: {suite: aes-ccm-64}", "sends secured frames"},
      {"board: cc1310, firmware: key-exchange, params: {scheme: kyber}", "'kyber'"},
      {"board: cc1310, firmware: key-exchange, params: {crypto: on-chip}", "only ecdh-p192 and ecdh-b163"},
      {"board: cc1310, firmware: key-exchange, params: {suite: none}", "has no use for this"},
      {"board: cc1310, firmware: sensor-node, params: {rekey: 1 h, suite: ieee802154-4}", "with a tag"},
      {"board: cc1310, firmware: sensor-node, params: {suite: ieee802154-7, payload: 90 B}", "89 B"}};
  const test::Scratch folder;
  for (const auto& [node, message] : cases) {
    const test::Finished run = test::run_motevp({"check", folder.write("s.yaml", "nodes: {a: {" + node + "}}")});
    EXPECT_EQ(run.exit_code, 2) << node;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace motevp
