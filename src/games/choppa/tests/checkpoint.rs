use super::*;
use crate::run::{Measured, Scorecard};
use Choice::{Reroll, Stop};

/// Steps on to the first zone's Checkpoint, which gives nothing in Cartel Fields.
fn arrive(route: &str, (active, wounded): (u8, u8), supplies: u8, dice: &str) -> Sitting {
    let count = format!("turn.dice={}", hand(dice).len());
    let game = Sitting::on_route(route, &[&count, "zones.cartel.checkpoint={}"]);
    let last_space = game.p.space + game.p.to_go - 1;
    let mut game = game.with_squad(active, wounded).with_stores(supplies, 0).on_space(last_space);
    game.roll(dice);
    for (decision, choice) in [(Decision::Search, Stop), (Decision::Heal, Choice::Heal(0))] {
        if game.waiting == Node::Decision(0, decision) {
            game.choose(decision, choice);
        }
    }
    game
}

#[test]
fn upkeep_is_paid_for_those_left_after_recovery() {
    let mut game = arrive("cartel,zombies", (7, 2), 3, "3");
    game.roll("1 2");
    assert!(game.events.contains(&Event(Happening::Paid { due: 4, paid: 3 })));
    assert_eq!((game.roll("6").squad(), game.stores()), ((6, 1), (0, 0)));
    assert!(game.is_at_turn(2) && game.p.space == 0);
}

#[test]
fn the_last_checkpoint_has_recovery_but_no_upkeep() {
    let mut game = arrive("cartel", (0, 1), 0, "3");
    assert_eq!(game.roll("2").waiting, Node::Over(Outcome::win_for(0)));
    let level = game.game.ending(&game.p, Outcome::win_for(0));
    assert_eq!(game.game.measures().endings[level], "pyrrhic");

    assert_eq!(arrive("cartel", (0, 1), 0, "3").roll("1").waiting, Node::Over(Outcome::Lost));
    let game = &mut arrive("zombies", (1, 1), 0, "3");
    assert_eq!(game.roll("2").waiting, Node::Over(Outcome::win_for(0)), "and no event");
}

#[test]
fn command_dice_reroll_recovery_and_shortage_dice() {
    let mut game = arrive("cartel,zombies", (1, 1), 0, "3 6 6");
    game.roll("1").choose(Decision::RerollRecovery, Reroll(1)).roll("6");
    game.roll("6").choose(Decision::RerollShortage, Reroll(6)).roll("1");
    assert_eq!(game.squad(), (2, 0));
}

#[test]
fn the_event_rolls_for_those_wounded_after_the_shortage_with_no_rerolls() {
    let mut game = arrive("zombies,cartel", (9, 1), 0, "3 6");
    game.roll("2").choose(Decision::RerollRecovery, Stop);
    game.roll("3").choose(Decision::RerollShortage, Stop);
    assert_eq!(game.roll("4 1").squad(), (8, 1));
    assert!(game.is_at_turn(2));
}

#[test]
fn collecting_stops_at_the_limits() {
    let mut game = Sitting::new(&["turn.dice=1"]).with_squad(2, 0).with_stores(19, 19).on_space(6);
    assert_eq!(game.roll("3").stores(), (19, 20));
}

#[test]
fn each_zone_left_in_the_deck_is_one_outcome_of_the_deal() {
    let game = Sitting::new(&[]).game;
    let game = Choppa { route: None, ..game };
    let deal = |picked| {
        game.next_zone(0b0100_1101, 4, |among| if among == 4 { Ok(picked) } else { Err(among) })
    };
    assert_eq!([0, 1, 2, 3].map(deal), [Ok(1), Ok(4), Ok(5), Ok(7)]);
}

#[test]
fn victory_levels_go_by_all_survivors() {
    let game = Sitting::new(&[]).game;
    let level = |active, wounded| {
        let p = Position::at_start(Squad { active, wounded }, 0, 0);
        game.measures().endings[game.ending(&p, Outcome::win_for(0))].clone()
    };
    assert_eq!([level(3, 0), level(2, 2), level(9, 0)], ["pyrrhic", "marginal", "tactical"]);
    assert_eq!([level(0, 12), level(13, 0), level(0, 0)], ["major", "outstanding", "failure"]);
}

#[test]
fn a_wiped_squad_scores_its_kills_checkpoints_and_stores() {
    let mut game = Sitting::new(&["turn.dice=4"]).with_squad(0, 1).with_stores(0, 0).on_space(6);
    game.roll("1 3 5 5").roll("1").roll("6 4").roll("1");
    assert_eq!(game.waiting, Node::Over(Outcome::Lost));

    let mut card = Scorecard::new(&game.game.measures(), 1);
    game.events.iter().for_each(|&event| game.game.count_event(&game.p, event, &mut card));
    game.game.count_end(&game.p, Outcome::Lost, &mut crate::engine::Dice::new(0, 0), &mut card);
    // Survivors; then 2 for the kill, 10 for the Checkpoint, 3 supplies and 3 ammo; then zones.
    assert_eq!([0, 1, 2].map(|metric| card.total(metric)), [0, 18, 1]);
}
