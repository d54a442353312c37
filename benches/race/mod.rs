//! Runs contenders under criterion, and then prints each one's speed as a ratio to the plain loop's.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use oddsmith::games::choppa::Choppa;
use oddsmith::{Plugin, Summary};

use crate::plain_loop;

pub const SEED: u64 = 1;
pub const CHOPPA_GAMES: u64 = 200_000;
const ROUNDS: usize = 15;

/// Does some work, and says how much.
pub type Contender = Box<dyn Fn() -> u64>;

pub fn total(summary: &Summary, metric: &str) -> u64 {
    summary
        .histogram(metric, None)
        .unwrap()
        .iter()
        .map(|&(value, games)| value as u64 * games)
        .sum()
}

/// A benchmark of a wrong game would mean nothing.
pub fn check_textbook(win_rate: f64) {
    // On Normal, from ten million games of two independent programs.
    const KNOWN: f64 = 0.25415;
    let error = (KNOWN * (1.0 - KNOWN) / CHOPPA_GAMES as f64).sqrt();
    assert!((win_rate - KNOWN).abs() < 4.0 * error, "textbook wins {win_rate}");
}

fn plain() -> Contender {
    let rules = plain_loop::Rules::read(Choppa::RULES, "normal");
    Box::new(move || {
        let totals = black_box(plain_loop::play(&rules, SEED, CHOPPA_GAMES));
        black_box(totals.score);
        check_textbook(totals.wins as f64 / CHOPPA_GAMES as f64);
        totals.turns
    })
}

/// Of each of `pairs`, the first is also set against the second.
pub fn run(name: &str, contenders: &[(&str, Contender)], pairs: &[[&str; 2]]) {
    let baseline = ("plain loop, turns", plain());
    let contenders: Vec<_> = [&baseline].into_iter().chain(contenders).collect();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_secs(1));
    for (name, play) in &contenders {
        group.throughput(Throughput::Elements(play())).bench_function(*name, |b| b.iter(play));
    }
    group.finish();
    print_ratios(&contenders, pairs);
}

/// Contenders take turns, so that a busy spell on the machine slows them all alike.
fn print_ratios(contenders: &[&(&str, Contender)], pairs: &[[&str; 2]]) {
    let speed = |(_, play): &&(&str, Contender)| {
        let started = Instant::now();
        play() as f64 / started.elapsed().as_secs_f64()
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
        let (rate, ratio) = (median(&|r| r[index]), median(&|r| r[index] / r[0]));
        let decimals = (2.0 - ratio.log10().floor()) as usize;
        println!(
            "  {name:30} {rate:9.0} a second, {ratio:.decimals$} times the plain loop's turns"
        );
    }
    for pair @ [first, second] in pairs {
        let [a, b] = pair.map(|name| contenders.iter().position(|(own, _)| *own == name).unwrap());
        println!("  {first}: {:.2} times {second}", median(&|r| r[a] / r[b]));
    }
}
