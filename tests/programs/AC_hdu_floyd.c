/* Right, but a case takes milliseconds. */
#include "common.h"

int main(void)
{
    while (read_case())
        printf("%d\n", floyd(0));
}
