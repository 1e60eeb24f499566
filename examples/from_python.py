"""Calls liblift.so from Python. Prints 3, and then [3, -1, 1]."""
from ctypes import CDLL, POINTER, Structure, c_int32, c_size_t, c_uint32


class Case(Structure):
    _fields_ = [("k", POINTER(c_uint32)), ("floors", c_uint32), ("start", c_uint32), ("goal", c_uint32)]


lift = CDLL("liblift.so.1")
lift.lift_solve.argtypes = [POINTER(c_uint32), c_uint32, c_uint32, c_uint32]
lift.lift_solve_batch.argtypes = [POINTER(Case), c_size_t, POINTER(c_int32)]

jumps = (c_uint32 * 5)(3, 3, 1, 2, 5)
print(lift.lift_solve(jumps, len(jumps), 0, 4))

cases = (Case * 3)(*(Case(jumps, len(jumps), 0, goal) for goal in (4, 2, 3)))
answers = (c_int32 * len(cases))()
if lift.lift_solve_batch(cases, len(cases), answers) != 0:
    raise ValueError("a case is invalid, or memory ran out")
print(list(answers))
