/* Does not compile. */
#include "common.h"

#ifdef ONLINE_JUDGE
#error "this does not compile on a judge"
#endif

int main(void)
{
    while (read_case())
        printf("%d\n", bfs());
}
