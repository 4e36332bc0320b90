#include "platform/simulation/hang.h"

#include <fmt/format.h>

#include <algorithm>

#include "models/chips/chip.h"
#include "models/cpu/cortex_m.h"
#include "models/cpu/engine/cpu.h"
#include "models/cpu/engine/spin.h"
#include "platform/boards/board.h"
#include "platform/boards/register_names.h"
#include "platform/io/format.h"

namespace motevp {
namespace {

constexpr uint32_t kFirstRam = 0x2000'0000;
constexpr uint32_t kFirstRegister = 0x4000'0000;
constexpr Nanos kShortestHang = 100_ms;
constexpr Nanos kSureHang = 1_s;

std::string variable_at(const FirmwareImage& firmware, uint32_t address) {
  for (const Symbol& each : firmware.symbols()) {
    if (!each.function && address - each.address < each.size) return each.name;
  }
  return {};
}

}  // namespace

std::optional<Hang> find_hang(Board& board) {
  CortexM* processor = board.processor();
  const std::optional<cpu::Spin> spin = processor != nullptr ? cpu::find_spin(processor->cpu()) : std::nullopt;
  if (!spin) return std::nullopt;
  const bool on_a_register = spin->reads.lower_bound(kFirstRegister) != spin->reads.end();
  std::vector<std::string> reads;
  for (auto each = spin->reads.lower_bound(on_a_register ? kFirstRegister : kFirstRam); each != spin->reads.end();
       ++each) {
    if (on_a_register) {
      uint32_t value = 0;
      processor->cpu().debug().read_memory(*each & ~3U, reinterpret_cast<uint8_t*>(&value), sizeof value);
      reads.push_back(fmt::format("{} ({:#010x}) = {:#010x}", register_name(board.chip()->bus(), *each), *each, value));
    } else if (const std::string name = variable_at(*board.firmware(), *each); !name.empty()) {
      reads.push_back(fmt::format("'{}'", name));
    }
  }
  return Hang{fmt::format("at {}{}{}", board.node.describe_code(spin->pc), reads.empty() ? "" : ", reading ",
                          fmt::join(reads, " and ")),
              on_a_register};
}

void warn_of_hang(Board& board, bool run_was_cut_short) {
  const std::optional<Halt>& halt = board.node.halt_reason();
  if (board.processor() == nullptr || (halt && halt->kind != Halt::Kind::kPowerLoss)) return;
  const Nanos since = board.processor()->last_sign_of_life();
  if (board.node.now() - since < std::clamp(since, kShortestHang, kSureHang)) return;
  const std::optional<Hang> hang = find_hang(board);
  if (!hang || !(hang->on_a_register || run_was_cut_short)) return;
  board.node.warn("hang", {},
                  fmt::format("the firmware spins {}; it has neither slept nor written to a peripheral since {}",
                              hang->text, format_seconds(to_seconds(since))));
}

}  // namespace motevp
