// Relies on <iostream> and <vector> to include <algorithm>, <cstdint>, <limits> and <numeric>.
#include <iostream>
#include <vector>

int main()
{
    int floor_count, start, goal;
    std::cin >> floor_count >> start >> goal;
    const uint32_t unreached = std::numeric_limits<std::uint16_t>::max();
    std::vector<int> jumps(floor_count + 1), pending(floor_count);
    std::vector<uint32_t> presses(floor_count + 1, unreached);
    for (int floor = 1; floor <= floor_count; floor++)
        std::cin >> jumps[floor];
    std::iota(pending.begin(), pending.end(), 1);
    presses[start] = 0;
    for (; !pending.empty(); pending.pop_back()) {
        std::sort(pending.begin(), pending.end(),
                  [&](int left, int right) { return presses[left] > presses[right]; });
        const int floor = pending.back();
        for (const int neighbor : {floor - jumps[floor], floor + jumps[floor]})
            if (neighbor >= 1 && neighbor <= floor_count)
                presses[neighbor] = std::min(presses[neighbor], presses[floor] + 1);
    }
    std::cout << (presses[goal] == unreached ? -1 : static_cast<int>(presses[goal])) << '\n';
}
