"""measure.py BUILD [SECTION...]: measures bench beside its baselines, and prints Markdown.

Every figure is a ratio of two things that ran in turn. scripts/benchmark builds and runs this.
"""

import contextlib
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Optional, Union

Word = Union[str, int, Path]
Rows = list[list[str]]

SOURCES = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
BENCH, BASELINES = BUILD / "bin/bench", BUILD / "baselines"
CORES = os.sched_getaffinity(0)
BRANCHING = ["short", "local", "wide"]
OTHERS = ["uniform", "stride", "snake", "diamond", "trap", "edge"]
# N: the cases of each family.
SIZES = {4: 200000, 32: 100000, 64: 50000, 200: 20000, 257: 20000,
         512: 10000, 1000: 5000, 2048: 4000, 10**4: 2000, 10**5: 400, 10**6: 100, 10**7: 12, 10**8: 3}

headlines: Rows = []


def run(*words: Word, source: Optional[str] = None, sink: Any = subprocess.PIPE, all_cores: bool = False) -> bytes:
    os.sched_setaffinity(0, CORES if all_cores else {max(CORES)})
    with open(source or os.devnull, "rb") as given:
        done = subprocess.run([str(word) for word in words], stdin=given, stdout=sink, stderr=subprocess.PIPE)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, words))} failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout


def document(*words: Word) -> Any:
    return json.loads(run(BENCH, *words, "--format", "json"))


