//! `review --replay`: one game, choice by choice, and its result split into luck and choices.

use std::io::Write;
use std::sync::Arc;

use serde_json::json;

use super::judge;
use crate::data::{DataTable, Sheet};
use crate::experiment::record::Record;
use crate::experiment::replay::{ReplayRequest, fitting_rows, rebuild};
use crate::experiment::result::{Render, write_object, write_text};
use crate::experiment::setup::{Entry, Setup};
use crate::input::{Error, Result, unknown_name};
use crate::plugin::Plugin;
use crate::policy::Oracle;
use crate::report::{TextTable, percent};
use crate::run::Lineup;
use crate::solve::Aim;
use crate::store::Manifest;
use crate::study::review::course::{Appraisal, Course, Split, expected, grade};

const CHOICES_SHOWN: usize = 8;

/// What [`Workspace::review_game`](crate::Workspace::review_game) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameReviewRequest {
    /// The game, which also gives the rules.
    pub game: ReplayRequest,
    /// The seat that is judged, by its name. The default is the first.
    pub seat: Option<String>,
    /// The solved policy to judge by. The default is the game's `expert`.
    pub against: Option<String>,
}

impl GameReviewRequest {
    /// For the first seat, by the game's `expert`.
    pub fn new(game: ReplayRequest) -> Self {
        Self { game, seat: None, against: None }
    }
}

/// One seat's game, by a solved policy's values. `result` is `expected + luck + choices`.
#[non_exhaustive]
pub struct GameReview {
    /// What the game was worth to the seat: for `win`, 1 or 0, or its share of a game that nobody won.
    pub result: f64,
    /// If the game has not ended, `result` is what the seat's last choice was worth.
    pub is_finished: bool,
    /// What the best play is worth before any luck.
    pub expected: f64,
    /// All that was out of the seat's hands, its rivals' mistakes included.
    pub luck: f64,
    /// What its choices gave away, so at most 0 unless a low score is best.
    pub choices: f64,
    /// A row for each of its choices, in order.
    pub course: DataTable,
    /// The solved policy whose values these are.
    pub judge: String,
    /// The parts of the rules that are invented.
    pub stand_in: Vec<String>,
    is_rate: bool,
    heading: String,
}

pub(in crate::experiment) fn review_game<G: Plugin>(
    entry: &Entry,
    request: &GameReviewRequest,
    run: &Manifest,
) -> Result<GameReview> {
    let (asked, folder) = (&request.game, entry.context.path(&request.game.folder));
    let (Setup { rule_set, .. }, lineup) =
        rebuild::<G>(entry, run, &folder, fitting_rows(run, asked)?[0])?;
    let follow = |oracle: &dyn Oracle<G>, aim| {
        Course::follow(&lineup, oracle, aim, (run.run_spec.seed, asked.game_index))
            .map(|course| (course, true))
    };
    judged(entry.set_up_with(rule_set.into(), None)?, &lineup.game, request, 0, &follow)
}

/// The default seat is the first that a person plays.
pub(in crate::experiment) fn review_record<G: Plugin>(
    entry: &Entry,
    request: &GameReviewRequest,
    record: &Record,
) -> Result<GameReview> {
    let setup = entry.set_up(&record.play)?;
    let game = setup.game(&record.play)?.typed::<G>();
    let (answers, seat) = (
        record.answers(&*game)?,
        record.table.seats.iter().take(game.seats()).position(String::is_empty),
    );
    judged(setup, &game, request, seat.unwrap_or(0), &|oracle, aim| {
        Ok(Course::of_answers(&game, oracle, aim, &answers))
    })
}

/// Gives the game's course by a solved policy, and whether the game has ended.
type Follow<'a, G> = &'a dyn Fn(&dyn Oracle<G>, Aim) -> Result<(Course<G>, bool)>;

