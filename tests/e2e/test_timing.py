import json
import os
import statistics
from collections import defaultdict

from harness import MADE_UP_CLOCK, ROOT, BenchTest, answers_to, cases_in, levels_before_goal, wrong_solver

HABITS = f"{ROOT}/tests/solvers/habits.c,CFLAGS=-D_GNU_SOURCE"


def hash_case(floors, start, goal, jumps):
    """As tests/solvers/habits.c prints it."""
    value = (start - 1) * 1000003 + goal - 1
    for jump in jumps:
        value = (value + jump + 1) * 0x9E3779B97F4A7C15 % 2**64
    return f"{value:x}"


class Timing(BenchTest):
    def test_the_main_command_fits_one_screen(self):
        lines = self.bench("--cases", 900).stdout.splitlines()
        self.assertLessEqual(len(lines), 22)
        self.assertLessEqual(max(map(len, lines[:13])), 100)
        self.assertRegex(lines[-1], "^PASS: 900 cases, 0 mismatches, seed 1, digest [0-9a-f]{16}$")

    def test_the_digest_depends_on_the_cases_alone(self):
        run = ("--n", "7,200", "--cases", 30000)
        ways = [("--threads", 1, "--solver", "textbook"), ("--batch", 333, "--solver", "queue,lanes")]
        ways += [("--isa", isa["name"], "--solver", "auto") for isa in self.document("list")["isas"]]
        digests = {self.document(*run, *way)["digest"] for way in ways}
        self.assertEqual(digests, {"e59e0675236b43fb"})
        self.assertNotIn(self.document(*run, "--seed", 2, "--solver", "auto")["digest"], digests)

    def test_rows_have_google_benchmarks_keys_and_intervals(self):
        result = self.document("--cases", 2000, "--family", "wide")
        self.assertEqual((result["schema"], result["cases"], result["mismatches"]), (1, 2000, 0))
        self.assertLessEqual({"cpu", "compiler", "flags", "isa", "version"}, set(result["context"]))
        self.assertEqual(len(result["benchmarks"]), 8)
        for row in result["benchmarks"]:
            self.assertEqual((row["name"], row["time_unit"]), (f"{row['solver']}/wide/200", "ns"))
            self.assertTrue(0 < row["real_time_low"] <= row["real_time"] <= row["real_time_high"])
            self.assertTrue(row["speedup_low"] <= row["speedup"] <= row["speedup_high"])
            self.assertTrue(row["iterations"] > 0 and row["cpu_time"] > 0 and row["scratch_bytes"] > 0)

    def test_large_cases_are_certified_and_say_so(self):
        printed = self.bench("--n", 2000, "--cases", 9).stdout
        for expected in "Every answer was certified", "bellman-ford was skipped":
            self.assertIn(expected, printed)

    def test_large_sizes_have_intervals_and_keep_their_digests(self):
        for options, digest in (("--n", "5e6", "--cases", 2, "--family", "wide,trap"), "703e8b0b5dd51e81"), (("--n", 190000, "--family", "edge,wide"), "2696e953a62e9d32"):
            result = self.document(*options, "--time", 0, "--solver", "auto,textbook")
            self.assertEqual(result["digest"], digest)
            for row in result["benchmarks"]:
                self.assertLessEqual(row["real_time_low"], row["real_time"])
                self.assertAlmostEqual(row["real_time"] / statistics.mean(row["samples"]), 1, places=4)

    def test_each_row_has_the_work_of_a_plain_search(self):
        for floors in 50, 5000:
            run = ("--n", floors, "--family", "wide", "--cases", 20)
            searches = [levels_before_goal(*case) for case in cases_in(self.bench("gen", *run).stdout)]
            row, = self.document(*run, "--solver", "auto")["benchmarks"]
            self.assertAlmostEqual(row["levels"], statistics.mean(map(len, searches)))
            self.assertAlmostEqual(row["visited_floors"], statistics.mean(sum(map(len, levels)) for levels in searches))
            self.assertAlmostEqual(row["time_per_visited_floor"] * row["visited_floors"] / row["real_time"], 1, places=4)

    def test_an_input_of_mixed_sizes_has_rows_by_size(self):
        self.write("a.in", self.bench("gen", "--n", "30,1e5", "--cases", 2).stdout)
        rows = self.document("--input", "a.in", "--solver", "queue", "--time", 0)["benchmarks"]
        self.assertEqual([(row["n"], row["real_time_low"] is not None) for row in rows], [(30, True), (100000, True)])
        self.write("a.in", self.bench("gen", "--n", ",".join(map(str, range(5, 120))), "--cases", 1).stdout)
        self.assertEqual([(group["n"], group["cases"]) for group in self.document("--input", "a.in", "--solver", "auto", "--time", 0)["families"]],
                         [(10, 6), (100, 90), (119, 19)])

    def test_a_range_sweeps_sizes_and_fits_growth(self):
        result = self.document("--n", "100..1e4", "--family", "snake", "--solver", "queue", "--cases", 20, "--time", 0)
        self.assertEqual([row["n"] for row in result["benchmarks"]], [100, 1000, 10000])
        self.assertEqual([(fit["solver"], fit["family"]) for fit in result["growth"]], [("queue", "snake")])

    def test_input_replaces_the_generated_cases(self):
        self.write("mine.in", self.bench("gen", "--cases", 500).stdout)
        quick = "--solver", "auto", "--time", 0
        mine, generated = self.document("--input", "mine.in", *quick), self.document("--cases", 500, *quick)
        self.assertEqual((mine["cases"], mine["digest"]), (500, generated["digest"]))
        self.write("two.in", "2 1 3\n1 1\n" + 2 * self.read("mine.in"))
        self.assertRegex("\n".join(self.document("--input", "two.in", *quick)["notes"]), r"two.in:\d+: .*\ntwo.in: left out 1 case")
        self.refuses("nothing was checked", "--input", self.write("none.in", "0\n"))

    def test_each_input_has_rows_of_its_own_beside_the_families(self):
        def rows(*words, **options):
            result = self.document(*words, "--solver", "auto,textbook", "--time", 0, **options)
            return [(group["family"], group["n"], group["cases"]) for group in result["families"]], result

        for name, floors, cases in ("a.in", 200, 3), ("b.in", 200, 4), ("more/a.in", 9, 5), ("wide", 200, 6):
            self.write(name, self.bench("gen", "--n", floors, "--cases", cases).stdout)
        self.assertEqual(rows("--input", "a.in", "--input", "b.in", "--input", "a.in")[0], [("a.in", 200, 3), ("b.in", 200, 4)])
        self.assertEqual(rows("--input", "a.in", "--input", "more")[0], [("more/a.in", 9, 5), ("./a.in", 200, 3)])
        beside = "--input", "wide", "--input", "-", "--family", "wide"
        groups, result = rows(*beside, "--cases", 7, text=self.read("b.in"))
        self.assertEqual(groups, [("./wide", 200, 6), ("stdin", 200, 4), ("wide", 200, 7)])
        for row in result["benchmarks"]:
            row.update(real_time=100, samples=[100] * len(row["samples"]))
        self.write("old.json", json.dumps(result))
        for text, code, message in ("b.in", 0, "PASS: none of 3 rows"), ("a.in", 2, "the input digest"):
            new = rows(*beside, "--cases", 8, text=self.read(text))[1]
            for row in new["benchmarks"]:
                row.update(real_time=100, samples=[100] * len(row["samples"]))
            done = self.bench("compare", "old.json", self.write("new.json", json.dumps(new)), code=code)
            self.assertIn(message, done.stdout + done.stderr)
        self.assertIn("none.in contains no case.", rows("--input", "a.in", "--input", self.write("none.in", "0\n"))[1]["notes"])

    def test_instruction_sets_stand_side_by_side(self):
        isas = [isa["name"] for isa in self.document("list")["isas"]]
        several = "--cases", 9, "--family", "wide", "--isa", ",".join(isas)
        result = self.document(*several, "--solver", "queue,auto", "--baseline", "auto@scalar")
        self.assertEqual([row["solver"] for row in result["benchmarks"]], ["queue", *(f"auto@{isa}" for isa in isas)])
        self.assertEqual(self.document(*several, "--solver", "auto", "--baseline", "auto")["baseline"], "auto@scalar")
        self.refuses("none of these solvers", *several, "--solver", "queue")

    def test_a_baseline_plugin_may_be_named_after_an_instruction_set(self):
        plugins = "--plugin", "mine@scalar=" + self.wrapper("a.so"), "--plugin", "mine@wide=a.so"
        self.assertEqual(self.document(*plugins, "--baseline", "mine@scalar", "--cases", 9)["baseline"], "mine@scalar")

    def test_a_solver_that_nobody_named_may_have_no_case(self):
        result = self.document("--n", 3000, "--cases", 5, "--family", "edge", "--baseline", "textbook")
        self.assertIn({"solver": "sweep", "cases": 0, "optional": True}.items(), [{key: row.get(key) for key in ("solver", "cases", "optional")}.items() for row in result["solvers"]])
        self.assertNotIn("Verdicts are missing", self.bench("merge", self.write("a.json", json.dumps(result))).stdout)

    def test_a_mismatch_shows_the_case_both_answers_and_a_command(self):
        failure, = self.document("--plugin", wrong_solver("roof_excluded"), "--cases", 900, code=1)["failures"]
        self.assertEqual(failure["expected"], answers_to(failure["counterexample"]))
        self.assertEqual(failure["printed"], "-1\n")
        again = self.bench(*failure["rerun"].split()[1:], code=1).stdout
        self.assertIn("Input:\n" + failure["counterexample"], again)

    def test_a_crash_or_a_hang_is_a_finding(self):
        for fault, verdict in ("exits", "RE"), ("spins_on_zero", "TLE"):
            result = self.document("--plugin", wrong_solver(fault), "--cases", 90, "--timeout", 0.3,
                                   "--solver", "auto", "--shrink-time", 0, code=1)
            self.assertEqual([f["verdict"] for f in result["failures"]], [verdict])
            self.assertEqual(result["cases"], 90)


