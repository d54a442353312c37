//! The rows of `games.csv`. Workers write them as they play, with all text quoted beforehand.

use super::RowNames;
use crate::data::inert;
use crate::engine::Outcome;
use crate::input::{Error, Result};

/// The cells as CSV, each followed by a comma.
fn cells(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // The last cell keeps a lone empty one from being quoted, and is cut off again.
    let texts = texts.into_iter().map(|text| inert(text.as_ref()).into_owned());
    writer.write_record(texts.chain(["x".into()])).expect("writing to memory cannot fail");
    let mut line = writer.into_inner().expect("writing to memory cannot fail");
    line.truncate(line.len() - "x\n".len());
    line
}

/// The first line of `games.csv`, if one fits all of the rows.
pub(crate) fn per_game_header<'a>(rows: impl Iterator<Item = &'a RowNames>) -> Result<Vec<u8>> {
    let mut headers: Vec<_> = rows.map(header).collect();
    headers.dedup();
    let [header] = headers.try_into().map_err(|_| {
        Error::refusal("--per-game: these variants have different seats or measures, so one table cannot hold their games")
    })?;
    Ok(header)
}

fn header(row: &RowNames) -> Vec<u8> {
    let variant = (!row.variant.name.is_empty()).then(|| "variant".into());
    let winner = if row.seats.len() == 1 { "won" } else { "winners" };
    let fixed = ["difficulty", "policy", "game_index", "level", winner, "turns"].map(String::from);
    let totals = row.measures.totals().map(|(_, metric)| {
        match metric.column(|seat| row.seats[seat].name.clone()) {
            name if fixed.contains(&name) || name == "variant" => format!("own_{name}"),
            name => name,
        }
    });
    ended(cells(
        fixed
            .clone()
            .into_iter()
            .chain(totals)
            .chain(variant)
            .chain(row.measures.deal.map(String::from)),
    ))
}

/// With a line end in place of the last comma.
fn ended(mut line: Vec<u8>) -> Vec<u8> {
    line.pop();
    line.push(b'\n');
    line
}

pub(crate) struct RowWriter {
    start: Vec<u8>,
    endings: Vec<Vec<u8>>,
    /// For each set of winners, as a bit a seat.
    winners: Vec<Vec<u8>>,
    seats: usize,
    end: Vec<u8>,
}

impl RowWriter {
    pub fn new(row: &RowNames) -> Self {
        let seats = row.seats.len();
        let winners = (0..1 << seats).map(|set: usize| {
            let names = (0..seats).filter(|seat| set >> seat & 1 == 1).map(|s| &*row.seats[s].name);
            cells([if seats == 1 { set.to_string() } else { names.collect::<Vec<_>>().join(" ") }])
        });
        let variant = Some(&*row.variant.name).filter(|name| !name.is_empty());
        let mut end = cells([""].into_iter().chain(variant));
        end.truncate(end.len() - usize::from(row.measures.deal.is_none()));
        Self {
            start: cells([&row.difficulty, &row.label]),
            endings: row.measures.endings.iter().map(|ending| cells([ending])).collect(),
            winners: winners.collect(),
            seats,
            end,
        }
    }

    /// All but the deal and the line end.
    pub fn write(
        &self,
        out: &mut Vec<u8>,
        index: u64,
        ending: usize,
        (outcome, turns): (Outcome, u32),
        totals: impl Iterator<Item = i64>,
    ) {
        let mut digits = itoa::Buffer::new();
        let winners = (0..self.seats).map(|seat| usize::from(outcome.wins(seat) > 0) << seat);
        out.extend_from_slice(&self.start);
        out.extend_from_slice(digits.format(index).as_bytes());
        out.push(b',');
        out.extend_from_slice(&self.endings[ending]);
        out.extend_from_slice(&self.winners[winners.sum::<usize>()]);
        out.extend_from_slice(digits.format(turns).as_bytes());
        for total in totals {
            out.push(b',');
            out.extend_from_slice(digits.format(total).as_bytes());
        }
        out.extend_from_slice(&self.end);
    }
}
