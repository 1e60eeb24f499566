/* The one way to report that a job could not be done: fill in an `error` and return false. */
#ifndef LIFT_ERRORS_H
#define LIFT_ERRORS_H

#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(printf, (format_index), (format_index) + 1)))

/* The message names the location, the cause and the remedy. It may contain users' raw bytes. */
typedef struct error {
    char message[4096];
} error;

void error_format(error *err, const char *format, ...) PRINTF_LIKE(2);

#define FAIL(err, ...) (error_format(err, __VA_ARGS__), false)

/* "cannot ACTION OBJECT: the reason in errno" */
void error_from_errno(error *err, const char *action, const char *object);

#define FAIL_ERRNO(err, action, object) (error_from_errno(err, action, object), false)

#endif
