/* Pads each answer to five columns. */
#include "common.h"

int main(void)
{
    while (read_case())
        printf("%5d\n", bfs());
}
