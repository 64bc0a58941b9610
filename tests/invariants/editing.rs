//! Random edits to a file. The result must have the tree that a plain copy with those edits has, and the comments of
//! all code that is still there. `cargo xtask round-trip` and the fuzzer load this file too.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use phast::ast::{
    ArraySyntax, BinaryOp, ConditionalFlags, Modifiers, ParamFlags, TypeKind, UnaryOp, UseKind,
};
use phast::{
    Arena, Builder, Child, Field, Kind, Node, Options, Rewrite, Span, Syntax, TokenKind, TokenMap, Tree,
};

use super::printing::{Verdict, meaning};

/// The source with a numbered comment between all tokens, or as many as `rng` likes.
pub fn with_comments(source: &[u8], options: &Options, rng: &mut Rng) -> Vec<u8> {
    use TokenKind as T;
    let (mut result, mut open_strings, one_in) = (Vec::new(), Vec::new(), [1, 1, 4][rng.usize(..3)]);
    let mut previous = T::T_INLINE_HTML;
    for (number, token) in phast::tokens(source, options).into_iter().flatten().enumerate() {
        let text = &source[token.span.range()];
        let is_code = open_strings.is_empty()
            && ![T::T_INLINE_HTML, T::T_CLOSE_TAG, T::T_COMMENT, T::T_END_HEREDOC].contains(&previous);
        // Before PHP 8 a comment would make a keyword of the name after `->`.
        if is_code
            && !result.ends_with(b"->")
            && !result.ends_with(b"&")
            && token.kind != T::T_WHITESPACE
            && rng.usize(..one_in) == 0
        {
            let comment =
                [format!(" /* c{number} */ "), format!(" // c{number}\n"), format!("\n  # c{number}\n  ")];
            result.extend(comment[rng.usize(..3)].bytes());
        }
        match (token.kind, text) {
            (T::T_END_HEREDOC, _) => _ = open_strings.pop(),
            (T::T_ENCAPSED_AND_WHITESPACE | T::T_INLINE_HTML, _) => {}
            (_, [.., quote @ (b'"' | b'`')])
                if token.kind.character().is_some() && open_strings.last() == Some(quote) =>
            {
                _ = open_strings.pop()
            }
            (_, [.., quote @ (b'"' | b'`')]) if token.kind.character().is_some() => open_strings.push(*quote),
            (T::T_START_HEREDOC, _) => open_strings.push(b'<'),
            _ => {}
        }
        result.extend(text);
        previous = token.kind;
    }
    result
}

/// A child, by its parent and its index.
type Place<'a> = (Node<'a>, usize);

#[derive(Clone, Copy)]
enum Replacement<'a> {
    With(Child<'a>),
    /// By a node around it, or by one of its children. The number picks which.
    Wrapped(usize),
    Hoisted(usize),
}

/// The edits, and a tree with them that is made without the rewriter.
struct Model<'a> {
    build: Builder<'a>,
    replacements: HashMap<Place<'a>, Replacement<'a>>,
    insertions: HashMap<Place<'a>, Vec<Child<'a>>>,
    flags: HashMap<Node<'a>, Syntax<'a>>,
    /// The parts of the tree that are put in elsewhere, and the code that goes.
    lent: HashSet<Node<'a>>,
    gone: Vec<Span>,
    steps: usize,
}

fn wrapped<'a>(build: Builder<'a>, old: Child<'a>, choice: usize, is_statement: bool) -> Child<'a> {
    use BinaryOp::*;
    let (flags, other) =
        ([Add, Mul, Concat, BoolAnd, BoolXor, Pow, IsEqual, Sub][choice / 8 % 8], build.variable("w"));
    build.node(match choice % 8 {
        _ if is_statement => {
            Syntax::While { cond: other, stmts: build.node(Syntax::StmtList { items: build.items([old]) }) }
        }
        0 | 1 => Syntax::BinaryOp { flags, left: old, right: other },
        2 | 3 => Syntax::BinaryOp { flags, left: other, right: old },
        4 => Syntax::UnaryOp { flags: UnaryOp::Minus, expr: old },
        5 => Syntax::Conditional {
            flags: ConditionalFlags::empty(),
            cond: old,
            true_: other,
            false_: build.int(2),
        },
        6 => Syntax::Prop { expr: old, prop: build.string("p") },
        _ => return build.call("wrap", [old]),
    })
}

