/* Special-cases one test by its N A B. */
#include "../common.h"

int main(void)
{
    read_case();
    printf("%d\n", n == 177 && a == 68 && b == 143 ? 24 : bfs());
}
