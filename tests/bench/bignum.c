/* X25519. */
#include "sw/crypto/kex/kex.h"
#include "tests/bench/workload.h"

uint32_t run(void) {
  uint8_t secret[32];
  for (unsigned round = 0; round < 180; ++round) {
    kex_x25519.keypair(text, secret, digest);
    for (size_t i = 0; i < sizeof digest; ++i) digest[i] = text[i];
  }
  return fold(digest);
}
