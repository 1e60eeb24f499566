"""Takes the first route that a depth-first search finds for the shortest."""
n, a, b = map(int, input().split())
k = [0, *map(int, input().split())]
presses, waiting = {a: 0}, [a]
while waiting:
    here = waiting.pop()
    for landing in here + k[here], here - k[here]:
        if 1 <= landing <= n and landing not in presses:
            presses[landing] = presses[here] + 1
            waiting.append(landing)
print(presses.get(b, -1))
