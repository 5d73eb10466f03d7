"""An origami solver that speaks the self-timed protocol of "foldhex race".

To race your own, keep the loop at the end and replace solve.
"""

import sys
import time
from pathlib import Path


def solve(text):
    top, bottom = text.split("\n\n")
    dots = {tuple(map(int, line.split(","))) for line in top.splitlines()}
    counts = []
    for fold in bottom.splitlines():
        axis, at = fold.split("=")
        edge = 2 * int(at)
        if axis.endswith("x"):
            dots = {(min(x, edge - x), y) for x, y in dots}
        else:
            dots = {(x, min(y, edge - y)) for x, y in dots}
        counts.append(len(dots))
    xs, ys = (range(min(values), max(values) + 1) for values in zip(*dots))
    return counts[0], ["".join(".#"[(x, y) in dots] for x in xs) for y in ys]


for path in sys.stdin:
    text = Path(path.rstrip("\n")).read_text()
    start = time.perf_counter_ns()
    part1, rows = solve(text)
    print(time.perf_counter_ns() - start, part1, "/".join(rows))
