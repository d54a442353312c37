//! The rules of `docs/architecture.md`, checked on the source outside its tests.

mod examples;
mod modules;
mod rules;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::PROJECT;
use modules::Modules;

/// The text of each Rust file under a folder, by its path with `prefix` in front.
fn read_sources(folder: &Path, prefix: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            files.extend(read_sources(&entry.path(), &format!("{name}/")));
        } else if name.ends_with(".rs") {
            files.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
    files
}

fn sources() -> BTreeMap<String, String> {
    read_sources(&Path::new(PROJECT).join("src"), "")
}

#[track_caller]
fn assert_kept(rule: impl Fn(&Modules) -> Vec<String>) {
    let faults = rule(&Modules::new(&sources()));
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let page = fs::read_to_string(Path::new(PROJECT).join("docs/architecture.md")).unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("/`"));
    let layers: Vec<&str> = rows.map(|(folder, _)| folder).collect();
    let files = sources();
    let folders: BTreeSet<&str> =
        files.keys().filter_map(|file| Some(file.split_once('/')?.0)).collect();
    assert_eq!(BTreeSet::from_iter(layers.clone()), folders, "the table lists every folder");
    assert_kept(|modules| rules::upward_imports(modules, &layers));
}

#[test]
fn general_code_names_no_game() {
    assert_kept(rules::games_named);
}

#[test]
fn only_the_command_line_prints() {
    assert_kept(rules::printing);
}

#[test]
fn no_folder_has_an_import_circle() {
    assert_kept(rules::circles);
}
