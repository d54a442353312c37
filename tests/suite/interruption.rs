//! Signals, a full disk, a second run and a closed pipe lose nothing.

use std::process::{Child, Output};
use std::time::Duration;

use crate::support::{Desk, PROGRAM};

const RUN: &str =
    "compare choppa -p textbook -p balanced --difficulty easy,hard -n 40k --per-game --threads 1";

fn start(desk: &Desk, line: &str) -> Child {
    desk.command(PROGRAM).args(line.split_whitespace()).spawn().unwrap()
}

fn wait_until(run: &mut Child, is_ready: impl Fn() -> bool) {
    while !is_ready() {
        assert!(run.try_wait().unwrap().is_none(), "the run ended too soon");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn has_written(desk: &Desk, bytes: u64) -> bool {
    desk.path("r/games.csv.unfinished").metadata().is_ok_and(|file| file.len() > bytes)
}

fn signal(desk: &Desk, run: Child, name: &str) -> Output {
    let sent = desk.command("sh").args(["-c", &format!("kill -{name} {}", run.id())]).status();
    assert!(sent.unwrap().success());
    run.wait_with_output().unwrap()
}

#[test]
fn after_signals_kills_and_a_full_disk_a_run_ends_with_the_same_bytes() {
    let desk = Desk::new();
    desk.ok(&format!("{RUN} --out unbroken"));
    desk.ok("simulate choppa -n 10 --out r");
    let (earlier, resume) = (desk.tables("r"), format!("{RUN} --out r --resume"));

    let (status, _, error) = desk.run_limited("ulimit -f 500", &format!("{RUN} --out r --force"));
    assert!(status == 1 && error.contains("cannot write") && error.contains("--resume"), "{error}");
    for (name, bytes) in
        [("INT", 800_000), ("KILL", 1_600_000), ("TERM", 2_400_000), ("KILL", 4_000_000)]
    {
        let mut run = start(&desk, &resume);
        wait_until(&mut run, || has_written(&desk, bytes));
        let Output { status, stderr, .. } = signal(&desk, run, name);
        if name != "KILL" {
            assert_eq!(status.code(), Some(130));
            assert!(String::from_utf8(stderr).unwrap().contains(&resume));
        }
        assert!(desk.tables("r") == earlier);
    }
    desk.refuses(&format!("{RUN} --out r"), &["unfinished", "--resume"]);
    desk.refuses(&format!("{resume} --seed 2"), &["a different run, unfinished"]);

    let (_, _, remark) = desk.run(&resume);
    assert!(remark.contains(" games in ") && !remark.contains("160,000 games"), "{remark}");
    desk.assert_same_tables("unbroken", "r");
    assert_eq!(desk.list("unbroken"), desk.list("r"));
    desk.ok(&resume);
    desk.assert_same_tables("unbroken", "r");
}

#[test]
fn a_full_disk_at_the_very_end_leaves_the_earlier_result_whole() {
    let (desk, run) = (Desk::new(), "simulate choppa -n 500");
    desk.ok("simulate choppa -n 10 --out r");
    let earlier = desk.tables("r");
    // There is room for the checkpoint and the tables, but not for the page.
    let (status, _, error) = desk.run_limited("ulimit -f 100", &format!("{run} --out r --force"));
    assert!(status == 1 && error.contains("report.html"), "{error}");
    assert!(desk.tables("r") == earlier);
    desk.ok(&format!("{run} --out r --resume"));
    desk.ok(&format!("{run} --out unbroken"));
    desk.assert_same_tables("unbroken", "r");
}

#[test]
fn a_second_run_is_kept_out_and_a_damaged_checkpoint_is_refused() {
    let (desk, endless) = (Desk::new(), "simulate choppa -n 1e12 --threads 1 --out r");
    let mut run = start(&desk, endless);
    wait_until(&mut run, || desk.path("r/checkpoint.bin").exists());
    let (status, _, error) = desk.run("simulate choppa -n 10 --out r --force");
    signal(&desk, run, "KILL");
    assert!(status == 2 && error.contains("another run is writing to r"), "{error}");

    desk.write(
        "r/checkpoint.bin",
        desk.read("r/checkpoint.bin").replace("\"draws\":0", "\"draws\":1"),
    );
    desk.refuses(&format!("{endless} --resume"), &["checkpoint.bin is damaged", "--force"]);
    desk.ok("simulate choppa -n 10 --out r --force");
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_results_written() {
    let desk = Desk::new();
    for line in [
        "simulate choppa -n 100 --json --out r",
        "replay r --game-index 0 --difficulty easy",
        "list choppa",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            desk.command(PROGRAM).args(line.split_whitespace()).stdout(writer).output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8(output.stderr).unwrap().contains("error"),
            "{line}"
        );
    }
}

/// Unchecked, this one game would take hours.
#[test]
fn a_signal_ends_a_run_in_the_middle_of_a_slow_game() {
    let desk = Desk::new();
    let mut run = start(&desk, "simulate strike -p mcts:sims=10M -n 1 --out r");
    wait_until(&mut run, || desk.path("r/checkpoint.bin").exists());
    assert_eq!(signal(&desk, run, "TERM").status.code(), Some(130));
}
