/* Bounds moves by B in place of N. */
#include "common.h"

int main(void)
{
    read_case();
    int queue[ROOM];
    printf("%d\n", search(b, queue, ROOM));
}
