"""measure_dispatch.py BUILD: measures `auto` beside the best built-in solver, and prints Markdown."""

import os
import statistics
import subprocess
import sys
from pathlib import Path

CLOCK = Path(sys.argv[1]).resolve() / "baselines/dispatch_clock"
FAMILIES = ["uniform", "short", "local", "wide", "stride", "snake", "diamond", "trap", "edge"]
BATCH_SIZES = {32: 256, 64: 256, 200: 75, 500: 64, 1000: 32, 3000: 32, 10_000: 13, 100_000: 8}
ROW_SECONDS = 0.2


def list_shapes(floors: int) -> dict[str, str]:
    """Maps each row's label to its argument for dispatch_clock."""
    ranges = {"0..N/10": f"0..{floors // 10}", "1..N/2": f"1..{floors // 2}", "N/2..N": f"{floors // 2}..{floors}"}
    fixed = [*FAMILIES, "0..1", "1..2", "2..5", "1..30", "3..3", "zigzag"]
    return {shape: shape for shape in fixed} | ranges | {"1, N/5 in turn": f"1,{floors // 5}"}


def time_solvers(floors: int, batch_size: int, shape: str, *solvers: str) -> dict[str, float]:
    arguments = [str(argument) for argument in (CLOCK, floors, batch_size, ROW_SECONDS, shape, *solvers)]
    lines = subprocess.run(arguments, check=True, capture_output=True, text=True).stdout.splitlines()
    return {name: float(time) for name, time in map(str.split, lines)}


def print_grid(title: str, is_batched: bool) -> list[tuple[float, float]]:
    """Returns each cell's speed-up over array_bfs, and its time over that of the best solver."""
    print(f"{title}\n\n| K | {' | '.join(f'N = {floors:,}' for floors in BATCH_SIZES)} |")
    print("| --- " * (len(BATCH_SIZES) + 1) + "|")
    ratios = []
    for label in list_shapes(1):
        cells = []
        for floors, batch_size in BATCH_SIZES.items():
            times = time_solvers(floors, batch_size if is_batched else 1, list_shapes(floors)[label])
            speedup = times.pop("array_bfs") / times["auto"]
            best = min(times, key=times.__getitem__)
            ratios.append((speedup, times["auto"] / times[best]))
            rival = f" (`{best}` {speedup * ratios[-1][1]:.2g})" if ratios[-1][1] > 1.15 else ""
            cells.append(f"{speedup:.3g}{rival}")
        print(f"| {label} | {' | '.join(cells)} |")
    print()
    return ratios


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    grids = {
        "batches": print_grid("`auto` over `array_bfs`, in batches", is_batched=True),
        "single cases": print_grid("The same with one case in a call", is_batched=False),
    }
    for name, ratios in grids.items():
        mean_lag = statistics.geometric_mean(lag for _, lag in ratios)
        print(f"On {name}, `auto` takes {mean_lag:.3f} times as long as the best solver,", end=" ")
        print(f"and has at least {min(ratios)[0]:.2f}x the speed of `array_bfs`.")
    for shape in "short", "wide":
        shared = 1000 * time_solvers(100_000, 1000, f"{shape}+goals", "auto")["auto"]
        print(f"1,000 goals in one `{shape}` building of 100,000 floors take {shared / 1e6:.2f} ms.")


if __name__ == "__main__":
    main()
