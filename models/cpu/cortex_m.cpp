#include "models/cpu/cortex_m.h"

#include <tlm_utils/simple_initiator_socket.h>

#include <algorithm>
#include <utility>

#include "models/bus/register_request.h"
#include "models/bus/steady_read.h"
#include "models/cpu/engine/cpu.h"
#include "models/cpu/engine/translator.h"
#include "models/kernel/kernel.h"

namespace motevp {

// The CPU's bus as a TLM-2.0 initiator.
class CortexM::Port final : public cpu::Bus {
 public:
  explicit Port(CortexM& owner) : owner_(owner) {
    socket.register_invalidate_direct_mem_ptr(this, &Port::invalidate);
    payload_.set_extension(&read_);
    payload_.set_extension(&request_);
  }
  ~Port() override {
    payload_.clear_extension(&read_);
    payload_.clear_extension(&request_);
  }

  void connect() { target_ = socket.operator->(); }

  bool transport(cpu::Direction direction, uint32_t address, uint8_t* data, unsigned size, Nanos& delay) override {
    sc_core::sc_time annotated;
    if (delay != 0) annotated = to_sc_time(delay);
    request_.offered = read_.steady = false;
    read_.until = kNever;
    target_->b_transport(prepare(payload_, direction, address, data, size), annotated);
    delay = annotated.value();
    return payload_.is_response_ok();
  }

  Nanos steady_until() const override { return read_.steady ? read_.until : 0; }

  DirectRegister direct_register(uint32_t address) override {
    if (!request_.offered) return {};
    request_.granted = {};
    tlm::tlm_dmi dmi;
    socket->get_direct_mem_ptr(prepare(payload_, cpu::Direction::kRead, address, nullptr, 0), dmi);
    return takes_time(dmi) ? DirectRegister{} : request_.granted;
  }

  size_t debug_transport(cpu::Direction direction, uint32_t address, uint8_t* data, size_t size) override {
    tlm::tlm_generic_payload payload;
    return socket->transport_dbg(prepare(payload, direction, address, data, size));
  }

  // A memory that takes time is reached through transport(), which charges for it.
  std::optional<cpu::Region> direct(uint32_t address) override {
    tlm::tlm_generic_payload payload;
    tlm::tlm_dmi dmi;
    if (!socket->get_direct_mem_ptr(prepare(payload, cpu::Direction::kRead, address, nullptr, 0), dmi))
      return std::nullopt;
    if (!dmi.is_read_allowed() || takes_time(dmi)) return std::nullopt;
    const uint32_t first = narrow(dmi.get_start_address());
    return cpu::Region{first, narrow(dmi.get_end_address()), reinterpret_cast<uintptr_t>(dmi.get_dmi_ptr()) - first,
                       dmi.is_write_allowed()};
  }

  tlm_utils::simple_initiator_socket<Port> socket{"bus"};

 private:
  static uint32_t narrow(uint64_t address) { return static_cast<uint32_t>(std::min<uint64_t>(address, ~0u)); }

  static bool takes_time(const tlm::tlm_dmi& dmi) {
    return dmi.get_read_latency().value() != 0 || dmi.get_write_latency().value() != 0;
  }

  static tlm::tlm_generic_payload& prepare(tlm::tlm_generic_payload& payload, cpu::Direction direction,
                                           uint32_t address, uint8_t* data, size_t size) {
    payload.set_command(direction == cpu::Direction::kRead ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND);
    payload.set_address(address);
    payload.set_data_ptr(data);
    payload.set_data_length(size);
    payload.set_streaming_width(size);
    payload.set_dmi_allowed(false);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    return payload;
  }

  void invalidate(sc_dt::uint64 first, sc_dt::uint64 last) { owner_.cpu().invalidate(narrow(first), narrow(last)); }

  CortexM& owner_;
  tlm::tlm_blocking_transport_if<>* target_ = nullptr;  // what the socket is bound to
  SteadyRead read_;
  RegisterRequest request_;
  tlm::tlm_generic_payload payload_;
};

CortexM::CortexM(const sc_core::sc_module_name& name, Node& node, const Config& config)
    : sc_module(name), Processor(node.timeline), port_(std::make_unique<Port>(*this)) {
  const cpu::Cpu::Config core{config.model == kM3 ? cpu::Model::kM3 : cpu::Model::kM4, config.irq_count,
                              config.priority_bits, this};
  cpu_ = std::make_unique<cpu::Cpu>(node, clock, systick_reference, *port_, core);
  if (auto translator = cpu::make_translator(*cpu_)) cpu_->set_engine(std::move(translator));
  cpu_->explain_absence = [this](uint32_t address) { return explain_absence ? explain_absence(address) : ""; };
}

CortexM::~CortexM() = default;

tlm::tlm_initiator_socket<>& CortexM::bus() { return port_->socket; }
void CortexM::end_of_elaboration() { port_->connect(); }
void CortexM::set_irq(unsigned number, bool level) { cpu_->set_irq(number, level); }
void CortexM::send_event() { cpu_->send_event(); }
void CortexM::raise_nmi() { cpu_->raise_nmi(); }
void CortexM::set_flash_timing(const FlashTiming& timing) { cpu_->set_flash_timing(timing); }
void CortexM::follow_code(Follower follower) { cpu_->follow_code(std::move(follower)); }
void CortexM::hold_in_reset() { cpu_->hold_in_reset(); }
void CortexM::release_reset() { cpu_->release_reset(); }
void CortexM::resume(unsigned latency) { cpu_->resume(latency); }
Nanos CortexM::last_sign_of_life() const { return cpu_->last_sign_of_life(); }

}  // namespace motevp
