/* A cipher of additions, rotations and XORs. */
#include "tests/bench/workload.h"

uint32_t run(void) {
  for (unsigned round = 0; round < 15000; ++round) stir_by_chacha();
  return fold(text);
}
