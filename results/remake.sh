#!/usr/bin/env bash
# Plays the runs behind docs/findings.md. Each is written whole to results/remade/, which git ignores.
# The charts, the small tables and the sample report are then copied to results/reference/.
# Set ODDSMITH to use a program that is already built.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ -z "${ODDSMITH:-}" ]; then
  cargo build --release --locked
  ODDSMITH=target/release/oddsmith
fi
remade=results/remade
kept=$(mktemp -d)
trap 'rm -rf "$kept"' EXIT

# run NAME 'TABLE...' COMMAND...: plays a run, and keeps these of its tables.
run() {
  local name=$1 tables=$2
  shift 2
  echo "$name" >&2
  "$ODDSMITH" "$@" --out "$remade/$name" --force >/dev/null
  for table in $tables; do
    mkdir -p "$kept/$name"
    cp "$remade/$name/$table.csv" "$kept/$name"
  done
}

# chart NAME CAPTION FILE: the first chart with this caption on a run's page, as a file of its own.
chart() {
  local page
  page=$(<"$remade/$1/report.html")
  page=${page#*"<figcaption>$2"}
  page=${page#*<svg}
  printf '<svg xmlns="http://www.w3.org/2000/svg" width="560" style="background: #fff; font: 12px sans-serif"%s</svg>\n' \
    "${page%%</svg>*}" >"$kept/$3.svg"
}

shifted=(--vary 'zones.*.modifiers.alertness=-1..1' --vary 'zones.*.modifiers.injury=-1..1')
run choppa 'summary zone_stats farming ladder' simulate choppa -p balanced -p textbook
run choppa-veteran 'ranking' compare choppa -p veteran -p balanced --difficulty all -n 50k
run choppa-matrix 'ranking' compare choppa -p 'balanced+keep/*+move/*' --difficulty all -n 50k
run choppa-expert 'ranking comparisons zone_stats' \
  compare choppa -p expert -p balanced --difficulty all -n 50k
run choppa-review 'review_total review_decisions review_zones' \
  review choppa -p balanced --difficulty fubar -n 10k
run choppa-shifted 'sweep' \
  sweep choppa -p balanced -p 'balanced+keep/*' -p 'balanced+move/*' "${shifted[@]}" -n 20k
run choppa-steps '' sweep choppa --sensitivity -n 20k
run choppa-rich 'farming' simulate choppa --difficulty fubar -p balanced -p textbook -n 200k \
  --set 'zones.saucer.salvage.1-3={recruit=1}'

open_board=$(printf '............ %.0s' {1..12})
small_board='........ ........ ........ .~.^^.~. .~.^^.~. ........ ........ ........'
run strike 'summary' simulate strike -p hunter -p random -n 40k
run strike-formation 'summary' simulate strike -p formation -p formation,careful -p careful,formation \
  -p formation,hunter -n 4000
run strike-careful 'summary' simulate strike -p careful -n 4000
run strike-rulings 'sweep' sweep strike -p hunter --sensitivity --keys rulings -n 20k
run strike-extremes 'sweep' sweep strike -p hunter \
  --vary rulings.closing_jumps=chain,off --vary rulings.missed_hit_chance=0,0.5 -n 20k
run strike-skill 'sweep' sweep strike -p careful,hunter --sensitivity --keys rulings -n 2000
run strike-boards 'sweep' sweep strike -p hunter --vary "board=$open_board,$small_board" -n 20k

thresholds=(-p gambler --vary threshold=0.1,0.2,0.3,0.5,0.7,1)
for players in 3 4 5; do
  run "charlie-$players" 'sweep' sweep charlie --set "players=$players" "${thresholds[@]}" -n 20k
done
run charlie-harsh 'sweep' \
  sweep charlie --set markers.black=-3,-3,-3,-3,-3,-3,-3,-3 "${thresholds[@]}" -n 20k
run charlie-options 'sweep summary' sweep charlie -p reader -p reader,textbook,textbook,textbook \
  --vary options.stasi=false,true --vary options.cafe_adler=false,true -n 20k

for map in battlefield battlefield-delta; do
  field=(battlefield --rules "rules/$map.toml")
  run "$map-seats" 'summary' simulate "${field[@]}" -p captain -p textbook -n 100k
  run "$map-tanks" 'cross_table' \
    compare "${field[@]}" -p captain -p 'captain+spawn/*' -n 10k
  run "$map-teams" 'sweep' sweep "${field[@]}" --vary teams.pieces.1=1..4 --vary teams.pieces.2=1..4 -n 10k
done

run strike-ladder 'cross_table' compare strike -p expert -p formation -p careful -p casual -p random -n 400
run strike-review 'review_decisions' review strike -n 40
run charlie-ladder 'cross_table' compare charlie -p expert -p reader -p casual -p random -n 4000
run charlie-review 'review_decisions' review charlie -n 1000
run battlefield-ladder 'cross_table' compare battlefield -p expert -p captain -p casual -p random -n 10k
run battlefield-review 'review_decisions' review battlefield -n 4000

chart choppa 'Win rate' win-rates
chart choppa 'Effect on the win rate' zones
chart choppa-review 'Loss by decision' review

run sample '' simulate choppa -n 100k
cp "$remade/sample/report.html" "$kept"
cp -R "$kept/." results/reference
