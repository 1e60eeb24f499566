"""measure_revision.py BUILD REVISION: measures `auto` beside that of a git revision, and prints Markdown."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FAMILIES = ["short", "local", "wide"]
CASE_COUNTS = {32: 100_000, 64: 50_000, 200: 20_000, 500: 10_000, 2000: 4000}
CASE_COUNTS |= {10**4: 2000, 10**5: 400, 10**6: 100, 10**7: 24, 10**8: 8}


def run_command(*arguments: object) -> str:
    return subprocess.run(list(map(str, arguments)), check=True, stdout=subprocess.PIPE, text=True).stdout


def build_plugin(revision: str, directory: Path) -> Path:
    """Builds the revision's library with that revision's own flags, and wraps its `auto` as the solver `old`."""
    archive, build, plugin = directory / "source.tar", directory / "build", directory / "old.so"
    run_command("git", "-C", ROOT, "archive", "--output", archive, "--end-of-options", revision)
    run_command("tar", "-xf", archive, "-C", directory)
    run_command("cmake", "-S", directory, "-B", build, "-DLIFT_BUILD_BENCH=OFF")
    run_command("cmake", "--build", build, "--target", "lift", "--parallel")
    sources = ROOT / "baselines/own_auto.c", build / "solvers/liblift.a"
    run_command("cc", "-O2", "-shared", "-fPIC", f"-I{directory}/solvers", *sources, "-Wl,-Bsymbolic", "-o", plugin)
    return plugin


def measure_speedups(bench: Path, plugin: Path, floors: int) -> list[float]:
    workload = "--n", floors, "--cases", CASE_COUNTS[floors] * len(FAMILIES), "--family", ",".join(FAMILIES)
    output = run_command(bench, *workload, "--plugin", plugin, "--solver", "auto,old", "--time", 0, "--format", "json")
    times = {(row["solver"], row["family"]): row["real_time"] for row in json.loads(output)["benchmarks"]}
    return [times["old", family] / times["auto", family] for family in FAMILIES]


def main() -> None:
    bench, revision = Path(sys.argv[1]) / "bin/bench", sys.argv[2]
    with tempfile.TemporaryDirectory() as directory:
        plugin = build_plugin(revision, Path(directory))
        print(f"`auto` over that of {revision}\n\n| N | {' | '.join(FAMILIES)} |")
        print("| --- " * (len(FAMILIES) + 1) + "|")
        for floors in CASE_COUNTS:
            cells = (f"{speedup:.2f}x" for speedup in measure_speedups(bench, plugin, floors))
            print(f"| {floors:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
