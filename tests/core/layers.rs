//! Imports run one way.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex_automata::meta::Regex;
use walkdir::WalkDir;

/// Each may import from those before it.
const LAYERS: &[&str] = &[
    "source",
    "ast",
    "scanner",
    "parser",
    "comments",
    "compat",
    "file",
    "places",
    "token_map",
    "document",
    "names",
    "built_ins",
    "constants",
    "check",
    "printer",
    "rewrite",
    "pattern",
    "dump",
    "flow",
];

/// The words of each path that starts with `root::`, in a file or in all the files of a folder.
fn imported(module: &Path, root: &str) -> BTreeSet<String> {
    let import = Regex::new(&format!(r"\b{root}::(\{{[^;]*|\w+)")).unwrap();
    let mut words = BTreeSet::new();
    let files = [module.to_owned(), module.with_extension("rs")].into_iter().flat_map(WalkDir::new).flatten();
    for file in files.filter(|file| file.path().extension().is_some_and(|extension| extension == "rs")) {
        let text = fs::read_to_string(file.path()).unwrap();
        let code =
            Vec::from_iter(text.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n");
        for found in import.find_iter(&code) {
            words.extend(
                code[found.range()].split(|c: char| !c.is_alphanumeric() && c != '_').map(String::from),
            );
        }
    }
    words
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let declared = fs::read_to_string("src/lib.rs").unwrap();
    let declared = declared.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    assert_eq!(Vec::from_iter(declared.map(|name| name.trim_end_matches(';'))), LAYERS);
    for (index, layer) in LAYERS.iter().enumerate() {
        let imports = imported(&Path::new("src").join(layer), "crate");
        let later = Vec::from_iter(LAYERS[index + 1..].iter().filter(|&&later| imports.contains(later)));
        assert!(later.is_empty(), "{layer} imports {later:?}");
    }
}

#[test]
fn the_files_of_a_folder_import_in_no_circle() {
    let folders = [
        ("src/bin/phast", "crate"),
        ("bench/src", "crate"),
        ("src/dump", "super"),
        ("src/parser/recovery", "super"),
    ];
    for (folder, root) in folders {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().with_extension(""));
        let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
        let mut left = Vec::from_iter(paths.map(|path| (name(&path), imported(&path, root))));
        // Whatever imports nothing that is left can go. What remains is in a circle, or imports from one.
        while let Some(leaf) = left
            .iter()
            .position(|(own, imports)| !left.iter().any(|(name, _)| name != own && imports.contains(name)))
        {
            left.swap_remove(leaf);
        }
        assert!(left.is_empty(), "in {folder}: {:?}", Vec::from_iter(left.iter().map(|(name, _)| name)));
    }
}
