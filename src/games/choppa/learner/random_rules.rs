//! Random rules files, for a network that is to play any. Most are near the built-in rules, and some are far off.

use crate::engine::Stream;
use crate::games::choppa::Choppa;
use crate::input::{Document, RULES_HEADER, Result, RulesFile, Source};
use crate::plugin::Plugin;

const HARM: &[&str] = &[
    r#""none""#,
    r#""none""#,
    r#""wound""#,
    r#""wound""#,
    r#""kill_wounded""#,
    r#""kill_active""#,
];
const FINDS: &[&str] = &[
    "{}",
    "{}",
    "{}",
    "{}",
    "{}",
    "{}",
    "{}",
    "{ wound = 1 }",
    "{ wound = 1 }",
    "{ supplies = 1 }",
    "{ supplies = 1 }",
    "{ supplies = 1 }",
    "{ supplies = 2 }",
    "{ ammo = 1 }",
    "{ ammo = 1 }",
    "{ ammo = 1 }",
    "{ ammo = 2 }",
    "{ supplies = 1, ammo = 1 }",
];
const EFFECTS: &[&str] = &[
    "{ wound = 1 }",
    "{ wound = 1 }",
    "{ wound = 2 }",
    "{ heal = 1 }",
    "{ recruit = 1 }",
    "{ kill_wounded = 1 }",
    "{ kill_active = 1 }",
    "{ supplies = -1 }",
    "{ ammo = -1 }",
    "{ ammo = -2 }",
    "{ supplies = 1 }",
    "{ ammo = 1 }",
    "{ supplies = 2, ammo = 2 }",
];
const CONDITIONS: &[&str] =
    &["ammo >= 2", "supplies >= 3", "supplies == 0", "wounded == 0", "wounded > 0", "squad >= 6"];
const CONDITIONS_FOR_LEAVING: &[&str] =
    &["ammo >= 2", "supplies >= 2", "supplies + ammo >= 4", "wounded <= 2"];

struct Author<'a> {
    stream: &'a mut Stream,
    /// How often a card has each kind of special rule.
    oddness: f64,
    /// What is added to each enemy's firepower and alertness.
    strength: [i32; 2],
}

pub(super) fn game(stream: &mut Stream) -> Result<Choppa> {
    let oddness = [0.0, 0.0, 0.1, 0.25][stream.pick(4) as usize];
    let mut author = Author { stream, oddness, strength: [0; 2] };
    let (zones, text) = author.rules();
    let route = (0..zones).map(|zone| format!("z{zone}")).collect::<Vec<_>>().join(",");
    let route = author.sometimes(0.25).then_some(route);
    let file = RulesFile::new(Document::parse(Source::new("random rules", &text))?, RULES_HEADER)?;
    Ok(Choppa::at_each_difficulty(&file.body(), route.as_deref())?.remove(0))
}

