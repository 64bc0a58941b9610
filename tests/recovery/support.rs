use phast::{Arena, Field, Kind, Node, Options, Recovered};

pub fn tolerant<'a>(arena: &'a Arena, source: &'a str) -> Recovered<'a> {
    phast::parse_tolerant(arena, source.as_bytes(), &Options::default())
}

pub fn declarations(root: Node<'_>) -> Vec<String> {
    let named = root.descendants().filter(|node| matches!(node.kind(), Kind::FuncDecl | Kind::Method));
    let name = |node: Node| node.child(Field::Name).bytes().unwrap_or_default().escape_ascii().to_string();
    named.map(|node| format!("{} {}", node.kind(), name(node))).collect()
}
