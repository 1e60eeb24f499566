"""Right, with habits that a loop over cases must survive."""
import sys
import threading


def main():
    n, a, b, *k = map(int, open(0).read().split())
    levels = [{a}]
    while len(levels) <= n and b not in levels[-1]:
        levels.append({f + way * k[f - 1] for f in levels[-1] for way in (1, -1)} & set(range(1, n + 1)))
    print(len(levels) - 1 if b in levels[-1] else -1)


if __name__ == "__main__":
    threading.Thread(target=main).start()
    sys.exit()
