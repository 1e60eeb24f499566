#include <cstdio>
#include <queue>

static int jumps[201], presses[201];

static bool answer_one_case()
{
    int n, a, b;
    if (std::scanf("%d%d%d", &n, &a, &b) < 3 || n == 0)
        return false;
    for (int floor = 1; floor <= n; floor++) {
        presses[floor] = floor == a ? 0 : -1;
        if (std::scanf("%d", jumps + floor) < 1)
            return false;
    }
    std::queue<int> open;
    open.push(a);
    while (!open.empty() && presses[b] == -1) {
        const int floor = open.front();
        open.pop();
        for (const int landing : {floor + jumps[floor], floor - jumps[floor]}) {
            if (0 < landing && landing <= n && presses[landing] == -1) {
                presses[landing] = presses[floor] + 1;
                open.push(landing);
            }
        }
    }
    std::printf("%d\n", presses[b]);
    return true;
}

int main()
{
#ifdef ONE_CASE
    answer_one_case();
#else
    while (answer_one_case())
        continue;
#endif
}
