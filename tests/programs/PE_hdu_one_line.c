/* Prints all answers on one line. */
#include "common.h"

int main(void)
{
    while (read_case())
        printf("%d ", bfs());
}
