#include "models/bus/foreign_target.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <utility>
#include <vector>

#include "models/bus/register_request.h"
#include "models/bus/steady_read.h"

namespace motevp {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): as deep as the design's modules
void couple_every_node(const std::vector<sc_core::sc_object*>& objects, Coupling coupling) {
  for (sc_core::sc_object* object : objects) {
    couple_every_node(object->get_child_objects(), coupling);
    if (auto* module = dynamic_cast<NodeModule*>(object)) module->couple(coupling);
  }
}

}  // namespace

// A copy of the initiator's transaction. It has a memory manager, as the base protocol asks, and outlives an initiator
// that is reset while it waits.
struct ForeignTarget::Call final : tlm::tlm_mm_interface {
  Call(const tlm::tlm_generic_payload& original, NodeModule& node)
      : data(original.get_data_length()), enables(original.get_byte_enable_length()), caller(node) {
    payload.acquire();
    payload.set_data_ptr(data.data());
    if (original.get_byte_enable_ptr() != nullptr) payload.set_byte_enable_ptr(enables.data());
    payload.deep_copy_from(original);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
  }

  void free(tlm::tlm_generic_payload* /*payload*/) override { delete this; }

  std::vector<unsigned char> data;
  std::vector<unsigned char> enables;
  tlm::tlm_generic_payload payload{this};
  NodeModule& caller;
  Nanos end = 0;
  bool done = false;
  std::exception_ptr failure;
};

ForeignTarget::ForeignTarget(const sc_core::sc_module_name& name, sc_core::sc_object& bus, TargetSocket& target,
                             Protocol protocol, Coupling coupling)
    : BusTarget(name), bus_(bus), protocol_(protocol), coupling_(coupling) {
  onward_.bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
  onward_.bind(target);
  SC_THREAD(serve);
}

std::unique_ptr<ForeignTarget> ForeignTarget::if_needed(sc_core::sc_object& bus, TargetSocket& target) {
  const sc_core::sc_object* module = dynamic_cast<sc_core::sc_object&>(target).get_parent_object();
  if (dynamic_cast<const BlockingTarget*>(module) != nullptr) return nullptr;
  return std::make_unique<ForeignTarget>(sc_core::sc_gen_unique_name("foreign_target"), bus, target);
}

void ForeignTarget::end_of_elaboration() {
  for (sc_core::sc_object* above = &bus_; above != nullptr; above = above->get_parent_object()) {
    if (auto* module = dynamic_cast<NodeModule*>(above)) return module->couple(coupling_);
  }
  couple_every_node(sc_core::sc_get_top_level_objects(), coupling_);
}

void ForeignTarget::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  NodeModule* const caller = NodeModule::running();
  if (caller == nullptr) return onward_->b_transport(payload, delay);  // both ends are in SystemC's time
  caller->couple(coupling_);
  Timeline& timeline = caller->node.timeline;
  const Nanos start = timeline.now() + delay.value();
  const bool undisturbed = start < timeline.horizon();
  const std::shared_ptr<Call> call(new Call(payload, *caller), [](Call* held) { held->payload.release(); });
  post(*caller, start, [this, call] { perform(*call); });

  if (!caller->stall_until(call->done)) {
    payload.set_response_status(tlm::TLM_OK_RESPONSE);  // a CPU that has been reset takes no fault
    delay = sc_core::SC_ZERO_TIME;
    return timeline.end_run();
  }
  if (call->failure) std::rethrow_exception(call->failure);
  payload.update_original_from(call->payload);
  delay = to_sc_time(std::max(call->end, timeline.now()) - timeline.now());
  if (payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE) {
    caller->node.warn("no-response", name(),
                      fmt::format("a SystemC model set no response status for the access at {}, which is a bus error; "
                                  "it must set TLM_OK_RESPONSE",
                                  caller->node.where()));
  }

  // Unless the target promises that the read changed nothing, it may have scheduled events that the node must not pass.
  auto* const read = payload.get_extension<SteadyRead>();
  if (read != nullptr && read->steady && undisturbed && kernel_time() == start) return;
  if (read != nullptr) read->steady = false;
  timeline.end_run();
}

void ForeignTarget::post(NodeModule& caller, Nanos time, std::function<void()> work) {
  jobs_.push_back({caller.kernel().settler, time, std::move(work)});
  if (sc_core::sc_is_running()) posted_.notify(to_sc_time(std::max(time, kernel_time()) - kernel_time()));
}

void ForeignTarget::serve() {
  for (;; jobs_.pop_front()) {
    while (jobs_.empty()) wait(posted_);
    const Job& job = jobs_.front();
    if (job.time > kernel_time()) wait(to_sc_time(job.time - kernel_time()));
    job.settler.await_turn();
    job.work();
  }
}

void ForeignTarget::perform(Call& call) {
  try {
    const sc_core::sc_time annotated = call_target(call.payload);
    call.end = kernel_time() + annotated.value();
  } catch (const sc_core::sc_unwind_exception&) {
    throw;
  } catch (...) {
    call.failure = std::current_exception();
  }
  call.done = true;
  call.caller.poke();
}

sc_core::sc_time ForeignTarget::call_target(tlm::tlm_generic_payload& payload) {
  if (protocol_ == Protocol::kNonBlocking) return exchange_phases(payload);
  const sc_dt::uint64 delta = sc_core::sc_delta_count();
  sc_core::sc_time delay;
  onward_->b_transport(payload, delay);
  const bool ignored = payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE && delay.value() == 0 &&
                       sc_core::sc_delta_count() == delta;
  return ignored ? exchange_phases(payload) : delay;
}

// IEEE 1666-2011 §15.2.3. With one transaction at a time, END_REQ holds nothing back.
sc_core::sc_time ForeignTarget::exchange_phases(tlm::tlm_generic_payload& payload) {
  tlm::tlm_phase phase = tlm::BEGIN_REQ;
  sc_core::sc_time delay;
  const tlm::tlm_sync_enum answer = onward_->nb_transport_fw(payload, phase, delay);
  if (answer == tlm::TLM_COMPLETED) return delay;
  if (answer == tlm::TLM_UPDATED && phase == tlm::BEGIN_RESP) responded_.notify(delay);
  wait(responded_);
  phase = tlm::END_RESP;
  delay = sc_core::SC_ZERO_TIME;
  onward_->nb_transport_fw(payload, phase, delay);
  return sc_core::SC_ZERO_TIME;
}

tlm::tlm_sync_enum ForeignTarget::nb_transport_bw(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_phase& phase,
                                                  sc_core::sc_time& delay) {
  if (phase == tlm::BEGIN_RESP) responded_.notify(delay);
  return tlm::TLM_ACCEPTED;
}

unsigned ForeignTarget::debug_transport(tlm::tlm_generic_payload& payload) { return onward_->transport_dbg(payload); }

bool ForeignTarget::direct_memory(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
  if (payload.get_extension<RegisterRequest>() != nullptr) return false;  // what lies beyond is in SystemC's time
  return onward_->get_direct_mem_ptr(payload, dmi);
}

void ForeignTarget::invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) {
  socket->invalidate_direct_mem_ptr(first, last);
}

}  // namespace motevp
