//! The one error type: what is wrong, where, and what to try.

use std::fmt;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Place;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

const MAX_PROBLEMS_SHOWN: usize = 10;
const MAX_MISTAKES: usize = 100;

/// One or more problems, each with its cause and, if it is in a file, its place.
#[derive(Clone, Debug, PartialEq)]
// Boxed, so that a result in a playout's inner loop fits in registers.
pub struct Error(Box<Report>);

#[derive(Clone, Debug, PartialEq)]
struct Report {
    kind: ErrorKind,
    problems: Vec<Problem>,
    is_work_saved: bool,
    game: Option<FailedGame>,
}

/// The game of a run in which an error came about.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FailedGame {
    pub policy: String,
    pub difficulty: String,
    /// Those of its variant.
    pub settings: Vec<String>,
    pub seed: u64,
    pub index: u64,
}

/// Where in a file a problem is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ErrorPlace {
    /// The file's name.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

/// One problem of an [`Error`], for an editor to show in its place.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// What is wrong.
    pub cause: String,
    /// Its notes, and what to try.
    pub hints: Vec<String>,
    /// Counted from 1, if it is in a TOML file.
    pub line: Option<usize>,
    /// Likewise, in characters.
    pub column: Option<usize>,
    #[serde(skip)]
    pub(crate) span: Option<std::ops::Range<usize>>,
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is at fault.
    Refused,
    /// Something else is, such as a full disk.
    Failed,
    /// The call was cancelled.
    Interrupted,
}

#[derive(Clone, Debug, PartialEq)]
struct Problem {
    cause: String,
    place: Option<Place>,
    notes: Vec<String>,
    hints: Vec<String>,
}

impl Error {
    fn new(kind: ErrorKind, cause: String) -> Self {
        let problem = Problem { cause, place: None, notes: Vec::new(), hints: Vec::new() };
        Self(Report { kind, problems: vec![problem], is_work_saved: false, game: None }.into())
    }

