//! Players like people: `casual`, `mistakes`, `inherit`, and the ladder of skill.

use oddsmith::games::choppa::Choppa;

use crate::support::{Desk, Reference, simulation};

/// Each game's ending and measures, without the name of the policy.
fn games(desk: &Desk, game: &str, policy: &str) -> String {
    desk.ok(&format!("simulate {game} -p {policy} -n 60 --per-game --out r --force"));
    desk.read("r/games.csv").replace(policy, "")
}

#[test]
fn no_mistakes_plays_the_policys_very_games() {
    let desk = Desk::new();
    for (game, policy) in [
        ("choppa", "balanced"),
        ("choppa --difficulty easy", "expert"),
        ("strike", "hunter"),
        ("charlie", "reader"),
        ("battlefield", "captain"),
    ] {
        let own = games(&desk, game, policy);
        assert!(own == games(&desk, game, &format!("{policy}:mistakes=0")), "{game}");
        assert!(own != games(&desk, game, &format!("{policy}:mistakes=0.3")), "{game}");
    }
    desk.refuses("simulate choppa -p balanced:mistakes=1.5", &["mistakes", "0 to 1"]);
}

#[test]
fn nothing_but_mistakes_wins_as_often_as_random_play() {
    let rate = |policy| {
        simulation::<Choppa>(policy, &["difficulties.normal.zones=1"])
            .run(1, 20_000)
            .unwrap()
            .win_rate(0)
    };
    Reference { games: 20_000.0, rounding: 0.0 }.check_rate(
        "wins",
        rate("balanced:mistakes=1"),
        20_000,
        rate("random"),
    );
}

#[test]
fn a_part_decides_one_case_and_inherits_the_rest() {
    let desk = Desk::new();
    let part = |when: &str, rest: &str| {
        format!(
            "format = 1\ngame = 'choppa'\n[[heal]]\nwhen = '{when}'\nmembers = 'all'\n[[heal]]\n{rest}"
        )
    };
    desk.write("never.toml", part("ammo > 99", "choose = 'inherit'"));
    desk.write("once.toml", part("ammo > 3", "choose = 'inherit'"));
    desk.write("whole.toml", part("ammo > 3", "members = 0"));
    assert!(games(&desk, "choppa", "balanced+never") == games(&desk, "choppa", "balanced"));
    // `textbook` never heals.
    let once = games(&desk, "choppa", "textbook+once");
    assert!(
        once == games(&desk, "choppa", "textbook+whole")
            && once != games(&desk, "choppa", "textbook")
    );
    desk.refuses("simulate choppa -p once", &["heal"]);
}

#[test]
fn the_ladder_climbs_from_random_through_casual_in_every_game() {
    let desk = Desk::new();
    for game in ["choppa --difficulty hard", "strike -p hunter", "charlie", "battlefield"] {
        assert!(
            desk.ok(&format!("simulate {game} -n 2000 --out r --force"))
                .contains("What skill is worth")
        );
        let ladder = desk.csv("r/ladder.csv");
        assert_eq!((ladder.len(), ladder[1].text("policy")), (4, "casual"));
        assert!(ladder[0].number("win_rate") <= ladder[1].number("win_rate"), "{game}");
        assert!(ladder[1].number("win_high") < ladder[2].number("win_low"), "{game}");
        assert!(desk.read("r/report.html").contains("no data has calibrated"));
    }
}
