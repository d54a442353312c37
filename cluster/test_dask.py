"""The driver against a real scheduler and two workers. ODDSMITH names the program to use."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

PROGRAM = str(Path(os.environ["ODDSMITH"]).resolve())
DRIVER = str(Path(__file__).with_name("oddsmith_dask.py"))
DASK = str(Path(sys.executable).with_name("dask"))
# Dask would otherwise listen on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def read_address(path):
    try:
        return json.loads(path.read_text())["address"]
    except (OSError, ValueError):
        return None


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and the workers, each of which has a folder of its own."""
    processes = []

    def start(name, *arguments):
        (tmp_path / name).mkdir()
        command = [DASK, *arguments, *LOOPBACK]
        processes.append(subprocess.Popen(command, cwd=tmp_path / name, start_new_session=True))

    try:
        start("scheduler", "scheduler", "--port", "0", "--scheduler-file", "address.json")
        address = wait_for(lambda: read_address(tmp_path / "scheduler/address.json"))
        for name in ("a", "b"):
            start(
                name, "worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", "."
            )
        (tmp_path / "desk").mkdir()
        yield address, processes[1:]
    finally:
        for process in processes:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def oddsmith(desk, line):
    subprocess.run([PROGRAM, *line.split()], cwd=desk, check=True, capture_output=True)


def drive(desk, address, line, *options):
    command = [sys.executable, DRIVER, "--program", PROGRAM, *options, address, *line.split()]
    return subprocess.Popen(command, cwd=desk, text=True, stderr=subprocess.PIPE)


def tables(folder):
    found = {path.name: path.read_bytes() for path in folder.glob("*.csv")}
    assert "summary.csv" in found
    return found


def test_a_run_outlasts_a_killed_worker_and_has_the_bytes_of_a_local_one(cluster, tmp_path):
    (address, workers), desk = cluster, tmp_path / "desk"
    oddsmith(desk, "init choppa mine")
    line = (
        "compare choppa --zones mine/zones.csv -p mine/policies/balanced.toml -p textbook"
        " -n 400k --per-game --out"
    )
    driver = drive(desk, address, f"{line} spread", "--shards", "12")
    wait_for(lambda: list(desk.glob("results/dask-*/[0-9]*")))
    # It dies with a shard in hand.
    wait_for(lambda: list(tmp_path.glob("a/**/out/games.csv.unfinished")))
    os.killpg(workers[0].pid, signal.SIGKILL)
    _, progress = driver.communicate(timeout=300)
    assert driver.returncode == 0, progress
    assert "12 of 12 shards" in progress

    oddsmith(desk, f"{line} local")
    assert tables(desk / "spread") == tables(desk / "local")
    assert not list(desk.glob("results/dask-*"))


def test_a_shard_that_fails_is_tried_again_and_then_named(cluster, tmp_path):
    (address, _), desk = cluster, tmp_path / "desk"
    flaky = tmp_path / "flaky"
    flaky.write_text(
        f'#!/bin/sh\nmkdir "{tmp_path}/failed" 2>/dev/null && echo "out of luck" >&2 && exit 1\n'
        f'exec "{PROGRAM}" "$@"\n'
    )
    flaky.chmod(0o755)
    line = "sweep charlie --vary players=3..5 -n 200 --out"
    options = ["--worker-program", str(flaky), "--shards", "3"]

    driver = drive(desk, address, f"{line} spread", *options, "--retries", "0")
    _, error = driver.communicate(timeout=300)
    assert driver.returncode == 1
    assert "/3 failed: out of luck" in error

    (tmp_path / "failed").rmdir()
    driver = drive(desk, address, f"{line} again", *options)
    driver.communicate(timeout=300)
    assert driver.returncode == 0
    assert (tmp_path / "failed").exists()
    oddsmith(desk, f"{line} local")
    assert tables(desk / "again") == tables(desk / "local")


def test_a_retry_takes_its_own_shards_or_else_goes_on_and_merges_one_folder(cluster, tmp_path):
    (address, _), desk = cluster, tmp_path / "desk"
    program, refusal, merges = (tmp_path / name for name in ("program", "refusal", "merges"))
    program.write_text(
        f'#!/bin/sh\nif [ "$1" = merge ]; then echo $# >>"{merges}"; [ -e "{refusal}" ] && exit 1; fi\n'
        f'exec "{PROGRAM}" "$@"\n'
    )
    program.chmod(0o755)
    line = "simulate charlie -n 200 --out"

    def progress(*options):
        driver = drive(desk, address, f"{line} spread", "--program", str(program), *options)
        lines = driver.communicate(timeout=300)[1].splitlines()
        assert driver.returncode == int(refusal.exists()), lines
        return [line for line in lines if line.endswith(" shards")]

    refusal.touch()
    assert progress("--shards", "2")[-1] == "2 of 2 shards"
    assert progress() == ["2 of 2 shards"]
    refusal.unlink()
    assert progress("--shards", "5") == [f"{done} of 5 shards" for done in range(6)]
    assert len(set(merges.read_text().split())) == 1, "the arguments grow with the shards"
    oddsmith(desk, f"{line} local")
    assert tables(desk / "spread") == tables(desk / "local")
    assert not list(desk.glob("results/dask-*"))
