/* Properties of the reader and the writer. The messages are tested end to end. */
#include "gen/families/family.h"
#include "gen/model/instruction_set.h"
#include "gen/text/reader.h"
#include "gen/text/writer.h"
#include "solvers/isa.h"
#include "support/files.h"
#include "unit.h"

#include <sys/mman.h>
#include <unistd.h>

static void add_random_cases(case_list *cases, random_stream *random, uint32_t most_floors,
                             size_t all_floors)
{
    uint32_t *k = allocate(most_floors, sizeof *k);
    while (cases->floors < all_floors) {
        const family *shape = &families[random_below(random, DEFAULT_FAMILIES)];
        const uint32_t floors = random_between(random, 1, most_floors);
        const mutable_case made = family_case(shape, random_next(random), floors, 0, k);
        case_list_add(cases, case_view(&made));
    }
    free(k);
}

static void ignore_departure(void *context, text_place place, const char *what)
{
    (void)context, (void)place, (void)what;
}

/* At every level, and then with the strict reader's own loop. */
static void expect_to_read(const char *text, const case_list *cases)
{
    error err;
    const char *folder = directory_create_temporary(&err), *path = path_join(folder, "cases.in");
    ck_assert(file_write(path, text, &err));
    for (unsigned level = 0; level <= lift_isa_best() + 1; level++) {
        kernels_use_isa(smaller(level, lift_isa_best()));
        case_list read = {0};
        const listener listening = {.violation = level > lift_isa_best() ? ignore_departure : NULL};
        ck_assert_msg(read_case_file(path, listening, false, &read, &(size_t){0}, &err), "%s",
                      err.message);
        ck_assert_uint_eq(read.count, cases->count);
        for (size_t i = 0; i < read.count; i++)
            REQUIRE(case_hash(&read.items[i]) == case_hash(&cases->items[i]),
                    "case %zu at level %u", i, level);
        case_list_free(&read);
    }
    directory_remove(folder);
}

typedef struct style {
    const char *gaps[3], *line_ends[3];
} style;

static const style styles[] = {
    {{" ", " ", " "}, {"\n", "\n", "\n"}},
    {{" ", "  ", "\t"}, {"\r\n", " \r\n", "\r\n\r\n"}},
    {{" ", " ", " "}, {"\r", "\r", " \r"}},
    {{",", ", ", ";"}, {"\n", ",\n", ",,,\r\n"}},
    {{"\xc2\xa0", "\xe3\x80\x80", " "}, {"\n", "\n\n", "\xc2\xa0\n"}},
    {{" ", "   ", " "}, {" ", " ", " "}},
    {{" 0", " 0000", " +"}, {"\n", "\n", "\n"}},
};

static const char *styled_text(const case_list *cases, const style *look, random_stream *random)
{
    string_builder text;
    FILE *out = begin_string(&text);
    for (const lift_case *c = cases->items; c < cases->items + cases->count; c++) {
        const uint32_t header[] = {c->floors, c->from + 1, c->to + 1};
        for (uint32_t i = 0; i < c->floors + 3; i++) {
            const bool ends_line = i == 2 || i == c->floors + 2;
            fprintf(out, "%u%s", i < 3 ? header[i] : c->k[i - 3],
                    (ends_line ? look->line_ends : look->gaps)[random_below(random, 3)]);
        }
    }
    fputs("0\n", out);
    return end_string(&text);
}

static const uint32_t sizes[] = {3, 200, 20000, 200000};

/* Each text is many reads long, so numbers and characters straddle blocks and reads. */
START_TEST(every_style_reads_as_the_clean_file)
{
    random_stream random = random_start(1, "styles", (uint64_t)_i, 0);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        case_list cases = {0};
        add_random_cases(&cases, &random, sizes[i], 100000);
        expect_to_read(styled_text(&cases, &styles[_i], &random), &cases);
        case_list_free(&cases);
    }
}