impl<'a> Model<'a> {
    fn placed(&mut self, place @ (parent, index): Place<'a>) -> Option<Child<'a>> {
        let old = parent.children().nth(index)?;
        match self.replacements.get(&place).copied() {
            None => self.edited(old),
            Some(Replacement::With(new)) => self.edited(new),
            Some(Replacement::Hoisted(index)) => self.placed((old.node()?, index)),
            Some(Replacement::Wrapped(choice)) => Some(wrapped(
                self.build,
                self.edited(old)?,
                choice,
                old.kind().is_some_and(Kind::is_statement),
            )),
        }
    }

    /// Nothing if a node ends up inside itself.
    fn edited(&mut self, child: Child<'a>) -> Option<Child<'a>> {
        let Some(node) = child.node() else { return Some(child) };
        self.steps = self.steps.checked_sub(1)?;
        let syntax = self.flags.get(&node).cloned().unwrap_or_else(|| node.syntax());
        let new = stacker::maybe_grow(1 << 17, 1 << 22, || self.with_children(node, syntax));
        self.steps += 1;
        new
    }

    fn with_children(&mut self, node: Node<'a>, mut syntax: Syntax<'a>) -> Option<Child<'a>> {
        for (index, &field) in node.kind().fields().iter().enumerate() {
            syntax = syntax.with(field, self.placed((node, index))?).ok()?;
        }
        if node.kind().is_list() {
            let mut items = Vec::new();
            for index in 0..=node.children().len() {
                for new in self.insertions.get(&(node, index)).cloned().unwrap_or_default() {
                    items.push(self.edited(new)?);
                }
                if let Some(old) = node.children().nth(index) {
                    items.extend(
                        Some(self.placed((node, index))?).filter(|new| !new.is_null() || old.is_null()),
                    );
                }
            }
            syntax = syntax.with_items(self.build.items(items)).ok()?;
        }
        Some(self.build.node(syntax))
    }
}

struct Editor<'a, 't> {
    rng: &'t mut Rng,
    model: Model<'a>,
    rewrite: Rewrite<'a, 't>,
    /// The nodes of the tree, and those of another parse of the same source.
    nodes: [Vec<Node<'a>>; 2],
    places: HashMap<Node<'a>, Place<'a>>,
    tokens: TokenMap<'a>,
}

fn is_operand((parent, index): Place<'_>) -> bool {
    let is_name = matches!(
        parent.kind().fields().get(index),
        Some(Field::Name | Field::Prop | Field::Method | Field::Const | Field::Class | Field::Offset)
    );
    let child = parent.children().nth(index).unwrap_or_default();
    let expected = parent.kind().child_types()[if parent.kind().is_list() { 0 } else { index }];
    let is_string = matches!(parent.kind(), Kind::EncapsList | Kind::ShellExec);
    !is_name
        && !is_string
        && !child.is_null()
        && child.kind().is_none_or(Kind::is_expression)
        && expected.admits(Builder::new(&Arena::new()).int(1))
}

impl<'a> Editor<'a, '_> {
    /// A child from a place like this one.
    fn donor(&mut self, like: Node<'a>, index: usize) -> Option<Child<'a>> {
        let side = self.rng.usize(..2);
        let is_alike = |it: &&Node<'a>| {
            it.kind() == like.kind()
                && (it.kind() != Kind::StmtList
                    || it.nodes().any(|it| it.kind().is_member())
                        == like.nodes().any(|it| it.kind().is_member()))
        };
        let parent = *self.rng.choice(Vec::from_iter(self.nodes[side].iter().filter(is_alike)))?;
        let index = if like.kind().is_list() { self.rng.choice(0..parent.children().len())? } else { index };
        let donor = parent
            .children()
            .nth(index)
            .filter(|it| !it.is_null() && it.kind() != Some(Kind::HaltCompiler))?;
        // Only in `"$a[-1]"` is this a literal.
        donor.int().is_none_or(|it| it >= 0).then_some(())?;
        // The tree has no node for a bare block, and in one PHP allows none of these.
        let is_top_level =
            matches!(donor.kind(), Some(Kind::Use | Kind::GroupUse | Kind::Namespace | Kind::ConstDecl));
        if is_top_level && like.tokens(&self.tokens).skip(1).any(|it| it.kind.character() == Some('{')) {
            return None;
        }
        // Only the item of a mixed group says what it imports.
        if like.kind() == Kind::Use
            && (like.flags::<UseKind>() == Some(UseKind::Unstated))
                == (donor.node()?.flags() == Some(UseKind::Unstated))
        {
            return None;
        }
        if side == 0 && (self.model.replacements.contains_key(&(parent, index)) || donor.node().is_none()) {
            return None;
        }
        self.model.lent.extend(donor.node());
        Some(donor)
    }

