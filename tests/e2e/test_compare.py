"""The gate's decisions, on made-up samples where they can be."""

import copy
import csv
import io
import json
import random
import statistics

from harness import MADE_UP_CLOCK, ROOT, BenchTest


class MadeUpSamples(BenchTest):
    template = None

    def setUp(self):
        super().setUp()
        self.random = random.Random(1)
        MadeUpSamples.template = self.template or self.document("--cases", 900, "--solver", "auto,queue,textbook")

    def result(self, name, machine=1, auto=1, noise=0.03, samples=32, load=0, stall=0, **changes):
        """Every twelfth sample of auto takes `stall` times longer."""
        result = {**copy.deepcopy(self.template), **changes}
        result["context"]["load"] = load
        for group in result["families"]:
            group["chunk_cases"] = 42
        for row in result["benchmarks"]:
            factors = [auto + stall * (i % 12 == 11) if row["solver"] == "auto" else 1 for i in range(samples)]
            row["samples"] = row["cpu_samples"] = [100 * machine * f * self.random.lognormvariate(0, noise) for f in factors]
            row["real_time"] = statistics.mean(row["samples"])
        return self.write(name, json.dumps(result))


class Baseline(MadeUpSamples):
    def gate(self, *options, code=0, **changes):
        name = self.result("a.json", **{"baseline": "queue", "threshold": 0.1, **changes})
        return self.bench("merge", name, *options, code=code).stdout

    def test_a_time_is_the_mean_and_a_speedup_the_ratio_of_two_times(self):
        result = self.document("merge", self.result("a.json", baseline="queue", stall=120))
        times = {row["name"]: row["real_time"] for row in result["benchmarks"]}
        for row in result["benchmarks"]:
            self.assertAlmostEqual(row["real_time"] / statistics.mean(row["samples"]), 1, places=4)
            self.assertAlmostEqual(row["speedup"], times[f"queue/{row['family']}/200"] / row["real_time"], places=4)
            self.assertEqual(row["tail"] > 100, row["solver"] == "auto")
        mean, = (mean for mean in result["geomeans"] if mean["solver"] == "auto")
        speedups = [row["speedup"] for row in result["benchmarks"] if row["solver"] == "auto"]
        self.assertAlmostEqual(mean["geomean"], statistics.geometric_mean(speedups), places=4)
        self.assertEqual(mean["verdict"], "SLOWER")

    def test_the_gate_passes_only_what_it_has_shown(self):
        self.assertIn("PASS: no solver slower than queue by more than 10%", self.gate())
        self.assertRegex(self.gate(auto=0.5), "auto, geometric mean .* faster")
        self.assertIn("FAIL", self.gate(auto=1.15, code=1))
        self.assertIn("FAIL", self.gate(stall=120, code=1))
        self.assertRegex(self.gate(auto=1.07), "auto, geometric mean .* acceptable")
        self.assertIn("UNDECIDED", self.gate(auto=1.095, code=2))
        self.assertIn("too few samples", self.gate(samples=4, code=2))
        self.assertIn("has no timing", self.gate(baseline="absent", code=2))

    def test_a_solver_that_lost_rows_leaves_the_gate_undecided(self):
        result = json.loads(self.read(self.result("a.json", baseline="queue", threshold=0.1)))
        result["benchmarks"] = [row for row in result["benchmarks"] if row["name"] != "auto/wide/200"]
        self.assertIn("auto has no timing on wide", self.bench("merge", self.write("a.json", json.dumps(result)), code=2).stdout)

    def test_a_failed_baseline_leaves_the_gate_undecided(self):
        failure = json.loads((ROOT / "tests/stored/fuzz-1.json").read_text())["failures"][0]
        self.assertIn("baseline queue failed", self.gate(failures=[{**failure, "solver": "queue"}], code=2))
        self.assertIn("FAIL", self.gate(failures=[{**failure, "solver": "auto"}], code=1))

    def test_verdicts_are_in_every_format(self):
        texts = [self.gate("--format", form, "--html", "a.html", "--junit", "a.xml", auto=2, code=1)
                 for form in ("table", "markdown", "json", "csv")]
        for text in *texts, self.read("a.html"), self.read("a.xml"):
            self.assertRegex(text, "(?s)(geomean|geometric mean).*SLOWER")
        self.assertEqual({(row["solver"], row["verdict"], row["speed_verdict"]) for row in csv.DictReader(io.StringIO(texts[3]))},
                         {("auto", "AC", "SLOWER"), ("queue", "AC", ""), ("textbook", "AC", "same")})


