"""What a pass of `fuzz` promises: each kind of bug, working sanitizers, line coverage and the corpus."""

import os
import shutil

from harness import BENCH, ROOT, BenchTest, cases_in
from judging import needs

STATEFUL, PARALLEL = ROOT / "tests/solvers/stateful.c", ROOT / "tests/solvers/parallel.c"
EXAMPLE = ("fuzz", "--cases", 300, "--plugin", ROOT / "examples/plugin.c")


class FuzzTest(BenchTest):
    def find_failure(self, plugin, shrink_seconds=0):
        """Returns the finding, after its rerun line has failed too."""
        arguments = ("--plugin", plugin, "--cases", 10**6, "--seed", 1, "--shrink-time", shrink_seconds)
        (failure,) = self.document("fuzz", *arguments, code=1)["failures"]
        self.assertIn("--cases 0", failure["rerun"])
        path = f"{BENCH.parent}:{os.environ['PATH']}"
        self.run_program("sh", "-c", f"{failure['rerun']} --shrink-time 0", env={"PATH": path}, code=1)
        return failure


class KindsOfBug(FuzzTest):
    def test_each_kind_is_found_and_replayed(self):
        for bug, cause in (
            ("leak", r"leaked memory on each call.*stateful\.c:\d+, `last_block = malloc"),
            ("uninitialized_flag", r"uninitialized variable.*`if \(is_reachable\)`"),
            ("uninitialized_count", "answered"),
            ("write_before_answers", "the answers"),
            ("read_past_cases", "past the end of the cases"),
            ("call_counter", r"in a sequence of \d\d,\d\d\d calls"),
            ("cache_by_sum", "answered"),
            ("cache_by_address", "answered.*share one array k"),
            ("lost_frontier_entry", "answered"),
        ):
            with self.subTest(bug):
                self.assertRegex(self.find_failure(f"{STATEFUL},CFLAGS=-DBUG={bug}")["cause"], cause)

    def test_a_sequence_is_shrunk_to_the_calls_that_it_needs(self):
        for bug, call_sizes in ("reset_by_scratch_bytes", [1, 1, 1]), ("stale_capacity", [2, 3]):
            with self.subTest(bug):
                failure = self.find_failure(f"{STATEFUL},CFLAGS=-DBUG={bug}", shrink_seconds=1000)
                case = "1 1 1\n0\n"
                self.assertEqual(failure["counterexample"], "".join(case * size + "0\n" for size in call_sizes))
                self.assertEqual(failure["expected"], "0\n" * sum(call_sizes))
                self.assertEqual((failure["shown_case"], cases_in(failure["shown_input"])), (3, [(1, 1, 1, [0])]))

    def test_a_plugin_with_a_size_limit_does_not_limit_another(self):
        plugins = ("--plugin", PARALLEL, "--no-sanitizers", "--plugin", f"{STATEFUL},CFLAGS=-DBUG=lost_frontier_entry")
        result = self.document("fuzz", *plugins, "--cases", 9000, "--seed", 1, "--shrink-time", 0, code=1)
        self.assertEqual([failure["solver"] for failure in result["failures"]], ["stateful"])
        self.assertIn("--no-sanitizers", result["failures"][0]["rerun"])
        self.assertGreater(result["solvers"][0]["cases"], 0)

    def test_races_fail_and_correct_threads_pass(self):
        for flags in "-pthread", "-fopenmp":
            with self.subTest(flags):
                result = self.document("fuzz", "--cases", 300, "--plugin", f"{PARALLEL},CFLAGS={flags}")
                self.assertIn("ThreadSanitizer", result["coverage"])
                failure = self.find_failure(f"{PARALLEL},CFLAGS={flags} -DSHARES_TOTAL")
                self.assertRegex(failure["cause"], "`total = total \\+ 1;`: data race")

    def test_a_thread_that_crashes_after_the_call_fails_its_solver(self):
        plugin = ("--plugin", ROOT / "tests/solvers/stray_thread.c", "--no-sanitizers")
        result = self.document("fuzz", *plugin, "--cases", 10**6, "--shrink-time", 0, code=1)
        self.assertEqual(result["failures"][0]["verdict"], "RE")

    def test_a_short_search_is_noted(self):
        result = self.document("fuzz", "--plugin", self.wrapper("quick.so"), "--time", 0.01)
        self.assertRegex(" ".join(result["notes"]), "wrapper got fewer calls than usual")


