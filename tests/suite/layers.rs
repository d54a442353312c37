//! The rules of `docs/architecture.md`: imports point down its table, and no general module names a game.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::PROJECT;

/// Each file under a folder, without its tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    match path.read_dir() {
        _ if path.file_stem().is_some_and(|stem| stem == "tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            let text = fs::read_to_string(path).unwrap();
            vec![(path.into(), text.split("#[cfg(test)]\nmod tests {").next().unwrap().into())]
        }
    }
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let page = fs::read_to_string(Path::new(PROJECT).join("docs/architecture.md")).unwrap();
    let layers: Vec<&str> = page
        .lines()
        .filter_map(|line| Some(line.strip_prefix("| `")?.split_once("/`")?.0))
        .collect();
    let src = Path::new(PROJECT).join("src");
    assert_eq!(
        layers.len(),
        src.read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
    );
    for (place, layer) in layers.iter().enumerate() {
        for (path, text) in sources(&src.join(layer)) {
            for above in &layers[..place] {
                assert!(
                    !text.contains(&format!("crate::{above}::")),
                    "{} uses {above}",
                    path.display()
                );
            }
            let code = text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect::<String>()
                .to_lowercase();
            let named = ["choppa", "strike", "charlie", "battlefield"]
                .into_iter()
                .find(|game| code.contains(game));
            assert!(
                named.is_none() || *layer == "games" || path.ends_with("cli/mod.rs"),
                "{} names {named:?}",
                path.display()
            );
        }
    }
}
