// A wrong solution that passes the sample. Try `bench judge solution.cpp`.
#include <cstdio>
#include <queue>
#include <vector>

int main()
{
    for (int n, a, b; std::scanf("%d %d %d", &n, &a, &b) == 3;) {
        std::vector<int> k(n + 1), presses(n + 1, -1);
        for (int floor = 1; floor <= n; floor++)
            if (std::scanf("%d", &k[floor]) != 1)
                return 1;
        presses[a] = 0;
        for (std::queue<int> open({a}); !open.empty(); open.pop()) {
            const int here = open.front();
            for (const int next : {here + k[here], here - k[here]}) {
                if (next >= 1 && next <= b && presses[next] < 0) {
                    presses[next] = presses[here] + 1;
                    open.push(next);
                }
            }
        }
        std::printf("%d\n", presses[b]);
    }
}
