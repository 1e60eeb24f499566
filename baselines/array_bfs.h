/* Level-by-level BFS on two arrays of one item a floor. Floors count from 0. */
#ifndef ARRAY_BFS_H
#define ARRAY_BFS_H

#include <stdint.h>
#include <string.h>

static inline int32_t array_bfs(const uint32_t *k, uint32_t floors, uint32_t from, uint32_t to,
                                uint8_t *restrict marked, uint32_t *restrict waiting)
{
    if (from == to)
        return 0;
    memset(marked, 0, floors);
    marked[from] = 1;
    waiting[0] = from;
    int32_t presses = 1;
    for (uint32_t first = 0, end = 1; first < end; presses++) {
        for (const uint32_t last = end; first < last; first++) {
            const uint32_t floor = waiting[first], moves[] = {floor + k[floor], floor - k[floor]};
            if (moves[0] == to || moves[1] == to)
                return presses;
#pragma GCC unroll 2
            for (int i = 0; i < 2; i++) {
                if (moves[i] < floors && !marked[moves[i]]) {
                    marked[moves[i]] = 1;
                    waiting[end++] = moves[i];
                }
            }
        }
    }
    return -1;
}

#endif
