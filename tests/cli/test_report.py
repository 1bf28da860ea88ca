import csv
import html
import io
import re
import shutil
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest
from program import matrix, nerode, random_strings, refused, write_lines

QUICK_NETS = ("--min-epochs", 5, "--max-epochs", 10)
AWKWARD = '+<b>&"a|b_$%#\\{x}'
needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="no chromium")


def report(*arguments):
    return nerode("report", *arguments).stdout


def csv_rows(*files):
    rows = csv.DictReader(io.StringIO(report(*files, "--format", "csv")))
    return {(row["method"], row["problem"]): row for row in rows}


def labelled_file(name, count=60):
    strings = sorted(set(random_strings(count, 1, 12)))
    return write_lines(name, [f"{text},{int(text.endswith('a'))}" for text in strings])


def in_browser(page):
    """The page as Chromium has parsed it."""
    browser = [
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        f"--user-data-dir={Path('profile').resolve()}",
    ]
    url = Path(page).resolve().as_uri()
    shown = subprocess.run(
        [*browser, "--dump-dom", url], capture_output=True, text=True, check=True, timeout=120
    ).stdout
    assert not re.search(r'(src|href)="(?!data:|#)', shown)
    return shown


def test_csv_agrees_with_numpy_over_two_seeds():
    for seed in 1, 2:
        nerode("sweep", "-o", f"{seed}.h5", "--seed", seed, "--samples", 3, *QUICK_NETS)
    assert report("1.h5", "--format", "csv").startswith(
        "method,problem,runs,pos,neg,tot,av,success"
    )
    rows = csv_rows("1.h5", "2.h5", "1.h5")
    for column in "neg", "tot":
        runs = []
        for seed in 1, 2:
            with h5py.File(f"{seed}.h5") as file:
                runs.append(file["runs"][column].reshape(15, 3, 2, 5).astype(float))
        samples = np.concatenate(runs, axis=1).mean(axis=2)[:, :, 3]
        assert float(rows["dufa2", "mean"][column]) == pytest.approx(samples.mean(), abs=1e-3)
        margin = 2.5706 * samples[6].std(ddof=1) / np.sqrt(6)
        expected = [samples[6].mean() - margin, samples[6].mean() + margin, margin]
        shown = [float(rows["dufa2", "L7"][f"{column}_{end}"]) for end in ["low", "high", "ci"]]
        assert shown == pytest.approx(expected, abs=0.01)
    assert rows["rpni", "mean"]["runs"] == "180"
    assert rows["rpni", "mean"]["paper_tot"] == "96.0"
    assert rows["rnn1", "L6"]["unconverged"] == "100.000"


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "html"])
def test_the_default_grid_gives_tables_1_to_3(format):
    nerode("sweep", "-o", "grid.h5", "--samples", 2, "--trials", 1, *QUICK_NETS)
    text = report("grid.h5", "--format", format)
    assert re.findall(r"Table \d", text) == ["Table 1", "Table 2", "Table 3"]
    assert "94.7" in text.split("Table 3")[1]


def test_the_papers_mean_is_not_set_beside_a_part_of_the_languages():
    nerode("sweep", "-o", "part.h5", "--problems", "L1,L2", "--methods", "rpni")
    assert "2 of the 15" in report("part.h5")
    assert csv_rows("part.h5")["rpni", "mean"]["paper_tot"] == ""


def test_other_data_under_a_languages_name_is_not_set_beside_the_paper():
    nerode("sweep", "-o", "s.h5", "--problems", "L1=L5", "--methods", "rnn1", *QUICK_NETS)
    assert "Table 1" not in report("s.h5")
    assert csv_rows("s.h5")["rnn1", "L1"]["paper_tot"] != "99.5"


def test_missing_and_failed_runs_are_shown():
    write_lines("noisy.csv", ["a,1", "b,0", "a,0"])
    problems = "L1,noisy.csv:noisy.csv"
    nerode("sweep", "-o", "s.h5", "--problems", problems, "--methods", "rpni", code=1)
    with h5py.File("s.h5", "r+") as file:
        file["done"][:4] = 0
    Path("s.h5").rename("s.h5.partial")
    text = report("s.h5")
    assert "unfinished: 18 of 22 runs" in text
    assert "16 of 20" in text
    assert "noisy.csv:3" in text
    mean = csv_rows("s.h5")["rpni", "mean"]
    assert (mean["runs"], mean["missing"], mean["failed"]) == ("16", "4", "2")


def test_names_stay_text_in_every_format():
    problem = f"{AWKWARD}={labelled_file('mine.csv')}"
    nerode("sweep", "-o", "s.h5", "--problems", problem, "--methods", "edsm", "--folds", 3)
    assert AWKWARD in report("s.h5")
    assert csv_rows("s.h5")["edsm", "'" + AWKWARD]["tot"] == "100.000"
    assert r'+&lt;b>&amp;"a\|b\_\$%#\\{x}' in report("s.h5", "--format", "markdown")
    latex = r'+$<$b$>$\&"a$|$b\_\$\%\#\textbackslash{}\{x\}'
    assert latex in report("s.h5", "--format", "latex")
    page = report("s.h5", "--format", "html")
    assert "<b>" not in page
    assert AWKWARD in html.unescape(page)


