"""Runs a script afresh on each case of a many-case input, to spare Python's start-up.

With --trace it also counts how often each line runs, into the `trace` of protocol.h.
"""

import atexit
import mmap
import os
import sys
import types

TRACE_DESCRIPTOR, TRACE_SLOTS, TRACE_CASES, WITH_CLOSING_ZERO = 5, 1024, 64, 2


def trace_into(row: memoryview) -> None:
    def on_line(frame: types.FrameType, event: str, argument: object) -> object:
        row[(frame.f_lineno or 0) % TRACE_SLOTS] += 1
        return on_line

    def on_call(frame: types.FrameType, event: str, argument: object) -> object:
        return on_line if frame.f_code.co_filename == code.co_filename else None

    sys.settrace(on_call)


def run_script(case: bytes) -> None:
    """The last run may have closed or replaced its standard streams."""
    os.ftruncate(case_file, 0)
    os.pwrite(case_file, case, 0)
    os.lseek(case_file, 0, os.SEEK_SET)
    os.dup2(case_file, 0)
    os.dup2(results, 1)
    sys.stdin = open(0, encoding="utf-8", closefd=False)
    sys.stdout = printed = open(1, "w", encoding="utf-8", closefd=False)
    script = sys.modules["__main__"] = types.ModuleType("__main__")
    try:
        exec(code, vars(script))
    except SystemExit as request:
        if request.code:
            raise
    threading = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else ():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    for stream in sys.stdout, printed:
        if not stream.closed:
            stream.flush()
    vars(script).clear()


def run_remaining_cases() -> None:
    while started[0] < len(cases):
        index = started[0]
        started[0] += 1
        if trace:
            trace_into(trace[1 + min(index, TRACE_CASES) * TRACE_SLOTS :])
        run_script(cases[index] + closing)
        os.write(results, b"\n")


trace = memoryview(mmap.mmap(TRACE_DESCRIPTOR, 0)).cast("I") if sys.argv[1] == "--trace" else None
closing = b"0\n" if trace and trace[0] == WITH_CLOSING_ZERO else b""
del sys.argv[:-1]
with open(sys.argv[0], "rb") as source:
    code = compile(source.read(), sys.argv[0], "exec")
lines = sys.stdin.buffer.readlines()
cases = [header + jumps for header, jumps in zip(lines[::2], lines[1::2])]
case_file, results = os.memfd_create("case"), os.dup(1)
started = memoryview(mmap.mmap(-1, 4)).cast("I")
# A script may end its process, and then a new one takes the next case.
while started[0] < len(cases):
    if os.fork() == 0:
        run_remaining_cases()
        os._exit(0)
    if os.wait()[1] != 0:
        os.write(results, b"failed\n")
        break
    os.write(results, b"\n")
os._exit(0)