START_TEST(the_writer_matches_printf)
{
    random_stream random = random_start(1, "writer", 0, 0);
    case_list cases = {0};
    add_random_cases(&cases, &random, sizes[_i], 100000);
    string_builder text;
    ck_assert(write_input(begin_string(&text), span_of(&cases), DIALECT_HDU));
    ck_assert(strcmp(end_string(&text), styled_text(&cases, &styles[0], &random)) == 0);
    case_list_free(&cases);
}

START_TEST(answers_of_every_length_are_written)
{
    const int32_t answers[] = {-1,   0,      9,       10,       999,       1000,
                               1001, 999999, 1000000, 20030040, 999999999, 1000000000};
    string_builder text;
    static writer out;
    writer_start(&out, begin_string(&text));
    write_answers(&out, answers, COUNT_OF(answers));
    ck_assert(writer_flush(&out));
    ck_assert_str_eq(
        end_string(&text),
        "-1\n0\n9\n10\n999\n1000\n1001\n999999\n1000000\n20030040\n999999999\n1000000000\n");
}

/* The kernel takes eight digits, and must leave longer numbers whole wherever they stand. */
START_TEST(long_jumps_are_read_at_every_offset)
{
    static const char *const jumps[] = {"10001", "10000001", "100000001", "4294967295"};
    case_list cases = {0};
    case_list_add(&cases, (lift_case){(const uint32_t[]){1, 3, 2}, 3, 0, 2});
    for (int offset = 0; offset < 70; offset++)
        expect_to_read(format_string("%*s3 1 3\n1 %s 2\n0\n", offset, "", jumps[_i]), &cases);
    case_list_free(&cases);
}

/* The file's one jump above N is near the end of the first read, which splits its case. */
START_TEST(a_single_jump_above_n_is_clamped)
{
    enum { FLOORS = 100, CASE_COUNT = 320, FIRST_INDEX = 312 * FLOORS, STEP = 17 };
    static const char *const jumps[] = {"101", "+101", "65536"};
    for (int index = FIRST_INDEX; index < FIRST_INDEX + 3 * FLOORS; index += STEP) {
        case_list cases = {0};
        string_builder text;
        FILE *out = begin_string(&text);
        for (int i = 0; i < CASE_COUNT; i++) {
            uint32_t k[FLOORS];
            fprintf(out, "%d 1 2\n", FLOORS);
            for (int floor = 0; floor < FLOORS; floor++) {
                const bool is_above = i * FLOORS + floor == index;
                k[floor] = is_above ? FLOORS : 1;
                fprintf(out, "%s ", is_above ? jumps[_i] : "1");
            }
            fputs("\n", out);
            case_list_add(&cases, (lift_case){k, FLOORS, 0, 1});
        }
        expect_to_read(end_string(&text), &cases);
        case_list_free(&cases);
    }
}

static void lex_text(lexer *lex, const char *text, listener listening)
{
    const int file = memfd_create("text", 0);
    REQUIRE(pwrite(file, text, strlen(text), 0) == (ssize_t)strlen(text), "cannot store the text");
    error err;
    for (lexer_start(lex, file, "text", listening); !lex->ended;)
        REQUIRE(lexer_advance(lex, &err), "%s", err.message);
    close(file);
}

/* Only the lexer's own loop counts columns, so the count shows how little was left to it. */
START_TEST(the_kernel_takes_commas_and_semicolons)
{
    static const char *const gaps[] = {",", ", ", ";", " ; "};
    string_builder text;
    FILE *out = begin_string(&text);
    for (int i = 0; i < 100000; i++)
        fprintf(out, "%d%s", i, gaps[_i]);
    lexer lex;
    lex_text(&lex, end_string(&text), (listener){0});
    ck_assert_uint_eq(lex.out.count, 100000);
    ck_assert_uint_lt(lex.column, 10);
    lexer_finish(&lex);
}

