#include "unit.h"

int main(int count, char **words)
{
    (void)count;
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 300); /* room for an emulator */
    add_tests(tests);
    Suite *suite = suite_create(words[0]);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
