/* Sources as editors save them. */
#ifndef LIFT_SOURCE_TEXT_H
#define LIFT_SOURCE_TEXT_H

#include "support/errors.h"

/* The file as a judge's form would receive it: permanent, and in UTF-8 even if it was saved as GBK.
 * NULL if it cannot be read. `is_wide` is set for UTF-16, which is left as it is. */
const char *source_read(const char *path, bool *is_wide, error *err);

#endif
