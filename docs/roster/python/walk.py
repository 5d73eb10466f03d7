from pathlib import Path

STEPS = {"n": (0, -1), "ne": (1, -1), "se": (1, 0), "s": (0, 1), "sw": (-1, 1), "nw": (-1, 0)}


def distances():
    """Yield the distance from the start after each move of input.txt."""
    q = r = 0
    for move in Path("input.txt").read_text(encoding="utf-8-sig").strip().split(","):
        dq, dr = STEPS[move]
        q, r = q + dq, r + dr
        yield max(abs(q), abs(r), abs(q + r))