impl Author<'_> {
    fn sometimes(&mut self, chance: f64) -> bool {
        self.stream.happens(chance)
    }

    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.stream.pick((most - least + 1) as u32) as i32
    }

    /// `usual`, or with this chance any number from `least` to `most`.
    fn usually(&mut self, usual: i32, chance: f64, [least, most]: [i32; 2]) -> i32 {
        if self.sometimes(chance) { self.between(least, most) } else { usual }
    }

    fn any<'w>(&mut self, words: &[&'w str]) -> &'w str {
        words[self.stream.pick(words.len() as u32) as usize]
    }

    /// What `write` gives, on a card that is to have such a special rule.
    fn odd(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        if self.sometimes(self.oddness) { write(self) } else { String::new() }
    }

    fn table(rows: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
        let rows: Vec<String> =
            (1..).zip(rows).map(|(face, row)| format!("{face} = {row}")).collect();
        format!("{{ {} }}", rows.join(", "))
    }

    /// Results in their order of strength. Each face has the usual one, or with this chance any.
    fn graded(&mut self, results: &[&str], usual: [i32; 6], chance: f64) -> String {
        let mut rows = usual.map(|row| self.usually(row, chance, [0, results.len() as i32 - 1]));
        if rows != usual {
            rows.sort_unstable();
        }
        Self::table(rows.map(|row| results[row as usize]))
    }

    fn combat(&mut self, chance: f64) -> String {
        self.graded(&["0", "0", "1", "1", "2"], [0, 0, 0, 2, 2, 4], chance)
    }

    /// The zones that a game crosses, and the text.
    fn rules(&mut self) -> (i32, String) {
        let (dice, is_extreme) = (self.usually(9, 0.45, [6, 11]), self.sometimes(0.08));
        let dice = if is_extreme { self.usually(dice, 0.5, [2, 30]) } else { dice };
        self.strength = [
            self.usually(0, 0.5, [-1, 2]) + (dice - 9) / 4,
            self.usually(0, 0.5, [-2, 1]) + (dice - 9) / 2,
        ];
        let size = if is_extreme { self.between(1, 45) } else { self.between(5, 15) };
        let [supplies, ammo] = [0; 2].map(|_| self.between(0, if is_extreme { 40 } else { 11 }));
        let [most_supplies, most_ammo] =
            [supplies, ammo].map(|held| self.usually(20, 0.5, [4, 30]).max(held));
        let zones = if is_extreme { self.between(1, 14) } else { self.between(2, 7) };
        let (deck, turns) =
            (zones + self.between(0, 2), self.usually(500, 0.12, [3 * zones, 15 * zones]));
        let (squad, rerolls) = (size + self.between(0, 6), self.usually(2, 0.3, [0, 3]));
        let (may_reroll, has_ammo, crash) =
            (self.sometimes(0.75), self.sometimes(0.98), self.between(0, 5));
        let change = if self.sometimes(0.5) { 0.35 } else { 0.0 };
        let (combat, injury) = (self.combat(change), self.graded(HARM, [0, 2, 0, 4, 4, 5], change));
        let recovery =
            self.graded(&[r#""die""#, r#""stay""#, r#""recover""#], [0, 1, 1, 2, 2, 2], change);
        let shortage = self.graded(HARM, [0, 0, 2, 2, 4, 5], change);
        let borrowed = [0.0, 0.5, 0.9][self.stream.pick(3) as usize];
        let card = |number| {
            if self.sometimes(borrowed) {
                self.edited_card(number, dice)
            } else {
                self.card(number, dice)
            }
        };
        let cards: String = (0..deck).map(card).collect();
        let text = format!(
            "format = 1\ngame = \"choppa\"\nstart = {{ active = {size}, supplies = {supplies}, ammo = {ammo} }}\n\
             turn = {{ dice = {dice}, rerolls = {rerolls}, command_rerolls = {may_reroll}, ammo_allowed = {has_ammo} }}\n\
             limits = {{ squad = {squad}, supplies = {most_supplies}, ammo = {most_ammo}, turns = {turns} }}\n\
             difficulties.normal = {{ crash_dice = {crash}, zones = {zones} }}\nvictory.won = 1\n\
             tables = {{ combat = {combat}, injury = {injury}, recovery = {recovery}, shortage = {shortage} }}\n\
             scoring = {{ active = 10, wounded = 5, zone = 10, kill = 2, boss_kill = 6, supplies = 1, ammo = 1 }}\n{cards}"
        );
        (zones, text)
    }

    fn spaces(&mut self, count: i32) -> String {
        let favourite = self.any(&["dense", "plain", "open"]);
        let space = |_| self.any(&["dense", "plain", "plain", "open", favourite, favourite]);
        (0..count).map(space).collect::<Vec<_>>().join(" ")
    }

    fn card(&mut self, number: i32, dice: i32) -> String {
        let (shared, length) = (self.usually(0, 0.2, [1, 3]), self.between(3, 8));
        let length = self.usually(length, 0.06, [0, 20]);
        let path = |number| {
            let length = (length + self.between(-1, 2)).max(0);
            format!("{{ name = \"p{number}\", spaces = \"{}\" }}", self.spaces(length))
        };
        let paths = (0..1 + number % 2 + i32::from(number % 5 == 4))
            .map(path)
            .collect::<Vec<_>>()
            .join(", ");
        let approach = self.spaces(shared);
        let [combat, injury, alertness] = [0; 3].map(|_| self.usually(0, 0.2, [-1, 1]));
        let (supplies, ammo) = (self.between(0, 6), self.between(0, 4));
        let mut finds = [0; 6].map(|_| self.any(FINDS));
        if self.sometimes(0.25) {
            finds[5] = "{ recruit = 1 }";
        }
        if self.sometimes(self.oddness) {
            let effect = self.any(EFFECTS);
            finds[0] = self.any(&["{ move = 1 }", "{ move = -1 }", effect, effect]);
        }
        let (salvage, contacts) =
            (Self::table(finds), Self::table([1, 1, 2, 2, 3, 4].map(|rank| self.enemy(rank))));
        let event = match self.sometimes(0.15) {
            true => format!(
                "event = {{ name = \"e\", table = {} }}\n",
                self.graded(HARM, [0, 0, 0, 4, 4, 4], 0.4)
            ),
            false => String::new(),
        };
        let special = self.special_rules(dice);
        format!(
            "[[zones]]\nid = \"z{number}\"\nname = \"z{number}\"\napproach = \"{approach}\"\npaths = [{paths}]\n\
             modifiers = {{ combat = {combat}, injury = {injury}, alertness = {alertness} }}\n\
             checkpoint = {{ supplies = {supplies}, ammo = {ammo} }}\nsalvage = {salvage}\ncontacts = {contacts}\n{event}{special}"
        )
    }

    /// A built-in card with some of its numbers changed, as a designer's first deck often has them.
    fn edited_card(&mut self, number: i32, dice: i32) -> String {
        let cards: Vec<&str> = Choppa::RULES.split("\n[[zones]]\n").skip(1).collect();
        let lines = self
            .any(&cards)
            .lines()
            .filter(|line| !line.starts_with("id =") && !line.starts_with("name ="));
        let (mut text, change) = (String::new(), [0.0, 0.2, 0.5][self.stream.pick(3) as usize]);
        for line in lines {
            let mut line = line.to_owned();
            let shifts = [
                ("firepower = ", self.strength[0]),
                ("alertness = ", self.strength[1]),
                ("supplies = ", 0),
                ("ammo = ", 0),
            ];
            for (key, shift) in shifts {
                let Some(place) = line.find(key).map(|place| place + key.len()) else { continue };
                if let Some(old) = line[place..].chars().next().and_then(|digit| digit.to_digit(10))
                {
                    let new = old as i32 + shift + self.usually(0, change, [-1, 1]);
                    line.replace_range(place..=place, &new.max(1).to_string());
                }
            }
            text += &(line + "\n");
        }
        format!(
            "[[zones]]\nid = \"z{number}\"\nname = \"z{number}\"\n{}{text}",
            self.special_rules(dice)
        )
    }

    fn enemy(&mut self, rank: i32) -> String {
        let firepower = (rank + self.strength[0] + self.between(0, 3)).max(0);
        let (alertness, boss) =
            ((self.strength[1] + self.between(4, 7)).max(0), rank == 4 && self.sometimes(0.8));
        let kinds = [
            ", nobody = true",
            ", unavoidable = true",
            ", rounds = 3",
            ", rounds = 2",
            ", injury_dice = 2",
            "",
            "",
        ];
        let special = self.odd(|author| author.any(&kinds).into());
        format!(
            "{{ name = \"c\", firepower = {firepower}, alertness = {alertness}, boss = {boss}{special} }}"
        )
    }

    fn special_rules(&mut self, dice: i32) -> String {
        let overrides = self.odd(|author| match author.between(0, 5) {
            0 | 1 => {
                format!("overrides.turn.dice = {}\n", (dice + author.between(-2, 1)).clamp(1, 30))
            }
            2 => format!("overrides.turn.rerolls = {}\n", author.between(0, 3)),
            3 => format!(
                "overrides.turn.{} = false\n",
                author.any(&["ammo_allowed", "command_rerolls"])
            ),
            4 => format!("overrides.tables.combat = {}\n", author.combat(0.5)),
            _ => format!(
                "overrides.tables.injury = {}\n",
                author.graded(HARM, [0, 2, 0, 4, 4, 5], 0.5)
            ),
        });
        let leaving = self.odd(|author| match author.sometimes(0.5) {
            true => format!("leave_when = \"{}\"\n", author.any(CONDITIONS_FOR_LEAVING)),
            false => String::new(),
        });
        let triggers: String =
            (0..3).map(|number| self.odd(|author| author.trigger(number))).collect();
        format!("{overrides}{leaving}triggers = [{triggers}]\n")
    }

    fn trigger(&mut self, number: i32) -> String {
        let (on, effect) =
            (self.any(&["enter", "turn", "avoid", "kill", "checkpoint"]), self.any(EFFECTS));
        let when = if self.sometimes(0.3) {
            format!("when = \"{}\", ", self.any(CONDITIONS))
        } else {
            String::new()
        };
        let what = match self.any(&["once", "once", "each_wounded", ""]) {
            "" if on != "turn" => format!("effect = {effect}"),
            roll => {
                let (roll, misses) =
                    (if roll.is_empty() { "once" } else { roll }, self.between(3, 5));
                format!(
                    "roll = \"{roll}\", table = {{ 1-{misses} = {{}}, {}-6 = {effect} }}",
                    misses + 1
                )
            }
        };
        format!("{{ name = \"t{number}\", on = \"{on}\", {when}{what} }},")
    }
}
