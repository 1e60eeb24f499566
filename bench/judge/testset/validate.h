/* `bench validate`: holds test data to the strict format and the judges' limits. */
#ifndef LIFT_VALIDATE_H
#define LIFT_VALIDATE_H

#include "bench/judge/result/validation.h"

/* A NULL path is standard input. Where `form` is DIALECT_UNKNOWN or `most_floors` is 0, a file's
 * package decides, or else either dialect and the judges' limit hold. A package's lower limit on N
 * holds in any case. `others` are the files beside them that have no input of their name. Fails
 * only if a file cannot be read. */
bool validate_files(string_list paths, string_list others, dialect form, uint32_t most_floors,
                    validation *result, error *err);

/* Makes the result speak of `shown` wherever a path starts with `folder`. */
void validation_rename(validation *result, const char *folder, const char *shown);

#endif
