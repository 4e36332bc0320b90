#include "models/bus/peripheral.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "models/bus/register_name.h"
#include "models/bus/register_request.h"
#include "models/bus/steady_read.h"
#include "models/kernel/kernel.h"

namespace motevp {
namespace {

// Calls `visit(offset, data, count)` for the bytes of an access that fall in each register.
template <typename Visit>
void for_each_word(tlm::tlm_generic_payload& payload, Visit visit) {
  for (unsigned done = 0; done < payload.get_data_length();) {
    const uint64_t offset = payload.get_address() + done;
    const unsigned count = std::min(payload.get_data_length() - done, 4 - static_cast<unsigned>(offset % 4));
    visit(offset, payload.get_data_ptr() + done, count);
    done += count;
  }
}

unsigned shift_of(uint64_t offset) { return 8 * static_cast<unsigned>(offset % 4); }
uint32_t lanes_of(uint64_t offset, unsigned count) { return bits(8 * count - 1, 0) << shift_of(offset); }

inline void deliver(uint32_t value, uint64_t offset, uint8_t* data, unsigned count) {
  value >>= shift_of(offset);
  std::memcpy(data, &value, count);
}

inline uint32_t word_of(uint64_t offset, const uint8_t* data, unsigned count) {
  uint32_t value = 0;
  std::memcpy(&value, data, count);
  return value << shift_of(offset);
}

inline void call_steady(tlm::tlm_generic_payload& payload) {
  if (auto* read = payload.get_extension<SteadyRead>()) read->steady = true;
}

}  // namespace

Peripheral::Peripheral(const sc_core::sc_module_name& name, Node& node, Gate& gate)
    : RegisterBank(gate), BusTarget(name), node_(node) {
  gate.reset.connect([this] { reset(); });
}

// Firmware that reads one of these over and over, with no write to it, waits for a change that the model will never
// make. Reads are part of one wait if they come in quick succession, or with no event between them.
void Peripheral::note_kept(const Reg& target, bool written) {
  constexpr unsigned kReadsOfAWait = 500;
  constexpr Nanos kQuickly = 20_us;
  auto polls = std::find_if(polls_.begin(), polls_.end(), [&](const Polls& each) { return each.target == &target; });
  if (written) {
    if (polls != polls_.end()) polls->count = 0;
    return;
  }
  if (polls == polls_.end()) polls = polls_.insert(polls, {&target});
  const bool later = node_.now() - std::exchange(polls->time, node_.now()) > kQuickly;
  if (std::exchange(polls->events, node_.timeline.events()) != node_.timeline.events() && later) polls->count = 0;
  if (++polls->count != kReadsOfAWait) return;
  warn("unmodelled-peripheral",
       fmt::format("only stores its register at offset {:#x}, so the wait for it at {} will see no change",
                   target.offset(), node_.where()));
}

void Peripheral::reset() {
  for (const std::unique_ptr<Reg>& each : regs_) each->reset();
  for (Timer& each : timers_) each.cancel();
  for (CycleTimer& each : cycle_timers_) each.cancel();
  on_reset();
  follow_access();
}

void Peripheral::warn(std::string_view kind, std::string_view what) {
  if (!warned(kind)) node_.warn(kind, basename(), fmt::format("{} {}", basename(), what));
}

void Peripheral::unmodelled(std::string_view feature) {
  if (warned("unmodelled-peripheral")) return;
  warn("unmodelled-peripheral", fmt::format("was asked for {}, which is not modelled, at {}", feature, node_.where()));
}

// The register that an access reaches, or null after a warning.
Reg* Peripheral::reach(uint64_t offset) {
  Reg* found = find(offset);
  if (!clock().running()) {
    warn_clock_off(node_, basename());
    return nullptr;
  }
  if (found == nullptr && !warned("unknown-register")) {
    warn("unknown-register", fmt::format("has no register at offset {:#x}, accessed at {}", offset, node_.where()));
  }
  return found;
}

[[gnu::noinline]] void Peripheral::refuse_unpowered(tlm::tlm_generic_payload& payload) {
  if (!warned("domain-off")) {
    warn("domain-off", fmt::format("was accessed with its power domain off, at {}, which is a bus fault; {}",
                                   node_.where(), gate_.how_to_power));
  }
  payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
}

void Peripheral::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  serve(payload, delay);
  if (auto* request = payload.get_extension<RegisterRequest>()) request->offered = true;
}

bool Peripheral::direct_memory(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& /*dmi*/) {
  if (auto* request = payload.get_extension<RegisterRequest>())
    request->granted = {this, find(payload.get_address()), &gate_};
  return false;
}

void Peripheral::serve(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (!gate_.powered()) return refuse_unpowered(payload);
  if (gate_.bus_wait != bus_wait_.value()) bus_wait_ = to_sc_time(gate_.bus_wait);
  delay += bus_wait_;
  if (payload.get_byte_enable_ptr() != nullptr) return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);

  const uint64_t offset = payload.get_address();
  const unsigned count = payload.get_data_length();
  Reg* const target = find(offset);
  if (target == nullptr || count - 1 > 3 - offset % 4 || !clock().running()) return serve_in_parts(payload);
  if (payload.is_write()) {
    serve_write(*target, word_of(offset, payload.get_data_ptr(), count), lanes_of(offset, count));
  } else if (payload.is_read()) {
    const Answer answer = serve_read(*target);
    deliver(answer.value, offset, payload.get_data_ptr(), count);
    if (answer.steady) call_steady(payload);
  }
}

[[gnu::noinline]] void Peripheral::serve_in_parts(tlm::tlm_generic_payload& payload) {
  bool steady = payload.is_read();
  for_each_word(payload, [&](uint64_t offset, uint8_t* data, unsigned count) {
    Reg* const target = reach(offset);
    if (payload.is_write() && target != nullptr)
      write_register(*target, word_of(offset, data, count), lanes_of(offset, count));
    if (!payload.is_read()) return;
    const Answer answer = target != nullptr ? read_register(*target) : Answer{0, false};
    deliver(answer.value, offset, data, count);
    steady = steady && answer.steady;
  });
  steady ? call_steady(payload) : follow_access();
}

unsigned Peripheral::debug_transport(tlm::tlm_generic_payload& payload) {
  if (!payload.is_read()) {
    Reg* target =
        payload.get_address() % 4 == 0 && payload.get_data_length() == 4 ? find(payload.get_address()) : nullptr;
    if (!payload.is_write() || target == nullptr || !target->is_scratch()) return 0;
    uint32_t value = 0;
    std::memcpy(&value, payload.get_data_ptr(), sizeof value);
    target->store(value);
    return sizeof value;
  }
  if (auto* question = payload.get_extension<RegisterName>()) {
    question->peripheral = basename();
    if (const Reg* target = find(payload.get_address())) question->name = target->name();
  }
  for_each_word(payload, [&](uint64_t offset, uint8_t* data, unsigned count) {
    const Reg* target = find(offset);
    deliver(target != nullptr ? target->peek() : 0, offset, data, count);
  });
  return payload.get_data_length();
}

}  // namespace motevp
