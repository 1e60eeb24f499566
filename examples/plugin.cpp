// A plugin in C++, which allocates for itself. Try `bench --plugin plugin.cpp`.
#include <lift.h>

#include <vector>

namespace
{

int32_t fewest_presses(const lift_case &c)
{
    std::vector<int32_t> presses(c.floors, -1);
    std::vector<uint32_t> queue{c.from};
    presses[c.from] = 0;
    for (size_t head = 0; head < queue.size() && presses[c.to] < 0; head++) {
        // Floors count from 0, so a move below ground wraps to above the roof.
        const uint32_t here = queue[head];
        for (const uint32_t next : {here + c.k[here], here - c.k[here]}) {
            if (next < c.floors && presses[next] < 0) {
                presses[next] = presses[here] + 1;
                queue.push_back(next);
            }
        }
    }
    return presses[c.to];
}

size_t scratch_bytes(uint32_t /*floors*/)
{
    return 0;
}

void solve(const lift_case *cases, size_t count, int32_t *answers, void * /*scratch*/)
{
    for (size_t i = 0; i < count; i++)
        answers[i] = fewest_presses(cases[i]);
}

} // namespace

extern "C" const lift_solver lift_plugin = {LIFT_ABI, "example-cpp", "BFS with vectors",
                                            0,        scratch_bytes, solve};
