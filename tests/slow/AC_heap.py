"""Dijkstra with a heap and a dictionary."""
import heapq

numbers = map(int, open(0).read().split())
while n := next(numbers, 0):
    a, b, *k = (next(numbers) for _ in range(n + 2))
    dist, heap = {}, [(0, a)]
    while heap:
        presses, here = heapq.heappop(heap)
        if 1 <= here <= n and here not in dist:
            dist[here] = presses
            heapq.heappush(heap, (presses + 1, here + k[here - 1]))
            heapq.heappush(heap, (presses + 1, here - k[here - 1]))
    print(dist.get(b, -1))
