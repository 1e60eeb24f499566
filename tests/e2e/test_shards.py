import json

from harness import ROOT, BenchTest, wrong_solver

# What releases 1.0 to 1.2 wrote, and the code that they exited with.
STORED = {"gate-1.1": 0, "comparison-1.1": 0, "timing-1": 0, "timing-merged-1": 0, "fuzz-1": 1, "judge-1": 1, "judge-not-judged-1": 2, "suite-1": 0,
          "validation-1": 1, "comparison-1": 0, "list-1": 0, "timing-1.2": 0, "gate-1.2": 0, "gate-undecided-1.2": 2, "fuzz-unreached-1.2": 0,
          "fuzz-failure-1.2": 1, "comparison-1.2": 0}
STORED_SHARDS = {"shard-1-of-2-1.2", "shard-2-of-2-1.2"}  # test_workloads.py merges them


def stored(name):
    return json.loads((ROOT / f"tests/stored/{name}.json").read_text())


class Shards(BenchTest):
    def shards(self, *words, count=3):
        return [self.write(f"{i}.json", json.dumps(self.document(*words, "--shard", f"{i}/{count}")))
                for i in range(1, count + 1)]

    def test_merged_shards_equal_one_whole_run(self):
        for run in ("--n", "20,200", "--cases", 5000, "--solver", "auto,textbook"), ("fuzz", "--cases", 3000, "--seed", 4), ("fuzz", "--exhaustive", 5):
            whole, merged = self.document(*run), self.document("merge", *reversed(self.shards(*run)))
            for key in "digest", "cases", "solvers":
                self.assertEqual(merged[key], whole[key])
            for key in "cases", "histogram", "answer_sum", "visited_floor_sum":
                self.assertEqual(*([group[key] for group in result.get("families", [])] for result in (merged, whole)))

    def test_missing_repeated_and_foreign_shards_are_refused(self):
        self.write("foreign.json", json.dumps(self.document("--cases", 900, "--solver", "auto", "--seed", 2, "--shard", "3/3")))
        self.shards("--cases", 900, "--solver", "auto")
        self.refuses("3/3 is missing", "merge", "1.json", "2.json")
        self.refuses("2/3 is repeated", "merge", "1.json", "2.json", "3.json", "2.json")
        self.refuses("another run", "merge", "1.json", "2.json", "foreign.json")

    def test_shards_of_two_plugins_with_one_name_are_refused(self):
        for i, wrapped in (1, '"queue"'), (2, '"auto"'):
            plugin = self.wrapper("a.so", WRAPPED=wrapped)
            self.write(f"{i}.json", json.dumps(self.document("--cases", 900, "--solver", "auto", "--plugin", plugin, "--shard", f"{i}/2")))
        self.refuses("another run", "merge", "1.json", "2.json")

    def test_a_failure_in_one_shard_fails_the_merge(self):
        run = ("fuzz", "--exhaustive", 4, "--plugin", wrong_solver("roof_excluded"))
        for i in 1, 2:
            self.write(f"{i}.json", json.dumps(self.document(*run, "--shard", f"{i}/2", code=1)))
        failure, = self.document("merge", "1.json", "2.json", code=1)["failures"]
        self.assertEqual(failure["solver"], "roof_excluded")

    def test_a_fault_of_the_reference_in_one_shard_fails_the_merge(self):
        names = self.shards("fuzz", "--exhaustive", 4, "--solver", "queue", count=2)
        part = json.loads(self.read(names[1]))
        failed = self.document("fuzz", "--exhaustive", 3, "--plugin", wrong_solver("roof_excluded"), code=1)
        part.update(solvers=part["solvers"] + [{**failed["solvers"][0], "solver": "reference"}], mismatches=1,
                    failures=[{**failed["failures"][0], "solver": "reference"}])
        self.write(names[1], json.dumps(part))
        for order in names, names[::-1]:
            failure, = self.document("merge", *order, code=1)["failures"]
            self.assertEqual(failure["solver"], "reference")

    def test_an_empty_shard_is_no_pass(self):
        self.refuses("nothing was checked", "fuzz", "--exhaustive", 2, "--shard", "2/2")

    def test_stored_results_open_whole(self):
        self.assertEqual({path.stem for path in (ROOT / "tests/stored").glob("*.json")}, STORED.keys() | STORED_SHARDS)
        for name, code in STORED.items():
            old, path = stored(name), ROOT / f"tests/stored/{name}.json"
            for form in "table", "csv", "markdown":
                done = self.bench("merge", path, "--format", form, "--html", "a.html", "--junit", "a.xml", code=code)
                self.assertGreater(done.stdout.count("\n"), 1)
            if old["kind"] in ("timing", "fuzz", "comparison"):
                self.assertIn(f"**{['PASS', 'FAIL', 'UNDECIDED'][code]}: ", done.stdout)
            new = self.document("merge", path, code=code)
            for key in old.keys() - {"schema", "benchmarks"}:
                self.assertEqual(new[key], old[key])
            self.assertEqual(len(new.get("benchmarks", [])), len(old.get("benchmarks", [])))
            for before, after in zip(old.get("benchmarks", []), new.get("benchmarks", [])):
                for key in before.keys() - {"counted_time"}:
                    self.assertEqual(after[key], before[key], key)

    def test_work_memory_load_and_slowest_cases_are_combined(self):
        names = self.shards("--cases", 900, "--family", "wide", "--solver", "auto", count=2)
        for i, name in enumerate(names, 1):
            part = json.loads(self.read(name))
            part["context"].update(load=0.1 * i, caches=[{"type": "Unified", "level": 2, "size": 4096}])
            part["solvers"][0].update(compiler="cc 1", flags="-O1", slowest=f"{i}.in", slowest_time=9 - i)
            part["families"][0].update(counted_cases=10 * i, visited_floor_sum=300, level_sum=45)
            part["benchmarks"][0].update(samples=[50] * 6, cpu_samples=[50] * 6, own_bytes=1000 * i)
            self.write(name, json.dumps(part))
        merged = self.document("merge", *reversed(names))
        for found, expected in [
            (merged["context"], {"load": 0.2, "caches": part["context"]["caches"]}),
            (merged["solvers"][0], {"compiler": "cc 1", "flags": "-O1", "slowest": "1.in", "slowest_time": 8}),
            (merged["benchmarks"][0], {"visited_floors": 20, "levels": 3, "time_per_visited_floor": 2.5, "own_bytes": 2000}),
        ]:
            self.assertEqual({key: found[key] for key in expected}, expected)

    def test_damaged_results_are_refused(self):
        good = self.document("--cases", 9)
        for message, text in {
            "not UTF-8 JSON": json.dumps(good)[:100],
            "newer bench": json.dumps({**good, "schema": 99}),
            "not a result": "[]",
            "'digest' is missing": json.dumps({**good, "digest": 7}),
            "'shard' is missing": json.dumps({**good, "shard": 2}),
            "'samples' is missing": json.dumps({**good, "benchmarks": [{**good["benchmarks"][0], "samples": [-1]}]}),
        }.items():
            self.refuses(message, "merge", self.write("bad.json", text))

    def test_a_listed_failure_fails_whatever_the_total_says(self):
        failure = {**stored("fuzz-1")["failures"][0], "solver": "auto"}
        self.write("bad.json", json.dumps({**stored("timing-1"), "failures": [failure]}))
        self.assertIn("FAIL", self.bench("merge", "bad.json", code=1).stdout)
        self.assertIn("FAIL", self.bench("compare", ROOT / "tests/stored/timing-1.json", "bad.json", code=1).stdout)

    def test_empty_and_contradictory_results_are_refused(self):
        wrong, row = stored("judge-1")["programs"][1], stored("comparison-1")["rows"][0]
        for name, changes in [
            ("timing-1", {"cases": 0}), ("timing-1", {"benchmarks": []}), ("timing-1", {"solvers": []}),
            ("timing-1", {"cases": 999}), ("fuzz-1", {"mismatches": 0, "failures": []}),
            ("fuzz-1", {"failures": [{**stored("fuzz-1")["failures"][0], "verdict": "AC"}]}),
            ("judge-1", {"programs": []}), ("judge-1", {"programs": [{**wrong, "verdict": "AC"}]}),
            ("judge-1", {"programs": [{**wrong, "verdict": "fine"}]}), ("suite-1", {"files": []}),
            ("suite-1", {"files": [{**file, "fails": []} for file in stored("suite-1")["files"]]}),
            ("validation-1", {"files": []}), ("comparison-1", {"rows": []}), ("list-1", {"solvers": [3]}),
            ("comparison-1", {"rows": [{**row, "slowdown_low": 5}]}),
        ]:
            with self.subTest(name=name, changes=changes):
                self.refuses("at odds", "merge", self.write("bad.json", json.dumps({**stored(name), **changes})))

    def test_only_shards_are_joined(self):
        self.refuses("not a result of bench or bench fuzz", "merge", *[ROOT / "tests/stored/judge-1.json"] * 2)

    def test_a_partial_run_shows_but_never_passes(self):
        self.write("a.json", json.dumps({**stored("timing-1"), "partial": True}))
        for form in "table", "json", "csv", "markdown":
            done = self.bench("merge", "a.json", "--format", form, "--html", "a.html", "--junit", "a.xml", code=2)
            for text in done.stdout, self.read("a.html"), self.read("a.xml"):
                self.assertIn("partial", text)
                self.assertNotIn("PASS", text)
        for pair in ("a.json", ROOT / "tests/stored/timing-1.json"), (ROOT / "tests/stored/timing-1.json", "a.json"):
            self.refuses("a.json is partial", "compare", *pair)
        self.shards("--cases", 900, "--solver", "auto")
        self.write("2.json", json.dumps({**json.loads(self.read("2.json")), "partial": True}))
        self.refuses("2.json is partial", "merge", "1.json", "2.json", "3.json")

    def test_samples_merged_by_an_earlier_release_are_not_paired(self):
        path = ROOT / "tests/stored/timing-merged-1.json"
        self.write("again.json", json.dumps(self.document("merge", path)))
        for name in path, "again.json":
            self.assertIn("unpaired", self.bench("compare", name, name, code=2).stdout)
