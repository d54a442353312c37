//! Overrides, triggers, conditions for leaving, special contacts, and effects in tables.

use super::super::squad::Fate;
use super::*;

/// With one die a turn, nothing in store, and these settings of Cartel Fields.
fn with(settings: &[&str]) -> Sitting {
    let of_zone: Vec<_> = settings.iter().map(|one| format!("zones.cartel.{one}")).collect();
    let general = ["turn.dice=1", "start.supplies=0", "start.ammo=0"];
    Sitting::new(&general.into_iter().chain(of_zone.iter().map(String::as_str)).collect::<Vec<_>>())
}

#[test]
fn triggers_fire_in_the_order_written_and_each_sees_what_the_last_did() {
    let game = with(&[
        "triggers=[
        { name = 'Too soon', on = 'enter', when = 'ammo > 0', effect = { supplies = 9 } },
        { name = 'Cache', on = 'enter', effect = { ammo = 3 } },
        { name = 'Trade', on = 'enter', when = 'ammo > 0', effect = { ammo = -1, supplies = 2 } }]",
    ]);
    assert_eq!(game.stores(), (2, 2));
}

#[test]
fn a_turn_trigger_rolls_before_the_dice_of_every_turn() {
    let mut game = with(&[
        "overrides.turn.dice=2",
        "triggers=[{ name = 'Heat', on = 'turn', roll = 'once', table = { 1-4 = {}, 5-6 = 'wound' } }]",
    ]);
    assert_eq!(game.roll("5").squad(), (11, 1));
    assert_eq!(game.roll("4 4").roll("4").squad(), (11, 1));
    assert!(game.is_at_turn(2) && game.waits_for_dice(2));
}

#[test]
fn dice_for_each_member_apply_highest_first_and_cannot_be_rerolled() {
    for (roll, dice) in [("each_active", 3), ("each_wounded", 2), ("each_member", 5)] {
        let mut game = with(&[&format!(
            "triggers=[{{ name = 'Wire', on = 'kill', roll = '{roll}', table = {{ 1 = {{ ammo = 1 }}, 2-6 = {{ ammo = -9 }} }} }}]"
        ), "contacts.1-6.firepower=0"]).with_squad(3, 2);
        game.roll("1").roll("1");
        assert!(game.waits_for_dice(dice), "{roll}");
        game.roll(&format!("1 {}", "6 ".repeat(usize::from(dice) - 1)));
        assert!(game.is_at_turn(2) && game.stores() == (0, 1), "{roll}");
    }
}

#[test]
fn a_checkpoint_trigger_follows_the_event_and_so_not_the_last_zone() {
    let gift =
        "zones.cartel.triggers=[{ name = 'Gift', on = 'checkpoint', effect = { recruit = 1 } }]";
    for (route, members) in [("cartel,zombies", 3), ("cartel", 2)] {
        let mut game =
            Sitting::on_route(route, &["turn.dice=1", gift]).with_squad(2, 0).on_space(6);
        assert_eq!(game.roll("3").squad(), (members, 0));
    }
}

#[test]
fn the_squad_plays_on_at_the_checkpoint_until_it_may_leave() {
    let mut game = with(&["leave_when='ammo >= 2'", "salvage={ 1-6 = { ammo = 1 } }"])
        .on_space(6)
        .with_squad(1, 0);
    for faces in ["3", "2", "1"] {
        game.roll(faces);
    }
    assert!(game.is_at_turn(3) && game.p.spaces_to_go() == 0);
    assert_eq!(game.roll("2").roll("1").p.zones_passed, 1);
}

#[test]
fn a_move_stops_at_start_and_short_of_the_checkpoint() {
    for (from, spaces, to) in [(2, 1, 3), (2, 9, 6), (2, -1, 1), (2, -9, 0)] {
        let mut game =
            with(&[&format!("salvage={{ 1-6 = {{ move = {spaces} }} }}")]).on_space(from);
        assert_eq!(game.roll("2").roll("1").p.space, to);
    }
}

#[test]
fn nobody_is_no_encounter_however_many_ones_show() {
    let mut game = with(&["overrides.turn.dice=3", "contacts.1={ name = 'Birds', nobody = true }"]);
    assert!(game.roll("1 1 1").roll("1").is_at_turn(2) && !game.has_killed());
}

#[test]
fn rolled_firepower_takes_one_more_die_and_further_ones_add_to_it() {
    for (face, firepower) in [("3", 3), ("4", 5)] {
        let mut game =
            with(&["overrides.turn.dice=2", "contacts.1-6.firepower={ 1-3 = 2, 4-6 = 4 }"]);
        assert!(game.roll("1 1").roll("1").roll(face).waits_for_dice(firepower));
    }
}

#[test]
fn an_enemy_fights_all_its_rounds_with_its_injury_dice() {
    let mut game = with(&["contacts.1-6.rounds=3", "contacts.1-6.injury_dice=2"]);
    game.roll("1").roll("1");
    for _ in 0..3 {
        assert!(game.turns == 1 && game.waits_for_dice(6));
        game.roll("1 1 1 1 1 1");
    }
    assert!(game.is_at_turn(2));
}

#[test]
fn stealth_is_no_use_against_the_unavoidable_and_ammo_can_be_forbidden() {
    let met = |settings: &[&str]| {
        let mut game =
            with(&[&["overrides.turn.dice=5"], settings].concat()).on_space(1).with_stores(0, 4);
        game.roll("1 4 4 4 4").roll("1").waiting
    };
    let (unavoidable, no_ammo) =
        ("contacts.1-6.unavoidable=true", "overrides.turn.ammo_allowed=false");
    assert_eq!(met(&[]), Node::Decision(0, Decision::Avoid));
    assert_eq!(met(&[unavoidable]), Node::Decision(0, Decision::Ammo));
    assert_eq!(met(&[unavoidable, no_ammo]), Node::Chance(Chance::Dice(4)));
}

#[test]
fn an_injury_may_be_any_effect_and_its_parts_apply_in_order() {
    let mut game = with(&[
        "contacts.1-6.firepower=1",
        "overrides.tables.injury={ 1-6 = { wound = 2, heal = 5, ammo = -1, kill_wounded = 1 } }",
    ]);
    (game.p.squad.wounded, game.p.ammo) = (3, 0);
    assert_eq!(game.roll("1").roll("1").roll("4").squad(), (13, 1));
}

#[test]
fn the_crash_uses_the_games_own_injury_table() {
    let mut game = Sitting::new(&[
        "difficulties.normal.crash_dice=1",
        "zones.cartel.overrides.tables.injury={ 1-6 = 'none' }",
    ]);
    assert_eq!(game.roll("6").squad(), (11, 0));
}

#[test]
fn an_amount_of_harm_is_so_many_single_results() {
    let at_once = [
        (Fate::KillWounded, Squad::kill_wounded as fn(&mut Squad, u8)),
        (Fate::KillActive, Squad::kill_active),
        (Fate::Heal, Squad::heal),
    ];
    for (fate, apply) in at_once {
        for (active, wounded, times) in (0..=255).map(|n| (n % 4, n / 4 % 4, n / 16)) {
            let (mut together, mut singly) = (Squad { active, wounded }, Squad { active, wounded });
            apply(&mut together, times);
            (0..times).for_each(|_| singly.meet(fate));
            assert_eq!(together, singly, "{fate:?} {times} times on {active} and {wounded}");
        }
    }
}
