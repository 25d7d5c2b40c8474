"""docs/examples/rayulp-slurm on a real one-node Slurm, which this starts on loopback and stops.

What needs thousands of shards runs against a stand-in for sbatch.
"""

import getpass
import json
import os
import socket
import subprocess
import sys
import time
import unittest

from command import RAYULP, SOURCE, CommandTest

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={dir}/munge.socket,cred_expire=5
StateSaveLocation={dir}/state
SlurmdSpoolDir={dir}/spool
SlurmctldPidFile={dir}/slurmctld.pid
SlurmdPidFile={dir}/slurmd.pid
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes={host} Default=YES
"""

# At their first try, shards 2 and 3 get more rays than they can finish before they are stopped.
STALLING = """#!/bin/bash
if [[ ${SLURM_ARRAY_TASK_ID-} == [23] ]] && mkdir "stalled-$SLURM_ARRAY_TASK_ID"; then
    exec %s "$@" --rays 1e11
fi
exec %s "$@"
"""

# Keeps each call's arguments, and prints a job's number.
SBATCH = f"""#!{sys.executable}
import json, sys
with open("calls", "a+") as calls:
    print(json.dumps(sys.argv[1:]), file=calls)
    calls.seek(0)
    print(len(calls.readlines()))
"""

SCRIPT = SOURCE / "docs/examples/rayulp-slurm"


class Submissions(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("bin/sbatch", SBATCH).chmod(0o755)
        (self.dir / "bin/rayulp").symlink_to(RAYULP)

    def submitted(self, command, env):
        """The arguments of each sbatch that the command calls."""
        calls = self.write("calls", "")
        subprocess.run(command, cwd=self.dir, env=env, check=True, stdout=subprocess.DEVNULL)
        return [json.loads(line) for line in calls.read_text().splitlines()]

    def start(self, *words, **variables):
        path = f"{self.dir}/bin:{os.environ['PATH']}"
        return self.submitted([SCRIPT, *words], {"PATH": path, **variables})

    def test_any_set_of_missing_shards_fits_slurms_limit(self):
        self.assertIn("--array=1-4000", self.start("4000", "big")[0])
        done = range(3, 4000, 3)
        for shard in done:
            self.write(f"big/shards/{shard}/run.csv", "")
        *arrays, merge = self.start("4000", "big")
        asked = []
        for array in arrays:
            (ranges,) = (word[8:] for word in array if word.startswith("--array="))
            self.assertLess(len(ranges), 4096)
            for ends in (part.split("-") for part in ranges.split(",")):
                asked += range(int(ends[0]), int(ends[-1]) + 1)
        self.assertEqual(asked, [shard for shard in range(1, 4001) if shard not in done])
        jobs = ":".join(str(job + 1) for job in range(len(arrays)))
        self.assertIn(f"--dependency=afterany:{jobs}", merge)

    def test_jobs_need_none_of_the_environment(self):
        def run_job(call, **slurm):
            start = call.index(str(SCRIPT))
            return self.submitted(call[start:], {"PATH": os.defpath, **slurm})

        def run_task(call, shard):
            run_job(call, SLURM_ARRAY_TASK_ID=str(shard), SLURM_CPUS_ON_NODE="1")

        options = {"RAYULP_SBATCH": "--export=NONE --partition=long", "SBATCH_ACCOUNT": "a b"}
        array, merge = self.start("2", "big", "--rays", "1000", **options)
        run_task(array, 1)
        array, merge = run_job(merge)
        self.assertLessEqual(
            {"--array=2", "--partition=long", "--set=SBATCH_ACCOUNT=a b"}, set(array)
        )
        run_task(array, 2)
        self.assertEqual(run_job(merge), [])
        self.rayulp("run", "--rays", "1000", "--out", "whole")
        self.assert_same_tables("whole", "big/run")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@unittest.skipUnless(os.environ.get("RAYULP_TEST_SLURM"), "set RAYULP_TEST_SLURM to start a Slurm")
class Slurm(CommandTest):
    def setUp(self):
        super().setUp()
        host = socket.gethostname()
        if not socket.gethostbyname(host).startswith("127."):
            self.skipTest("Slurm listens on the host name's address, which is not loopback here")
        text = CONFIGURATION.format(
            host=host.split(".")[0],
            ports=(free_port(), free_port()),
            user=getpass.getuser(),
            dir=self.dir,
        )
        self.write("stalling", STALLING % (RAYULP, RAYULP)).chmod(0o755)
        self.env = {key: value for key, value in os.environ.items() if "SLURM" not in key}
        self.env["SLURM_CONF"] = str(self.write("slurm.conf", text))
        self.env["RAYULP"] = str(self.dir / "stalling")
        self.dir.chmod(0o755)
        self.write("munge.key", os.urandom(128)).chmod(0o600)
        files = {"socket": "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
        self.start("munged", "-F", *(f"--{k}={self.dir}/munge.{v}" for k, v in files.items()))
        self.wait_for((self.dir / "munge.socket").exists)
        self.start("slurmctld", "-D")
        self.start("slurmd", "-D")
        self.wait_for(lambda: "idle" in self.slurm("sinfo"))
        self.addCleanup(self.wait_for, self.is_idle)
        self.addCleanup(self.slurm, "scancel", "--partition=all")

    def start(self, *command):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        daemon = subprocess.Popen(command, env=self.env, cwd=self.dir, **quiet)
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.terminate)

    def slurm(self, *command):
        return subprocess.check_output(command, env=self.env, cwd=self.dir, text=True)

    def is_idle(self):
        return self.slurm("squeue", "--noheader") == ""

    def wait_for(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.2)

    def test_a_killed_task_and_a_requeued_one_lose_nothing(self):
        job = ["--kernel", "gems", "--name", "my kernel", "--rays", "1e5"]
        script = [SCRIPT, "5", "big run"]
        array = self.slurm(*script, *job).split()[1]
        self.wait_for((self.dir / "stalled-2").exists)
        self.slurm("scancel", "--full", "--signal=KILL", f"{array}_2")
        self.wait_for((self.dir / "stalled-3").exists)
        self.slurm("scontrol", "requeue", f"{array}_3")
        self.wait_for(self.is_idle)
        self.rayulp("run", *job, "--out", "whole")
        self.assert_same_tables("whole", "big run/run")
        self.assertIn("runs shards 2.", (self.dir / "big run/logs/merge.log").read_text())

        # Repeating the command does only what is missing, and another run is kept out.
        self.assertNotIn("runs shards", self.slurm(*script, *job))
        self.wait_for(self.is_idle)
        self.assert_same_tables("whole", "big run/run")
        with self.assertRaises(subprocess.CalledProcessError):
            self.slurm(*script, *job, "--seed", "2")

    def test_shards_that_always_fail_are_named(self):
        self.env["RAYULP_SBATCH"] = "--export=NIL"  # as NONE, but with no login to make another
        self.slurm(SCRIPT, "1", "bad", "--kernel", "unknown")
        self.wait_for(self.is_idle)
        self.assertEqual((self.dir / "bad/logs/shard-1.log").read_text().count("'unknown'"), 3)
        self.assertIn("shards 1 failed 3 times", (self.dir / "bad/logs/merge.log").read_text())
