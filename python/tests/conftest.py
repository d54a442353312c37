"""Each test runs in an empty folder that has the example games in it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(PROJECT / "examples/games", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def project():
    return PROJECT


class Command:
    """The `oddsmith` program that the package installs."""

    def run(self, line):
        program = Path(sys.executable).with_name("oddsmith")
        return subprocess.run([program, *line.split()], capture_output=True, text=True, check=False)

    def json(self, line):
        done = self.run(f"{line} --json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@pytest.fixture
def command():
    return Command()
