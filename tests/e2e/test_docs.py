"""Runs each line of the docs' `sh` blocks. A line exits 0, or as its comment says."""

import os
import re
import shutil

from harness import BENCH, MADE_UP_CLOCK, ROOT, BenchTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Docs(BenchTest):
    def test_the_quick_examples_work(self):
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        text = "".join(page.read_text() for page in PAGES)
        lines = "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", text)).splitlines()
        self.assertGreater(len(lines), 10)
        for line in lines:
            with self.subTest(line):
                self.run_program("bash", "-o", "pipefail", "-c", line, code=int(line.endswith("# exits 1")),
                                 env={"PATH": f"{BENCH.parent}:{os.environ['PATH']}", "HOME": str(self.folder)})

    def test_the_readme_shows_real_output(self):
        readme = (ROOT / "README.md").read_text()
        self.assertIn(self.bench("--n", 200, "--cases", 100000).stdout.splitlines()[-1], readme)
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        self.assertIn(self.bench("judge", "examples/solution.cpp", code=1).stdout.split("Saved as")[0], readme)

    def test_the_tutorial_goes_as_it_says(self):
        """Its fuzz runs are cut short, and its gate is left to the next test, since that goes by the clock."""
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        blocks = "".join(re.findall(r"(?ms)^```console\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text()))
        steps = [(line, shown) for line, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", blocks) if "--against" not in line or "--profile" in line]
        self.assertGreater(len(steps), 6)
        identity = {f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}
        for line, shown in steps:
            quick = " --cases 9000 --seed 1 --shrink-time 0" * line.startswith("bench fuzz") + " --time 0.1" * ("--profile" in line)
            printed = self.run_program("bash", "-c", line + quick, code=int("FAIL" in shown), env={"PATH": f"{BENCH.parent}:{os.environ['PATH']}", **identity}).stdout
            for text in re.findall(r"(?m)^Every line .*|^example: RE.*solver\.c:\d+|^Hottest lines", shown):
                self.assertIn(text, printed)

    def test_the_recipes_take_the_whole_old_tree(self):
        """Only the solver's header changes, and with it the time that the solver says it takes."""
        def commit(name, header):
            self.write("cost.h", header)
            for words in ["add", "."], ["commit", "--no-gpg-sign", "-m", name], ["tag", name]:
                self.run_program("git", "-c", "user.name=test", "-c", "user.email=test@invalid", *words)

        def follow(start, **options):
            recipe, = (text for text in re.findall(r"(?ms)^```bash\n(.*?)^```", (ROOT / "docs/ci.md").read_text()) if start in text)
            return self.run_program("bash", "-e", "-c", recipe, **options,
                                    env={"PATH": f"{self.folder}/bin:{os.environ['PATH']}"}).stdout

        clock = " ".join(f"{name}={value}" for name, value in MADE_UP_CLOCK.items())
        self.write("bin/bench", f'#!/bin/sh\n{clock} exec {BENCH} "$@" --n 20 --family wide --cases 40 --time 0\n')
        (self.folder / "bin/bench").chmod(0o755)
        self.write("solver.c", f'#include "cost.h"\n#include "{ROOT}/tests/solvers/wrapper.c"\n')
        self.run_program("git", "init", "-b", "work")
        self.run_program("git", "remote", "add", "origin", ".")
        commit("v1", "#define COST 1000\n")
        self.run_program("git", "branch", "main")
        commit("edit", "#define COST 1010\n")
        self.assertIn("**PASS", follow("origin main"))
        commit("slow", "#define COST 1200\n")
        self.assertIn("**FAIL", follow("origin main", code=1))

    def test_the_examples_in_the_docs_are_the_files(self):
        text = "".join(page.read_text() for page in PAGES)
        for example in (ROOT / "examples").glob("*.py"):
            self.assertIn(example.read_text(), text)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for name, heading in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text()):
                self.assertTrue((page.parent / name).exists(), name)
                if heading:
                    self.assertIn("# " + heading.replace("-", " "), (page.parent / name).read_text().lower().replace("`", ""))
