//! A position file that works for any game: the rolls and choices that lead to the position.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Narrated;
use super::replay::play_again;
use crate::engine::{Answer, Chance, Game, Hand, Luck, Node, Point, step};
use crate::input::{Error, FORMAT, Field, MAX_MEGABYTES, Result, Source};
use crate::policy::{Scripted, Watcher};
use crate::run::Lineup;

const MAX_ENTRIES: usize = 1_000_000;

/// The rules that a position was saved under. Under others its history would lead elsewhere.
pub(crate) struct SavedRules {
    pub digest: String,
    pub difficulty: String,
    pub flags: BTreeMap<String, String>,
    pub source: Source,
}

impl SavedRules {
    /// The table of a position file that holds them.
    pub const KEY: &str = "rules";

    pub fn read(table: &Field) -> Result<Self> {
        table.with_keys(&["digest", "difficulty", "flags", "text"])?;
        let text = |key| Ok::<_, Error>(table.get(key)?.text()?.to_owned());
        let flag = |flag: &Field| Ok((flag.key().to_owned(), flag.text()?.to_owned()));
        Ok(Self {
            digest: text("digest")?,
            difficulty: text("difficulty")?,
            flags: table.get("flags")?.entries()?.iter().map(flag).collect::<Result<_>>()?,
            source: Source::new("the rules in the position file", &text("text")?),
        })
    }

    fn to_toml(&self) -> String {
        let mut table = toml_edit::Table::new();
        table["digest"] = toml_edit::value(&self.digest);
        table["difficulty"] = toml_edit::value(&self.difficulty);
        table["flags"] = toml_edit::value(toml_edit::InlineTable::from_iter(&self.flags));
        table["text"] = toml_edit::value(self.source.text());
        format!("[{}]\n{table}", Self::KEY)
    }
}

/// A choice that was made in a game.
pub(crate) struct Moment<G: Game> {
    pub at: Point<G>,
    pub choice: G::Choice,
    /// The rolls and choices before it, or at least more of them than a position file can hold.
    pub history: Vec<Answer<G::Choice>>,
}

/// Watches a game for one of its choices.
struct Finder<G: Game> {
    wanted: usize,
    choices: usize,
    turns: u32,
    history: Vec<Answer<G::Choice>>,
    found: Option<(Point<G>, G::Choice)>,
}

impl<G: Game> Finder<G> {
    fn note(&mut self, answer: Answer<G::Choice>) {
        if self.found.is_none() && self.history.len() <= MAX_ENTRIES {
            self.history.push(answer);
        }
    }
}

impl<G: Game> Watcher<G> for Finder<G> {
    fn choice(
        &mut self,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        choice: G::Choice,
        _rule: usize,
    ) {
        self.choices += 1;
        if self.choices == self.wanted {
            self.found = Some((Point { state: *state, turns: self.turns, seat, decision }, choice));
        }
        self.note(Answer::Choice(choice));
    }

    fn luck(&mut self, luck: Luck) {
        self.note(Answer::Luck(luck));
    }

    fn turn(&mut self, number: u32) {
        self.turns = number;
    }
}

/// The choice with this number, counted from 1, in game `index` of `seed`.
pub(crate) fn find_choice<G: Scripted>(
    lineup: &Lineup<G>,
    (seed, index): (u64, u64),
    number: usize,
) -> Result<Moment<G>> {
    let mut finder =
        Finder { wanted: number, choices: 0, turns: 0, history: Vec::new(), found: None };
    play_again(lineup, (seed, index), &mut finder)?;
    let (at, choice) = finder.found.ok_or_else(|| match finder.choices {
        0 => Error::refusal(format!("--choice {number}: this game has no choices")),
        last => Error::refusal(format!("--choice {number}: this game has choices 1 to {last}")),
    })?;
    Ok(Moment { at, choice, history: finder.history })
}

/// A choice is written as its place among the legal ones, from 1, with its meaning in a comment.
pub(crate) fn position_file<G: Narrated>(
    game: &G,
    name: &str,
    answers: &[Answer<G::Choice>],
    rules: &SavedRules,
) -> Result<String> {
    const ENDING: &str = "]\n\n";
    let rules = rules.to_toml();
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
        if (text.len() + ENDING.len() + rules.len()) as u64 > MAX_MEGABYTES << 20 {
            return Err(Error::refusal(format!(
                "--save-position: the rolls and choices so far would not fit a file's limit of {MAX_MEGABYTES} MB"
            )));
        }
    }
    Ok(text + ENDING + &rules)
}

/// Gives `visit` each decision with the choice that was made, and returns the decision that the history ends at, if any.
pub(crate) fn walk_history<G: Game>(
    game: &G,
    history: &Field,
    mut visit: impl FnMut(Option<Point<G>>, Answer<G::Choice>),
) -> Result<Option<Point<G>>> {
    let (mut state, mut turns) = (game.start(), 0);
    let mut node = step(game, &mut state, &mut turns, None, |_, _| {});
    let point = |node, state, turns| {
        if let Node::Decision(seat, decision) = node {
            Some(Point { state, turns, seat, decision })
        } else {
            None
        }
    };
    for entry in history.items(0..=MAX_ENTRIES)? {
        let answer = read_entry(game, (&state, node), entry.text()?)
            .map_err(|due| entry.refuse(format!("does not fit: {due}")))?;
        visit(point(node, state, turns), answer);
        node = step(game, &mut state, &mut turns, Some(answer), |_, _| {});
    }
    Ok(point(node, state, turns))
}

pub(crate) fn read_history<G: Game>(game: &G, history: &Field) -> Result<Point<G>> {
    walk_history(game, history, |_, _| {})?.ok_or_else(|| {
        Error::refusal("this history does not end at a decision")
            .at(&history.key_place())
            .hint("for an earlier decision of a saved game, give it as --replay FILE --choice N")
    })
}

/// Or else what was due.
pub(crate) fn read_entry<G: Game>(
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
