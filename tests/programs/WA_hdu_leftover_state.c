/* Allows moves up to the roof of the tallest building so far. */
#include "common.h"

int main(void)
{
    int tallest = 0, queue[ROOM];
    while (read_case()) {
        tallest = n > tallest ? n : tallest;
        for (int i = 1; i <= tallest; i++)
            dist[i] = FAR;
        printf("%d\n", search(tallest, queue, ROOM));
    }
}
