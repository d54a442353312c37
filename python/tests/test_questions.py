"""Every question gives the command's numbers, errors and files."""

import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import oddsmith

SAME = {
    "simulate choppa -p balanced --difficulty hard --set start.ammo=9 -n 2000 --seed 7": (
        lambda: oddsmith.simulate(
            "choppa",
            policy="balanced",
            difficulty="hard",
            set={"start.ammo": 9},
            games=2000,
            seed=7,
        )
    ),
    "simulate farkle.toml -n 50": lambda: oddsmith.simulate("farkle.toml", games=50),
    "compare battlefield -p captain -p random -n 200": (
        lambda: oddsmith.compare("battlefield", ["captain", "random"], games=200)
    ),
    "sweep pig.toml --vary values.goal=20,30 -n 500": (
        lambda: oddsmith.sweep("pig.toml", {"values.goal": [20, 30]}, games=500)
    ),
    "balance ferry.toml --target normal=0.5 --options 1 -n 2000": (
        lambda: oddsmith.balance("ferry.toml", {"normal": 0.5}, options=1, games=2000)
    ),
    "diff choppa built-in mine.toml -n 500": (
        lambda: oddsmith.diff("choppa", "built-in", "mine.toml", games=500)
    ),
    "review choppa -p textbook -n 10": lambda: oddsmith.review("choppa", "textbook", games=10),
}


def tables_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.csv")}


@pytest.mark.filterwarnings("ignore::oddsmith.ResultWarning")
@pytest.mark.parametrize("line", SAME)
def test_a_result_is_the_commands(line, command, project):
    rules = (project / "rules/choppa.toml").read_text()
    Path("mine.toml").write_text(rules.replace("ammo = 6", "ammo = 2"))
    result = SAME[line]()
    assert not Path("results").exists()
    theirs = command.json(f"{line} --out theirs")
    result.save("ours")

    assert result.finding == theirs["finding"]
    assert tables_in("ours") == tables_in("theirs")
    assert {path.name for path in Path("ours").iterdir()} == {
        path.name for path in Path("theirs").iterdir()
    }
    assert {f"{name}.csv" for name in result.tables} >= set(tables_in("theirs"))
    rates = [row["win_rate"] for row in theirs["summary"]]
    assert list(result.to_pandas("summary")["win_rate"]) == rates
    assert list(oddsmith.load("theirs").tables["summary"]["win_rate"]) == rates
    assert "&lt;svg" in result._repr_html_()


@pytest.mark.filterwarnings("ignore::oddsmith.ResultWarning")
def test_a_solution_is_exact_and_plays(command):
    short = {"values.goal": 20}
    solution = oddsmith.solve("pig.toml", method="exact", set=short)
    assert solution.is_exact and solution.value == pytest.approx(0.61555855, abs=1e-6)
    solution.save("best")
    ours = oddsmith.simulate("pig.toml", solution, set=short, games=300)
    theirs = command.json("simulate pig.toml -p best --set values.goal=20 -n 300")
    assert list(ours.tables["summary"]["wins"]) == [row["wins"] for row in theirs["summary"]]


def test_one_game_is_replayed_advised_on_and_reviewed(command):
    run = oddsmith.simulate("choppa", difficulty="easy", games=5, out="run")
    told = command.json("replay run --game-index 3")["replay"]["lines"]
    assert list(oddsmith.replay(run, 3).tables["lines"]["kind"]) == [line["kind"] for line in told]

    advice = oddsmith.advise("choppa", replay=run, game_index=3, choice=1)
    theirs = command.json("advise choppa --replay run --game-index 3 --choice 1")
    assert advice.to_pandas("options")["value"][0] == theirs["options"][0]["value"]

    facts = oddsmith.review_game(run, 3).facts
    assert facts["expected"] + facts["luck"] + facts["choices"] == pytest.approx(facts["result"])


def test_a_refusal_has_the_commands_message(command):
    with pytest.raises(ValueError) as refusal:
        oddsmith.simulate("choppa", set={"start.amo": 9})
    assert refusal.type is oddsmith.InputError
    assert str(refusal.value) == command.run("simulate choppa --set start.amo=9").stderr.strip()


def test_other_threads_run_during_a_call_and_progress_is_told():
    began, answered = threading.Event(), threading.Event()
    beats = []

    def beat():
        began.wait()
        while not answered.wait(0.001):
            beats.append(1)

    heart = threading.Thread(target=beat)
    heart.start()
    reports = []

    def listen(doing, games, share):
        began.set()
        reports.append(len(beats))
        if len(reports) == 3:
            raise TimeoutError

    try:
        with pytest.raises(TimeoutError):
            oddsmith.simulate("choppa", games=10**10, progress=listen)
    finally:
        began.set()
        answered.set()
        heart.join()
    assert reports[0] < reports[2]


@pytest.mark.parametrize("policy", ["'balanced'", "lambda decision: decision.choices[-1]"])
def test_ctrl_c_stops_a_call(policy):
    script = f"""
import oddsmith
try:
    oddsmith.simulate("choppa", {policy}, games=10**10, progress=lambda *_: print(flush=True))
except KeyboardInterrupt:
    raise SystemExit(0 if oddsmith.simulate("choppa", games=9).games == 9 else 1)
raise SystemExit(2)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0


def test_only_numpy_is_needed():
    script = "import sys, oddsmith; print({'pandas', 'gymnasium', 'pettingzoo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
