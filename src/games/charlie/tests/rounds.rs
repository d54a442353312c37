use super::*;
use crate::engine::{Answer, step};
use crate::stats::{MAX_STANDARD_ERRORS, assert_fits};
use Colour::{Black, Gold, White};

const ROWS_ONLY: &str = "rulings.accuse_discards=false";

#[test]
fn a_card_is_rowed_if_it_matches_its_drawers_clue() {
    let (card, mut first, mut second) =
        (ASSISTANTS[0], table(5, &[ROWS_ONLY]), table(5, &[ROWS_ONLY]));
    assert_eq!(first.deal().turn_up(&[card]).p.round.discards[0], 1 << card);
    assert_eq!(first.p.phase, Phase::DrawSuspect, "there is nobody to accuse");
    assert_eq!(second.deal().turn_up(&[INNOCENT, card]).p.round.rows[1], 1 << card);
    assert_eq!(second.choices(Decision::Accuse), [Choice::Pass, Choice::Accuse(card)]);
    assert_eq!(second.p.round.colour_earned(Some(card)), White);
}

#[test]
fn markers_go_by_matches_and_the_round_ends_with_one_player_left() {
    let (mut game, cards) = (table(5, &[]), [SPYMASTER, 0b01111, 0b00111, 0b00001]);
    game.deal().turn_up(&cards);
    [3, 4, 0, 1].into_iter().zip(cards).for_each(|(seat, card)| _ = game.accuse(seat, card));
    assert_eq!(game.colours(), [(3, Gold), (4, White), (0, Black), (1, Black), (2, Black)]);
    assert_eq!(game.deal().p.round.drawer, 3, "the captor starts the next round");
}

#[test]
fn the_non_accuser_gets_white_only_if_the_spymaster_is_in_the_deck() {
    for (third, colour) in [(INNOCENT, White), (SPYMASTER, Black)] {
        let mut game = table(3, &[]);
        game.deal().turn_up(&[ASSISTANTS[0], ASSISTANTS[1], third]);
        game.accuse(0, ASSISTANTS[0]).accuse(1, ASSISTANTS[1]).flip(&[true, true]);
        assert_eq!(game.colours(), [(0, White), (1, White), (2, colour)]);
        assert_eq!(game.p.starter, 0, "without a captor the starter stays");
    }
}

#[test]
fn spare_tokens_get_their_sides_at_the_end() {
    let mut game = table(3, &[]);
    game.deal()
        .turn_up(&[SPYMASTER, 0b01111])
        .accuse(1, SPYMASTER)
        .accuse(2, 0b01111)
        .flip(&[true, false]);
    assert_eq!(game.colours()[..2], [(1, White), (2, Gold)]);
}

#[test]
fn an_investigator_uses_up_the_turn_shows_a_clue_and_is_followed_by_passes() {
    let mut game = table(4, &[]);
    assert_eq!(game.deal().waiting, Node::Chance(Chance::Pick(17)));
    game.turn_up(&[SPYMASTER]).wait().draw(Luck::Pick(0)).flip(&[false]);
    assert_eq!(
        (game.p.round.public, game.p.round.fits.of(4), game.asked()),
        (1 << 4, Clue::new(4, false).alone(), 1)
    );
    assert_eq!((game.wait().p.round.drawer, game.waiting), (2, Node::Chance(Chance::Pick(31))));
}

#[test]
fn passes_repeat_until_one_brings_no_accusation() {
    let mut game = table(4, &[]);
    game.deal().turn_up(&[SPYMASTER, INNOCENT]).accuse(2, SPYMASTER);
    let asked = [(); 5].map(|()| (game.asked(), game.choose(Decision::Accuse, Choice::Pass)).0);
    assert_eq!((asked, game.p.phase), ([3, 0, 1, 3, 0], Phase::Draw));
}

#[test]
fn a_random_order_is_drawn_afresh_for_each_pass() {
    let mut game = table(3, &["rulings.accusation_order=random"]);
    game.deal().turn_up(&[SPYMASTER]);
    assert_eq!(game.pick(0b111_u8, 2).asked(), 2);
    assert_eq!(game.wait().pick(0b011_u8, 1).asked(), 1);
    assert_eq!(game.wait().turn_up(&[INNOCENT]).waiting, Node::Chance(Chance::Pick(3)));
}

/// Three players, with the last card just drawn by seat 0 and nothing said yet.
fn at_the_end_of_the_deck(open: u32) -> Sitting {
    let mut game = table(3, &[]);
    let mut p = game.deal().p;
    (p.round.deck, p.round.discards[0], p.round.open, p.round.investigators) =
        (0, u32::MAX, open, 0);
    (p.phase, p.round.unasked) = (Phase::Pass, 0b111);
    Sitting::at(game.game, p)
}

#[test]
fn when_the_deck_runs_out_everyone_must_accuse() {
    let (mut game, cards) =
        (at_the_end_of_the_deck(u32::MAX), [INNOCENT, SPYMASTER, ASSISTANTS[0]]);
    assert!(!game.wait().choices(Decision::MustAccuse).contains(&Choice::Pass));
    cards.into_iter().for_each(|card| _ = game.choose(Decision::MustAccuse, Choice::Accuse(card)));
    assert_eq!(game.flip(&[true, true]).colours(), [(0, Black), (1, Gold), (2, White)]);
}

#[test]
fn with_one_free_card_the_first_takes_it_and_the_second_gets_black() {
    let mut game = at_the_end_of_the_deck(1 << SPYMASTER | 1 << ASSISTANTS[0]);
    game.accuse(1, SPYMASTER).wait().flip(&[true, true]);
    assert_eq!(game.colours(), [(1, Gold), (0, White), (2, Black)]);
}

/// A round in which sides are random and nobody accuses before the deck has run out.
fn whole_deck(game: &Charlie, stream: &mut Stream) -> Position {
    let (mut p, mut answer, mut choices) = (game.start(), None, Vec::new());
    while p.phase != Phase::LastPass {
        answer = Some(match step(game, &mut p, &mut 0, answer, |_, _| {}) {
            Node::Chance(chance) => Answer::Luck(chance.sample(stream)),
            Node::Decision(seat, decision) => {
                game.list_choices(game.view(&p, seat), decision, &mut choices);
                Answer::Choice(
                    choices[if decision == Decision::Side { stream.pick(2) as usize } else { 0 }],
                )
            }
            Node::Over(_) => unreachable!(),
        });
    }
    p
}

#[test]
fn any_card_is_as_likely_to_be_the_spymaster_and_the_rows_hold_16_with_4_assistants() {
    const ROUNDS: usize = 3000;
    for players in 3..=5 {
        let (game, mut stream) = (table(players, &[]).game, Stream::new(players.into()));
        let rounds: Vec<_> = (0..ROUNDS).map(|_| whole_deck(&game, &mut stream).round).collect();
        let mut counts = [0; 32];
        rounds.iter().for_each(|round| counts[usize::from(round.spymaster())] += 1);
        assert_fits("spymasters", &counts, &[1.0 / 32.0; 32]);
        for (only_assistants, expected) in [(false, 16.0), (true, 4.0)] {
            let rowed = rounds.iter().map(|round| {
                let cards = members(round.rows.iter().sum::<u32>());
                cards
                    .filter(|&card| !only_assistants || round.colour_earned(Some(card)) == White)
                    .count() as f64
                    - expected
            });
            let (sum, squares) =
                rowed.fold((0.0, 0.0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
            assert!(f64::abs(sum) < MAX_STANDARD_ERRORS * f64::sqrt(squares), "{players} players");
        }
    }
}
