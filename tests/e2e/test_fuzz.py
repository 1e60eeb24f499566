import re

from harness import BENCH, MADE_UP_CLOCK, ROOT, BenchTest, answers_to, cases_in, wrong_solver

FAULTS = [line.split() for line in (ROOT / "tests/solvers/faults.txt").read_text().splitlines()
          if not line.startswith("#")]


class Fuzz(BenchTest):
    def test_each_wrong_solver_is_caught_and_shrunk(self):
        self.assertGreaterEqual(len(FAULTS), 20)
        for fault, verdict, fewest in FAULTS:
            with self.subTest(fault):
                result = self.document("fuzz", "--plugin", wrong_solver(fault), "--solver", fault, "--seed", 1,
                                       "--cases", 50000, "--shrink-time", 1000, *["--timeout", 0.05] * (verdict == "TLE"), code=1)
                failure, = result["failures"]
                floors = sum(case[0] for case in cases_in(failure["counterexample"]))
                self.assertEqual((failure["solver"], failure["verdict"]), (fault, verdict))
                self.assertEqual(floors, int(fewest))
                self.assertEqual(self.read(failure["saved"]), failure["counterexample"])
                self.assertEqual(self.read(failure["saved"][:-2] + "out"), answers_to(failure["counterexample"]))

    def test_a_plugin_meets_the_catalogue_however_few_the_cases(self):
        self.bench("fuzz", "--plugin", wrong_solver("distance_in_int8"), "--seed", 1, "--cases", 1, "--shrink-time", 0, code=1)

    def test_the_seed_comes_first_and_names_the_run(self):
        first = self.bench("fuzz", "--cases", 3000).stdout.splitlines()
        self.assertRegex(first[0], r"^seed \d+$")
        again = self.bench("fuzz", "--cases", 3000, "--seed", first[0].split()[1], "--threads", 1)
        self.assertEqual(again.stdout.splitlines()[-1], first[-1])

    def test_saved_failures_replay_from_their_folder(self):
        plugin = ("--plugin", wrong_solver("stack_for_queue"), "--seed", 1, "--time", 1000)
        self.bench("fuzz", *plugin, "--out", "my finds", code=1)
        self.assertEqual(len(list((self.folder / "my finds").iterdir())), 2)
        self.bench("fuzz", *plugin, "--cases", 0, "my finds", code=1)
        self.assertEqual(self.document("fuzz", "--cases", 0, "my finds")["cases"], 1)

    def test_a_pass_claims_no_size_that_every_solver_skipped(self):
        self.write("tall.in", self.bench("gen", "--n", "5,3000", "--cases", 1).stdout)
        self.assertLess(self.document("fuzz", "--solver", "sweep", "--cases", 0, "tall.in")["largest_n"], 3000)

    def test_a_failure_that_cannot_be_saved_is_still_reported(self):
        self.write("failures", "a file in the folder's place")
        result = self.document("fuzz", "--plugin", wrong_solver("roof_excluded"), code=1)
        self.assertIn("counterexample", result["failures"][0])
        self.assertIn("cannot create the directory", " ".join(result["notes"]))

    def test_slowest_climbs_to_a_shape_that_no_family_makes(self):
        plugins = ("--plugin", ROOT / "tests/solvers/uneven.c", "--plugin", self.wrapper("even.so"), "--baseline", "wrapper")
        for seed in 1, 2, 3:
            result = self.document("fuzz", "--slowest", *plugins, "--n", 32, "--cases", 3000, "--seed", seed, "--out", seed, env=MADE_UP_CLOCK)
            found, = (self.folder / str(seed)).iterdir()
            self.assertGreaterEqual(sum(int(k) == 1 + i**3 % 37 % 3 for i, k in enumerate(found.read_text().split()[3:35])), 20)
            self.assertRegex(" ".join(result["notes"]), f"bench .*uneven.c.* --input {seed}/{found.name}")

    def test_slowest_fails_on_a_wrong_answer_or_at_a_gate(self):
        search = ("fuzz", "--slowest", "--cases", 0, "--n", 20, "--shrink-time", 0)
        self.bench(*search, "--plugin", wrong_solver("stack_for_queue"), code=1)
        self.bench(*search, "--plugin", self.wrapper("slow.so"), "--threshold", 100, "--time", 1000, env=MADE_UP_CLOCK, code=1)
        self.refuses("needs --slowest", "fuzz", "--threshold", 5)

    def test_exhaustive(self):
        self.assertEqual(self.document("fuzz", "--exhaustive", 3)["cases"], 614)
        self.bench("fuzz", "--exhaustive", 3, "--plugin", wrong_solver("bounded_by_goal"), code=1)
        self.refuses(r"has \d+ cases.*--shard", "fuzz", "--exhaustive", 10)
        self.refuses("no cluster", "fuzz", "--exhaustive", 40)
        self.assertGreater(self.document("fuzz", "--exhaustive", 10, "--shard", "3/1e7")["cases"], 0)

    def test_an_interrupt_leaves_no_process_and_no_partial_report(self):
        self.bench("fuzz", "--cases", 9, "--html", "page.html")
        process = self.start("fuzz", "--time", 100, "--html", "page.html", "--plugin", ROOT / "examples/plugin.c")
        self.assertRegex(process.stdout.readline(), "^seed")
        self.interrupt(process, once=lambda: len(self.processes()) > 1)
        self.assertRegex(self.read("page.html"), "(?s)UNFINISHED.*</html>")

    def test_an_interrupt_while_shrinking_keeps_the_failing_input(self):
        plugin = ("--plugin", wrong_solver("distance_in_int16"))
        process = self.start("fuzz", "--time", 100, "--shrink-time", 100, *plugin)
        printed = self.interrupt(process, once=lambda: list(self.folder.glob("failures/*.in")))
        self.assertIn("Saved as", printed)
        self.bench("fuzz", "--cases", 0, "--shrink-time", 0, *plugin, "failures", code=1)

    def test_the_slurm_example_takes_a_job_id_with_a_cluster(self):
        example, = re.findall(r"```bash\n(job=.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)
        sbatch = 'sbatch() { if [ "$1" = --parsable ]; then echo "42;north"; else echo "$1"; fi; }\n'
        self.assertEqual(self.run_program("bash", "-c", sbatch + example).stdout, "--dependency=afterany:42\n")


class SourcePlugins(BenchTest):
    FUZZ = ("fuzz", "--seed", 1, "--cases", 20000, "--solver", "careless")
    EXAMPLE = ("fuzz", "--cases", 500, "--plugin", ROOT / "examples/plugin.c")

    def failure(self, fault, *words, shrink=0):
        """The finding for a fault of careless.c, once its rerun line has given the same one."""
        failure, = self.document(*words, "--plugin", ROOT / "tests/solvers/careless.c", "--shrink-time", shrink,
                                 env={"CFLAGS": f"-g -DFAULT={fault}"}, code=1)["failures"]
        path = f"{BENCH.parent}:{self.environment['PATH']}"
        again = self.run_program("sh", "-c", failure["rerun"] + " --shrink-time 0", env={"PATH": path}, code=1)
        self.assertIn(failure["cause"], " ".join(again.stdout.split()))
        return failure

    def test_an_answer_cached_by_address_is_found_shrunk_and_replayed(self):
        failure = self.failure("caches_by_address", *self.FUZZ, shrink=1000)
        self.assertEqual((failure["verdict"], [case[0] for case in cases_in(failure["counterexample"])]), ("WA", [2]))
        self.assertIn("in a second call", failure["cause"])

    def test_the_sanitizers_watch_a_plugins_own_memory_and_arithmetic(self):
        for fault, report in (("past_static_array", "(?s)global-buffer-overflow.*careless.c:.*marks"),
                              ("past_heap_block", "heap-buffer-overflow|insufficient space"),
                              ("overflows", "signed integer overflow")):
            with self.subTest(fault):
                failure = self.failure(fault, *self.FUZZ)
                self.assertEqual(failure["verdict"], "UB")
                self.assertRegex(failure["messages"], report)
        self.assertEqual(self.failure("overflows", "fuzz", "--exhaustive", 6, "--solver", "careless")["verdict"], "UB")

    def test_a_crash_shows_its_message_and_the_rerun_line_keeps_the_settings(self):
        failure = self.failure("asserts", "--n", 7, "--cases", 9, "--timeout", 7)
        self.assertEqual(failure["verdict"], "RE")
        self.assertIn("floors != 7", failure["messages"])
        self.assertRegex(failure["rerun"], "CFLAGS='-g -DFAULT=asserts' bench fuzz .*--timeout 7 ")

    def test_a_crash_or_a_hang_in_scratch_bytes_is_a_finding(self):
        for fault, verdict in ("scratch_crashes", "RE"), ("scratch_crashes_always", "RE"), ("scratch_hangs", "TLE"):
            for command in self.FUZZ, ("--cases", 9):
                with self.subTest(fault, command=command):
                    failure = self.failure(fault, *command, "--timeout", 0.05)
                    self.assertEqual(failure["verdict"], verdict)
                    self.assertIn("in scratch_bytes", failure["cause"])

    def test_a_right_plugin_may_throw_and_keep_memory(self):
        self.write("mine.cpp", """#include <lift.h>
            #include <vector>
            static void solve(const lift_case *cases, size_t count, int32_t *answers, void *) {
                static std::vector<int> history;
                for (size_t i = 0; i < count; i++)
                    try { throw lift_solve(cases[i].k, cases[i].floors, cases[i].from, cases[i].to); }
                    catch (int presses) { history.push_back(answers[i] = presses); }
            }
            const lift_solver lift_plugin = {LIFT_ABI, "mine", "", 0, [](uint32_t) { return size_t{0}; }, solve};""")
        self.assertIn("mine also with AddressSanitizer", self.document("fuzz", "--cases", 500, "--plugin", "mine.cpp")["coverage"])


class Search(BenchTest):
    def plugin(self, slip):
        """A right solver but for `slip`, which stands on line 6."""
        self.write("mine.c", f"""#include <lift.h>
            static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch) {{
                lift_solver_find("queue")->solve(cases, count, answers, scratch);
                for (size_t i = 0; i < count; i++) {{
                    const lift_case c = cases[i];
                    {slip}
                }}
            }}
            static size_t bytes(uint32_t floors) {{ return lift_solver_find("queue")->scratch_bytes(floors); }}
            const lift_solver lift_plugin = {{LIFT_ABI, "mine", "", 0, bytes, solve}};""")
        return "--plugin", "mine.c"

    def failure(self, slip, *words):
        result = self.document("fuzz", *self.plugin(slip), "--cases", 10**7, "--seed", 1, "--shrink-time", 0, *words, code=1)
        self.assertEqual([row["solver"] for row in result["solvers"]], ["mine"])
        failure, = result["failures"]
        self.run_program("sh", "-c", failure["rerun"] + " --shrink-time 0", env={"PATH": f"{BENCH.parent}:{self.environment['PATH']}"}, code=1)
        return failure

    def test_faults_that_need_a_size_or_a_shape_of_call(self):
        for needed in "c.floors == 7321", "i == 66000", "i > 0 && c.k == cases[i - 1].k && c.from != cases[i - 1].from", \
                      "i > 0 && c.k == cases[i - 1].k && c.floors < cases[i - 1].floors":
            with self.subTest(needed):
                self.assertIn("saved", self.failure(f"answers[i] += {needed};"))

    def test_a_huge_finding_is_a_command(self):
        failure = self.failure("answers[i] += c.floors > 2500000;", "--n", "3e6")
        self.assertIn("--call", failure["rerun"])
        self.assertNotIn("saved", failure)
        self.refuses("is no call", "fuzz", "--call", "count=1")
        self.refuses("needs .* of memory", "fuzz", "--call", "count=100000,floors=1000000000")

    def test_a_crash_and_a_wrong_answer_name_their_line(self):
        for slip in "if (c.floors == 9) *(volatile int *)(size_t)c.floors = 1;", "answers[i] += !(1ull << c.floors % 80 >> c.floors % 80) || c.floors == 70;":
            with self.subTest(slip):
                self.assertIn("mine.c:6", self.failure(slip, "--n", "9,70")["cause"])

    def test_a_pass_lists_the_lines_that_no_shard_ran(self):
        fuzz = ("fuzz", *self.plugin("if (c.floors == 5)\nanswers[i] = -2;\nif (c.floors == 3)\nlift_solver_at(0);"), "--cases", 2000, "--n", 3)
        whole = self.document(*fuzz, "--seed", 1)
        self.assertEqual((whole["cases"], whole["largest_n"], whole["solvers"][0]["unreached"]), (2000, 3, ["mine.c:7"]))
        for shard in 1, 2:
            self.write(f"{shard}.json", self.bench(*fuzz, "--shard", f"{shard}/2", "--format", "json").stdout)
        self.assertEqual(self.document("merge", "1.json", "2.json")["digest"], whole["digest"])
        self.assertRegex(self.bench("merge", "1.json", "2.json").stdout, r"(?s)never ran.*mine\.c:7\.")
