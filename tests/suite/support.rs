//! An empty folder to run the program in, and checks on what is measured.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use oddsmith::{Game, Plugin, Simulation, Summary, check_conformance};
use tempfile::TempDir;

/// A correct result strays further than this about once in 16,000 tries.
const MAX_STANDARD_ERRORS: f64 = 4.0;

/// Luck alone gives a lead of this many standard errors about once in 700 tries.
pub const MIN_EVIDENCE: f64 = 3.0;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_oddsmith");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

const GAME_FOLDERS: [&str; 2] = ["examples/games", "tests/fixtures/games"];

/// The name and the text of each example of a game file, and of those of the tests.
pub fn game_files() -> BTreeMap<String, String> {
    let entries =
        GAME_FOLDERS.iter().flat_map(|folder| Path::new(PROJECT).join(folder).read_dir().unwrap());
    let read = |path: PathBuf| {
        (path.file_stem().unwrap().display().to_string(), fs::read_to_string(&path).unwrap())
    };
    entries.map(|entry| read(entry.unwrap().path())).collect()
}

pub struct Desk(TempDir);

/// One row of a CSV file, by column.
pub struct Record(BTreeMap<String, String>);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the shipped miniatures in it, as `GAME.toml`.
    pub fn with_miniatures() -> Self {
        let desk = Self::new();
        desk.write("choppa.toml", include_str!("../../rules/choppa-mini.toml"));
        desk.write("strike.toml", include_str!("../../rules/strike-mini.toml"));
        desk.write("battlefield.toml", include_str!("../../rules/battlefield-mini.toml"));
        desk
    }

    /// With the examples of game files in it, and those of the tests.
    pub fn with_game_files() -> Self {
        let desk = Self::new();
        GAME_FOLDERS.iter().for_each(|folder| desk.copy_in(&Path::new(PROJECT).join(folder), "."));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies a file or a folder.
    pub fn copy_in(&self, from: &Path, name: &str) {
        let Ok(entries) = from.read_dir() else { return self.write(name, fs::read(from).unwrap()) };
        for entry in entries.map(Result::unwrap) {
            self.copy_in(&entry.path(), &format!("{name}/{}", entry.file_name().display()));
        }
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Edits a stored record and mends its checksum, as if another program had written it.
    pub fn reseal(&self, name: &str, edit: impl FnOnce(&mut serde_json::Value)) {
        let mut record: serde_json::Value = serde_json::from_str(&self.read(name)).unwrap();
        record.as_object_mut().unwrap().shift_remove("checksum");
        edit(&mut record);
        record["checksum"] = blake3::hash(record.to_string().as_bytes()).to_string().into();
        self.write(name, record.to_string());
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn csv(&self, name: &str) -> Vec<Record> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.deserialize().map(|row| Record(row.unwrap())).collect()
    }

    /// The names and contents of a result's CSV files.
    pub fn tables(&self, folder: &str) -> BTreeMap<String, String> {
        let names = self.list(folder).into_iter().filter(|name| name.ends_with(".csv"));
        names.map(|name| (name.clone(), self.read(&format!("{folder}/{name}")))).collect()
    }

    #[track_caller]
    pub fn assert_same_tables(&self, first: &str, second: &str) {
        let (ours, theirs) = (self.tables(first), self.tables(second));
        assert!(ours.contains_key("summary.csv"));
        assert_eq!(Vec::from_iter(ours.keys()), Vec::from_iter(theirs.keys()));
        for (name, text) in ours {
            assert!(text == theirs[&name], "{name} differs between {first} and {second}");
        }
    }

    /// Any program, to be run here with its output piped.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// The exit status, standard output and standard error of these arguments.
    pub fn run(&self, line: &str) -> (i32, String, String) {
        finish(self.command(PROGRAM).args(line.split_whitespace()))
    }

    /// As [`Desk::run`], for arguments that have spaces in them.
    pub fn run_words(&self, words: &[&str]) -> (i32, String, String) {
        finish(self.command(PROGRAM).args(words))
    }

    /// Runs a line that the program printed or recorded, in a shell.
    #[track_caller]
    pub fn shell(&self, line: &str) {
        let script = format!("oddsmith() {{ \"$0\" \"$@\"; }}; {line}");
        let (status, _, error) = finish(self.command("sh").args(["-c", &script, PROGRAM]));
        assert_eq!(status, 0, "{line}\n{error}");
    }

    /// Every file under a folder, with its bytes.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path(folder)).into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| (file.path().into(), fs::read(file.path()).unwrap())).collect()
    }

    /// As [`Desk::run`], after a shell's `ulimit` commands.
    pub fn run_limited(&self, limits: &str, line: &str) -> (i32, String, String) {
        let script = format!("trap '' XFSZ; {limits}; exec \"$@\"");
        finish(
            self.command("sh").args(["-c", &script, "sh", PROGRAM]).args(line.split_whitespace()),
        )
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let (status, out, error) = self.run(line);
        assert_eq!(status, 0, "{line}\n{error}");
        out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// The input must be refused with a message that has all of `phrases`.
    #[track_caller]
    pub fn refuses(&self, line: &str, phrases: &[&str]) {
        let (status, _, error) = self.run(line);
        assert_eq!(status, 2, "{line}\n{error}");
        for phrase in phrases {
            assert!(error.contains(phrase), "{line}\nno `{phrase}` in:\n{error}");
        }
    }
}

/// The status is −1 if a signal ended it.
pub fn finish(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap_or(-1), text(output.stdout), text(output.stderr))
}

