//! A position as a page draws it. A game fills in the parts that it has.

use serde::Serialize;

/// What lies on the table.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Scene {
    pub title: String,
    pub counters: Vec<Counters>,
    pub dice: Vec<DiceRow>,
    pub tracks: Vec<Track>,
    /// The id of the card that is in play.
    pub card: Option<String>,
    pub board: Option<SceneBoard>,
    pub map: Option<SceneMap>,
    /// The position in words, for a game that draws nothing.
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Counters {
    /// Whose they are.
    pub owner: String,
    /// The seat that they count for, if they last beyond a turn.
    pub seat: Option<usize>,
    pub values: Vec<(String, i32)>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct DiceRow {
    pub name: String,
    pub faces: Vec<ShownFace>,
}

/// A face of a die, or a card that may be drawn. It has a number, a word or both.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ShownFace {
    pub number: Option<i32>,
    pub word: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Track {
    pub name: String,
    /// A word for the kind of each space.
    pub spaces: Vec<&'static str>,
    /// The place of each marker, with its name.
    pub markers: Vec<(usize, String)>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SceneBoard {
    /// From the bottom up, with a word for the kind of each square.
    pub rows: Vec<Vec<&'static str>>,
    pub pieces: Vec<BoardPiece>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BoardPiece {
    pub column: usize,
    pub row: usize,
    pub seat: usize,
    /// Such as "light jeep".
    pub name: String,
    pub is_raised: bool,
    pub is_moving: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SceneMap {
    pub points: Vec<MapPoint>,
    pub roads: Vec<[u8; 2]>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MapPoint {
    pub name: String,
    /// As [`Diagram::map`](super::Diagram::map) takes them.
    pub place: [usize; 2],
    pub is_flag: bool,
    pub owner: Option<usize>,
    /// For each seat, a letter for each of its pieces there.
    pub pieces: Vec<String>,
}

/// What a person at a real table is asked to enter.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Prompt {
    pub question: String,
    /// Each side of a die, or each thing that may be drawn.
    pub outcomes: Vec<ShownFace>,
}

impl ShownFace {
    pub fn number(number: impl Into<i32>) -> Self {
        Self { number: Some(number.into()), word: String::new() }
    }

    pub fn word(word: &str) -> Self {
        Self { number: None, word: word.into() }
    }
}
