use phast::{Arena, Field, Kind, Node, Options, Recovered, Span, Tree};

pub fn tolerant<'a>(arena: &'a Arena, source: &'a str) -> Recovered<'a> {
    phast::parse_tolerant(arena, source.as_bytes(), &Options::default())
}

/// The first child that is not inside its parent. A doc comment may stand outside.
pub fn stray_child(tree: &Tree<'_>) -> Option<String> {
    let is_sound = |span: Span| span.start <= span.end && span.end as usize <= tree.source().len();
    tree.root().descendants().find_map(|node| {
        let is_comment = |index: usize| node.kind().fields().get(index) == Some(&Field::DocComment);
        let mut spans = node.children().enumerate().filter_map(|(index, child)| Some((index, child.span()?)));
        let (index, span) = spans
            .find(|&(index, span)| !is_sound(span) || !(is_comment(index) || node.span().contains(span)))?;
        Some(format!("child {index} at {span:?} of {node:?}"))
    })
}

pub fn declarations(root: Node<'_>) -> Vec<String> {
    let named = root.descendants().filter(|node| matches!(node.kind(), Kind::FuncDecl | Kind::Method));
    let name = |node: Node| node.child(Field::Name).bytes().unwrap_or_default().escape_ascii().to_string();
    named.map(|node| format!("{} {}", node.kind(), name(node))).collect()
}

/// What must hold for any input at all.
pub fn assert_sound(source: &[u8], options: &Options) {
    let arena = Arena::new();
    let context = || format!("PHP {}: {}", options.release, source[..source.len().min(600)].escape_ascii());
    let Recovered { tree, errors, .. } = phast::parse_tolerant(&arena, source, options);
    let plain = phast::parse(&arena, source, options);
    assert_eq!(errors.first().map(|first| &first.error), plain.as_ref().err(), "{}", context());
    assert!(errors.len() <= phast::MAX_ERRORS, "{}", context());
    assert_eq!(stray_child(&tree), None, "{}", context());
    assert_eq!(phast::parse_tolerant(&arena, source, options).errors, errors, "{}", context());
}