    /// Input that cannot be accepted.
    pub fn refusal(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, cause.into())
    }

    pub(crate) fn failure(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failed, cause.into())
    }

    pub(crate) fn cannot_read(path: &Path, cause: impl fmt::Display) -> Self {
        Self::refusal(format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn cannot_write(path: &Path, cause: impl fmt::Display) -> Self {
        Self::failure(format!("cannot write {}: {cause}", path.display()))
    }

    pub(crate) fn interruption() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted".into())
    }

    /// Output could not be written.
    pub(crate) fn unwritten(cause: impl fmt::Display) -> Self {
        Self::failure(format!("cannot write the output: {cause}"))
    }

    pub(crate) fn with_work_saved(mut self) -> Self {
        self.0.is_work_saved = true;
        self
    }

    pub(crate) fn in_game(mut self, game: Option<FailedGame>) -> Self {
        self.0.game = game;
        self
    }

    pub(crate) fn game(&self) -> Option<&FailedGame> {
        self.0.game.as_ref().filter(|_| self.kind() == ErrorKind::Refused)
    }

    /// Whether the work so far is saved, so that the same request can resume it.
    pub fn is_work_saved(&self) -> bool {
        self.0.is_work_saved
    }

    /// Where the first problem is, if it is in a TOML file. A sheet's cell is named in the cause.
    pub fn place(&self) -> Option<ErrorPlace> {
        self.0.problems.first()?.line_and_column()
    }

    /// Each of its problems, up to 100.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let mistake = |problem: &Problem| {
            let place = problem.line_and_column();
            Mistake {
                cause: problem.cause.clone(),
                hints: [&problem.notes[..], &problem.hints].concat(),
                line: place.as_ref().map(|place| place.line),
                column: place.map(|place| place.column),
                span: problem.place.as_ref().map(|place| place.span.clone()),
            }
        };
        self.0.problems.iter().take(MAX_MISTAKES).map(mistake).collect()
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What the first problem is, in a line.
    pub fn cause(&self) -> &str {
        self.0.problems.first().map_or("", |problem| &problem.cause)
    }

    fn amend(mut self, change: impl Fn(&mut Problem)) -> Self {
        self.0.problems.iter_mut().for_each(change);
        self
    }

    /// Adds what to try.
    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        let hint = hint.into();
        self.amend(|problem| problem.hints.push(hint.clone()))
    }

    /// Adds a note on how the problem came about. An interruption gets no notes.
    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        if self.kind() == ErrorKind::Interrupted {
            return self;
        }
        let note = note.into();
        self.amend(|problem| problem.notes.push(note.clone()))
    }

    /// Puts a flag, or another place that is not in a file, before the cause.
    pub(crate) fn within(self, context: impl fmt::Display) -> Self {
        self.amend(|problem| problem.cause = format!("{context}: {}", problem.cause))
    }

    /// Names the flag that the problems came from, unless they have a place in a file.
    pub(crate) fn for_flag(self, flag: &str, value: &str) -> Self {
        let is_placed = self.0.problems.iter().any(|problem| problem.place.is_some());
        if is_placed { self } else { self.within(format!("{flag} {value}")) }
    }

    pub(crate) fn at(self, place: &Place) -> Self {
        self.amend(|problem| problem.place = Some(place.clone()))
    }

    /// If `rename` gives a name for a problem's place, shows that name before the cause in place of
    /// the file and line.
    pub(crate) fn with_places_renamed(self, rename: impl Fn(&Place) -> Option<String>) -> Self {
        self.amend(|problem| {
            if let Some(name) = problem.place.as_ref().and_then(&rename) {
                (problem.cause, problem.place) = (format!("{name}: {}", problem.cause), None);
            }
        })
    }

    /// Whether this error has every cause that `other` has, whatever their places.
    pub(crate) fn includes(&self, other: &Self) -> bool {
        let is_ours = |theirs: &Problem| self.0.problems.iter().any(|p| p.cause == theirs.cause);
        other.0.problems.iter().all(is_ours)
    }

    /// Merges the problems of all `errors` into one refusal, dropping consecutive repeats.
    pub(crate) fn join(errors: impl IntoIterator<Item = Self>) -> Self {
        let mut problems: Vec<Problem> = errors.into_iter().flat_map(|e| e.0.problems).collect();
        problems.dedup();
        Self(Report { kind: ErrorKind::Refused, problems, is_work_saved: false, game: None }.into())
    }
}

/// Collects all the values or, if any result is an error, all the errors as one.
pub(crate) fn every<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let (mut values, mut errors) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => errors.push(error),
        }
    }
    if errors.is_empty() { Ok(values) } else { Err(Error::join(errors)) }
}

/// Rebinds each named `Result` to its value, or returns all their errors as one.
macro_rules! together {
    ($($name:ident),+ $(,)?) => {
        let ($($name,)+) = match ($($name,)+) {
            ($(Ok($name),)+) => ($($name,)+),
            ($($name,)+) => {
                let errors = [$($name.err()),+].into_iter().flatten();
                return Err($crate::input::Error::join(errors));
            }
        };
    };
}
pub(crate) use together;

impl Problem {
    fn line_and_column(&self) -> Option<ErrorPlace> {
        let Place { source, span } = self.place.as_ref()?;
        let before = &source.text()[..span.start];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        Some(ErrorPlace {
            file: source.name().into(),
            line: before.matches('\n').count() + 1,
            column,
        })
    }

    fn render(&self) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(&self.cause));
        if let Some(Place { source, span }) = &self.place {
            let caret = AnnotationKind::Primary.span(span.clone());
            group =
                group.element(Snippet::source(source.text()).path(source.name()).annotation(caret));
        }
        let notes = self.notes.iter().map(|note| Level::NOTE.message(note));
        let hints = self.hints.iter().map(|hint| Level::HELP.message(hint));
        Renderer::plain().render(&[group.elements(notes.chain(hints))])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.0.problems.iter().take(MAX_PROBLEMS_SHOWN);
        f.write_str(&shown.map(Problem::render).collect::<Vec<_>>().join("\n\n"))?;
        match self.0.problems.len().saturating_sub(MAX_PROBLEMS_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n\nand {more} more"),
        }
    }
}

impl std::error::Error for Error {}
