//! Seeded mutations of every kind of input. Each is played or refused: never a panic or a hang.
//! `MUTATIONS=20` tries twenty times as many.

use std::fs;

use oddsmith::games::dice_game::DiceGame;
use oddsmith::games::{battlefield::Battlefield, charlie::Charlie, choppa::Choppa, strike::Strike};
use oddsmith::{Plugin, Simulation, SimulationBuilder, Stream};
use serde_json::Value;

use crate::support::{Desk, game_files};

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "0", "1", "2", "3", "7", "-1", "16", "30", "100", "200", "255", "256", "1e308", "nan", "0.5", "9223372036854775807",
    "true", "all", "", "\"\"", "[]", "{}", "1-6", "é", "\n", "(", "/ 0", "-", ",", "\"", "random",
];

struct Mutator(Stream);

impl Mutator {
    /// One for each seed.
    fn each(usual_count: u64) -> impl Iterator<Item = Self> {
        let times = std::env::var("MUTATIONS").map_or(1, |times| times.parse().unwrap());
        (0..usual_count * times).map(|seed| Self(Stream::new(seed)))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.pick(count as u32) as usize
    }

    fn one_of<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }

    /// A few changes to words and lines. Numbers change most, for such files are often still valid.
    fn text(&mut self, text: &str) -> String {
        let is_word = |c: &u8| c.is_ascii_alphanumeric() || *c == b'_' || *c >= 0x80;
        let text: String = text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .flat_map(|line| [line, "\n"])
            .collect();
        let pieces = text.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b));
        let mut pieces: Vec<&str> = pieces.map(|piece| str::from_utf8(piece).unwrap()).collect();
        // A file with a spoiled first line would be refused before the rest was read.
        let first_line: String =
            pieces.drain(..pieces.iter().position(|&piece| piece == "\n").unwrap()).collect();
        for _ in 0..=self.below(3) {
            let numbers: Vec<usize> =
                (0..pieces.len()).filter(|&at| pieces[at].parse::<u32>().is_ok()).collect();
            let at = self.below(pieces.len());
            match self.below(if numbers.is_empty() { 3 } else { 10 }) {
                0 => pieces[at] = self.one_of(WORDS),
                1 => pieces[at] = self.one_of(&pieces),
                2 => drop(pieces.drain(at..(at + self.below(30)).min(pieces.len() - 1))),
                3 => pieces[self.one_of(&numbers)] = self.one_of(WORDS),
                _ => pieces[self.one_of(&numbers)] = self.one_of(&WORDS[..10]),
            }
        }
        first_line + &pieces.concat()
    }

    fn bytes(&mut self, mut bytes: Vec<u8>) -> Vec<u8> {
        let at = self.below(bytes.len());
        match self.below(3) {
            0 => bytes.truncate(at),
            _ => bytes[at] ^= 1 << self.below(8),
        }
        bytes
    }

    fn expression(&mut self, depth: u8) -> String {
        let shapes = [
            "# + #",
            "# - #",
            "# * #",
            "# / #",
            "# % #",
            "(# < #)",
            "(# and #)",
            "(not #)",
            "-#",
            "min(#, #)",
            "if(#, #, #)",
            "round(#)",
            "clamp(#, #, #)",
        ];
        let leaves =
            ["squad", "ammo", "firepower", "hits_per_die", "boss", "all", "0", "1", "2.5", "1e300"];
        if depth == 0 || self.below(4) == 0 {
            return self.one_of(&leaves).into();
        }
        let mut parts = self.one_of(&shapes).split('#');
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |text, part| text + &self.expression(depth - 1) + part)
    }

    /// Changes one value somewhere inside.
    fn json(&mut self, value: &mut Value) {
        let mut inside: Vec<&mut Value> = match value {
            Value::Array(items) if !items.is_empty() && self.below(5) > 0 => {
                items.iter_mut().collect()
            }
            Value::Object(entries) => entries.values_mut().collect(),
            Value::Array(items) => return items.truncate(items.len() / 2),
            Value::String(text) => return *text = self.one_of(WORDS).into(),
            _ => return *value = self.one_of(&[0, 1, 2, 1000, u64::MAX]).into(),
        };
        if !inside.is_empty() {
            let at = self.below(inside.len());
            self.json(inside[at]);
        }
    }
}

