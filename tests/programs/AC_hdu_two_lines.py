"""Right, but needs exactly two lines a case."""
while (header := input().split()) != ["0"]:
    n, a, b = map(int, header)
    k = [0, *map(int, input().split())]
    level, seen, presses = {a}, {a}, 0
    while level and b not in level:
        level = {g for f in level for g in (f + k[f], f - k[f]) if 1 <= g <= n} - seen
        seen |= level
        presses += 1
    print(presses if level else -1)
