"""Functions as policies, and the log of decisions."""

from pathlib import Path

import numpy as np
import pandas
import pytest

import oddsmith

ALL = 99


def textbook(decision):
    match decision.name:
        case "keep":
            return {"march": ALL, "stealth": ALL, "command": ALL}
        case "march":
            return decision.choices[0]
        case "heal":
            return {"members": 0}
        case "avoid":
            return "avoid" if decision["command_to_avoid"] == 0 else "fight"
        case "ammo":
            return {"spend": decision["firepower"] - decision["combat_dice"]}
        case "combat":
            return "add_die"
        case _:
            return "stop"


def last_action(decision):
    return int(np.flatnonzero(decision.action_mask)[-1])


def games_of(game, policy, **options):
    oddsmith.simulate(game, policy, per_game=True, out="run", force=True, **options)
    return pandas.read_csv("run/games.csv").drop(columns="policy")


def test_a_copy_of_textbook_plays_its_games():
    ours, theirs = (games_of("choppa", policy, games=300) for policy in (textbook, "textbook"))
    assert len(ours) == 4 * 300 and ours.equals(theirs)


def test_an_agent_can_be_a_part():
    part = oddsmith.Agent(textbook, decisions=["keep"])
    Path("keep.toml").write_text(
        'format = 1\ngame = "choppa"\n[[keep]]\nmarch = "all"\nstealth = "all"\ncommand = "all"\n'
    )
    ours = games_of("choppa", "balanced+mine", agents={"mine": part}, games=100)
    assert ours.equals(games_of("choppa", "balanced+keep.toml", games=100))
    assert not ours.equals(games_of("choppa", "balanced", games=100))


def test_an_agent_takes_any_seat():
    seats = set()

    def hold(decision):
        seats.add(decision.seat)
        return "roll" if decision["at_stake"] < 20 else "stop"

    ours = games_of("pig.toml", "casual,mine", agents={"mine": hold}, games=100)
    assert seats == {1} and ours.equals(games_of("pig.toml", "casual,hold", games=100))


@pytest.mark.filterwarnings("ignore::oddsmith.ResultWarning")
@pytest.mark.parametrize("game", ["choppa", "battlefield", "charlie", "farkle.toml"])
def test_a_batched_agent_plays_as_a_plain_one(game):
    sizes = []

    def batched(batch):
        sizes.append(len(batch.observations))
        return batch.action_masks.shape[1] - 1 - batch.action_masks[:, ::-1].argmax(axis=1)

    rivals = {"battlefield": ",captain", "charlie": ",reader" * 3, "farkle.toml": ",careful"}
    table = "mine" + rivals.get(game, "")
    many = games_of(game, table, agents={"mine": oddsmith.Agent(batched, batch_size=32)}, games=40)
    assert many.equals(games_of(game, table, agents={"mine": last_action}, games=40))
    assert 16 < max(sizes) <= 32


def fails(decision):
    raise ZeroDivisionError("mine")


@pytest.mark.parametrize(
    "agent",
    [
        fails,
        oddsmith.Agent(fails, batch_size=4),
        oddsmith.Agent(lambda batch: np.full(len(batch.random), 10**6), batch_size=4),
        lambda decision: "fight",
        lambda decision: None,
        lambda decision: -1,
    ],
)
def test_a_failing_agent_stops_the_run_and_leaves_nothing(agent):
    with pytest.raises(oddsmith.AgentError, match="(?s)(?=.*game 0)(?=.*keep)") as failure:
        oddsmith.simulate("choppa", agent, games=50, per_game=True, out="run")
    if getattr(agent, "function", agent) is fails:
        assert isinstance(failure.value.__cause__, ZeroDivisionError)
    assert not list(Path().glob("run/*"))


def test_the_arrays_are_the_file_and_what_an_agent_sees():
    seen = []

    def watcher(decision):
        seen.append(decision.observation)
        return textbook(decision)

    options = {"difficulty": "easy", "games": 30}
    oddsmith.simulate("choppa", watcher, **options)
    oddsmith.simulate("choppa", "textbook", per_decision=True, out="run", **options)
    chunks = list(oddsmith.decisions("choppa", "textbook", chunk_size=200, **options))
    assert len(chunks) > 2
    observations = np.concatenate([chunk.observations for chunk in chunks])
    assert np.array_equal(observations, seen[: len(observations)])
    assert all(chunk.action_masks[range(len(chunk.action)), chunk.action].all() for chunk in chunks)
    ours = pandas.concat(chunk.to_pandas() for chunk in chunks)
    theirs = pandas.read_csv("run/decisions.csv")
    for column in ("game_index", "turn", "decision", "choice", "rule", "action", "active"):
        assert list(ours[column]) == list(theirs[column])
