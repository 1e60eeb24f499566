/* Uses keywords of C23, and is not valid C++. */
#include "../common.h"

int main()
{
    constexpr int max_case_count = 1'000;
    typeof_unqual(max_case_count) *answers = malloc(max_case_count * sizeof *answers);
    const bool has_case = answers != nullptr && read_case();
    if (has_case) {
        answers[0] = bfs();
        printf("%d\n", answers[0]);
    }
    free(answers);
}
