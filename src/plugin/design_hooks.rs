//! What a game offers its designers: what to vary, what to show, and cards from a spreadsheet.

use std::ops::Range;

use crate::data::{CardFace, DataTable, Presentation, Section, Sheet, Warning};
use crate::engine::Game;
use crate::input::form::FormLayout;
use crate::input::{Error, Field, Grid, GridCell, LeftOut, Result, Setting};
use crate::run::{Lineup, Row, Sample};
use crate::stats::{Confidence, Estimate};

/// What a game adds to `simulate`, `sweep`, `balance` and their reports. Begin with
/// [`DesignHooks::NONE`], and give the result as [`Plugin::DESIGN`](crate::Plugin::DESIGN).
///
/// ```
/// use oddsmith::design::DesignHooks;
/// # type MyGame = oddsmith::games::choppa::Choppa;
///
/// const DESIGN: DesignHooks<MyGame> = DesignHooks::NONE
///     .levers(&["rooms.*.lock=1..6"])
///     .ladders(&[("light", &["dark", "dim", "bright"])]);
/// ```
#[non_exhaustive]
pub struct DesignHooks<G: Game> {
    pub(crate) levers: &'static [&'static str],
    pub(crate) handicaps: &'static [&'static str],
    pub(crate) ladders: &'static [(&'static str, &'static [&'static str])],
    pub(crate) bears_on_winning: fn(&G, &str) -> bool,
    pub(crate) part_counts: Option<CountParts<G>>,
    pub(crate) presentation: Presentation,
    /// What to try if `balance` finds that every game has the same parts.
    pub(crate) same_parts_hint: &'static str,
    pub(crate) cards: Option<Cards>,
    pub(crate) diagnose: Option<Diagnose<G>>,
    /// The names of the tables that `diagnose` makes.
    pub(crate) diagnosis_tables: &'static [&'static str],
    pub(crate) left_out: LeftOut,
    pub(crate) form: FormLayout,
    /// What is amiss in rules that can be played all the same.
    pub(crate) inspect: fn(&G) -> Vec<Warning>,
    /// In the one game whose rules are game files: the name and text of each that comes with it.
    pub(crate) examples: Option<&'static [(&'static str, &'static str)]>,
    /// What `check` finds amiss by playing some games.
    pub(crate) try_out: fn(&G) -> Vec<Warning>,
    /// These two are also given the rules file.
    pub(crate) special_rules: fn(&G, &Field) -> Result<Vec<SpecialRule>>,
    pub(crate) card_faces: fn(&G, &Field) -> Result<Vec<CardFace>>,
}

/// A rule that goes beyond a game's plain ones.
pub(crate) struct SpecialRule {
    /// Where the rules file has it.
    pub key: String,
    /// The id and the name of the card that it is on. They are empty if it holds everywhere.
    pub part: String,
    pub part_name: String,
    /// What it does.
    pub words: String,
    /// The changes that take it out of the game.
    pub removal: Vec<Setting>,
}

pub(super) type CountParts<G> = fn(&G, &[u64]) -> Vec<PartCount>;

impl<G: Game> DesignHooks<G> {
    /// Adds nothing.
    pub const NONE: Self = Self {
        levers: &[],
        handicaps: &[],
        ladders: &[],
        bears_on_winning: |_, _| true,
        part_counts: None,
        presentation: Presentation::NONE,
        same_parts_hint: "use rules under which games differ in that, or raise -n",
        cards: None,
        diagnose: None,
        diagnosis_tables: &[],
        left_out: |_, _, _| None,
        form: &[],
        inspect: |_| Vec::new(),
        examples: None,
        try_out: |_| Vec::new(),
        special_rules: |_, _| Ok(Vec::new()),
        card_faces: |_, _| Ok(Vec::new()),
    };

    pub(crate) const fn form(self, form: FormLayout) -> Self {
        Self { form, ..self }
    }

