"""Prints an empty label before the answer, and with it a blank."""
n, a, b = map(int, input().split())
k = [0, *map(int, input().split())]
level, seen, presses = {a}, {a}, 0
while level and b not in level:
    level = {f + way * k[f] for f in level for way in (1, -1) if 1 <= f + way * k[f] <= n} - seen
    seen |= level
    presses += 1
print("", presses if level else -1)
