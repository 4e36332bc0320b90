// What motevp itself reads of a user's design. Verilator and Yosys do the real parsing.
#include <algorithm>
#include <deque>
#include <sstream>

#include "platform/config/catalog.h"
#include "rtl_wrappers/build/leniency.h"
#include "rtl_wrappers/build/primitives.h"
#include "rtl_wrappers/buses/wiring.h"
#include "rtl_wrappers/survey/signals.h"
#include "tests/fuzz/harness.h"

namespace motevp::test {
namespace {

// A `?` marks where Verilator would have found a port declared twice.
bool feed_verilog(std::string_view input) {
  std::string text(input);
  assigned_names(text);
  with_resets_as_ifs(text);
  if (const std::optional<std::string> mended = without_trailing_commas(text))
    promise(mended->size() == text.size(), "a mended file keeps its columns");
  const size_t mark = text.find('?');
  if (mark == std::string::npos) return !primitive_models(text, data_folder()).empty();
  const int line = 1 + static_cast<int>(std::count(text.data(), text.data() + mark, '\n'));
  const int column = static_cast<int>(mark - text.rfind('\n', mark));
  return without_repeated_port(text.erase(mark, 1), {"a.v", line, column}).has_value();
}

Samples verilog_samples() {
  return {
      "module a(input clk, output q,\n  output ?q, /* , */ // \")\n);\nalways @(posedge clk or negedge n) q <= !n ? 0 "
      ": d;",
      "module a(output [1:0] q);\n  wire [1:0] ?q = 1;\nalways begin : b {r, s[1]} <= 1; if (r <= 2) t.u <= \"a,)\"; "
      "end",
      "module a; motevp_clock #(1) \\c[0] (x); endmodule"};
}

// The first byte picks the bus. Then come items, with commas between: a letter, a name and perhaps a number. The
// letter makes it one of the scenario's keys, or else a port, whose number is its highest bit.
bool feed_ports(std::string_view input) {
  if (input.empty()) return false;
  BusSpec spec;
  spec.kind = static_cast<BusKind>(static_cast<uint8_t>(input[0]) % 8);
  spec.clock_hz = 1e7;
  std::deque<std::string> names;
  std::vector<PortInfo> ports;
  std::istringstream lines{std::string(input.substr(1))};
  for (std::string line; std::getline(lines, line, ',');) {
    std::istringstream words(line);
    char use = 0;
    std::string name, other;
    uint16_t number = 0;
    if (!(words >> use >> name) || name.find('\0') != std::string::npos) continue;
    if (!(words >> number)) words.clear();
    switch (use) {
      case 'P': spec.prefix = name; break;
      case 'T': spec.ties.push_back({name, number, {}}); break;
      case 'C': spec.clocks.push_back({name, 1e6, {}}); break;
      case 'R': spec.registers.push_back({name, 4U * number, number % 2 == 0, {}}); break;
      case 'B': spec.pins.push_back({name, number == 0 ? std::nullopt : std::optional<unsigned>(number), {}}); break;
      case 'S': spec.streams.push_back({name, {}, {}, 16, false, {}}); break;
      case 'M':
        words >> other;
        (spec.streams.empty() ? spec.ports : spec.streams.back().ports).push_back({name, other, {}});
        break;
      default:
        if (std::count(names.begin(), names.end(), name) != 0) break;
        const unsigned low = use == 'I' ? 2 : 0;
        ports.push_back({names.emplace_back(name).c_str(), low + number, low, use != 'o', use == 'x'});
    }
  }
  return accepts([&] {
    const CoreWiring wiring({ports.data(), ports.size(), nullptr, nullptr}, spec, "it");
    for (const std::optional<size_t>& port : wiring.ports) promise(!port || *port < ports.size(), "a role has a port");
    for (const CoreWiring::BoardPin& pin : wiring.pins) promise(pin.bit < ports.at(pin.port).bits(), "a pin has a bit");
    for (const auto& [port, value] : wiring.ties) promise(ports.at(port).input, "only an input is tied");
  });
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a sample may take several lines
Samples ports_samples() {
  return {"0iclk_i,irst_ni,icyc_i,istb_i,iwe_i,Iadr_i 7,idat_i 31,isel_i 3,odat_o 31,oack_o,oirq_o,imode 1,Tmode 2",
          "2ipclk,ipresetn,ipsel,ipenable,ipwrite,ipaddr 7,ipwdata 31,oprdata 31,opready,oled 3,Bled 2,ick2,Cck2",
          "3Ps,iaclk,iaresetn,is_awvalid,is_awaddr 3,is_wvalid,is_wdata 31,is_wstrb 3,is_bready,is_arvalid,is_araddr 3,"
          "is_rready,os_awready,os_wready,os_bvalid,os_bresp 1,os_arready,os_rvalid,os_rdata 31,os_rresp 1",
          "4iclk,ireset_n,ics,iwe,iaddress 7,iwrite_data 31,oq 31,Mread_data q",
          "5iclk,irst,is_axis_tvalid,is_axis_tdata 63,is_axis_tlast,is_axis_tkeep 7,os_axis_tready,om_axis_tvalid,"
          "om_axis_tdata 7,im_axis_tready",
          "6iclk,isck,imosi,ics_n,omiso",
          "7iclk,ikey 127,istart,odone,Rkey 1,Rstart 8,Rdone 9"};
}
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace

std::vector<FuzzTarget> design_targets() {
  return {{"verilog", feed_verilog, verilog_samples}, {"ports", feed_ports, ports_samples}};
}

}  // namespace motevp::test
