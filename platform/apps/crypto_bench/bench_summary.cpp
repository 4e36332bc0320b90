#include "platform/apps/crypto_bench/bench_summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "platform/io/format.h"

namespace motevp {
namespace {

std::string bench_line(std::string_view label, const std::string& text) {
  return fmt::format("  {:<12}{}\n", label, text);
}

std::string bench_operations(const Results& operations) {
  constexpr std::string_view kRow = "  {:<14}{:>12}{:>11}{:>11}{:>10}\n";
  std::string out = '\n' + fmt::format(kRow, "Operation", "Cycles", "Time", "MCU energy", "Stack");
  for (const Results& row : operations.children()) {
    out += fmt::format(kRow, row.key(), fmt::format("{:.0f}", row.number("cycles")),
                       format_seconds(row.number("time_s")), format_quantity(row.number("energy_j"), Unit::kJoule),
                       fmt::format("{:.0f} B", row.number("stack_bytes")));
  }
  return out;
}

}  // namespace

std::string bench_summary(const Results& bench) {
  const auto has = [&](std::string_view key) { return bench.find(key) != nullptr; };
  std::string what = fmt::format("{} ({}) at -{}", bench.text("algorithm"), bench.text("kind"), bench.text("optimize"));
  if (has("message_bytes")) what += fmt::format(", on {:.0f} B", bench.number("message_bytes"));
  std::string out = bench_line("Algorithm", what);
  if (const std::string& status = bench.text("status"); status != "measured") {
    out += bench_line("Status", status == "unfinished" ? "unfinished; give it a longer 'until'" : status);
  } else {
    out += bench_line("Memory", fmt::format("{:.0f} B of flash, {:.0f} B of RAM", bench.number("flash_bytes"),
                                            bench.number("ram_bytes")));
    out += bench_line("Cost", fmt::format("{:.0f} cycles, {} at {}, {}, of which the MCU {}", bench.number("cycles"),
                                          format_seconds(bench.number("time_s")),
                                          format_quantity(bench.number("clock_hz"), Unit::kHertz),
                                          format_quantity(bench.number("node_energy_j"), Unit::kJoule),
                                          format_quantity(bench.number("energy_j"), Unit::kJoule)));
  }
  if (has("cycles_per_byte")) {
    out += bench_line("Speed", fmt::format("{:.1f} cycles a byte, {:.0f} kbit/s; combined metric {:.0f}",
                                           bench.number("cycles_per_byte"), bench.number("throughput_bit_s") / 1000,
                                           bench.number("combined_metric")));
  }
  if (has("avalanche")) {
    out += bench_line(
        "Avalanche",
        fmt::format("{:.1f} % for a message bit", 100 * bench.number("avalanche")) +
            (has("key_avalanche") ? fmt::format(", {:.1f} % for a key bit", 100 * bench.number("key_avalanche")) : ""));
  }
  return has("operations") ? out + bench_operations(*bench.find("operations")) : out;
}

bool all_ran_bench(const Results& nodes) {
  const auto ran_it = [](const Results& node) { return node.find("bench") != nullptr; };
  return std::all_of(nodes.children().begin(), nodes.children().end(), ran_it);
}

std::string bench_table(const Results& nodes) {
  constexpr std::string_view kRow = "  {:<20}{:>7}{:>7}{:>11}{:>11}{:>9}{:>9}{:>10}{:>11}\n";
  std::string out =
      '\n' + fmt::format(kRow, "Node", "Flash", "RAM", "Cycles", "Time", "kbit/s", "Per byte", "Combined", "Energy");
  for (const Results& node : nodes.children()) {
    const Results& bench = *node.find("bench");
    const auto whole = [&](std::string_view key, double scale = 1) {
      return bench.find(key) != nullptr ? fmt::format("{:.0f}", bench.number(key) * scale) : "-";
    };
    if (bench.text("status") != "measured") {
      out += fmt::format("  {:<20}{:>7}  {}\n", node.key(), whole("flash_bytes"), bench.text("status"));
      continue;
    }
    out +=
        fmt::format(kRow, node.key(), whole("flash_bytes"), whole("ram_bytes"), whole("cycles"),
                    format_seconds(bench.number("time_s")), whole("throughput_bit_s", 1e-3), whole("cycles_per_byte"),
                    whole("combined_metric"), format_quantity(bench.number("energy_j"), Unit::kJoule));
  }
  return out;
}

}  // namespace motevp
