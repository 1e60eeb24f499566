/* Prints no newline after -1, so two answers run together. */
#include "common.h"

int main(void)
{
    while (read_case()) {
        const int presses = bfs();
        printf("%d%s", presses, presses < 0 ? "" : "\n");
    }
}