class Compare(MadeUpSamples):
    def compare(self, *options, code=0, **new):
        return self.bench("compare", self.result("old.json"), self.result("new.json", **new), *options, code=code)

    def test_a_slower_machine_raises_no_alarm(self):
        self.assertIn("PASS", self.compare(machine=3).stdout)

    def test_a_slower_solver_fails_beyond_the_threshold(self):
        self.assertIn("FAIL: 9 of 18 rows", self.compare(auto=1.25, machine=0.5, code=1).stdout)
        self.compare(auto=1.04)
        self.compare("--threshold", 40, auto=1.25)
        self.assertIn("faster", self.compare(auto=0.5).stdout)

    def test_noise_is_no_regression(self):
        self.assertIn("unclear", self.compare(noise=0.5, code=2).stdout)

    def test_rare_stalls_fail(self):
        self.assertRegex(self.compare(stall=120, code=1).stdout, "auto, geometric mean .*SLOWER")

    def test_under_load_only_a_large_slowdown_is_told(self):
        self.assertRegex(self.compare(auto=1.4, load=0.6, code=2).stdout, "(?s)cannot tell.*60% of the machine")
        self.compare(auto=2, load=0.6, code=1)
        self.compare(load=0.6)

    def test_lost_rows_are_no_pass(self):
        new = json.loads(self.read(self.result("old.json")))
        new["benchmarks"] = [row for row in new["benchmarks"] if row["family"] != "wide"]
        next(group for group in new["families"] if group["family"] == "wide")["timed_cases"] = 0
        done = self.bench("compare", "old.json", self.write("new.json", json.dumps(new)), code=2)
        self.assertIn("2 of 18 rows gone", done.stdout)

    def test_the_rounds_that_both_runs_timed_are_paired(self):
        new = {**json.loads(self.read(self.result("old.json", noise=1))), "digest": "0"}
        for row in new["benchmarks"]:
            row["samples"] = row["cpu_samples"] = row["samples"][:20]
            row["real_time"] = statistics.mean(row["samples"])
        self.bench("compare", "old.json", self.write("new.json", json.dumps(new)))
        done = self.bench("compare", "old.json", self.write("new.json", json.dumps({**new, "seed": "7"})), code=2)
        self.assertIn("unpaired", done.stdout)

    def test_an_edited_time_counts(self):
        edited = json.loads(self.read(self.result("old.json")))
        edited["benchmarks"][0]["real_time"] *= 3
        self.bench("compare", "old.json", self.write("new.json", json.dumps(edited)), code=1)

    def test_a_dropped_solver_does_not_turn_the_gate_off(self):
        self.write("new.json", json.dumps(self.document("--cases", 900, "--solver", "queue,textbook")))
        done = self.bench("compare", self.result("old.json"), "new.json", "--threshold", 1e5, code=2)
        self.assertIn("lacks auto", done.stdout)

    def test_a_listed_solver_without_timings_does_not_turn_the_gate_off(self):
        new = json.loads(self.read(self.result("old.json")))
        new["benchmarks"] = [row for row in new["benchmarks"] if row["solver"] != "auto"]
        self.assertIn("lacks auto", self.bench("compare", "old.json", self.write("new.json", json.dumps(new)), code=2).stdout)

    def test_a_solver_that_does_more_work_fails(self):
        for name, cost in ("old.json", 1000), ("new.json", 1200):
            result = self.document("--cases", 90, "--family", "wide", "--plugin", "unit=" + self.wrapper("unit.so"), "--baseline", "unit",
                                   "--plugin", self.wrapper("a.so", COST=cost, NAME='"mine"'), env=MADE_UP_CLOCK)
            result["context"]["load"] = 0
            self.write(name, json.dumps(result))
        self.assertRegex(self.bench("compare", "old.json", "new.json", code=1).stdout, r"mine/wide/200 .*\+20.*SLOWER")

    def test_a_mismatch_fails(self):
        self.assertIn("1 mismatch", self.compare(mismatches=1, code=1).stdout)

    def test_what_cannot_be_compared_never_passes_silently(self):
        self.assertIn("too few samples", self.compare(samples=3, code=2).stdout)
        self.assertIn("workloads differ", self.compare(digest="0").stdout)
        self.assertIn("input digest", self.compare(workload_identity={**self.template["workload_identity"], "input": "1"}, code=2).stderr)
        self.write("other.json", json.dumps(self.document("--n", 50, "--cases", 9)))
        self.refuses("no rows in common", "compare", "old.json", "other.json")
        self.write("fuzz.json", json.dumps(self.document("fuzz", "--cases", 9)))
        self.refuses("holds no timings", "compare", "old.json", "fuzz.json")

    def test_markdown_has_the_verdict_and_a_table(self):
        printed = self.compare("--format", "markdown", auto=2, code=1).stdout
        self.assertRegex(printed, r"(?s)\*\*FAIL.*\| auto/wide/200 \|[^\n]*SLOWER")

    def test_equal_samples_are_tied_and_different_ones_are_not(self):
        rows = self.document("merge", self.result("a.json", auto=0.5))["benchmarks"]
        self.assertEqual({(row["solver"], row["fastest"], *row["tied_with"]) for row in rows},
                         {("auto", True), ("queue", False, "textbook"), ("textbook", False, "queue")})

    def test_samples_that_are_too_few_or_too_noisy_make_no_tie(self):
        for changes in {"samples": 3}, {"samples": 6, "noise": 0.4}:
            name = self.result("a.json", **changes)
            self.assertFalse([row for row in self.document("merge", name)["benchmarks"] if row["tied_with"]])
            printed = self.bench("merge", name).stdout
            self.assertEqual([line.count("*") for line in printed.splitlines()[2:11]], [1] * 9)
            self.assertRegex(printed, r"(?s) \?\d.*with \? has too few samples")
