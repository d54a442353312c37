"""slurm.sh against a mock of Slurm that runs each job at once. ODDSMITH names the program to use."""

import os
import subprocess
from pathlib import Path

import pytest

PROGRAM = str(Path(os.environ["ODDSMITH"]).resolve())
SCRIPT = str(Path(__file__).resolve().with_name("slurm.sh"))

# It refuses an index of MaxArraySize or more, and drops a job whose dependency failed.
SBATCH = """#!/bin/bash
job=$(cat) last=1
for flag; do
  case $flag in
    --array=1-*) last=${flag#--array=1-}; echo "$last" >tasks; rm -f failed ;;
    --dependency=afterok:7) [ -e failed ] && echo 8 && exit ;;
  esac
done
[ "$last" -lt "${MAX_ARRAY_SIZE:-1001}" ] || { echo "Invalid job array specification" >&2; exit 1; }
[ -n "$ONLY_SUBMIT" ] || for ((task = 1; task <= last; task++)); do
  SLURM_ARRAY_TASK_ID=$task bash -c "$job" >>jobs.log 2>&1 || touch failed
done
echo "7;cluster"
"""
SCONTROL = '#!/bin/sh\n[ -n "$MAX_ARRAY_SIZE" ] && echo "MaxArraySize   = $MAX_ARRAY_SIZE"\n'
LOGGED_PROGRAM = f'#!/bin/sh\necho "$1 $#" >>calls\nexec "{PROGRAM}" "$@"\n'


@pytest.fixture
def desk(tmp_path: Path) -> Path:
    (tmp_path / "bin").mkdir()
    for name, text in (("sbatch", SBATCH), ("scontrol", SCONTROL), ("oddsmith", LOGGED_PROGRAM)):
        (tmp_path / "bin" / name).write_text(text)
        (tmp_path / "bin" / name).chmod(0o755)
    return tmp_path


def submit(desk: Path, shards: int, line: str, **variables: str) -> int:
    path = f"{desk / 'bin'}:{os.environ['PATH']}"
    command = [SCRIPT, str(shards), "my work", *line.split()]
    environment = {"PATH": path, **variables}
    return subprocess.run(command, cwd=desk, env=environment, check=False).returncode


def calls(desk: Path, command: str) -> list[int]:
    """How many arguments the program got, each time that it ran this command."""
    lines = (line.split() for line in (desk / "calls").read_text().splitlines())
    return [int(count) for name, count in lines if name == command]


def assert_same_as_local(desk: Path, line: str) -> None:
    assert not (desk / "failed").exists(), (desk / "jobs.log").read_text()
    local = [PROGRAM, *line.split(), "--out", "local"]
    subprocess.run(local, cwd=desk, check=True, capture_output=True)
    ours, theirs = (
        {path.name: path.read_bytes() for path in (desk / name).glob("*.csv")}
        for name in ("spread", "local")
    )
    assert "summary.csv" in ours
    assert ours == theirs


def test_more_shards_than_an_array_holds_are_each_played_once(desk: Path) -> None:
    line = "simulate charlie -n 100 --per-game"
    for _ in range(2):
        assert submit(desk, 8, f"{line} --out spread", MAX_ARRAY_SIZE="4") == 0
        assert (desk / "tasks").read_text() == "3\n"
        assert len(calls(desk, "play")) == 8
    assert calls(desk, "merge") == [3, 3]
    assert_same_as_local(desk, line)


@pytest.mark.parametrize("shards", [1000, 1001, 100_000])
def test_the_array_fits_the_default_limit(desk: Path, shards: int) -> None:
    assert submit(desk, shards, "simulate charlie -n 1M --out spread", ONLY_SUBMIT="yes") == 0
    assert (desk / "tasks").read_text() == "1000\n"


@pytest.mark.parametrize("shards", [2, 3])
def test_force_replaces_another_run(desk: Path, shards: int) -> None:
    assert submit(desk, 3, "simulate charlie -n 60 --out spread") == 0
    line = "simulate charlie -n 90 --seed 2"
    assert submit(desk, shards, f"{line} --out spread") == 2
    assert submit(desk, shards, f"{line} --out spread --force") == 0
    assert_same_as_local(desk, line)


def test_too_many_shards_are_refused_before_anything_is_submitted(desk: Path) -> None:
    assert submit(desk, 100_001, "simulate charlie -n 1M --out spread") == 2
    assert not (desk / "tasks").exists()
