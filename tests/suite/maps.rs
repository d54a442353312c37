//! The tables that explain a map, a board or a round must add up to what the games counted.

use crate::support::{Desk, Record};

fn sum<'a>(rows: impl IntoIterator<Item = &'a Record>, column: &str) -> f64 {
    rows.into_iter().filter(|row| !row.text(column).is_empty()).map(|row| row.number(column)).sum()
}

#[track_caller]
fn assert_equal(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

#[test]
fn battlefields_points_hold_every_capture_and_death() {
    let desk = Desk::new();
    desk.ok("simulate battlefield --set sides.usa.tickets=30 -n 300 --out r");
    let (points, summary) = (desk.csv("r/points.csv"), desk.csv("r/summary.csv"));
    for (team, enemy, row) in [("china", "usa", &summary[0]), ("usa", "china", &summary[1])] {
        assert_equal(sum(&points, &format!("{team}_mean_captures")), row.number("mean_captures"));
        assert_equal(sum(&points, &format!("{enemy}_mean_lost")), row.number("mean_kills"));
    }
    let page = desk.read("r/report.html");
    assert!(page.contains("Who holds each flag") && page.contains("sides, usa, tickets"));
}

#[test]
fn strikes_squares_hold_every_piece_that_is_lost() {
    let desk = Desk::new();
    desk.ok("simulate strike -p hunter --set sides.dark.jeeps=4 -n 200 --out r");
    let (squares, losses, summary) =
        (desk.csv("r/squares.csv"), desk.csv("r/losses.csv"), desk.csv("r/summary.csv"));
    for (seat, side, piece, pieces) in
        [(0, "light", "chopper", 6.0), (0, "light", "jeep", 6.0), (1, "dark", "jeep", 4.0)]
    {
        let lost = pieces - summary[seat].number(&format!("mean_{piece}s_left"));
        assert_equal(sum(&squares, &format!("{side}_{piece}_mean_lost")), lost);
        let causes =
            losses.iter().filter(|row| (row.text("side"), row.text("piece")) == (side, piece));
        assert_equal(sum(causes, "mean_lost"), lost);
    }
}

#[test]
fn charlies_accusations_are_counted_once_by_card_and_once_by_order() {
    let desk = Desk::new();
    desk.ok("simulate charlie -p textbook -n 200 --out r");
    let (by_card, by_order) = (desk.csv("r/accusations.csv"), desk.csv("r/accusers.csv"));
    let histograms = desk.csv("r/histograms.csv");
    let counted =
        sum(histograms.iter().filter(|row| row.text("metric") == "accused_on_card"), "count");
    assert_eq!([&by_card, &by_order].map(|rows| sum(rows, "accusations")), [counted; 2]);
    // `textbook` waits until it is sure, unless the deck runs out.
    assert!(by_order[0].number("right_rate") > 0.95);
}
