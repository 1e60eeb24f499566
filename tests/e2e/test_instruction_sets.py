"""The harness on a simulated CPU with every instruction set. See tests/solvers/fake_levels.c."""

import json

from harness import BUILD, BenchTest


class InstructionSets(BenchTest):
    def run_fake(self, *arguments, **options):
        done = self.run_program(BUILD / "tests/bench_fake_levels", *arguments, "--format", "json", **options)
        return json.loads(done.stdout)

    def get_max_floors_by_isa(self):
        return {isa["name"]: 16 * 4**level for level, isa in enumerate(self.run_fake("list")["isas"])}

    def test_a_call_may_exceed_the_limit_of_every_level_but_the_highest(self):
        floors = max(self.get_max_floors_by_isa().values())
        self.write("large.in", self.bench("gen", "--n", floors, "--cases", 3).stdout)
        result = self.run_fake("fuzz", "--solver", "sweep", "--cases", 0, "large.in")
        self.assertEqual((result["solvers"][0]["cases"], result["failures"]), (3, []))

    def test_the_search_respects_the_limit_of_each_level(self):
        result = self.run_fake("fuzz", "--solver", "sweep", "--cases", 3000, "--seed", 1)
        self.assertEqual((result["cases"], result["failures"]), (3000, []))

    def test_a_bug_at_one_level_is_found_and_the_level_is_named(self):
        self.write("small.in", "2 1 2\n1 1\n")
        for level, isa in enumerate(self.get_max_floors_by_isa()):
            with self.subTest(isa):
                replay = "fuzz", "--solver", "sweep", "--cases", 0, "--shrink-time", 0, "small.in"
                result = self.run_fake(*replay, env={"FAKE_WRONG_LEVEL": str(level)}, code=1)
                self.assertIn(f"with --isa {isa}", result["failures"][0]["cause"])

    def test_each_level_is_timed_up_to_its_own_limit(self):
        limits = self.get_max_floors_by_isa()
        sizes = ",".join(map(str, limits.values()))
        result = self.run_fake("--solver", "sweep", "--isa", ",".join(limits), "--n", sizes, "--cases", 9)
        expected = {(f"sweep@{isa}", n) for isa, limit in limits.items() for n in limits.values() if n <= limit}
        self.assertEqual({(row["solver"], row["n"]) for row in result["benchmarks"]}, expected)
