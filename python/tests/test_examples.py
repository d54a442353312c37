"""The examples in small form, and the manual's page."""

import re
import runpy
import sys
from pathlib import Path

import pytest


def test_the_analysis_runs(project, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["analysis.py", "2000"])
    runpy.run_path(project / "examples/python/analysis.py")
    printed = capsys.readouterr().out
    assert "veteran" in printed and "first_zone" in printed and "cartel" in printed


def test_the_trained_agent_clearly_beats_random(project):
    ranking = runpy.run_path(project / "examples/python/train.py")["main"](20)
    rates = ranking.to_pandas("ranking").set_index("policy")
    assert rates.loc["trained", "win_low"] > rates.loc["random", "win_high"] + 0.2


@pytest.mark.filterwarnings("ignore::oddsmith.ResultWarning")
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_lines_run(page, project):
    blocks = re.findall(r"```python\n(.*?)```", (project / page).read_text(), re.DOTALL)
    assert blocks
    Path("page.py").write_text("".join(blocks))
    runpy.run_path("page.py")
