//! Generates the classes of `phast.nodes` for Python from the schema.

use std::collections::BTreeSet;
use std::fmt::Write;

use phast::ast::{Categories, ChildType};
use phast::{Field, Kind, Release};

use crate::manual::assert_generated;

#[test]
fn the_python_classes_follow_the_schema() {
    let mut module =
        "\n\nclass Kind(str, enum.Enum):\n    \"\"\"Each equals php-ast's name for it.\"\"\"\n\n".to_owned();
    for kind in Kind::ALL {
        writeln!(module, "    {} = \"{kind}\"", member(*kind)).unwrap();
    }
    module +=
        "\n\nclass Flag(str, enum.Enum):\n    \"\"\"The constants of php-ast's `flags`, by name.\"\"\"\n\n";
    let flags = Kind::ALL.iter().flat_map(|kind| kind.flag_constants(Release::default()));
    for name in BTreeSet::from_iter(flags.map(|(name, _)| name)) {
        writeln!(module, "    {name} = \"{name}\"").unwrap();
    }
    Kind::ALL.iter().for_each(|&kind| module += &class(kind));
    module += "\n\n";
    for &field in Field::ALL.iter().filter(|&&field| field != Field::DeclId) {
        let (name, key) = (attribute(field), field.name());
        writeln!(module, "Node.{name} = ChildAttribute(\"{key}\")  # type: ignore[attr-defined]").unwrap();
    }
    assert_generated(
        "bindings/python/python/phast/nodes.py",
        "# The rest is generated from the schema.",
        &module,
    );
}

fn class(kind: Kind) -> String {
    let example = kind.example().replace(['‹', '›'], "");
    let mut class = format!("\n\nclass {kind:?}(Node):\n    r\"\"\"`{example}`\"\"\"\n\n");
    let names = Vec::from_iter(kind.fields().iter().map(|&field| attribute(field)));
    let positional = match &names[..] {
        _ if kind.is_list() => "\"children\",".into(),
        [only] => format!("\"{only}\","),
        _ => Vec::from_iter(names.iter().map(|name| format!("{name:?}"))).join(", "),
    };
    writeln!(class, "    KIND: ClassVar = Kind.{}\n    __match_args__ = ({positional})", member(kind))
        .unwrap();
    if kind.is_list() {
        writeln!(class, "    children: tuple[{}, ...]", annotation(kind.child_types()[0])).unwrap();
    }
    for (name, &child) in names.iter().zip(kind.child_types()) {
        writeln!(class, "    {name}: {}", annotation(child)).unwrap();
    }
    class
}

fn member(kind: Kind) -> &'static str {
    kind.name().strip_prefix("AST_").unwrap()
}

/// In snake case, with `_` after a keyword of Python.
fn attribute(field: Field) -> String {
    match field.name() {
        keyword @ ("class" | "finally" | "try") => format!("{keyword}_"),
        name => name
            .chars()
            .map(|it| if it.is_uppercase() { format!("_{}", it.to_lowercase()) } else { it.into() })
            .collect(),
    }
}

fn annotation(child: ChildType) -> String {
    match child {
        ChildType::Bytes => "str".into(),
        ChildType::Int => "int".into(),
        ChildType::Node(kind) => format!("{kind:?}"),
        ChildType::Nullable(inner) => annotation(*inner) + " | None",
        ChildType::List { list, .. } => annotation(*list),
        // A choice lists its widest type last.
        ChildType::Choice([.., widest @ ChildType::Category(_)]) => annotation(*widest),
        ChildType::Choice(choices) => Vec::from_iter(choices.iter().map(|&it| annotation(it))).join(" | "),
        ChildType::Category(it) if it.contains(Categories::EXPRESSION) => "Expr".into(),
        _ => "Node".into(),
    }
}
