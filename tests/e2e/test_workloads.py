"""Workload identities, and the stored results of earlier releases."""

import json
import re

from harness import ROOT, BenchTest, wrong_solver

STORED = ROOT / "tests/stored"
TIMING = ("--cases", 900, "--family", "wide", "--solver", "auto,textbook")


def load_stored(name):
    return json.loads((STORED / f"{name}.json").read_text())


class Workloads(BenchTest):
    def store(self, name, result):
        return self.write(name, json.dumps(result))

    def store_run(self, name, *arguments):
        return self.store(name, self.document(*arguments))

    def test_a_result_records_its_workload(self):
        result = self.document(*TIMING, "--n", "20,40", "--batch", 7, "--isa", "scalar", "--seed", 3)
        expected = {
            "mode": "timing",
            "n": ["20", "40"],
            "cases": 900,
            "families": ["wide"],
            "batch": 7,
            "isa": "scalar",
            "seed": "3",
            "solvers": ["auto", "textbook"],
            "version": result["context"]["version"],
        }
        identity = result["workload_identity"]
        self.assertTrue(identity.pop("timing_method"))
        self.assertEqual(identity, expected)
        self.assertIn("n=20,40 cases=900 families=wide batch=7", result["workload"])

    def test_merge_names_the_option_that_differs(self):
        self.store_run("1.json", *TIMING, "--batch", 7, "--shard", "1/2")
        for options, message in [
            (("--batch", 9), r"batch size \('batch'\) is 7 in 1.json, but 9 in 2.json"),
            ((), "is 7 in 1.json, but not set in 2.json"),
            (("--batch", 7, "--seed", 2), "seed .* is 1 in 1.json, but 2 in 2.json"),
            (("--batch", 7, "--threshold", 1e5, "--time", 0), "threshold is not set in 1.json, but 100000%"),
        ]:
            self.store_run("2.json", *TIMING, *options, "--shard", "2/2")
            self.refuses(message, "merge", "1.json", "2.json")

    def test_merge_checks_every_field(self):
        first, second = (self.document("fuzz", "--exhaustive", 5, "--shard", f"{i}/2") for i in (1, 2))
        self.store("1.json", first)
        for key, value in {
            "input": "00000000000000ab",
            "timing_method": "other",
            "isa": "other",
            "mode": "other",
            "n": ["7"],
            "cases": 7,
            "families": ["other"],
            "batch": 7,
            "exhaustive": 7,
            "time": 70,
            "solvers": ["other"],
            "version": "9.9.9",
        }.items():
            self.store("2.json", {**second, "workload_identity": {**second["workload_identity"], key: value}})
            expected = value[0] if isinstance(value, list) else value
            self.refuses(rf"\('{key}'\) is .* in 1.json, but {expected} in 2.json", "merge", "1.json", "2.json")
        self.store("2.json", {**second, "solvers": second["solvers"][::-1]})
        self.refuses("'solvers' or 'families' differ", "merge", "1.json", "2.json")

    def test_compare_rejects_another_batch_size(self):
        self.store_run("old.json", *TIMING)
        self.store_run("new.json", *TIMING, "--batch", 7)
        message = "batch size of wide at N = 200 is 75 in old.json, but 7 in new.json"
        self.refuses(message, "compare", "old.json", "new.json")

    def test_compare_accepts_other_settings_with_the_same_batch_size(self):
        self.store_run("old.json", *TIMING)
        self.store_run("new.json", *TIMING, "--batch", 75, "--seed", 2, "--cases", 3000, "--family", "short")
        output = self.bench("compare", "old.json", "new.json", "--threshold", 1e5).stdout
        self.assertRegex(output, "(?s)unpaired.*Not compared: 2 rows only in new.json")

    def test_compare_rejects_another_instruction_set_method_or_input(self):
        old = self.document(*TIMING)
        self.store("old.json", old)
        for key, value in {"isa": "other", "timing_method": "other", "input": "00000000000000ab"}.items():
            new = {**old, "workload_identity": {**old["workload_identity"], key: value}}
            self.refuses(rf"\('{key}'\) is .*, but {value}", "compare", "old.json", self.store("new.json", new))
            self.store("new.json", {**new, "mismatches": 1})
            self.assertIn("No row was compared", self.bench("compare", "old.json", "new.json", code=1).stdout)

    def test_compare_rejects_the_methods_of_two_releases(self):
        for name, method in ("gate-1.1", "call-means"), ("timing-1", "call-medians"):
            message = f"timing method .* is {method} in .*, but process-means"
            self.refuses(message, "compare", STORED / f"{name}.json", STORED / "timing-1.2.json")

    def test_an_old_result_gets_an_identity(self):
        for name, expected in {
            "timing-1.2": {"mode": "timing", "n": ["100", "200"], "cases": 750, "families": ["wide"], "isa": "avx2"},
            "fuzz-1": {"mode": "fuzz", "cases": None, "time": 3, "solvers": ["auto", "roof_excluded"], "isa": "all"},
        }.items():
            identity = self.document("merge", STORED / f"{name}.json", code=(0, 1))["workload_identity"]
            self.assertEqual({key: identity[key] for key in expected}, expected)

    def test_shards_of_release_1_2_merge_unless_their_instruction_sets_differ(self):
        first, second = (STORED / f"shard-{i}-of-2-1.2.json" for i in (1, 2))
        self.assertEqual(self.document("merge", second, first)["digest"], load_stored("gate-1.2")["digest"])
        other = load_stored(second.stem)
        other["context"]["isa"] = "scalar"
        self.refuses("instruction set .* is avx2 in .*, but scalar", "merge", first, self.store("2.json", other))

    def test_a_plugin_named_after_the_reference_is_not_optional(self):
        old = load_stored("gate-1.2")
        old["solvers"].append({"solver": "my-bellman-ford", "cases": old["cases"]})
        plugin = "my-bellman-ford=" + self.wrapper("a.so")
        current = self.document(*TIMING, "--plugin", plugin, "--threshold", 1e5, "--time", 0)
        for result in old, current:
            result["benchmarks"] = [row for row in result["benchmarks"] if row["solver"] != "my-bellman-ford"]
            output = self.bench("merge", self.store("a.json", result), code=2).stdout
            self.assertIn("UNDECIDED: my-bellman-ford has no timing on wide", output)

    def test_a_stored_gate_with_a_missing_verdict_is_rejected(self):
        result = load_stored("gate-undecided-1.2")
        del result["benchmarks"][1]["verdict"]
        self.refuses("'verdict' is missing", "merge", self.store("a.json", result))

    def test_a_stored_failure_is_drawn_like_the_original(self):
        result = self.document("fuzz", "--plugin", wrong_solver("roof_excluded"), "--html", "a.html", code=1)
        self.bench("merge", self.store("a.json", result), "--html", "b.html", code=1)
        original, stored = (re.findall("(?s)<figure>.*</figure>", self.read(name)) for name in ("a.html", "b.html"))
        self.assertIn("curve series7", original[0])
        self.assertEqual(stored, original)

    def test_stored_unreached_lines_are_shown_as_ranges(self):
        result = load_stored("fuzz-unreached-1.2")
        result["solvers"][0]["unreached"] = ["a:b.c:8", "a:b.c:9", "a:b.c:10", "a:b.c:12", "d.c:13"]
        self.assertIn("a:b.c:8-10, a:b.c:12, d.c:13.", self.bench("merge", self.store("a.json", result)).stdout)
        result["solvers"][0]["unreached"] = ["mine.c"]
        self.refuses("'unreached' is missing", "merge", self.store("a.json", result))
