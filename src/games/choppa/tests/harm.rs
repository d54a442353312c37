use super::super::squad::Fate;
use super::*;

/// Loses a fight by this much firepower, and rolls these injuries.
fn injured(active: u8, wounded: u8, injuries: &str) -> Sitting {
    let firepower = format!("zones.cartel.contacts.1-6.firepower={}", hand(injuries).len());
    let mut game =
        Sitting::new(&[&firepower, "turn.dice=1"]).with_squad(active, wounded).with_stores(0, 0);
    game.roll("1").roll("1").roll(injuries);
    game
}

#[test]
fn injuries_apply_highest_first() {
    // The first is the rulebook's own example.
    assert_eq!(injured(8, 3, "6 5 4 3 2").squad(), (6, 2));
    assert_eq!(injured(12, 0, "2 4").squad(), (10, 2));
    assert_eq!(injured(12, 0, "5 4 4").squad(), (10, 1));
}

#[test]
fn with_nobody_active_a_wound_kills_and_the_wounded_play_on() {
    let game = injured(0, 2, "2");
    assert_eq!(game.squad(), (0, 1));
    assert!(game.is_at_turn(2) && game.waits_for_dice(1));
}

#[test]
fn the_game_is_lost_when_nobody_is_left_and_other_dice_do_not_apply() {
    assert_eq!(injured(1, 1, "6 6").waiting, Node::Over(Outcome::Lost));
    let game = injured(1, 0, "6 6 2");
    let applied =
        game.events.iter().filter(|event| matches!(event.0, Happening::Suffered { .. })).count();
    assert_eq!((game.waiting, applied), (Node::Over(Outcome::Lost), 1));
}

#[test]
fn each_harm_falls_back_when_there_is_no_such_member() {
    let after = |harm, active, wounded| {
        let mut squad = Squad { active, wounded };
        squad.meet(harm);
        (squad.active, squad.wounded)
    };
    let everywhere = |harm| [after(harm, 2, 2), after(harm, 2, 0), after(harm, 0, 2)];
    assert_eq!(everywhere(Fate::None), [(2, 2), (2, 0), (0, 2)]);
    assert_eq!(everywhere(Fate::Wound), [(1, 3), (1, 1), (0, 1)]);
    assert_eq!(everywhere(Fate::KillWounded), [(2, 1), (1, 1), (0, 1)]);
    assert_eq!(everywhere(Fate::KillActive), [(1, 2), (1, 0), (0, 1)]);
}

#[test]
fn several_wounds_are_so_many_single_wounds() {
    for (active, wounded, wounds) in (0..64).map(|n| (n % 4, n / 4 % 2, n / 8)) {
        let (mut at_once, mut singly) = (Squad { active, wounded }, Squad { active, wounded });
        let died = at_once.take_wounds(wounds);
        (0..wounds).for_each(|_| singly.meet(Fate::Wound));
        assert_eq!((at_once, died), (singly, active + wounded - singly.size()));
    }
}

#[test]
fn a_crash_can_end_the_game_before_its_first_turn() {
    let mut game = Sitting::new(&["start.active=2", "difficulties.normal.crash_dice=3"]);
    game.roll("6 6 1");
    assert_eq!((game.waiting, game.turns), (Node::Over(Outcome::Lost), 0));
}
