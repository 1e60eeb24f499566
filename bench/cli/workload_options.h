/* The options that select generated cases, and an instruction set. */
#ifndef LIFT_WORKLOAD_OPTIONS_H
#define LIFT_WORKLOAD_OPTIONS_H

#include "bench/cli/common/shared_options.h"
#include "gen/families/family.h"

static const option OPTION_FAMILY = {"family", "F,..."};
static const option OPTION_ISA = {"isa", "NAME"};
static const option OPTION_N = {"n", "N,..."};

#define ISA_HELP {&OPTION_ISA, "use this instruction set, as in `bench list` (the best available)"}

typedef LIST_OF(uint32_t) size_list;
typedef LIST_OF(const family *) family_list;
typedef LIST_OF(unsigned) isa_list;

/* The lists have no duplicates. Only the last is empty without its option. */
size_list parse_sizes(option_parser *parser);
family_list parse_families(option_parser *parser);
isa_list parse_isa_list(option_parser *parser);

/* For a command that takes one instruction set. The default is the CPU's best. */
unsigned parse_isa(option_parser *parser);

#endif
