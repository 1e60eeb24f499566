/* What the judge makes of a program's text and output. */
#include "bench/judge/program/java_source.h"
#include "bench/judge/sandbox/sandbox.h"
#include "bench/judge/verdict/answers.h"
#include "support/files.h"
#include "support/printable.h"
#include "unit.h"

static const struct {
    const char *printed;
    mismatch_kind kind;
} outputs[] = {
    {"3\n-1\n0\n", MISMATCH_NONE},      {"3 \r\n-1\t\n0", MISMATCH_NONE},
    {"3\n-1\n0\n\n \n", MISMATCH_NONE}, {" 3\n-1\n0", MISMATCH_LAYOUT},
    {"\n3\n-1\n0", MISMATCH_LAYOUT},    {"3\n\n-1\n0", MISMATCH_LAYOUT},
    {"3\n-1 0", MISMATCH_LAYOUT},       {"3\r-1\r0", MISMATCH_LAYOUT},
    {"3 -1 1", MISMATCH_WRONG},         {"3\n-10\n", MISMATCH_WRONG},
    {"03\n-1\n0\n", MISMATCH_WRONG},    {"3.0 -1 0", MISMATCH_WRONG},
    {"3\n-1\n", MISMATCH_MISSING},      {"", MISMATCH_MISSING},
    {"3 -1 0 0", MISMATCH_EXTRA},
};

START_TEST(answers_are_compared_as_a_judge_does)
{
    const char *text = outputs[_i].printed;
    ck_assert_int_eq(compare_answers(text, strlen(text), (const int32_t[]){3, -1, 0}, 3).kind,
                     outputs[_i].kind);
}

static const char *const java_sources[][3] = {
    {"public class Lift { public static void main(String[] a) {} }", "Lift", "Lift"},
    {"package a.b; class Main { static void main() {} } class Node {}", "Node", "a.b.Main"},
    {"// public class No\n/* class Nor */ class Io { String s = \"class X {\"; } public final "
     "class Yes { class In {} void main() {} }",
     "Yes", "Yes"},
};

START_TEST(java_names_come_from_the_source)
{
    const java_names names = java_source_names(java_sources[_i][0]);
    ck_assert_str_eq(names.file, java_sources[_i][1]);
    ck_assert_str_eq(names.main_class, java_sources[_i][2]);
}

START_TEST(users_bytes_become_printable)
{
    ck_assert_str_eq(escape_text("a\033[2J\xff\n"), "a\\x1b[2J\\xff\\x0a");
    ck_assert_str_eq(escape_lines("1\r\n2\0", 5), "1\n2\\x00");
    ck_assert_str_eq(quote_for_shell("a b;$(c)"), "'a b;$(c)'");
    ck_assert_str_eq(quote_for_shell("it's\n"), "$'it\\x27s\\x0a'");
    ck_assert_uint_eq(get_display_width("lift"), 4);
}

START_TEST(loader_directories_are_allowed_through_includes)
{
    error err = {0};
    const char *root = path_resolve(directory_create_temporary(&err));
    const string_list directories = split_string("conf.d first second commented home/user", " ");
    for (size_t i = 0; i < directories.count; i++)
        ck_assert(directory_create(path_join(root, directories.items[i]), &err));
    setenv("HOME", path_join(root, "home/user"), 1);
    const char *const files[][2] = {
        {"ld.so.conf", "include conf.d/*.conf\n# @/commented\n/\n@/home\n@/absent\n"},
        {"conf.d/a.conf", "  @/first/  # a comment\ninclude @/ld.so.conf\n"},
        {"conf.d/b.conf", "@/second=libc6"},
        {"conf.d/c.disabled", "@/commented\n"}};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        ck_assert(
            file_write(path_join(root, files[i][0]), replace_all(files[i][1], "@", root), &err));
    sandbox box = {0};
    sandbox_allow_loader_config(&box, path_join(root, "ld.so.conf"));
    directory_remove(root);
    ck_assert_str_eq(join_strings(box.readable, " "), replace_all("@/first @/second", "@", root));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, answers_are_compared_as_a_judge_does, 0, COUNT_OF(outputs));
    tcase_add_loop_test(tests, java_names_come_from_the_source, 0, COUNT_OF(java_sources));
    tcase_add_test(tests, loader_directories_are_allowed_through_includes);
    tcase_add_test(tests, users_bytes_become_printable);
}
