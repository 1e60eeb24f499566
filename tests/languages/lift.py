"""Right, for one case."""

floors, start, goal = map(int, input().split())
jumps = [0, *map(int, input().split())]
presses, waiting = {start: 0}, [start]
for at in waiting:
    for to in at - jumps[at], at + jumps[at]:
        if to >= 1 and to <= floors and to not in presses:
            presses[to] = presses[at] + 1
            waiting.append(to)
print(presses.get(goal, -1))
