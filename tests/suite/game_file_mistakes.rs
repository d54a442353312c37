//! A mistake in a game file gets its line and its cause, and a game to replay if it shows only in play.

use crate::support::{Desk, game_files};

/// Pig's file with one edit.
fn edited(from: &str, to: &str) -> Desk {
    let (desk, pig) = (Desk::new(), &game_files()["pig"]);
    assert!(pig.contains(from), "{from}");
    desk.write("g.toml", pig.replacen(from, to, 1));
    desk
}

#[test]
fn mistakes_in_reading_are_pointed_at() {
    for (from, to, line, cause) in [
        ("to at_stake", "to at_steak", 15, "did you mean `at_stake`?"),
        ("banked + at_stake <", "bankd + at_stake <", 16, "did you mean `banked`?"),
        ("sum(die) ==", "die ==", 14, "write `sum(die)`"),
        ("sum(die) ==", "sum(dice) ==", 14, "unknown pool of dice `dice`"),
        ("sum(die) ==", "count(die, 7) ==", 14, "unknown face `7`"),
        ("sum(die) ==", "count(die, 3 + 3) ==", 14, "name a calculation"),
        ("sum(die) ==", "sum(kept) ==", 14, "only where a player chooses dice"),
        ("then = \"bank\"", "then = \"bnak\"", 12, "did you mean `bank`?"),
        ("add sum(die) to at_stake", "at_stake += sum(die)", 15, "`add AMOUNT to COUNTER`"),
        ("add sum(die) to at_stake", "add 1 to most.banked", 15, "is no one seat"),
        ("{ roll = \"die\" }", "{ roll = \"die\", gather = \"die\" }", 13, "cannot have both"),
        ("{ roll = \"die\" }", "{ roll = \"die\", times = 2 }", 13, "unknown key `times`"),
        ("name = \"dare\", ", "", 12, "needs a `name`"),
        ("when = \"sum(die) == 1\", ", "", 15, "can never be reached"),
        ("to banked\"", "to banked\", then = \"bank\"", 17, "the turn can never end"),
        ("when = \"banked >= goal\"\n", "", 20, "does not say when the game is over"),
        ("score = \"banked\"\n", "", 20, "does not say who wins"),
        ("seats = 2", "seats = 1", 20, "a game for one needs"),
        ("at_stake < at", "at_risk < at", 27, "unknown variable `at_risk`"),
        ("values.goal", "values.banked = 1\nvalues.goal", 8, "has a meaning already"),
        ("dice.die", "tables.luck = { 1-6 = {} }\ndice.die", 9, "no step uses `tables.luck`"),
        ("turn = [", "tables.t = { 1 = {}, 3 = {} }\nturn = [{ table = 't' },", 11, "no row for 2"),
        (
            "turn = [",
            "tables.t = { 1-2 = {}, 2 = {} }\nturn = [{ table = 't' },",
            11,
            "two rows for 2",
        ),
        (
            "turn = [",
            "tables.t = { 1-2 = { table = 't' } }\nturn = [{ table = 't' },",
            11,
            "nested too deeply",
        ),
        ("turn = [", "difficulties = { a = { x = 1 }, b = {} }\nturn = [", 11, "has no `x`"),
        ("game = \"pig\"", "game = \"../pig\"", 2, "not a plain name"),
        ("game = \"pig\"", "game = \"choppa\"", 2, "is a built-in game"),
        ("seats = 2", "seats = 6", 4, "from 1 to 5"),
        ("count = 1,", "count = 17,", 9, "the limit is 100,000"),
        ("\"goal + 5\" }", "\"goal * goal * goal * 2\" }", 7, "comes to 2000000"),
    ] {
        edited(from, to).refuses("simulate g.toml", &[&format!("g.toml:{line}:"), cause]);
    }
    let counters: String =
        (0..30).map(|number| format!("counters.c{number} = {{ max = 1 }}\n")).collect();
    edited("dice.die", &(counters + "dice.die")).refuses("check g.toml", &["can hold 58 numbers"]);
}

#[test]
fn mistakes_in_play_come_with_a_game_to_replay() {
    for (from, to, line, cause) in [
        ("\"goal + 5\", per", "10, per", 15, "and its range is 0 to 10"),
        (
            "roll = {}, stop = {",
            "roll = { when = 'at_stake < 9' }, stop = { when = 'at_stake < 9',",
            12,
            "`dare` has no legal option",
        ),
        ("add sum(die) to", "add sum(die) / 2 to", 15, "a whole number is needed"),
        ("add sum(die) to", "add floor(6 / (6 - sum(die))) to", 15, "division by zero"),
        (
            "{ roll = \"die\" }",
            "{ roll = \"die\", count = \"1 + at_stake\" }",
            13,
            "there can be 0 to 1",
        ),
        (
            "{ roll = \"die\" }",
            "{ name = 'x', roll = 'die' }, { when = 'banked > 9', then = 'x' }",
            13,
            "has not ended after 50,000",
        ),
    ] {
        let (desk, place) = (edited(from, to), format!("g.toml:{line}:"));
        desk.write("g.toml", desk.read("g.toml").split("[policies").next().unwrap());
        for command in
            ["check g.toml", "simulate g.toml --set values.goal=50 --seed 5", "solve g.toml"]
        {
            let (status, _, error) = desk.run(command);
            assert!(
                status == 2 && error.contains(&place) && error.contains(cause),
                "{command}: {error}"
            );
            let replay = error
                .split("to see that game: oddsmith ")
                .nth(1)
                .unwrap_or_else(|| panic!("{error}"));
            let (status, told, again) = desk.run(replay);
            assert!(status == 2 && told.contains("Player 1 plays"), "{replay}: {again}");
            assert!(error.starts_with(again.lines().next().unwrap()), "{again}");
        }
    }
}

#[test]
fn a_solver_gives_no_value_for_a_game_with_a_rare_mistake() {
    // Random play all but never has 90 at stake.
    let desk = edited("\"goal + 5\", per", "90, per");
    desk.ok("simulate g.toml -p random -n 100");
    desk.refuses("solve g.toml", &["g.toml:15:", "its range is 0 to 90"]);
    desk.refuses("advise g.toml --counters at_stake=88", &["its range is 0 to 90"]);
}

#[test]
fn check_warns_of_a_step_that_play_never_comes_to() {
    let (status, _, warnings) = edited("sum(die) == 1", "sum(die) == 7").run("check g.toml");
    assert!(
        status == 0 && warnings.contains("g.toml:14: this step or choice never came about"),
        "{warnings}"
    );
}
