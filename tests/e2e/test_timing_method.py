"""Warm-up, code layouts, the clock and idle workers. Every time here is on the made-up clock."""

import statistics
from collections import defaultdict

from harness import MADE_UP_CLOCK, ROOT, BenchTest

TEMPLATE = """#define _GNU_SOURCE
#include "{root}/tests/solvers/made_up_clock.h"
#include <lift.h>
#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>
{declarations}
static size_t get_bytes(uint32_t floors) {{ return lift_solver_find("queue")->scratch_bytes(floors); }}
static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch) {{
    lift_solver_find("queue")->solve(cases, count, answers, scratch);
    {statements}
}}
const lift_solver lift_plugin = {{LIFT_ABI, "mine", "", 0, get_bytes, solve}};
"""
SMALL_RUN = "--n", 20, "--batch", 2, "--family", "wide", "--cases", 400, "--time", 0
START_CHILD = "static pid_t child; if (!child && !(child = fork())) pause();"
IDLE_THREAD = "static void *idle(void *unused) { pause(); return unused; }"
START_THREAD = "static pthread_t thread; if (!thread) pthread_create(&thread, NULL, idle, NULL);"


class MethodTest(BenchTest):
    def write_plugin(self, name, statements, declarations=""):
        source = TEMPLATE.format(root=ROOT, statements=statements, declarations=declarations)
        return f"{name}={self.write(f'{name}.c', source)}"

    def time_plugins(self, *plugins, arguments=(), env=None, **options):
        words = [word for plugin in plugins for word in ("--plugin", plugin)]
        baseline = ("--baseline" if len(plugins) > 1 else "--solver"), plugins[0].split("=")[0]
        environment = {**MADE_UP_CLOCK, **(env or {})}
        return self.document(*words, *baseline, *SMALL_RUN, *arguments, env=environment, **options)

    def get_median_times(self, *plugins, **options):
        rows = self.time_plugins(*plugins, **options)["benchmarks"]
        return [round(statistics.median(row["samples"]), -2) for row in rows]


class WarmUp(MethodTest):
    # The file says which process made the last call.
    COLD_START = """FILE *file = fopen("last", "r+"); pid_t last = 0, own = getpid();
        fread(&last, sizeof last, 1, file); rewind(file); fwrite(&own, sizeof own, 1, file); fclose(file);
        spend(%d * count + (last != own) * 50000);"""

    def test_the_first_call_after_another_process_is_not_timed(self):
        self.write("last", "")
        plugins = self.write_plugin("a", self.COLD_START % 1000), self.write_plugin("b", self.COLD_START % 1000)
        for row in self.time_plugins(*plugins)["benchmarks"]:
            self.assertEqual(set(row["samples"]), {1000})

    def test_a_large_batch_is_warmed_up_in_every_slice(self):
        plugins = self.write_plugin("a", self.COLD_START % 1), self.write_plugin("b", self.COLD_START % 1)
        self.write("last", "")
        for row in self.time_plugins(*plugins, arguments=("--batch", 10000, "--cases", "3e5"))["benchmarks"]:
            self.assertEqual(set(row["samples"]), {1})

    def test_a_wrong_answer_in_the_warm_up_is_a_finding(self):
        plugin = self.write_plugin("a", "static int calls; answers[0] += calls++ == 0;")
        result = self.time_plugins(plugin, arguments=("--shrink-time", 0), code=1)
        self.assertEqual(result["failures"][0]["verdict"], "WA")


class Clock(MethodTest):
    PREEMPTED = "spend(1000 * count); spend_off_cpu(3000 * count);"

    def test_time_that_another_process_used_is_subtracted(self):
        self.assertEqual(self.get_median_times(self.write_plugin("a", self.PREEMPTED)), [1000])

    def test_time_that_the_solvers_own_tasks_may_have_used_counts_for_every_solver(self):
        plain = self.write_plugin("plain", self.PREEMPTED)
        for start in START_CHILD, START_THREAD, "usleep(1000);":
            with self.subTest(start):
                parallel = self.write_plugin("parallel", start + self.PREEMPTED, IDLE_THREAD)
                self.assertEqual(self.get_median_times(plain, parallel), [4000, 4000])

    def test_a_coarse_cpu_clock_is_not_trusted(self):
        plugin = self.write_plugin("a", self.PREEMPTED)
        self.assertEqual(self.get_median_times(plugin, env={"COARSE_CPU_CLOCK": "1"}), [4000])

    def test_a_solver_with_threads_is_stopped_while_another_runs(self):
        write_pid = 'FILE *file = fopen("pid", "w"); fprintf(file, "%d", getpid()); fclose(file);'
        print_state = """FILE *file = fopen("pid", "r"); char path[64], state; int pid = 0;
            fscanf(file, "%d", &pid); fclose(file); sprintf(path, "/proc/%d/stat", pid);
            if (!(file = fopen(path, "r"))) return;
            fscanf(file, "%*d (bench worker) %c", &state); fclose(file); printf("state=%c\\n", state);"""
        self.write("pid", "")
        threaded = self.write_plugin("a", START_THREAD + write_pid, IDLE_THREAD)
        plugins = "--plugin", threaded, "--plugin", self.write_plugin("b", print_state)
        printed = self.bench(*plugins, "--baseline", "a", *SMALL_RUN).stderr.split()
        self.assertEqual({word for word in printed if word.startswith("state=")}, {"state=T"})


