/* What these programs share: all but `solve`, which fills in `dist`. */
#ifndef TALL_H
#define TALL_H

#include <stdio.h>
#include <stdlib.h>

enum { ROOM = 1000005, FAR = 1000000000 };
static int n, a, b, k[ROOM], dist[ROOM];

static void solve(void);

static inline int inside(int floor)
{
    return floor >= 1 && floor <= n;
}

static inline int move(int floor, int way)
{
    return way == 0 ? floor + k[floor] : floor - k[floor];
}

/* Whether a move from `floor` is a better way to somewhere. */
static inline int relax(int floor)
{
    int improved = 0;
    for (int way = 0; way < 2 && dist[floor] != FAR; way++) {
        const int next = move(floor, way);
        if (inside(next) && dist[floor] + 1 < dist[next]) {
            dist[next] = dist[floor] + 1;
            improved = 1;
        }
    }
    return improved;
}

static inline int sweep(int upwards)
{
    int improved = 0;
    for (int i = 1; i <= n; i++)
        improved |= relax(upwards ? i : n + 1 - i);
    return improved;
}

/* A BFS that passes each distance through `stored`. */
static inline void search(int (*stored)(int))
{
    static int queue[ROOM];
    queue[0] = a;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int way = 0; way < 2; way++) {
            const int next = move(queue[head], way);
            if (inside(next) && dist[next] == FAR)
                dist[queue[tail++] = next] = stored(dist[queue[head]] + 1);
        }
}

/* NOLINTNEXTLINE(misc-definitions-in-headers): each program is one file */
int main(void)
{
    while (scanf("%d %d %d", &n, &a, &b) == 3) {
        for (int i = 1; i <= n; i++)
            dist[i] = scanf("%d", &k[i]) == 1 ? FAR : 0;
        dist[a] = 0;
        solve();
        printf("%d\n", dist[b] == FAR ? -1 : dist[b]);
    }
}

#endif
