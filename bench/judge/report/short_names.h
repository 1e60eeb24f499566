/* Names for students and tests, from their files' paths. */
#ifndef LIFT_SHORT_NAMES_H
#define LIFT_SHORT_NAMES_H

#include "support/text.h"

/* For each path, the part that tells it from the others: class/ann/lift.c and class/bo.py give ann
 * and bo. Only equal paths are sure to get equal names. */
string_list short_names(string_list paths);

#endif
