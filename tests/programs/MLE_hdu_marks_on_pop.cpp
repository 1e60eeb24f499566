// Marks a floor when it leaves the queue, so the queue explodes.
#include "common.h"

#include <queue>

int main()
{
    while (read_case()) {
        std::queue<std::pair<int, int>> waiting({{a, 0}});
        for (; !waiting.empty() && dist[b] == FAR; waiting.pop()) {
            const auto [here, presses] = waiting.front();
            dist[here] = presses;
            for (int way = 0; way < 2; way++)
                if (inside(move(here, way)) && dist[move(here, way)] == FAR)
                    waiting.emplace(move(here, way), presses + 1);
        }
        printf("%d\n", answer());
    }
}
