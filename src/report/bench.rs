//! What `bench` prints.

use super::layout::TextTable;
use crate::data::DataTable;
use crate::input::grouped;

pub(crate) fn bench_text(bench: &DataTable) -> String {
    let mut table = TextTable::new([
        "game",
        "policy",
        ">threads",
        ">games/s",
        ">turns/s",
        ">scaling",
        "signature",
        "engine",
        "",
    ]);
    for line in bench.rows() {
        let speed = |unit: &str| {
            line.number(&format!("{unit}_per_second")).map(|speed| grouped(speed.round() as u64))
        };
        let with_unit = |unit: &str| Some(format!("{} {unit}/s", speed(unit)?));
        table.add([
            format!("{} {}", line.text("game"), line.text("difficulty")).trim_end().into(),
            line.text("policy").into(),
            line.text("threads").into(),
            speed("games").unwrap_or_default(),
            speed("turns").unwrap_or_default(),
            format!("{:.2}x", line.amount("scaling")),
            line.text("signature").into(),
            line.text("engine").into(),
            with_unit("simulations").or_else(|| with_unit("moves")).unwrap_or_default(),
        ]);
    }
    table.to_string()
}
