/* Prints without end once there is no route. */
#include "common.h"

int main(void)
{
    while (read_case()) {
        const int presses = bfs();
        do
            printf("%d\n", presses);
        while (presses < 0);
    }
}
