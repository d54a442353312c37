//! What policy files mean, and policies written in Rust.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oddsmith::games::choppa::{Choice, Choppa, Decision, face};
use oddsmith::{Ask, Game, Hand, Policy, Result, Simulation, SimulationBuilder};

use crate::support::Reference;

/// The histogram of scores, which differs as soon as play does.
fn play(builder: SimulationBuilder<Choppa>) -> Vec<(i64, u64)> {
    builder.build().unwrap().run(3, 3000).unwrap().histogram("score", None).unwrap()
}

fn with_part(spec: &str, rules: &str) -> Vec<(i64, u64)> {
    let text = format!("format = 1\ngame = 'choppa'\n{rules}");
    play(Simulation::builder().with_policy_text("part", &text).policy(spec))
}

fn over_textbook(rules: &str) -> Vec<(i64, u64)> {
    with_part("textbook+part", rules)
}

#[test]
fn a_later_layer_replaces_only_the_decisions_that_it_has_rules_for() {
    let named = |spec| play(Simulation::builder().policy(spec));
    assert_eq!(named("balanced+textbook"), named("textbook"));
    assert_eq!(
        named("balanced+keep/sneak+move/dash+keep/rush"),
        named("balanced+keep/rush+move/dash")
    );
    assert_ne!(named("balanced+keep/rush"), named("textbook+keep/rush"));
}

#[test]
fn parameters_and_definitions_stand_for_their_values() {
    let rules = "[parameters]\nspare = 9\n[definitions]\nfree = 'supplies - spare'\n[[heal]]\nmembers = 'free'";
    assert_eq!(
        with_part("textbook+part:spare=2", rules),
        over_textbook("[[heal]]\nmembers = 'supplies - 2'")
    );
    assert_ne!(with_part("textbook+part:spare=2", rules), over_textbook(rules));
}

#[test]
fn amounts_round_down_and_stop_at_what_there_is() {
    let heal = |members: &str| over_textbook(&format!("[[heal]]\nmembers = '{members}'"));
    assert_eq!(heal("1.9"), heal("1"));
    assert_eq!(heal("-3"), heal("0"));
    assert_eq!(heal("all"), heal("min(wounded, supplies)"));
    assert_eq!(heal("1000 * wounded"), heal("all"));
    assert_ne!(heal("1"), heal("all"));
}

#[test]
fn a_rule_with_no_option_left_hands_on_to_the_next() {
    let fallback = "[[march]]\nprefer = 'steps'";
    assert_eq!(
        over_textbook(&format!("[[march]]\nonly = 'steps > 99'\n{fallback}")),
        over_textbook(fallback)
    );
    let filtered = format!("[[march]]\nonly = 'lands_dense'\n{fallback}");
    assert_eq!(
        over_textbook(&filtered),
        over_textbook("[[march]]\nprefer = 'if(lands_dense, 99, steps)'")
    );
}

#[test]
fn ties_go_to_the_first_option_unless_they_are_to_be_random() {
    assert_eq!(
        over_textbook("[[march]]\nprefer = 0"),
        play(Simulation::builder().policy("textbook"))
    );
    let rate = |rule: &str| {
        let text = format!("format = 1\ngame = 'choppa'\n[[march]]\n{rule}");
        let builder = Simulation::<Choppa>::builder().with_policy_text("part", &text);
        builder.policy("textbook+part").build().unwrap().run(3, 100_000).unwrap().win_rate(0)
    };
    let evenly = Reference { games: 100_000.0, rounding: 0.0 };
    evenly.check_rate(
        "ties",
        rate("prefer = 0\nties = 'random'"),
        100_000,
        rate("choose = 'random'"),
    );
}

#[test]
fn rules_too_large_for_a_table_give_the_same_play() {
    // Multiplying by 0 changes no value, but makes the rule read too many variables to tabulate.
    let nothing = "0 * (active * wounded * supplies * ammo * space * command_dice)";
    let rules = |extra: &str| {
        format!(
            "[[march]]\nwhen = 'squad + {extra} < 6'\nprefer = 'steps'\n\
             [[march]]\nprefer = 'lands_dense - min(steps, ammo) / 3 + {extra}'\n\
             [[ammo]]\nspend = 'firepower / max(hits_per_die, 0.5) - combat_dice + {extra}'"
        )
    };
    assert_eq!(over_textbook(&rules(nothing)), over_textbook(&rules("0")));
}