impl Record {
    #[track_caller]
    pub fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    #[track_caller]
    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap()
    }
}

/// The mean and the variance of a metric.
pub fn moments(summary: &Summary, metric: &str) -> (f64, f64) {
    let counts = summary.histogram(metric, None).unwrap();
    let total =
        |of: &dyn Fn(f64) -> f64| counts.iter().map(|&(v, n)| of(v as f64) * n as f64).sum::<f64>();
    let mean = total(&|value| value) / total(&|_| 1.0);
    (mean, total(&|value| (value - mean).powi(2)) / total(&|_| 1.0))
}

/// A reference value with the number of games behind it, which is infinite if it is exact.
#[derive(Clone, Copy)]
pub struct Reference {
    pub games: f64,
    /// Half of the last digit that it was given with.
    pub rounding: f64,
}

impl Reference {
    pub const EXACT: Self = Self { games: f64::INFINITY, rounding: 0.0 };

    /// Against another program's win rates, to three places, and its mean turns and their deviation.
    #[track_caller]
    pub fn check_seats(
        games: u32,
        summary: &Summary,
        rates: &[f64],
        (turns, deviation): (f64, f64),
    ) {
        let (reference, played) = (
            Self { games: games.into(), rounding: 5e-4 },
            summary.levels().map(|(_, count)| count).sum(),
        );
        for (seat, &rate) in rates.iter().enumerate() {
            reference.check_rate("wins", summary.win_rate(seat), played, rate);
        }
        let (mean, variance) = moments(summary, "turns");
        reference.check_mean("turns", (mean, variance), played, turns);
        let counts = summary.histogram("turns", None).unwrap();
        let fourth = counts.iter().map(|&(v, n)| (v as f64 - mean).powi(4) * n as f64).sum::<f64>()
            / played as f64;
        let of_deviation = (fourth - variance * variance) / (4.0 * variance);
        let rounding =
            10_f64.powi(-(deviation.to_string().split('.').nth(1).unwrap().len() as i32)) / 2.0;
        Self { rounding, ..reference }.check_mean(
            "deviation",
            (variance.sqrt(), of_deviation),
            played,
            deviation,
        );
    }

    /// `found` is the mean of `games` values of this variance.
    #[track_caller]
    pub fn check_mean(self, what: &str, (found, variance): (f64, f64), games: u64, expected: f64) {
        let error = (variance * (1.0 / games as f64 + 1.0 / self.games)).sqrt();
        let tolerance = MAX_STANDARD_ERRORS * error + self.rounding;
        assert!(
            (found - expected).abs() <= tolerance,
            "{what}: {found} is not {expected} ± {tolerance}"
        );
    }

    #[track_caller]
    pub fn check_rate(self, what: &str, found: f64, games: u64, expected: f64) {
        let rate = expected.max(self.rounding);
        self.check_mean(what, (found, rate * (1.0 - rate)), games, expected);
    }
}

pub fn simulation<G: Plugin>(policy: &str, settings: &[&str]) -> Simulation<G> {
    let builder =
        settings.iter().fold(Simulation::builder(), |builder, setting| builder.set(setting));
    builder.policy(policy).build().unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub fn assert_conforms<G: Plugin>(policy: &str, settings: &[&str], games: u64) {
    check_conformance(&simulation::<G>(policy, settings), games)
        .unwrap_or_else(|error| panic!("{error}"));
}

/// The share of the wins that `policy` takes alone among `rival`s, over `games` in each seat, and
/// the games played. Each seat has a seed of its own, so the games are independent.
pub fn share_against<G: Plugin>(
    policy: &str,
    rival: &str,
    settings: &[&str],
    games: u64,
) -> (f64, f64) {
    let seats = Game::seats(simulation::<G>(rival, settings).game());
    let in_seat = |seat: usize| {
        let table: Vec<&str> =
            (0..seats).map(|other| if other == seat { policy } else { rival }).collect();
        simulation::<G>(&table.join(","), settings).run(seat as u64, games).unwrap().win_rate(seat)
    };
    let share = (0..seats).map(in_seat).sum::<f64>() / seats as f64;
    (share, seats as f64 * games as f64)
}

/// That share must be above `least` by more than chance could explain.
#[track_caller]
pub fn assert_beats<G: Plugin>(
    policy: &str,
    rival: &str,
    settings: &[&str],
    games: u64,
    least: f64,
) {
    let (share, played) = share_against::<G>(policy, rival, settings, games);
    let error = (least * (1.0 - least) / played).sqrt();
    assert!(
        share - MIN_EVIDENCE * error > least,
        "{policy} takes {share} ± {error} against {rival}"
    );
}
