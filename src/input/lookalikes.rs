//! Characters that word processors and web pages put in place of the plain ones that TOML needs.

use std::ops::Range;

use super::{Error, Source};

struct Lookalike {
    characters: &'static [char],
    name: &'static str,
    plain: &'static str,
    remedy: &'static str,
}

const LOOKALIKES: [Lookalike; 6] = [
    Lookalike {
        characters: &['\u{a0}', '\u{2007}', '\u{202f}'],
        name: "a no-break space",
        plain: " ",
        remedy: "type an ordinary space in its place",
    },
    Lookalike {
        characters: &['\u{2002}', '\u{2003}', '\u{2009}', '\u{200a}', '\u{3000}'],
        name: "a typographic space",
        plain: " ",
        remedy: "type an ordinary space in its place",
    },
    Lookalike {
        characters: &['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'],
        name: "an invisible character",
        plain: "",
        remedy: "delete it, or type the line again",
    },
    Lookalike {
        characters: &['‐', '‑', '‒', '–', '—', '−'],
        name: "a typographic dash",
        plain: "-",
        remedy: "type a plain hyphen (-) in its place",
    },
    Lookalike {
        characters: &['“', '”', '„', '«', '»'],
        name: "a curly quote",
        plain: "\"",
        remedy: "use straight quotes (\"), and turn off smart quotes in the editor",
    },
    Lookalike {
        characters: &['‘', '’', '‚'],
        name: "a curly quote",
        plain: "'",
        remedy: "use straight quotes ('), and turn off smart quotes in the editor",
    },
];

/// An error that names the lookalike character, if one caused the TOML error at `offset`. Such
/// characters are valid in comments and strings, so one is reported only if replacing it makes its
/// line parse.
pub(super) fn diagnose(source: &Source, offset: usize) -> Option<Error> {
    let text = source.text();
    let line = line_around(text, offset)?;
    let mut mended = text[line.clone()].to_owned();
    for lookalike in &LOOKALIKES {
        let found = text[line.clone()].match_indices(lookalike.characters);
        let spans = found.map(|(at, found)| line.start + at..line.start + at + found.len());
        let Some(span) = spans.min_by_key(|span| span.start.abs_diff(offset)) else { continue };
        mended = mended.replace(lookalike.characters, lookalike.plain);
        let trial = [&text[..line.start], &mended, &text[line.end..]].concat();
        let error = toml_edit::Document::parse(trial).err().and_then(|error| error.span());
        if error
            .is_none_or(|error| !(line.start..=line.start + mended.len()).contains(&error.start))
        {
            let cause = format!("not valid TOML: this is {}", lookalike.name);
            return Some(Error::refusal(cause).at(&source.place(span)).hint(lookalike.remedy));
        }
    }
    None
}

fn line_around(text: &str, offset: usize) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(offset)?;
    Some(
        before.rfind('\n').map_or(0, |end| end + 1)
            ..offset + after.find('\n').unwrap_or(after.len()),
    )
}
