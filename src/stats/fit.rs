//! Whether counts fit the probabilities that they should have.

/// A correct result strays further than this about once in 30,000 tries on each side.
pub(crate) const MAX_STANDARD_ERRORS: f64 = 4.0;

/// Pearson's test is unreliable for cells that expect fewer observations than this.
const MIN_EXPECTED: f64 = 10.0;

/// Pearson's chi-squared statistic as a normal score (Wilson and Hilferty's transformation).
/// Rare cells are pooled with their neighbours.
pub(crate) fn misfit(counts: &[u64], probabilities: &[f64]) -> f64 {
    let total = counts.iter().sum::<u64>() as f64;
    let mut cells: Vec<(f64, f64)> = Vec::new();
    let (mut observed, mut expected) = (0.0, 0.0);
    for (&count, &probability) in counts.iter().zip(probabilities) {
        if probability == 0.0 && count > 0 {
            return f64::INFINITY;
        }
        observed += count as f64;
        expected += probability * total;
        if expected >= MIN_EXPECTED {
            cells.push((observed, expected));
            (observed, expected) = (0.0, 0.0);
        }
    }
    let [_, .., last] = &mut cells[..] else { return 0.0 };
    *last = (last.0 + observed, last.1 + expected);

    let statistic: f64 = cells.iter().map(|(seen, due)| (seen - due).powi(2) / due).sum();
    let degrees_of_freedom = (cells.len() - 1) as f64;
    let variance = 2.0 / (9.0 * degrees_of_freedom);
    ((statistic / degrees_of_freedom).cbrt() - (1.0 - variance)) / variance.sqrt()
}

#[cfg(test)]
#[track_caller]
pub(crate) fn assert_fits(what: &str, counts: &[u64], probabilities: &[f64]) {
    assert_eq!(counts.len(), probabilities.len());
    assert!(counts.iter().sum::<u64>() >= 1000, "{what}: too few observations to tell");
    let score = misfit(counts, probabilities);
    assert!(score < MAX_STANDARD_ERRORS, "{what}: off by {score:.1} standard errors");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loaded_die_is_told_from_a_fair_one() {
        let fair = [1.0 / 6.0; 6];
        assert!(misfit(&[1010, 985, 1003, 992, 1021, 989], &fair) < 0.0);
        assert!(misfit(&[1200, 960, 960, 960, 960, 960], &fair) > MAX_STANDARD_ERRORS);
    }

    #[test]
    fn one_impossible_outcome_is_enough() {
        assert_eq!(misfit(&[500, 499, 1], &[0.5, 0.5, 0.0]), f64::INFINITY);
    }
}