def median_seconds(jobs: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """The jobs take turns, so that a slow spell of the machine falls on all of them."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            started = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - started)
    return {name: statistics.median(each) for name, each in times.items()}


def factor(ratio: float) -> str:
    return f"{ratio:.{(ratio < 99.5) + (ratio < 9.95)}f}x"


def headline(what: str, against: str, measured: float) -> None:
    headlines.append([what, against, factor(measured)])


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"### {title}\n")
    for row in [headings, ["---"] * len(headings), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def speedups(floors: int, cases: int, families: list[str], *options: Word, solver: str = "auto") -> dict[str, float]:
    result = document("--n", floors, "--cases", cases * len(families), "--family", ",".join(families),
                      "--solver", f"{solver},textbook", "--time", 0, *options)
    return {row["family"]: row["speedup"] for row in result["benchmarks"] if row["solver"] == solver}


def branching(by_family: dict[str, float]) -> float:
    return statistics.geometric_mean(by_family[family] for family in BRANCHING)


def measure_solvers() -> None:
    by_size = {floors: speedups(floors, cases, BRANCHING + OTHERS) for floors, cases in SIZES.items()}
    print_table("`auto` over `textbook`", ["N", "branching", *BRANCHING, *OTHERS],
                ([f"{floors:,}", factor(branching(row)), *(factor(row[family]) for family in BRANCHING + OTHERS)]
                 for floors, row in by_size.items()))
    headline("`auto`, N = 200, branching", "`textbook`", branching(by_size[200]))
    headline("`auto`, N = 257 to 10^8, branching, the worst size", "`textbook`",
             min(branching(row) for floors, row in by_size.items() if floors >= 257))
    headline("`auto`, N = 32 to 10^4, the worst family and size", "`textbook`",
             min(min(row.values()) for floors, row in by_size.items() if 32 <= floors <= 10**4))
    worst, family, floors = min((ratio, family, floors) for floors, row in by_size.items() for family, ratio in row.items())
    headline(f"`auto`, the worst family and size (`{family}`, N = {floors:,})", "`textbook`", worst)


def measure_levels() -> None:
    print_table("The other solvers over `textbook`, at N = 200", ["solver", *BRANCHING, *OTHERS],
                ([f"`{name}`", *map(factor, map(speedups(200, SIZES[200], BRANCHING + OTHERS, solver=name).__getitem__, BRANCHING + OTHERS))]
                 for name in ("queue", "bidirectional", "bitset", "sweep", "lanes")))
    print_table("`auto` over `textbook` by instruction set, branching", ["set", "N = 200", "N = 512", "N = 10,000"],
                ([isa["name"], *(factor(branching(speedups(floors, SIZES[floors], BRANCHING, "--isa", isa["name"])))
                                 for floors in (200, 512, 10**4))] for isa in document("list")["isas"]))
    plugin = ("--plugin", BASELINES / "libarray_bfs.so")
    print_table("`array_bfs` over `textbook`", ["N", *BRANCHING],
                ([f"{floors:,}", *map(factor, speedups(floors, SIZES[floors], BRANCHING, *plugin, solver="array-bfs").values())]
                 for floors in (200, 10**6)))


def measure_peers() -> None:
    rows = []
    for family in BRANCHING:
        lines = [line.split() for line in run(BASELINES / "peers", family, 10**7, 8).decode().splitlines()]
        searching = {name: float(search) for name, _, search in lines}
        rows += [[family, name, f"{float(build):.0f}", f"{float(search):.1f}"] for name, build, search in lines]
        ours = searching.pop("auto")
        if searching:
            headline(f"`auto`, N = 10^7, `{family}`", "the faster of " + " and ".join(searching), min(searching.values()) / ours)
    print_table("Graph libraries at N = 10^7, mean milliseconds a case", ["family", "library", "making the graph", "searching"], rows)


def generate(file: str, *options: Word) -> None:
    with open(file, "wb") as sink:
        run(BENCH, "gen", *options, sink=sink)


def measure_commands() -> None:
    usual = ("--n", 200, "--cases", 100000)
    generate("usual.in", *usual)
    generate("uniform.in", *usual, "--family", "uniform")
    generate("tiny.in", "--n", "1..4", "--cases", 10**6)
    generate("huge.in", "--n", 10**7, "--cases", 1, "--family", "wide")
    generate("one.in", "--dialect", "luogu")
    Path("crlf.in").write_bytes(Path("usual.in").read_bytes().replace(b"\n", b"\r\n"))
    if len({run(*words, source="usual.in") for words in [(BENCH, "solve"), (BASELINES / "fast_read",), (BASELINES / "scanf_queue",)]}) > 1:
        sys.exit("the baselines and bench give different answers")

    def discarding(*words: Word, source: Optional[str] = None, all_cores: bool = False) -> Callable[[], object]:
        return lambda: run(*words, source=source, sink=subprocess.DEVNULL, all_cores=all_cores)

    times = median_seconds({
        "`bench solve`": discarding(BENCH, "solve", "usual.in"),
        "`fast_read`": discarding(BASELINES / "fast_read", source="usual.in"),
        "`scanf_queue`": discarding(BASELINES / "scanf_queue", source="usual.in"),
        "`bench solve`, `uniform` alone": discarding(BENCH, "solve", "uniform.in"),
        "`fast_read`, `uniform` alone": discarding(BASELINES / "fast_read", source="uniform.in"),
        "`scanf_queue`, `uniform` alone": discarding(BASELINES / "scanf_queue", source="uniform.in"),
        "`bench gen`": discarding(BENCH, "gen", *usual),
        "`bench solve` from a pipe": discarding("sh", "-c", 'cat usual.in | "$0" solve', BENCH, all_cores=True),
        "`bench solve` with CRLF": discarding(BENCH, "solve", "crlf.in"),
        "`bench solve`, 3 million cases of N <= 4": discarding(BENCH, "solve", "tiny.in"),
        "`fast_read`, the same": discarding(BASELINES / "fast_read", source="tiny.in"),
        "`bench solve`, one case of N = 10^7": discarding(BENCH, "solve", "huge.in"),
        "`bench solve`, one case of N = 200": discarding(BENCH, "solve", "one.in"),
    }, rounds=11)
    print_table("Commands, on 100,000 cases of all families at N = 200 unless stated", ["command", "median ms"],
                ([name, f"{1000 * seconds:.1f}"] for name, seconds in times.items()))
    for ours, theirs in [("`bench solve`", "`fast_read`"), ("`bench solve`", "`scanf_queue`"),
                         ("`bench gen`", "`scanf_queue`")]:
        headline(f"{ours}, 100,000 cases", theirs, times[theirs] / times[ours])


def measure_judging() -> None:
    rows = []
    source = (SOURCES / "scanf_queue.cpp").read_text()
    for kind, program, prefix, rounds, batch, cases in [
            ("many-case", "scanf_queue", "", 40, 1000, 400000), ("one-case", "one_case", "#define ONE_CASE\n", 600, 1, 12000)]:
        Path("solution.cpp").write_text(prefix + source)
        loop = ("bash", SOURCES / "shell_loop.sh", BASELINES / "naive_gen", BASELINES / program, BASELINES / program, rounds, batch)
        theirs, ours = [], []
        for _ in range(3):
            theirs.append(rounds * batch / median_seconds({"loop": lambda: run(*loop)}, 1)["loop"])
            judged = document("judge", "solution.cpp", "--cases", cases)["programs"][0]
            ours.append((judged["cases"] / judged["seconds"], judged["floors"] / judged["seconds"]))
        loop_rate, (rate, floor_rate) = statistics.median(theirs), sorted(ours)[1]
        rows.append([kind, f"{loop_rate:,.0f}", f"{rate:,.0f}", factor(rate / loop_rate), factor(floor_rate / 200 / loop_rate)])
        headline(f"`bench judge`, a {kind} C++ source", "the shell loop", rate / loop_rate)
    print_table("Checking a program, in cases a second",
                ["program", "shell loop", "`bench judge`", "by cases", "by floors"], rows)


def measure_harness() -> None:
    rows = []
    for options in ["--n 200 --cases 100000", "--n 1e7", "--n 1e8 --family wide --solver auto --cases 8",
                    "--n 1e9 --family wide --solver auto --cases 1"]:
        os.sched_setaffinity(0, CORES)
        started = time.perf_counter()
        with subprocess.Popen([BENCH, *options.split(), "--format", "json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
            printed = child.stdout.read() if child.stdout else b""
            peak = os.wait4(child.pid, 0)[2].ru_maxrss
        seconds = time.perf_counter() - started
        timings = json.loads(printed)["benchmarks"] if printed else []  # none if it does not fit in memory
        solving = 1e-9 * sum(row["mean_time"] * row["iterations"] for row in timings)
        rows.append([f"`{options}`", f"{seconds:.3g}", f"{peak / 2**20:.2g}", f"{solving / seconds:.0%}",
                     f"{sum(row['real_time_low'] is not None for row in timings)} of {len(timings)}"])
    print_table("The harness", ["options", "seconds", "GB", "in samples", "rows with an interval"], rows)


@contextlib.contextmanager
def busy_loops(count: int) -> Iterator[None]:
    os.sched_setaffinity(0, CORES)
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def gate_row(what: str, words: Sequence[Word], runs: int, at_once: int = 1) -> list[str]:
    def gate(_: int) -> tuple[int, float, list[Any]]:
        started = time.perf_counter()
        done = subprocess.run([BENCH, *map(str, words), "--threshold", "5", "--format", "json"], capture_output=True)
        return done.returncode, time.perf_counter() - started, [row for row in json.loads(done.stdout)["benchmarks"] if "verdict" in row]

    with ThreadPoolExecutor(at_once) as pool:
        codes, seconds, tables = zip(*pool.map(gate, range(runs)))
    held = [sum(row["speedup_low"] <= 1 <= row["speedup_high"] for row in family) for family in zip(*tables)]
    cells = [what, *(str(codes.count(code)) for code in range(3)), f"{min(held)} to {max(held)}",
             f"{statistics.median(seconds):.1f}", f"{max(seconds):.1f}"]
    print("benchmark:", *cells, held, file=sys.stderr)
    return cells


def old_and_new(old: Word, new: Word) -> list[Word]:
    return ["--plugin", f"old={old}", "--plugin", f"new={new}", "--baseline", "old"]


def measure_gates(loops: int = 0) -> None:
    """LIFT_GATE_PLUGIN may name a plugin to hold against itself, in place of array_bfs."""
    runs, at_once = int(os.environ.get("LIFT_GATE_RUNS", 100)), 3 if loops else 1
    plugin = os.environ.get("LIFT_GATE_PLUGIN", BASELINES / "libarray_bfs.so")
    pairs = {"a plugin, against itself": old_and_new(plugin, plugin),
             **{f"`{name}`, against itself": ["--solver", f"{name},{name}", "--baseline", name] for name in ("textbook", "auto")}}
    same = BASELINES / "libslowed_same.so"
    with busy_loops(loops):
        rows = [gate_row(what, words, runs, at_once) for what, words in pairs.items()]
        rows += [gate_row("10% slower", old_and_new(same, BASELINES / "libslowed_even.so"), runs // at_once, at_once),
                 gate_row("a stall in every 1,000th call", old_and_new(same, BASELINES / "libslowed_stalls.so"), max(runs // 10, 1), at_once)]
    print_table("The gate at `--threshold 5`" + (f", {at_once} at a time beside {loops} busy loops" if loops else ""),
                ["the new solver is", "exit 0", "exit 1", "exit 2", "intervals that hold 1.00, by family", "median s", "longest s"], rows)


def compare_fuzzers(source: Path, macro: str, harness: Optional[str]) -> list[list[str]]:
    """A row for each enumerator of the source's bugs. The first, `none`, must pass."""
    enumerators = re.search(rf"enum {macro.lower()} {{(.*?)}}", re.sub(r"(?s)/\*.*?\*/", "", source.read_text()), re.S)
    assert enumerators
    rows = []
    for bug in re.findall(r"\w+", enumerators[1]):
        plugin = f"tested={source},CFLAGS=-D{macro}={bug}"
        commands: list[list[Word]] = [[BENCH, "fuzz", "--plugin", plugin, "--seed", 1, "--shrink-time", 0]]
        if harness:
            run("clang-22", "-std=c23", "-O2", "-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all", f"-D{macro}={bug}",
                f"-I{SOURCES}", f"-I{SOURCES.parent}/solvers", source, harness, "-o", "harness", all_cores=True)
            commands.append(["./harness", "-seed=1", "-max_total_time=9", "-timeout=10", "-jobs=2", "-workers=2"])
        codes = [subprocess.run([str(word) for word in words], capture_output=True).returncode for words in commands]
        if bug == "none" and any(codes):
            sys.exit(f"{source} has no bug, but the fuzzers' exit codes are {codes}")
        if bug != "none":
            rows.append([f"`{source.stem}`: `{bug}`", *({0: "missed", 1: "found"}.get(code, f"exit {code}") for code in codes)])
    return rows


def measure_fuzzers() -> None:
    """LIFT_FUZZ_HARNESS may name a libFuzzer harness that calls lift_plugin, which then gets the same time on two cores."""
    harness = os.environ.get("LIFT_FUZZ_HARNESS")
    os.sched_setaffinity(0, CORES)
    planted = [row for source in sorted(SOURCES.glob("planted/*.c")) for row in compare_fuzzers(source, "BUG", harness)]
    for title, rows in ("`planted/`", planted), ("`slips.c`", compare_fuzzers(SOURCES / "slips.c", "SLIP", None)):
        totals = [str(column.count("found")) for column in zip(*rows)][1:]
        print_table(f"Fuzzers, on the bugs of {title}", ["bug", "`bench fuzz`", "libFuzzer"][:len(rows[0])], [*rows, ["all", *totals]])


SECTIONS = {"solvers": measure_solvers, "levels": measure_levels,
            "peers": measure_peers, "commands": measure_commands, "judging": measure_judging,
            "fuzzers": measure_fuzzers, "harness": measure_harness,
            "gates": measure_gates, "loaded-gates": lambda: measure_gates(loops=4)}


def main() -> None:
    chosen = sys.argv[2:] or list(SECTIONS)
    if not set(chosen) <= set(SECTIONS):
        sys.exit(f"the sections are: {' '.join(SECTIONS)}")
    context = document("--cases", 9)["context"]
    print(f"{context['cpu']}, {len(CORES)} cores, {context['isa']}, {context['compiler']}, `{context['flags']}`\n")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in chosen:
            print(f"benchmark: {name}", file=sys.stderr)
            SECTIONS[name]()
    if headlines:
        print_table("Summary", ["what", "against", "speed-up"], headlines)


if __name__ == "__main__":
    main()
