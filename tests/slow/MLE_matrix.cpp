// A BFS on an N x N matrix.
#include "tall.h"

#include <vector>

static void solve()
{
    std::vector<std::vector<char>> leads(n + 1, std::vector<char>(n + 1));
    for (int i = 2; i <= 2 * n + 1; i++)
        if (inside(move(i / 2, i % 2)))
            leads[i / 2][move(i / 2, i % 2)] = 1;
    std::vector<int> queue{a};
    for (size_t head = 0; head < queue.size(); head++)
        for (int next = 1; next <= n; next++)
            if (leads[queue[head]][next] && dist[next] == FAR) {
                dist[next] = dist[queue[head]] + 1;
                queue.push_back(next);
            }
}
