// A CPU reaches a Peripheral's register without the bus from its second access on, and nothing may show it.
#include <tlm_utils/simple_initiator_socket.h>

#include "models/bus/peripheral.h"
#include "tests/bridge/bare_node.h"

namespace motevp::test {
namespace {

using testing::ElementsAre;

// Each read gives one.
class Ones : public Peripheral {
 public:
  using Peripheral::Peripheral;

  std::vector<Nanos> times;

 private:
  Reg& one_ = reg("ONE", 0).resets_to(1).after_read([this] { times.push_back(node().now()); });
};

class WatchfulOnes final : public Ones {
 public:
  using Ones::Ones;

  size_t transactions = 0;

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
    ++transactions;
    serve(payload, delay);
  }
};

// An interconnect that takes a cycle, and knows nothing of DMI.
class SlowBridge final : public BusTarget {
 public:
  explicit SlowBridge(const sc_core::sc_module_name& name) : BusTarget(name) {}

  tlm_utils::simple_initiator_socket<SlowBridge> onward{"onward"};

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
    delay += to_sc_time(kCycle);
    onward->b_transport(payload, delay);
  }
  unsigned debug_transport(tlm::tlm_generic_payload& /*payload*/) override { return 0; }
};

// The program reads at cycle 2, and then every 5 cycles and the bus's wait.
class DirectRegisters : public EveryWay {
 protected:
  BareNode& board = add_node("sum_forever");
  Nanos bus_wait = 0;
  Gate gate{board.node.timeline, {1'000'000}, bus_wait};
};

TEST_P(DirectRegisters, KeepTheirTimesAndFollowTheBusesWait) {
  Ones ones("ones", board.node, gate);
  board.map(ones.socket);
  Timer slow_down(board.node.timeline, [&] { bus_wait = 250; });
  slow_down.at(1'000);
  run(3'000);
  EXPECT_THAT(ones.times, ElementsAre(200, 700, 1'200, 2'000, 2'800));
}

TEST_P(DirectRegisters, ReadAsZeroWhileTheirClockIsStopped) {
  Ones ones("ones", board.node, gate);
  board.map(ones.socket);
  Timer stop(board.node.timeline, [&] { gate.clock.retune({}); });
  stop.at(1'500);
  run(10_us);
  EXPECT_EQ(board.reg(4), 3U);
  EXPECT_TRUE(board.node.warned("clock-off", "ones"));
}

TEST_P(DirectRegisters, FaultWithoutPower) {
  Ones ones("ones", board.node, gate);
  board.map(ones.socket);
  Timer cut(board.node.timeline, [&] { gate.set_powered(false); });
  cut.at(1'500);
  kernel.node_halted.connect([](Node& /*node*/) {});
  run(10_us);
  EXPECT_EQ(ones.times.size(), 3U);
  EXPECT_TRUE(board.node.warned("domain-off", "ones"));
}

TEST_P(DirectRegisters, AreNotOfferedByAModelThatWatchesItsTransactions) {
  WatchfulOnes ones("ones", board.node, gate);
  board.map(ones.socket);
  run(3_us);
  EXPECT_EQ(ones.transactions, 6U);
}

TEST_P(DirectRegisters, NeverBypassAnInterconnectThatPassesNoDmi) {
  Ones ones("ones", board.node, gate);
  SlowBridge bridge("bridge");
  bridge.onward.bind(ones.socket);
  board.map(bridge.socket);
  run(3_us);
  EXPECT_THAT(ones.times, ElementsAre(200, 800, 1'400, 2'000, 2'600));
}

INSTANTIATE_TEST_SUITE_P(, DirectRegisters, testing::Combine(testing::Bool(), testing::Bool()), name_of_way);

}  // namespace
}  // namespace motevp::test
