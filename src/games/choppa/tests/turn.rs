use super::*;
use Choice::{AddDie, Heal, Keep, March, Reroll, Stop};
use Decision::{RerollSalvage, Search};

const FORK: [&str; 2] = [
    "zones.cartel.approach=plain",
    "zones.cartel.paths=[{ name = 'long', spaces = 'dense dense dense' }, { name = 'short', spaces = 'open' }]",
];

#[test]
fn ones_cannot_be_rerolled_but_dice_kept_before_can() {
    let mut game = Sitting::new(&["turn.rerolls=2"]);
    game.roll("1 1 2 3 3 4 5 5 6");
    assert_eq!(game.choices(Decision::Keep).len(), 2 * 3 * 2 * 3 * 2);
    game.choose(Decision::Keep, Keep(hand("3 3 6"))).roll("1 4 4 4");
    game.choose(Decision::Keep, Keep(hand("4 4 4"))).roll("3 5 5");
    assert_eq!((game.p.hand, game.p.phase), (hand("1 1 1 4 4 4 5 5"), Phase::Contact));
}

#[test]
fn keeping_everything_or_rolling_only_ones_ends_the_rolling() {
    let mut game = Sitting::new(&["turn.rerolls=2", "turn.dice=2"]);
    assert!(game.roll("4 5").choose(Decision::Keep, Keep(hand("4 5"))).is_at_turn(2));
    assert_eq!(game.roll("1 1").p.phase, Phase::Contact);
}

#[test]
fn salvage_applies_highest_first_and_within_the_limits_after_every_change() {
    let table = "zones.cartel.salvage={ 1-3 = { supplies = -2, ammo = -9 }, 4-6 = { supplies = 3, ammo = 1 } }";
    let mut game = Sitting::new(&[table, "turn.dice=2"]).with_stores(19, 2);
    // 19 + 3 stops at 20 before 2 are lost; lowest first would give 20.
    assert_eq!(game.roll("2 2").roll("1 6").stores(), (18, 0));
}

#[test]
fn a_recruit_joins_before_the_same_results_wounds() {
    let table = "zones.cartel.salvage={ 1-6 = { recruit = 2, wound = 3 } }";
    let after = |active, wounded| {
        let game = &mut Sitting::new(&[table, "turn.dice=1"])
            .with_squad(active, wounded)
            .with_stores(0, 0);
        game.roll("2").roll("1").squad()
    };
    assert_eq!(after(0, 1), (0, 2));
    assert_eq!(after(14, 0), (12, 3), "only one recruit fits the limit of 15");
}

#[test]
fn a_squad_wiped_out_by_salvage_gains_nothing_from_later_dice() {
    let table = "zones.cartel.salvage={ 1-5 = { recruit = 1 }, 6 = { ammo = 1, wound = 2 } }";
    let mut game = Sitting::new(&[table, "turn.dice=2"]).with_squad(1, 0);
    game.roll("2 2").roll("6 1");
    assert_eq!((game.waiting, game.stores()), (Node::Over(Outcome::Lost), (6, 7)));
}

#[test]
fn a_command_die_rerolls_a_die_once_and_results_apply_afterwards() {
    let mut game = Sitting::new(&["turn.dice=5"]);
    game.roll("2 2 6 6 6").roll("1 4").choose(RerollSalvage, Reroll(4)).roll("1");
    assert_eq!((game.squad(), game.stores()), ((12, 0), (6, 6)));
    assert_eq!(game.choices(RerollSalvage), [Stop, Reroll(1)]);
    game.choose(RerollSalvage, Reroll(1)).roll("5");
    assert_eq!((game.squad(), game.stores(), game.p.command_dice()), ((11, 1), (6, 7), 1));
    assert_eq!(game.choices(Search), [Stop, AddDie]);
}