class Sanitizers(FuzzTest):
    def write_compiler(self, script):
        self.write("cc", f'#!/bin/bash\n{script}\nexec cc "$@"\n')
        (self.folder / "cc").chmod(0o755)
        return {"CC": "./cc"}

    def test_a_compiler_without_working_sanitizers_is_no_pass(self):
        for script, message in (
            ("[[ $* != *-fsanitize=address* ]] || exit 1", "its compiler lacks them"),
            ('set -- "$@" -fno-sanitize=undefined', "wrong result for an invalid shift"),
        ):
            env = self.write_compiler(script)
            self.refuses(f"(?s)--no-sanitizers.*{message}", *EXAMPLE, env=env)
        result = self.document(*EXAMPLE, "--no-sanitizers", env=env)
        self.assertIn("example without sanitizers", result["coverage"])

    def test_a_linker_script_and_the_users_options_disable_nothing(self):
        script = self.folder / self.write("libasan.so", "INPUT ( libasan.so.8 )\n")
        env = self.write_compiler(f"[[ $1 != -print-file-name=libasan.so ]] || exec echo {script}")
        env["ASAN_OPTIONS"] = "poison_heap=0:report_globals=0:exitcode=0"
        plugin = f"{ROOT}/tests/solvers/careless.c,CFLAGS=-DFAULT=past_heap_block"
        result = self.document("fuzz", "--plugin", plugin, "--cases", 20000, "--shrink-time", 0, env=env, code=1)
        self.assertEqual(result["failures"][0]["verdict"], "UB")


class LineCoverage(FuzzTest):
    SOURCE = """#include <lift.h>
        static int32_t solve_case(lift_case c) {
            if (c.floors > 900000000)
                return -1;
            return lift_solve(c.k, c.floors, c.from, c.to);
        }
        static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch) {
            for (size_t i = 0; i < count; i++) {
                if (i > 900000000)
                    break;
                answers[i] = solve_case(cases[i]);
                if (answers[i] > 2)
                    continue;
                answers[i] = solve_case(cases[i]);
            }
        }
        static size_t get_bytes(uint32_t floors) { return floors; }
        const lift_solver lift_plugin = {LIFT_ABI, "mine", "", 0, get_bytes, solve};"""

    def list_unreached(self, plugin):
        return self.document("fuzz", "--cases", 300, "--plugin", plugin)["solvers"][0]["unreached"]

    def test_jumps_that_an_optimizer_merges_are_listed(self):
        self.assertEqual(self.list_unreached(self.write("mine.c", self.SOURCE)), ["mine.c:4", "mine.c:10"])

    @needs("llvm-cov-22")
    def test_clang_gives_the_same_lines(self):
        self.write("mine.c", self.SOURCE)
        self.assertEqual(self.list_unreached("mine.c,CC=clang-22"), ["mine.c:4", "mine.c:10"])

    @needs("rustc")
    def test_rust_claims_no_sanitizer(self):
        result = self.document("fuzz", "--cases", 300, "--plugin", ROOT / "examples/plugin.rs")
        self.assertIn("overflow checks", result["coverage"])
        self.assertNotIn("Sanitizer", result["coverage"])

    def test_a_hidden_directory_is_noted(self):
        for name in "inputs/a.in", "inputs/.old/b.in":
            self.write(name, "1 1 1\n0\n")
        self.assertIn("hidden directory inputs/.old", self.bench("fuzz", "--cases", 0, "inputs").stderr)


class Corpus(FuzzTest):
    def list_entries(self):
        return sorted(path.name for path in self.folder.glob("corpus/*"))

    def test_a_corpus_is_stable_small_and_replayed(self):
        fuzz = ("fuzz", "--plugin", STATEFUL, "--corpus", "corpus", "--seed", 1)
        self.bench(*fuzz, "--cases", 3000)
        entries = self.list_entries()
        self.assertIn(len(entries), range(3, 60))
        shutil.copy(self.folder / "corpus" / entries[0], self.folder / "corpus/stateful-copy.call")
        self.write("corpus/other-1.call", "\ufefflift-call 1\r\ncount=1,floors=5\r\n")
        self.write("corpus/cut.call", "lift-call 1\ncount=1,flo")
        self.write("corpus/new.call", "lift-call 2\ncount=1,floors=5\n")
        result = self.document(*fuzz, "--cases", 0)
        self.assertEqual(result["solvers"][0]["calls"], len(entries) + 2)
        self.assertRegex(" ".join(result["notes"]), "corpus/cut.call was skipped.*corpus/new.call was skipped")
        self.assertNotIn("stateful-copy.call", self.list_entries())
        self.assertLessEqual({"other-1.call", "cut.call", "new.call"}, set(self.list_entries()))

    def test_a_failing_call_stays_in_the_corpus(self):
        options = ("--corpus", "corpus", "--shrink-time", 0, "--seed", 1, "--no-sanitizers")
        broken = ("fuzz", "--plugin", f"{STATEFUL},CFLAGS=-DBUG=lost_frontier_entry", *options)
        self.bench(*broken, "--cases", 10**6, code=1)
        self.bench("fuzz", "--plugin", STATEFUL, *options, "--cases", 0)
        self.bench(*broken, "--cases", 0, code=1)

    def test_stored_calls_keep_their_cases(self):
        for line in (ROOT / "tests/stored/calls.txt").read_text().splitlines():
            digest, call = line.split()
            self.write("corpus/stored.call", f"lift-call 1\n{call}\n")
            arguments = ("fuzz", "--solver", "textbook", "--cases", 0)
            self.assertEqual(self.document(*arguments, "--call", call)["digest"], digest, call)
            self.assertEqual(self.document(*arguments, "--corpus", "corpus")["digest"], digest, call)
            shutil.rmtree(self.folder / "corpus")
