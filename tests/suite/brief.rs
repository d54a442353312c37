//! `report --brief`.

use crate::support::Desk;

const MAX_BYTES: usize = 150_000;

#[test]
fn it_has_the_title_the_notes_the_cards_or_map_and_three_things_to_know() {
    let desk = Desk::new();
    desk.write("special.toml", include_str!("../../rules/choppa-special.toml"));
    desk.write("notes.txt", "Play <i>twice</i>.\n\nThen tell me.");
    for (run, drawn) in [
        ("choppa --rules special.toml -p casual -p balanced", "Damp powder"),
        ("strike -p hunter", "Choppers lost"),
        ("charlie", "ccusation"),
        ("battlefield", "Who holds each flag"),
    ] {
        desk.ok(&format!("simulate {run} -n 2000 --out r --force"));
        desk.ok("report r --brief --title <b>Mine --notes notes.txt --force");
        let page = desk.read("r/brief.html");
        for part in [
            "<h1>&lt;b&gt;Mine</h1>",
            "Play &lt;i&gt;twice",
            "How often it is won",
            "Stand-in data",
            drawn,
        ] {
            assert!(page.contains(part), "{run} lacks {part}");
        }
        assert_eq!(
            page.split("<ol>")
                .nth(1)
                .unwrap()
                .split("</ol>")
                .next()
                .unwrap()
                .matches("<li>")
                .count(),
            3,
            "{run}"
        );
        assert!(page.len() < MAX_BYTES && !page.contains("<script"), "{run}");
    }
}

#[test]
fn what_would_not_fit_is_refused_and_no_input_is_replaced() {
    let desk = Desk::new();
    desk.ok("simulate choppa -n 50 --out r");
    desk.write("long.txt", "word ".repeat(1000));
    desk.write("notes.txt", "mine");
    desk.refuses("report r --brief --notes long.txt", &["--notes", "1,500"]);
    desk.refuses("report r --title Mine", &["--brief"]);
    desk.refuses("report r --brief --notes notes.txt --out notes.txt --force", &["notes.txt"]);
}
