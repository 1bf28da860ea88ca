"""Counts the network traffic of rank 0's node, with 32 ranks in 8 private network namespaces.

Usage, as root: unshare --net --mount python tests/benchmarks/traffic.py
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import h5py
from measure import NERODE, print_table, write_strings

NODES = [f"10.0.0.{number}" for number in range(1, 9)]
# mpirun starts its daemons by this, in place of ssh.
AGENT = """#!/bin/sh
node=$1; shift
exec ip netns exec "$node" unshare --uts sh -c "hostname n${node##*.}; $*"
"""


def ip(words: str) -> str:
    return subprocess.check_output(["ip", *words.split()], text=True)


def lay_out_nodes() -> None:
    if any(link["ifname"] != "lo" and "UP" in link["flags"] for link in json.loads(ip("-j link"))):
        raise SystemExit(__doc__)
    subprocess.run(["mount", "-t", "tmpfs", "none", "/run"], check=True)
    ip("link add switch up type bridge")
    ip("address add 10.0.0.254/24 dev switch")
    ip("link set lo up")
    for number, node in enumerate(NODES):
        ip(f"netns add {node}")
        ip(f"link add port{number} up master switch type veth peer name wire netns {node}")
        ip(f"-n {node} address add {node}/24 dev wire")
        ip(f"-n {node} link set wire up")
        ip(f"-n {node} link set lo up")
    Path("agent").write_text(AGENT)
    Path("agent").chmod(0o700)


def first_nodes_bytes() -> int:
    links = json.loads(ip(f"-n {NODES[0]} -j -s link"))
    return sum(link["stats64"][way]["bytes"] for link in links for way in ("rx", "tx"))


def row(strings: int, dfas: int) -> list[object]:
    launch = [
        *("mpirun", "--allow-run-as-root", "--bind-to", "none"),
        *("--host", ",".join(f"{node}:4" for node in NODES)),
        *("--mca", "plm_rsh_agent", Path("agent").resolve(), "--mca", "plm_rsh_no_tree_spawn", 1),
        *("--mca", "pml", "ob1", "--mca", "btl", "tcp,self", "--mca", "mpi_yield_when_idle", 1),
    ]
    job = ["gram", write_strings(Path("in.txt"), strings, 10, 50), "--states", 8, "--dfas", dfas]
    output = ["-o", "out.h5", "--overwrite", "--quiet", "--threads", 1]
    before = first_nodes_bytes()
    subprocess.run(list(map(str, [*launch, NERODE, *job, *output])), check=True)
    kilobytes = (first_nodes_bytes() - before) / 1000
    with h5py.File("out.h5") as file:
        return [strings, f"{dfas:,}", len(file["done"]), file.attrs["tile_parts"], kilobytes]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        lay_out_nodes()
        jobs = [(250, 10**6), (1000, 10**6), (2000, 10**6), (1000, 10**7)]
        print_table(["Strings", "DFAs", "Tiles", "Parts", "kB"], (row(*job) for job in jobs))
