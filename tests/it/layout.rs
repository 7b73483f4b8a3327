//! Imports point only down docs/architecture.md's table, and no two files import each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::repo;

type Module = Vec<String>;

/// Each module's text, without its tests.
fn read_modules(folder: &Path, module: &[String], all: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_string_lossy().into_owned();
        let inner = if stem == "mod" { module.to_vec() } else { [module, &[stem]].concat() };
        if path.is_dir() {
            read_modules(&path, &inner, all);
        } else if path.extension().is_some_and(|end| end == "rs") {
            all.insert(
                inner,
                fs::read_to_string(&path).unwrap().split("#[cfg(test)]").next().unwrap().into(),
            );
        }
    }
}

/// The whole path of each thing that a module's `use` lines name.
fn imports(module: &Module, text: &str) -> Vec<Module> {
    let starts = ["\nuse ", "\npub use ", "\npub(crate) use "];
    let trees =
        starts.iter().flat_map(|start| text.split(start).skip(1)).map(|rest| rest.split(';').next().unwrap());
    let paths = trees.flat_map(|tree| {
        let (stem, leaves) = tree.split_once('{').unwrap_or(("", tree));
        leaves
            .split([',', '}'])
            .map(str::trim)
            .filter(|leaf| !leaf.is_empty())
            .map(move |leaf| format!("{stem}{leaf}"))
    });
    let follow = |path: String| {
        path.split("::").fold(module.clone(), |mut at, step| {
            match step {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                name => at.push(name.into()),
            }
            at
        })
    };
    paths.map(follow).collect()
}

/// The module that defines what a path names, through any re-exports.
fn home(path: &[String], modules: &BTreeMap<Module, String>) -> Module {
    let depth = (0..=path.len()).rfind(|&depth| modules.contains_key(&path[..depth])).unwrap_or(0);
    let module = path[..depth].to_vec();
    let onward = modules.get(&module).into_iter().flat_map(|text| imports(&module, text));
    let mut onward = onward
        .filter(|next| next.last() == path.get(depth) && next.len() > depth + 1 && next.starts_with(&module));
    onward.next().map_or(module.clone(), |next| home(&next, modules))
}

#[test]
fn imports_point_one_way() {
    let mut modules = BTreeMap::new();
    read_modules(&repo("src"), &[], &mut modules);
    let edges: BTreeSet<_> = modules
        .iter()
        .flat_map(|(module, text)| {
            imports(module, text).into_iter().map(|path| (module.clone(), home(&path, &modules)))
        })
        .filter(|(from, to)| from != to && !to.is_empty())
        .collect();
    let page = fs::read_to_string(repo("docs/architecture.md")).unwrap();
    let folders: Vec<_> = page
        .lines()
        .filter(|line| !line.starts_with("| `src/"))
        .filter_map(|line| line.strip_prefix("| `")?.split_once("/` |"))
        .map(|(folder, _)| folder)
        .collect();
    let rank =
        |module: &Module| folders.iter().position(|&folder| folder == module[0]).unwrap_or(folders.len());
    let is_top = |module: &Module| ["lib", "main", "fuzzing"].contains(&&*module[0]);
    let wrong: Vec<_> = edges
        .iter()
        .filter(|(from, to)| {
            edges.contains(&(to.clone(), from.clone())) || !is_top(from) && rank(from) > rank(to)
        })
        .map(|(from, to)| format!("{} imports {}", from.join("/"), to.join("/")))
        .collect();
    assert!(edges.len() > 500 && folders.len() >= 10 && wrong.is_empty(), "{wrong:#?}");
}
