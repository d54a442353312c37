//! The commands that the README and the docs show are run, with fewer games, and their links are followed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Desk, PROGRAM, PROJECT, finish};

const TAKE_GAMES: [&str; 9] =
    ["simulate", "compare", "sweep", "balance", "diff", "solve", "advise", "review", "bench"];

fn pages() -> Vec<PathBuf> {
    let folders =
        ["", "docs", "docs/games", "results"].map(|folder| Path::new(PROJECT).join(folder));
    let paths = folders.iter().flat_map(|folder| {
        folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path())
    });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// A line as the tests' own builds run it; `None` for one that builds, installs, serves or needs a cluster.
fn runnable(line: &str) -> Option<String> {
    let line = line.split(" #").next()?;
    let (program, rest) = match line.split_once(" -- ") {
        Some(("cargo run --release", rest)) => (PathBuf::from(PROGRAM), rest),
        Some((cargo, rest)) => {
            let example = cargo.strip_prefix("cargo run --release --example ")?;
            (Path::new(PROGRAM).with_file_name("examples").join(example), rest)
        }
        None => (PROGRAM.into(), line.strip_prefix("oddsmith ")?),
    };
    let mut words: Vec<&str> = rest.split_whitespace().collect();
    if words[0] == "studio" {
        return None;
    }
    let games = if rest.contains("mcts") || rest.contains("careful") || rest.contains("yacht") {
        "2"
    } else {
        "60"
    };
    for (flag, instead) in [("-n", &[][..]), ("--time", &["--steps", "1"])] {
        if let Some(at) = words.iter().position(|word| *word == flag) {
            words.splice(at..at + 2, instead.iter().copied());
        }
    }
    if TAKE_GAMES.contains(&words[0]) && !words.contains(&"--seat") {
        words.extend(["-n", games]);
    }
    Some(format!("'{}' {}", program.display(), words.join(" ")))
}

#[test]
fn the_commands_in_the_manual_work() {
    let mut commands = 0;
    for page in pages() {
        let (desk, text) = (Desk::new(), fs::read_to_string(&page).unwrap().replace("\\\n", ""));
        desk.copy_in(&Path::new(PROJECT).join("rules"), "rules");
        desk.copy_in(&Path::new(PROJECT).join("examples/games"), "examples/games");
        for block in text.split("```").skip(1).step_by(2) {
            if let Some(policy) = block.strip_prefix("toml\n") {
                desk.write("mine.toml", policy);
            }
            for line in block.strip_prefix("sh\n").unwrap_or_default().lines().filter_map(runnable)
            {
                let (status, _, error) = finish(desk.command("sh").args(["-c", &line]));
                assert_eq!(status, 0, "{}: {line}\n{error}", page.display());
                commands += 1;
            }
        }
    }
    assert!(commands > 40);
}

#[test]
fn its_links_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split_once(')').unwrap().0)
            .filter(|link| !link.starts_with("http"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            let slug = |heading: &str| {
                heading
                    .trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(['`', ',', ':', '!', '?'], "")
                    .replace(' ', "-")
            };
            let has_anchor = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && slug(line) == anchor)
            };
            assert!(anchor.is_empty() || has_anchor(), "{}: {link}", page.display());
        }
    }
}
