//! Holds `src/` to the rules of docs/architecture.md: which way imports point, and how long a line may be.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The folders that a folder may not import from, though they come before it.
const FORBIDDEN: [(&str, &[&str]); 2] =
    [("loading", &["playback", "compose", "render"]), ("session", &["compose", "text", "render"])];

/// A path of names from the crate's root, such as `["model", "Millis"]`.
type Names = Vec<String>;

/// The Rust files under a folder, each with its text.
fn rust_files(folder: &str) -> BTreeMap<String, String> {
    let paths = WalkDir::new(Path::new(ROOT).join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
        .map(|path| (path.strip_prefix(ROOT).unwrap().display().to_string(), fs::read_to_string(&path).unwrap()))
        .collect()
}

/// The words and signs of a file's code, without its comments and its unit tests.
fn tokens(text: &str) -> Vec<String> {
    let code = text.split("#[cfg(test)]").next().unwrap();
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';

    let mut tokens = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let letters: Vec<_> = line.chars().collect();
        let runs = letters.chunk_by(|one, next| is_word(*one) && is_word(*next) || [*one, *next] == [':', ':']);
        tokens.extend(runs.map(String::from_iter).filter(|token| !token.trim().is_empty()));
    }
    tokens
}

/// A path that a file writes, and the name that it gives it.
struct Mention {
    path: Names,
    name: String,
}

/// Reads `a::{b, c::d as e}` from the front of `tokens`.
fn read_tree(tokens: &mut &[String], mut path: Names, found: &mut Vec<Mention>) {
    while let Some(token) = tokens.split_off_first() {
        if token == "{" {
            while tokens[0] != "}" {
                read_tree(tokens, path.clone(), found);
                if tokens[0] == "," {
                    tokens.split_off_first();
                }
            }
            tokens.split_off_first();
            return;
        }

        match token.as_str() {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            _ => path.push(token.clone()),
        }
        if tokens[0] != "::" {
            break;
        }
        tokens.split_off_first();
    }

    let name = if tokens[0] == "as" { tokens.split_off(..2).unwrap().last() } else { path.last() };
    found.push(Mention { name: name.cloned().unwrap_or_default(), path });
}

#[derive(Default)]
struct Module {
    /// The paths that its own code uses.
    uses: Vec<Names>,
    /// The names that it passes on from other modules.
    exports: BTreeMap<String, Names>,
}

impl Module {
    fn read(own_path: &Names, text: &str) -> Self {
        let tokens = tokens(text);
        let mut module = Self::default();
        let mut rest = &tokens[..];
        while rest.len() > 1 {
            if rest[1] != "::" {
                rest = &rest[1..];
                continue;
            }

            let before = &tokens[..tokens.len() - rest.len()];
            let mut found = Vec::new();
            read_tree(&mut rest, own_path.clone(), &mut found);
            for Mention { path, name } in found {
                match before {
                    [.., visibility, last] if last == "use" && ["pub", ")"].contains(&visibility.as_str()) => {
                        module.exports.insert(name, path);
                    }
                    // This is a visibility: `pub(in crate::app)`.
                    [.., open, last] if open == "(" && last == "in" => {}
                    _ => module.uses.push(path),
                }
            }
        }
        module
    }
}

/// The module that defines what a path names.
fn owner(path: &[String], modules: &BTreeMap<Names, Module>) -> Option<Names> {
    let depth = (0..=path.len()).rfind(|depth| modules.contains_key(&path[..*depth]))?;
    let module = &modules[&path[..depth]];
    match path.get(depth) {
        Some(name) if module.exports.contains_key(name) => owner(&module.exports[name], modules),
        _ => Some(path[..depth].into()),
    }
}

/// For each file of `src/`, the other files whose items it uses.
fn imports() -> BTreeMap<Names, BTreeSet<Names>> {
    let mut modules = BTreeMap::new();
    for (file, text) in rust_files("src") {
        let parts = file.trim_end_matches(".rs").split('/').skip(1);
        let path: Names = parts.filter(|part| !["mod", "lib"].contains(part)).map(String::from).collect();
        let module = Module::read(&path, &text);
        modules.insert(path, module);
    }

    let owners = |user: &Names, module: &Module| {
        module.uses.iter().filter_map(|path| owner(path, &modules)).filter(|owner| owner != user).collect()
    };
    modules.iter().map(|(path, module)| (path.clone(), owners(path, module))).collect()
}

fn leads_to(graph: &BTreeMap<Names, BTreeSet<Names>>, start: &Names, goal: &Names) -> bool {
    let mut seen = BTreeSet::new();
    let mut queue = vec![start];
    while let Some(node) = queue.pop() {
        if seen.insert(node) {
            queue.extend(graph.get(node).into_iter().flatten());
        }
    }
    seen.contains(goal)
}

/// A folder counts as one among its siblings, so a subfolder and a file beside it may not need each other either.
#[test]
fn no_import_runs_in_a_circle() {
    let imports = imports();
    let by_api = &imports[&vec!["api".to_owned(), "run".to_owned()]];
    assert!(by_api.iter().any(|owner| owner == &["model", "time"]), "`Millis` was not traced to its file");

    let mut graph = BTreeMap::<Names, BTreeSet<Names>>::new();
    for (user, owners) in imports {
        for owner in owners {
            let shared = user.iter().zip(&owner).take_while(|(one, other)| one == other).count();
            let sibling = |path: &Names| path.iter().take(shared + 1).cloned().collect::<Names>();
            graph.entry(sibling(&user)).or_default().insert(sibling(&owner));
        }
    }

    let edges = graph.iter().flat_map(|(user, owners)| owners.iter().map(move |owner| (user, owner)));
    let on_a_circle = edges.filter(|(user, owner)| leads_to(&graph, owner, user));
    let told: Vec<_> = on_a_circle.map(|(user, owner)| [user.join("::"), owner.join("::")].join(" uses ")).collect();
    assert!(told.is_empty(), "{told:#?}");
}

#[test]
fn a_folder_imports_only_from_those_that_the_docs_list_before_it() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Folders")).unwrap();
    let order: Vec<_> = section.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let rank = |folder: &str| order.iter().position(|listed| *listed == folder);

    for (user, owners) in imports() {
        let Some(folder) = user.first().filter(|name| !["api", "main"].contains(&name.as_str())) else { continue };
        assert!(rank(folder).is_some(), "the docs do not list `{folder}`");
        for owner in owners {
            let is_forbidden = FORBIDDEN.iter().any(|(who, what)| who == folder && what.contains(&owner[0].as_str()));
            assert!(rank(&owner[0]) <= rank(folder) && !is_forbidden, "{user:?} uses {owner:?}");
        }
    }
}

/// rustfmt leaves a statement as it is when one of its lines is too long.
#[test]
fn no_line_is_longer_than_120_columns() {
    let mut long = Vec::new();
    for (file, text) in rust_files("src").into_iter().chain(rust_files("tests")) {
        let too_long = (1..).zip(text.lines()).filter(|(_, line)| line.chars().count() > 120);
        long.extend(too_long.map(|(number, _)| format!("{file}:{number}")));
    }
    assert!(long.is_empty(), "{long:#?}");
}
