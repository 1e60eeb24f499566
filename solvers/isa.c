#include "isa.h"

#if defined(__x86_64__)

static const char *const names[ISA_COUNT] = {"scalar", "sse4", "avx2", "avx512"};

unsigned lift_isa_best(void)
{
    __builtin_cpu_init(); /* a caller's constructor may run before the compiler's own */
    bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi");
    return (unsigned)sse4 + avx2 + avx512;
}

#else

static const char *const names[] = {"scalar", "neon"};

unsigned lift_isa_best(void)
{
    return ISA_COUNT - 1;
}

#endif

const char *lift_isa_name(unsigned level)
{
    return names[level];
}
