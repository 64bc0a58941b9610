//! Holds a result against the tree that was asked for, and against the comments of the source.

use super::intent::Intent;
use super::output::Output;
use super::text::{Text, Texts, is_line_break, span_of};
use crate::ast::{
    Arena, ArraySyntax, BinaryOp, Child, ClassFlags, DimFlags, Field, Kind, Modifiers, NameKind, Node,
    StoredFlags, Tree, TypeKind, UseKind, Value, with_stack,
};
use crate::comments::doc_comment_of;
use crate::printer::Failure;
use crate::scanner::line_breaks;
use crate::source::{Precision, Span, format_float};

pub(super) fn prove<'a>(
    tree: &Tree<'a>,
    intent: &Intent<'a>,
    texts: &Texts<'a>,
    output: &Output,
) -> Result<(), Failure<'a>> {
    let arena = Arena::new();
    let parsed = crate::parser::parse(&arena, &output.bytes, &tree.options())
        .map_err(|error| Failure::not_accepted(None, &error, tree.release()))?;
    let (text, comments) = (texts.own(), parsed.comment_spans());
    let sides = Sides { intent, texts, result: &output.bytes, comments: &comments };
    let mut comparison = Comparison { sides: Some(sides), differing: None };
    if !comparison.agrees(intent.root.into(), parsed.root().into(), 0) {
        return Err(Failure::at(comparison.differing, "PHP would read what is written here as another tree"));
    }
    misplaced_comment(text, output, &comments).map_or(Ok(()), |comment| {
        let line = 1 + line_breaks(&text.source[..comment.start as usize]);
        Err(Failure::at(None, format!("the comment on line {line} cannot be kept")))
    })
}

/// A comment that is lost, is there twice though its code is not, or is a comment no more.
fn misplaced_comment(text: &Text<'_>, output: &Output, written: &[Span]) -> Option<Span> {
    let (mut in_place, mut anywhere) = (vec![0; text.comments.len()], vec![false; text.comments.len()]);
    let index_of = |offset| text.comments.partition_point(|it| it.start < offset);
    let mut written = written.iter();
    for copy in &output.copies {
        for index in index_of(copy.span.start)..index_of(copy.span.end) {
            let at = copy.at + (text.comments[index].start - copy.span.start) as usize;
            (in_place[index], anywhere[index]) = (in_place[index] + u32::from(!copy.is_moved), true);
            if in_place[index] > 1 || !written.any(|it| it.start as usize == at) {
                return Some(text.comments[index]);
            }
        }
    }
    let lost_carried = output.carried.iter().find(|it| !anywhere[index_of(it.start)]).copied();
    output.dropped.iter().for_each(|span| {
        anywhere[index_of(span.start)..index_of(span.end).max(index_of(span.start))].fill(true)
    });
    lost_carried.or(anywhere.iter().position(|is_kept| !is_kept).map(|index| text.comments[index]))
}

pub(super) fn is_same_tree<'a>(first: Child<'a>, second: Child<'a>) -> bool {
    let agree = |first, second| Comparison { sides: None, differing: None }.agrees(first, second, 0);
    agree(first, second) && agree(second, first)
}

/// Compares two trees. What the parser derives or joins by itself, such as `'a' . 'b'`, need not be in the first.
struct Comparison<'a, 'r> {
    /// Without them, doc comments must be equal.
    sides: Option<Sides<'a, 'r>>,
    differing: Option<Node<'a>>,
}

#[derive(Clone, Copy)]
struct Sides<'a, 'r> {
    intent: &'r Intent<'a>,
    texts: &'r Texts<'a>,
    result: &'r [u8],
    /// Those of the result.
    comments: &'r [Span],
}

