#include "support/errors.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_format(error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}

void error_from_errno(error *err, const char *action, const char *object)
{
    error_format(err, "cannot %s %s: %s", action, object, strerror(errno));
}
