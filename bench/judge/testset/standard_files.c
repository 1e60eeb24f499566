#include "bench/judge/testset/standard_files.h"

#include "bench/judge/catalogue/catalogue.h"
#include "support/interrupt.h"

typedef struct standard_file {
    const char *cases;   /* rows of the catalogue; each of their parts is a file */
    const char *purpose; /* with the part's name for %s, or N if it has none */
    bool is_extra;       /* not a core file; these come last */
    bool is_long;        /* it has thousands of cases */
} standard_file;

/* Beyond this, a right program that clears its whole arrays for each case has no time for them. */
enum { MOST_FLOORS_FOR_LONG_FILES = 100000 };

static const standard_file sample_file[] = {{"sample", "the sample"}, {0}};

/* A file holds few enough large cases that even a cubic solution passes it within a second. */
static const standard_file many_case_files[] = {
    {"commonest-traps other-traps tiny", "every case with N <= 3"},
    {"boundaries", "boundaries at N = %s"},
    {"hardest hardest-mirrored hardest-goals", "%s"},
    {"spread-of-answers", "a spread of answers"},
    {"many-short-routes", "a long file of small cases", .is_long = true},
    {"family-spread", "the %s family, large and small in turn"},
    {"many-middling-routes", "a long file of long routes", true, true},
    {"small-queue-goals", "goals that a small queue loses", true},
    {"stretched-diamonds", "diamonds with long jumps", true},
    {0},
};

/* Here each case is a file. */
static const standard_file one_case_files[] = {
    {"commonest-traps", "a small trap"},
    {"boundaries", "a boundary at N = %s"},
    {"hardest", "%s"},
    {"widest-mirrored", "%s, upside down"},
    {"stretched-diamonds", "diamonds with long jumps", true},
    {"small-queue-goals", "a goal that a small queue loses", true},
    {"other-traps", "a small trap", true},
    {0},
};

/* In either dialect a file holds no more floors than its largest case may have, so that one time
 * limit suits both. */
static const standard_file tall_files[] = {
    {"tall", "%s"},
    {"tall-spread", "a size below N = %s"},
    {0},
};

typedef LIST_OF(uint64_t) hash_list;

static bool is_new(hash_list *seen, const lift_case *building)
{
    const uint64_t hash = case_hash(building);
    for (size_t i = 0; i < seen->count; i++)
        if (seen->items[i] == hash)
            return false;
    APPEND(*seen, hash);
    return true;
}

typedef struct file_maker {
    suite_result *suite;
    uint64_t seed;
    bool has_room; /* for more than the core files */
    hash_list seen;
} file_maker;

static void add_files(file_maker *maker, const standard_file *table, uint32_t floors)
{
    suite_result *suite = maker->suite;
    const bool many = dialects[suite->dialect].has_many_cases;
    const size_t first = suite->files.count;
    case_list cases = {0};
    for (const standard_file *row = table; row->cases && (maker->has_room || !row->is_extra);
         row++) {
        if (row->is_long && suite->most_floors > MOST_FLOORS_FOR_LONG_FILES)
            continue;
        const catalogue_query query = {row->cases, maker->seed, NULL, floors};
        const char *name;
        for (size_t part = 0; !is_interrupted() && (name = catalogue_add_part(&cases, query, part));
             part++) {
            const size_t before = suite->files.count;
            const char *description =
                format_string(row->purpose, *name ? name : format_string("%u", floors));
            if (table == tall_files && *name)
                description = format_string("%s, at N = %u", description, floors);
            for (size_t i = 0; i < cases.count; i++) {
                if (!is_new(&maker->seen, &cases.items[i]))
                    continue;
                const suite_file file = {.purpose = description,
                                         .rank = suite->files.count - first};
                if (!many || suite->files.count == before)
                    APPEND(suite->files, file);
                case_list_add(&suite->files.items[suite->files.count - 1].cases, cases.items[i]);
            }
            case_list_clear(&cases);
        }
    }
    case_list_free(&cases);
}

void add_standard_files(suite_result *suite, uint64_t seed, size_t most_files)
{
    file_maker maker = {suite, seed, most_files > CORE_FILES};
    const standard_file *usual =
        dialects[suite->dialect].has_many_cases ? many_case_files : one_case_files;
    add_files(&maker, sample_file, suite->most_floors);
    for (size_t i = 0, done = 0; done < suite->most_floors; i++) {
        const uint32_t floors =
            i < suite->subtasks.count ? suite->subtasks.items[i].floors : suite->most_floors;
        if (done < JUDGE_FLOORS)
            add_files(&maker, usual, smaller(floors, JUDGE_FLOORS));
        if (floors > JUDGE_FLOORS)
            add_files(&maker, tall_files, floors);
        done = floors;
    }
}
