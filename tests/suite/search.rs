//! `mcts`: its strength, its budget, and that it sees no secrets.

use oddsmith::Plugin;
use oddsmith::games::battlefield::Battlefield;
use oddsmith::games::charlie::Charlie;
use oddsmith::games::choppa::Choppa;
use oddsmith::games::strike::Strike;

use crate::pig_example::Pig;
use crate::support::{Desk, MIN_EVIDENCE, assert_beats, assert_conforms, share_against};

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
    assert!(more - less > MIN_EVIDENCE * error, "{}: {less} and then {more}, ± {error}", G::NAME);
}

#[test]
fn it_gains_with_its_budget_in_every_game() {
    assert_gains::<Choppa>("textbook", "textbook", &[], [10, 100], 150);
    assert_gains::<Strike>("random", "random", &SMALL_STRIKE, [4, 60], 100);
    assert_gains::<Battlefield>("random", "random", &SHORT_BATTLE, [4, 60], 150);
    assert_gains::<Charlie>("random", "random", &["rounds=1", "players=3"], [4, 100], 300);
    assert_gains::<Pig>("random", "hold", &["goal=30"], [4, 100], 300);
}

/// The search's last two choices in short games against `random`: the exact worth of the one that
/// it made, of the best and of the worst.
fn last_choices(turns: u32, games: u32) -> Vec<[f64; 3]> {
    let (desk, mut worths) = (Desk::with_miniatures(), Vec::new());
    desk.ok(&format!("simulate strike --rules strike.toml --set dice.spaces=[1] --set dice.pieces=[1] --set limits.turns={turns} -p mcts:sims=1:rollout=random,random -n {games} --out r"));
    for index in 0..games {
        let told = desk.json(&format!("replay r --game-index {index}"));
        let lines = told["replay"]["lines"].as_array().unwrap();
        for made in lines.iter().filter(|line| line["seat"] == "light").rev().take(2) {
            let at = format!("--game-index {index} --choice {}", made["number"]);
            let advice = desk.json(&format!("advise strike --replay r {at}"));
            let options = advice["options"].as_array().unwrap();
            let chosen = options.iter().find(|option| option["choice"] == made["text"]).unwrap();
            assert_eq!(chosen["exact"], true, "{advice}");
            let three = [chosen, &options[0], options.last().unwrap()];
            worths.push(three.map(|option| option["worth"].as_f64().unwrap()));
        }
    }
    worths
}

#[test]
fn one_simulation_is_enough_to_take_a_sure_win() {
    let mut choices = last_choices(3, 16);
    choices.retain(|&[_, best, worst]| best == 1.0 && worst < 1.0);
    assert!(choices.len() >= 4 && choices.iter().all(|&[made, ..]| made == 1.0), "{choices:?}");
}

#[test]
fn one_simulation_is_enough_to_avoid_a_sure_loss() {
    let mut choices = last_choices(4, 16);
    choices.retain(|&[_, best, worst]| best > 0.0 && worst == 0.0);
    assert!(choices.len() >= 4 && choices.iter().all(|&[made, ..]| made > 0.0), "{choices:?}");
}

/// One simulation tries no other choice, so all that it adds to its rollout policy is the look-ahead.
#[test]
fn the_look_ahead_alone_beats_random_play() {
    let settings = ["forces={ choppers = 1, jeeps = 1 }"];
    assert_beats::<Strike>("mcts:sims=1:rollout=random", "random", &settings, 100, 0.5);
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
fn with_a_guide_it_beats_the_guide() {
    let (desk, rules) = (Desk::with_miniatures(), "strike --rules strike.toml");
    desk.ok(&format!("solve {rules} --method learn --steps 3 -n 1 --out guide"));
    desk.ok(&format!(
        "compare {rules} -p mcts:guide=guide:sims=40:horizon=2 -p guide -n 300 --out r"
    ));
    assert_eq!(desk.csv("r/comparisons.csv")[0].text("verdict"), "a is better");
}

#[test]
fn with_a_guide_it_still_sees_no_secrets() {
    assert_conforms::<Charlie>("mcts:guide=expert:sims=6:horizon=0", &["rounds=2"], 4);
}

#[test]
fn bad_parameters_are_refused() {
    let desk = Desk::new();
    desk.refuses("simulate strike -p mcts:sim=10", &["`sim`", "`sims`"]);
    desk.refuses("simulate strike -p mcts:sims=0", &["`sims` must be"]);
    desk.refuses("simulate strike -p mcts:sims=2.5", &["`sims`"]);
    desk.refuses("simulate strike -p mcts:rollout=huntr", &["`hunter`"]);
    desk.refuses("simulate strike -p mcts:rollout=mcts", &["its own rollout"]);
    desk.refuses(
        "simulate strike -p mcts:guide=hunter",
        &["guide", "not an exact or a learned policy"],
    );
    desk.refuses("simulate choppa -p mcts:rollout=keep/rush", &["only a part"]);
}
