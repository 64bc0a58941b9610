//! What must hold when a file that parses is printed. `cargo xtask round-trip` loads this file too.

use std::convert::Infallible;

use phast::compat::{Head, Key, Sink, View};
use phast::dump::{self, Format, json};
use phast::{Arena, AstVersion, Field, Kind, Node, Release, Rewrite, Span, TokenKind, Tree, Value};

pub type Verdict = Result<(), String>;

pub fn check_all<'a>(arena: &'a Arena, tree: &Tree<'a>) -> Verdict {
    let printed = tree.print().map_err(|error| format!("print: {error}"))?;
    has_same_tree(tree, &printed, AstVersion::NEWEST).map_err(|fault| format!("print: {fault}"))?;
    only_spacing_differs(tree, &printed)?;
    survives_rewrites(arena, tree)?;
    // Each file tries one of the older versions, of those that can hold all that it says.
    let has_attributes = tree.root().descendants().any(|node| node.kind() == Kind::Attribute);
    let is_fit = |version: &AstVersion| match version.number() {
        _ if View::new(tree.release(), *version).loses_arguments(tree.root()) => false,
        ..70 if tree.release() <= Release::Php73 => {
            !tree.source().windows(5).any(|word| word != b"class" && word.eq_ignore_ascii_case(b"class"))
        }
        ..80 if has_attributes => false,
        ..110 => !tree.root().descendants().any(|node| node.kind() == Kind::PropertyHook),
        _ => true,
    };
    let older = AstVersion::ALL
        .iter()
        .copied()
        .skip(tree.source().len() % 9)
        .find(is_fit)
        .unwrap_or(AstVersion::NEWEST);
    for version in [AstVersion::NEWEST, older] {
        survives_json(arena, tree, version).map_err(|fault| format!("JSON of version {version}: {fault}"))?;
    }
    Ok(())
}

/// No edit gives the source. Edits that change nothing, to any choice of children, do too.
fn survives_rewrites<'a>(arena: &'a Arena, tree: &Tree<'a>) -> Verdict {
    if Rewrite::new(arena, tree).print().as_deref() != Ok(tree.source()) {
        return Err("a rewrite without edits changed the source".into());
    }
    let mut rewrite = Rewrite::new(arena, tree);
    let children = tree.root().descendants().flat_map(Node::children).filter(|child| !child.is_null());
    for child in children.skip(tree.source().len() % 3).step_by(1 + tree.source().len() % 7) {
        rewrite.replace(child, child);
    }
    let printed = rewrite.print().map_err(|error| format!("rewrite: {error}"))?;
    if printed == tree.source() { Ok(()) } else { Err("edits that change nothing changed the source".into()) }
}

/// The tree without what parentheses and stray doc comments leave in it.
pub fn meaning(tree: &Tree<'_>) -> Vec<Item> {
    let is_trivia = |item: &Item| {
        matches!(item, Item::Null) || matches!(item, Item::Bytes(text) if text.starts_with(b"/**"))
    };
    let items = outline(tree.root(), &View::new(tree.release(), AstVersion::NEWEST)).into_iter();
    let plain = |item| match item {
        Item::Node(kind @ (Kind::Conditional | Kind::StaticProp | Kind::Var), _, len) => {
            Item::Node(kind, 0, len)
        }
        Item::Node(Kind::Dim, flags, len) => Item::Node(Kind::Dim, flags & !1, len),
        other => other,
    };
    items.map(|(item, _)| plain(item)).filter(|item| !is_trivia(item)).collect()
}

fn survives_json<'a>(arena: &'a Arena, tree: &Tree<'a>, version: AstVersion) -> Verdict {
    let (view, mut text) = (View::new(tree.release(), version), Vec::new());
    dump::write(tree.root(), &view, Format::Json, &mut text).map_err(|error| error.to_string())?;
    let root = json::read(arena, &text, &view).next().ok_or("no tree")?;
    let printed = root.and_then(|root| phast::print_file(root, &tree.options()));
    has_same_tree(tree, &printed.map_err(|error| error.to_string())?, version)
}