def test_a_gram_file_is_summarised():
    nerode("gram", labelled_file("mine.csv"), "-o", "g.h5", "--states", "2..4")
    values = {
        row["key"]: row["value"]
        for row in csv.DictReader(io.StringIO(report("g.h5", "--format", "csv")))
    }
    gram = matrix("g.h5")
    with h5py.File("g.h5") as file:
        labels = file["labels"][:]
    off_diagonal = ~np.eye(len(gram), dtype=bool)
    same = labels[:, None] == labels
    assert values["kernel"] == "mean of P_n for n = 2..4"
    assert float(values["greatest"]) == pytest.approx(gram[off_diagonal].max(), rel=1e-4)
    assert float(values["mean between classes"]) == pytest.approx(gram[~same].mean(), rel=1e-4)

    with h5py.File("g.h5", "r+") as file:
        file["done"][0] = 0
    assert "unfinished" in report("g.h5")
    assert "median" not in report("g.h5")


@pytest.mark.parametrize("strings", [["a"], ["a", "a"], ["", "b"]])
def test_a_tiny_gram_file_has_a_page(strings):
    nerode("gram", write_lines("s.txt", strings), "-o", "g.h5", "--states", 2)
    assert not re.search(r"\b(nan|inf)\b", report("g.h5", "--format", "html"))


def test_bad_input_is_refused_and_nothing_overwritten():
    nerode("sweep", "-o", "s.h5", "--problems", "L1", "--methods", "rpni")
    nerode("gram", write_lines("s.txt", ["a", "b"]), "-o", "g.h5", "--states", 2)
    assert "one kind" in refused("report", "s.h5", "g.h5")
    assert "s.txt" in refused("report", "s.txt")
    assert "--format" in refused("report", "s.h5", "--format", "pdf")
    assert "also an input" in refused("report", "s.h5", "-o", "s.h5", "--overwrite")
    nerode("report", "s.h5", "-o", "tables.md")
    assert Path("tables.md").read_text() == report("s.h5", "--format", "markdown")
    assert "--overwrite" in refused("report", "s.h5", "-o", "tables.md")


def test_an_svm_shows_its_support_strings():
    nerode("learn", labelled_file("mine.csv"), "-o", "m.h5", "--method", "svm")
    listed = re.findall(r"^([ab]+) +\d+ +([01]) +(-?)[\d.]+$", report("m.h5"), re.MULTILINE)
    assert listed
    assert all((label == "1") == text.endswith("a") == (not sign) for text, label, sign in listed)


@needs_chromium
@pytest.mark.slow
def test_a_sweeps_page_in_a_browser():
    nerode("sweep", "-o", "grid.h5", "--samples", 2, "--threads", 2, *QUICK_NETS)
    nerode("report", "grid.h5", "-o", "page.html")
    shown = in_browser("page.html")
    assert re.findall(r'<svg [^>]*aria-label="([^"]*)"', shown) == [
        "Ours against the paper's",
        "Accuracy against time",
        "Workers of grid.h5",
    ]
    assert shown.count('<td class="heat"') == 16 * 6
    assert shown.count("<title>paper: ") == 25
    assert "% busy" in shown


@needs_chromium
@pytest.mark.slow
def test_a_gram_files_heat_map_is_ordered_by_label_in_a_browser():
    write_lines("s.csv", ["a,1", "bb,0"] * 150 + ["bb,0"] * 300)
    nerode("gram", "s.csv", "-o", "g.h5", "--states", 4)
    url = re.search(r'href="(data:[^"]*)"', report("g.h5", "--format", "html"))[1]
    Path("probe.html").write_text(f"""<img src="{url}" onload="
        const canvas = new OffscreenCanvas(this.width, this.height).getContext('2d');
        canvas.drawImage(this, 0, 0);
        const dark = (x, y) => +(canvas.getImageData(x, y, 1, 1).data[0] < 100);
        document.title = [this.width, dark(1, 62), dark(66, 62), dark(1, 66), dark(255, 66)]">""")
    assert "<title>256,1,0,0,1</title>" in in_browser("probe.html")


@needs_chromium
@pytest.mark.slow
def test_an_automaton_is_drawn_with_its_symbols_as_typed():
    symbols = ['a"b', "<go>", "\\N", "&amp;"]
    write_lines("m.att", [f"{n}\t{n + 1}\t{s}\t{s}" for n, s in enumerate(symbols)] + ["4"])
    nerode("report", "m.att", "-o", "page.html")
    shown = in_browser("page.html")
    texts = [html.unescape(text) for text in re.findall(r"<text[^>]*>(.*?)</text>", shown)]
    assert [text for text in texts if not text.isdigit()] == symbols
    assert shown.count('class="node"') == 5


def test_a_gram_report_says_whether_the_kernel_separates_the_labels():
    strings = random_strings(300, 20, 30, "abcd")

    def report(labels):
        rows = (f"{string},{label:d}" for string, label in zip(strings, labels, strict=True))
        write_lines("in.csv", ["string,label", *rows])
        nerode("gram", "in.csv", "--prior", "motif", "--dfas", 300, "-o", "k.h5", "--overwrite")
        return nerode("report", "k.h5").stdout

    assert "no better than chance" in report([row % 2 == 0 for row in range(300)])
    labels = np.array(["aaa" in string for string in strings])
    text = report(labels.tolist())
    assert "yes, better than chance" in text

    def centred(square):
        square = square - square[~np.eye(300, dtype=bool)].mean()
        np.fill_diagonal(square, 0)
        square = square - square.mean(0) - square.mean(1)[:, None]
        np.fill_diagonal(square, 0)
        return square / np.linalg.norm(square)

    expected = np.sum(centred(matrix("k.h5")) * centred(1.0 * (labels == labels[:, None])))
    assert float(re.search(r"alignment +(\S+)", text)[1]) == pytest.approx(expected, abs=1e-3)