class Layouts(MethodTest):
    def test_each_function_moves_evenly_and_keeps_its_alignment(self):
        declarations = "\n".join(
            f"__attribute__((aligned({size}), noipa)) static int align{size}(void) {{ return {size}; }}"
            for size in (64, 32)
        )
        declarations += "\n__attribute__((aligned(16), noipa)) static int align16(void) { return 16; }"
        statements = "".join(
            f'printf("offset {size} %d %zu\\n", getpid(), (size_t)align{size} % 128);' for size in (16, 32, 64)
        )
        done = self.bench("--plugin", self.write_plugin("a", statements, declarations), "--solver", "a", *SMALL_RUN)
        offsets = defaultdict(set)
        for line in done.stderr.splitlines():
            if line.startswith("offset "):
                offsets[int(line.split()[1])].add(int(line.split()[3]))
        self.assertEqual(offsets, {size: set(range(0, 128, size)) for size in (16, 32, 64)})

    def test_moving_the_code_does_not_fail_the_gate(self):
        """One offset in a cache line is 40% slower than the other three."""
        cost = "spend(count * ((size_t)get_marker % 64 == 16 ? 1400 : 1000));"
        functions = """__attribute__((aligned(16), noipa, used)) static void pad(void) { __asm__(".skip %d"); }
            __attribute__((aligned(16), noipa)) static void get_marker(void) {}"""
        old, new = (self.write_plugin(name, cost, functions % size) for name, size in [("old", 4), ("new", 20)])
        result = self.time_plugins(old, new, arguments=("--threshold", 1))
        row = result["benchmarks"][1]
        self.assertEqual((row["real_time"], row["verdict"]), (1100, "same"))
        self.assertEqual((row["best_layout_time"], row["worst_layout_time"]), (1000, 1400))
        self.assertEqual([solver["layouts"] for solver in result["solvers"]], [8, 8])

    def test_each_case_of_a_short_input_has_equal_weight(self):
        floors = 70000
        self.write("cases.txt", "".join(f"{floors} {start} {start}\n{'1 ' * floors}\n" for start in range(1, 6)))
        plugin = self.write_plugin("a", "spend(cases->from == 0 ? 6000000 : 1000000);")
        result = self.document("--plugin", plugin, "--solver", "a", "--input", "cases.txt", env=MADE_UP_CLOCK)
        self.assertEqual(round(result["benchmarks"][0]["real_time"], -3), 2000000)

    def test_a_prebuilt_library_has_one_layout_and_the_result_says_so(self):
        printed = self.bench("--plugin", self.wrapper("a.so"), "--solver", "wrapper", *SMALL_RUN).stdout
        self.assertIn("wrapper is a prebuilt shared object, so it was timed in one code layout", printed)


class Wording(MethodTest):
    def test_the_last_line_names_the_size_the_batch_size_and_the_rows_that_failed(self):
        plugins = "--plugin", "old=" + self.wrapper("old.so"), "--plugin", "new=" + self.wrapper("new.so", COST=1200)
        done = self.bench(*plugins, "--baseline", "old", "--threshold", 5, *SMALL_RUN, env=MADE_UP_CLOCK, code=1)
        self.assertIn("(new, geometric mean; new/wide/20); N = 20, batch size 2;", done.stdout.splitlines()[-1])

    def test_the_error_column_ignores_drift_that_all_solvers_share(self):
        drift = "spend(count * (1000 + 500 * ((size_t)scratch / 64 % 8)));"
        plugins = "--plugin", self.write_plugin("a", drift), "--plugin", self.write_plugin("b", drift)
        printed = self.bench(*plugins, "--baseline", "a", *SMALL_RUN, env=MADE_UP_CLOCK).stdout
        self.assertRegex(printed, r"(?m)^wide .* \+/-1%$")


class Headers(MethodTest):
    def test_a_shared_system_include_path_is_rejected(self):
        for tree in ".", "old":
            source = "#include <cost.h>\n" + TEMPLATE.format(root=ROOT, statements="", declarations="")
            self.write(f"{tree}/a.c", source)
            self.write(f"{tree}/include/cost.h", "#define COST 1\n")
        for environment in {"CFLAGS": "-isystem include"}, {"C_INCLUDE_PATH": str(self.folder / "include")}:
            self.refuses("its own tree has old/include/cost.h", "--plugin", "old/a.c", env=environment)
