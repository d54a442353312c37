//! Policy files deciding in lanes. Each lane's answer is looked up in the same tables that single
//! games use. Where a table has none yet, that lane is worked out alone, which also fills the cell.

use super::decider::{Answers, Decider, Positions};
use super::index::LaneIndex;
use crate::engine::Stream;
use crate::engine::lanes::{Column, LANES, Mask, Simd};
use crate::input::{Error, Result};
use crate::policy::cell::Cell;
use crate::policy::rule::Action;
use crate::policy::script::Script;
use crate::policy::strategy::Part;
use crate::policy::vocabulary::Amounts;
use crate::policy::{Scripted, Strategy};

/// What a look-up gives for a lane, other than the place of a rule in its stage counted from 1.
const UNKNOWN: u8 = 0;
const NOTHING: u8 = u8::MAX;

pub(crate) struct FileDecider<'a, G: Scripted, S> {
    /// For each decision, the file that decides and then those that it inherits from.
    layers: Vec<Vec<Layer<'a, G>>>,
    /// For each decision, its answers if they are always the same.
    constants: Vec<Option<Box<Answers<S>>>>,
    mistakes: f64,
    work: Work<'a, G, S>,
}

struct Layer<'a, G: Scripted> {
    script: &'a Script<G>,
    stages: Vec<Stage<'a, G>>,
}

struct Stage<'a, G: Scripted> {
    index: LaneIndex<'a, G>,
    actions: Vec<LaneAction<'a, G>>,
}

enum LaneAction<'a, G: Scripted> {
    /// The stage's cell has the answer.
    Amounts,
    Fixed(Amounts),
    /// Another table has the best option.
    Best(LaneIndex<'a, G>),
    Random,
    Inherit,
}

struct Work<'a, G: Scripted, S> {
    game: &'a G,
    as_amounts: fn(G::Choice) -> Amounts,
    answers: Answers<S>,
    cells: [u32; LANES],
    streams: Vec<Stream>,
    choices: Vec<G::Choice>,
    fault: Option<Error>,
}

impl<'a, G: Scripted, S: Simd> FileDecider<'a, G, S> {
    /// `strategy` must be made of files alone.
    pub fn new<P: Positions<G>>(game: &'a G, strategy: &'a Strategy<G>, simd: S) -> Self {
        let layer = |part: &'a Part<G>| match part {
            Part::Script(script) => {
                Layer::new(script, P::VARIABLES, P::first_choice(script.decision))
            }
            _ => unreachable!("only files are played in lanes"),
        };
        let layers: Vec<Vec<_>> =
            strategy.layers.iter().map(|parts| parts.iter().map(layer).collect()).collect();
        let work = Work {
            game,
            as_amounts: layers[0][0].script.vocabulary.as_amounts,
            answers: [Column::all(simd, 0); Amounts::MAX_COUNT],
            cells: [0; LANES],
            streams: vec![Stream::new(0); LANES],
            choices: Vec::new(),
            fault: None,
        };
        let constant = |decision: usize| {
            let script = strategy.sure_script(decision)?;
            let shortcut = script.shortcut();
            let first = shortcut.first.then(|| P::first_choice(script.decision));
            let answer = shortcut.named.map(work.as_amounts).or(shortcut.amounts).or(first)?;
            Some(Box::new(std::array::from_fn(|place| Column::all(simd, answer.get(place)))))
        };
        let constants = (0..layers.len()).map(constant).collect();
        Self { layers, constants, mistakes: strategy.mistakes, work }
    }
}

impl<'a, G: Scripted> Layer<'a, G> {
    fn new(script: &'a Script<G>, in_columns: &[&str], first: Amounts) -> Self {
        let vocabulary = &*script.vocabulary;
        let index = |memo| LaneIndex::new(memo, &vocabulary.variables, in_columns);
        let action = |rule: usize| match &script.rules[rule].action {
            Action::Amounts(_) => LaneAction::Amounts,
            Action::Named(choice) => LaneAction::Fixed((vocabulary.as_amounts)(*choice)),
            Action::First => LaneAction::Fixed(first),
            Action::Random => LaneAction::Random,
            Action::Inherit => LaneAction::Inherit,
            Action::Best(ranking) => LaneAction::Best(index(&ranking.winners.by_number)),
        };
        let stages = script.stages.iter().map(|stage| Stage {
            index: index(&stage.memo),
            actions: stage.rules.clone().map(action).collect(),
        });
        Self { script, stages: stages.collect() }
    }
}

impl<G: Scripted, P: Positions<G>> Decider<G, P> for FileDecider<'_, G, P::Simd> {
    fn begin_game(&mut self, lane: usize, _: u64, stream: &dyn Fn() -> Stream) {
        self.work.streams[lane] = stream();
    }

    fn decide(
        &mut self,
        positions: &P,
        decision: G::Decision,
        asked: &Mask<P::Simd>,
    ) -> &Answers<P::Simd> {
        let Self { layers, constants, mistakes, work } = self;
        if let Some(answers) = &constants[decision.into()] {
            return answers;
        }
        work.answers[0].simd.run(
            #[inline(always)]
            || {
                let mut open = *asked;
                work.slip(positions, decision, &mut open, *mistakes);
                for layer in &layers[decision.into()] {
                    work.slip(positions, decision, &mut open, layer.script.slips);
                    open = work.ask(layer, positions, open);
                }
            },
        );
        &work.answers
    }

    fn check(&mut self) -> Result<()> {
        self.work.fault.take().map_or(Ok(()), Err)
    }
}

