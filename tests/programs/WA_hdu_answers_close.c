/* Answers the closing 0 as a case. */
#include "common.h"

int main(void)
{
    do {
        read_case();
        printf("%d\n", bfs());
    } while (n != 0);
}