/* Mostly one kind of gap, so that a line can go on for some blocks before it becomes ambiguous. */
static void write_mixed_text(FILE *out, random_stream *random)
{
    static const char *const gaps[] = {",",   ";",    ", ", " ",        " ,",
                                       "\t",  ",,",   "\n", "\r\n",     ",\r",
                                       "\n,", " \n ", ",+", "\xc2\xa0", "\xef\xbc\x8c"};
    static const uint32_t bounds[] = {10, 110, 1100, 20000, 120000000};
    const uint32_t usual = random_below(random, 4), rarity = random_between(random, 1, 30);
    const uint32_t bound = bounds[random_below(random, COUNT_OF(bounds))];
    for (uint32_t left = random_between(random, 1, 100); left > 0; left--) {
        const uint32_t gap =
            random_below(random, rarity) ? usual : random_below(random, COUNT_OF(gaps));
        const int blanks = random_below(random, 100) ? 0 : (int)random_below(random, 150);
        fprintf(out, "%*s%u", blanks, "", random_below(random, bound));
        if (left > 1 || random_below(random, 2))
            fputs(gaps[gap], out);
    }
}

static bool lexed_alike(const lexer *a, const lexer *b)
{
    return a->faulty == b->faulty && a->fault_place.line == b->fault_place.line &&
           a->out.count == b->out.count && a->out.line_count == b->out.line_count &&
           memcmp(a->out.numbers, b->out.numbers, a->out.count * sizeof(uint32_t)) == 0 &&
           memcmp(a->out.lines, b->out.lines, a->out.line_count * sizeof(text_line)) == 0;
}

START_TEST(the_kernel_takes_and_refuses_what_the_strict_loop_does)
{
    enum { TEXTS = 4000, FIRST_READ = 1 << 16 };
    random_stream random = random_start(1, "marks", 0, 0);
    int refused = 0;
    for (int i = 0; i < TEXTS; i++) {
        string_builder built;
        FILE *out = begin_string(&built);
        if (i % 20 == 0)
            fprintf(out, "%*s", FIRST_READ - (int)random_below(&random, 40), "");
        write_mixed_text(out, &random);
        const char *text = end_string(&built);
        lexer strict, fast;
        lex_text(&strict, text, (listener){.violation = ignore_departure});
        refused += strict.faulty;
        for (unsigned level = 0; level <= lift_isa_best(); level++) {
            kernels_use_isa(level);
            lex_text(&fast, text, (listener){0});
            REQUIRE(lexed_alike(&strict, &fast), "text %d at level %u", i, level);
            lexer_finish(&fast);
        }
        lexer_finish(&strict);
    }
    ck_assert(refused > TEXTS / 10 && refused < TEXTS / 2);
}

START_TEST(grouped_digits_are_refused_only_among_blanks)
{
    static const struct {
        const char *text;
        bool refused;
    } lines[] = {{"3 1,200", true},       {"1,200 3", true},          {"1,200,4,5\t6\n", true},
                 {"1;2 3,400;5\n", true}, {" 3, 1,200 ,5 \n", false}, {"3 1, 200", false},
                 {"3 1;200", false},      {"3 1,20 1,2000", false},   {"1,200\n3 4\n1,200", false}};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        for (int offset = 0; offset < 70; offset++) {
            lexer lex;
            lex_text(&lex,
                     format_string("%s\n%*s%s", _i ? "7,7" : "7 7", offset, "", lines[i].text),
                     (listener){0});
            REQUIRE(lex.faulty == lines[i].refused, "'%s' at %d", lines[i].text, offset);
            lexer_finish(&lex);
        }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_style_reads_as_the_clean_file, 0, COUNT_OF(styles));
    tcase_add_loop_test(tests, the_writer_matches_printf, 0, COUNT_OF(sizes));
    tcase_add_test(tests, answers_of_every_length_are_written);
    tcase_add_loop_test(tests, long_jumps_are_read_at_every_offset, 0, 4);
    tcase_add_loop_test(tests, a_single_jump_above_n_is_clamped, 0, 3);
    tcase_add_loop_test(tests, the_kernel_takes_commas_and_semicolons, 0, 4);
    tcase_add_test(tests, the_kernel_takes_and_refuses_what_the_strict_loop_does);
    tcase_add_loop_test(tests, grouped_digits_are_refused_only_among_blanks, 0, 2);
}
