"""Scores plain `nerode learn`, on one thread, on problems that its constants were not chosen on.

Usage: default_learner.py ROWS.json DATA [SUITE...] [--method NAME] [--jobs N]

DATA holds the folders stamina-train, mlregtest-targets, flare, pautomac and hdfs. Each run is kept
in ROWS.json, and a second call adds those that are missing.
"""

import argparse
import json
import math
import random
import statistics
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import mlregtest
from measure import NERODE, facts, flipped_labels, print_table, run

Row = dict[str, Any]
SEEDS = range(200, 220)


@dataclass
class Trial:
    """One problem's folder, and the method to run in it."""

    folder: Path
    data: Path
    method: str

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def learn(self, *words: object) -> Row:
        options = ["--method", self.method, "--threads", 1, "--quiet"]
        cost = run(NERODE, "learn", *words, "-o", self.folder / "model.dot", *options)
        said = facts(cost.output)
        estimate = float(said.get("estimated_accuracy", "nan"))
        return {"seconds": cost.cpu, "states": int(said["states"]), "estimate": estimate}

    def ask(self, command: str, *words: object) -> str:
        return run(NERODE, command, self.folder / "model.dot", *words, "--quiet").output

    def accuracy(self, *words: object) -> float:
        return float(facts(self.ask("score", *words))["accuracy"])


def abbadingo(size: str, noise: float, options: Sequence[object], trial: Trial, seed: int) -> Row:
    run(NERODE, "generate", f"abbadingo:{size}", "--seed", seed, "-o", trial.folder)
    noisy = flipped_labels(trial.folder / "train.txt", noise, seed)
    row = trial.learn(trial.write("noisy.txt", noisy), *options)
    accuracy = trial.accuracy(trial.folder / "test.txt")
    return {**row, "score": accuracy, "like": noise + accuracy * (1 - 2 * noise)}


