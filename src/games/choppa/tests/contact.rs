use super::*;
use Choice::{AddDie, Ammo, Fight, Reroll, Stop};
use Decision::{Avoid, Combat, RerollInjury};

const ALERTNESS_2: &str = "zones.cartel.contacts.1-6.alertness=2";

/// On the first of two spaces of this terrain, without ammo, against alertness 2.
fn on(terrain: &str, dice: &str, more: &[&str]) -> Sitting {
    let spaces = format!("zones.cartel.paths.road.spaces={terrain} {terrain}");
    let count = format!("turn.dice={}", hand(dice).len());
    let mut game = Sitting::new(&[&[&spaces, &count, ALERTNESS_2], more].concat())
        .with_stores(0, 0)
        .on_space(1);
    game.roll(dice);
    if game.p.command_dice() > 0 {
        game.save_command();
    }
    game.roll("1");
    game
}

#[test]
fn three_ones_are_one_enemy_with_two_more_firepower() {
    let mut game = on("plain", "1 1 1", &[]);
    assert!(game.waits_for_dice(5), "a fight with no dice leaves all five");
    assert!(game.roll("1 1 1 1 1").is_at_turn(2));
}

#[test]
fn leftover_march_dice_avoid_on_the_checkpoint_where_the_squad_stays() {
    let mut game = Sitting::new(&["turn.dice=5", ALERTNESS_2]).on_space(5);
    game.roll("1 3 3 3 3").roll("1").choose(Avoid, Choice::Avoid);
    assert!(game.events.contains(&Event(Happening::ReachedCheckpoint)));
    assert_eq!(game.game.zone_id(&game.p), "zombies");
}

#[test]
fn there_is_no_avoiding_on_start() {
    let mut game = Sitting::new(&["turn.dice=6"]).with_stores(0, 0);
    assert!(game.roll("1 4 4 4 4 4").roll("1").waits_for_dice(5));

    let mut game = Sitting::new(&["turn.dice=7"]);
    game.roll("1 3 4 4 4 4 4").roll("1").choose(Avoid, Choice::Avoid);
    assert!(game.is_at_turn(2) && game.p.space == 0);
}

#[test]
fn terrain_and_the_zone_change_alertness() {
    let may_avoid =
        |terrain, dice, more| on(terrain, dice, more).waiting == Node::Decision(0, Avoid);
    assert!(!may_avoid("open", "1 4 4", &[]));
    assert!(may_avoid("open", "1 4 4 6", &[]));
    assert!(!may_avoid("dense", "1 5", &[]));
    assert!(may_avoid("dense", "1 4", &[]));
    assert!(!may_avoid("dense", "1 4", &["zones.cartel.modifiers.alertness=1"]));
    assert!(
        may_avoid("dense", "1", &["zones.cartel.modifiers.alertness=-3"]),
        "below 0 it is free"
    );
}

#[test]
fn avoiding_spends_stealth_dice_before_command_dice() {
    let mut game = Sitting::new(&["turn.dice=7"]).with_squad(5, 1).with_stores(0, 0).on_space(6);
    game.roll("1 3 4 4 6 6 6")
        .choose(Decision::Search, Stop)
        .roll("1")
        .choose(Avoid, Choice::Avoid);
    assert_eq!((game.p.phase, game.p.command_dice()), (Phase::Recovery, 2));
}

#[test]
fn stealth_dice_and_ammo_join_the_fight_and_ammo_is_spent_whatever_happens() {
    let mut game = Sitting::new(&["turn.dice=5"]).on_space(1);
    game.roll("1 4 4 4 5").roll("1").choose(Avoid, Fight);
    assert_eq!(game.choices(Decision::Ammo).len(), 7);
    game.choose(Decision::Ammo, Ammo(2)).roll("6 6 6 6 6 6");
    assert!(game.has_killed() && game.is_at_turn(2));
    assert_eq!((game.stores(), game.p.space), ((6, 4), 1));
}

#[test]
fn terrain_and_the_zone_change_combat_and_injury_rolls() {
    let firepower_left = |terrain, more| on(terrain, "1 1 1 5 5", more).roll("3 5").p.firepower();
    assert_eq!(firepower_left("plain", &[]), 4);
    assert_eq!(firepower_left("open", &[]), 2);
    assert_eq!(firepower_left("open", &["zones.cartel.modifiers.combat=-3"]), 5);

    let squad_left = |terrain, more| on(terrain, "1", more).roll("6 5 1").squad();
    assert_eq!(squad_left("plain", &[]), (10, 1));
    assert_eq!(squad_left("open", &[]), (9, 1));
    assert_eq!(squad_left("dense", &[]), (11, 0));
    assert_eq!(squad_left("dense", &["zones.cartel.modifiers.injury=1"]), (10, 1));
}

#[test]
fn a_command_die_adds_a_combat_die_or_rerolls_one_once() {
    let mut game = on("open", "1 1 1 5 6 6 6 6", &[]);
    game.choose(Avoid, Fight).roll("6");
    assert_eq!(
        game.choose(Combat, Reroll(6)).roll("1").p.firepower(),
        5,
        "the first result is lost"
    );
    assert_eq!(game.choices(Combat), [Stop, AddDie]);
    game.choose(Combat, AddDie).roll("2");
    assert_eq!(game.choices(Combat), [Stop, AddDie, Reroll(2)]);
    assert!(game.choose(Combat, Reroll(2)).roll("6").choose(Combat, Stop).waits_for_dice(3));
    game.roll("6 1 1").choose(RerollInjury, Reroll(6)).roll("2");
    assert_eq!(game.squad(), (10, 2));
}

#[test]
fn a_boss_fights_a_second_round_against_new_ammo_only() {
    let boss =
        "zones.cartel.contacts.1-6={ name = 'Boss', firepower = 6, alertness = 9, boss = true }";
    let mut game = Sitting::new(&[boss, "turn.dice=3"]);
    game.roll("1 5 5").roll("1").choose(Decision::Ammo, Ammo(0)).roll("4 4").roll("1 1 1 1");
    game.choose(Decision::Ammo, Ammo(2)).roll("1 4").roll("1 1 1");
    assert!(game.is_at_turn(2) && !game.has_killed());
}

#[test]
fn command_dice_that_remain_can_kill_a_boss_in_the_second_round() {
    let boss =
        "zones.cartel.contacts.1-6={ name = 'Boss', firepower = 2, alertness = 9, boss = true }";
    let mut game = on("plain", "1 6", &[boss]);
    game.choose(Combat, Stop).roll("1 1").choose(RerollInjury, Stop);
    game.choose(Combat, AddDie).roll("6");
    assert!(game.events.contains(&Event(Happening::Killed { boss: true })));
}
