/* Has no visited set, so it never ends where B cannot be reached. */
#include "common.h"

int main(void)
{
    read_case();
    int level[ROOM] = {0};
    volatile int presses = 0;
    int width = level[a] = 1;
    for (; width > 0 && !level[b]; presses++) {
        int next[ROOM] = {0};
        width = 0;
        for (int i = 2; i <= 2 * n + 1; i++)
            if (level[i / 2] && inside(move(i / 2, i % 2)))
                width = next[move(i / 2, i % 2)] = 1;
        memcpy(level, next, sizeof level);
    }
    printf("%d\n", width ? presses : -1);
}
