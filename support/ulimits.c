/* The limits that the user's shell has set. */
#include "support/process.h"

#include <sys/param.h>

const ulimit_spec ulimits[ULIMIT_COUNT] = {
    {RLIMIT_STACK, 's', format_bytes}, {RLIMIT_FSIZE, 'f', format_bytes},
    {RLIMIT_AS, 'v', format_bytes},    {RLIMIT_DATA, 'd', format_bytes},
    {RLIMIT_CPU, 't', format_seconds},
};

static struct rlimit get_limit(int resource)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit((unsigned)resource, &limit);
    return limit;
}

const char *describe_ulimits(void)
{
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(ulimits); i++) {
        const rlim_t hard_limit = get_limit(ulimits[i].resource).rlim_max;
        if (hard_limit != RLIM_INFINITY)
            text = format_string("%s; 'ulimit -%c' is %s", text, ulimits[i].option,
                                 ulimits[i].format((double)hard_limit));
    }
    return text;
}

void process_raise_limits(size_t stack_bytes)
{
    for (size_t i = 0; i < COUNT_OF(ulimits); i++) {
        struct rlimit limit = get_limit(ulimits[i].resource);
        if (ulimits[i].resource != RLIMIT_STACK)
            limit.rlim_cur = limit.rlim_max;
        else if (stack_bytes)
            limit.rlim_cur = MIN(stack_bytes, limit.rlim_max);
        setrlimit((unsigned)ulimits[i].resource, &limit);
    }
}
