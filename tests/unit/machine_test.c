/* The limits of control groups, on made-up trees. */
#include "support/files.h"
#include "support/machine.h"
#include "unit.h"

#include <math.h>

typedef struct tree {
    const char *membership;
    const char *files[6][2]; /* below /sys/fs/cgroup */
    cgroup_limits expected;
} tree;

static const tree trees[] = {
    {"", {{NULL}}, {INFINITY, INFINITY}},
    {"0::/a\n", {{"a/cpu.max", "max 100000\n"}, {"a/memory.max", "max\n"}}, {INFINITY, INFINITY}},
    {"0::/\n", {{"cpu.max", "5000 100000\n"}}, {1, INFINITY}},
    /* The tightest group counts, wherever it is on the way up. */
    {"0::/a/b:c/d\n",
     {{"a/cpu.max", "800000 100000\n"},
      {"a/b:c/cpu.max", "125000 50000\n"},
      {"a/b:c/d/cpu.max", "max 100000\n"},
      {"a/b/cpu.max", "1000 100000\n"}},
     {3, INFINITY}},
    {"5:cpuset:/other\n4:cpuacct,cpu:/job\n0::/\n",
     {{"cpu/cpu.cfs_quota_us", "-1\n"},
      {"cpu/cpu.cfs_period_us", "100000\n"},
      {"cpu/job/cpu.cfs_quota_us", "200000\n"},
      {"cpu/job/cpu.cfs_period_us", "100000\n"}},
     {2, INFINITY}},
    /* A container sees its own group at the root, though it is told the host's name for it. */
    {"4:cpu,cpuacct:/docker/1f\n",
     {{"cpu/cpu.cfs_quota_us", "400000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}},
     {4, INFINITY}},
    /* Cached files are free, but shared memory is not. */
    {"0::/a/b\n",
     {{"a/memory.max", "1000\n"},
      {"a/memory.current", "990\n"},
      {"a/memory.stat", "anon 90\nfile 900\nshmem 100\ninactive_file 200\nactive_file 600\n"},
      {"a/b/memory.max", "2000\n"}},
     {INFINITY, 810}},
    {"3:memory:/a\n",
     {{"memory/a/memory.limit_in_bytes", "1000\n"},
      {"memory/a/memory.usage_in_bytes", "990\n"},
      {"memory/a/memory.stat", "cache 3\ninactive_file 1\nactive_file 2\ntotal_inactive_file "
                               "200\ntotal_active_file 600\n"}},
     {INFINITY, 810}},
    /* The counts are not taken at one moment. */
    {"0::/\n",
     {{"memory.max", "1000\n"},
      {"memory.current", "100\n"},
      {"memory.stat", "anon 0\nactive_file 300\n"}},
     {INFINITY, 1000}},
};

static void put(const char *path, const char *text)
{
    error err;
    ck_assert(
        directory_create(format_string("%.*s", (int)(path_basename(path) - path - 1), path), &err));
    ck_assert(file_write(path, text, &err));
}

START_TEST(control_groups_limit_cores_and_memory)
{
    const tree *made = &trees[_i];
    error err;
    const char *root = directory_create_temporary(&err);
    ck_assert(root);
    put(path_join(root, "proc/self/cgroup"), made->membership);
    for (size_t i = 0; made->files[i][0]; i++)
        put(format_string("%s/sys/fs/cgroup/%s", root, made->files[i][0]), made->files[i][1]);
    const cgroup_limits found = read_cgroup_limits(root);
    directory_remove(root);
    ck_assert_double_eq(found.cores, made->expected.cores);
    ck_assert_double_eq(found.free_bytes, made->expected.free_bytes);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, control_groups_limit_cores_and_memory, 0, COUNT_OF(trees));
}
