//! The engine against a plain loop, both playing Get to da Choppa! on Normal.
//! Throughput is in turns, and the last lines give each speed as a ratio to the plain loop's.

mod plain_loop;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use oddsmith::games::choppa::Choppa;
use oddsmith::{Plugin, Simulation};

const GAMES: u64 = 200_000;
const SEED: u64 = 1;

/// `textbook` on Normal, from ten million games of two independent programs.
const TEXTBOOK_WIN_RATE: f64 = 0.25415;

/// Plays [`GAMES`] games, and gives the win rate and the number of turns.
type Contender = Box<dyn Fn() -> (f64, u64)>;

fn plain() -> Contender {
    let rules = plain_loop::Rules::read(Choppa::RULES, "normal");
    Box::new(move || {
        let totals = plain_loop::play(&rules, SEED, GAMES);
        black_box(totals.score);
        (totals.wins as f64 / GAMES as f64, totals.turns)
    })
}

fn engine(policy: &str, threads: usize) -> Contender {
    let simulation =
        Simulation::<Choppa>::builder().policy(policy).threads(threads).build().unwrap();
    Box::new(move || {
        let summary = simulation.run(SEED, GAMES).unwrap();
        let turns = summary.histogram("turns", None).unwrap();
        (summary.win_rate(0), turns.iter().map(|&(turns, games)| turns as u64 * games).sum())
    })
}

fn main() {
    let contenders = [
        ("textbook, plain loop", plain()),
        ("textbook, 1 thread", engine("textbook", 1)),
        ("textbook, 2 threads", engine("textbook", 2)),
        ("balanced, 1 thread", engine("balanced", 1)),
        ("balanced, 2 threads", engine("balanced", 2)),
    ];
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("choppa");
    group.sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_secs(1));
    for (name, play) in &contenders {
        let (win_rate, turns) = play();
        let error = (TEXTBOOK_WIN_RATE * (1.0 - TEXTBOOK_WIN_RATE) / GAMES as f64).sqrt();
        let is_right = (win_rate - TEXTBOOK_WIN_RATE).abs() < 4.0 * error;
        assert!(is_right || !name.starts_with("textbook"), "{name} wins {win_rate}");
        group.throughput(Throughput::Elements(turns)).bench_function(*name, |b| b.iter(play));
    }
    group.finish();
    print_ratios(&contenders);
}

/// Contenders take turns, so that a busy spell on the machine slows them all alike.
fn print_ratios(contenders: &[(&str, Contender)]) {
    const ROUNDS: usize = 15;
    let speed = |(_, play): &(&str, Contender)| {
        let started = Instant::now();
        play().1 as f64 / started.elapsed().as_secs_f64()
    };
    let rounds: Vec<Vec<f64>> =
        (0..ROUNDS).map(|_| contenders.iter().map(speed).collect()).collect();
    let median = |of: &dyn Fn(&Vec<f64>) -> f64| {
        let mut values: Vec<f64> = rounds.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    };
    println!("\nMedians of {ROUNDS} interleaved rounds");
    for (index, (name, _)) in contenders.iter().enumerate() {
        let (millions, ratio) = (median(&|r| r[index] / 1e6), median(&|r| r[index] / r[0]));
        println!(
            "  {name:22} {millions:6.2} million turns a second, {ratio:.2} times the plain loop"
        );
    }
}
