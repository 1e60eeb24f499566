/* naive_gen SEED CASES: uniform cases of 200 floors, from rand and printf. */
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words)
{
    if (count != 3)
        return 2;
    srand((unsigned)strtoul(words[1], NULL, 10));
    for (long left = strtol(words[2], NULL, 10); left > 0; left--) {
        printf("200 %d %d\n", 1 + rand() % 200, 1 + rand() % 200);
        for (int floor = 1; floor <= 200; floor++)
            printf("%d%c", rand() % 201, floor < 200 ? ' ' : '\n');
    }
    puts("0");
}
