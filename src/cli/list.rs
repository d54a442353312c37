//! `list`: the games, or one game's policies, decisions, variables and settings.

use serde::Serialize;
use serde_json::json;

use super::args::ListArgs;
use super::entry::Entry;
use super::{Program, console};
use crate::input::{Error, Result};
use crate::plugin::{EXPERT, Flags, Plugin, Shelf};
use crate::policy::{DecisionKind, Parameter, PolicyFile, SearchSettings, Vocabulary};
use crate::report::{TextTable, stand_in_notice};

pub(super) fn list(program: &Program, args: &ListArgs) -> Result<()> {
    if let Some(name) = &args.game {
        return program.game(name)?.describe(args);
    }
    if args.rules.are_given() {
        return Err(Error::refusal("these flags belong to one game").hint("name it: `list GAME`"));
    }
    let rows = program.games.iter().map(|game| [game.name(), game.title(), game.default_policy()]);
    if args.json {
        let object = |[name, title, policy]: [&str; 3]| json!({ "name": name, "title": title, "default_policy": policy });
        return console::print_json(&json!({ "games": rows.map(object).collect::<Vec<_>>() }));
    }
    let mut table = TextTable::new(["game", "title", "default policy"]);
    rows.for_each(|row| table.add(row));
    console::print(&format!("{table}\n`list GAME` shows its policies, variables and settings.\n"))
}

#[derive(Serialize)]
struct Description {
    game: &'static str,
    title: &'static str,
    stand_in: Vec<String>,
    difficulties: Vec<String>,
    default_policy: &'static str,
    policies: Vec<PolicyLine>,
    decisions: Vec<DecisionLine>,
    variables: Vec<VariableLine>,
    settings: Vec<SettingLine>,
    optional_settings: &'static [&'static str],
}

#[derive(Serialize)]
struct PolicyLine {
    name: String,
    about: String,
    parameters: Vec<ParameterLine>,
}

#[derive(Serialize)]
struct ParameterLine {
    name: String,
    value: f64,
    range: Option<[f64; 2]>,
}

#[derive(Serialize)]
struct DecisionLine {
    name: &'static str,
    about: &'static str,
    amounts: &'static [&'static str],
    choose: Vec<&'static str>,
    has_options: bool,
}

#[derive(Serialize)]
struct VariableLine {
    name: &'static str,
    about: &'static str,
    of_option: bool,
    decisions: Vec<&'static str>,
}

#[derive(Serialize)]
struct SettingLine {
    key: String,
    value: String,
}

pub(super) fn describe<G: Plugin>(entry: &Entry<G>, args: &ListArgs) -> Result<()> {
    let edition = entry.set_up(&args.rules, Flags::default())?.edition;
    let vocabulary = edition.games[0].vocabulary();
    let difficulties = edition.games.iter().map(|game| game.difficulty().to_owned());
    let variables = vocabulary.variables.iter().map(|variable| VariableLine {
        name: variable.name,
        about: variable.about,
        of_option: variable.is_of_option(),
        decisions: variable
            .decisions
            .iter()
            .map(|&id| vocabulary.decisions[id.into()].name)
            .collect(),
    });
    let settings = edition.file.settings().into_iter();
    let description = Description {
        game: G::NAME,
        title: G::TITLE,
        stand_in: edition.file.stand_in().to_vec(),
        difficulties: difficulties.filter(|name| !name.is_empty()).collect(),
        default_policy: G::DEFAULT_POLICY,
        policies: policy_lines(entry, &vocabulary)?,
        decisions: vocabulary
            .decisions
            .iter()
            .map(|kind| decision_line(kind, &vocabulary))
            .collect(),
        variables: variables.collect(),
        settings: settings.map(|(key, value)| SettingLine { key, value }).collect(),
        optional_settings: G::OPTIONAL_KEYS,
    };
    if args.json {
        console::print_json(&json!(description))
    } else {
        console::print(&description.text())
    }
}

impl PolicyLine {
    fn new(name: &str, about: String, parameters: &[Parameter]) -> Self {
        let line = |Parameter { name, value, range, .. }: &Parameter| ParameterLine {
            name: name.clone(),
            value: *value,
            range: range.as_ref().map(|range| [*range.start(), *range.end()]),
        };
        Self { name: name.into(), about, parameters: parameters.iter().map(line).collect() }
    }
}

