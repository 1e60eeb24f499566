/* Has a circular queue that holds any random family's frontier, but not the widest. */
#include "../common.h"

int main(void)
{
    int queue[72];
    while (read_case())
        printf("%d\n", search(n, queue, 72));
}