impl<G: Scripted, S: Simd> Work<'_, G, S> {
    /// With this chance, each open lane chooses at random and is no longer open.
    #[inline(always)]
    fn slip<P: Positions<G>>(
        &mut self,
        positions: &P,
        decision: G::Decision,
        open: &mut Mask<S>,
        chance: f64,
    ) {
        if chance > 0.0 {
            let before = *open;
            for lane in before.lanes() {
                open.set(lane, !self.streams[lane].happens(chance));
            }
            for lane in (before & !*open).lanes() {
                self.choose_at_random(&positions.state(lane, decision), decision, lane);
            }
        }
    }

    /// Answers in the `open` lanes, and gives those that are left to the layer below.
    #[inline(always)]
    fn ask<P: Positions<G, Simd = S>>(
        &mut self,
        Layer { script, stages }: &Layer<G>,
        positions: &P,
        mut open: Mask<S>,
    ) -> Mask<S> {
        let (decision, none) = (script.decision, Mask::none(self.answers[0].simd));
        let amounts = script.vocabulary.decisions[decision.into()].amounts.len();
        let (mut unknown, mut inherited) = (none, none);
        for Stage { index, actions } in stages {
            if !open.any() {
                break;
            }
            let rules = self.look_up(index, (positions, decision, &open), amounts);
            unknown |= open & rules.is(UNKNOWN);
            let rules = rules.only(open);
            open = rules.is(NOTHING);
            for (place, action) in (1..).zip(actions) {
                let lanes = rules.is(place);
                match action {
                    LaneAction::Amounts => {}
                    LaneAction::Fixed(answer) => self.answer_all(lanes, *answer, amounts),
                    LaneAction::Inherit => inherited |= lanes,
                    LaneAction::Random => {
                        for lane in lanes.lanes() {
                            self.choose_at_random(&positions.state(lane, decision), decision, lane);
                        }
                    }
                    LaneAction::Best(index) if lanes.any() => {
                        let best = self.look_up(index, (positions, decision, &lanes), OF_OPTION);
                        unknown |= lanes & best.is(UNKNOWN);
                        open |= lanes & best.is(NOTHING);
                    }
                    LaneAction::Best(_) => {}
                }
            }
        }
        for lane in unknown.lanes() {
            let state = positions.state(lane, decision);
            inherited.set(lane, !self.work_out(script, &state, lane, P::first_choice(decision)));
        }
        inherited
    }

    /// Gives the number in each lane's cell, and takes `width` numbers of an answer from it.
    #[inline(never)]
    fn look_up<P: Positions<G, Simd = S>>(
        &mut self,
        index: &LaneIndex<G>,
        (positions, decision, lanes): (&P, G::Decision, &Mask<S>),
        width: usize,
    ) -> Column<S> {
        let simd = self.answers[0].simd;
        simd.run(
            #[inline(always)]
            || {
                if index.is_constant() {
                    let cell = Cell::read(index.memo.cells(), 0);
                    if width > 0 {
                        self.answer_all(*lanes, cell.amounts(), width);
                    }
                    return Column::all(simd, cell.number());
                }
                index.find((self.game, positions), (decision, lanes), &mut self.cells);
                match width {
                    0 => self.gather::<0>(index, *lanes),
                    1..=OF_OPTION => self.gather::<OF_OPTION>(index, *lanes),
                    _ => self.gather::<{ Amounts::MAX_COUNT }>(index, *lanes),
                }
            },
        )
    }

    #[inline(always)]
    fn gather<const WIDTH: usize>(&mut self, index: &LaneIndex<G>, lanes: Mask<S>) -> Column<S> {
        let (mut numbers, cells) = (lanes.times(0), index.memo.cells());
        for lane in lanes.lanes() {
            let cell = Cell::read(cells, self.cells[lane] as usize);
            numbers[lane] = cell.number();
            for (place, answer) in self.answers[..WIDTH].iter_mut().enumerate() {
                answer[lane] = cell.amounts().get(place);
            }
        }
        numbers
    }

    #[inline(always)]
    fn answer_all(&mut self, lanes: Mask<S>, answer: Amounts, width: usize) {
        for (place, column) in self.answers.iter_mut().enumerate().take(width.max(OF_OPTION)) {
            column.set(lanes, answer.get(place));
        }
    }

    fn answer(&mut self, lane: usize, answer: Amounts) {
        for (place, column) in self.answers.iter_mut().enumerate() {
            column[lane] = answer.get(place);
        }
    }

    #[inline(never)]
    fn choose_at_random(&mut self, state: &G::State, decision: G::Decision, lane: usize) {
        let (view, stream) = (self.game.view(state, 0), &mut self.streams[lane]);
        let choice = self.game.random_choice(view, decision, stream, &mut self.choices);
        self.answer(lane, (self.as_amounts)(choice));
    }

    /// Whether the script decides, and does not inherit.
    #[inline(never)]
    fn work_out(
        &mut self,
        script: &Script<G>,
        state: &G::State,
        lane: usize,
        first: Amounts,
    ) -> bool {
        let (view, stream) = (self.game.view(state, 0), &mut self.streams[lane]);
        let answer = match script.choose_apart(self.game, view, stream, &mut self.choices) {
            Ok(choice) => choice.map(self.as_amounts),
            Err(fault) => {
                self.fault.get_or_insert(fault);
                Some(first)
            }
        };
        answer.map(|answer| self.answer(lane, answer)).is_some()
    }
}

/// How many numbers an option or a named action may have.
const OF_OPTION: usize = 2;
