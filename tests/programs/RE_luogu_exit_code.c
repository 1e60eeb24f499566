/* Exits with an error after one kind of answer. */
#include "common.h"

int main(void)
{
    read_case();
    printf("%d\n", bfs());
    return answer() == 2 ? 3 : 0;
}
