/* The source line of a submission in a stack trace, in any of the languages. */
#ifndef LIFT_STACK_TRACE_H
#define LIFT_STACK_TRACE_H

/* "line 9, `seen[y] = 1;`: index -1 out of bounds", or as much of that as `messages` tells; NULL if
 * nothing. `file_name` is the source's, as the messages have it. */
const char *crash_site(const char *messages, const char *file_name, const char *source);

/* "it was at line 9, `while (x);`", from the stack of a program that was stopped; or NULL. */
const char *stop_site(const char *messages, const char *file_name, const char *source);

#endif
