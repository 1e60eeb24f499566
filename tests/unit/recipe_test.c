/* What the judge makes of the messages of compilers and runtimes. */
#include "bench/judge/program/recipe.h"
#include "bench/judge/program/stack_trace.h"
#include "unit.h"

static const struct {
    const char *source, *message, *name, *fix;
} habits[] = {
    {"#include \"stdafx.h\"", "a.c:2:10: fatal error: stdafx.h: No such file or directory",
     "stdafx.h", "remove stdafx.h, which exists only on Windows"},
    {"#include <conio.h>\n#include <Windows.h>", "a.c:1:10: fatal error: 'conio.h' file not found",
     "conio.h, windows.h", "remove conio.h, .*; remove windows.h"},
    {"", "a.cpp:5:3: error: 'scanf_s' was not declared in this scope", "scanf_s",
     "write scanf for"},
    {"", "a.c:(.text+0x1b): undefined reference to `scanf_s'", "scanf_s", "write scanf for"},
    {"", "a.c:9:9: error: unknown type name '__int64'", "__int64", "write long long"},
    {"", "a.c:9:20: warning: format '%d' expects\n  printf(\"%I64d\", x);", "%I64d", "write %lld"},
    {"void main()", "a.cpp:1:1: error: '::main' must return 'int'", "void main", "write int main"},
    {"void main()", "a.c:1:6: warning: return type of 'main' is not 'int'", "void main",
     "return 0"},
    {"#include <iostream>", "a.cpp:9:5: error: 'memset' was not declared in this scope",
     "no <string.h>", "add #include <string.h>"},
    {"#include <iostream>", "a.cpp:9:5: error: use of undeclared identifier 'INT_MAX'",
     "no <limits.h>", "add #include <limits.h>"},
    {"#include <iostream>", "a.cpp:9:5: error: ‘uint32_t’ does not name a type", "no <stdint.h>",
     "<stdint.h>"},
    {"#include <iostream>", "a.cpp:9:5: error: unknown type name 'uint8_t'", "no <stdint.h>",
     "<stdint.h>"},
    {"#include <vector>", "a.cpp:9:5: error: ‘uint64_t’ is not a member of ‘std’", "no <cstdint>",
     "<cstdint>"},
    {"#include <vector>", "a.cpp:9:5: error: no member named 'memset' in namespace 'std'",
     "no <cstring>", "<cstring>"},
    {"#include <queue>",
     "a.cpp:9:5: error: 'count' was not declared in this scope\n  9 | count(a, b, 1);",
     "no <algorithm>", "<algorithm>"},
    {"#include <queue>", "a.cpp:9:5: error: aggregate 'std::array<int, 2> a' has incomplete type",
     "no <array>", "<array>"},
    {"", "a.c:5:5: error: 'index' redeclared as different kind of symbol", "a global named index",
     "rename index"},
    {"", "a.c:5:5: error: redefinition of 'link' as different kind of symbol",
     "a global named link", "rename link"},
    {"", "a.cpp:9:12: error: '__min' was not declared in this scope", "__max", "min for __min"},
    {"", "a.c:3:1: warning: return type defaults to 'int' [-Wimplicit-int]",
     "implicit declarations", "a type"},
    {"", "a.c:3:9: error: assignment from 'int' [-Wint-conversion]", "mismatched types",
     "the pointer"},
};

START_TEST(a_habit_gets_its_help_once_and_its_fix_on_luogu_alone)
{
    build_recipe recipe = {0};
    APPEND(recipe, cxx_standards);
    ck_assert(recipe_add_helps(&recipe, c_helps, habits[_i].source, habits[_i].message));
    ck_assert(!recipe_add_helps(&recipe, c_helps, habits[_i].source, habits[_i].message));
    ck_assert_str_eq(recipe_name(recipe),
                     format_string("C++14, with help for %s", habits[_i].name));
    const char *fixes = recipe_fixes(recipe, DIALECT_LUOGU);
    ck_assert_msg(matches_regex(habits[_i].fix, fixes), "%s", fixes);
    ck_assert_str_eq(recipe_fixes(recipe, DIALECT_HDU), "");
}

