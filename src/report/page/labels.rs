//! Labels cut to fit a chart.

use std::collections::BTreeSet;

/// The middle is dropped, for names that are alike often differ at their ends.
pub(super) fn shortened(text: &str, most: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= most.max(2) {
        return text.into();
    }
    let (head, tail) = (most / 3, most.max(2) - most / 3 - 1);
    letters[..head].iter().chain(&['…']).chain(&letters[letters.len() - tail..]).collect()
}

/// As [`shortened`] for the labels of one chart. Labels that differ still do.
pub(super) fn shortened_apart<'a>(
    labels: impl IntoIterator<Item = &'a String>,
    most: usize,
) -> Vec<String> {
    let labels: Vec<&str> = labels.into_iter().map(String::as_str).collect();
    let count = |labels: &[String]| BTreeSet::from_iter(labels).len();
    let (distinct, trimmed) = (BTreeSet::from_iter(&labels).len(), without_shared_ends(&labels));
    let plain: Vec<_> = labels.iter().map(|label| shortened(label, most)).collect();
    let of_middles: Vec<_> = trimmed.iter().map(|label| shortened(label, most)).collect();
    [plain, of_middles].into_iter().find(|short| count(short) == distinct).unwrap_or_else(|| {
        let numbered = |(number, label): (usize, &String)| {
            let number = format!("{number}: ");
            number.clone() + &shortened(label, most.saturating_sub(number.len()))
        };
        (1..).zip(&trimmed).map(numbered).collect()
    })
}

/// With `…` in place of the words that all the labels begin or end with.
fn without_shared_ends(labels: &[&str]) -> Vec<String> {
    let words: Vec<Vec<&str>> = (labels.iter())
        .map(|label| label.split_inclusive(|c: char| !c.is_alphanumeric()).collect())
        .collect();
    let fewest = words.iter().map(Vec::len).min().unwrap_or(0).saturating_sub(1);
    let is_shared = |word: &dyn Fn(&Vec<&'_ str>) -> String| {
        words.iter().all(|label| word(label) == word(&words[0]))
    };
    let start = (0..fewest).take_while(|&n| is_shared(&|label| label[n].into())).count();
    let end = (0..fewest - start)
        .take_while(|&n| is_shared(&|label| label[label.len() - 1 - n].into()))
        .count();
    let mark = |dropped: usize| if dropped > 0 { "…" } else { "" };
    let middle = |label: &Vec<&str>| label[start..label.len() - end].concat();
    words.iter().map(|label| format!("{}{}{}", mark(start), middle(label), mark(end))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_that_differ_in_the_middle_keep_it() {
        let labels =
            ["rush", "sneak"].map(|keep| format!("balanced+keep/{keep}+move/covered+bold"));
        assert_eq!(shortened_apart(&labels, 16), ["…rush+…", "…sneak+…"]);
        assert_eq!(shortened_apart(&labels, 50), labels);
    }

    #[test]
    fn labels_that_no_cut_tells_apart_are_numbered() {
        let labels = ["aaaaXaaaaaaaa", "aaaaYaaaaaaaa"].map(String::from);
        assert_eq!(shortened_apart(&labels, 8), ["1: a…aaa", "2: a…aaa"]);
    }
}
