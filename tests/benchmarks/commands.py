"""Times every reader, command, method and estimator on small, usual and ten times usual input.

Usage: commands.py [readers] [methods] [shapes] [commands] [estimators] [python]

Each cell is the CPU seconds and peak megabytes of a whole process on one thread. The `python`
table needs the module to be importable.
"""

import gzip
import importlib
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from measure import NERODE, Cost, print_table, run, write_strings

Row = Sequence[object]
SYMBOLS_64 = "".join(chr(0xE0 + number) for number in range(64))
# Past this a method stops with its best so far, and its cell says so.
TIME_LIMIT = 10


def nerode(*arguments: object) -> Cost:
    writes = ["--overwrite"] if "-o" in arguments else []
    return run(NERODE, *arguments, *writes, "--threads", 1, "--quiet")


def cell(cost: Cost) -> str:
    stopped = ", stopped" if "finished: no" in cost.output else ""
    return f"{cost.cpu:.2f} s, {cost.megabytes:.0f} MB{stopped}"


def scaled(name: str, usual: int, cost_of: Callable[[int], Cost]) -> Row:
    return [name, f"{usual:,}", *(cell(cost_of(size)) for size in (usual // 10, usual, usual * 10))]


def print_scaled(title: str, rows: Iterator[Row]) -> None:
    print_table([title, "Usual size", "A tenth", "Usual", "Ten times"], rows)


@cache
def plain(count: int, shortest: int = 0, longest: int = 40, symbols: str = "ab") -> Path:
    name = f"plain-{count}-{shortest}-{longest}-{len(symbols)}"
    return write_strings(Path(name), count, shortest, longest, symbols)


def is_member(string: str) -> bool:
    """A language of three states over any alphabet."""
    return sum(map(ord, string)) % 3 == 0


def label_lines(strings: Sequence[str], name: str) -> Path:
    Path(name).write_text("".join(f"{string},{is_member(string):d}\n" for string in strings))
    return Path(name)


@cache
def labelled(count: int, shortest: int = 0, longest: int = 40, symbols: str = "ab") -> Path:
    path = plain(count, shortest, longest, symbols)
    return label_lines(path.read_text().splitlines(), f"{path}.csv")


@cache
def model(method: str) -> str:
    nerode("learn", labelled(1000, 0, 12), "--method", method, "-o", f"{method}.h5")
    return f"{method}.h5"


def readers() -> None:
    def reading(
        row: Callable[[str], str], header: str = "", symbols: str = "ab", packed: bool = False
    ) -> Callable[[int], Cost]:
        def cost(count: int) -> Cost:
            strings = plain(count, symbols=symbols).read_text().splitlines()
            data = (header.format(count) + "".join(f"{row(s)}\n" for s in strings)).encode()
            Path("input").write_bytes(gzip.compress(data, 1) if packed else data)
            return nerode("predict", "one.att", "input")

        return cost

    def automaton(ending: str) -> Callable[[int], Cost]:
        def cost(states: int) -> Cost:
            draw = random.Random(1)
            edges = [(q, draw.randrange(states), s) for q in range(states) for s in "ab"]
            if ending == "att":
                text = "".join(f"{q}\t{r}\t{s}\t{s}\n" for q, r, s in edges) + "0\n"
            else:
                lines = "".join(f'q{q} -> q{r} [label="{s}"];\n' for q, r, s in edges)
                text = f"digraph {{\n__start0 -> q0;\n{lines}}}\n"
            Path(f"big.{ending}").write_text(text)
            return nerode("predict", f"big.{ending}", plain(10))

        return cost

    Path("one.att").write_text("0 0 a\n0 0 b\n0\n")
    formats = {
        "Abbadingo": reading(lambda s: f"1 {len(s)} {' '.join(s)}", "{} 2\n"),
        "StaMinA": reading(lambda s: f"+ {' '.join(s)}"),
        "StaMinA, 64 tokens": reading(
            lambda s: " ".join(["+", *(str(ord(c)) for c in s)]), symbols=SYMBOLS_64
        ),
        "CSV": reading(lambda s: f"{s},1"),
        "CSV, quoted, CRLF": reading(lambda s: f'"{s}";"TRUE"\r', "string;label\r\n"),
        "CSV, gzip": reading(lambda s: f"{s},1", packed=True),
        "Lines": reading(str),
        "Lines, 64 accented symbols": reading(str, symbols=SYMBOLS_64),
        "FASTA": reading(lambda s: f">1\n{s}"),
    }
    rows = [(name, 100_000, cost) for name, cost in formats.items()]
    rows += [("DOT, states", 10_000, automaton("dot")), ("AT&T, states", 10_000, automaton("att"))]
    print_scaled("`predict`, reading", (scaled(*row) for row in rows))


def method_names() -> list[str]:
    lines = run(NERODE, "learn", "--help").output.split("--method M")[1].split("--time-limit")[0]
    return [line.split()[0][:-1] for line in lines.splitlines()[1:] if ": " in line]


def learning(method: str, path: Path) -> Cost:
    return nerode("learn", path, "--method", method, "-o", "m.h5", "--time-limit", TIME_LIMIT)


def methods() -> None:
    def row(method: str) -> Row:
        return scaled(method, 1000, lambda count: learning(method, labelled(count, 0, 20)))

    print_scaled("`learn --method`", map(row, method_names()))


def shapes() -> None:
    short = plain(1000, 0, 12).read_text().splitlines()
    long = plain(100, 1000, 3000).read_text().splitlines()
    files = {
        "300 short, 100 of 2,000 symbols": label_lines(short[:300] + long, "long.csv"),
        "64 symbols": labelled(3000, 0, 4, SYMBOLS_64),
        "1,000 short, one of 100,000": label_lines([*short, "".join(long)[:100_000]], "uneven.csv"),
        "1,000 strings, 100 times each": label_lines(short * 100, "repeats.csv"),
    }
    rows = (
        [name, *(cell(learning(name, path)) for path in files.values())] for name in method_names()
    )
    print_table(["`learn --method`", *files], rows)


def commands() -> None:
    def answering(command: str, method: str) -> Callable[[int], Cost]:
        return lambda count: nerode(command, model(method), labelled(count))

    def exporting(name: str) -> Callable[[int], Cost]:
        def cost(entries: int) -> Cost:
            nerode("gram", labelled(round(entries**0.5)), "--states", 4, "-o", "g.h5")
            return nerode("export", "g.h5", "--format", name, "-o", "exported")

        return cost

    def generating(count: int) -> Cost:
        return nerode("generate", f"abbadingo:512:{count}", "-o", "problem")

    def comparing(states: int) -> Cost:
        for sample in "01":
            nerode("generate", f"abbadingo:{states}:100", "--sample", sample, "-o", f"p{sample}")
        return nerode("score", "p0/target.dot", "p1/target.dot")

    def extracting(queries: int) -> Cost:
        return nerode("extract", model("svm"), "--queries", queries, "-o", "extracted.dot")

    def sweeping(samples: int) -> Cost:
        return nerode("sweep", "--methods", "rpni", "--samples", samples, "-o", f"{samples}.h5")

    rows = [
        *((f"`predict`, {m}", 100_000, answering("predict", m)) for m in ("edsm", "rnn2", "svm")),
        ("`score`, strings", 100_000, answering("score", "edsm")),
        ("`score`, target's states", 500, comparing),
        ("`generate`, strings", 50_000, generating),
        ("`export` npy, entries", 4_000_000, exporting("npy")),
        ("`export` libsvm, entries", 4_000_000, exporting("libsvm")),
        ("`sweep` of rpni, samples", 100, sweeping),
        ("`report` of that", 100, lambda samples: nerode("report", f"{samples}.h5")),
        ("`learn`, svm", 2000, lambda count: learning("svm", labelled(count, 10, 40))),
        ("`extract`, queries", 20_000, extracting),
    ]
    print_scaled("Command", (scaled(*row) for row in rows))


def estimators() -> None:
    def square(*options: object, symbols: str = "ab") -> Callable[[int], Cost]:
        return lambda entries: nerode(
            "gram", plain(round(entries**0.5), symbols=symbols), "-o", "g.h5", *options
        )

    def against(count: int) -> Cost:
        return nerode("gram", plain(1), "--against", plain(count), "--states", 8, "-o", "g.h5")

    rows = [
        ("universal, entries", 10**6, square()),
        ("universal, 64 symbols", 10**6, square(symbols=SYMBOLS_64)),
        ("collision, P_8", 10**6, square("--states", 8)),
        ("acceptance, P_8", 10**6, square("--states", 8, "--estimator", "acceptance")),
        ("exact, P_4", 10**6, square("--states", 4, "--estimator", "exact")),
        ("one string `--against`", 10_000, against),
    ]
    print_scaled("`gram`", (scaled(*row) for row in rows))


def python() -> None:
    module = importlib.import_module("nerode")

    def beside(name: str, call: Callable[[], object], program: Cost) -> Row:
        start = time.process_time()
        call()
        seconds = time.process_time() - start
        return [name, program.cpu, seconds, seconds / program.cpu]

    def fitting(method: str, path: Path) -> Row:
        strings, labels = module.read_strings(path)
        classifier = module.Classifier(method, threads=1, time_limit=TIME_LIMIT)
        name = f"fit, {method}, {len(strings):,} strings"
        return beside(name, lambda: classifier.fit(strings, labels), learning(method, path))

    def predicting(method: str, count: int) -> Row:
        strings, loaded = plain(count).read_text().splitlines(), module.load_model(model(method))
        program = nerode("predict", model(method), plain(count))
        name = f"predict, {method}, {count:,} strings"
        return beside(name, lambda: loaded.accepts(strings, threads=1), program)

    def rows() -> Iterator[Row]:
        strings = plain(4000).read_text().splitlines()
        program = nerode("gram", plain(4000), "--states", 8, "-o", "g.h5")
        yield beside(
            "gram, 4,000 strings", lambda: module.gram(strings, states=8, threads=1), program
        )
        nerode("generate", "abbadingo:256:36992", "-o", "problem")
        yield fitting("edsm", Path("problem/train.txt"))
        yield fitting("rnn2", labelled(1000, 0, 20))
        yield fitting("svm", labelled(20_000, 10, 40))
        yield predicting("edsm", 1_000_000)
        yield predicting("svm", 100_000)

    print_table(["Job", "Program, s", "Python, s", "Ratio"], rows())


if __name__ == "__main__":
    tables = {t.__name__: t for t in (readers, methods, shapes, commands, estimators, python)}
    chosen = [tables[name] for name in sys.argv[1:] or tables]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for table in chosen:
            table()
