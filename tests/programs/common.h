/* The parts that these programs get right. */
#ifndef COMMON_H
#define COMMON_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 205, FAR = 1000000 };
static int n, a, b, k[ROOM], dist[ROOM];

/* Leaves every distance FAR. Returns 0 at the closing 0 or the end of the file. */
static inline int read_case(void)
{
    if (scanf("%d", &n) != 1 || n == 0 || scanf("%d %d", &a, &b) != 2)
        return 0;
    for (int i = 1; i <= n; i++) {
        dist[i] = FAR;
        if (scanf("%d", &k[i]) != 1)
            return 0;
    }
    return 1;
}

static inline int inside(int floor)
{
    return floor >= 1 && floor <= n;
}

static inline int move(int floor, int way)
{
    return way == 0 ? floor + k[floor] : floor - k[floor];
}

static inline int answer(void)
{
    return dist[b] == FAR ? -1 : dist[b];
}

/* A BFS up to floor `top`, in a queue that wraps round after `length` entries. */
static inline int search(int top, int *queue, int length)
{
    dist[a] = 0;
    queue[0] = a;
    for (int head = 0, tail = 1; head < tail; head++) {
        const int here = queue[head % length];
        for (int way = 0; way < 2; way++) {
            const int next = move(here, way);
            if (next >= 1 && next <= top && dist[next] == FAR) {
                dist[next] = dist[here] + 1;
                queue[tail++ % length] = next;
            }
        }
    }
    return answer();
}

static inline int bfs(void)
{
    int queue[ROOM];
    return search(n, queue, ROOM);
}

/* With `loops` set, a jump of 0 makes a floor one press from itself. */
static inline int floyd(int loops)
{
    static int between[ROOM][ROOM];
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++)
            between[i][j] = i == j && !loops ? 0 : abs(i - j) == k[i] ? 1 : i == j ? 0 : FAR;
    for (int via = 1; via <= n; via++)
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                if (between[i][via] + between[via][j] < between[i][j])
                    between[i][j] = between[i][via] + between[via][j];
    dist[b] = between[a][b];
    return answer();
}

#endif
