/* Right, but floods its output without the closing 0. It leaks, fills a pipe with debugging text,
 * and has a function of its own named like one of the C library's. */
#include "common.h"

int read(void);

int read(void)
{
    n = -1;
    read_case();
    return n;
}

int main(void)
{
    for (int i = 0; i < 20; i++)
        fprintf(stderr, "%4000d\n", i);
    while (read() != 0) {
        int *queue = malloc(sizeof k);
        printf("%d\n", search(n, queue, ROOM));
    }
}
