//! What `list GAME` prints.

use serde::Serialize;

use super::{TextTable, stand_in_notice};

/// A game's policies, decisions, variables and settings, as `list GAME` shows them.
#[derive(Serialize)]
pub struct Description {
    pub(crate) game: &'static str,
    pub(crate) title: &'static str,
    pub(crate) stand_in: Vec<String>,
    pub(crate) difficulties: Vec<String>,
    pub(crate) default_policy: &'static str,
    pub(crate) policies: Vec<PolicyLine>,
    pub(crate) decisions: Vec<DecisionLine>,
    pub(crate) variables: Vec<VariableLine>,
    pub(crate) settings: Vec<SettingLine>,
    pub(crate) optional_settings: &'static [&'static str],
}

#[derive(Serialize)]
pub(crate) struct PolicyLine {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) parameters: Vec<ParameterLine>,
}

#[derive(Serialize)]
pub(crate) struct ParameterLine {
    pub(crate) name: String,
    pub(crate) value: f64,
    pub(crate) range: Option<[f64; 2]>,
}

#[derive(Serialize)]
pub(crate) struct DecisionLine {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) amounts: &'static [&'static str],
    pub(crate) choose: Vec<&'static str>,
    pub(crate) has_options: bool,
}

#[derive(Serialize)]
pub(crate) struct VariableLine {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) of_option: bool,
    pub(crate) decisions: Vec<&'static str>,
}

#[derive(Serialize)]
pub(crate) struct SettingLine {
    pub(crate) key: String,
    pub(crate) value: String,
}

impl Description {
    pub(crate) fn text(&self) -> String {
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
