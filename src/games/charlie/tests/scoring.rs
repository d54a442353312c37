use super::*;
use Colour::{Black, Gold, White};

const GOLD_AND_WHITE: [u8; 2] = [SPYMASTER, ASSISTANTS[0]];
const STASI: &str = "options.stasi=true";
const ADLER: &str = "options.cafe_adler=true";

fn is_stasi(game: &Charlie, marker: u8) -> bool {
    game.markers.stasi >> marker & 1 == 1
}

fn is_adler(game: &Charlie, marker: u8) -> bool {
    game.markers.adler >> marker & 1 == 1
}

#[test]
fn the_earlier_accuser_takes_the_last_white_and_the_game_ends() {
    let mut game = table(3, &["markers.white=[2]"]);
    game.play_round([ASSISTANTS[1], ASSISTANTS[0]]).take_plain(Black, 0);
    assert_eq!((game.points(), game.winners()), (vec![2, 0, 0], vec![0]));
}

#[test]
fn the_most_points_win_when_two_reach_the_target() {
    let mut game = table(3, &[]);
    game.give(0, Gold, &[3, 4]).give(1, Gold, &[4, 5]);
    game.play_round(GOLD_AND_WHITE).take_plain(White, 2).take_plain(Black, 0);
    assert_eq!((game.points(), game.winners()), (vec![10, 11, 0], vec![1]));
    assert_eq!(game.game.ending_of(&game.p), Some(0));
}

#[test]
fn a_tie_goes_to_more_golds_and_then_is_shared() {
    for (golds, whites, winners) in [(&[4][..], &[2, 2][..], vec![0]), (&[3, 3], &[2], vec![0, 1])]
    {
        let mut game = table(3, &["rounds=1", "markers.gold=3,3,4,4,5,5"]);
        game.give(0, Gold, &[4]).give(1, Gold, golds).give(1, White, whites);
        game.play_round(GOLD_AND_WHITE)
            .take_plain(Gold, 5)
            .take_plain(White, 1)
            .take_plain(Black, 0);
        assert_eq!((game.points(), game.winners()), (vec![9, 9, 0], winners));
    }
}

#[test]
fn the_stasi_costs_nothing_but_a_public_clue_for_one_round() {
    let mut game = table(3, &[STASI]);
    game.play_round(GOLD_AND_WHITE).take_plain(Gold, 3).take_plain(White, 1).take(Black, is_stasi);
    assert_eq!(
        (game.points(), game.p.pool & game.game.markers.stasi),
        (vec![3, 1, 0], game.game.markers.stasi)
    );
    game.play_round(GOLD_AND_WHITE);
    assert_eq!(game.p.round.public & 0b111, 0b100);
    game.take_plain(Gold, 3).take_plain(White, 1).take_plain(Black, 0);
    assert_eq!(game.deal().p.round.public, 0);
}

#[test]
fn a_watched_players_clue_enters_everyones_odds() {
    let mut game = table(3, &[STASI]);
    game.play_round(GOLD_AND_WHITE)
        .take_plain(Gold, 3)
        .take_plain(White, 1)
        .take(Black, is_stasi)
        .deal();
    let chance = |seat| game.game.view(&game.p, seat).spymaster_chance(SPYMASTER);
    assert_eq!([0, 1, 2].map(chance), [1.0 / 8.0, 1.0 / 8.0, 1.0 / 16.0]);
}

#[test]
fn the_stasi_counts_minus_two_if_the_game_ends() {
    let mut in_last_round = table(3, &[STASI, "rounds=1"]);
    in_last_round
        .play_round(GOLD_AND_WHITE)
        .take_plain(Gold, 3)
        .take_plain(White, 1)
        .take(Black, is_stasi);
    let mut as_last_black = table(3, &[STASI, "markers.black=[-1]"]);
    as_last_black.play_round(GOLD_AND_WHITE).take_plain(Gold, 3).take_plain(White, 1);
    for game in [in_last_round, as_last_black] {
        assert_eq!((game.points(), game.winners()), (vec![3, 1, -2], vec![0]));
    }
}

/// Seat 0 has just drawn the Adler gold, and seat 2 holds a gold 5 from before.
fn with_adler_gold(settings: &[&str]) -> Sitting {
    let mut game = table(3, &[&[ADLER], settings].concat());
    game.give(2, Gold, &[5])
        .play_round(GOLD_AND_WHITE)
        .take(Gold, is_adler)
        .take_plain(White, 2)
        .take_plain(Black, 0);
    game
}

#[test]
fn a_swapped_adler_is_face_up_and_locked() {
    let mut game = with_adler_gold(&[]);
    assert_eq!(
        (game.asked(), game.choices(Decision::Swap)),
        (0, vec![Choice::Pass, Choice::Swap(2)])
    );
    assert_eq!(game.choose(Decision::Swap, Choice::Swap(2)).points(), [5, 2, 3]);
    assert_eq!(
        game.p.places[..2]
            .iter()
            .map(|place| (place.is_face_up, place.known_by))
            .collect::<Vec<_>>(),
        [(true, 0b111), (false, 0b101)]
    );
    game.play_round(GOLD_AND_WHITE).take_plain(Gold, 3).take_plain(White, 2).take_plain(Black, 0);
    assert_eq!(game.p.rounds, 3, "its new holder is not offered a swap");
}

#[test]
fn an_adler_that_is_kept_can_be_swapped_in_a_later_round() {
    let mut game = with_adler_gold(&[]);
    game.choose(Decision::Swap, Choice::Pass).play_round([ASSISTANTS[0], SPYMASTER]);
    game.take_plain(White, 2).take_plain(Gold, 4).take_plain(Black, 0);
    assert_eq!(game.choices(Decision::Swap), [Choice::Pass, Choice::Swap(1), Choice::Swap(2)]);
}

#[test]
fn swaps_come_before_the_test_for_the_end() {
    let mut game = with_adler_gold(&["target=6"]);
    game.choose(Decision::Swap, Choice::Pass).play_round([ASSISTANTS[0], ASSISTANTS[1]]);
    game.take_plain(White, 1).take_plain(White, 1).take_plain(Black, 0);
    assert_eq!(game.choose(Decision::Swap, Choice::Swap(2)).winners(), [0]);
}