/// `textbook`'s way of keeping dice.
#[derive(Clone)]
struct KeepInRust;

impl Policy<Choppa> for KeepInRust {
    fn decides(&self, decision: Decision) -> bool {
        decision == Decision::Keep
    }

    fn choose(&mut self, ask: Ask<'_, Choppa>) -> Result<Choice> {
        let hand = ask.view.hand();
        Ok(Choice::Keep(hand.without(face::CONTACT).without(face::SALVAGE).without(face::ENGAGE)))
    }
}

#[test]
fn a_part_in_rust_plays_as_the_same_part_in_a_file() {
    let in_rust =
        Simulation::builder().with_policy("mine", KeepInRust).policy("textbook+keep/rush+mine");
    assert_eq!(play(in_rust), play(Simulation::builder().policy("textbook")));
}

#[derive(Clone)]
struct Cheat;

impl Policy<Choppa> for Cheat {
    fn choose(&mut self, _: Ask<'_, Choppa>) -> Result<Choice> {
        Ok(Choice::Keep(Hand::of(10, face::COMMAND)))
    }
}

#[test]
fn an_illegal_choice_stops_the_run() {
    let simulation =
        Simulation::builder().with_policy("cheat", Cheat).policy("cheat").build().unwrap();
    assert!(simulation.run(1, 10).err().unwrap().to_string().contains("not legal"));
}

/// In the first zone it plays on in private to guess the second, and remembers the guess.
#[derive(Clone, Default)]
struct DeckReader {
    guess: Option<String>,
    has_checked: bool,
    /// Wrong guesses, and right ones.
    counts: Arc<[AtomicU64; 2]>,
}

impl Policy<Choppa> for DeckReader {
    fn decides(&self, decision: Decision) -> bool {
        decision == Decision::Keep
    }

    fn choose(&mut self, ask: Ask<'_, Choppa>) -> Result<Choice> {
        let (game, is_in_first_zone) = (ask.game, ask.game.zones_left(ask.view) == 4);
        if is_in_first_zone && self.guess.is_none() {
            self.guess =
                Some(foresee_next_zone(game, game.imagine(ask.view, ask.stream), ask.stream));
        } else if !is_in_first_zone && !std::mem::replace(&mut self.has_checked, true) {
            let is_right = self.guess.as_deref() == Some(game.zone_id(ask.view));
            self.counts[usize::from(is_right)].fetch_add(1, Relaxed);
        }
        Ok(ask.choices[0])
    }
}

fn foresee_next_zone(
    game: &Choppa,
    mut p: <Choppa as Game>::State,
    stream: &mut oddsmith::Stream,
) -> String {
    use oddsmith::{Answer, Node, step};
    let (start, mut answer, mut choices) = (p, None, Vec::new());
    loop {
        answer = match step(game, &mut p, &mut 0, answer, |_, _| {}) {
            Node::Decision(..) if game.zones_left(&p) == 3 => return game.zone_id(&p).into(),
            Node::Decision(_, decision) => {
                game.list_choices(&p, decision, &mut choices);
                Some(Answer::Choice(choices[0]))
            }
            Node::Chance(chance) => Some(Answer::Luck(chance.sample(stream))),
            Node::Over(_) => {
                p = start;
                None
            }
        };
    }
}

#[test]
fn a_policy_remembers_for_one_game_and_cannot_read_the_deck() {
    let reader = DeckReader::default();
    let builder =
        Simulation::builder().with_policy("reader", reader.clone()).policy("balanced+reader");
    builder.build().unwrap().run(1, 10_000).unwrap();
    let [wrong, right] = [0, 1].map(|index| reader.counts[index].load(Relaxed));
    assert!(wrong + right > 9000, "each game begins with a fresh memory");
    Reference::EXACT.check_rate(
        "guesses",
        right as f64 / (wrong + right) as f64,
        wrong + right,
        1.0 / 7.0,
    );
}
