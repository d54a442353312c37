//! Plays a game to its end at a table that answers everything at once.

use super::script::Shortcut;
use super::vocabulary::first_choice;
use super::watcher::{AnyWatcher, Indirect, Watcher};
use super::{Player, Scripted};
use crate::engine::{Cancel, Dice, Game, Hand, Luck, Outcome, Pause, Step, Table};
use crate::input::{Error, Result};

/// A very long game looks this often at whether it has been cancelled.
const TURNS_BETWEEN_CHECKS: u32 = 1024;

/// A game at its end.
pub(crate) struct Finish<G: Game> {
    pub state: G::State,
    pub outcome: Outcome,
    pub turns: u32,
    pub dice: Dice,
}

/// Plays from `state`, at which `turns` turns have begun, with a player for each seat.
#[inline]
pub(crate) fn play_game<G: Scripted, W: Watcher<G>>(
    game: &G,
    start: (G::State, u32),
    dice: Dice,
    players: &mut [Player<G>],
    watcher: &mut W,
) -> Result<Finish<G>> {
    if W::IS_INLINED {
        play(game, start, dice, players, watcher)
    } else {
        play_indirectly(game, start, dice, players, watcher)
    }
}

#[inline(never)]
fn play_indirectly<G: Scripted>(
    game: &G,
    start: (G::State, u32),
    dice: Dice,
    players: &mut [Player<G>],
    watcher: &mut dyn AnyWatcher<G>,
) -> Result<Finish<G>> {
    play(game, start, dice, players, &mut Indirect(watcher))
}

#[inline]
fn play<G: Scripted>(
    game: &G,
    (mut state, turns): (G::State, u32),
    dice: Dice,
    players: &mut [Player<G>],
    watcher: &mut impl Watcher<G>,
) -> Result<Finish<G>> {
    Cancel::check_thread()?;
    for (seat, player) in players.iter_mut().enumerate() {
        player.begin_game(dice.stream_for_seat(seat));
    }
    let next_check = next_check(game, turns);
    let mut table = Playout { game, players, watcher, dice, turns, next_check, fault: None };
    let outcome = match (game.play(&mut state, &mut table), table.fault) {
        (Ok(outcome), _) => outcome,
        (Err(_), None) => Outcome::CutOff,
        (Err(_), Some(fault)) => return Err(fault),
    };
    Ok(Finish { state, outcome, turns: table.turns, dice: table.dice })
}

#[inline]
fn next_check(game: &impl Game, turns: u32) -> u32 {
    game.turn_limit().min(turns.saturating_add(TURNS_BETWEEN_CHECKS))
}

struct Playout<'a, 'p, G: Game, W> {
    game: &'a G,
    players: &'a mut [Player<'p, G>],
    watcher: &'a mut W,
    dice: Dice,
    turns: u32,
    /// The turn at which to look next at the turn limit, and at whether the run has been cancelled.
    next_check: u32,
    fault: Option<Error>,
}

impl<G: Scripted, W: Watcher<G>> Playout<'_, '_, G, W> {
    #[inline(always)]
    fn drawn<T: Copy>(&mut self, value: T, as_luck: fn(T) -> Luck) -> Step<T> {
        self.watcher.luck(as_luck(value));
        Ok(value)
    }

    /// The policy's choice, and the rule that made it.
    #[inline(always)]
    fn ask(
        &mut self,
        state: &G::State,
        seat: usize,
        decision: G::Decision,
    ) -> Step<(G::Choice, usize)> {
        let (game, player) = (self.game, &mut self.players[seat]);
        let (view, shortcut) = (game.view(state, seat), player.shortcut(decision));
        let choice = if let Some(choice) = shortcut.named {
            choice
        } else if let Some(amounts) = shortcut.amounts {
            game.choice_from_amounts(view, decision, amounts)
        } else if shortcut.first {
            first_choice(game, view, decision)
        } else if shortcut.random {
            player.choose_at_random(game, view, decision)
        } else {
            let chosen = player.choose(game, state, (seat, decision), self.turns);
            return chosen.map_err(|fault| self.fail(fault));
        };
        Ok((choice, 0))
    }

    #[cold]
    #[inline(never)]
    fn check_limits(&mut self) -> Step {
        if self.turns >= self.game.turn_limit() {
            return Err(Pause(()));
        }
        self.next_check = next_check(self.game, self.turns);
        Cancel::check_thread().map_err(|error| self.fail(error))
    }

    #[cold]
    fn fail(&mut self, fault: Error) -> Pause {
        self.fault = Some(fault);
        Pause(())
    }
}

impl<G: Scripted, W: Watcher<G>> Table<G> for Playout<'_, '_, G, W> {
    #[inline(always)]
    fn die(&mut self) -> Step<u8> {
        let face = self.dice.stream().die();
        self.drawn(face, Luck::Die)
    }

    #[inline(always)]
    fn dice(&mut self, count: u8) -> Step<Hand> {
        let hand = self.dice.stream().dice(count);
        if count == 0 { Ok(hand) } else { self.drawn(hand, Luck::Dice) }
    }

    #[inline(always)]
    fn pick(&mut self, among: u32) -> Step<u32> {
        let picked = self.dice.stream().pick(among);
        self.drawn(picked, Luck::Pick)
    }

    #[inline(always)]
    fn happens(&mut self, probability: f64) -> Step<bool> {
        let happened = self.dice.stream().happens(probability);
        self.drawn(happened, Luck::Happens)
    }

    #[inline(always)]
    fn decide(&mut self, state: &G::State, seat: usize, decision: G::Decision) -> Step<G::Choice> {
        let (mut choice, rule) = self.ask(state, seat, decision)?;
        if W::REVISES {
            choice = self.watcher.revise(state, (seat, decision), choice);
        }
        self.watcher.choice(state, (seat, decision), choice, rule);
        Ok(choice)
    }

    #[inline(always)]
    fn decide_if(
        &mut self,
        is_open: bool,
        state: &G::State,
        seat: usize,
        decision: G::Decision,
        forced: G::Choice,
    ) -> Step<G::Choice> {
        let shortcut =
            if W::REVISES { &Shortcut::default() } else { self.players[seat].shortcut(decision) };
        let choice = if let Some(amounts) = shortcut.amounts {
            self.game.choice_from_amounts(self.game.view(state, seat), decision, amounts)
        } else if shortcut.named == Some(forced) {
            forced
        } else if shortcut.first {
            first_choice(self.game, self.game.view(state, seat), decision)
        } else {
            return if is_open { self.decide(state, seat, decision) } else { Ok(forced) };
        };
        debug_assert!(is_open || choice == forced, "{choice:?} is not the forced {forced:?}");
        if is_open {
            self.watcher.choice(state, (seat, decision), choice, 0);
        }
        Ok(choice)
    }

    #[inline(always)]
    fn record(&mut self, state: &G::State, event: G::Event) {
        self.watcher.event(state, event);
    }

    #[inline(always)]
    fn begin_turn(&mut self) -> Step {
        if self.turns >= self.next_check {
            self.check_limits()?;
        }
        self.turns += 1;
        self.dice.begin_turn();
        self.watcher.turn(self.turns);
        Ok(())
    }

    fn refuse(&mut self, mistake: Error) -> Pause {
        self.fail(mistake)
    }

    #[inline(always)]
    fn begin_stage(&mut self, stage: u32) {
        self.dice.begin_stage(stage);
    }

    #[inline(always)]
    fn begin_phase(&mut self, phase: u32) {
        self.dice.begin_phase(phase);
    }
}
