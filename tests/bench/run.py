"""The benchmark: the installed product against compiled baselines and Python's start-up. Needs g++.

It prints Markdown tables, and exits 1 if a target is missed. docs/benchmarks.md has the method.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from measuring import FLOOR, Bench, compile_baselines, duration_text, ratio_text

HERE = Path(__file__).parent
EIGHT_SEARCH = "sliding_search 3 3 1 2 3 4 5 6 7 8 0"
TWELVE_GOAL = "1 2 3 4 5 6 7 8 9 10 11 0"
HARDEST = {"3x4": "0,3,2,1/8,7,6,5/4,11,10,9", "2x6": "0,11,4,3,2,1/6,5,10,9,8,7"}
EIGHT_APART = "'d4 e4 d5 e6' 'd2 c3 f3 g4'"
FARTHEST = "'a1 b1 c1 d1' 'h6 a8 g8 h8'"


def prepare(bench, seed):
    compile_baselines(bench.folder)
    if not (bench.folder / f"seed-{seed}").exists():
        subprocess.run([sys.executable, HERE / "inputs.py", bench.folder, str(seed)], check=True)
        for marker in bench.folder.glob("seed-*"):
            marker.unlink()
        (bench.folder / f"seed-{seed}").touch()
    for name, tables in {"default": "", "3x4": "3x4", "2x6": "2x6"}.items():
        if not (bench.folder / f"{name}.sqlite").exists():
            bench.run(f"puzzlebase-build {tables} --db {name}.sqlite")


def solution_of(bench, arguments):
    bench.run(f"puzzlebase {arguments} --json")
    return ",".join(json.loads((bench.folder / "product.out").read_text())["moves"])


def forget_file(path):
    with open(path) as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def questions(bench):
    bench.heading(f"One question, against `{FLOOR}`")
    sliding_moves = solution_of(bench, "sliding solve 867254301")
    solitaire_moves = solution_of(bench, f"solitaire solve {EIGHT_APART}")
    assert solitaire_moves.count("-") == 8
    assert solution_of(bench, f"solitaire solve {FARTHEST}").count("-") == 27
    for name, arguments, at_most in [
        ("sliding distance", "sliding distance 867254301", 1.4),
        ("sliding distance, spiral goal, JSON", "sliding distance 567408321 --goal spiral --json", 1.4),
        ("sliding solve", "sliding solve 867254301", 1.6),
        ("sliding solve --all --steps --svg", "sliding solve 867254301 --all --steps --svg out.svg", None),
        ("sliding hint", "sliding hint 867254301", 1.6),
        ("sliding check", f"sliding check 867254301 {sliding_moves}", 1.6),
        ("sliding random, 20 at 12-16", "sliding random --size 3x3 --distance 12-16 --count 20", None),
        ("sliding stats", "sliding stats 3x3", None),
        *(
            row
            for size, board in HARDEST.items()
            for row in [
                (f"{size} distance", f"sliding distance {board} --db {size}.sqlite", 1.4),
                (f"{size} solve, hardest", f"sliding solve {board} --db {size}.sqlite", 2),
                (f"{size} stats", f"sliding stats {size} --db {size}.sqlite", None),
                (f"{size} random, rare", f"sliding random --size {size} --distance 5 --db {size}.sqlite", None),
            ]
        ),
        ("solitaire reach", f"solitaire reach {EIGHT_APART}", 1.4),
        ("solitaire distance", f"solitaire distance {EIGHT_APART}", 1.4),
        ("solitaire solve", f"solitaire solve {EIGHT_APART}", 2),
        ("solitaire hint", f"solitaire hint {EIGHT_APART}", 2),
        ("solitaire check", f"solitaire check {EIGHT_APART} {solitaire_moves}", 2),
        ("solitaire solve, farthest", f"solitaire solve {FARTHEST}", 25),
        ("solitaire random, one at 8", "solitaire random --distance 8", None),
        ("info", "info", None),
    ]:
        bench.compare(name, f"puzzlebase {arguments}", at_most=at_most)
    if hasattr(os, "posix_fadvise"):
        cold = partial(bench.compare, before=partial(forget_file, bench.folder / "default.sqlite"))
        cold("sliding distance, cold file", "puzzlebase sliding distance 867254301")
        cold("solitaire reach, cold file", f"puzzlebase solitaire reach {EIGHT_APART}")


def targets(bench):
    bench.heading("Real work, against the compiled baselines")

    def against(name, arguments, baseline, source, **options):
        bench.compare(name, f"puzzlebase {arguments} < {source}", f"{baseline} < {source}", same=True, **options)

    against("judge hdu1401, 100,000 uniform", "judge hdu1401", "solitaire_search", "pairs-100000", at_most=1 / 2)
    against("judge hdu1401, 100,000 at 5-10", "judge hdu1401", "solitaire_search", "near-100000", at_most=1 / 2)
    against("judge hdu1401, the same, crowded", "judge hdu1401", "solitaire_search", "crowded-100000", at_most=1 / 2)
    if hasattr(os, "sched_getaffinity"):
        one_core = f"taskset -c {min(os.sched_getaffinity(0))} puzzlebase judge hdu1401 < near-100000"
        bench.compare("judge hdu1401, at 5-10, one core", one_core, "solitaire_search < near-100000", same=True)
    against("judge aoj0121, 3,000,000", "judge aoj0121", "seven_textbook", "2x4-3000000", at_most=1 / 2)
    distances_alone = f"{EIGHT_SEARCH} < 3x3-1000000"
    bench.compare("judge hdu1043, 1,000,000 paths", "puzzlebase judge hdu1043 < hdu1043", distances_alone, at_most=7.5)
    fresh = bench.folder / "fresh.sqlite"
    build = partial(bench.compare, before=partial(fresh.unlink, missing_ok=True))
    default_build = "puzzlebase-build --db fresh.sqlite"
    build("default build", default_build, "solitaire_search < pairs-200000", at_most=1, megabytes=1000)
    bench.compare("verify, against the default build", "puzzlebase verify", f"{default_build} --force", at_most=1 / 4)
    for size in HARDEST:
        search = f"{size.replace('x', ' ')} {TWELVE_GOAL}"
        build(f"{size} build", f"{default_build} {size}", f"sliding_search -h {search}", at_most=1 / 8, megabytes=1200)
        batch = f"sliding batch --size {size} --db {size}.sqlite"
        against(
            f"{size} batch, 1,000,000", batch, f"sliding_search {search}", "12-1000000", at_most=1 / 25, megabytes=500
        )
    bench.heading("File", "Size", "Target")
    size = (bench.folder / "default.sqlite").stat().st_size / 1e6
    bench.row("default", f"{size:.1f} MB", bench.verdict("default file", size <= 80, "80 MB"))
    for name in HARDEST:
        bits = (bench.folder / f"{name}.sqlite").stat().st_size * 8 / 239_500_800
        bench.row(name, f"{bits:.2f} bits a board", bench.verdict(f"{name} file", bits <= 3, "3 bits"))


def batches(bench):
    bench.heading("Small batches, against Python's start-up")
    for count in 1, 10, 1000, 10_000:
        bench.compare(f"3x3 batch, {count:,}", f"puzzlebase sliding batch 3x3-{count}")
        bench.compare(f"3x4 batch, {count:,}", f"puzzlebase sliding batch 12-{count} --size 3x4 --db 3x4.sqlite")
        bench.compare(f"solitaire batch, {count:,}", f"puzzlebase solitaire batch pairs-{count}")
        bench.compare(f"judge hdu1043, {count:,}", f"puzzlebase judge hdu1043 3x3-{count}")
    bench.heading("1,000,000 boards of 3x3, against `sliding_search` on plain input")
    for name, arguments, same in [
        ("batch, spaces", "sliding batch 3x3-1000000", True),
        ("batch, commas", "sliding batch 3x3-commas", True),
        ("batch, CRLF", "sliding batch 3x3-crlf", True),
        ("batch, packed digits", "sliding batch 3x3-packed", True),
        ("batch, a line for each row", "sliding batch 3x3-grids", True),
        ("batch --goal spiral", "sliding batch 3x3-1000000 --goal spiral", False),
        ("batch --json", "sliding batch 3x3-1000000 --json", False),
        ("judge alds1-13-b", "judge alds1-13-b 3x3-grids", True),
        ("judge luogu-p1379", "judge luogu-p1379 3x3-packed", False),
        ("judge uva652", "judge uva652 uva652", False),
        ("judge hdu3567, 500,000 paths", "judge hdu3567 hdu3567", False),
    ]:
        bench.compare(name, f"puzzlebase {arguments}", f"{EIGHT_SEARCH} < 3x3-1000000", same=same)
    piped = "sh -c 'cat {} | puzzlebase {} batch'"
    bench.compare(
        "batch, from a pipe", piped.format("3x3-1000000", "sliding"), f"{EIGHT_SEARCH} < 3x3-1000000", same=True
    )
    bench.heading("100,000 Solitaire pairs, against `solitaire_search`")
    pairs_search = "solitaire_search -d < pairs-100000"
    for name, arguments in [
        ("solitaire batch, spaces", "solitaire batch pairs-100000"),
        ("solitaire batch, commas and CRLF", "solitaire batch pairs-csv"),
        ("solitaire batch, two lines a pair", "solitaire batch pairs-two-lines"),
        ("solitaire batch --json", "solitaire batch pairs-100000 --json"),
        ("judge spoj-solit", "judge spoj-solit spoj-solit"),
    ]:
        bench.compare(name, f"puzzlebase {arguments}", pairs_search)
    bench.compare("solitaire batch, from a pipe", piped.format("pairs-100000", "solitaire"), pairs_search)
    if hasattr(os, "posix_fadvise"):
        cold = partial(forget_file, bench.folder / "default.sqlite")
        command = "puzzlebase solitaire batch pairs-100000"
        bench.compare("solitaire batch, cold file", command, pairs_search, before=cold)
    bench.heading("Making 100,000 puzzles and checking a file, against Python's start-up")
    for name, arguments in [
        ("random 3x3", "sliding random --size 3x3"),
        ("random 3x3 --json", "sliding random --size 3x3 --json"),
        ("random 3x4", "sliding random --size 3x4 --db 3x4.sqlite"),
        ("random 3x4 at 30-40", "sliding random --size 3x4 --distance 30-40 --db 3x4.sqlite"),
        ("random solitaire", "solitaire random"),
        ("random solitaire at 3", "solitaire random --distance 3"),
        ("random solitaire at 5-8", "solitaire random --distance 5-8"),
    ]:
        bench.compare(name, f"puzzlebase {arguments} --count 100000")
    bench.compare("verify --deep", "puzzlebase verify --deep")
    bench.compare("verify --deep, 3x4", "puzzlebase verify --deep --db 3x4.sqlite")


def scaling(bench):
    bench.heading("Ten times the input", "Time", "Memory", "Target")
    for name, arguments, source, count in [
        ("3x3 batch", "sliding batch", "3x3", 100_000),
        ("3x3 batch", "sliding batch", "3x3", 1_000_000),
        ("3x3 batch --json", "sliding batch --json", "3x3", 100_000),
        ("3x4 batch", "sliding batch --size 3x4 --db 3x4.sqlite", "12", 100_000),
        ("3x4 batch", "sliding batch --size 3x4 --db 3x4.sqlite", "12", 1_000_000),
        ("judge hdu1043", "judge hdu1043", "3x3", 100_000),
        ("judge hdu1401", "judge hdu1401", "pairs", 100_000),
    ]:
        name = f"{name}, from {count:,}"
        if bench.wants(name):
            large, small = bench.medians(*(f"puzzlebase {arguments} {source}-{cases}" for cases in (10 * count, count)))
            time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
            bench.row(
                name, f"{time:.1f}x", f"{memory:.2f}x", bench.verdict(name, time <= 11 and memory <= 1.3, "11x, 1.3x")
            )


def python(bench):
    bench.heading("Python calls, for each case", "First run", "Second run", "Second, against the baseline's case")
    per_case = {
        "3x": bench.run(f"{EIGHT_SEARCH} < 3x3-10000000").seconds / 1e7,
        "so": bench.run("solitaire_search < pairs-100000").seconds / 1e5,
    }
    bench.run(f"python {HERE / 'python_calls.py'} {bench.folder}")
    for name, count, first, second in map(json.loads, (bench.folder / "product.out").read_text().splitlines()):
        ratio = ratio_text(second / count / per_case[name[:2]]) if name[:2] in per_case else ""
        bench.row(name, duration_text(first / count), duration_text(second / count), ratio)


def main():
    sections = {section.__name__: section for section in (questions, targets, batches, scaling, python)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(sections)}; default: all")
    parser.add_argument("--folder", type=Path, help="keep inputs and databases here, for the next run")
    parser.add_argument("--only", default="", help="run only the rows whose names hold this text")
    parser.add_argument("--seed", type=int, default=1, help="for the inputs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((arguments.folder or Path(scratch)).resolve(), arguments.only)
        bench.folder.mkdir(exist_ok=True)
        prepare(bench, arguments.seed)
        for name in arguments.sections or sections:
            sections[name](bench)
    if bench.missed:
        sys.exit(f"\nMissed: {'; '.join(bench.missed)}")


if __name__ == "__main__":
    main()
