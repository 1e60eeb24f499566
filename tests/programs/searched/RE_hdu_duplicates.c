/* Marks a floor on entering the queue only for short jumps, so long ones bring duplicates. A
 * diamond chain has only short jumps. */
#include "../common.h"

int main(void)
{
    enum { LENGTH = 5000 };
    static struct {
        int floor, presses;
    } queue[LENGTH];
    while (read_case()) {
        queue[0].floor = a;
        for (int head = 0, tail = 1; head < tail && dist[b] == FAR; head++) {
            const int here = queue[head].floor, presses = dist[here] = queue[head].presses;
            for (int way = 0; way < 2; way++) {
                const int next = move(here, way);
                if (!inside(next) || dist[next] != FAR)
                    continue;
                if (tail == LENGTH)
                    abort(); /* where an unchecked queue would overflow */
                if (k[here] < 3 && next != b)
                    dist[next] = presses + 1;
                queue[tail].floor = next;
                queue[tail++].presses = presses + 1;
            }
        }
        printf("%d\n", answer());
    }
}
