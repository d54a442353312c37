//! A game from a file in words, for replays, advice and mistakes.

use super::events::{Choice, Event, Happening};
use super::layout::Per;
use super::position::{Position, Slot};
use super::program::{Change, Operation, Options};
use super::rules::DiceGame;
use crate::input::{and_list, plural};
use crate::study::Narrated;

impl Narrated for DiceGame {
    fn tell_event(&self, p: &Position, Event(happening): Event) -> String {
        let pools = &self.layout.pools;
        match (happening, &self.program[usize::from(p.at)].operation) {
            (Happening::TurnBegins, _) => match (self.layout.seats, self.counters_of(p, Per::Seat))
            {
                (1, None) => String::new(),
                (1, Some(own)) => format!("With {own}."),
                (_, own) => format!(
                    "Player {} plays{}.",
                    p.seat() + 1,
                    own.map(|own| format!(", with {own}")).unwrap_or_default()
                ),
            },
            (Happening::Changed(0) | Happening::Tallied(0) | Happening::SetAside(_, 0), _) => {
                String::new()
            }
            (
                Happening::Changed(by) | Happening::Tallied(by),
                Operation::Change(change) | Operation::Tally(change, _),
            ) => self.tell_change(p, change, by),
            (Happening::Rolled(pool), _) => format!(
                "Rolled {}: {}.",
                pools[pool].name,
                pools[pool].tell(p[pools[pool].showing])
            ),
            (Happening::SetAside(pool, hand), _) => {
                format!("Set aside: {}.", pools[pool].tell(hand))
            }
            (Happening::Gathered(pool), _) => {
                format!("All the dice of {} come back.", pools[pool].name)
            }
            (Happening::Consulted(number), Operation::Consult(lookup)) => lookup
                .table
                .as_ref()
                .map(|name| format!("On the table {name}: {number}."))
                .unwrap_or_default(),
            (Happening::Said, Operation::Say(text)) => text.clone(),
            (Happening::Forced(decision, choice), _) => format!(
                "With no other choice, the player {}.",
                self.tell_choice(p, decision, choice)
            ),
            (Happening::NothingLegal(decision), _) => {
                format!("Nothing is allowed at {}.", self.decisions[decision].name)
            }
            _ => String::new(),
        }
    }

    fn tell_choice(
        &self,
        p: &Position,
        decision: usize,
        choice @ Choice(option): Choice,
    ) -> String {
        let (decision, pools) = (&self.decisions[decision], &self.layout.pools);
        match &decision.options {
            Options::Named(choices) => {
                let named = &choices[option as usize];
                let points =
                    self.considered(p, decision, choice).ok().filter(|_| named.points.is_some());
                let points = points.map(|[_, points]| format!(" for {points}")).unwrap_or_default();
                format!(
                    "{} {}{points}",
                    if named.bit == 0 { "chooses" } else { "uses the box" },
                    named.name
                )
            }
            Options::Amounts(_) => format!("chooses {option} for {}", decision.name),
            Options::SetAside(pool) => format!("sets aside {}", pools[*pool].tell(option)),
            Options::Reroll(pool) => {
                let pool = &pools[*pool];
                match pool.hands.without(p[pool.showing], option) {
                    0 => format!("keeps {}", pool.tell(option)),
                    rest => format!("keeps {} and rerolls {}", pool.tell(option), pool.tell(rest)),
                }
            }
        }
    }

    /// Mistakes with dice are grouped by how many are kept, for there are too many hands to list.
    fn tell_mistake(&self, p: &Position, decision: usize, choices: [Choice; 2]) -> String {
        let words =
            choices.map(|choice @ Choice(option)| match &self.decisions[decision].options {
                Options::SetAside(pool) | Options::Reroll(pool) => {
                    format!("keeps {}", self.layout.pools[*pool].hands.size(option))
                }
                Options::Named(all) => format!("chooses {}", all[option as usize].name),
                Options::Amounts(_) => self.tell_choice(p, decision, choice),
            });
        match words {
            [chosen, better] if chosen == better => format!("{chosen}, but not the best ones"),
            [chosen, better] => format!("{chosen}, where the best play {better}"),
        }
    }

    fn tell_position(&self, p: &Position, _seat: usize) -> String {
        self.describe(p)
    }
}

impl DiceGame {
    fn tell_change(&self, p: &Position, change: &Change, by: i32) -> String {
        let (counter, seats) = (&self.layout.counters[change.counter], self.layout.seats);
        let whose = match usize::from(change.slot.0 - counter.slot.0) {
            0 => String::new(),
            places_on => format!(" of player {}", (p.seat() + places_on) % seats + 1),
        };
        format!("{}{whose} {by:+}, to {}.", counter.name, p[change.slot])
    }

    fn counters_of(&self, p: &Position, per: Per) -> Option<String> {
        let counters = self.layout.counters.iter().filter(|counter| counter.per == per);
        Some(and_list(counters.map(|counter| format!("{} {}", counter.name, p[counter.slot]))))
            .filter(|list| !list.is_empty())
    }

    /// Every number of the position that means something to a player, in one line.
    pub(super) fn describe(&self, p: &Position) -> String {
        let (layout, mut parts) = (&self.layout, Vec::new());
        for seat in (0..layout.seats).map(|places_on| (p.seat() + places_on) % layout.seats) {
            let seen = layout.seen_from(*p, seat);
            let used = (0..)
                .zip(&layout.boxes)
                .filter(|(place, _)| seen[layout.used_boxes] >> place & 1 == 1);
            let used = Some(and_list(used.map(|(_, name)| name))).filter(|used| !used.is_empty());
            let own =
                [self.counters_of(&seen, Per::Seat), used.map(|used| format!("has used {used}"))];
            let own = own.into_iter().flatten().collect::<Vec<_>>().join("; ");
            let to_play = if seat == p.seat() { ", to play" } else { "" };
            let whose = if layout.seats == 1 {
                "The player".into()
            } else {
                format!("Player {}{to_play}", seat + 1)
            };
            parts.extend((!own.is_empty()).then(|| format!("{whose}: {own}.")));
        }
        parts.extend(self.counters_of(p, Per::Game).map(|shared| format!("Shared: {shared}.")));
        parts
            .extend(self.counters_of(p, Per::Turn).map(|of_turn| format!("This turn: {of_turn}.")));
        for pool in &layout.pools {
            let hands = [(pool.showing, "Showing"), (pool.aside, "Set aside")]
                .into_iter()
                .filter(|(slot, _)| p[*slot] != 0);
            parts.extend(hands.map(|(slot, which)| {
                format!("{which} from {}: {}.", pool.name, pool.tell(p[slot]))
            }));
        }
        let left = [(Slot::REROLLS_LEFT, "reroll"), (Slot::TURNS_LEFT, "turn")]
            .into_iter()
            .filter(|&(slot, _)| p[slot] > 0);
        parts.extend(left.map(|(slot, noun)| format!("{} left.", plural(p[slot] as u64, noun))));
        if parts.is_empty() { "Nothing has been rolled.".into() } else { parts.join(" ") }
    }
}
