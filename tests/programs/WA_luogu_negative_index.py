"""A move below ground wraps round to the roof."""
n, a, b, *k = map(int, open(0).read().split())
dist, queue = [-1] * n, [a - 1]
dist[a - 1] = 0
for here in queue:
    for step in (here + k[here], here - k[here]):
        if -n <= step < n and dist[step] < 0:
            dist[step] = dist[here] + 1
            queue.append(step % n)
print(dist[b - 1])
