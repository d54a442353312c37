//! A position file that works for any game: the rolls and choices that lead to the position.

use std::fmt::Write;

use super::Narrated;
use crate::engine::{Answer, Chance, Game, Hand, Luck, Node, Point, step};
use crate::input::{Error, FORMAT, Field, Result};

const MOST_ENTRIES: usize = 1_000_000;

/// A choice is written as its place among the legal ones, from 1, with its meaning in a comment.
pub(crate) fn position_file<G: Narrated>(
    game: &G,
    name: &str,
    answers: &[Answer<G::Choice>],
) -> String {
    let mut text = format!("format = {FORMAT}\ngame = \"{name}\"\nhistory = [\n");
    let (mut state, mut turns, mut choices) = (game.start(), 0, Vec::new());
    let mut node = step(game, &mut state, &mut turns, None, |_, _| {});
    for &answer in answers {
        let _ = match (answer, node) {
            (Answer::Luck(Luck::Die(face)), _) => writeln!(text, "  \"roll {face}\","),
            (Answer::Luck(Luck::Dice(dice)), _) => writeln!(text, "  \"roll {dice}\","),
            (Answer::Luck(Luck::Pick(picked)), _) => writeln!(text, "  \"draw {}\",", picked + 1),
            (Answer::Luck(Luck::Happens(it_did)), _) => {
                writeln!(text, "  \"draw {}\",", 2 - u8::from(it_did))
            }
            (Answer::Choice(choice), Node::Decision(seat, decision)) => {
                game.list_choices(game.view(&state, seat), decision, &mut choices);
                let place = choices.iter().take_while(|&&other| other != choice).count() + 1;
                writeln!(
                    text,
                    "  \"choose {place}\", # {}",
                    game.tell_choice(&state, decision, choice).replace(char::is_control, " ")
                )
            }
            _ => unreachable!("a game that was played can be stepped"),
        };
        node = step(game, &mut state, &mut turns, Some(answer), |_, _| {});
    }
    text + "]\n"
}

pub(crate) fn read_history<G: Game>(game: &G, history: &Field) -> Result<Point<G>> {
    let (mut state, mut turns) = (game.start(), 0);
    let mut node = step(game, &mut state, &mut turns, None, |_, _| {});
    for entry in history.items(0..=MOST_ENTRIES)? {
        let answer = read_entry(game, (&state, node), entry.text()?)
            .map_err(|due| entry.refuse(format!("does not fit: {due}")))?;
        node = step(game, &mut state, &mut turns, Some(answer), |_, _| {});
    }
    match node {
        Node::Decision(seat, decision) => Ok(Point { state, turns, seat, decision }),
        _ => {
            Err(Error::refusal("this history does not end at a decision").at(&history.key_place()))
        }
    }
}

/// Or else what was due.
fn read_entry<G: Game>(
    game: &G,
    (state, node): (&G::State, Node<G::Decision>),
    entry: &str,
) -> Result<Answer<G::Choice>, String> {
    let mut words = entry.split_whitespace();
    let (verb, numbers) =
        (words.next(), words.map(|word| word.parse::<usize>().unwrap_or(0)).collect::<Vec<_>>());
    let one_of = |due: &str, count: usize| match numbers[..] {
        [number] if verb == Some(due) && (1..=count).contains(&number) => Ok(number - 1),
        _ => Err(format!("the game waits for `{due}` and a number from 1 to {count}")),
    };
    Ok(match node {
        Node::Over(_) => return Err("the game is over".into()),
        Node::Chance(Chance::Die) => Answer::Luck(Luck::Die(one_of("roll", 6)? as u8 + 1)),
        Node::Chance(Chance::Pick(among)) => {
            Answer::Luck(Luck::Pick(one_of("draw", among as usize)? as u32))
        }
        Node::Chance(Chance::Happens(_)) => Answer::Luck(Luck::Happens(one_of("draw", 2)? == 0)),
        Node::Chance(Chance::Dice(count)) => {
            if verb != Some("roll")
                || numbers.len() != usize::from(count)
                || !numbers.iter().all(|face| (1..=6).contains(face))
            {
                return Err(format!("the game waits for `roll` and {count} faces"));
            }
            Answer::Luck(Luck::Dice(numbers.iter().map(|&face| face as u8).collect::<Hand>()))
        }
        Node::Decision(seat, decision) => {
            let mut choices = Vec::new();
            game.list_choices(game.view(state, seat), decision, &mut choices);
            Answer::Choice(choices[one_of("choose", choices.len())?])
        }
    })
}