class Processes(BenchTest):
    def calls(self, *words, **options):
        """The result, and for each process the cases of each of its calls."""
        done = self.bench("--plugin", HABITS, "--baseline", "habits", "--solver", "auto", *words, "--format", "json", **options)
        processes = defaultdict(list)
        for _, process, cores, *cases in (line.split() for line in done.stderr.splitlines() if line.startswith("call ")):
            processes[process].append(cases)
            self.assertEqual(int(cores), len(os.sched_getaffinity(0)))
        for calls in processes.values():
            cases = [case for call in calls for case in call]
            self.assertEqual(len(cases), len(set(cases)))
        return json.loads(done.stdout), [calls for calls in processes.values() if len(calls) > 1]  # one call is for its memory

    def test_every_case_is_timed_and_no_process_sees_one_twice(self):
        self.write("a.in", self.bench("gen", "--family", "wide", "--cases", 200).stdout)
        for cases, *words in (7001, "--cases", 7001, "--family", "wide"), (3, "--n", "1e5", "--cases", 3, "--family", "wide"), (200, "--input", "a.in"):
            result, processes = self.calls(*words, "--time", 0)
            self.assertEqual(len(result["benchmarks"][0]["samples"]), len(processes))
            self.assertGreaterEqual(len(processes), 5)
            generated = self.bench("gen", *words).stdout if "--cases" in words else self.read("a.in")
            expected = {hash_case(*case) for case in cases_in(generated)}
            self.assertEqual(len(expected), cases)
            self.assertLess(expected, {case for calls in processes for call in calls for case in call})
            self.assertTrue(all(expected.isdisjoint(calls[0]) for calls in processes))  # the warm-up has other cases

    def test_the_batch_goes_by_the_size_alone_unless_it_is_given(self):
        for batch, *words in (75, "--cases", 150), (75, "--cases", 30000), (1, "--n", "1e5", "--cases", 400), (1, "--n", "1e5"), (7, "--batch", 7, "--cases", 70):
            result, processes = self.calls(*words, "--family", "uniform", "--time", 0)
            self.assertEqual({len(call) for _, *timed in processes for call in timed}, {batch})
            self.assertEqual(result["families"][0]["batch"], batch)
        self.assertIn("70 cases, batch size 7", self.bench("merge", self.write("a.json", json.dumps(result))).stdout)

    def test_a_pool_that_starts_with_the_plugin_is_timed_and_weighed(self):
        done = self.bench("--cases", 1, "--family", "wide", "--solver", "habits", "--plugin", HABITS + " -DPOOL -pthread", "--format", "json")
        result = json.loads(done.stdout)
        row, = result["benchmarks"]
        self.assertIn("pool ready", done.stderr)
        self.assertTrue(row["cpu_time"] > 1.9e6 and row["own_bytes"] > 7 << 20, row)
        self.assertIn("-DPOOL", result["solvers"][0]["flags"])
        self.assertRegex(self.bench("merge", self.write("a.json", done.stdout), "--details").stdout, r"time +95% interval +CPU time")


