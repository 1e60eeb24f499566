/* Goes on in its queue where the last case stopped, so a long file fills it. */
#include "../common.h"

int main(void)
{
    enum { LENGTH = 100005 };
    static int queue[LENGTH + ROOM];
    for (int used = 0; read_case();) {
        printf("%d\n", used < LENGTH ? search(n, queue + used, ROOM) : -1);
        for (int floor = 1; floor <= n; floor++)
            used += dist[floor] != FAR;
    }
}