#[test]
fn further_salvage_dice_come_one_at_a_time() {
    let mut game = Sitting::new(&["turn.dice=3"]);
    game.roll("6 6 6").choose(Search, AddDie).roll("2").choose(RerollSalvage, Reroll(2)).roll("4");
    assert_eq!(game.stores(), (7, 6));
    assert!(game.choose(Search, AddDie).roll("6").is_at_turn(2));
    assert_eq!(game.stores(), (7, 7));
}

#[test]
fn without_command_rerolls_command_dice_are_only_extra_dice() {
    let mut game = Sitting::new(&["turn.dice=5", "turn.command_rerolls=false"]).with_stores(0, 0);
    game.roll("1 2 5 6 6").roll("2").save_command().roll("1").roll("1");
    assert_eq!(game.choices(Decision::Combat), [Stop, AddDie]);
    assert!(game.choose(Decision::Combat, Stop).roll("1 1 1").is_at_turn(2));
}

#[test]
fn three_march_dice_cross_two_spaces_to_the_checkpoint() {
    let mut game = Sitting::new(&["turn.dice=3", "zones.cartel.paths.road.spaces=plain open"]);
    assert!(game.roll("3 3 3").events.contains(&Event(Happening::ReachedCheckpoint)));
}

#[test]
fn marching_is_compulsory_and_command_dice_add_up_to_the_checkpoint() {
    let mut game = Sitting::new(&["turn.dice=5"]).on_space(4);
    game.roll("3 6 6 6 6").choose(Search, Stop);
    assert_eq!(game.choices(Decision::March), [March(0, 0), March(0, 1), March(0, 2)]);
    assert_eq!(game.choose(Decision::March, March(0, 1)).p.space, 6);
    assert_eq!(game.p.command_dice(), 0, "Command dice never carry over");
}

#[test]
fn the_path_is_picked_on_leaving_the_approach() {
    let mut game = Sitting::new(&[FORK[0], FORK[1], "turn.dice=4"]);
    assert_eq!(game.p.spaces_to_go(), 3, "by the shortest path");
    game.roll("3 6 6 6").choose(Search, Stop);
    let expected = [March(1, 0), March(0, 1), March(1, 1), March(0, 2), March(1, 2), March(0, 3)];
    assert_eq!(game.choices(Decision::March), expected);
    game.choose(Decision::March, March(1, 0)).roll("3 4 4 4");
    assert_eq!(game.choices(Decision::March), [March(0, 0), March(1, 0)]);
}

#[test]
fn a_path_binds_even_after_a_retreat() {
    let mut game = Sitting::new(&[FORK[0], FORK[1], "turn.dice=5"]);
    game.roll("1 3 3 4 4").choose(Decision::March, March(0, 0)).roll("1");
    game.choose(Decision::Avoid, Choice::Avoid);
    assert_eq!((game.p.space, game.p.spaces_to_go()), (1, 4));
    assert!(game.roll("3 3 4 4 4").is_at_turn(3), "nothing was asked");
    assert_eq!((game.p.path, game.p.space), (0, 3));
}

#[test]
fn healing_needs_no_march_die_and_comes_before_the_contact_roll() {
    let mut game = Sitting::new(&["turn.dice=1"]).with_squad(5, 3).with_stores(2, 0);
    assert_eq!(game.roll("1").choices(Decision::Heal), [Heal(0), Heal(1), Heal(2)]);
    game.choose(Decision::Heal, Heal(2));
    assert_eq!((game.squad(), game.stores(), game.p.phase), ((7, 1), (0, 0), Phase::Contact));
}

#[test]
fn a_game_still_running_after_the_last_turn_is_cut_off() {
    let settings = ["turn.dice=1", "limits.turns=2", "zones.cartel.paths.road.spaces="];
    let mut game = Sitting::on_route("cartel", &settings);
    assert_eq!(game.roll("4").roll("4").waiting, Node::Over(Outcome::CutOff));
    assert_eq!(game.turns, 2);
    let mut game = Sitting::on_route("cartel", &settings);
    assert_eq!(game.roll("4").roll("3").waiting, Node::Over(Outcome::win_for(0)));
}
