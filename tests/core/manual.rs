//! Keeps the manual true.

use std::fmt::Write;
use std::fs;

use phast::ast::{Categories, ChildType};
use phast::{Code, Kind, Release};

/// `PHAST_WRITE_DOCS=1 cargo test follow` rewrites what follows the marker.
pub fn assert_generated(path: &str, marker: &str, rest: &str) {
    let page = fs::read_to_string(path).unwrap();
    let expected = format!("{}{marker}\n{rest}", page.split(marker).next().unwrap());
    if std::env::var_os("PHAST_WRITE_DOCS").is_some() {
        fs::write(path, &expected).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == expected, "run PHAST_WRITE_DOCS=1 cargo test follow");
}

#[test]
fn the_node_reference_follows_the_schema() {
    assert_generated("docs/nodes.md", "<!-- The rest is generated from the schema. -->", &node_tables());
}

#[test]
fn the_stubs_follow_the_schema() {
    let marker = " * The rest is generated from the schema.";
    let mut stub = " *\n".to_owned();
    for &kind in Kind::ALL.iter().filter(|kind| !kind.child_types().is_empty()) {
        let fields = kind.fields().iter().zip(kind.child_types());
        let fields = Vec::from_iter(
            fields.map(|(field, &it)| format!(" *     {}: {},\n", field.name(), php_type(it))),
        );
        let shape = match kind.is_list() {
            true => format!("list<{}>", php_type(kind.child_types()[0])),
            false if kind.is_declaration() => {
                format!("array{{\n{} *     __declId: int,\n * }}", fields.concat())
            }
            false => format!("array{{\n{} * }}", fields.concat()),
        };
        writeln!(stub, " * @phpstan-type {kind:?}Children {shape}").unwrap();
    }
    assert_generated("bindings/php/stubs/Shapes.php", marker, &(stub + " */\ninterface Shapes\n{\n}\n"));
}

fn php_type(child: ChildType) -> String {
    match child {
        ChildType::Bytes => "string".into(),
        ChildType::Int => "int".into(),
        ChildType::Nullable(inner) => php_type(*inner) + "|null",
        // A choice lists its widest type last.
        ChildType::Choice([.., widest]) => php_type(*widest),
        ChildType::Category(it) if it.contains(Categories::EXPRESSION) => "Node|string|int|float".into(),
        _ => "Node".into(),
    }
}

#[test]
fn the_list_of_diagnostics_follows_the_catalogue() {
    let mut table = "\n| Code | Releases | Class or level | Message |\n|---|---|---|---|\n".to_owned();
    let mut codes = Vec::from_iter(Code::all());
    codes.sort_by_key(|code| code.name());
    for code in codes {
        for (index, wording) in code.wordings().enumerate() {
            let name = if index == 0 { format!("`{code}`") } else { String::new() };
            let releases = match Vec::from_iter(wording.releases())[..] {
                [only] => only.to_string(),
                ref all if all == Release::ALL => "all".into(),
                [first, .., last] if Release::ALL.ends_with(&[last]) => format!("since {first}"),
                [first, .., last] => format!("{first} to {last}"),
                [] => unreachable!(),
            };
            writeln!(
                table,
                "| {name} | {releases} | {} | {} |",
                wording.severity.name(),
                code_in_table(wording.text)
            )
            .unwrap();
        }
    }
    assert_generated("docs/diagnostics.md", "<!-- The rest is generated from the catalogue. -->", &table);
}

fn code_in_table(text: &str) -> String {
    if text.contains('`') { format!("`` {text} ``") } else { format!("`{text}`") }.replace('|', "\\|")
}

fn type_in_words(child: ChildType) -> String {
    match child {
        ChildType::Nullable(inner) => format!("?{}", type_in_words(*inner)),
        ChildType::Choice(choices) => {
            Vec::from_iter(choices.iter().map(|&it| type_in_words(it))).join(" or ")
        }
        ChildType::List { list, .. } => type_in_words(*list),
        ChildType::Node(kind) => format!("{kind:?}"),
        ChildType::Category(Categories::WRITABLE) => "writable".into(),
        ChildType::Category(Categories::MEMBER) => "member".into(),
        _ => child.to_string().split_once(' ').unwrap().1.into(),
    }
}

fn node_tables() -> String {
    let release = Release::default();
    let mut page = format!(
        "\n## Kinds\n\n| Kind | Number on {release} | Categories | Children | Flags | Example |\n|---|--:|---|---|---|---|\n"
    );
    let mut flag_types: Vec<(&str, Vec<(&str, u32)>)> = Vec::new();
    for &kind in Kind::ALL {
        let types = Vec::from_iter(kind.child_types().iter().map(|&it| type_in_words(it)));
        let fields = kind.fields().iter().zip(&types).map(|(field, it)| format!("`{}` {it}", field.name()));
        let children = if kind.is_list() {
            format!("a list of {}", types[0])
        } else {
            Vec::from_iter(fields).join(", ")
        };
        let categories =
            Vec::from_iter(kind.categories().iter_names().map(|(name, _)| name.to_lowercase())).join(", ");
        let (number, flags) = (kind.number(release), kind.flag_type_name().unwrap_or_default());
        writeln!(
            page,
            "| `{kind}` | {number} | {categories} | {children} | {flags} | {} |",
            code_in_table(kind.example())
        )
        .unwrap();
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