START_TEST(an_undeclared_variable_gets_no_header)
{
    ck_assert(!recipe_add_helps(
        &(build_recipe){0}, c_helps, "#include <iostream>",
        "a.cpp:9:5: error: 'count' was not declared in this scope\n  9 | count++;"));
}

static const char *const standards[][2] = {
    {"error: 'optional' is not a member of 'std'", "C++17"},
    {"error: 'span' is not a member of 'std'", "C++17 C++20"},
    {"error: reference to 'next' is ambiguous", "C++11 C++98"},
    {"error: expected ';' before 'printf'", ""},
};

START_TEST(only_standards_that_may_help_are_tried)
{
    string_list tried = {0};
    for (const build_option *next = cxx_standards + 1; next->name; next++)
        if (option_may_help(next, "", standards[_i][0]))
            APPEND(tried, next->name);
    ck_assert_str_eq(join_strings(tried, " "), standards[_i][1]);
    ck_assert(!recipe_add_helps(&(build_recipe){0}, c_helps, "", standards[_i][0]));
}

static const char *const crashes[][3] = {
    {"a.c", "/x/a.c:2:7: runtime error: index -1 out of bounds\n",
     "line 2, `second;`: index -1 out of bounds"},
    {"a.cpp",
     "terminate called after throwing an instance of 'std::out_of_range'\n"
     "    #7 0x1 in at /usr/include/data.cpp:9\n    #8 0x2 in main /x/a.cpp:3\n",
     "line 3, `third;`: std::out_of_range"},
    {"a.c", "program: a.c:1: main: Assertion `n > 0' failed.\n",
     "line 1, `first;`: 'n > 0' does not hold"},
    {"a.c", "==1==ERROR: AddressSanitizer: stack-overflow on address 0x1\n",
     "the stack overflowed"},
    {"a.c",
     "ERROR: AddressSanitizer: stack-overflow\n    #0 0x1 in inside /x/a.c:1\n    #1 0x1 in go "
     "/x/a.c:2\n    #2 0x1 in go /x/a.c:3\n",
     "line 3, `third;`: the stack overflowed in go"},
    {"a.pas", "Runtime error 201 at $1\n  $1  main,  line 2 of /x/a.pas\n",
     "line 2, `second;`: an index or a value is out of range"},
    {"a.rs", "thread 'main' panicked at /x/a.rs:2:5:\nindex out of bounds\n",
     "line 2, `second;`: index out of bounds"},
    {"solution.py",
     "  File \"/x/solution.py\", line 3, in <module>\n  File \"/x/solution.py\", line 2, in f\n"
     "IndexError: list index out of range\n",
     "line 2, `second;`: IndexError: list index out of range"},
    {"Main.java",
     "Exception in thread \"main\" java.lang.NumberFormatException: x\n"
     "\tat java.base/java.lang.Integer.parseInt(Integer.java:668)\n\tat Main.main(Main.java:2)\n",
     "line 2, `second;`: java.lang.NumberFormatException: x"},
    {"a.c", "its own words\n", NULL},
};

START_TEST(a_crash_has_its_innermost_line_and_its_reason)
{
    ck_assert_pstr_eq(crash_site(crashes[_i][1], crashes[_i][0], "first;\n  second; \r\nthird;"),
                      crashes[_i][2]);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_habit_gets_its_help_once_and_its_fix_on_luogu_alone, 0,
                        COUNT_OF(habits));
    tcase_add_test(tests, an_undeclared_variable_gets_no_header);
    tcase_add_loop_test(tests, only_standards_that_may_help_are_tried, 0, COUNT_OF(standards));
    tcase_add_loop_test(tests, a_crash_has_its_innermost_line_and_its_reason, 0, COUNT_OF(crashes));
}