/// The tokens and comments are the same, each comment that ended a line still does, and a second print changes nothing.
fn only_spacing_differs(tree: &Tree<'_>, printed: &[u8]) -> Verdict {
    let arena = Arena::new();
    let again = phast::parse(&arena, printed, &tree.options()).map_err(|error| error.to_string())?;
    let tokens = |source: &[u8]| {
        let all = phast::tokens(source, &tree.options())
            .into_iter()
            .flatten()
            .filter(|it| it.kind != TokenKind::T_WHITESPACE);
        let all = Vec::from_iter(all);
        let described = |(index, token): (usize, &phast::Token)| {
            let is_trimmed =
                [TokenKind::T_OPEN_TAG, TokenKind::T_COMMENT, TokenKind::T_DOC_COMMENT].contains(&token.kind);
            let gap =
                all.get(index + 1).map(|next| &source[token.span.end as usize - 1..next.span.start as usize]);
            let ends_line = token.kind == TokenKind::T_COMMENT
                && index > 0
                && gap.is_some_and(|gap| gap.contains(&b'\n') || gap.contains(&b'\r'));
            let text = &source[token.span.range()];
            (
                if is_trimmed { text.trim_ascii_end() } else { text }.to_vec(),
                ends_line && all[index - 1].line == token.line,
            )
        };
        Vec::from_iter(all.iter().enumerate().map(described))
    };
    let (ours, theirs) = (tokens(tree.source()), tokens(printed));
    if let Some((old, _)) = ours.iter().zip(&theirs).find(|(old, new)| old.0 != new.0 || (old.1 && !new.1)) {
        return Err(format!("print changed or moved {}", old.0.escape_ascii()));
    }
    match again.print() {
        _ if ours.len() != theirs.len() => Err("print changed the number of tokens".into()),
        Ok(twice) if twice == printed => Ok(()),
        _ => Err("a second print differs".into()),
    }
}

pub fn has_same_tree(tree: &Tree<'_>, printed: &[u8], version: AstVersion) -> Verdict {
    let arena = Arena::new();
    let again = phast::parse(&arena, printed, &tree.options()).map_err(|error| error.to_string())?;
    let view = View::new(tree.release(), version);
    let (ours, theirs) = (outline(tree.root(), &view), outline(again.root(), &view));
    match ours.iter().zip(&theirs).find(|(ours, theirs)| ours.0 != theirs.0) {
        Some((ours, theirs)) => {
            Err(format!("{:?} on line {} became {:?} on line {}", ours.0, ours.1, theirs.0, theirs.1))
        }
        None => Ok(()),
    }
}

#[derive(Debug, PartialEq)]
pub enum Item {
    Node(Kind, u32, u32),
    Null,
    Int(i64),
    Float(u64),
    Bytes(Box<[u8]>),
}

/// Everything in a tree but its positions, each with a line to look for it on.
struct Outline(Vec<(Item, u32)>);

fn outline(root: Node<'_>, view: &View) -> Vec<(Item, u32)> {
    let mut outline = Outline(Vec::new());
    let Ok(()) = view.show(root, &mut outline);
    outline.0
}

impl Sink for Outline {
    type Error = Infallible;

    fn open(&mut self, _: Key, head: &Head<'_>) -> Result<(), Infallible> {
        self.0.push((Item::Node(head.node.kind(), head.flags, head.len), head.node.line()));
        Ok(())
    }

    fn scalar(&mut self, key: Key, value: Value<'_>, _: Option<Span>) -> Result<(), Infallible> {
        let item = match value {
            _ if key == Key::Field(Field::Offset) => Item::Null,
            Value::Null | Value::Node(_) => Item::Null,
            Value::Int(value) => Item::Int(value),
            Value::Float(value) => Item::Float(value.to_bits()),
            Value::Bytes(bytes) => Item::Bytes(bytes.into()),
        };
        self.0.push((item, self.0.last().map_or(1, |last| last.1)));
        Ok(())
    }

    fn close(&mut self, _: &Head<'_>) -> Result<(), Infallible> {
        Ok(())
    }
}
