/* Right, with CRLF and blanks at the ends of lines. */
#include "common.h"

int main(void)
{
    while (read_case())
        printf("%d \t\r\n", bfs());
}
