//! The checks themselves, on tiny crates that break or keep each rule.

use std::collections::BTreeMap;

use super::modules::Modules;
use super::rules::{circles, games_named, printing, upward_imports};

fn faults(rule: impl Fn(&Modules) -> Vec<String>, files: &[(&str, &str)]) -> Vec<String> {
    let files: BTreeMap<_, _> =
        files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    rule(&Modules::new(&files))
}

/// The faults in a crate whose `low` folder holds `text`.
fn in_low(rule: impl Fn(&Modules) -> Vec<String>, text: &str) -> Vec<String> {
    let files = [
        ("lib.rs", "mod cli; mod games; mod low; pub use cli::Top; pub use games::chess;"),
        ("cli/mod.rs", "use crate::low::Base; pub struct Top; fn show() { println!(); }"),
        ("games/mod.rs", "pub mod chess;"),
        ("games/chess/mod.rs", "pub struct Chess;"),
        ("low/mod.rs", text),
    ];
    faults(rule, &files)
}

fn upward(modules: &Modules) -> Vec<String> {
    upward_imports(modules, &["cli", "games", "low"])
}

#[test]
fn an_upward_import_is_seen_however_it_is_written() {
    for (text, item) in [
        ("use crate::cli::Top;", "cli::Top"),
        ("use crate::{low::Base as Own, cli};", "cli"),
        ("use crate::{\n    low::{self, Base as Own},\n    cli::{Top as Other},\n};", "cli::Top"),
        ("fn f() { crate::cli::run::<u8>(); }", "cli::run"),
        ("fn f<'a>(_: &'a str) { g('\"', super::cli::Top, \"\"); }", "cli::Top"),
        ("mod inner { use super::super::cli::*; }", "cli::*"),
        ("use crate::Top;", "Top"),
        ("#[cfg(test)] use a::{b, c}; use crate::cli::Top;", "cli::Top"),
    ] {
        assert_eq!(in_low(upward, text), [format!("low/mod.rs uses {item}")], "{text}");
    }
}

#[test]
fn comments_strings_and_tests_import_nothing() {
    for text in [
        "/// [`Top`](crate::cli::Top)\n/* crate::cli::Top */",
        r##"const A: [&str; 2] = ["\" crate::cli::Top", r#"" crate::cli::Top"#];"##,
        "#[cfg(test)] mod tests { fn f() { g('}'); } use crate::cli::Top; }",
        "#[cfg(test)] mod in_a_file_of_its_own;",
    ] {
        assert_eq!(in_low(upward, text), [""; 0], "{text}");
    }
}

#[test]
fn a_game_may_be_named_in_a_doc_comment_but_not_in_code() {
    for text in ["struct ChessBoard;", "const GAME: &str = \"chess\";", "// As in chess."] {
        assert_eq!(in_low(games_named, text), ["low/mod.rs names chess"], "{text}");
    }
    assert_eq!(in_low(games_named, "/// As in chess.\nstruct Board;"), [""; 0]);
}

#[test]
fn printing_is_seen_outside_the_command_line() {
    assert_eq!(in_low(printing, "fn f() { eprintln!(); }"), ["low/mod.rs calls eprintln"]);
    assert_eq!(in_low(printing, "fn f() { io::stdout(); }"), ["low/mod.rs calls stdout"]);
    assert_eq!(in_low(printing, "#[cfg(test)] fn f() { println!(); }"), [""; 0]);
}

/// The circles in a folder with the files `a` and `b/inner`, and `own` added to its `mod.rs`.
fn circles_among(own: &str, a: &str, inner: &str) -> Vec<String> {
    let folder = format!("mod a; mod b; pub use a::A; pub(crate) use b::{{B as Renamed}}; {own}");
    let files = [
        ("lib.rs", "mod top;"),
        ("top/mod.rs", &folder),
        ("top/a.rs", a),
        ("top/b.rs", "mod inner; pub use inner::B;"),
        ("top/b/inner.rs", inner),
    ];
    faults(circles, &files)
}

#[test]
fn a_circle_is_followed_through_re_exports_and_sub_folders() {
    let found = circles_among("", "use super::Renamed;", "use crate::top::A;");
    assert_eq!(found, ["src/top/: a -> b (Renamed) -> a (A)"]);
    assert_eq!(circles_among("", "use super::Renamed;", ""), [""; 0]);
}

#[test]
fn a_folders_own_file_is_in_a_circle_only_through_its_own_code() {
    let uses_shared = "use super::Shared;";
    assert_eq!(circles_among("struct Shared;", uses_shared, ""), [""; 0]);
    assert_eq!(circles_among("use a::A;", "pub(in crate::top) struct A;", ""), [""; 0]);
    for own in ["struct Shared(A);", "struct Shared(a::A);"] {
        assert_eq!(circles_among(own, uses_shared, ""), ["src/top/: a -> mod (Shared) -> a (A)"]);
    }
    let found = circles_among("use b::B;", uses_shared, "use super::super::A;");
    assert_eq!(found, ["src/top/: a -> mod (Shared) -> b (B) -> a (A)"]);
}