class Gate(BenchTest):
    """On a made-up clock, where the old solver takes 1000 ns a case."""

    def gate(self, cost, *words, code, baseline="old"):
        plugins = ("--plugin", "old=" + self.wrapper("old.so"), "--plugin", "new=" + self.wrapper("new.so", COST=cost))
        return self.document(*plugins, "--baseline", baseline, "--threshold", 5, "--time", "1e5", "--n", 20, "--batch", 2,
                             "--family", "wide", "--cases", 400, *words, env=MADE_UP_CLOCK, code=code)

    def test_a_time_is_what_the_calls_took(self):
        old, new = self.gate(1040, code=0)["benchmarks"]
        self.assertEqual((set(old["samples"]), set(new["samples"]), new["verdict"]), ({1000}, {1040}, "acceptable"))
        self.assertEqual(self.gate(1060, code=1)["benchmarks"][1]["verdict"], "SLOWER")
        self.assertEqual(self.gate(1060, code=0, baseline="new")["benchmarks"][1]["verdict"], "faster")
        self.refuses("unknown solver 'older'", "--plugin", "new.so", "--baseline", "older")

    def test_a_stall_in_every_thousandth_call_counts_however_few_the_cases(self):
        result = self.gate("1000+(calls%1000==0)*100000", code=1)
        samples = [round(sample) for sample in result["benchmarks"][1]["samples"]]
        self.assertEqual((set(samples), statistics.median(samples)), ({1000, 1100}, 1100))  # some fall in a warm-up
        self.assertEqual((result["cases"], result["notes"]), (400, []))
        self.assertIn("can miss a rarer stall", self.gate(1000, "--time", 0, code=0)["notes"][0])

    def test_the_case_of_a_stall_is_saved(self):
        result = self.gate("cases[i].from==7?9000:1000", "--slowest", code=1)
        self.assertEqual(cases_in(self.read(result["solvers"][1]["slowest"]))[0][1], 8)


