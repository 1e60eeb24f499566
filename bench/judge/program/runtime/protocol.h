/* What bench shares with the code that it links into programs. */
#ifndef LIFT_PROTOCOL_H
#define LIFT_PROTOCOL_H

#include <stdint.h>

/* With LAUNCH_MAIN the launcher's children go on to main. With LAUNCH_EXEC they run argv[1]. */
#define LAUNCH_VARIABLE "LIFT_LAUNCH="
#define LAUNCH_MAIN "main"
#define LAUNCH_EXEC "exec"

/* After the three standard ones. */
enum { CONTROL_DESCRIPTOR = 3, MESSAGES_DESCRIPTOR, TRACE_DESCRIPTOR, DESCRIPTOR_COUNT };

enum { EXEC_FAILED = 127 };

typedef struct launch_request {
    int64_t output_bytes;
    int64_t keep_messages; /* send standard error to MESSAGES_DESCRIPTOR */
} launch_request;

/* READY comes once. Each request gets STRAYS if the program left processes that bench
 * must kill, then ENDED. */
enum { LAUNCH_READY, LAUNCH_STRAYS, LAUNCH_ENDED };

typedef struct launch_reply {
    int32_t kind, status;
    int64_t cpu_microseconds, peak_kilobytes;
} launch_reply;

enum { TRACE_SLOTS = 1024, TRACE_CASES = 64, TRACE_SPARE_ROW = TRACE_CASES + 1 };
enum { WITH_CLOSING_ZERO = 2 }; /* a trace's by_case, for many_cases.py */

/* How often each block of a program ran. With `by_case`, row i is case i and the next row is the
 * closing 0. Without, row 0 is the whole run. */
typedef struct trace {
    uint32_t by_case;
    uint32_t counts[TRACE_SPARE_ROW + 1][TRACE_SLOTS];
} trace;

#endif
