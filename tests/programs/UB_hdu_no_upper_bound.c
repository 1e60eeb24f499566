/* Looks at a floor before it checks that there is one. */
#include "common.h"

static void visit(int here, int presses)
{
    const volatile int *known = dist;
    if (here < 1 || known[here] <= presses || here > n)
        return;
    dist[here] = presses;
    visit(move(here, 0), presses + 1);
    visit(move(here, 1), presses + 1);
}

int main(void)
{
    while (read_case()) {
        visit(a, 0);
        printf("%d\n", answer());
    }
}
