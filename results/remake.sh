#!/usr/bin/env bash
# Remakes results/reference/, the runs behind docs/findings.md. Each keeps its page and the tables
# that the findings use; the page ends with the command that gives the whole folder.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ -z "${ODDSMITH:-}" ]; then
  cargo build --release --locked
  ODDSMITH=target/release/oddsmith
fi
work=$(mktemp -d results/remaking-XXXXXX)
trap 'rm -rf "$work"' EXIT

# run NAME 'TABLE...' COMMAND...
run() {
  local name=$1 tables=$2
  shift 2
  echo "$name" >&2
  "$ODDSMITH" "$@" --out "$work/whole/$name" >/dev/null
  mkdir -p "$work/kept/$name"
  cp "$work/whole/$name/report.html" "$work/kept/$name"
  for table in $tables; do
    cp "$work/whole/$name/$table.csv" "$work/kept/$name"
  done
}

# chart NAME CAPTION FILE: the first chart with this caption on a run's page, as a file of its own.
chart() {
  local page
  page=$(<"$work/whole/$1/report.html")
  page=${page#*"<figcaption>$2"}
  page=${page#*<svg}
  printf '<svg xmlns="http://www.w3.org/2000/svg" style="background: #fff"%s</svg>\n' \
    "${page%%</svg>*}" >"$work/kept/$3.svg"
}

shifted=(--vary 'zones.*.modifiers.alertness=-1..1' --vary 'zones.*.modifiers.injury=-1..1')
run choppa 'summary victory_levels difficulty histograms zone_stats contacts farming paths' \
  simulate choppa -p balanced -p textbook
run choppa-matrix 'ranking' compare choppa -p 'balanced+keep/*+move/*' --difficulty all -n 50k
run choppa-expert 'ranking comparisons zone_stats' \
  compare choppa -p expert -p balanced --difficulty all -n 50k
run choppa-review 'review_decisions review_zones review_mistakes' \
  review choppa -p balanced --difficulty fubar -n 10k
run choppa-shifted 'sweep zone_stats' \
  sweep choppa -p balanced -p 'balanced+keep/*' -p 'balanced+move/*' "${shifted[@]}" -n 20k
run choppa-steps 'sensitivity' sweep choppa --sensitivity -n 20k
run choppa-rich 'farming' simulate choppa --difficulty fubar -p balanced -p textbook -n 200k \
  --set 'zones.saucer.salvage.1-3={recruit=1}'

open_board=$(printf '............ %.0s' {1..12})
small_board='........ ........ ........ .~.^^.~. .~.^^.~. ........ ........ ........'
run strike 'summary victory_levels' simulate strike -p hunter -p random -n 40k
run strike-careful 'summary victory_levels' simulate strike -p careful -n 4000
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
  run "$map-tanks" 'ranking comparisons cross_table' \
    compare "${field[@]}" -p captain -p 'captain+spawn/*' -n 10k
  run "$map-teams" 'sweep' sweep "${field[@]}" --vary teams.pieces.1=1..4 --vary teams.pieces.2=1..4 -n 10k
done

chart choppa 'Win rate' win-rates
chart choppa 'Effect on the win rate' zones
chart choppa-review 'Loss by decision' review
rm -rf results/reference
mv "$work/kept" results/reference
