/* Where each judge wants a set's tests, and what it wants beside them. */
#ifndef LIFT_LAYOUT_H
#define LIFT_LAYOUT_H

#include "bench/judge/result/suite_result.h"

typedef struct package_file {
    const char *name;
    const char *text; /* NULL for an input, which may be large and is made as it is written */
    case_span cases;
} package_file;

/* All that is written for a set. It is permanent, as in allocate.h. */
typedef struct package {
    suite_result *suite;
    const struct layout *shape;
    LIST_OF(package_file) files;
} package;

typedef struct layout {
    const char *name;
    const char *sample_folder, *secret_folder; /* "", or with a closing slash */
    const char *subtask_folder; /* in the secret folder, before its number; or NULL */
    const char *answer_extension;
    const char *config;      /* the judge's file of settings, or NULL */
    const char *other_parts; /* files, and folders with a closing slash, that are not tests */
    /* Writes the settings to `config`, and adds any other files. */
    bool (*describe)(package *p, FILE *config, error *err);
    size_t most_zipped_megabytes, most_megabytes; /* that the judge takes; 0 if it does not say */
    size_t most_tests;                            /* the same */
    double most_seconds; /* the same, for the sum of the tests' time limits */
} layout;

enum { LAYOUT_COUNT = 4 };
extern const layout layouts[LAYOUT_COUNT]; /* the first is the default */

/* Without an extension. Tests and subtasks count from 1. `group` is the subtask, or 0 for none. */
const char *layout_test_name(const layout *shape, size_t number, size_t group);

/* Names the suite's files too, and may add to its notes. */
bool package_make(package *p, suite_result *suite, const layout *shape, error *err);

void package_add(package *p, const char *name, const char *text);

/* Adds the file's input and its certified answers, named as by layout_test_name. */
bool package_add_test(package *p, size_t number, size_t group, const suite_file *file, error *err);

/* Whether one of the suite's programs is `path` or lies below it. */
bool holds_given_program(const suite_result *suite, const char *path);

/* On failure, errno says why. */
bool package_write_file(const package *p, size_t index, FILE *stream);

#endif