class Plugins(BenchTest):
    def test_the_example_joins_from_source(self):
        for command in ("--cases", 90), ("fuzz", "--cases", 500):
            result = self.document(*command, "--solver", "example", "--plugin", ROOT / "examples/plugin.c")
            self.assertEqual([(row["solver"], row["cases"]) for row in result["solvers"]], [("example", command[-1])])

    def test_what_a_plugin_prints_stays_out_of_the_results(self):
        done = self.bench("--cases", 9, "--plugin", self.wrapper("a.so", CHATTER='"hello"'), "--format", "json")
        self.assertIn("hello", done.stderr)
        self.assertEqual(json.loads(done.stdout)["cases"], 9)

    def test_unusable_plugins_get_their_cause(self):
        crash = "#include <stdlib.h>\n__attribute__((constructor)) void f(void) { abort(); }"
        for message, plugin in {
            "lacks the symbol lift_plugin": self.write("empty.c", "int other;"),
            "(?s)does not compile.*oops": self.write("broken.c", "oops"),
            "while it was being loaded": self.write("crash.c", crash),
            "cannot load": self.write("text.so", "text"),
            "cannot read": "missing.so",
            "ABI 7": self.wrapper("abi.so", ABI=7),
            "'auto' is taken": self.wrapper("clash.so", NAME='"auto"'),
            "was not checked": self.wrapper("small.so", MOST_FLOORS=100),
        }.items():
            self.refuses(message, "--cases", 9, "--plugin", plugin)
        self.refuses("set TMPDIR", "--plugin", "empty.c", env={"TMPDIR": "/dev/null"})
        self.refuses("cannot find 'no-such-cc'", "--plugin", "empty.c", env={"CC": "no-such-cc"})
