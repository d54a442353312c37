//! `list`: the games, or one game's policies, decisions, variables and settings.

use std::io::Write;
use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::request::Play;
use super::result::{Render, write_object, write_text};
use super::setup::Entry;
use crate::input::Result;
use crate::plugin::{GameType, Plugin, PolicySources, built_in_solutions};
use crate::policy::{DecisionKind, Parameter, PolicyFile, SearchSettings, Vocabulary};
use crate::report::TextTable;
use crate::report::description::{
    DecisionLine, Description, ParameterLine, PolicyLine, SettingLine, VariableLine,
};

/// One of a workspace's games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameSummary {
    /// What requests and files call it.
    pub name: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// The policy that plays when none is named.
    pub default_policy: &'static str,
}

impl Render for Vec<GameSummary> {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let mut table = TextTable::new(["game", "title", "default policy"]);
        self.iter().for_each(|game| table.add([game.name, game.title, game.default_policy]));
        write_text(
            out,
            &format!(
                "{table}\n`list GAME` shows its policies, variables and settings.\nA GAME may also be a dice game of your own, in a .toml file; `init pig DIR` writes one to start from.\n"
            ),
        )
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        write_object(out, &json!({ "games": self }), &[])
    }
}

impl Render for Description {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        write_text(out, &self.text())
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        write_object(out, &json!(self), &[])
    }
}

pub(super) fn describe<G: Plugin>(entry: &Entry, play: &Play) -> Result<Description> {
    let rule_set = entry.set_up(play)?.rule_set;
    let vocabulary = rule_set.games[0].typed::<G>().vocabulary();
    let difficulties = rule_set.games.iter().map(|game| game.difficulty.clone());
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
    let settings = rule_set.file.settings().into_iter();
    Ok(Description {
        game: rule_set.game.name,
        title: rule_set.game.title,
        stand_in: rule_set.file.stand_in().to_vec(),
        difficulties: difficulties.filter(|name| !name.is_empty()).collect(),
        default_policy: rule_set.game.default_policy,
        policies: policy_lines(entry, rule_set.game, &vocabulary)?,
        decisions: vocabulary
            .decisions
            .iter()
            .map(|kind| decision_line(kind, &vocabulary))
            .collect(),
        variables: variables.collect(),
        settings: settings.map(|(key, value)| SettingLine { key, value }).collect(),
        optional_settings: G::OPTIONAL_KEYS,
    })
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
    entry: &Entry,
    game: &'static GameType,
    vocabulary: &Vocabulary<G>,
) -> Result<Vec<PolicyLine>> {
    let mut lines = Vec::new();
    for (name, source) in PolicySources::open(game, vocabulary, Path::new("")).held() {
        let PolicyFile { about, parameters, .. } = PolicyFile::parse(source.clone(), game.name)?;
        lines.push(PolicyLine::new(name, about, &parameters));
    }
    let learned = [
        "The strongest built-in player, a learned network",
        "A network that was learned on random rules; `expert` is this one on edited rules",
    ];
    lines.extend(
        built_in_solutions::<G>()
            .zip(learned)
            .map(|(name, about)| PolicyLine::new(name, about.into(), &[])),
    );
    let search = SearchSettings::new(game.rollout_policy);
    let about = format!(
        "Tree search, with rollout={} unless another is named; guide=expert searches on top of a learned policy",
        search.rollout()
    );
    lines.push(PolicyLine::new(SearchSettings::NAME, about, &search.numbers));
    lines.extend(
        entry.code::<G>().iter().map(|code| PolicyLine::new(&code.name, code.about.clone(), &[])),
    );
    Ok(lines)
}

fn decision_line<G: Plugin>(kind: &DecisionKind<G>, vocabulary: &Vocabulary<G>) -> DecisionLine {
    DecisionLine {
        name: kind.name,
        about: kind.about,
        amounts: kind.amounts,
        choose: kind.choice_names().collect(),
        has_options: vocabulary.has_options(kind.id),
    }
}
