// Right, with unsynchronised streams.
#include <iostream>
#include <queue>
#include <vector>

int main()
{
    std::ios::sync_with_stdio(false);
    for (int n, a, b; std::cin >> n && n && std::cin >> a >> b;) {
        std::vector<int> k(n + 1), dist(n + 1, -1);
        for (int i = 1; i <= n; i++)
            std::cin >> k[i];
        std::queue<int> waiting({a});
        for (dist[a] = 0; !waiting.empty(); waiting.pop()) {
            const int here = waiting.front();
            for (const int next : {here - k[here], here + k[here]}) {
                if (next >= 1 && next <= n && dist[next] < 0) {
                    dist[next] = dist[here] + 1;
                    waiting.push(next);
                }
            }
        }
        std::cout << dist[b] << '\n';
    }
}
