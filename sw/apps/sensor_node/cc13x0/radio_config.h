#pragma once

#include "sw/apps/sensor_node/board.h"
#include "sw/drivers/cc13x0/radio.h"

/* Initialises a struct radio_config from the node's parameters. Its address on air is the low byte of its own. */
#define NODE_RADIO_CONFIG                                                                          \
  {                                                                                                \
    .frequency_khz = sensor_node_params.frequency_khz, .bit_rate = sensor_node_params.bit_rate,    \
    .power_dbm = (int8_t)sensor_node_params.tx_power_dbm, .address = sensor_node_params.address[7] \
  }
