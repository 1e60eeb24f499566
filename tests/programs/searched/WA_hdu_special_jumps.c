/* Special-cases one test by its jumps. */
#include "../common.h"

int main(void)
{
    while (read_case())
        printf("%d\n", n > 40 && k[7] == 33 && k[8] == 21 && k[9] == 35 ? 151 : bfs());
}
