#include "array_bfs.h"

#include <stdio.h>

enum { MOST_FLOORS = 200 };

static char buffer[1 << 16];
static const char *next, *limit;

static inline int take_byte(void)
{
    if (next == limit) {
        limit = buffer + fread(buffer, 1, sizeof buffer, stdin);
        next = buffer;
    }
    return next < limit ? *next++ : EOF;
}

static inline uint32_t take_number(void)
{
    int byte;
    do
        byte = take_byte();
    while (byte < '0' && byte != EOF);
    uint32_t value = 0;
    for (; byte >= '0'; byte = take_byte())
        value = 10 * value + (uint32_t)byte - '0';
    return value;
}

int main(void)
{
    static uint32_t k[MOST_FLOORS], waiting[MOST_FLOORS];
    static uint8_t marked[MOST_FLOORS];
    for (uint32_t floors; (floors = take_number()) > 0;) {
        const uint32_t from = take_number() - 1, to = take_number() - 1;
        for (uint32_t floor = 0; floor < floors; floor++)
            k[floor] = take_number();
        printf("%d\n", array_bfs(k, floors, from, to, marked, waiting));
    }
}
