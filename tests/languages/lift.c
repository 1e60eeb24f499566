/* Right, as C and as C++, for many cases. The tests give it habits by replacing words. */
#include <stdio.h>
#include <string.h>

int jumps[201], presses[201], waiting[201], floors, start, goal;

int search(void)
{
    int first = 0, end = 0;
    memset(presses, -1, sizeof presses);
    presses[waiting[end++] = start] = 0;
    while (first < end) {
        int from = waiting[first++];
        for (int way = -1; way <= 1; way += 2) {
            int to = from + way * jumps[from];
            if (to >= 1 && to <= floors && presses[to] < 0)
                presses[waiting[end++] = to] = presses[from] + 1;
        }
    }
    return presses[goal];
}

int main(void)
{
    while (scanf("%d %d %d", &floors, &start, &goal) == 3) {
        for (int i = 1; i <= floors; i++)
            scanf("%d", &jumps[i]);
        int answer = search();
        printf("%d\n", answer);
    }
    return 0;
}
