/* Expands paths from the command line into input files. */
#ifndef LIFT_INPUT_FILES_H
#define LIFT_INPUT_FILES_H

#include "support/text.h"

/* Recognises the files in a directory that are not tests. A NULL predicate matches no file. */
typedef struct input_filter {
    bool (*is_metadata)(const char *path);     /* such as a package's config or statement */
    bool (*must_be_invalid)(const char *path); /* an input that tests a validator */
} input_filter;

/* Appends each file in `paths`, and the .in files below each directory, to `inputs`. `orphans` gets
 * the other files there that have no input of the same name. */
[[nodiscard]] bool find_all_inputs(string_list paths, const input_filter *filter,
                                   string_list *inputs, string_list *orphans, error *err);

/* The same without the inputs that must be invalid. Prints a note on the files that it skips. */
[[nodiscard]] bool find_valid_inputs(string_list paths, const input_filter *filter,
                                     string_list *inputs, error *err);

#endif
