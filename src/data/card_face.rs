//! A card of a game, as a report draws it.

#[derive(serde::Serialize)]
pub(crate) struct CardFace {
    pub id: String,
    pub title: String,
    /// Each way across it: a name, and a word for each space.
    pub tracks: Vec<(String, Vec<&'static str>)>,
    /// The headings of a small table, and then its rows.
    pub table: Vec<[String; 4]>,
    /// Short lines below the table.
    pub notes: Vec<String>,
    pub special_rules: Vec<String>,
}