    /// What `balance` may change if it is given no `--vary`, each as that flag takes it.
    #[must_use]
    pub const fn levers(self, levers: &'static [&'static str]) -> Self {
        Self { levers, ..self }
    }

    /// What `balance` changes in place of the levers when a target is about the seats: values that
    /// each side has for itself.
    #[must_use]
    pub const fn handicaps(self, handicaps: &'static [&'static str]) -> Self {
        Self { handicaps, ..self }
    }

    /// For each key that holds a word, the words in order. `sweep --sensitivity` tries the word
    /// before and the word after. In a key, `*` is any name.
    #[must_use]
    pub const fn ladders(
        self,
        ladders: &'static [(&'static str, &'static [&'static str])],
    ) -> Self {
        Self { ladders, ..self }
    }

    /// Whether the value under a key can change who wins. `sweep --sensitivity` skips the others,
    /// unless `--keys` names them.
    #[must_use]
    pub const fn bears_on_winning(self, bears_on_winning: fn(&G, &str) -> bool) -> Self {
        Self { bears_on_winning, ..self }
    }

    /// Reads a [`PartCount`] for each part of a solo game from the sums of
    /// [`Scorecard::count`](crate::Scorecard::count). `balance` then takes the target `PARTS=even`,
    /// where `PARTS` is [`Narrated::PARTS`](crate::Narrated::PARTS).
    #[must_use]
    pub const fn part_counts(self, count: fn(&G, &[u64]) -> Vec<PartCount>) -> Self {
        Self { part_counts: Some(count), ..self }
    }

    /// Sections of `report.html` that show the tables of [`Plugin::sheets`](crate::Plugin::sheets).
    #[must_use]
    pub const fn sections(self, sections: &'static [Section]) -> Self {
        Self { presentation: Presentation { sections, ..self.presentation }, ..self }
    }

    /// Sentences for a brief report, the most important first. The function gets the run's tables
    /// with only the rows of one policy at one difficulty.
    #[must_use]
    pub const fn highlights(self, highlights: fn(&[DataTable]) -> Vec<String>) -> Self {
        Self { presentation: Presentation { highlights, ..self.presentation }, ..self }
    }

    /// Lines that `simulate` prints last, about its first policy at the default difficulty. The
    /// function gets a name such as `bold on normal`, and the run's tables with only that one's rows.
    #[must_use]
    pub const fn summary(self, summary: fn(&str, &[DataTable]) -> String) -> Self {
        Self { presentation: Presentation { summary: Some(summary), ..self.presentation }, ..self }
    }
}

/// How the games went that had some part, such as a card that is not always dealt.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartCount {
    id: String,
    games: u64,
    wins: u64,
}

impl PartCount {
    /// `games` had the part, and `wins` of those were won. A game counts at most once.
    pub fn new(id: impl Into<String>, games: u64, wins: u64) -> Self {
        Self { id: id.into(), games, wins }
    }

    /// Its id, and the win rate of its games less that of the row's other games, if there are both.
    pub(super) fn effect(
        self,
        all_games: u64,
        all_wins: u64,
    ) -> Result<Option<(String, Estimate)>> {
        let Self { id, games, wins } = self;
        if wins > games.min(all_wins) || games - wins > all_games - all_wins {
            return Err(Error::refusal(format!(
                "the game counts {wins} wins in {games} games with `{id}`, but {all_wins} of {all_games} were won in all"
            ))
            .hint("`DesignHooks::part_counts` must count a game at most once for each part"));
        }
        let effect = Confidence::single().gap((wins, games), (all_wins - wins, all_games - games));
        Ok(effect.map(|effect| (id, effect)))
    }
}

/// Given a run's rows, a way to get the line-up of each, and a sample of games to play again.
type Diagnose<G> =
    fn(&[Row], &dyn Fn(usize) -> Result<Lineup<G>>, Option<&Sample>) -> Result<Diagnosis>;

#[derive(Default)]
pub(crate) struct Diagnosis {
    /// For each row.
    pub sheets: Vec<Vec<Sheet>>,
    pub warnings: Vec<Warning>,
}

/// How the list of tables under [`Cards::KEY`] is laid out in a spreadsheet.
#[derive(Clone, Copy)]
pub(crate) struct Cards {
    pub is_header: fn(&[GridCell]) -> bool,
    pub read: fn(&Grid) -> Result<Transcript>,
    /// The list as a sheet, marked as a stand-in or not. Given the sheet that it was read from
    /// before some edits, it changes only their cells, where there are such cells.
    pub write: fn(&Field, bool, Option<&Grid>) -> Result<Grid>,
}

impl Cards {
    pub const KEY: &str = "zones";
    pub const FILE: &str = "zones.csv";
    pub const WORKBOOK: &str = "zones.xlsx";
}

/// A sheet's cards as TOML.
#[derive(Default)]
pub(crate) struct Transcript {
    pub text: String,
    /// The cell that each stretch of the text came from. Those within another come after it.
    pub origins: Vec<(Range<usize>, String)>,
    pub is_stand_in: bool,
    /// Whole sentences that name the file without its folder, so they can be kept with results.
    pub warnings: Vec<String>,
}
