//! `decisions.csv`. A run's games are played again for it, so a checkpoint need not hold it.

use std::fmt::Write as _;
use std::io::Write;
use std::sync::mpsc::{SyncSender, sync_channel};

use crate::data::{free_column, inert};
use crate::engine::Outcome;
use crate::experiment::context::{Context, Progress, Stage};
use crate::input::{Error, Result};
use crate::plugin::{DecisionLog, GameType, MadeChoice};
use crate::run::{Plan, PlanRow, Tallies, Tally};
use crate::store::{DECISIONS_FILE, Folder};

const FIXED_COLUMNS: [&str; 10] = [
    "difficulty",
    "policy",
    "variant",
    "game_index",
    "turn",
    "seat",
    "decision",
    "choice",
    "rule",
    "action",
];
/// A thread hands its text over in pieces of about this size, and waits once so many are unwritten.
const PIECE_BYTES: usize = 1 << 16;
const PIECES_WAITING: usize = 16;

pub(super) struct DecisionsFile<'a> {
    pub game: &'static GameType,
    pub plan: &'a Plan,
    pub tallies: &'a Tallies,
    pub context: &'a Context,
    pub threads: usize,
}

/// Some lines of one game. Its last piece has its outcome and its turns.
struct Piece {
    text: Vec<u8>,
    end: Option<Result<(Outcome, u32)>>,
}

/// A variable's name, and whether it is a fact about the choice that was made.
type Column = (&'static str, bool);

impl DecisionsFile<'_> {
    pub fn stage(&self, folder: &mut Folder) -> Result<()> {
        let _stage = self.context.begin(Stage::Playing { done: 0, total: self.tallies.totals().1 });
        let mut written = Ok(());
        folder.stage_with(DECISIONS_FILE, |out| {
            written = self.write(out);
            Ok(())
        })?;
        written
    }

    fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut columns: Vec<Column> = Vec::new();
        for column in self.plan.rows().flat_map(|row| (self.game.variables)(&*row.game)) {
            columns.extend(Some(column).filter(|column| !columns.contains(column)));
        }
        columns.sort_by_key(|&(_, is_of_choice)| is_of_choice);
        let names: Vec<_> = columns.iter().map(|&(name, _)| name).collect();
        let headings = columns.iter().map(|&(name, is_of_choice)| match is_of_choice {
            true => format!("chosen.{name}"),
            false => free_column(name, "own_", &FIXED_COLUMNS, &names),
        });
        let mut header = csv::Writer::from_writer(&mut *out);
        header
            .write_record(FIXED_COLUMNS.map(String::from).into_iter().chain(headings))
            .map_err(Error::unwritten)?;
        header.flush().map_err(Error::unwritten)?;
        drop(header);
        let tallies = self.tallies.tallies.iter().flat_map(|group| &group.lineups);
        self.plan
            .rows()
            .zip(tallies)
            .try_for_each(|(row, tally)| self.write_row(row, tally, &columns, out))
    }

    /// The threads take the games in turn, so their text is written in order without being held.
    fn write_row(
        &self,
        row: &PlanRow,
        tally: &Tally,
        columns: &[Column],
        out: &mut dyn Write,
    ) -> Result<()> {
        let (log, games) = ((self.game.decision_log)(row, self.plan.seed)?, &self.tallies.games);
        let lines = &Lines { row, log: &log, columns };
        let (mut wins, mut turns) = (0, 0);
        std::thread::scope(|scope| {
            let start = |first: usize| {
                let (sender, receiver) = sync_channel(PIECES_WAITING);
                let mut own = games.clone().skip(first).step_by(self.threads);
                scope.spawn(move || {
                    self.context.cancel.governing(|| own.all(|index| lines.send(index, &sender)))
                });
                receiver
            };
            let receivers: Vec<_> = (0..self.threads).map(start).collect();
            for (_, pieces) in games.clone().zip(receivers.iter().cycle()) {
                for Piece { text, end } in pieces {
                    out.write_all(&text).map_err(Error::unwritten)?;
                    if let Some((outcome, length)) = end.transpose()? {
                        (wins, turns) =
                            (wins + u64::from(outcome.wins(0)), turns + i128::from(length));
                        break;
                    }
                }
                self.context.tell(Progress::Played(1));
            }
            Ok::<_, Error>(())
        })?;
        let counted_turns: i128 =
            tally.turns.iter().map(|(length, games)| i128::from(length) * i128::from(games)).sum();
        if (wins, turns) == (tally.wins[0], counted_turns) {
            return Ok(());
        }
        Err(Error::refusal(format!(
            "--per-decision: `{}` did not play its games the same way twice",
            row.label
        ))
        .hint("an agent must draw its random numbers from the decision that it is given"))
    }
}

struct Lines<'a> {
    row: &'a PlanRow,
    log: &'a DecisionLog,
    columns: &'a [Column],
}

impl Lines<'_> {
    /// Whether anybody is still listening.
    fn send(&self, index: u64, sender: &SyncSender<Piece>) -> bool {
        let mut text = Vec::new();
        let end = self.log.play(index, |made| {
            self.write(index, &made, &mut text);
            if text.len() > PIECE_BYTES {
                _ = sender.send(Piece { text: std::mem::take(&mut text), end: None });
            }
        });
        sender.send(Piece { text, end: Some(end) }).is_ok()
    }

    fn write(
        &self,
        index: u64,
        MadeChoice { view, choice, rule }: &MadeChoice,
        text: &mut Vec<u8>,
    ) {
        let (row, action) = (self.row, view.action(*choice).map(|number| number.to_string()));
        let fixed: [&str; 10] = [
            &row.difficulty,
            &row.label,
            &row.variant.name,
            &index.to_string(),
            &view.turn().to_string(),
            &row.seats[view.seat()].name,
            view.name(),
            &view.choice_text(*choice),
            rule,
            action.as_deref().unwrap_or_default(),
        ];
        let mut csv = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(text);
        fixed.iter().for_each(|cell| _ = csv.write_field(&*inert(cell)));
        let (known, mut number) =
            ([view.variables(), view.choice_variables(*choice)], String::new());
        for &(name, is_of_choice) in self.columns {
            number.clear();
            if let Some((_, value)) =
                known[usize::from(is_of_choice)].iter().find(|(known, _)| *known == name)
            {
                _ = write!(number, "{value}");
            }
            _ = csv.write_field(&number);
        }
        _ = csv.write_record(None::<&[u8]>);
    }
}
