/* What the package that a file lies in, if any, asks of that file. */
#ifndef LIFT_PACKAGE_RULES_H
#define LIFT_PACKAGE_RULES_H

#include "bench/judge/testset/layout.h"

typedef struct package_rules {
    const char *config; /* the path of the package's; NULL outside a package */
    const layout *shape;
    dialect dialect;      /* DIALECT_UNKNOWN if it does not say */
    uint32_t most_floors; /* 0 if it does not say */
    bool must_be_invalid;
} package_rules;

package_rules package_rules_for(const char *path);

/* Whether it is a config, a statement or the like, and so no test that lacks its input. */
bool is_package_part(const char *path);

typedef struct named_test {
    const char *name, *path;
    size_t line, column;
} named_test;

typedef LIST_OF(named_test) named_tests;

/* Replaces `names` by the inputs and answers that a config names, in its order. */
bool read_test_names(const char *config, named_tests *names, error *err);

/* The answer files that a judge would hold the input's run against. Outside a package they are
 * the .ans files beside it, or else the .out files: beside a .ans, editors' plugins keep a
 * program's own output in those. In a package, having none adds to the faults. */
string_list package_answers_for(package_rules rules, named_tests names, const char *input,
                                string_list *faults);

/* Those of each input, or NULL if a config cannot be read. */
string_list *answers_for_each(string_list inputs, string_list *faults, error *err);

/* A fault for each test file or folder that the package needs and lacks. */
string_list config_faults(package_rules rules, named_tests names);

#endif