/// Whether it was accepted and played. The message of a refusal must be printable too.
fn is_played<G: Plugin>(builder: SimulationBuilder<G>, input: &str) -> bool {
    let play = || builder.threads(1).build()?.run(1, 2).map(drop);
    let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        play().map_err(|error| error.to_string())
    }));
    played.unwrap_or_else(|_| panic!("on this input:\n{input}")).is_ok()
}

#[track_caller]
fn assert_mixed(accepted: impl Iterator<Item = bool>) {
    let accepted: Vec<bool> = accepted.collect();
    let share =
        accepted.iter().filter(|&&is_accepted| is_accepted).count() as f64 / accepted.len() as f64;
    assert!((0.05..0.95).contains(&share), "{share} were accepted, which tests too little");
}

fn rules_and_policies<G: Plugin>(quick_policy: &str) {
    assert_mixed(Mutator::each(150).map(|mut mutator| {
        let rules = mutator.text(G::RULES);
        is_played(
            Simulation::<G>::builder()
                .rules(&rules)
                .policy(mutator.one_of(&["random", quick_policy])),
            &rules,
        )
    }));
    assert_mixed(Mutator::each(100).map(|mut mutator| {
        let (_, original) = mutator.one_of(G::POLICIES);
        let policy = mutator.text(original);
        is_played(
            Simulation::<G>::builder().with_policy_text("mine", &policy).policy("random+mine"),
            &policy,
        )
    }));
}

#[test]
fn choppas_files() {
    rules_and_policies::<Choppa>("balanced");
}

#[test]
fn strikes_files() {
    rules_and_policies::<Strike>("hunter");
}

#[test]
fn charlies_files() {
    rules_and_policies::<Charlie>("reader");
}

#[test]
fn battlefields_files() {
    rules_and_policies::<Battlefield>("captain");
}

#[test]
fn dice_games() {
    let files: Vec<String> = game_files().into_values().collect();
    assert_mixed(Mutator::each(1500).map(|mut mutator| {
        let file = mutator.one_of(&files);
        let (file, builder) = (mutator.text(&file), Simulation::<DiceGame>::builder());
        is_played(
            if mutator.below(2) == 0 { builder.policy("random") } else { builder }.rules(&file),
            &file,
        )
    }));
}

#[test]
fn expressions() {
    assert_mixed(Mutator::each(400).map(|mut mutator| {
        let (when, spend) = (mutator.expression(3), mutator.expression(4));
        let policy = format!("format = 1\ngame = 'choppa'\n[[ammo]]\nwhen = '{when}'\nspend = '{spend}'\n[[ammo]]\nspend = 1");
        is_played(Simulation::<Choppa>::builder().with_policy_text("mine", &policy).policy("textbook+mine"), &policy)
    }));
}

/// The cap on processor time ends a hang.
#[track_caller]
fn is_accepted(desk: &Desk, line: &str) -> bool {
    let (status, _, error) = desk.run_limited("ulimit -t 20", line);
    assert!(status == 0 || status == 2, "{line}: {status}\n{error}");
    status == 0
}

#[test]
fn sheets() {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    let sheet = desk.read("mine/zones.csv");
    assert_mixed(Mutator::each(100).map(|mut mutator| {
        let mutated = if mutator.below(4) == 0 {
            mutator.bytes(sheet.clone().into())
        } else {
            mutator.text(&sheet).into()
        };
        desk.write("zones.csv", mutated);
        is_accepted(
            &desk,
            "simulate choppa --zones zones.csv --difficulty fubar -p random -n 5 --out r --force",
        )
    }));
}

#[test]
fn result_folders() {
    let desk = Desk::new();
    for shard in 1..=2 {
        desk.ok(&format!("sweep choppa -p textbook --vary start.ammo=1,2 -n 6 --per-game --shard {shard}/2 --out {shard}"));
    }
    assert_mixed(Mutator::each(60).flat_map(|mut mutator| {
        desk.copy_in(&desk.path("1"), "copy");
        if mutator.below(3) == 0 {
            let name = format!("copy/{}", mutator.one_of(&desk.list("1")));
            desk.write(&name, mutator.bytes(fs::read(desk.path(&name)).unwrap()));
        } else {
            desk.reseal("copy/run.json", |run| mutator.json(run));
        }
        [
            "report copy --out page.html",
            "replay copy --game-index 1",
            "merge copy 2 --out merged --force",
        ]
        .map(|line| is_accepted(&desk, line))
    }));
}
