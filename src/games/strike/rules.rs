//! The game's data, and how it is read from a rules file.

use pulp::Arch;

use super::board::{Board, SIDE, Square};
use super::{Arm, SIDES};
use crate::input::{Error, Field, MAX_TURNS, Result, Sides, every, plural, together};

const MAX_FACES: usize = 100;
/// Limited because the number of paths triples with each space.
pub(super) const MAX_SPACES: u8 = 9;
pub(super) const MAX_MOVES: u8 = 2 * SIDE as u8;

pub(super) const OF_SIDES: Sides = Sides {
    names: SIDES,
    keys: &[("choppers", "forces"), ("jeeps", "forces"), ("pieces", "dice"), ("spaces", "dice")],
};

/// The rules of Chopper Strike.
#[derive(Clone, Debug)]
pub struct Strike {
    /// The board as the file draws it, from Light's back row up.
    pub(super) rows: Vec<String>,
    /// Where each arm can be.
    pub(super) levels: [Board; 2],
    /// How many pieces there are, by arm and side.
    pub(super) forces: [[u8; 2]; 2],
    /// Each side's faces.
    pub(super) pieces_die: [Vec<u8>; 2],
    pub(super) spaces_die: [Vec<u8>; 2],
    /// For each side, a bit for each number on its spaces die.
    pub(super) lengths: [u16; 2],
    pub(super) rulings: Rulings,
    pub(super) turn_limit: u32,
    /// The processor's vector instructions. With them a board fits one register, and its bits are
    /// counted in one step.
    pub(super) arch: Arch,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rulings {
    /// How many free jumps may follow a move.
    pub closing_jumps: u8,
    pub own_jump_cost: u8,
    /// Otherwise a path need only never turn straight back.
    pub no_revisit: bool,
    pub missed_hit_chance: f64,
}

impl Strike {
    pub(super) fn from_file(file: &Field) -> Result<Self> {
        file.with_keys(&["board", "forces", "dice", "sides", "rulings", "limits"])?;
        OF_SIDES.check(file)?;
        let (rows, rulings) = (read_board(&file.get("board")?), read_rulings(file));
        let (_forces, _dice) = (
            file.table("forces", &["choppers", "jeeps"]),
            file.table("dice", &["pieces", "spaces"]),
        );
        let limits = file.table("limits", &["turns"]);
        together!(rows, rulings, _forces, _dice, limits);

        let squares = |is_wanted: fn(char) -> bool| -> Board {
            let cells = rows.iter().enumerate().flat_map(|(row, line)| {
                line.chars().enumerate().map(move |(column, cell)| (Square::new(column, row), cell))
            });
            cells.filter(|&(_, cell)| is_wanted(cell)).map(|(square, _)| square).collect()
        };
        let faces = |key, most| {
            OF_SIDES.read(file, key, |_, die| {
                every(die.items(1..=MAX_FACES)?.iter().map(|face| face.whole(1..=most)))
            })
        };
        let mut game = Self {
            levels: [squares(|_| true), squares(|cell| cell == '.')],
            rows,
            forces: [[0; 2]; 2],
            pieces_die: faces("pieces", MAX_MOVES)?,
            spaces_die: faces("spaces", MAX_SPACES)?,
            lengths: [0; 2],
            rulings,
            arch: Arch::new(),
            turn_limit: limits.get("turns")?.whole(1..=MAX_TURNS)?,
        };
        game.lengths =
            game.spaces_die.each_ref().map(|die| die.iter().fold(0, |all, face| all | 1 << face));
        for (arm, key) in Arm::BOTH.into_iter().zip(["choppers", "jeeps"]) {
            game.forces[arm as usize] =
                OF_SIDES.read(file, key, |side, field| game.read_force(field, side, arm))?;
        }
        Ok(game)
    }

    fn read_force(&self, field: &Field, side: usize, arm: Arm) -> Result<u8> {
        let (count, room) = (field.whole(1..=u8::MAX)?, self.back_row(side, arm).len());
        if room < count.into() {
            let name = SIDES[side];
            return Err(
                field.refuse(format!("is {count}, but {name}'s back row has room for only {room}"))
            );
        }
        Ok(count)
    }

    /// The most of an arm that either side has.
    pub(super) fn most_of(&self, arm: Arm) -> u8 {
        self.forces[arm as usize][0].max(self.forces[arm as usize][1])
    }

    pub(super) fn back_row(&self, side: usize, arm: Arm) -> Board {
        self.levels[arm as usize].row(side * (self.rows.len() - 1))
    }

    pub(super) fn width(&self) -> usize {
        self.rows[0].len()
    }
}

fn read_board(field: &Field) -> Result<Vec<String>> {
    let text = field.text()?;
    let rows: Vec<&str> = text.split_whitespace().collect();
    let width = rows.first().map_or(0, |row| row.chars().count());
    for (number, row) in (1..).zip(&rows) {
        let refuse = |fault: String| {
            let start = row.as_ptr().addr() - text.as_ptr().addr();
            Error::refusal(format!("row {number} of `board` {fault}"))
                .at(&field.place().of_part(text, start..start + row.len()))
        };
        if let Some(cell) = row.chars().find(|cell| !".~^".contains(*cell)) {
            return Err(refuse(format!("has a `{cell}`"))
                .hint("`.` is ground, `~` a lake and `^` the hill"));
        }
        if row.len() != width {
            let squares = plural(row.len() as u64, "square");
            return Err(refuse(format!(
                "has {squares}, but the first has {width}: the board is ragged"
            )));
        }
    }
    if !(2..=SIDE).contains(&rows.len()) || width > SIDE {
        let height = rows.len();
        return Err(field.refuse(format!(
            "is {width} by {height}; it needs at least 2 rows, and the limit is {SIDE} by {SIDE}"
        )));
    }
    Ok(rows.iter().rev().map(|&row| row.to_owned()).collect())
}

fn read_rulings(file: &Field) -> Result<Rulings> {
    let rulings =
        file.table("rulings", &["closing_jumps", "own_jump_cost", "path", "missed_hit_chance"])?;
    Ok(Rulings {
        closing_jumps: rulings.get("closing_jumps")?.word(&[
            ("chain", u8::MAX),
            ("one", 1),
            ("off", 0),
        ])?,
        own_jump_cost: rulings.get("own_jump_cost")?.whole(1..=2)?,
        no_revisit: rulings.get("path")?.word(&[("no_reversal", false), ("no_revisit", true)])?,
        missed_hit_chance: rulings.get("missed_hit_chance")?.number(0.0..=1.0)?,
    })
}
