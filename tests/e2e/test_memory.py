"""Runs under a limit on memory, which a sanitized build cannot have."""

import json
import resource

from harness import ROOT, BenchTest, limited


class Memory(BenchTest):
    def test_a_run_that_cannot_fit_is_refused_at_once(self):
        self.refuses(r"needs \d\.\d GB", "--n", "200,1e9", "--solver", "auto",
                     preexec_fn=limited(resource.RLIMIT_AS, 1 << 30))

    def test_memory_is_flat(self):
        with open(self.folder / "many.in", "w") as many:
            self.bench("gen", "--cases", "1e5", stdout=many)
        cap = limited(resource.RLIMIT_AS, 16 << 20)
        self.assertEqual(self.bench("solve", "many.in", preexec_fn=cap).stdout.count("\n"), 100000)
        self.refuses("needs .* of memory", "solve", text="50000000 1 2\n1 1", preexec_fn=cap)

    def test_memory_does_not_grow_with_the_shards(self):
        part = self.document("--cases", 900)
        names = [self.write(f"{i}.json", json.dumps({**part, "shard": i, "shards": 400})) for i in range(1, 401)]
        merged = self.document("merge", *names, preexec_fn=limited(resource.RLIMIT_DATA, 24 << 20))
        self.assertEqual(merged["cases"], 400 * 900)

    def test_a_machine_that_cannot_run_the_sanitizers_is_no_pass(self):
        self.refuses("sanitizers do not work.*'ulimit -v'", "fuzz", "--cases", 500, "--plugin", ROOT / "examples/plugin.c",
                     preexec_fn=limited(resource.RLIMIT_AS, 4 << 30))
