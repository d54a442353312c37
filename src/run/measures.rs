//! The layout of what is counted in a game besides who won and how long it took.

/// The layout of a game's tallies. Metrics are numbered from 0 in the order they are added.
#[derive(Clone, Debug)]
pub struct Measures {
    pub(crate) endings: Vec<String>,
    pub(crate) metrics: Vec<Metric>,
    pub(crate) counters: usize,
    /// The last column of `games.csv`, in a game that says what it dealt.
    pub(crate) deal: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Metric {
    pub name: &'static str,
    pub seat: Option<usize>,
    /// Whether each game has exactly one value.
    pub is_total: bool,
    /// Whether a solver is to make it small.
    pub is_low_best: bool,
}

impl Metric {
    /// Its name, with its seat's if it has one.
    pub fn column(&self, seat_name: impl Fn(usize) -> String) -> String {
        self.seat.map_or(self.name.into(), |seat| format!("{}_{}", self.name, seat_name(seat)))
    }
}

impl Measures {
    /// The ending of a game that reached its turn limit. It follows the game's own.
    pub(crate) const CUT_OFF: &str = "cut_off";

    /// The endings of a solo game that are no victory level.
    pub(crate) const NOT_WON: [&str; 3] = [Self::CUT_OFF, "loss", "failure"];

    /// These ways of ending, and no metrics yet.
    pub fn new(endings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let endings = endings.into_iter().map(Into::into).chain([Self::CUT_OFF.into()]).collect();
        Self { endings, metrics: Vec::new(), counters: 0, deal: None }
    }

    /// Adds a metric with one value a game, which [`Scorecard::add`](crate::Scorecard::add) builds up from 0.
    #[must_use]
    pub fn total(mut self, name: &'static str, seat: Option<usize>) -> Self {
        self.metrics.push(Metric { name, seat, is_total: true, is_low_best: false });
        self
    }

    /// Adds each of these totals for each seat in turn.
    pub(crate) fn totals_by_seat(self, names: &[&'static str], seats: usize) -> Self {
        let pairs = names.iter().flat_map(|name| (0..seats).map(move |seat| (name, seat)));
        pairs.fold(self, |measures, (name, seat)| measures.total(name, Some(seat)))
    }

    /// Adds a metric with any number of values a game, each given to [`Scorecard::observe`](crate::Scorecard::observe).
    #[must_use]
    pub fn observed(mut self, name: &'static str, seat: Option<usize>) -> Self {
        self.metrics.push(Metric { name, seat, is_total: false, is_low_best: false });
        self
    }

    /// Sets how many sums [`Scorecard::count`](crate::Scorecard::count) keeps over the whole run.
    #[must_use]
    pub fn counters(mut self, counters: usize) -> Self {
        self.counters = counters;
        self
    }

    /// The metrics that have one value a game, with their numbers.
    pub(crate) fn totals(&self) -> impl Iterator<Item = (usize, &Metric)> {
        self.metrics.iter().enumerate().filter(|(_, metric)| metric.is_total)
    }
}
