/* What `bench validate` found. Everything here is permanent, as in allocate.h. */
#ifndef LIFT_VALIDATION_H
#define LIFT_VALIDATION_H

#include "gen/text/dialect.h"
#include "support/text.h"

typedef struct validated_file {
    const char *path;
    uint64_t cases;
    string_list faults;      /* each starts with its place */
    const char *refused_for; /* the first fault of an input that has to be invalid, or NULL */
} validated_file;

typedef struct validation {
    LIST_OF(validated_file) files;
    uint64_t cases, unreachable, answers_checked;
    int32_t largest_answer;
    uint32_t largest_floors;
    string_list untouched; /* boundaries that no case meets */
    string_list notes;
} validation;

#endif
