/* A table-driven cipher, with its tables in flash. */
#include "tests/bench/workload.h"

uint32_t run(void) {
  for (unsigned round = 0; round < 10000; ++round) stir_by_aes(TEXT_BYTES);
  return fold(text);
}