fn judged<G: Plugin>(
    mut setup: Setup,
    game: &Arc<G>,
    request: &GameReviewRequest,
    usual_seat: usize,
    follow: Follow<G>,
) -> Result<GameReview> {
    let names = || (0..game.seats()).map(|seat| game.seat_name(seat));
    let named = |name: &String| {
        names().position(|own| own == *name).ok_or_else(|| unknown_name("seat", name, names()))
    };
    let seat = request.seat.as_ref().map_or(Ok(usual_seat), named)?;
    let (name, solved) =
        judge::<G>(&mut setup, request.against.as_slice(), "`oddsmith solve` makes one")?;
    let (oracle, aim) = (setup.resolver::<G>().oracle(game, &name)?, solved.objective.aim);
    let judges: Lineup<G> = setup.resolver::<G>().lineup(game, &[&name])?;
    let ((course, is_finished), expected) = setup.context.cancel.governing(|| -> Result<_> {
        Ok((follow(&*oracle, aim)?, expected(&judges, &*oracle, aim, seat)?))
    })?;
    if !is_finished && !solved.objective.is_rate() {
        return Err(Error::refusal(
            "a game that has not ended can be judged only by its chances, and not by a total",
        ));
    }
    let latest = course.of_seat(seat).last().map_or(expected, |last| last.chosen);
    let result = if is_finished { course.result(seat) } else { latest };
    setup.rule_set.check_play()?;

    let (mut sheet, shown) = (Sheet::new("course"), |value| solved.objective.shown(value));
    let decisions = game.vocabulary().decisions;
    for of in course.of_seat(seat) {
        let tell = |choice| game.tell_choice(&of.at.state, of.at.decision, choice);
        let row = sheet.row().cell("choice", of.number).cell("turn", u64::from(of.at.turns));
        row.cell("decision", decisions[of.at.decision.into()].name)
            .cell("value", shown(of.best))
            .cell("cost", of.cost());
        row.cell("chosen", &*tell(of.choice))
            .cell("better", (of.cost() > 0.0).then(|| tell(of.best_choice)).as_deref());
        row.cell("grade", solved.objective.is_rate().then(|| grade(of.cost())));
    }
    let (Split { expected, luck, choices }, stand_in) = (
        Split::new(result, expected, course.of_seat(seat).map(Appraisal::cost).sum()),
        setup.rule_set.file.stand_in(),
    );
    Ok(GameReview {
        result: shown(result),
        is_finished,
        expected: shown(expected),
        luck: shown(luck),
        choices: shown(choices),
        course: sheet.into(),
        judge: name,
        stand_in: stand_in.into(),
        is_rate: solved.objective.is_rate(),
        heading: setup.heading(game.difficulty()),
    })
}

impl Render for GameReview {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let value = |value: f64| if self.is_rate { percent(value) } else { format!("{value:.3}") };
        let change = |by: f64| {
            if self.is_rate { format!("{:+.1} points", 100.0 * by) } else { format!("{by:+.3}") }
        };
        let mut text = format!(
            "{}\nBy {}'s values the game was worth {} at the start. Luck made {}, and choices {}, {} {}.\n",
            self.heading,
            self.judge,
            value(self.expected),
            change(self.luck),
            change(self.choices),
            if self.is_finished { "for a result of" } else { "so the unfinished game is worth" },
            value(self.result)
        );
        let mut costly: Vec<_> =
            self.course.rows().filter(|row| row.amount("cost") > 0.0).collect();
        costly.sort_by(|a, b| b.amount("cost").total_cmp(&a.amount("cost")));
        let mut table = TextTable::new([">choice", ">turn", ">before", ">change", ""]);
        for row in costly.iter().take(CHOICES_SHOWN) {
            let words = format!("{}\n  better: {}", row.text("chosen"), row.text("better"));
            table.add([
                row.text("choice").into(),
                row.text("turn").into(),
                value(row.amount("value")),
                change(row.amount("cost").copysign(self.choices)),
                words,
            ]);
        }
        if !costly.is_empty() {
            text += &format!("\nCostliest choices\n{table}");
        }
        write_text(out, &text)
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let Self { result, expected, luck, choices, judge, stand_in, .. } = self;
        let facts = json!({
            "result": result,
            "is_finished": self.is_finished,
            "expected": expected,
            "luck": luck,
            "choices": choices,
            "judge": judge,
            "stand_in": stand_in,
        });
        write_object(out, &facts, std::slice::from_ref(&self.course))
    }
}
