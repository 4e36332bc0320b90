#include "models/bus/router.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "models/bus/foreign_target.h"
#include "models/kernel/hash_slot.h"

namespace motevp {
namespace {

std::string module_name_of(const TargetSocket& socket) {
  const auto& object = dynamic_cast<const sc_core::sc_object&>(socket);
  return (object.get_parent_object() != nullptr ? *object.get_parent_object() : object).basename();
}

}  // namespace

Router::Router(const sc_core::sc_module_name& name) : sc_module(name) {
  initiators.bind(*this);
  targets_.register_invalidate_direct_mem_ptr(this, &Router::invalidate);
}

Router::~Router() = default;

void Router::map(uint64_t base, uint64_t size, TargetSocket& target) {
  add({base, size, base, nullptr, ports_, &target, nullptr}, target);
}

void Router::map_block(const char* name, uint64_t base, uint64_t size, TargetSocket& target) {
  add({base, size, 0, name, ports_, &target, nullptr}, target);
}

void Router::add(Window window, TargetSocket& target) {
  if (const std::optional<Occupant> other = occupant(window.base, window.size)) {
    throw std::logic_error(fmt::format("{} at {:#010x} overlaps {}", module_name_of(target), window.base, other->name));
  }
  for (const Window& other : windows_) {
    if (other.target == &target) window.port = other.port;
  }
  if (window.port == ports_) {
    std::unique_ptr<ForeignTarget> foreign = ForeignTarget::if_needed(*this, target);
    targets_.bind(foreign ? foreign->socket : target);
    if (foreign) foreign_.push_back(std::move(foreign));
    ++ports_;
  }
  const auto is_before = [&window](const Window& other) { return other.base < window.base; };
  windows_.insert(std::partition_point(windows_.begin(), windows_.end(), is_before), window);
  recent_ = {};
}

std::optional<Router::Occupant> Router::occupant(uint64_t base, uint64_t size) const {
  for (const Window& window : windows_) {
    if (base < window.base + window.size && window.base < base + size) {
      return Occupant{window.name != nullptr ? window.name : module_name_of(*window.target), window.base, window.size};
    }
  }
  return std::nullopt;
}

[[gnu::noinline]] const Router::Window* Router::search(uint64_t address) {
  const auto after = std::partition_point(windows_.begin(), windows_.end(),
                                          [address](const Window& window) { return window.base <= address; });
  if (after == windows_.begin() || !(after - 1)->holds(address)) return nullptr;
  Window& window = *(after - 1);
  window.blocking = targets_[window.port];
  return &window;
}

inline const Router::Window* Router::find(uint64_t address) {
  const Window*& recent = hash_slot(recent_, address >> 10);
  if (recent == nullptr || !recent->holds(address)) recent = search(address);
  return recent;
}

void Router::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const uint64_t address = payload.get_address();
  const Window* window = find(address);
  if (window == nullptr) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    return;
  }
  payload.set_address(address - window->origin);
  window->blocking->b_transport(payload, delay);
  payload.set_address(address);
}

unsigned Router::transport_dbg(tlm::tlm_generic_payload& payload) {
  const uint64_t address = payload.get_address();
  const Window* window = find(address);
  if (window == nullptr) return 0;
  payload.set_address(address - window->origin);
  const unsigned moved = targets_[window->port]->transport_dbg(payload);
  payload.set_address(address);
  return moved;
}

bool Router::get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
  const uint64_t address = payload.get_address();
  const Window* window = find(address);
  if (window == nullptr) {
    dmi.set_start_address(address);
    dmi.set_end_address(address);
    return false;
  }
  payload.set_address(address - window->origin);
  const bool granted = targets_[window->port]->get_direct_mem_ptr(payload, dmi);
  payload.set_address(address);
  dmi.set_start_address(window->base + dmi.get_start_address());
  dmi.set_end_address(window->base + std::min<uint64_t>(dmi.get_end_address(), window->size - 1));
  return granted;
}

void Router::invalidate(int port, sc_dt::uint64 first, sc_dt::uint64 last) {
  for (const Window& window : windows_) {
    if (window.port != port || first >= window.size) continue;
    const uint64_t end = window.base + std::min<uint64_t>(last, window.size - 1);
    for (int i = 0; i < initiators.size(); ++i) {
      initiators[i]->invalidate_direct_mem_ptr(window.base + first, end);
    }
  }
}

}  // namespace motevp