impl<'a> Sides<'a, '_> {
    /// Whether the comment was not written for the declaration that PHP gave it to.
    fn is_stray(&self, comment: Child<'a>, owner: Node<'a>) -> bool {
        let replaced = self.intent.replaced_doc_comments.iter().filter(|(_, new)| new.is(comment));
        let mut originals = replaced.map(|&(old, _)| doc_comment_of(old)).chain([comment]);
        let is_elsewhere = |it: Child<'a>, text: &Text<'a>| {
            !std::ptr::eq(it.source(), Child::from(owner).source())
                || !text.is_attached(span_of(it), owner.span())
        };
        !owner.span().is_empty()
            && originals.any(|it| self.texts.of(it).is_some_and(|text| is_elsewhere(it, text)))
    }

    fn follows_comma(&self, offset: u32) -> bool {
        let start = self.comments_above(offset).last().map_or(offset, |first| first.start);
        self.result[..start as usize].trim_ascii_end().ends_with(b",")
    }

    /// The comments of the result that stand right before `offset`.
    fn comments_above(&self, mut offset: u32) -> impl Iterator<Item = Span> {
        let before = self.comments[..self.comments.partition_point(|it| it.end <= offset)].iter().rev();
        let is_next = move |it: &&Span| {
            self.result[it.end as usize..std::mem::replace(&mut offset, it.start) as usize]
                .trim_ascii()
                .is_empty()
        };
        before.take_while(is_next).copied()
    }
}

impl<'a> Comparison<'a, '_> {
    fn agrees(&mut self, wanted: Child<'a>, found: Child<'_>, depth: usize) -> bool {
        let agrees = match (wanted.value(), found.value()) {
            (Value::Node(wanted), Value::Node(found)) => {
                with_stack(depth, || self.nodes_agree(wanted, found, depth + 1))
            }
            (Value::Bytes(wanted), Value::Bytes(found)) => wanted == found,
            (Value::Null, Value::Null) => true,
            (Value::Int(wanted), Value::Int(found)) => wanted == found,
            (Value::Float(wanted), Value::Float(found)) => wanted.to_bits() == found.to_bits(),
            (Value::Node(_), Value::Bytes(found)) => joined(wanted).is_some_and(|wanted| wanted == found),
            // A string before `(` or `::` is a name.
            (Value::Bytes(wanted), Value::Node(name)) if name.kind() == Kind::Name => {
                name.child(Field::Name).bytes() == Some(wanted.strip_prefix(b"\\").unwrap_or(wanted))
            }
            _ => false,
        };
        if !agrees {
            self.differing = self.differing.or(wanted.node());
        }
        agrees
    }

    fn nodes_agree(&mut self, wanted: Node<'a>, found: Node<'_>, depth: usize) -> bool {
        let kind = wanted.kind();
        if kind != found.kind() {
            // A placeholder among the arguments puts a node around them.
            if kind == Kind::CallableConvert {
                return self.agrees(wanted.child(Field::Args), found.into(), depth);
            } else if found.kind() == Kind::CallableConvert {
                return self.agrees(wanted.into(), found.child(Field::Args), depth);
            }
            let keyword = found.flags().filter(|_| found.kind() == Kind::Type).map(TypeKind::keyword);
            let name = wanted
                .child(Field::Name)
                .bytes()
                .filter(|_| wanted.flags() == Some(NameKind::NotFullyQualified));
            return name
                .zip(keyword)
                .is_some_and(|(name, keyword)| name.eq_ignore_ascii_case(keyword.as_bytes()));
        }
        if wanted.stored_flags() != found.stored_flags() && !flags_agree(wanted, found.stored_flags()) {
            return false;
        }
        match kind {
            Kind::HaltCompiler => return true,
            Kind::EncapsList => {
                let (wanted, found) = (string_parts(wanted), string_parts(found));
                return wanted.len() == found.len()
                    && wanted
                        .into_iter()
                        .zip(found)
                        .all(|(a, b)| a.0 == b.0 && self.agrees(a.1, b.1, depth));
            }
            // A bare `exit` has one null argument before PHP 8.4.
            Kind::ArgList if wanted.children().chain(found.children()).all(Child::is_null) => return true,
            // An empty `list()` has one gap on PHP 7.0.
            Kind::Array if wanted.children().len() == 0 && found.children().len() == 1 => {
                return found.nodes().next().is_none();
            }
            Kind::PropGroup | Kind::ClassConstGroup | Kind::ConstDecl
                if !self.doc_comments_agree(wanted, found) =>
            {
                return false;
            }
            _ => {}
        }
        let doc_comment = kind.index_of(Field::DocComment);
        let mut pairs = wanted.children().zip(found.children()).enumerate();
        wanted.children().len() == found.children().len()
            && pairs.all(|(index, (child, other))| match Some(index) == doc_comment {
                true => self.doc_comments_agree(wanted, found),
                false => self.agrees(child, other, depth),
            })
    }

    /// PHP gives a declaration the last doc comment that it has seen, wherever that stands. What must hold is that one
    /// which was written for the declaration still stands above it.
    fn doc_comments_agree(&self, wanted: Node<'a>, found: Node<'_>) -> bool {
        let (comment, other) = (doc_comment_of(wanted), doc_comment_of(found).bytes());
        let Some(sides) = self.sides.filter(|_| comment.bytes() != other) else {
            return comment.bytes() == other;
        };
        let Some(text) = comment.bytes() else { return true };
        let lines =
            |text| <[u8]>::split(text, is_line_break).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
        other.into_iter().chain(sides.comments_above(found.span().start).map(|it| &sides.result[it.range()])).any(|other| lines(text).eq(lines(other)))
            || sides.is_stray(comment, wanted)
            // The first of a group has been looked at with the group.
            || (matches!(wanted.kind(), Kind::PropElem | Kind::ConstElem) && !sides.follows_comma(found.span().start))
    }
}

