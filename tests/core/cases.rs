//! Inputs beside what real PHP gave for them. `tests/php/record.php` writes the expected results.

use std::fs;

use phast::compat::View;
use phast::dump::{self, Format};

use crate::{on, outcome};

#[test]
fn each_construct_gives_php_asts_tree() {
    let mut compared = 0;
    for entry in fs::read_dir("tests/cases").unwrap() {
        let path = entry.unwrap().path();
        let format = match path.extension().unwrap().to_str().unwrap() {
            "txt" => Format::TextWithLines,
            "var-dump" => Format::VarDump,
            "serialize" => Format::Serialize,
            _ => continue,
        };
        let (name_and_release, version) =
            path.file_stem().unwrap().to_str().unwrap().rsplit_once('-').unwrap();
        let (name, release) = name_and_release.split_at(name_and_release.len() - "8.5".len());
        let (arena, options) = (phast::Arena::new(), on(release));
        let tree = phast::parse_file(&arena, format!("tests/cases/{name}php"), &options).unwrap();
        let mut ours = Vec::new();
        dump::write(tree.root(), &View::new(options.release, version.parse().unwrap()), format, &mut ours)
            .unwrap();
        let expected = fs::read(&path).unwrap();
        assert!(ours == expected, "{} differs. We give:\n{}", path.display(), String::from_utf8_lossy(&ours));
        compared += 1;
    }
    assert!(compared > 30);
}

#[test]
fn each_edge_gives_phps_tree_or_error() {
    let cases = fs::read_to_string("tests/cases/edges.jsonl").unwrap();
    for line in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| case[key].as_str().unwrap();
        let source: Vec<u8> = text("source").chars().map(|byte| byte as u8).collect();
        assert_eq!(outcome(&source, &on(text("php"))), text("gives"), "{line}");
    }
    assert!(cases.lines().count() > 100);
}
