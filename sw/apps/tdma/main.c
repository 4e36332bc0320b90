/* tdma: a star in the manner of WIA-FA, on the CC13x0. This file keeps the radio to a timetable. */
#include "sw/apps/sensor_node/cc13x0/radio_config.h"
#include "sw/apps/sensor_node/protect.h"
#include "sw/apps/tdma/tdma.h"
#include "sw/drivers/cc13x0/power.h"

/* From standby to a radio that is ready; and from there to a receiver that hears a preamble. */
enum { WAKING_US = 2200, RECEIVER_START_US = 200, PACKET_EXTRA_BYTES = 2 + SUB_GHZ_CRC_BYTES };

/* The simulator fills this in. Something in it must not be zero, to keep it among the initialised globals. */
struct sensor_node_params sensor_node_params = {.period_ms = 10000};
struct tdma_report tdma_report;

static bool radio_awake;

uint64_t tdma_now(void) { return rtc_now() * 15625 / 128; }

static uint32_t bytes_on_air(size_t bytes) {
  return (uint32_t)(ticks_of_us(8000000) * bytes / sensor_node_params.bit_rate);
}
static uint32_t header_time(void) { return bytes_on_air(SUB_GHZ_PREAMBLE_BYTES + SUB_GHZ_SYNC_BYTES); }
uint32_t tdma_air_time(size_t frame_bytes) { return header_time() + bytes_on_air(PACKET_EXTRA_BYTES + frame_bytes); }

void tdma_sleep_until(uint64_t time) {
  if (radio_awake) radio_close();
  radio_awake = false;
  power_wait_until(sensor_node_params.sleep == SENSOR_NODE_SLEEP ? POWER_IDLE : POWER_STANDBY, time * 128 / 15625);
}

static void have_radio_ready(uint64_t time) {
  const struct radio_config config = NODE_RADIO_CONFIG;
  if (time > tdma_now() + ticks_of_us(radio_awake ? 2 * WAKING_US : WAKING_US))
    tdma_sleep_until(time - ticks_of_us(WAKING_US));
  if (!radio_awake && !radio_open(&config)) board_print("error: the radio does not answer\n");
  radio_awake = true;
}

void tdma_send(uint64_t time, uint8_t destination, const uint8_t* frame, size_t size) {
  have_radio_ready(time);
  radio_send_at((uint32_t)time, destination, frame, size);
}

int tdma_receive(uint64_t time, uint64_t window, struct secured_frame_sender* sender, struct radio_packet* packet,
                 uint64_t* began) {
  const uint64_t end = time + window + header_time();
  time -= ticks_of_us(RECEIVER_START_US);
  have_radio_ready(time);
  for (uint64_t now = tdma_now(); now < end; now = tdma_now()) {
    if (time < now) time = now;
    if (!radio_receive_at((uint32_t)time, (uint32_t)((end - time) / RADIO_TICKS_PER_US), packet)) break;
    const int size = secured_frame_open(protect_schedule(), sensor_node_level(&sensor_node_params), sender,
                                        packet->payload, packet->size);
    *began = time + (int32_t)(packet->time - (uint32_t)time) - header_time();
    if (size >= 0) return size;
    ++tdma_report.rejected;
  }
  return -1;
}

int main(void) {
  board_init();
  if (sensor_node_params.network.serves) run_gateway();
  run_device();
}
