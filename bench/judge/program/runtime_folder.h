/* The files of runtime/ are built into bench, and written out for compilers and interpreters. */
#ifndef LIFT_RUNTIME_FOLDER_H
#define LIFT_RUNTIME_FOLDER_H

#include "support/errors.h"

/* Written on first use, and shared by all threads. NULL if that fails. */
const char *runtime_folder(error *err);

#endif