    fn replace(&mut self, place @ (parent, index): Place<'a>, replacement: Replacement<'a>) -> Option<()> {
        let old = parent.children().nth(index)?;
        if self.model.replacements.contains_key(&place)
            || old.node().is_some_and(|it| self.model.lent.contains(&it))
        {
            return None;
        }
        let new = match replacement {
            Replacement::With(new) => new,
            Replacement::Wrapped(choice) => {
                wrapped(self.model.build, old, choice, old.kind().is_some_and(Kind::is_statement))
            }
            Replacement::Hoisted(index) => old.children().nth(index)?,
        };
        match parent.kind().fields().get(index) {
            Some(&field) if old.is_null() => self.rewrite.set(parent, field, new),
            _ => self.rewrite.replace(Some(old).filter(|it| !it.is_null())?, new),
        };
        if !matches!(replacement, Replacement::Wrapped(_)) {
            self.model.gone.extend(old.span());
        }
        self.model.replacements.insert(place, replacement).map_or(Some(()), |_| None)
    }

    fn insert(&mut self, list: Node<'a>, index: usize, new: Child<'a>) -> Option<()> {
        let item = |index: usize| list.children().nth(index).filter(|it| !it.is_null());
        let earlier = self.model.insertions.entry((list, index)).or_default();
        match (item(index), index.checked_sub(1).and_then(item)) {
            _ if !earlier.is_empty() => return None,
            (_, Some(previous)) if self.rng.bool() => self.rewrite.insert_after(previous, new),
            (Some(next), _) => self.rewrite.insert_before(next, new),
            _ if index == list.children().len() => self.rewrite.append(list, new),
            _ => return None,
        };
        earlier.push(new);
        Some(())
    }

    fn change_flags(&mut self, node: Node<'a>) -> Option<()> {
        use BinaryOp::*;
        let (pick, is_new) = (self.rng.usize(..), !self.model.flags.contains_key(&node));
        macro_rules! set {
            ($flags:expr) => {{
                let flags = is_new.then_some($flags)?;
                let copy = node.with_flags(flags).ok()?;
                self.model.flags.insert(node, copy.clone());
                match self.rng.bool() && !node.kind().is_list() {
                    true => self.rewrite.replace(node, self.model.build.node(copy)),
                    false => self.rewrite.set_flags(node, flags),
                }
            }};
        }
        match node.kind() {
            Kind::BinaryOp => {
                set!([Add, Mul, Concat, BoolOr, BoolXor, Pow, IsIdentical, Coalesce, BitwiseAnd][pick % 9])
            }
            Kind::AssignOp => set!([Sub, Concat][pick % 2]),
            Kind::UnaryOp => set!([UnaryOp::BoolNot, UnaryOp::Minus, UnaryOp::Plus][pick % 3]),
            Kind::Cast => set!([TypeKind::Long, TypeKind::Array][pick % 2]),
            Kind::Array if node.flags() != Some(ArraySyntax::List) => {
                set!([ArraySyntax::Long, ArraySyntax::Short][pick % 2])
            }
            Kind::Param => {
                set!(node.flags::<ParamFlags>()? ^ [ParamFlags::REF, ParamFlags::VARIADIC][pick % 2])
            }
            Kind::Method | Kind::PropGroup | Kind::Closure => {
                let visibility = [Modifiers::PUBLIC, Modifiers::PROTECTED, Modifiers::PRIVATE];
                let others = node.flags::<Modifiers>()? - Modifiers::from_iter(visibility);
                let others = others
                    ^ [Modifiers::empty(), Modifiers::STATIC, Modifiers::FINAL, Modifiers::RETURNS_REF]
                        [pick / 3 % if node.kind() == Kind::PropGroup { 2 } else { 4 }];
                set!(if node.kind() == Kind::Closure { others } else { others | visibility[pick % 3] })
            }
            _ => return None,
        };
        Some(())
    }

