//! The words of a command that is recorded or suggested. It must run, whatever its values hold.

use std::path::Path;

/// A flag and its value as words. A value that begins with `-` must be joined to its flag.
pub(crate) fn flag(name: &str, value: &str) -> Vec<String> {
    match value.starts_with('-') {
        true => vec![format!("{name}={value}")],
        false => vec![name.into(), value.into()],
    }
}

/// The words, quoted for a shell.
pub(crate) fn shell_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quoted = |word: &str| {
        // Settings and lists read better bare, and inside a word no shell minds `=` or `,`.
        let inner = word.chars().skip(1).filter(|c| !"=,".contains(*c));
        let probe: String = word.chars().take(1).chain(inner).collect();
        let quote = |text| quoter.quote(text).expect("only a NUL can be refused");
        if quote(&probe) == probe { word.to_owned() } else { quote(word).into_owned() }
    };
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A path as a word of a command, which no shell and no flag will take for anything else.
pub(crate) fn path_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    shell_line([if text.starts_with('-') { format!("./{text}") } else { text.into() }])
}

/// The value of `--difficulty`. Names with commas in them can be asked for together only as `all`.
pub(crate) fn difficulty_word(names: &[String]) -> String {
    let is_plain = |name: &String| !name.contains(',') && name.trim() == name;
    if names.len() < 2 || names.iter().all(is_plain) { names.join(",") } else { "all".into() }
}