def stamina(trial: Trial, number: int) -> Row:
    path = trial.data / "stamina-train" / f"{number}_training.txt.dat"
    header, *lines = (" ".join(line.split()) for line in path.read_text().strip().splitlines())
    distinct = sorted(set(lines))
    random.Random(number).shuffle(distinct)
    test = set(distinct[: len(distinct) // 10])

    def write(name: str, rows: list[str]) -> Path:
        symbols = header.split()[1].split(":")[0]
        return trial.write(name, "\n".join([f"{len(rows)} {symbols}", *rows, ""]))

    row = trial.learn(write("train.txt", [line for line in lines if line not in test]))
    said = facts(trial.ask("score", write("test.txt", sorted(test))))
    sides = [float(said[f"{side}_accuracy"]) for side in ("positive", "negative")]
    return {**row, "score": statistics.harmonic_mean(sides), "like": float(said["accuracy"])}


def subregular(strings: int, trial: Trial, place: int) -> Row:
    targets = mlregtest.shuffled_targets(trial.data / "mlregtest-targets")
    texts = mlregtest.samples(targets[place], strings)
    train, short, long = map(trial.write, ("train", "short", "long"), texts)
    row = trial.learn(train)
    accuracy = trial.accuracy(short)
    return {**row, "score": accuracy, "like": accuracy, "long adversarial": trial.accuracy(long)}


def flare(trial: Trial, language: str) -> Row:
    def strings_in(*parts: str) -> list[object]:
        folder = trial.data.joinpath("flare", language, *parts)
        return [folder / "main.tok", "--labels", folder / "labels.txt"]

    return {**trial.learn(*strings_in()), "score": trial.accuracy(*strings_in("datasets", "test"))}


def pautomac(trial: Trial, number: int) -> Row:
    stem = trial.data / "pautomac" / f"{number}.pautomac"
    row = trial.learn(f"{stem}.train", "--all-positive")
    logs = trial.ask("predict", f"{stem}.test", "--scores", "--input-format", "pautomac").split()
    truth = [float(word) for word in Path(f"{stem}_solution.txt").read_text().split()[1:]]

    def perplexity(logs: list[float]) -> float:
        mean = sum(true * log for true, log in zip(truth, logs, strict=True)) / sum(truth)
        return sum(map(math.exp, logs)) / math.exp(mean)

    least = perplexity([math.log(true) if true else -1e300 for true in truth])
    return {**row, "gap": perplexity([float(log) for log in logs]) - least}


def hdfs(trial: Trial, seed: int) -> Row:
    normal, abnormal = (
        [line.strip() for line in (trial.data / "hdfs" / name).read_text().splitlines()]
        for name in ("hdfs_train", "hdfs_test_abnormal")
    )
    random.Random(seed).shuffle(normal)
    held, train = normal[: len(normal) // 5], normal[len(normal) // 5 :]
    row = trial.learn(trial.write("train", "\n".join(train)), "--all-positive")

    def accepted(sessions: list[str]) -> int:
        return trial.ask("predict", trial.write("test", "\n".join(sessions))).count("1")

    def counts_of(session: str) -> frozenset[tuple[str, int]]:
        return frozenset(Counter(session.split()).items())

    seen = set(map(counts_of, train))
    return {
        **row,
        "misses": accepted(abnormal),
        "false alarms": len(held) - accepted(held),
        "baseline's misses": sum(counts_of(session) in seen for session in abnormal),
        "baseline's false alarms": sum(counts_of(session) not in seen for session in held),
    }


REGULAR = ["cycle-navigation", "dyck-2-3", "even-pairs", "first", "modular-arithmetic-simple"]
SUITES: dict[str, tuple[Callable[..., Row], Sequence[object]]] = {
    "noise-50-10": (partial(abbadingo, "50:5000", 0.1, []), SEEDS),
    "noise-50-20": (partial(abbadingo, "50:5000", 0.2, ["--time-limit", 30]), SEEDS),
    "noise-100-10": (partial(abbadingo, "100:10000", 0.1, ["--time-limit", 30]), SEEDS),
    "noise-200-10": (partial(abbadingo, "200:30000", 0.1, ["--time-limit", 30]), SEEDS[:5]),
    "abbadingo-64": (partial(abbadingo, "64:1521", 0, ["--time-limit", 60]), SEEDS),
    "abbadingo-256": (partial(abbadingo, "256:36992", 0, []), SEEDS[:5]),
    "abbadingo-512": (partial(abbadingo, "512:115000", 0, []), SEEDS[:5]),
    "stamina": (stamina, [number for number in range(1, 101) if (number - 1) % 5 >= 2]),
    "mlregtest-10000": (partial(subregular, 10_000), range(30, 130)),
    "mlregtest-1000": (partial(subregular, 1000), range(30, 130)),
    "flare": (flare, [*REGULAR, "parity", "repeat-01"]),
    # The public copy lacks the training file of 22.
    "pautomac": (pautomac, [n for n in range(1, 49) if n % 4 != 1 and n != 22]),
    "hdfs": (hdfs, [1]),
}


def run_one(trial: type[Trial], suite: str, data: Path, method: str, problem: object) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        return SUITES[suite][0](trial(Path(folder), data, method), problem)


def summary(suite: str, rows: list[Row]) -> list[object]:
    figures = []
    for key in rows[0]:
        values = [row[key] for row in rows]
        if key == "gap":
            figures.append(f"gap {statistics.geometric_mean(values):.3f}")
        elif key in ("score", "long adversarial"):
            figures.append(f"{key} {100 * statistics.mean(values):.2f}")
        elif key not in ("seconds", "states", "estimate", "like"):
            figures.append(f"{key} {sum(values)}")
    if "score" in rows[0]:
        size = 3 if suite == "stamina" else 1  # Its cells.
        groups = [rows[first : first + size] for first in range(0, len(rows), size)]
        solved = sum(statistics.mean(row["score"] for row in group) >= 0.99 for group in groups)
        figures.append(f"{solved} of {len(groups)} at 99%")
    near = [abs(row["estimate"] - row["like"]) <= 0.03 for row in rows if "like" in row]
    seconds = [row["seconds"] for row in rows]
    estimates = f"{sum(near)} of {len(near)}" if near else ""
    return [suite, "; ".join(figures), estimates, statistics.mean(seconds), max(seconds)]


def main(trial: type[Trial] = Trial) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("suites", nargs="*", default=SUITES)
    parser.add_argument("--method", default="auto")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_intermixed_args()
    kept = json.loads(arguments.rows.read_text()) if arguments.rows.exists() else {}

    def row_of(suite: str, pool: ProcessPoolExecutor) -> list[object]:
        keys = {f"{arguments.method} {suite} {problem}": problem for problem in SUITES[suite][1]}
        missing = [key for key in keys if key not in kept]
        measure = partial(run_one, trial, suite, arguments.data, arguments.method)
        for key, row in zip(missing, pool.map(measure, map(keys.get, missing)), strict=True):
            kept[key] = row
            arguments.rows.write_text(json.dumps(kept, indent=0))
        return summary(suite, [kept[key] for key in keys])

    with ProcessPoolExecutor(arguments.jobs) as pool:
        print_table(
            ["Suite", "Result", "Estimates within 3 points", "Mean CPU s", "Most"],
            (row_of(suite, pool) for suite in arguments.suites),
        )


if __name__ == "__main__":
    main()
