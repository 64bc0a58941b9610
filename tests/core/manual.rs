//! Keeps the manual true.

use std::fmt::Write;
use std::fs;

use phast::{Kind, Release};

/// `PHAST_WRITE_DOCS=1 cargo test manual` rewrites the page.
#[test]
fn the_node_reference_follows_the_schema() {
    const MARKER: &str = "<!-- The rest is generated from the schema. -->\n";
    let page = fs::read_to_string("docs/nodes.md").unwrap();
    let expected = format!("{}{MARKER}{}", page.split(MARKER).next().unwrap(), node_tables());
    if std::env::var_os("PHAST_WRITE_DOCS").is_some() {
        fs::write("docs/nodes.md", &expected).unwrap();
    }
    assert!(
        fs::read_to_string("docs/nodes.md").unwrap() == expected,
        "run PHAST_WRITE_DOCS=1 cargo test manual"
    );
}

fn node_tables() -> String {
    let release = Release::default();
    let code = |text: &str| {
        if text.contains('`') { format!("`` {text} ``") } else { format!("`{text}`") }.replace('|', "\\|")
    };
    let mut page = format!(
        "\n## Kinds\n\n| Kind | Number on {release} | Children | Flags | Example |\n|---|--:|---|---|---|\n"
    );
    let mut flag_types: Vec<(&str, Vec<(&str, u32)>)> = Vec::new();
    for &kind in Kind::ALL {
        let fields: Vec<&str> = kind.fields().iter().map(|field| field.name()).collect();
        let children = if kind.is_list() { "a list".into() } else { fields.join(", ") };
        let (number, flags) = (kind.number(release), kind.flag_type_name().unwrap_or_default());
        writeln!(page, "| `{kind}` | {number} | {children} | {flags} | {} |", code(kind.example())).unwrap();
        for constant in kind.flag_constants(release) {
            match flag_types.iter_mut().find(|(name, _)| *name == flags) {
                Some((_, known)) => known.extend((!known.contains(&constant)).then_some(constant)),
                None => flag_types.push((flags, vec![constant])),
            }
        }
    }
    writeln!(
        page,
        "\n## Flags\n\n| Type | Constants in `ast\\flags`, with their numbers on {release} |\n|---|---|"
    )
    .unwrap();
    for (name, constants) in flag_types {
        let constants: Vec<String> =
            constants.iter().map(|(name, number)| format!("`{name}` {number}")).collect();
        writeln!(page, "| {name} | {} |", constants.join(", ")).unwrap();
    }
    page
}

/// A `console` block is commands, each after `$ `, with what they print. A line `...` leaves some out.
#[test]
fn the_commands_in_the_manual_print_what_it_says() {
    let program = std::path::Path::new(env!("CARGO_BIN_EXE_phast"));
    let path = format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).chain(["README.md".into()]);
    let mut checked = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            for example in block.split("\n$ ").skip(1).filter(|example| example.starts_with("phast ")) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let (_, out, _) = crate::run(
                    std::process::Command::new("sh")
                        .args(["-c", &format!("exec 2>&1; {command}")])
                        .env("PATH", &path),
                );
                let is_as_shown = if expected.lines().any(|line| line.trim() == "...") {
                    expected.lines().all(|line| line.trim() == "..." || out.contains(line))
                } else {
                    out.trim_end() == expected.trim_end()
                };
                assert!(is_as_shown, "{}: {command}\n{out}", page.display());
                checked += 1;
            }
        }
    }
    assert!(checked >= 5);
}
