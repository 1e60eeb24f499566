"""A family of your own: `python3 chains.py | bench --input -` times every solver on it."""
import random

random.seed(1)
for _ in range(2000):
    floors = 200
    jumps = [random.choice([1, 1, 1, 40]) for _ in range(floors)]
    print(floors, random.randint(1, floors), random.randint(1, floors))
    print(*jumps)
print(0)
