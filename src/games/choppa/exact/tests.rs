//! The zones solver against the general one, on tiny rules files made at random.

use super::*;
use crate::engine::{Answer, Game, Node, Point, Stream, step};
use crate::games::choppa::learner::ChoppaLearner;
use crate::plugin::Simulation;
use crate::policy::Parameter;
use crate::solve::{General, Learner, Objective, Packer, Tuner, assert_resumes};

struct Author(Stream);

impl Author {
    fn number(&mut self, least: i32, most: i32) -> i32 {
        least + self.0.pick((most - least + 1) as u32) as i32
    }

    fn word(&mut self, words: &[&'static str]) -> &'static str {
        words[self.0.pick(words.len() as u32) as usize]
    }

    fn table(&mut self, mut row: impl FnMut(&mut Self) -> String) -> String {
        let rows: Vec<_> = ["1", "2-3", "4", "5-6"]
            .iter()
            .map(|rolls| format!("{rolls} = {}", row(self)))
            .collect();
        format!("{{ {} }}", rows.join(", "))
    }

    fn harms(&mut self) -> String {
        self.table(|this| {
            this.word(&["'none'", "'none'", "'wound'", "'kill_wounded'", "'kill_active'"]).into()
        })
    }

    fn spaces(&mut self, most: i32) -> String {
        (0..self.number(0, most)).map(|_| self.word(&["plain ", "open ", "dense "])).collect()
    }

    fn zone(&mut self, id: usize) -> String {
        let paths: Vec<_> = (0..self.number(1, 2))
            .map(|path| format!("{{ name = 'p{path}', spaces = '{}' }}", self.spaces(1)))
            .collect();
        let finds = [
            "{}",
            "{}",
            "{ supplies = 1 }",
            "{ ammo = 1 }",
            "{ wound = 1 }",
            "{ recruit = 1 }",
            "{ supplies = -1, ammo = 2, wound = 1 }",
        ];
        let enemy = |this: &mut Self| {
            let (firepower, alertness, boss) =
                (this.number(0, 3), this.number(0, 3), this.number(0, 2) == 0);
            format!(
                "{{ name = 'foe', firepower = {firepower}, alertness = {alertness}, boss = {boss} }}"
            )
        };
        let event = if self.number(0, 1) == 0 {
            format!("event = {{ name = 'e', table = {} }}", self.harms())
        } else {
            String::new()
        };
        format!(
            "[[zones]]\nid = 'z{id}'\nname = 'Z'\napproach = '{}'\npaths = [{}]\ncheckpoint = {{ supplies = {}, ammo = {} }}\n\
             modifiers = {{ combat = {}, injury = {} }}\nsalvage = {}\ncontacts = {}\n{event}\n",
            self.spaces(1),
            paths.join(", "),
            self.number(0, 1),
            self.number(0, 1),
            self.number(-1, 1),
            self.number(-1, 1),
            self.table(|this| this.word(&finds).into()),
            self.table(enemy),
        )
    }

    fn rules(&mut self, may_reroll: bool) -> String {
        let zones: String = (0..self.number(2, 3) as usize).map(|id| self.zone(id)).collect();
        format!(
            "format = 1\ngame = 'choppa'\nstart = {{ active = 2, supplies = 1, ammo = 1 }}\n\
             turn = {{ dice = {}, rerolls = {}, command_rerolls = {may_reroll} }}\n\
             limits = {{ squad = {}, supplies = {}, ammo = {}, turns = 100000 }}\n\
             difficulties.normal = {{ crash_dice = {}, zones = 2 }}\nvictory = {{ narrow = 1, clear = 2 }}\n\
             tables = {{ combat = {}, injury = {}, shortage = {}, recovery = {} }}\n\
             scoring = {{ active = 4, wounded = 2, zone = 3, kill = -1, boss_kill = 1, supplies = 1, ammo = 1 }}\n{zones}",
            self.number(2, 3),
            self.number(0, 2),
            self.number(2, 3),
            self.number(1, 2),
            self.number(1, 2),
            self.number(0, 2),
            self.table(|this| this.number(0, 2).to_string()),
            self.harms().replacen("5-6 = 'none'", "5-6 = 'wound'", 1),
            self.harms(),
            self.table(|this| this.word(&["'die'", "'stay'", "'recover'"]).into()),
        )
    }
}

/// The decisions of a few random games.
fn points(game: &Choppa, stream: &mut Stream) -> Vec<Point<Choppa>> {
    let (mut state, mut answer, mut found, mut list) = (game.start(), None, Vec::new(), Vec::new());
    while found.len() < 150 {
        answer = match step(game, &mut state, &mut 0, answer, |_, _| {}) {
            Node::Chance(chance) => Some(Answer::Luck(chance.sample(stream))),
            Node::Decision(seat, decision) => {
                found.push(Point { state, turns: 0, seat, decision });
                Some(Answer::Choice(game.random_choice(&state, decision, stream, &mut list)))
            }
            Node::Over(_) => {
                state = game.start();
                None
            }
        };
    }
    found
}

#[test]
fn both_solvers_give_the_same_values_to_games_and_to_choices() {
    let (mut author, mut choices) = (Author(Stream::new(1)), Vec::new());
    for trial in 0..16 {
        let rules = author.rules(trial % 2 == 0);
        let builder = Simulation::<Choppa>::builder().rules(&rules).policy("random");
        let builder = if trial % 3 == 0 { builder.flag("route", "z1,z0") } else { builder };
        let game = builder.build().unwrap().lineup.game;
        let aim = Objective::parse(&*game, ["win", "score", "survivors", "clear"][trial / 2 % 4])
            .unwrap()
            .aim;
        let solvers: [&dyn ExactSolver<Choppa>; 2] = [&General { positions: None }, &ZoneSolver];
        let [general, zones] =
            solvers.map(|solver| solver.solve(&game, aim, &mut SolveContext::unlimited()).unwrap());
        let bound = general.error + zones.error;
        assert!(
            bound < 2e-3 && (general.value - zones.value).abs() <= bound,
            "{} and {} ± {bound} in\n{rules}",
            general.value,
            zones.value
        );

        let [general, zones] =
            [(solvers[0], general), (solvers[1], zones)].map(|(solver, exact)| {
                solver.open(&mut OpenContext::new(&game, &game, aim, &exact.data)).unwrap()
            });
        for at in points(&game, &mut author.0) {
            at.list_choices(&game, &mut choices);
            let [theirs, ours] =
                [&general, &zones].map(|oracle| oracle.appraise(&game, &at, &choices).unwrap());
            assert!(
                theirs.iter().zip(&ours).all(|(a, b)| (a - b).abs() <= 2.0 * bound),
                "{theirs:?} and {ours:?} at {:?} in\n{rules}",
                at.state
            );
            let chosen = zones.choose(&game, &at, &mut Vec::new()).unwrap();
            let worth = theirs[choices.iter().position(|&choice| choice == chosen).unwrap()];
            assert!(
                theirs.iter().all(|other| other - worth <= 4.0 * bound),
                "{chosen:?} at {:?} in\n{rules}",
                at.state
            );
        }
    }
}

#[test]
fn saved_work_that_does_not_fit_is_dropped_with_a_warning() {
    let rules = Author(Stream::new(2)).rules(false);
    let game =
        Simulation::<Choppa>::builder().rules(&rules).policy("random").build().unwrap().lineup.game;
    let [afresh, resumed] = [None, Some(Packer::default().with(&[1_u64, 2, 3]).0)].map(|saved| {
        let mut context = SolveContext::unlimited();
        context.saved = saved;
        let solution = General { positions: None }.solve(&*game, Aim::Win, &mut context).unwrap();
        (solution.data, context.warnings)
    });
    assert!(afresh.0 == resumed.0 && afresh.1.is_empty());
    assert_eq!(resumed.1[0].kind, "solved_again");
}

#[test]
fn every_solver_resumes_to_the_same_result() {
    let rules = Author(Stream::new(2)).rules(false);
    let game =
        Simulation::<Choppa>::builder().rules(&rules).policy("random").build().unwrap().lineup.game;
    assert_resumes(1, 0.6, |context| Ok(ZoneSolver.solve(&game, Aim::Win, context)?.data));
    assert_resumes(1, 0.7, |context| {
        Ok(General { positions: None }.solve(&*game, Aim::Win, context)?.data)
    });
    assert_resumes(6, 0.5, |context| {
        ChoppaLearner.learn(std::slice::from_ref(&game), Aim::Win, context)
    });

    let parameter = Parameter { name: "x".into(), value: 0.0, range: Some(-5.0..=5.0), step: None };
    let mut score = |candidates: &[Vec<f64>], _, _| {
        Ok(candidates.iter().map(|x| -(x[0] - 3.0_f64).abs()).collect())
    };
    assert_resumes(4, 0.5, |context| {
        Tuner { parameters: vec![parameter.clone()], games: 1 }.tune(&mut score.clone(), context)
    });
    let mut context = SolveContext::unlimited();
    context.budget.steps = Some(10);
    assert_eq!(
        Tuner { parameters: vec![parameter.clone()], games: 1 }
            .tune(&mut score, &mut context)
            .unwrap()
            .0,
        [3.0]
    );
}
