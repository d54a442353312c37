//! Each rule, as a function that lists where a crate breaks it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::modules::Modules;
use super::tokens::is_doc_comment;

/// `layers` names the top folders, highest first.
pub fn upward_imports(modules: &Modules, layers: &[&str]) -> Vec<String> {
    let rank = |path: &[&str]| layers.iter().position(|layer| path.first() == Some(layer));
    let mut faults = Vec::new();
    for (path, module) in &modules.0 {
        let Some(own) = rank(path) else { continue };
        for item in &module.imports {
            let ranks = [rank(item), rank(&modules.defining(item))];
            if ranks.into_iter().flatten().any(|rank| rank < own) {
                faults.push(format!("{} uses {}", module.file, item.join("::")));
            }
        }
    }
    faults
}

/// Only `games/`, `lib.rs` and doc comments may name one of the folders in `games/`.
pub fn games_named(modules: &Modules) -> Vec<String> {
    let games = modules.0.keys().filter_map(|path| match path[..] {
        ["games", game] if !modules.0[path].file.ends_with(&format!("{game}.rs")) => Some(game),
        _ => None,
    });
    let games: Vec<&str> = games.collect();
    let mut faults = Vec::new();
    for (_, module) in modules.0.iter().filter(|(path, _)| !matches!(path[..], [] | ["games", ..]))
    {
        let tokens = module.tokens.iter().copied().filter(|token| !is_doc_comment(token));
        let text = tokens.collect::<Vec<_>>().join(" ").to_lowercase();
        let named = games.iter().filter(|&game| text.contains(game));
        faults.extend(named.map(|game| format!("{} names {game}", module.file)));
    }
    faults
}

/// Only `cli/` may print, or take hold of the standard output or error.
pub fn printing(modules: &Modules) -> Vec<String> {
    let mut faults = Vec::new();
    for (_, module) in modules.0.iter().filter(|(path, _)| path.first() != Some(&"cli")) {
        for pair in module.tokens.windows(2) {
            if let [name @ ("print" | "println" | "eprint" | "eprintln" | "dbg"), "!"]
            | [name @ ("stdout" | "stderr"), "("] = pair
            {
                faults.push(format!("{} calls {name}", module.file));
            }
        }
    }
    faults
}

/// For each file or sub-folder of one folder: the others that it imports from, and which names.
type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, BTreeSet<&'a str>>>;

/// The shortest circle through each file that is on one. A sub-folder counts as one file, and the
/// folder's own file is called `mod`.
pub fn circles(modules: &Modules) -> Vec<String> {
    let mut faults = Vec::new();
    for (folder, graph) in folder_graphs(modules) {
        let mut seen = BTreeSet::new();
        for circle in graph.keys().filter_map(|start| shortest_circle(&graph, start)) {
            if seen.insert(BTreeSet::from_iter(circle.clone())) {
                let steps = circle.windows(2).map(|pair| {
                    let names = Vec::from_iter(graph[pair[0]][pair[1]].iter().copied());
                    format!(" -> {} ({})", pair[1], names.join(", "))
                });
                faults.push(format!("{folder}/: {}{}", circle[0], steps.collect::<String>()));
            }
        }
    }
    faults
}

/// An import belongs to the deepest folder that holds both of its ends.
fn folder_graphs<'a>(modules: &Modules<'a>) -> BTreeMap<String, Graph<'a>> {
    let mut graphs = BTreeMap::<String, Graph>::new();
    for (from, module) in &modules.0 {
        for item in &module.imports {
            let to = modules.defining(item);
            if to == *from {
                continue;
            }
            let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let node = |path: &[&'a str]| path.get(depth).copied().unwrap_or("mod");
            let graph = graphs.entry([&["src"], &from[..depth]].concat().join("/")).or_default();
            graph.entry(node(from)).or_default().entry(node(&to)).or_default().extend(item.last());
        }
    }
    graphs
}

/// A breadth-first search. The circle begins and ends with `start`.
fn shortest_circle<'a>(graph: &Graph<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let mut reached = BTreeSet::new();
    let mut routes = VecDeque::from([vec![start]]);
    while let Some(route) = routes.pop_front() {
        for &next in graph.get(route[route.len() - 1]).into_iter().flat_map(BTreeMap::keys) {
            let longer = [&route[..], &[next]].concat();
            if next == start {
                return Some(longer);
            }
            if reached.insert(next) {
                routes.push_back(longer);
            }
        }
    }
    None
}
