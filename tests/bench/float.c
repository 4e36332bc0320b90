/* Filters and an automatic gain control, in single precision. */
#include "tests/bench/workload.h"

enum { SECTIONS = 4 };
#ifdef ON_CC13X0 /* which has no FPU */
enum { SAMPLES = 100000 };
#else
enum { SAMPLES = 2500000 };
#endif

static struct { float b0, b1, a1, a2, z1, z2; } sections[SECTIONS];

uint32_t run(void) {
  for (unsigned i = 0; i < SECTIONS; ++i) {
    sections[i].b0 = 0.21F + 0.01F * (float)i;
    sections[i].b1 = 0.41F;
    sections[i].a1 = -0.37F;
    sections[i].a2 = 0.19F;
  }
  uint32_t seed = 1;
  float power = 1;
  float gain = 1;
  for (unsigned sample = 0; sample < SAMPLES; ++sample) {
    seed = seed * 1664525 + 1013904223;
    float x = (float)(int32_t)seed * 0x1p-31F * gain;
    for (unsigned i = 0; i < SECTIONS; ++i) {
      const float y = sections[i].b0 * x + sections[i].z1;
      sections[i].z1 = sections[i].b1 * x - sections[i].a1 * y + sections[i].z2;
      sections[i].z2 = sections[i].b0 * x - sections[i].a2 * y;
      x = y;
    }
    power += 0.01F * ((x * x < 4 ? x * x : 4) - power);
    if (sample % 16 == 0) gain = 1 / __builtin_sqrtf(power + 0.1F);
  }
  return (uint32_t)(power * 0x1p28F);
}
