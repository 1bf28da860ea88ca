"""Scores and times `svm` on one core, beside LinearSVC on n-grams and LS-GKM.

Usage: svm.py DATA [subregular] [dna] [sizes] [release]

DATA holds the folders mlregtest-targets and dna. `dna` needs LS-GKM's gkmtrain and gkmpredict on
the PATH, and `release` the program of Nerode 0.1 in NERODE_RELEASE.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import mlregtest
import numpy as np
from measure import NERODE, Cost, facts, print_table, run
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

Rows = Iterator[list[object]]
Records = list[tuple[int, str]]


def learn(train: str, program: object = NERODE) -> Cost:
    quiet = ["--overwrite", "--quiet", "--threads", 1]
    return run(program, "learn", train, "--method", "svm", "-o", "svm.h5", *quiet)


def percent_right(test: str, program: object = NERODE) -> float:
    return 100 * float(facts(run(program, "score", "svm.h5", test, "--quiet").output)["accuracy"])


def by_ngrams(train: str, test: str) -> tuple[float, float]:
    """Counts of n-grams with the string's ends marked. A fifth of the strings choose n and C."""

    def texts_in(text: str) -> tuple[list[str], list[int]]:
        words, labels = mlregtest.rows_in(text)
        return [f"^{''.join(chr(256 + symbol) for symbol in word)}$" for word in words], labels

    def score(longest: int, cost: float, count: int, on: tuple[list[str], list[int]]) -> float:
        counts = CountVectorizer(analyzer="char", ngram_range=(1, longest), lowercase=False)
        model = make_pipeline(counts, LinearSVC(C=cost, random_state=1))
        return float(model.fit(strings[:count], labels[:count]).score(*on))

    (strings, labels), fresh = texts_in(train), texts_in(test)
    start, cut = time.process_time(), len(strings) * 4 // 5
    settings = [(longest, cost) for longest in (2, 4, 6) for cost in (0.01, 1)]
    best = max(settings, key=lambda own: score(own[0], own[1], cut, (strings[cut:], labels[cut:])))
    return 100 * score(*best, len(strings), fresh), time.process_time() - start


def write_samples(target: Path, strings: int) -> tuple[str, str]:
    train, test, _ = mlregtest.samples(target, strings)
    Path("train").write_text(train)
    Path("test").write_text(test)
    return train, test


def with_means(rows: Rows) -> Rows:
    kept = []
    for row in rows:
        kept.append(row[1:])
        yield row
    yield ["Mean", *(statistics.mean(column) for column in zip(*kept, strict=True))]


def subregular(targets: list[Path]) -> Rows:
    for target in targets:
        train, test = write_samples(target, 2000)
        cost = learn("train")
        yield [target.stem, percent_right("test"), cost.cpu, *by_ngrams(train, test)]


def records_in(path: Path, label: int | None = None) -> Records:
    records = (record.splitlines() for record in path.read_text().split(">")[1:])
    return [
        (int(name) if label is None else label, "".join(rest).upper()) for name, *rest in records
    ]


def dna_row(name: str, train: Records, test: Records) -> list[object]:
    def write(path: str, records: Records) -> None:
        Path(path).write_text("".join(f">{i}\n{bases}\n" for i, (_, bases) in enumerate(records)))

    def judged(values: list[float], seconds: float) -> list[object]:
        truth = [label for label, _ in test]
        right = 100 * np.mean(np.greater(values, 0) == truth)
        return [f"{right:.1f}", f"{roc_auc_score(truth, values):.3f}", seconds]

    write("test.fa", test)
    for label in (0, 1):
        write(f"{label}.fa", [record for record in train if record[0] == label])
    Path("train.csv").write_text("string,label\n" + "".join(f"{s},{y}\n" for y, s in train))
    ours = [
        learn("train.csv"),
        run(NERODE, "predict", "svm.h5", "test.fa", "--scores", "--quiet", "--threads", 1),
    ]
    theirs = run("gkmtrain", "-v", 0, "1.fa", "0.fa", "gkm").cpu
    theirs += run("gkmpredict", "-v", 0, "test.fa", "gkm.model.txt", "scores").cpu
    scores = [float(line.split()[1]) for line in Path("scores").read_text().splitlines()]
    own = list(map(float, ours[1].output.split()))
    return [name, *judged(own, ours[0].cpu + ours[1].cpu), *judged(scores, theirs)]


def dna(folder: Path) -> Rows:
    yield dna_row(
        "CTCF", *(records_in(folder / f"CTCF.{part}.fasta") for part in ("train", "test"))
    )
    records = records_in(folder / "nfe2.tr.fa", 1) + records_in(folder / "nfe2.neg.tr.fa", 0)
    random.Random(2).shuffle(records)
    yield dna_row("NFE2", records[len(records) // 4 :], records[: len(records) // 4])


def write_random_problem(symbols: int, states: int, noise: float, strings: int) -> None:
    """Strings of length 10 to 40, labelled by a random automaton that four symbols move at most."""
    draw = np.random.default_rng([symbols, states])
    while True:
        table = np.repeat(np.arange(states)[:, None], symbols, 1)
        table[:, :4] = draw.integers(states, size=table[:, :4].shape)
        if (
            len(np.unique(table[:, :4])) == states
            and np.all(np.arange(states) != table[:, :4].T, 1).any()
        ):
            break
    for name, count, wrong in (("test", 5000, 0), ("train", strings, noise)):
        lengths, words = draw.integers(10, 41, count), draw.integers(symbols, size=(count, 40))
        ends = np.zeros(count, int)
        for place in range(40):
            ends = np.where(place < lengths, table[ends, words[:, place]], ends)
        rows = zip((ends % 2) ^ (draw.random(count) < wrong), lengths, words.tolist(), strict=True)
        lines = (f"{y} {length} {' '.join(map(str, word[:length]))}\n" for y, length, word in rows)
        Path(name).write_text(f"{count} {symbols}\n" + "".join(lines))


def sizes() -> Rows:
    for symbols, states in ((4, 8), (64, 5)):
        for strings in (50_000, 500_000, 1_000_000):
            write_random_problem(symbols, states, 0.05, strings)
            cost = learn("train")
            yield [symbols, f"{strings:,}", percent_right("test"), cost.cpu, cost.megabytes]


def release(targets: list[Path]) -> Rows:
    def both() -> Iterator[float]:
        for program in (NERODE, os.environ["NERODE_RELEASE"]):
            seconds = learn("train", program).cpu
            yield from (percent_right("test", program), seconds)

    for target in targets:
        write_samples(target, 16_000)
        yield [target.stem, *both()]
    for symbols, states, noise in ((2, 5, 0), (2, 7, 0.05), (3, 6, 0.1), (4, 10, 0)):
        write_random_problem(symbols, states, noise, 16_000)
        yield [f"{states} states, {symbols} symbols, {noise:.0%} wrong", *both()]


def main() -> None:
    data = Path(sys.argv[1]).resolve()
    targets = mlregtest.shuffled_targets(data / "mlregtest-targets")[200:230]
    by_peer = [f"{name}: {what}" for name in ("svm", "LS-GKM") for what in ("% right", "AUC", "s")]
    tables = {
        "subregular": (["Target", "svm", "s", "n-grams", "s"], with_means(subregular(targets))),
        "dna": (["Data", *by_peer], dna(data / "dna")),
        "sizes": (["Symbols", "Strings", "% right", "CPU s", "MB"], sizes()),
        "release": (["Problem", "svm", "s", "0.1.0", "s"], with_means(release(targets[:4]))),
    }
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[2:] or tables:
            print_table(*tables[name])


if __name__ == "__main__":
    main()