fn flags_agree(wanted: Node<'_>, found: u16) -> bool {
    use Kind::*;
    let visibility = (Modifiers::PUBLIC | Modifiers::PROTECTED | Modifiers::PRIVATE).stored();
    let (kind, own) = (wanted.kind(), wanted.stored_flags());
    let derived = match kind {
        // Parentheses show in these flags.
        Conditional => return own == 0,
        StaticProp | Var | SwitchCase | PropDecl | ClassConstDecl => return true,
        Array => return [own, found].contains(&ArraySyntax::Unstated.stored()),
        Use | UseElem | GroupUse => {
            return own == UseKind::Unstated.stored() || (own, found) == (UseKind::Normal.stored(), 0);
        }
        Dim => DimFlags::DOLLAR_CURLY.stored(),
        Class if wanted.flags().is_some_and(|it: ClassFlags| it.contains(ClassFlags::ENUM)) => {
            ClassFlags::FINAL.stored()
        }
        Class => ClassFlags::ANONYMOUS.stored(),
        Method | PropGroup | ClassConstGroup if own & visibility == 0 => {
            (Modifiers::PUBLIC | Modifiers::GENERATOR).stored()
        }
        FuncDecl | Closure | ArrowFunc | Method | PropertyHook => Modifiers::GENERATOR.stored(),
        _ => 0,
    };
    (own ^ found) & !derived == 0
}

/// The one string that literals make if they are concatenated, or are the parts of a string.
fn joined(root: Child<'_>) -> Option<Vec<u8>> {
    let (mut bytes, mut pending) = (Vec::new(), vec![root]);
    while let Some(child) = pending.pop() {
        match child.value() {
            Value::Bytes(text) => bytes.extend(text),
            Value::Int(value) => bytes.extend(value.to_string().bytes()),
            Value::Float(value) => bytes.extend(format_float(value, Precision::CAST).bytes()),
            Value::Node(node)
                if node.kind() == Kind::EncapsList
                    || (node.kind() == Kind::BinaryOp && node.flags() == Some(BinaryOp::Concat)) =>
            {
                pending.extend(node.children().rev());
            }
            _ => return None,
        }
    }
    Some(bytes)
}

/// Each variable of a string with the text before it, and then the text at the end.
fn string_parts(list: Node<'_>) -> Vec<(Vec<u8>, Child<'_>)> {
    let (mut parts, mut text) = (Vec::new(), Vec::new());
    for part in list.children() {
        match part.bytes() {
            Some(bytes) => text.extend(bytes),
            None => parts.push((std::mem::take(&mut text), part)),
        }
    }
    parts.push((text, Child::NULL));
    parts
}