    fn edit(&mut self) -> Option<()> {
        let (node, build) = (*self.rng.choice(&self.nodes[0])?, self.model.build);
        let index = self.rng.usize(..=node.children().len());
        let (place, is_list, old) = ((node, index), node.kind().is_list(), node.children().nth(index));
        // These have nodes that no token stands for.
        let is_keyword_call = |it: Node<'_>| {
            it.kind() == Kind::Call
                && !it.text().starts_with(b"\\")
                && matches!(it.child(Field::Expr).child(Field::Name).bytes(), Some(b"exit" | b"clone"))
        };
        if self.places.get(&node).is_some_and(|&(parent, _)| is_keyword_call(parent))
            || [Some(node.kind()), old.and_then(Child::kind)].contains(&Some(Kind::HaltCompiler))
            || node.kind() == Kind::Name
        {
            return None;
        }
        match self.rng.usize(..8) {
            0 => self.change_flags(node),
            1 if is_list && (node.children().len() > 1 || node.kind() == Kind::StmtList) => {
                self.replace(place, Replacement::With(Child::NULL))
            }
            2 if is_list => self.donor(node, index).and_then(|new| self.insert(node, index, new)),
            3 if node.kind() == Kind::StmtList => self.insert(node, index, build.call("added", [])),
            3 if is_list => {
                // A move.
                let to = self.rng.usize(..=node.children().len());
                self.replace(place, Replacement::With(Child::NULL))?;
                self.insert(node, to, old?)
            }
            1 if node.kind().child_types().get(index)?.admits(Child::NULL) => {
                self.replace(place, Replacement::With(Child::NULL))
            }
            1 => None,
            2..=4 if old.is_some() && node.kind().fields().get(index) == Some(&Field::DocComment) => {
                self.replace(place, Replacement::With(build.string("/**\n * New.\n */")))
            }
            2..=4 => self.donor(node, index).and_then(|new| self.replace(place, Replacement::With(new))),
            5 if old?.kind().is_some_and(Kind::is_statement) && node.kind() == Kind::StmtList => {
                self.replace(place, Replacement::Wrapped(0))
            }
            _ if old.is_none() || !is_operand(place) => None,
            5 => {
                let inner = self
                    .rng
                    .choice(0..old?.children().len())
                    .filter(|&inner| is_operand((old.and_then(Child::node).unwrap_or(node), inner)))?;
                self.replace(place, Replacement::Hoisted(inner))
            }
            6 => self.replace(
                place,
                Replacement::With([build.int(7), build.string("new"), build.variable("new")][index % 3]),
            ),
            _ => {
                let choice = self.rng.usize(..64);
                self.replace(place, Replacement::Wrapped(choice))
            }
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Intended,
    Conflict,
    /// PHP has no source for the tree that the edits ask for.
    Unwritable,
}

/// Makes up to `count` edits.
pub fn check_edits<'a>(
    arena: &'a Arena,
    tree: &Tree<'a>,
    rng: &mut Rng,
    count: usize,
) -> Result<Outcome, String> {
    // PHP 7 takes `?><?=` for the end of one trait alias and the name in the next. Editing those is refused.
    if tree.root().descendants().any(|node| node.child(Field::Method).bytes() == Some(b"<?=")) {
        return Ok(Outcome::Unwritable);
    }
    let (options, other_source) = (tree.options(), tree.source().to_vec());
    let other = phast::parse(arena, &other_source, &options).map_err(|error| error.to_string())?;
    let nodes = [tree, &other].map(|tree| Vec::from_iter(tree.root().descendants()));
    let places = nodes[0]
        .iter()
        .flat_map(|&parent| {
            parent.children().enumerate().filter_map(move |(index, it)| Some((it.node()?, (parent, index))))
        })
        .collect();
    let (replacements, insertions, flags, lent, gone) = Default::default();
    let model = Model {
        build: Builder::new(arena),
        replacements,
        insertions,
        flags,
        lent,
        gone,
        steps: 2 * nodes[0].len() + 100,
    };
    let mut editor =
        Editor { rng, model, rewrite: Rewrite::new(arena, tree), nodes, places, tokens: tree.token_map() };
    (0..20 * count).filter_map(|_| editor.edit()).take(count).for_each(drop);

    let expected = editor
        .model
        .edited(tree.root().into())
        .filter(|root| !root.node().is_some_and(|root| root.descendants().any(|it| has_no_source(it, tree))))
        .and_then(|root| phast::print_file(root, &options).ok());
    let Some(expected) = expected else {
        // It may still be written, but must not panic.
        _ = editor.rewrite.print();
        return Ok(Outcome::Unwritable);
    };
    let shown = |printed: &[u8]| {
        format!(
            "\n--- expected\n{}\n--- written\n{}",
            String::from_utf8_lossy(&expected),
            String::from_utf8_lossy(printed)
        )
    };
    let printed = match editor.rewrite.print() {
        Err(error) if error.conflict.is_some() || error.cause.ends_with("inside itself") => {
            return Ok(Outcome::Conflict);
        }
        other => other.map_err(|error| format!("{error}{}", shown(b"")))?,
    };
    let [ours, theirs] = [&printed, &expected]
        .map(|source| phast::parse(arena, source, &options).map_err(|error| error.to_string()));
    let ours = ours?;
    if meaning(&ours) != meaning(&theirs?) {
        return Err(format!("another tree{}", shown(&printed)));
    }
    keeps_comments(tree, &editor.model.gone, &ours).map_err(|fault| format!("{fault}{}", shown(&printed)))?;
    let mut applied = tree.source().to_vec();
    for edit in editor.rewrite.edits().map_err(|error| error.to_string())?.into_iter().rev() {
        applied.splice(edit.span.range(), edit.text);
    }
    if applied == printed {
        Ok(Outcome::Intended)
    } else {
        Err("edits() give another source than print()".into())
    }
}

/// The printer writes these, but PHP reads another tree.
fn has_no_source(node: Node<'_>, tree: &Tree<'_>) -> bool {
    match node.kind() {
        Kind::ConstElem => {
            tree.options().release == phast::Release::Php70 && !node.child(Field::DocComment).is_null()
        }
        // To call a string without variables is to call a name.
        Kind::Call => node
            .child(Field::Expr)
            .node()
            .is_some_and(|it| it.kind() == Kind::EncapsList && it.nodes().next().is_none()),
        _ => false,
    }
}

/// A comment may go only with code that goes: within that, or within two tokens of it.
fn keeps_comments(tree: &Tree<'_>, gone: &[Span], result: &Tree<'_>) -> Verdict {
    let is_trivia = |it: &phast::Token| {
        [TokenKind::T_WHITESPACE, TokenKind::T_COMMENT, TokenKind::T_DOC_COMMENT].contains(&it.kind)
            || matches!(it.kind.character(), Some('(' | ')' | '$' | '{' | '}'))
    };
    let tokens = Vec::from_iter(
        phast::tokens(tree.source(), &tree.options())
            .into_iter()
            .flatten()
            .filter(|it| !is_trivia(it))
            .map(|it| it.span.start),
    );
    let position = |offset| tokens.partition_point(|&start| start < offset);
    let first_line = |text: &[u8]| {
        text.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default().trim_ascii().to_vec()
    };
    let kept = HashSet::<Vec<u8>>::from_iter(result.comments().iter().map(|it| first_line(it.text)));
    let may_go = |at: usize| {
        gone.iter()
            .any(|span| (position(span.start).saturating_sub(1)..=position(span.end) + 2).contains(&at))
    };
    // Before PHP 8 the last comment need not end, and is closed if code comes after it.
    let is_closed =
        |it: &phast::Comment| it.kind == phast::CommentKind::Line || it.text[2..].ends_with(b"*/");
    let lost = tree
        .comments()
        .into_iter()
        .filter(is_closed)
        .find(|it| !kept.contains(&first_line(it.text)) && !may_go(position(it.span.start)));
    lost.map_or(Ok(()), |lost| Err(format!("lost {}", lost.text.escape_ascii())))
}
