"""A private two-node SLURM, in a network namespace that holds nothing but loopback."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from program import ENVIRONMENT, NERODE

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket={home}/munge.socket,cred_expire=5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool/%n
TmpFS={home}/spool/%n
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/%n.pid
SlurmctldLogFile={home}/slurmctld.log
SlurmdLogFile={home}/%n.log
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
MailProg=/bin/true
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17001 CPUs=8 RealMemory=4000
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17002 CPUs=8 RealMemory=4000
PartitionName=all Nodes=ALL Default=YES State=UP
"""


def obstacle():
    """Why the cluster cannot start here, if it cannot."""
    for program in ["slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare", "nsenter"]:
        if not shutil.which(program):
            return f"{program} is not installed, or not on PATH"
    if os.geteuid() != 0:
        return "slurmd and a network namespace need root"
    probe = subprocess.run(["unshare", "--net", "true"], capture_output=True, text=True)
    return f"no network namespace: {probe.stderr.strip()}" if probe.returncode else None


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


class Cluster:
    def __init__(self, home, anchor):
        self.enter = ["nsenter", f"--net=/proc/{anchor.pid}/ns/net"]
        self.environment = {
            **ENVIRONMENT,
            "SLURM_CONF": f"{home}/slurm.conf",
            "NERODE": NERODE,
            # The two nodes are one machine, and would collide in its shared memory.
            "OMPI_MCA_btl": "tcp,self",
        }

    def run(self, *words):
        words = [*self.enter, *map(str, words)]
        return subprocess.check_output(words, env=self.environment, text=True).strip()

    def submit(self, script, *arguments, shape=("--ntasks-per-node=1", "--cpus-per-task=2")):
        return self.run(
            "sbatch", "--parsable", "--output=job.log", "--nodes=2", *shape, script, *arguments
        )

    def show(self, job):
        fields = self.run("scontrol", "--oneliner", "show", "job", job).split()
        return dict(field.split("=", 1) for field in fields if "=" in field)

    def wait_for_end(self, job):
        wait_for(lambda: self.show(job)["JobState"] in {"COMPLETED", "FAILED"})
        return self.show(job)


@contextlib.contextmanager
def started(*words, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(words, **quiet, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def running_cluster():
    with contextlib.ExitStack() as stack:
        # A short path, because sockets are made under it.
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm")))
        home.chmod(0o755)
        for folder in ["state", "spool/n1", "spool/n2"]:
            (home / folder).mkdir(parents=True)
        (home / "slurm.conf").write_text(CONFIGURATION.format(home=home))
        (home / "munge.key").write_bytes(os.urandom(128))
        (home / "munge.key").chmod(0o600)

        anchor = stack.enter_context(started("unshare", "--net", "sleep", "3600"))
        wait_for(
            lambda: os.readlink(f"/proc/{anchor.pid}/ns/net") != os.readlink("/proc/self/ns/net")
        )
        cluster = Cluster(home, anchor)
        cluster.run("ip", "link", "set", "lo", "up")
        # Without a second address, the resolver takes IPv4 to be unconfigured.
        cluster.run("ip", "address", "add", "127.0.0.2/8", "dev", "lo")

        def daemon(*words):
            stack.enter_context(started(*cluster.enter, *words, env=cluster.environment))

        files = [f"--{kind}-file={home}/munge.{kind}" for kind in ["key", "pid", "seed"]]
        daemon("munged", "--foreground", f"--socket={home}/munge.socket", *files)
        wait_for((home / "munge.socket").exists, 30)
        daemon("slurmctld", "-D", "-c")
        daemon("slurmd", "-D", "-N", "n1")
        daemon("slurmd", "-D", "-N", "n2")
        wait_for(lambda: cluster.run("sinfo", "--noheader", "--format=%D %t") == "2 idle", 60)
        try:
            yield cluster
        finally:
            cluster.run("scancel", "--partition=all")
            wait_for(lambda: not cluster.run("squeue", "--noheader"))
