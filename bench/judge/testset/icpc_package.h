/* A problem package in the ICPC's "legacy" format, which is the one that judges import. */
#ifndef LIFT_ICPC_PACKAGE_H
#define LIFT_ICPC_PACKAGE_H

#include "bench/judge/testset/layout.h"

bool describe_for_icpc(package *p, FILE *config, error *err);

/* Its part for the given programs. Raises `memory_bytes` if a language's runtime needs room. */
bool add_submissions(package *p, size_t *memory_bytes, error *err);

#endif
