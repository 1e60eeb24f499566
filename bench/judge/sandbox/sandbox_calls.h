/* Which system calls a sandbox lets through, and how the parent answers the others. */
#ifndef LIFT_SANDBOX_CALLS_H
#define LIFT_SANDBOX_CALLS_H

#include "bench/judge/sandbox/sandbox.h"

#include <linux/filter.h>

/* Made once for each kind of sandbox. Its length is 0 if it could not be. */
const struct sock_fprog *sandbox_filter(const sandbox *box);

/* The calls that name a file, which a sandbox that watches has to see. */
typedef struct file_call {
    const char *name;
    enum { CALL_OPENS, CALL_WRITES, CALL_SETS_MODE, CALL_SETS_OTHER } kind;
    int folder, path, value; /* which arguments hold these, or -1; the value is flags or a mode */
} file_call;

extern const file_call file_calls[]; /* ends with a NULL name */

/* Answers one waiting call. */
void sandbox_answer(sandbox *box);

#endif
