//! Seeded property tests of expressions and of the flags that the project parses.
//! `PROPTEST_CASES=10000 PROPTEST_RNG_SEED=2` tries more, and others.

use oddsmith::games::choppa::Choppa;
use oddsmith::{Simulation, SimulationBuilder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Desk, PROGRAM, finish};

const NUMBERS: &str = "0|1|2|3|7|-1|0.5|.5|1e-3|1e308|1e999|nan|inf|256|9223372036854775807|-0|60%";
const JUNK: &str = " |\u{a0}|\n|é|“|−|…|\"|'|\\|=|.|..|,|:|*|+|-|[|]|{|}|(|)|#|/";

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// One of the pieces between bars.
fn one_of(pieces: &'static str) -> impl Strategy<Value = String> {
    prop::sample::select(Vec::from_iter(pieces.split('|'))).prop_map(String::from)
}

/// A text that is often valid, with junk put into it one time in three.
fn spoiled(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let junk = prop_oneof![4 => one_of(JUNK), 1 => one_of(NUMBERS), 1 => "\\PC{1,3}"];
    let insertions = prop::collection::vec((any::<prop::sample::Index>(), junk), 1..4);
    (text, prop::option::weighted(0.33, insertions)).prop_map(|(text, insertions)| {
        let mut pieces: Vec<String> = text.chars().map(String::from).collect();
        for (place, junk) in insertions.unwrap_or_default() {
            pieces.insert(place.index(pieces.len() + 1), junk);
        }
        pieces.concat()
    })
}

fn joined(
    piece: impl Strategy<Value = String>,
    between: &'static str,
) -> impl Strategy<Value = String> {
    prop::collection::vec(piece, 1..4).prop_map(move |pieces| pieces.join(between))
}

fn expression() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![one_of(NUMBERS), one_of("ammo|hits_per_die|firepower|all|true")];
    leaf.prop_recursive(3, 12, 3, |inner| {
        let function = one_of("min|max|abs|floor|ceil|round|clamp|if|binary|-|not |");
        let operator = one_of("+|-|*|/|%|<|==| and | or ");
        prop_oneof![
            (function, joined(inner.clone(), ",")).prop_map(|(name, all)| format!("{name}({all})")),
            (inner.clone(), operator, inner).prop_map(|(a, operator, b)| a + &operator + &b),
        ]
    })
}

fn key() -> impl Strategy<Value = String> {
    let rolls = || one_of("*|0|1|7|2-5|5-6|0-7|6-1|\"3\"");
    let zone = one_of("*|1|9|cartel|Dead Village|\"swamp\"");
    let in_zone = prop_oneof![
        one_of("id|name|checkpoint|checkpoint.*|modifiers.combat|event.table.4|paths.2|*"),
        rolls().prop_map(|rolls| format!("contacts.{rolls}.firepower")),
        rolls().prop_map(|rolls| format!("salvage.{rolls}.ammo")),
    ];
    prop_oneof![
        (zone, in_zone).prop_map(|(zone, rest)| format!("zones.{zone}.{rest}")),
        rolls().prop_map(|rolls| format!("tables.combat.{rolls}")),
        one_of("start.ammo|start.*|turn.rerolls|scoring.kill|hurry_below|policy.risk"),
        joined(one_of("*|zones|tables|combat|start|ammo|1|stand_in|format|game"), "."),
    ]
}

fn value() -> impl Strategy<Value = String> {
    let others = one_of("true|wound|[]|{}|[1,2]|{ammo=1}|\"a,b\"|1979-05-27|");
    prop_oneof![3 => one_of("0|1|2|3"), 1 => one_of(NUMBERS), 1 => others]
}

fn assignment(
    key: impl Strategy<Value = String>,
    value: impl Strategy<Value = String>,
) -> impl Strategy<Value = String> {
    spoiled((key, value).prop_map(|(key, value)| format!("{key}={value}")))
}

fn values() -> impl Strategy<Value = String> {
    let range = (one_of(NUMBERS), one_of("0|2|3|1.5|1e3"), one_of("||:1|:0.5|:0|:-1"));
    prop_oneof![joined(value(), ","), range.prop_map(|(a, b, step)| format!("{a}..{b}{step}"))]
}

