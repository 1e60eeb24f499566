"""Runs the build's checks of includes on small source trees."""

from harness import ROOT, BenchTest

ENTRY_POINT = '#include "bench/judge/entry.h"\n'


class Layers(BenchTest):
    def run_check(self, script, *definitions, code):
        printed = self.run_program("cmake", *definitions, "-P", ROOT / "cmake" / script, code=code)
        return " ".join(printed.stderr.split())  # CMake wraps its messages

    def check_boundary(self, code):
        return self.run_check("CheckJudgeBoundary.cmake", f"-DROOT={self.folder}", code=code)

    def test_only_main_includes_the_judge_and_only_its_entry_point(self):
        self.write("bench/cli/main.c", ENTRY_POINT)
        self.write("bench/judge/cli/entry.c", '#include "bench/judge/verdict/judge.h"\n')
        self.check_boundary(code=0)
        for path, include in [
            ("bench/cli/main.c", '#include "bench/judge/verdict/judge.h"\n'),
            ("bench/cli/merge_command.c", ENTRY_POINT),
            ("bench/report/report.h", '#include "../judge/result/validation.h"\n'),
            ("gen/text/vector/scan.c", "# include <bench/judge/entry.h>\n"),
        ]:
            with self.subTest(path):
                self.write(path, include)
                self.assertIn(f"{path} depends on the judge", self.check_boundary(code=1))
            self.write(path, "")

    def test_a_layer_includes_only_the_layers_that_it_uses(self):
        root, layer = f"-DROOT={self.folder}", "gen/text"
        self.write(f"{layer}/source.c", '#include "support/text.h"\n#include "gen/model/random.h"\n')
        self.run_check("CheckIncludes.cmake", root, f"-DLAYERS={layer}:support|gen/model", code=0)
        message = self.run_check("CheckIncludes.cmake", root, f"-DLAYERS=empty:gen/model;{layer}:support", code=1)
        self.assertIn('outside its layer: #include "gen/model/random.h"', message)
