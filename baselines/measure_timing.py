"""measure_timing.py BUILD [SECTION...]: measures the accuracy of bench's timings, and prints Markdown."""

import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

SOURCES = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
BENCH, BASELINES = BUILD / "bin/bench", BUILD / "baselines"
RUN_COUNT = int(os.environ.get("LIFT_TIMING_RUNS", "20"))
ONE_CORE = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]


def run_command(*argv: object, stdin: bytes = b"") -> bytes:
    done = subprocess.run([str(word) for word in argv], input=stdin, capture_output=True, check=False)
    if not done.stdout and done.returncode != 0:
        sys.exit(f"{' '.join(map(str, argv))} failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout


def run_bench(*arguments: object, prefix: Sequence[str] = ()) -> Any:
    return json.loads(run_command(*prefix, BENCH, *arguments, "--format", "json"))


def run_gate(old: object, new: object, *arguments: object, prefix: Sequence[str] = ()) -> Any:
    plugins = "--plugin", f"old={old}", "--plugin", f"new={new}", "--baseline", "old"
    return run_bench(*plugins, *arguments, prefix=prefix)


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"### {title}\n")
    for row in [headings, ["---"] * len(headings), *rows]:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def measure_caller_loop() -> None:
    """Each figure is the median of five runs, which alternate so that the machine's drift affects all alike."""
    families, solvers = ["short", "local", "wide", "snake", "trap"], ["auto", "sweep"]
    inputs = {family: run_command(BENCH, "gen", "--family", family, "--cases", 11100) for family in families}
    speedups: dict[tuple[str, str, str], list[float]] = {}
    for _ in range(5):
        for family, cases in inputs.items():
            output = run_command(*ONE_CORE, BASELINES / "caller_loop", *solvers, "textbook", stdin=cases)
            passes = [[float(time) for time in line.split()] for line in output.splitlines()]
            for index, solver in enumerate(solvers):
                ratio = statistics.median(times[-1] / times[index] for times in passes)
                speedups.setdefault((solver, family, "loop"), []).append(ratio)
        for column, options in ("all", ()), ("three", ("--solver", "auto,sweep,textbook")):
            for row in run_bench("--n", 200, "--cases", 100000, *options)["benchmarks"]:
                speedups.setdefault((row["solver"], row["family"], column), []).append(row["speedup"])
    rows = []
    for solver in solvers:
        for family in families:
            loop, *ours = (statistics.median(speedups[solver, family, column]) for column in ("loop", "all", "three"))
            rows.append([f"`{solver}`", family, f"{loop:.3g}x", *(f"{x:.3g}x ({x / loop - 1:+.0%})" for x in ours)])
    print_table("Speed-up over `textbook`", ["solver", "family", "caller's loop", "8 solvers", "3 solvers"], rows)


def measure_layouts() -> None:
    example = SOURCES.parent / "examples/plugin.c"
    rows = []
    for offset in 16, 32, 48:
        padding = f'__asm__(".skip {offset}, 0x90");\n    return 2 * sizeof'
        Path("moved.c").write_text(example.read_text().replace("return 2 * sizeof", padding))
        result = run_gate(example, "moved.c", "--threshold", 5)
        new_rows = [row for row in result["benchmarks"] if row["solver"] == "new"]
        speedups = [row["speedup"] for row in new_rows]
        verdicts = ", ".join(sorted({row["verdict"] for row in new_rows}))
        spread = max(row["worst_layout_time"] / row["best_layout_time"] for row in new_rows) - 1
        rows.append([offset, f"{min(speedups):.3f} to {max(speedups):.3f}", verdicts, f"{spread:.0%}"])
    print_table("An edit that only moves the code", ["bytes", "speed-ups", "verdicts", "widest layout spread"], rows)


def run_google_benchmark(cases: bytes) -> tuple[float, float, float]:
    """The slowdown and its 95% interval by Welch's method, from 30 interleaved repetitions in about a second."""
    options = "repetitions=30", "min_time=0.012", "enable_random_interleaving=true", "format=json"
    argv = BASELINES / "google_benchmark", *(f"--benchmark_{option}" for option in options), "./old.so", "./new.so"
    runs = json.loads(run_command(*ONE_CORE, *argv, stdin=cases))["benchmarks"]
    old, new = ([math.log(row["cpu_time"]) for row in runs if row["name"] == name] for name in ("old", "new"))
    margin = 2.0 * math.sqrt(statistics.variance(old) / len(old) + statistics.variance(new) / len(new))
    difference = statistics.mean(new) - statistics.mean(old)
    return math.expm1(difference), math.expm1(difference - margin), math.expm1(difference + margin)


def measure_sensitivity() -> None:
    source, flag = SOURCES / "timed_bfs.c", "-DEXTRA_FRACTION=0.01"
    for library, flags in ("old.so", ()), ("new.so", (flag,)):
        run_command("cc", "-O2", "-shared", "-fPIC", f"-I{SOURCES.parent}/solvers", *flags, source, "-o", library)
    cases = run_command(BENCH, "gen", "--family", "local", "--cases", 11500)
    results: dict[str, list[tuple[float, float, float]]] = {}
    for _ in range(RUN_COUNT):
        result = run_gate(source, f"{source},CFLAGS={flag}", "--family", "local", "--time", 1, "--threshold", 0)
        value, low, high = (1 / result["geomeans"][0][key] - 1 for key in ("geomean", "geomean_high", "geomean_low"))
        results.setdefault("`bench`", []).append((value, low, high))
        if (BASELINES / "google_benchmark").exists():
            results.setdefault("Google Benchmark", []).append(run_google_benchmark(cases))
    rows = [
        [
            tool,
            f"{sum(low > 0 for _, low, _ in runs)} of {len(runs)}",
            f"{statistics.median((high - low) / 2 for _, low, high in runs):.2%}",
            f"{math.sqrt(statistics.mean((value - 0.01) ** 2 for value, _, _ in runs)):.2%}",
        ]
        for tool, runs in results.items()
    ]
    print_table("A slowdown of 1%, in one second", ["tool", "detected", "median half-width", "RMS error"], rows)


def measure_clock() -> None:
    source = SOURCES / "timed_bfs.c"
    rows = []
    for conditions, prefix, old_flags, new_flags, expected in [
        ("under `ulimit -t`", ["prlimit", "--cpu=900"], "", "-DEXTRA_FRACTION=0.5", 1 / 1.5),
        ("a child does the extra work, on one core", ONE_CORE, "", "-DEXTRA_FRACTION=2 -DUSES_CHILD=1", 1 / 3),
        ("both sides use OpenMP", [], "-fopenmp", "-fopenmp -DEXTRA_FRACTION=1", 1 / 2),
    ]:
        plugins = f"{source},CFLAGS={old_flags}", f"{source},CFLAGS={new_flags}"
        (mean,) = run_gate(*plugins, "--family", "local", "--threshold", 5, prefix=prefix)["geomeans"]
        rows.append([conditions, f"{expected:.2f}x", f"{mean['geomean']:.2f}x", f"`{mean['verdict']}`"])
    print_table("The clock", ["conditions", "true speed-up", "measured", "verdict"], rows)


SECTIONS = {
    "caller-loop": measure_caller_loop,
    "layouts": measure_layouts,
    "sensitivity": measure_sensitivity,
    "clock": measure_clock,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        for section in sys.argv[2:] or SECTIONS:
            print(f"benchmark: {section}", file=sys.stderr)
            SECTIONS[section]()
