/* The registers of the fpga-only board's controller, which its sensing unit writes. */
#pragma once

#include "sw/abi/core_shell.h"

enum { MOTE_CORE_ID = 0x4d4f5445 }; /* "MOTE" */

/* All are write-only. A frame is the padding's zeros, a big-endian counter, the payload, then the tag. */
enum {
  MOTE_CORE_BIT_CYCLES = 0x010, /* of the serial line; 20 bits */
  MOTE_CORE_FORMAT = 0x014, /* in bytes: bits 7:0 the padding, 15:8 the payload, 23:16 the tag; no tag, no security */
  MOTE_CORE_READING = 0x020
};

enum { MOTE_CORE_READING_WORDS = 5 };

enum { MOTE_CORE_SEND = 1 }; /* refused once every counter has been used */
