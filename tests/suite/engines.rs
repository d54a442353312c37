//! `--engine`: lanes and the scalar rules give the same files.

use oddsmith::games::choppa::Choppa;
use oddsmith::games::strike::Strike;
use oddsmith::{Engine, Simulation};

use crate::support::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("special.toml", include_str!("../../rules/choppa-special.toml"));
    desk
}

#[test]
fn every_command_writes_the_same_bytes_with_either_engine() {
    for run in [
        "simulate choppa -p balanced -p casual -n 2003 --per-game",
        "simulate choppa --rules special.toml --difficulty hard -n 2003 --per-game",
        "compare choppa -p textbook -p balanced+keep/* -p random -n 700",
        "sweep choppa --vary start.ammo=1..9 --vary start.supplies=1..8 -n 300",
        "balance choppa --target normal=0.8 --only tables --options 1 -n 2000",
    ] {
        let desk = desk();
        desk.ok(&format!("{run} --engine scalar --threads 2 --out scalar"));
        desk.ok(&format!("{run} --engine lanes --threads 3 --out lanes"));
        desk.assert_same_tables("scalar", "lanes");
    }
}

#[test]
fn tuning_finds_the_same_policy_with_either_engine() {
    let (desk, run) = (desk(), "solve choppa --method tune -p balanced --steps 2 -n 500");
    let [scalar, lanes] = ["scalar", "lanes"].map(|engine| {
        desk.ok(&format!("{run} --engine {engine} --out {engine}"));
        desk.read(&format!("{engine}/policy.toml"))
    });
    assert_eq!(scalar, lanes);
}

#[test]
fn the_engine_is_no_part_of_a_run() {
    let (desk, run) = (desk(), "simulate choppa --difficulty fubar --per-game");
    desk.ok(&format!("{run} -n 1500 --out whole"));
    desk.ok(&format!("{run} -n 1500 --shard 1/2 --engine scalar --out 1"));
    desk.ok(&format!("{run} -n 1500 --shard 2/2 --engine lanes --out 2"));
    desk.ok("merge 1 2 --out merged");
    desk.assert_same_tables("whole", "merged");

    desk.ok(&format!("{run} -n 700 --engine lanes --out extended"));
    desk.ok(&format!("{run} -n 1500 --engine scalar --out extended --resume"));
    desk.assert_same_tables("whole", "extended");
}

#[test]
fn lanes_refuse_what_they_cannot_play_and_auto_plays_it() {
    for (run, reason) in [
        ("simulate strike -n 2", "this game has no lanes"),
        ("simulate choppa --difficulty easy -p expert -n 2", "only policy files"),
        ("compare choppa -p balanced -p mcts:sims=2 -n 2", "only policy files"),
    ] {
        let desk = desk();
        desk.refuses(&format!("{run} --engine lanes --out r"), &["--engine lanes", reason]);
        assert!(!desk.path("r").exists());
        desk.ok(&format!("{run} --engine auto --out r"));
    }
}

#[test]
fn bench_says_which_engine_ran_and_why() {
    let engine_of = |flags: &str| {
        let desk = desk();
        desk.ok(&format!("bench {flags} -n 100 --threads 1 --out b"));
        desk.csv("b/bench.csv")[0].text("engine").to_owned()
    };
    assert!(engine_of("choppa -p textbook --engine lanes").starts_with("lanes: "));
    assert_eq!(engine_of("choppa -p textbook --engine scalar"), "scalar: as asked");
    assert_eq!(engine_of("battlefield -p textbook"), "scalar: this game has no lanes");
}

#[test]
fn a_simulation_takes_an_engine() {
    let [scalar, lanes] = [Engine::Scalar, Engine::Lanes].map(|engine| {
        let simulation = Simulation::<Choppa>::builder().engine(engine).build().unwrap();
        simulation.run(3, 500).unwrap().histogram("score", None).unwrap()
    });
    assert_eq!(scalar, lanes);
    let error = Simulation::<Strike>::builder().engine(Engine::Lanes).build().err().unwrap();
    assert!(error.to_string().contains("this game has no lanes"), "{error}");
}
