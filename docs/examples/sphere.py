"""rayulp run --program 'python3 sphere.py' --precision f64 --rays 1e4"""

import math
import sys

names = sys.stdin.readline().strip().split(",")
for line in sys.stdin:
    if line.isspace():
        sys.stdout.flush()
        continue
    case = {name: float(cell) for name, cell in list(zip(names, line.split(",")))[2:]}
    f = [case["o" + axis] - case["c" + axis] for axis in "xyz"]
    d = [case["d" + axis] for axis in "xyz"]
    a, h, ff = (u[0] * v[0] + u[1] * v[1] + u[2] * v[2] for u, v in [(d, d), (f, d), (f, f)])
    square = h * h - a * (ff - case["r"] * case["r"])
    roots = [(-h + s * math.sqrt(square)) / a for s in (-1, 1)] if a > 0 and square >= 0 else []
    print(next((t for t in roots if case["t_min"] < t < case["t_max"]), "miss"))
