"""Installs Nerode outside the checkout in each way, and runs its main job from there.

NERODE_BUILD names a finished build; by default it is build/.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("NERODE_BUILD", ROOT / "build")).resolve()


def run(*command, cwd, **environment):
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in environment.items()}},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def manual_block(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/cpp.md").read_text(), re.DOTALL)[1]


def check_prefix(prefix, folder):
    """The program runs the main job, and the manual's outside project builds and runs."""
    program = prefix / "bin/nerode"
    run(program, "sweep", "-o", "sweep.h5", "--samples", 1, "--trials", 1, cwd=folder)
    assert "Table 3" in run(program, "report", "sweep.h5", cwd=folder)
    run(program, "generate", "abbadingo:8:500", "-o", "problem", cwd=folder)
    run(program, "gram", "problem/train.txt", "-o", "gram.h5", cwd=folder)
    learned = run(
        program, "learn", "problem/train.txt", "--method", "edsm", "-o", "expected.dot", cwd=folder
    )

    (folder / "CMakeLists.txt").write_text(manual_block("cmake"))
    (folder / "main.cpp").write_text(manual_block("cpp"))
    run("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=folder)
    run("cmake", "--build", "build", cwd=folder)
    printed = run(folder / "build/example", "problem/train.txt", cwd=folder)
    assert re.search(r"states: \d+", learned)[0] in printed
    assert "K(0, 0) = 0.5" in printed
    assert (folder / "model.dot").read_text() == (folder / "expected.dot").read_text()


def test_cmake_install(tmp_path):
    run("cmake", "--install", BUILD, "--prefix", tmp_path / "prefix", cwd=tmp_path)
    check_prefix(tmp_path / "prefix", tmp_path)


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs Debian's dpkg-dev")
def test_debian_package(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    (package,) = tmp_path.glob("nerode_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends", cwd=tmp_path)
    assert all(name in depends for name in ["libopenmpi", "libhdf5", "libboost", "libgomp"])
    run("dpkg-deb", "--extract", package, "root", cwd=tmp_path)
    check_prefix(tmp_path / "root/usr", tmp_path)


def git_url_of_working_tree(source):
    for name in ["cmake", "include", "src"]:
        shutil.copytree(ROOT / name, source / name)
    for name in ["CMakeLists.txt", "pyproject.toml", "LICENSE"]:
        shutil.copy(ROOT / name, source)
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "test", cwd=source)
    return f"git+{source.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=source).strip()}"


def test_pip_installs_from_git_and_from_a_wheel(tmp_path):
    def pip(*arguments):
        # With the same relative paths in every run, a compiler cache can help.
        run(
            *[sys.executable, "-m", "pip", *arguments, "--no-deps"],
            cwd=tmp_path,
            SKBUILD_BUILD_DIR="build",
            SKBUILD_CMAKE_BUILD_TYPE="None",  # Packaging is the same, and compiles sooner.
            TMPDIR=tmp_path,
            CCACHE_BASEDIR=tmp_path,
            CCACHE_NOHASHDIR=1,
        )

    def python(site, *arguments):
        paths = {"PYTHONPATH": tmp_path / site, "NERODE": BUILD / "nerode"}
        return run(sys.executable, *arguments, cwd=tmp_path, **paths)

    url = git_url_of_working_tree(tmp_path / "source")
    # The wheel that pip builds on the way stays in TMPDIR, which spares a second compile.
    pip("install", "--target", "from_git", "--no-cache-dir", "--no-clean", url)
    job = "import nerode; print(nerode.Classifier().fit(['a', 'b'], [1, 0]).predict(['a']))"
    assert python("from_git", "-c", job).strip() == "[1]"

    pip("install", "--target", "from_wheel", next(tmp_path.rglob("nerode-*.whl")))
    assert (tmp_path / "from_wheel/nerode/py.typed").exists()
    job = "import nerode; print(nerode.gram(['ab', 'ba'], states=2, estimator='exact')[0, 1])"
    assert float(python("from_wheel", "-c", job)) == 26 / 64
