/* A backtracking DFS, which is exponential. */
#include "common.h"

static void visit(int here, int presses)
{
    static char on_route[ROOM];
    if (!inside(here) || on_route[here] || presses >= dist[b])
        return;
    if (here == b)
        dist[b] = presses;
    on_route[here] = 1;
    visit(move(here, 0), presses + 1);
    visit(move(here, 1), presses + 1);
    on_route[here] = 0;
}

int main(void)
{
    read_case();
    visit(a, 0);
    printf("%d\n", answer());
}