fn policy_lines<G: Plugin>(
    entry: &Entry<G>,
    vocabulary: &Vocabulary<G>,
) -> Result<Vec<PolicyLine>> {
    let mut lines = Vec::new();
    for (name, source) in Shelf::open(vocabulary).held() {
        let PolicyFile { about, parameters, .. } = PolicyFile::parse(source.clone(), G::NAME)?;
        lines.push(PolicyLine::new(name, about, &parameters));
    }
    let about = "A policy learned for the built-in rules; the strongest here";
    lines.extend(G::SPECIALISTS.expert.map(|_| PolicyLine::new(EXPERT, about.into(), &[])));
    let search = SearchSettings::new(G::ROLLOUT_POLICY);
    let about = format!("Tree search, with rollout={} unless another is named", search.rollout);
    lines.push(PolicyLine::new(SearchSettings::NAME, about, &search.numbers));
    lines
        .extend(entry.code.iter().map(|code| PolicyLine::new(&code.name, code.about.clone(), &[])));
    Ok(lines)
}

fn decision_line<G: Plugin>(kind: &DecisionKind<G>, vocabulary: &Vocabulary<G>) -> DecisionLine {
    DecisionLine {
        name: kind.name,
        about: kind.about,
        amounts: kind.amounts,
        choose: kind.actions.iter().map(|&(name, _)| name).collect(),
        has_options: vocabulary.has_options(kind.id),
    }
}

impl Description {
    fn text(&self) -> String {
        let difficulties = self.difficulties.join(", ");
        let difficulties =
            (!difficulties.is_empty()).then(|| format!("Difficulties: {difficulties}"));
        let heading = [Some(self.title.to_owned()), stand_in_notice(&self.stand_in), difficulties];
        let heading = heading.into_iter().flatten().map(|line| line + "\n").collect();
        [heading, self.policies(), self.decisions(), self.variables(), self.settings()].join("\n")
    }

    fn policies(&self) -> String {
        let mut table = TextTable::new(["", ""]);
        for PolicyLine { name, about, parameters } in &self.policies {
            table.add([name, about]);
            for few in parameters.chunks(3) {
                let few: Vec<_> = few.iter().map(|p| format!("{}={}", p.name, p.value)).collect();
                table.add([String::new(), format!("  {}", few.join("  "))]);
            }
        }
        format!(
            "Policies for -p, with their parameters; the default is {}\n{table}",
            self.default_policy
        )
    }

    fn decisions(&self) -> String {
        let mut table = TextTable::new(["", ""]);
        for DecisionLine { name, about, amounts, choose, has_options } in &self.decisions {
            let forms = [
                (!amounts.is_empty()).then(|| format!("amounts: {}", amounts.join(", "))),
                (!choose.is_empty()).then(|| format!("choose: {}", choose.join(", "))),
                has_options.then(|| "options: only, prefer, ties".to_owned()),
            ];
            let forms: Vec<String> = forms.into_iter().flatten().collect();
            table.add([format!("[[{name}]]"), format!("{about}\n  {}", forms.join("; "))]);
        }
        format!("Decisions; any rule may also choose \"first\" or \"random\"\n{table}")
    }

    fn variables(&self) -> String {
        let alike = self
            .variables
            .chunk_by(|a, b| (a.of_option, &a.decisions) == (b.of_option, &b.decisions));
        let group = |variables: &[VariableLine]| {
            let mut table = TextTable::new(["", ""]);
            variables.iter().for_each(|variable| table.add([variable.name, variable.about]));
            let VariableLine { of_option, decisions, .. } = &variables[0];
            let is_everywhere = decisions.len() == self.decisions.len();
            let known_in =
                if is_everywhere { "every decision".into() } else { decisions.join(", ") };
            format!(
                "Variables {} {known_in}\n{table}",
                if *of_option { "of each option in" } else { "in" }
            )
        };
        alike.map(group).collect::<Vec<_>>().join("\n")
    }

    fn settings(&self) -> String {
        let mut table = TextTable::new(["", ""]);
        self.settings.iter().for_each(|setting| table.add([&setting.key, &setting.value]));
        let optional = match self.optional_settings {
            [] => String::new(),
            keys => format!("  These can be added too: {}\n", keys.join(", ")),
        };
        format!(
            "Settings for --set; of a list of tables, only the first is shown\n{table}{optional}"
        )
    }
}
