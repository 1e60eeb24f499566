/* The reference solution: a breadth-first search from A, in O(N) for each case. */
#include <stdio.h>

#ifndef MOST_FLOORS
#define MOST_FLOORS 200
#endif

static int jump[MOST_FLOORS + 1], presses[MOST_FLOORS + 1], queue[MOST_FLOORS];

/* 0 at the end of the input. */
static int read_number(void)
{
    int value = 0, c = getchar();
    while (c != EOF && c < '0')
        c = getchar();
    for (; c >= '0'; c = getchar())
        value = 10 * value + (c - '0');
    return value;
}

static int fewest_presses(int floors, int from, int to)
{
    for (int floor = 1; floor <= floors; floor++)
        presses[floor] = -1;
    presses[from] = 0;
    queue[0] = from;
    for (int head = 0, tail = 1; head < tail; head++) {
        const int floor = queue[head];
        for (int way = -1; way <= 1; way += 2) {
            const int next = floor + way * jump[floor];
            if (next >= 1 && next <= floors && presses[next] < 0) {
                presses[next] = presses[floor] + 1;
                queue[tail++] = next;
            }
        }
    }
    return presses[to];
}

int main(void)
{
    for (int floors; (floors = read_number()) > 0;) {
        const int from = read_number();
        const int to = read_number();
        for (int floor = 1; floor <= floors; floor++)
            jump[floor] = read_number();
        printf("%d\n", fewest_presses(floors, from, to));
    }
    return 0;
}
