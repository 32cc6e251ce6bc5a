"""Writes the benchmark's input files: `python inputs.py FOLDER SEED`. It uses nothing from the product."""

import subprocess
import sys
from pathlib import Path

import numpy as np

MILLION = 1_000_000


def write_rows(path, rows, between=" ", end="\n"):
    with open(path, "w", newline="") as file:
        for start in range(0, len(rows), 100_000):
            file.writelines(between.join(map(str, row)) + end for row in rows[start : start + 100_000].tolist())


def shuffled_boards(rng, count, cells):
    return rng.permuted(np.tile(np.arange(cells, dtype=np.uint8), (count, 1)), axis=1)


def uniform_positions(rng, count):
    """Axes: position, piece, row or column."""
    squares = shuffled_boards(rng, count, 64)[:, :4].astype(int)
    return np.stack([squares // 8, squares % 8], axis=2)


def crowded_positions(rng, count):
    """All four pieces within 3x3 squares, where jumps are common and bounds are weak."""
    cells = shuffled_boards(rng, count, 9)[:, :4].astype(int)
    return np.stack([cells // 3, cells % 3], axis=2) + rng.integers(6, size=(count, 1, 2))


def walked(rng, positions, moves):
    """Each piece keeps one heading on each axis, so that few moves undo others."""
    positions, everyone = positions.copy(), np.arange(len(positions))
    headings = rng.choice([-1, 1], positions.shape)
    for step in range(moves.max()):
        piece, axis = rng.integers(4, size=len(positions)), np.eye(2, dtype=int)[rng.integers(2, size=len(positions))]
        offset = headings[everyone, piece] * axis
        landing = positions[everyone, piece] + offset
        landing += offset * (positions == landing[:, None]).all(axis=2).any(axis=1)[:, None]
        is_free = ~(positions == landing[:, None]).all(axis=2).any(axis=1) & ((landing >= 0) & (landing < 8)).all(
            axis=1
        )
        moving = is_free & (step < moves)
        positions[everyone[moving], piece[moving]] = landing[moving]
    return positions


def as_pairs(boards, goals):
    return np.concatenate([boards, goals], axis=1).reshape(-1, 16) + 1


def near_pairs(rng, folder, boards, count):
    """A sixth each at 5, 6, 7 and 8 moves. The rest are walks of at most 10 that the baseline puts past 8."""
    pairs = as_pairs(boards, walked(rng, boards, rng.choice([6, 8, 10, 10, 10, 10], len(boards))))
    write_rows(folder / "walks", pairs)
    with open(folder / "walks") as walks:
        answers = subprocess.run([folder / "solitaire_search", "-d"], stdin=walks, capture_output=True, check=True)
    distances = np.array(answers.stdout.split(), int)
    chosen = [np.flatnonzero(distances == distance)[: count // 6] for distance in (5, 6, 7, 8)]
    chosen.append(np.flatnonzero(distances < 0)[: count - 4 * (count // 6)])
    assert sum(map(len, chosen)) == count
    return pairs[rng.permutation(np.concatenate(chosen))]


def write_inputs(folder, seed):
    rng = np.random.default_rng(seed)
    write_rows(folder / "2x4-3000000", shuffled_boards(rng, 3 * MILLION, 8))
    eight, twelve = shuffled_boards(rng, MILLION, 9), shuffled_boards(rng, MILLION, 12)
    pairs = as_pairs(uniform_positions(rng, MILLION), uniform_positions(rng, MILLION))
    for name, rows in {"3x3": eight, "12": twelve, "pairs": pairs}.items():
        np.save(folder / name, rows)
        for count in 1, 10, 1000, 10_000, 100_000, MILLION:
            write_rows(folder / f"{name}-{count}", rows[:count])
    write_rows(folder / "pairs-200000", pairs[:200_000])
    write_rows(folder / "near-100000", near_pairs(rng, folder, uniform_positions(rng, 400_000), 100_000))
    write_rows(folder / "crowded-100000", near_pairs(rng, folder, crowded_positions(rng, 800_000), 100_000))
    for name, between, end in ("commas", ",", "\n"), ("crlf", " ", "\r\n"), ("packed", "", "\n"):
        write_rows(folder / f"3x3-{name}", eight, between, end)
    write_rows(folder / "3x3-grids", eight.reshape(-1, 3))
    write_rows(folder / "pairs-csv", pairs[:100_000], ",", "\r\n")
    write_rows(folder / "pairs-two-lines", pairs[:100_000].reshape(-1, 8))
    plain, packed = (folder / f"3x3-{MILLION}").read_text(), (folder / "3x3-packed").read_text()
    (folder / "3x3-10000000").write_text(plain * 10)
    (folder / "12-10000000").write_text((folder / f"12-{MILLION}").read_text() * 10)
    (folder / "hdu1043").write_text(plain.replace("0", "x"))
    (folder / "uva652").write_text(f"{MILLION}\n\n" + plain.replace("0", "x").replace("\n", "\n\n"))
    (folder / "hdu3567").write_text(f"{MILLION // 2}\n" + packed.replace("0", "X"))
    (folder / "spoj-solit").write_text("100000\n" + (folder / "pairs-two-lines").read_text())


if __name__ == "__main__":
    write_inputs(Path(sys.argv[1]), int(sys.argv[2]))