fn policy() -> impl Strategy<Value = String> {
    let name = one_of("balanced|textbook|random|keep/sneak|keep/*|move/*.toml|*|nobody|");
    let parameter = assignment(one_of(":risk|:pace|:slack"), value());
    let layer = (name, prop::option::weighted(0.3, parameter));
    spoiled(joined(layer.prop_map(|(name, set)| name + &set.unwrap_or_default()), "+"))
}

/// The scores of a few games, or else the refusal.
fn scores(builder: SimulationBuilder<Choppa>) -> Result<Vec<(i64, u64)>, String> {
    let summary = builder.build().and_then(|simulation| simulation.run(1, 4));
    Ok(summary.map_err(|error| error.to_string())?.histogram("score", None).unwrap())
}

fn spending(amount: &str) -> Result<Vec<(i64, u64)>, String> {
    let amount = serde_json::Value::from(amount);
    let text = format!("format = 1\ngame = 'choppa'\n[[ammo]]\nspend = {amount}");
    scores(Simulation::builder().with_policy_text("part", &text).policy("textbook+part"))
}

/// Whether the command works. If not, it must be refused with a message that has `place`.
#[track_caller]
fn works(desk: &Desk, line: &str, last: &str, place: &str) -> bool {
    let (status, _, error) = finish(desk.command(PROGRAM).args(line.split(' ')).arg(last));
    assert!(status == 0 || (status == 2 && error.contains(place)), "{last}: {status}\n{error}");
    status == 0
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn an_expression_is_refused_at_its_place_or_plays_as_it_does_untabled(
        amount in spoiled(expression()),
    ) {
        match spending(&amount) {
            Err(refusal) => prop_assert!(refusal.contains("part:4"), "{refusal}"),
            played => {
                let always = "active * wounded * supplies * ammo * space >= 0";
                prop_assert_eq!(played, spending(&format!("if({always}, {amount}, 0)")));
            }
        }
    }

    #[test]
    fn a_setting_is_refused_by_name_or_can_be_made(
        settings in prop::collection::vec(assignment(key(), value()), 1..3),
    ) {
        let builder = settings.iter().fold(Simulation::builder(), |all, one| all.set(one));
        if let Err(refusal) = scores(builder.policy("textbook")) {
            // A file may be left with no usual difficulty.
            let causes = ["--set", "KEY=VALUE", "leave out the `+`", "difficulty"];
            prop_assert!(causes.iter().any(|cause| refusal.contains(cause)), "{refusal}");
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_sweep_is_refused_or_its_last_variant_replays(vary in assignment(key(), values())) {
        let desk = Desk::new();
        if works(&desk, "sweep choppa -n 2 --out r", &format!("--vary={vary}"), "error") {
            // A replay makes the variant from its printed settings, and checks that it plays alike.
            let last = desk.csv("r/sweep.csv").pop().unwrap();
            let variant = format!("--variant={}", last.text("variant"));
            prop_assert!(works(&desk, "replay r --game-index 0", &variant, ""));
        }
    }

    #[test]
    fn a_target_is_refused_by_name_or_is_reported(
        game in one_of("choppa --vary start.ammo=6|battlefield --vary teams.tanks=2"),
        target in assignment(
            one_of("normal|EASY|turns|zones|seats|china|win"),
            prop_oneof![one_of(NUMBERS), one_of("even|0.5|50 %")],
        ),
    ) {
        let (desk, line) = (Desk::new(), format!("balance {game} -p textbook -n 4 --out r"));
        if works(&desk, &line, &format!("--target={target}"), "--target") {
            prop_assert!(desk.path("r/balance.csv").exists());
        }
    }

    #[test]
    fn a_policy_name_is_refused_by_name_or_plays(policy in policy()) {
        let (desk, line) = (Desk::new(), "simulate choppa --difficulty easy -n 1 --out r");
        if works(&desk, line, &format!("--policy={policy}"), "-p") {
            prop_assert!(!desk.csv("r/summary.csv").is_empty());
        }
    }
}
