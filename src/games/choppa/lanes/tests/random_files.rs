//! Random rules files and policy files that are valid. Some go to the limits.

use crate::engine::Stream;
use crate::games::choppa::effect::Effect;
use crate::games::choppa::{Choppa, Decision};
use crate::policy::Scripted;

pub(super) struct Dealer {
    stream: Stream,
    /// Whether amounts may be as large as the rules allow.
    is_extreme: bool,
    /// The chance of each special rule.
    special: f64,
}

impl Dealer {
    pub fn new(seed: u64) -> Self {
        let mut stream = Stream::new(seed);
        let (is_extreme, special) =
            (stream.happens(0.25), [0.0, 0.1, 0.4][stream.pick(3) as usize]);
        Self { stream, is_extreme, special }
    }

    pub fn one_of<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.stream.pick(all.len() as u32) as usize].clone()
    }

    fn between(&mut self, min: i32, max: i32) -> i32 {
        min + self.stream.pick((max - min + 1) as u32) as i32
    }

    fn amount(&mut self, min: i32, usual_max: i32, limit: i32) -> i32 {
        match self.is_extreme && self.stream.happens(0.3) {
            true => self.between(min, limit + limit / 4).min(limit),
            false => self.between(min, usual_max),
        }
    }

    fn several(
        &mut self,
        count: i32,
        separator: &str,
        mut make: impl FnMut(&mut Self, i32) -> String,
    ) -> String {
        (0..count).map(|number| make(self, number)).collect::<Vec<_>>().join(separator)
    }

    fn if_special(&mut self, make: impl FnOnce(&mut Self) -> String) -> String {
        if self.stream.happens(self.special) { make(self) } else { String::new() }
    }

    fn table(&mut self, mut row: impl FnMut(&mut Self) -> String) -> String {
        format!(
            "{{ {} }}",
            self.several(6, ", ", |dealer, face| format!("{} = {}", face + 1, row(dealer)))
        )
    }

    /// With some of the first `kinds` of amount.
    fn effect(&mut self, kinds: usize) -> String {
        let mut parts = Vec::new();
        for &key in &Effect::KEYS[..kinds] {
            let sign = if ["supplies", "ammo", "move"].contains(&key) {
                self.one_of(&[1, 1, -1])
            } else {
                1
            };
            if self.stream.happens(if key.starts_with("kill") { 0.08 } else { 0.2 }) {
                parts.push(format!("{key} = {}", sign * self.amount(1, 2, 100)));
            }
        }
        format!("{{ {} }}", parts.join(", "))
    }

    fn results(&mut self, words: &[&str]) -> String {
        self.table(|dealer| match dealer.stream.happens(dealer.special) {
            true => dealer.effect(7),
            false => format!("'{}'", dealer.one_of(words)),
        })
    }

    fn harm(&mut self) -> String {
        self.results(&["none", "none", "wound", "wound", "kill_wounded", "kill_active"])
    }

    fn tables(&mut self) -> String {
        let combat = self.table(|dealer| dealer.amount(0, 2, 20).to_string());
        let recovery = self.results(&["die", "stay", "recover"]);
        format!(
            "{{ combat = {combat}, injury = {}, recovery = {recovery}, shortage = {} }}",
            self.harm(),
            self.harm()
        )
    }

    fn turn(&mut self) -> String {
        let (dice, rerolls) = (self.amount(1, 11, 30), self.amount(0, 3, 20));
        let [command, ammo] = [(); 2].map(|()| self.stream.happens(0.8));
        format!(
            "{{ dice = {dice}, rerolls = {rerolls}, command_rerolls = {command}, ammo_allowed = {ammo} }}"
        )
    }

    fn contact(&mut self) -> String {
        let firepower = |dealer: &mut Self| dealer.amount(0, 6, 200).to_string();
        let rolled = self.if_special(|dealer| dealer.table(firepower));
        let firepower = if rolled.is_empty() { firepower(self) } else { rolled };
        let max_injury_dice = if self.is_extreme { 1 } else { 3 };
        let special = [
            self.if_special(|dealer| format!(", rounds = {}", dealer.amount(1, 4, 20))),
            self.if_special(|dealer| {
                format!(", injury_dice = {}", dealer.between(0, max_injury_dice))
            }),
            self.if_special(|_| ", unavoidable = true".into()),
            self.if_special(|dealer| format!(", nobody = {}", dealer.stream.happens(0.5))),
        ];
        let (alertness, boss) = (self.amount(0, 6, 200), self.stream.happens(0.3));
        format!(
            "{{ name = 'Foe', firepower = {firepower}, alertness = {alertness}, boss = {boss}{} }}",
            special.concat()
        )
    }

    fn trigger(&mut self, number: i32) -> String {
        let on = self.one_of(&["enter", "turn", "avoid", "kill", "checkpoint"]);
        let conditions = [
            "true",
            "command_dice > 0",
            "(ammo + space) % 2",
            "in_open or wounded",
            "boss",
            "firepower + combat_round + rounds_left > 2",
        ];
        let when = self.one_of(&conditions[..if ["avoid", "kill"].contains(&on) { 6 } else { 4 }]);
        let result = match self.one_of(&["", "once", "each_active", "each_wounded", "each_member"])
        {
            "" => format!("effect = {}", self.effect(8)),
            roll => format!("roll = '{roll}', table = {}", self.table(|dealer| dealer.effect(8))),
        };
        format!("{{ name = 't{number}', on = '{on}', when = '{when}', {result} }}")
    }

    fn spaces(&mut self, usual_max: i32) -> String {
        let count = self.amount(0, usual_max, 50);
        self.several(count, " ", |dealer, _| dealer.one_of(&["plain", "open", "dense"]).into())
    }

    fn zone(&mut self, number: i32) -> String {
        let (paths, triggers) = (self.amount(1, 3, 16), self.between(1, 4));
        let paths = self.several(paths, ", ", |dealer, path| {
            format!("{{ name = 'p{path}', spaces = '{}' }}", dealer.spaces(7))
        });
        let [combat, injury, alertness] = [(); 3].map(|()| self.one_of(&[0, 0, 0, -2, -1, 1, 20]));
        let [supplies, ammo] = [(); 2].map(|()| self.amount(0, 6, 200));
        let salvage_kinds = if self.special > 0.0 { 8 } else { 3 };
        let lines = [
            format!(
                "[[zones]]\nid = 'z{number}'\nname = 'Zone'\napproach = '{}'\npaths = [{paths}]",
                self.spaces(2)
            ),
            format!(
                "modifiers = {{ combat = {combat}, injury = {injury}, alertness = {alertness} }}"
            ),
            format!("checkpoint = {{ supplies = {supplies}, ammo = {ammo} }}"),
            format!("salvage = {}", self.table(|dealer| dealer.effect(salvage_kinds))),
            format!("contacts = {}", self.table(Self::contact)),
            if number % 2 == 0 {
                format!("event = {{ name = 'Event', table = {} }}", self.harm())
            } else {
                String::new()
            },
            self.if_special(|dealer| {
                format!("overrides = {{ turn = {}, tables = {} }}", dealer.turn(), dealer.tables())
            }),
            self.if_special(|dealer| {
                format!("triggers = [{}]", dealer.several(triggers, ", ", Self::trigger))
            }),
            self.if_special(|dealer| {
                format!("leave_when = '{}'", dealer.one_of(&["command_dice > 0", "ammo % 2 == 0"]))
            }),
        ];
        lines.join("\n")
    }

    pub fn rules(&mut self) -> String {
        let zones =
            if self.stream.happens(0.1) { self.between(17, 128) } else { self.between(1, 9) };
        let [squad, supplies, ammo] = [(); 3].map(|()| self.amount(8, 30, 200));
        let start =
            [self.between(squad / 2, squad), self.between(0, supplies), self.between(0, ammo)];
        let lines = [
            "format = 1\ngame = 'choppa'\nvictory = { some = 1, many = 5 }".into(),
            "scoring = { active = 10, wounded = 5, zone = 7, kill = 2, boss_kill = -6, supplies = 1, ammo = 3 }".into(),
            format!("start = {{ active = {}, supplies = {}, ammo = {} }}", start[0], start[1], start[2]),
            format!("limits = {{ squad = {squad}, supplies = {supplies}, ammo = {ammo}, turns = {} }}", self.one_of(&[4, 25, 60])),
            format!("difficulties.normal = {{ crash_dice = {}, zones = {} }}", self.amount(0, 5, 20), self.between(1, zones.min(15))),
            format!("turn = {}\ntables = {}", self.turn(), self.tables()),
            self.several(zones, "\n", Self::zone),
        ];
        lines.join("\n")
    }

    /// A part that has rules for some of the decisions.
    pub fn policy(&mut self, game: &Choppa) -> String {
        let (vocabulary, slips) = (game.vocabulary(), self.one_of(&[0.0, 0.0, 0.1]));
        let mut text = format!("format = 1\ngame = 'choppa'\nslips = {slips}\n");
        for kind in &vocabulary.decisions {
            let names = |of_options| -> Vec<_> {
                let known = vocabulary.variables_of(kind.id);
                known
                    .filter(|variable| variable.is_of_option() == of_options)
                    .map(|variable| variable.name)
                    .collect()
            };
            let (of_position, of_options) = (names(false), names(true));
            let mut words: Vec<_> = kind.actions.iter().map(|&(name, _)| name).collect();
            words.extend(["first", "random", "inherit"]);
            for rules_left in (0..self.between((kind.id == Decision::Keep).into(), 4)).rev() {
                text += &format!("[[{}]]\n", kind.name);
                if rules_left > 0 {
                    text += &format!(
                        "when = '{} > {}'\n",
                        self.expression(&of_position),
                        self.between(0, 3)
                    );
                }
                text += &if rules_left == 0 || self.stream.happens(0.3) {
                    format!("choose = '{}'\n", self.one_of(&words))
                } else if !kind.amounts.is_empty() {
                    kind.amounts
                        .iter()
                        .map(|name| format!("{name} = '{}'\n", self.expression(&of_position)))
                        .collect()
                } else if !of_options.is_empty() {
                    let (only, prefer) =
                        (self.expression(&of_options), self.expression(&of_options));
                    let (weight, ties) =
                        (self.one_of(&of_position), self.one_of(&["first", "first", "random"]));
                    format!(
                        "only = '{only}'\nprefer = '({prefer}) * ({weight} - 1)'\nties = '{ties}'\n"
                    )
                } else {
                    format!("choose = '{}'\n", self.one_of(&words))
                };
            }
        }
        text
    }

    fn expression(&mut self, variables: &[&str]) -> String {
        let (a, b, number) = (self.one_of(variables), self.one_of(variables), self.between(1, 4));
        self.one_of(&[
            a.into(),
            format!("{a} - {b}"),
            format!("min({a}, {number})"),
            format!("{a} % {number} + {b} / 2"),
            number.to_string(),
        ])
    }
}
