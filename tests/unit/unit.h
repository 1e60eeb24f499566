/* Each test file is a program of its own, with main.c. */
#ifndef LIFT_UNIT_H
#define LIFT_UNIT_H

#include "support/allocate.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

void add_tests(TCase *tests);

/* For hot loops: each ck_assert that passes costs a write to the parent. */
#define REQUIRE(condition, ...) ((condition) ? (void)0 : (void)ck_abort_msg(__VA_ARGS__))

#endif
