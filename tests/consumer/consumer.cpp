#include <cstdio>
#include <lift.h>

int main()
{
    const uint32_t k[] = {3, 3, 1, 2, 5};
    std::printf("%s %d\n", lift_solver_find("auto")->name, lift_solve(k, 5, 0, 4));
}
