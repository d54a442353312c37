//! The files of a crate, and what each imports.

use std::collections::BTreeMap;

use super::tokens::{is_comment, item_length, tokens};

/// The segments of a path from the crate's root, without `crate`.
pub type ItemPath<'a> = Vec<&'a str>;

/// Every file that `lib.rs` reaches through `mod` lines outside test code.
pub struct Modules<'a>(pub BTreeMap<ItemPath<'a>, Module<'a>>);

#[derive(Default)]
pub struct Module<'a> {
    pub file: &'a str,
    pub tokens: Vec<&'a str>,
    /// What the file's own code uses. A `pub use` counts only if that code also names the item.
    pub imports: Vec<ItemPath<'a>>,
    /// What each name in a `use` or `pub use` stands for.
    bindings: BTreeMap<&'a str, ItemPath<'a>>,
    children: Vec<&'a str>,
}

impl<'a> Modules<'a> {
    /// `files` has each file's text by its path under `src/`.
    pub fn new(files: &'a BTreeMap<String, String>) -> Self {
        let mut modules = BTreeMap::new();
        let mut waiting = vec![ItemPath::new()];
        while let Some(path) = waiting.pop() {
            let stem = if path.is_empty() { "lib".into() } else { path.join("/") };
            let (file, text) = files
                .get_key_value(&format!("{stem}.rs"))
                .or_else(|| files.get_key_value(&format!("{stem}/mod.rs")))
                .unwrap_or_else(|| panic!("no file for the module {stem}"));
            let module = Module::new(file, text, &path);
            waiting.extend(module.children.iter().map(|&child| [&path[..], &[child]].concat()));
            modules.insert(path, module);
        }
        Self(modules)
    }

    /// The module whose file defines an item, found by following re-exports.
    pub fn defining(&self, item: &[&'a str]) -> ItemPath<'a> {
        let depth = (0..=item.len()).rfind(|&depth| self.0.contains_key(&item[..depth])).unwrap();
        let (module, rest) = item.split_at(depth);
        match rest.first().and_then(|name| self.0[module].bindings.get(name)) {
            // An inline module may import what its own file defines.
            Some(source) if !item.starts_with(source) => {
                self.defining(&[source, &rest[1..]].concat())
            }
            _ => module.to_vec(),
        }
    }
}

impl<'a> Module<'a> {
    fn new(file: &'a str, text: &'a str, path: &[&'a str]) -> Self {
        let tokens = tokens(text);
        let code: Vec<&str> = tokens.iter().copied().filter(|token| !is_comment(token)).collect();
        let children = code.windows(3).filter(|three| matches!(three, ["mod", _, ";"]));
        let children = children.map(|three| three[1]).collect();
        let mut module = Self { file, tokens, children, ..Self::default() };
        module.read_imports(&code, path);
        module
    }

    fn read_imports(&mut self, code: &[&'a str], path: &[&'a str]) {
        let mut re_exports = Vec::new();
        let mut own_code = Vec::new();
        let mut rest = code;
        while let Some(&token) = rest.first() {
            let before = &code[..code.len() - rest.len()];
            match rest {
                ["mod", _, ";", ..] => rest = &rest[3..],
                ["pub", "(", "in", ..] => {
                    rest = &rest[rest.iter().position(|&token| token == ")").unwrap()..];
                }
                ["mod", name, "{", ..] => {
                    let (body, after) = rest.split_at(item_length(rest));
                    self.read_imports(&body[3..], &[path, &[name]].concat());
                    rest = after;
                }
                ["use", next, ..] if *next != "<" => {
                    rest = &rest[1..];
                    for (name, written) in read_tree(&mut rest, Vec::new()) {
                        let Some(item) = self.absolute(&written, path) else { continue };
                        self.bindings.insert(name, item.clone());
                        match before {
                            [.., "pub" | ")"] => re_exports.push((name, item)),
                            _ => self.imports.push(item),
                        }
                    }
                }
                [_, "::", ..] => {
                    own_code.push(token);
                    for (_, written) in read_tree(&mut rest, Vec::new()) {
                        self.imports.extend(self.absolute(&written, path));
                    }
                }
                _ => {
                    own_code.push(token);
                    rest = &rest[1..];
                }
            }
        }
        re_exports.retain(|(name, _)| own_code.contains(name));
        self.imports.extend(re_exports.into_iter().map(|(_, item)| item));
    }

    /// A path as written in the module `within`, from the root. `None` if it starts elsewhere,
    /// such as in another crate.
    fn absolute(&self, written: &[&'a str], within: &[&'a str]) -> Option<ItemPath<'a>> {
        match written {
            ["crate", rest @ ..] => Some(rest.to_vec()),
            ["self", rest @ ..] => Some([within, rest].concat()),
            ["super", ..] => {
                let up = written.iter().take_while(|&&segment| segment == "super").count();
                Some([&within[..within.len() - up], &written[up..]].concat())
            }
            [first, ..] if self.children.contains(first) => Some([within, written].concat()),
            _ => None,
        }
    }
}

/// Takes a path such as `a::{b, c::d as e}` from the front of `code`, and gives each name that it
/// brings in with that name's whole path.
fn read_tree<'a>(code: &mut &[&'a str], mut path: ItemPath<'a>) -> Vec<(&'a str, ItemPath<'a>)> {
    let &first = code.split_off_first().unwrap();
    if first == "{" {
        let mut leaves = Vec::new();
        while code[0] != "}" {
            leaves.extend(read_tree(code, path.clone()));
            *code = code.strip_prefix(&[","]).unwrap_or(code);
        }
        *code = &code[1..];
        return leaves;
    }
    if first != "self" || path.is_empty() {
        path.push(first);
    }
    match *code {
        ["::", rest @ ..] if rest[0] != "<" => {
            *code = rest;
            read_tree(code, path)
        }
        ["as", name, rest @ ..] => {
            *code = rest;
            vec![(name, path)]
        }
        _ => vec![(path[path.len() - 1], path)],
    }
}
