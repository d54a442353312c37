//! `mcts`: its strength, its budget, and that it sees no secrets.

use oddsmith::Plugin;
use oddsmith::games::battlefield::Battlefield;
use oddsmith::games::charlie::Charlie;
use oddsmith::games::choppa::Choppa;
use oddsmith::games::strike::Strike;

use crate::pig_example::Pig;
use crate::support::{Desk, LEAST_EVIDENCE, assert_beats, share_against};

const SMALL_STRIKE: [&str; 3] = [
    "board=..... ..... .~^.. ..... .....",
    "forces={ choppers = 3, jeeps = 3 }",
    "dice.spaces=1,2,3",
];
const SHORT_BATTLE: [&str; 2] = ["teams.tickets=8", "teams.pieces=2,2"];

#[test]
fn it_beats_random_nine_times_in_ten() {
    assert_beats::<Strike>("mcts:sims=4", "random", &[], 75, 0.9);
    assert_beats::<Battlefield>("mcts:sims=4", "random", &[], 100, 0.9);
}

#[test]
fn it_wins_more_than_its_share_against_textbook_in_charlie() {
    assert_beats::<Charlie>("mcts:sims=8", "textbook", &[], 100, 0.25);
}

#[track_caller]
fn assert_gains<G: Plugin>(
    rollout: &str,
    rival: &str,
    settings: &[&str],
    budgets: [u32; 2],
    games: u64,
) {
    let [(less, played), (more, _)] = budgets.map(|sims| {
        share_against::<G>(&format!("mcts:sims={sims}:rollout={rollout}"), rival, settings, games)
    });
    let error = ((less * (1.0 - less) + more * (1.0 - more)) / played).sqrt();
    assert!(more - less > LEAST_EVIDENCE * error, "{}: {less} and then {more}, ± {error}", G::NAME);
}

#[test]
fn it_gains_with_its_budget_in_every_game() {
    assert_gains::<Choppa>("textbook", "textbook", &[], [10, 100], 150);
    assert_gains::<Strike>("random", "random", &SMALL_STRIKE, [4, 60], 100);
    assert_gains::<Battlefield>("random", "random", &SHORT_BATTLE, [4, 60], 150);
    assert_gains::<Charlie>("random", "random", &["rounds=1", "players=3"], [4, 100], 300);
    assert_gains::<Pig>("random", "hold", &["goal=30"], [4, 100], 300);
}

#[test]
fn a_search_is_replayed_and_can_have_parts_laid_over_it() {
    let desk = Desk::new();
    desk.ok("simulate choppa -p mcts:sims=20:rollout=textbook+keep/never --difficulty easy -n 3 --per-game --out r");
    let story = desk.ok("replay r --game-index 2");
    assert!(story.contains("[mcts]") && story.contains("[never reroll"));
    assert_eq!(
        desk.json("replay r --game-index 2")["replay"]["measures"]["score"],
        desk.csv("r/games.csv")[2].number("score")
    );
}

#[test]
fn bad_parameters_are_refused() {
    let desk = Desk::new();
    desk.refuses("simulate strike -p mcts:sim=10", &["`sim`", "`sims`"]);
    desk.refuses("simulate strike -p mcts:sims=0", &["`sims` must be"]);
    desk.refuses("simulate strike -p mcts:sims=2.5", &["`sims`"]);
    desk.refuses("simulate strike -p mcts:rollout=huntr", &["`hunter`"]);
    desk.refuses("simulate strike -p mcts:rollout=mcts", &["its own rollout"]);
    desk.refuses("simulate choppa -p mcts:rollout=keep/rush", &["only a part"]);
}
