/* K = 0 overwrites a floor's distance to itself. */
#include "common.h"

int main(void)
{
    read_case();
    printf("%d\n", floyd(1));
}
