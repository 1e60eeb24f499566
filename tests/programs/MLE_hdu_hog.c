/* Takes all the memory there is. */
#include "common.h"

int main(void)
{
    for (char *volatile block; (block = malloc(1 << 20));)
        memset(block, 1, 1 << 20);
}
