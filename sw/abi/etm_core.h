/* The registers of the Encrypt-then-MAC cores.
 *
 *   etm-c1  AES-128      CBC-MAC            etm-c3  PRESENT-128  CBC-MAC
 *   etm-c2  AES-128      HMAC-SHA3-256      etm-c4  PRESENT-128  HMAC-SPONGENT-88 */
#pragma once

#include "sw/abi/core_shell.h"

enum { ETM_CORE_C1_ID = 0x45544d31, ETM_CORE_C2_ID, ETM_CORE_C3_ID, ETM_CORE_C4_ID }; /* "ETM1" to "ETM4" */

enum {
  ETM_CORE_CIPHER_KEY = 0x010, /* write-only, 16 bytes */
  ETM_CORE_MAC_KEY = 0x020,    /* write-only: 32 bytes on C2, else 16. An HMAC reads it for every tag */
  ETM_CORE_COUNTER = 0x040,    /* write-only, 16 bytes: the first counter block, at their end. Its last byte counts */
  ETM_CORE_LENGTHS = 0x050,    /* in bytes: bits 7:0 the whole message, 15:8 its start that stays in the clear */
  ETM_CORE_TAG = 0x060,        /* 16, 32, 8 or 11 bytes on C1 to C4 */
  ETM_CORE_MESSAGE = 0x080
};

enum { ETM_CORE_KEY_BYTES = 16, ETM_CORE_COUNTER_BYTES = 16, ETM_CORE_MAX_TAG_BYTES = 32, ETM_CORE_MAX_BYTES = 128 };

/* The last three are refused for a message over ETM_CORE_MAX_BYTES, and for a clear part that is not whole words of
 * it. CRYPT and MAC also are until their key has been set. */
enum etm_core_command {
  ETM_CORE_SET_CIPHER_KEY = 1,
  ETM_CORE_SET_MAC_KEY = 2,
  ETM_CORE_CRYPT = 3, /* counter mode, in place */
  ETM_CORE_MAC = 4,   /* of the whole message. CBC-MAC pads with zeros, so a key must serve only one length */
  ETM_CORE_HASH = 5   /* the message's digest, in place of the tag; only C2 and C4 have it */
};
