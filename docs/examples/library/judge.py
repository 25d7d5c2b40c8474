"""Judges a Python function through ctypes: rayulp makes the rays, and judges the answers."""

import ctypes as c
import math
from collections import Counter

RAYS = 2000


class Case(c.Structure):
    _fields_ = [
        ("o", c.c_double * 3),
        ("d", c.c_double * 3),
        ("t_min", c.c_double),
        ("t_max", c.c_double),
        ("shape", c.c_double * 24),
    ]


class Truth(c.Structure):
    _fields_ = [("kind", c.c_int), ("t", c.c_double), ("margin", c.c_double)]


class Verdict(c.Structure):
    _fields_ = [("outcome", c.c_int), ("ulp", c.c_double), ("truth", Truth)]


def hit_sphere(ray: Case) -> float | None:
    f = [ray.o[i] - ray.shape[i] for i in range(3)]
    a = sum(x * x for x in ray.d)
    h = sum(x * y for x, y in zip(f, ray.d))
    discriminant = h * h - a * (sum(x * x for x in f) - ray.shape[3] ** 2)
    if discriminant < 0:
        return None
    roots = [(-h + sign * math.sqrt(discriminant)) / a for sign in (-1, 1)]
    return next((t for t in roots if ray.t_min < t < ray.t_max), None)


rayulp = c.CDLL("librayulp.so.0")
rayulp.rayulp_outcome_name.restype = c.c_char_p
error = c.create_string_buffer(1024)
seed, first, count = c.c_uint64(1), c.c_uint64(1), c.c_size_t(RAYS)

for family in "typical", "far":
    cases, verdicts = (Case * RAYS)(), (Verdict * RAYS)()
    if rayulp.rayulp_generate_f64(b"sphere", family.encode(), seed, first, count, cases, error):
        raise RuntimeError(error.value.decode())
    answers = [hit_sphere(ray) for ray in cases]
    hit = (c.c_int * RAYS)(*(answer is not None for answer in answers))
    t = (c.c_double * RAYS)(*(answer or 0 for answer in answers))
    if rayulp.rayulp_judge_f64(b"sphere", None, count, cases, hit, t, verdicts, error):
        raise RuntimeError(error.value.decode())
    outcomes = Counter(rayulp.rayulp_outcome_name(one.outcome).decode() for one in verdicts)
    print(family, *(f"{name}={number}" for name, number in sorted(outcomes.items())))
