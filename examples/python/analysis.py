# %% [markdown]
# What decides a game of Get to da Choppa? Each `# %%` begins a cell, so this opens as a notebook
# in VS Code or with Jupytext. As a script it takes the number of games.

# %%
import sys
import tempfile
from pathlib import Path

import pandas

import oddsmith

games = int(sys.argv[1]) if sys.argv[-1].isdigit() else 100_000

# %% How often does each policy win? In a notebook, `ladder` alone shows the charts.
ladder = oddsmith.compare(
    "choppa", ["casual", "balanced", "veteran"], difficulty="all", games=games
)
print(ladder.finding)
print("Invented data:", ", ".join(ladder.stand_in))
print(ladder.to_pandas("ranking").pivot(index="policy", columns="difficulty", values="win_rate"))

# %% What is each further round of ammo worth?
ammo = oddsmith.sweep("choppa", {"start.ammo": range(0, 13, 3)}, difficulty="hard", games=games)
print(ammo.to_pandas("sweep")[["variant", "win_rate", "win_low", "win_high"]])

# %% Does it matter which zone comes first?
with tempfile.TemporaryDirectory() as folder:
    oddsmith.simulate("choppa", difficulty="hard", games=games, per_game=True, out=folder)
    played = pandas.read_csv(Path(folder) / "games.csv")
played["first_zone"] = played["zones"].str.split().str[0]
print(played.groupby("first_zone")["won"].agg(["mean", "sem", "size"]).sort_values("mean"))

# %% Which rules does `veteran` use most?
chunks = oddsmith.decisions("choppa", "veteran", difficulty="hard", games=max(1, games // 100))
choices = pandas.concat(chunk.to_pandas() for chunk in chunks)
print(choices.groupby(["decision", "rule"]).size().nlargest(8))
