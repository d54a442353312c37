//! A game in words, with the map drawn at the start of each round.

use super::position::{Piece, Position};
use super::{Battlefield, Choice, Decision, Event, Happening, TEAMS};
use crate::input::plural;
use crate::study::Narrated;

impl Narrated for Battlefield {
    const TURN: &str = "round";
    const CONSEQUENCES: &[&str] =
        &["taking a flag", "the enemy taking one", "killing a piece", "losing a piece"];
    const TURNS_AHEAD: u32 = 1;

    fn consequence(&self, _: &Position, Event(happening): Event, seat: usize) -> Option<usize> {
        match happening {
            Happening::Captured { team, .. } => Some(usize::from(team != seat)),
            Happening::Died { team, .. } => Some(2 + usize::from(team == seat)),
            _ => None,
        }
    }

    fn tell_event(&self, p: &Position, Event(happening): Event) -> String {
        let acting = format!("{} {}", TEAMS[p.team()], label(p.number(), p.piece()));
        let here = || self.point_name(p.piece().point);
        match happening {
            Happening::Captured { team, flag } => {
                format!("{} captures {}.", TEAMS[team], self.point_name(flag))
            }
            Happening::RoundBegan => {
                let ([china, usa], first) = (p.tickets, TEAMS[usize::from(p.first)]);
                format!("Tickets: china {china}, usa {usa}. {first} acts first.\n{}", self.draw(p))
            }
            Happening::TankRoll(face) => {
                format!(
                    "Tank roll: {face}, {}.",
                    if face >= self.tank_on[p.team()] { "a tank" } else { "no tank" }
                )
            }
            Happening::Spawned { freezes: false } => format!("{acting} spawns on {}.", here()),
            Happening::Spawned { freezes: true } => {
                format!("{acting} spawns on {}, and freezes every piece there.", here())
            }
            Happening::SprintRoll(face) => {
                format!(
                    "{acting} rolls {face}: {}.",
                    plural(1 + u8::from(face >= self.sprint_on[p.team()]), "step")
                )
            }
            Happening::Held => format!("{acting} is held on {}.", here()),
            Happening::Stopped { pins: true } => format!("{acting} pins the enemy on {}.", here()),
            Happening::Stopped { pins: false } | Happening::Fought { .. } => String::new(),
            Happening::FightRoll { team, point, dice, strength } => {
                let bonus = match strength - dice.sum() {
                    0 => String::new(),
                    bonus => format!(" and {bonus} for tanks"),
                };
                format!(
                    "Fight on {}: {} rolls {dice}{bonus} -> {strength}.",
                    self.point_name(point),
                    TEAMS[team]
                )
            }
            Happening::Died { team, pieces, .. } => {
                format!(
                    "{} loses {} -> {}.",
                    TEAMS[team],
                    plural(pieces, "piece"),
                    plural(p.tickets[team], "ticket")
                )
            }
            Happening::LostTicket { team } => {
                format!("{} has fewer flags -> {}.", TEAMS[team], plural(p.tickets[team], "ticket"))
            }
        }
    }

    fn tell_position(&self, p: &Position, _seat: usize) -> String {
        self.tell_event(p, Event(Happening::RoundBegan)).trim_end().into()
    }

    fn tell_choice(&self, p: &Position, decision: Decision, choice: Choice) -> String {
        let (piece, from) = (label(p.number(), p.piece()), p.piece().point);
        match (decision, choice) {
            (_, Choice::TankRoll) => format!("rolls for a tank with {piece}"),
            (Decision::Spawn, Choice::Point(to)) => {
                format!("brings {piece} in on {}", self.point_name(to))
            }
            (_, Choice::Point(to)) if to == from => {
                format!("leaves {piece} on {}", self.point_name(to))
            }
            (_, Choice::Point(to)) => {
                format!("moves {piece} from {} to {}", self.point_name(from), self.point_name(to))
            }
        }
    }
}

/// S for a soldier or T for a tank, and its number in the team.
fn label(number: usize, piece: Piece) -> String {
    format!("{}{}", if piece.is_tank { 'T' } else { 'S' }, number + 1)
}

impl Battlefield {
    /// Each road as a line of points, with the flags' owners and each team's pieces below them.
    fn draw(&self, p: &Position) -> String {
        let cells = |&point: &u8| {
            let flag = p
                .owner(point)
                .map_or(if self.map.flags >> point & 1 == 1 { "neutral" } else { "" }, |team| {
                    TEAMS[team]
                });
            let pieces = |team: usize| {
                let there =
                    p.pieces[team].iter().enumerate().filter(|(_, piece)| piece.point == point);
                there.map(|(number, &piece)| label(number, piece)).collect::<Vec<_>>().join(" ")
            };
            [self.point_name(point).to_owned(), flag.to_owned(), pieces(0), pieces(1)]
        };
        let mut text = String::new();
        for road in &self.map.roads {
            let mut lines =
                ["road", "flag", TEAMS[0], TEAMS[1]].map(|heading| format!("  {heading:6}|"));
            for (place, column) in road.iter().map(cells).enumerate() {
                let width = column.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
                for (row, (line, cell)) in lines.iter_mut().zip(column).enumerate() {
                    let link = if place == 0 {
                        " "
                    } else if row == 0 {
                        " - "
                    } else {
                        "   "
                    };
                    *line += &format!("{link}{cell:width$}");
                }
            }
            text.extend(lines.iter().flat_map(|line| [line.trim_end(), "\n"]));
        }
        text
    }
}
