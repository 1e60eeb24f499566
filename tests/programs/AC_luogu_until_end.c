/* Loops to the end of its input, and so would answer a closing 0. */
#include "common.h"

int main(void)
{
    while (scanf("%d %d %d", &n, &a, &b) != EOF) {
        for (int i = 1; i <= n; i++) {
            dist[i] = FAR;
            scanf("%d", &k[i]);
        }
        printf("%d\n", bfs());
    }
}
