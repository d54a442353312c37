//! `report.html`.

use oddsmith::Plugin;
use oddsmith::games::choppa::Choppa;

use crate::support::{Desk, finish};

const HOSTILE: &str = "<script>alert(1)</script>&";

/// Results of each kind, in folders named after their commands.
fn desk_with_results() -> Desk {
    let desk = Desk::new();
    desk.write(
        "rules.toml",
        Choppa::RULES.replace("easy =", &format!("'{HOSTILE}' =")).replace("Gunmen", HOSTILE),
    );
    desk.ok("simulate choppa --rules rules.toml -n 2000 --out simulate");
    desk.ok("compare battlefield -p textbook -p rusher -p random -n 50 --out compare");
    desk.ok("sweep choppa --vary start.ammo=0..4 --vary turn.rerolls=1..3 -n 200 --out sweep");
    desk.ok("balance choppa --target normal=0.8 --vary start.active=5..12 -n 2000 --out balance");
    desk
}

#[test]
fn a_page_opens_with_the_finding_and_has_every_part() {
    let desk = desk_with_results();
    for (folder, parts) in [
        (
            "simulate",
            &["<h1>The policy balanced wins", "Win rates", "Victory levels", "Histograms", "Zones"]
                [..],
        ),
        ("compare", &["<h1>Verdict", "Elo ratings", "Share of each row against each column"]),
        ("sweep", &["<h1>Unchanged, balanced on normal wins", "Rows are start.ammo"]),
        ("balance", &["Before and after the edits", "start, active"]),
    ] {
        let page = desk.read(&format!("{folder}/report.html"));
        for part in
            parts.iter().chain(&["<svg", "Stand-in data", &*format!("<code>oddsmith {folder} ")])
        {
            assert!(page.contains(part), "{folder} lacks {part}");
        }
        for foreign in ["<script", "http:", "https:", "src=", "url("] {
            assert!(!page.contains(foreign), "{folder} has {foreign}");
        }
    }
    assert!(
        desk.read("simulate/report.html").contains("&lt;script&gt;alert(1)&lt;/script&gt;&amp;")
    );
}

#[test]
fn the_command_on_a_page_gives_the_same_result() {
    let desk = Desk::new();
    desk.ok("sweep choppa -p textbook --set start.ammo=2 --route cartel,swamp --vary turn.dice=8,9 --seed 4 -n 100 --out r");
    let page = desk.read("r/report.html");
    let (command, _) = page.split_once("<code>oddsmith ").unwrap().1.split_once("</code>").unwrap();
    desk.ok(&format!("{command} --out again"));
    desk.assert_same_tables("r", "again");
}

#[test]
fn report_remakes_a_page_joins_several_and_replaces_no_other_file() {
    let desk = Desk::new();
    desk.ok("simulate choppa -n 100 --out a");
    desk.ok("compare choppa -p textbook -p random -n 100 --out b");
    let page = desk.read("a/report.html");
    std::fs::remove_file(desk.path("a/report.html")).unwrap();
    desk.ok("report a");
    assert_eq!(desk.read("a/report.html"), page);
    desk.ok("report a b --out both.html");
    assert!(
        ["2 results", "What differs", "Comparison"]
            .iter()
            .all(|part| desk.read("both.html").contains(part))
    );

    desk.write("mine.html", "mine");
    desk.refuses("report a --out mine.html", &["--force"]);
    desk.refuses("report a b --out a", &["--force"]);
    desk.refuses("report nowhere", &["holds no finished result"]);
    desk.write("a/summary.csv", desk.read("a/summary.csv").replace("100", "999"));
    desk.refuses("report a", &["summary.csv is damaged"]);
}

#[test]
fn no_control_code_reaches_the_terminal_or_the_page() {
    let desk = Desk::new();
    desk.write("red\u{1b}[31m.toml", "format = 1\ngame = 'choppa'\n[[heal]]\nmembers = 1");
    let out = desk.ok("simulate choppa -p textbook+red\u{1b}[31m -n 10 --out r");
    let (_, _, error) = desk.run("simulate choppa -p blue\u{1b}[34m");
    for text in [out, error, desk.read("r/report.html")] {
        assert!(text.contains("[3") && !text.contains('\u{1b}'), "{text}");
    }
}

/// Shows a page in a frame as wide as a screen, and reports on its layout.
const PROBE: &str = r#"<body><iframe src="PAGE" width="WIDTH" height="900" onload="
    const page = this.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
    all('details').forEach((details) => details.open = true);
    const box = (element) => element.getBoundingClientRect();
    const labels = all('svg text').filter((text) => text.textContent.trim());
    document.body.textContent = JSON.stringify({
        charts: all('svg').length,
        scripts: all('script').length,
        overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
        smallest: Math.min(...labels.map((text) => box(text).height)),
        clipped: labels.filter((text) => box(text).left < box(text.ownerSVGElement).left - 1
            || box(text).right > box(text.ownerSVGElement).right + 1).map((text) => text.textContent),
    });
"></iframe></body>"#;

#[cfg(unix)]
#[test]
#[ignore = "needs Chromium, on the path or named by CHROMIUM; .ci/run runs it"]
fn in_a_browser_the_page_fits_a_phone_and_a_desktop() {
    use std::os::unix::fs::MetadataExt;

    let desk = desk_with_results();
    desk.ok("report simulate compare sweep balance --out all.html");
    let is_root = desk.path("all.html").metadata().unwrap().uid() == 0;
    desk.ok("simulate strike -p hunter -n 50 --out board");
    desk.ok("simulate battlefield -n 50 --out map");
    desk.ok("report map --brief");
    let pages = [
        "all.html",
        "simulate/report.html",
        "sweep/report.html",
        "board/report.html",
        "map/brief.html",
    ];
    for (page, width) in pages.iter().flat_map(|page| [(page, "375"), (page, "1280")]) {
        desk.write("probe.html", PROBE.replace("PAGE", page).replace("WIDTH", width));
        let mut browser = desk.command(&std::env::var("CHROMIUM").unwrap_or("chromium".into()));
        browser
            .args([
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-sync",
            ])
            .args(["--disable-background-networking", "--disable-component-update"])
            .args(["--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=profile"])
            .args(["--allow-file-access-from-files", "--dump-dom"])
            .args(is_root.then_some("--no-sandbox"))
            .arg(desk.path("probe.html"));
        let (_, shown, error) = finish(&mut browser);
        let found = shown
            .split_once("<body>")
            .and_then(|(_, rest)| rest.split_once("</body>"))
            .expect(&error)
            .0;
        let found: serde_json::Value = serde_json::from_str(found).expect(found);
        assert!(found["charts"].as_u64().unwrap() > 1, "{page}: {found}");
        assert!(found["smallest"].as_f64().unwrap() >= 11.0, "{page}: {found}");
        assert_eq!(
            format!("{} {} {}", found["scripts"], found["overflow"], found["clipped"]),
            "0 0 []",
            "{page} at {width}"
        );
    }
}
