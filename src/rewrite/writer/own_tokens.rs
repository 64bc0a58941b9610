//! Changes a node's own tokens.
//!
//! The printer sketches the old node and the new one. What differs between the two sketches is then done to the
//! source, whose spelling, order and spacing may be neither's: `static protected` becomes `static public`.

use std::ops::Range;

use super::Writer;
use crate::ast::{Child, Field, Kind, Node};
use crate::printer::{Context, Hole, Part, Sketch, is_modifier};
use crate::rewrite::text::Text;
use crate::scanner::{Token, TokenKind as T, tokens};
use crate::source::{Options, Span};

#[derive(Clone, Copy, PartialEq)]
enum Space {
    None,
    Blank,
    Line,
}

/// A token or a hole of a sketch.
struct Element<'a> {
    /// In lower case. A hole has none.
    word: Vec<u8>,
    kind: T,
    written: Vec<u8>,
    hole: Option<Hole<'a>>,
    space_before: Space,
    /// Where an element of the old sketch is in the source. One such as an implied `public` is nowhere.
    span: Option<Span>,
}

/// What the sketches have between two holes that both have.
pub(super) struct Stretch<'s, 'a> {
    pub old: (&'s Sketch<'a>, Range<usize>),
    pub new: (&'s Sketch<'a>, Range<usize>),
    pub span: Span,
    /// Whether the node has anything before it, and after it.
    pub neighbours: [bool; 2],
}

pub(super) struct Splice<'a> {
    span: Span,
    /// It is a child's text, whose comments go with it.
    is_child: bool,
    /// Each with the space before it.
    elements: Vec<Element<'a>>,
    space_after: Space,
}

enum Step<'a> {
    Splice(Splice<'a>),
    Exchange { old: Hole<'a>, new: Hole<'a>, spared: usize },
}

/// The holes of a sketch: each with its position, and the field that it is.
fn holes<'a>(sketch: &Sketch<'a>, node: Node<'a>) -> impl Iterator<Item = (usize, Field, Hole<'a>)> {
    // The parts of an anonymous class stand around the arguments of its `new`.
    let class = node.child(Field::Class).node_of(Kind::Class).filter(|_| node.kind() == Kind::New);
    let fields =
        [node].into_iter().chain(class).flat_map(|it| it.kind().fields().iter().copied().zip(it.children()));
    let mut seen = 0_u64;
    sketch.parts.iter().enumerate().filter_map(move |(position, part)| {
        let Part::Hole(hole) = part else { return None };
        let is_it = |&(index, (_, child)): &(usize, (Field, Child<'a>))| {
            seen >> index & 1 == 0 && child.is(hole.child)
        };
        let found = fields.clone().enumerate().find(is_it).inspect(|(index, _)| seen |= 1 << index);
        // The operand of `exit` and `clone` is no child.
        Some((position, found.map_or(Field::Value, |(_, (field, _))| field), *hole))
    })
}

/// 1 if the parentheses right around the hole at `position` are the node's own.
fn own_parentheses(sketch: &Sketch<'_>, position: usize) -> usize {
    let text = |position: usize| match sketch.parts.get(position) {
        Some(Part::Text(range)) => &sketch.text[range.clone()],
        _ => &[],
    };
    usize::from(text(position.wrapping_sub(1)).ends_with(b"(") && text(position + 1).starts_with(b")"))
}

fn is_alike(stretch: &Stretch<'_, '_>) -> bool {
    fn bytes<'s>((sketch, range): &(&'s Sketch<'_>, Range<usize>)) -> impl Iterator<Item = &'s u8> {
        let text = |part: &Part<'_>| match part {
            Part::Text(range) => &sketch.text[range.clone()],
            _ => &[],
        };
        let texts: [&[u8]; 4] =
            std::array::from_fn(|index| sketch.parts[range.clone()].get(index).map_or(&[][..], text));
        texts.into_iter().flatten().filter(|&&byte| byte != b' ')
    }
    let has_hole = |(sketch, range): &(&Sketch<'_>, Range<usize>)| {
        range.len() > 4 || sketch.parts[range.clone()].iter().any(|part| matches!(part, Part::Hole(_)))
    };
    !has_hole(&stretch.old) && !has_hole(&stretch.new) && bytes(&stretch.old).eq(bytes(&stretch.new))
}

/// The elements, and the space at their end.
fn elements<'a>(
    (sketch, range): &(&Sketch<'a>, Range<usize>),
    options: &Options,
) -> (Vec<Element<'a>>, Space) {
    let (mut all, mut space) = (Vec::new(), Space::None);
    let mut push = |space: &mut Space, kind, written: &[u8], hole| {
        let (word, space_before) = (written.to_ascii_lowercase(), std::mem::replace(space, Space::None));
        all.push(Element { word, kind, written: written.to_vec(), hole, space_before, span: None });
    };
    for part in &sketch.parts[range.clone()] {
        match part {
            Part::Hole(hole) => push(&mut space, T::END, b"", Some(*hole)),
            Part::Line(_) | Part::EmptyLine => space = Space::Line,
            Part::Text(range) if sketch.text[range.clone()] == *b" " => space = Space::Blank,
            Part::Text(range) => {
                let code = [b"<?php ", &sketch.text[range.clone()]].concat();
                for token in tokens(&code, options).into_iter().flatten().skip(1) {
                    match token.kind {
                        T::T_WHITESPACE => space = Space::Blank,
                        kind => push(&mut space, kind, &code[token.span.range()], None),
                    }
                }
            }
        }
    }
    (all, space)
}

/// Whether a token of the source is this element, in any spelling.
fn spells(text: &Text<'_>, token: Token, element: &Element<'_>) -> bool {
    text.bytes(token.span).eq_ignore_ascii_case(&element.word)
        || (token.kind == element.kind && token.kind != T::T_STRING)
        || matches!(
            (token.kind, &element.word[..]),
            (T::T_VAR, b"public") | (T::T_CLOSE_TAG, b";") | (T::T_OPEN_TAG_WITH_ECHO, b"echo")
        )
}

impl<'a> Writer<'a, '_> {
    pub(super) fn merge_own_tokens(
        &mut self,
        old: Node<'a>,
        old_context: Context,
        new: Node<'a>,
        context: Context,
    ) -> bool {
        let Ok(was) = self.sketcher.bare(Hole { child: old.into(), context: old_context }, old) else {
            return false;
        };
        let is = self.sketcher.bare(Hole { child: new.into(), context }, old);
        let Ok(is) = is else { return false };
        let steps = self.plan(old, &was, new, &is);
        self.sketcher.recycle(was);
        self.sketcher.recycle(is);
        let Some(steps) = steps else { return false };
        self.merge_doc_comment(old, new);
        for step in steps {
            match step {
                Step::Splice(splice) => self.splice(splice),
                Step::Exchange { old: was, new: is, spared } => self.exchange(was, is, old.span(), spared),
            }
        }
        true
    }

    fn plan(&self, old: Node<'a>, was: &Sketch<'a>, new: Node<'a>, is: &Sketch<'a>) -> Option<Vec<Step<'a>>> {
        let (new_holes, mut steps) = (holes(is, new), Vec::new());
        let new_holes = Vec::from_iter(new_holes);
        let (mut old_start, mut new_start, mut previous) = (0, 0, None);
        let shared = holes(was, old).filter_map(|(position, field, hole)| {
            let &(new_position, _, new_hole) = new_holes.iter().find(|it| it.1 == field)?;
            Some((position, new_position, Some((hole, new_hole, own_parentheses(was, position)))))
        });
        for (old_end, new_end, holes) in shared.chain([(was.parts.len(), is.parts.len(), None)]) {
            let (old_range, new_range) =
                (old_start..old_end, (new_start <= new_end).then_some(new_start..new_end)?);
            let mut stretch = Stretch {
                old: (was, old_range),
                new: (is, new_range),
                span: old.span(),
                neighbours: [previous.is_some(), holes.is_some()],
            };
            if !is_alike(&stretch) {
                let extent = |(hole, _, spared)| self.enclosure(hole, old.span(), spared).span;
                stretch.span.start = previous.map_or(old.span().start, |previous| extent(previous).end);
                stretch.span.end =
                    holes.map_or(old.span().end, |holes| extent(holes).start).max(stretch.span.start);
                steps.extend(self.splices(&stretch, old, new)?.into_iter().map(Step::Splice));
            }
            steps.extend(holes.map(|(old, new, spared)| Step::Exchange { old, new, spared }));
            (old_start, new_start, previous) = (old_end + 1, new_end + 1, holes);
        }
        Some(steps)
    }

    /// Finds the elements of the old sketch in the source.
    fn locate(&self, stretch: &Stretch<'_, 'a>, elements: &mut [Element<'a>], old: Node<'a>, new: Node<'a>) {
        let (text, (sketch, range)) = (self.text(), &stretch.old);
        let positions = range.clone().filter(|&position| matches!(sketch.parts[position], Part::Hole(_)));
        for (element, position) in elements.iter_mut().filter(|it| it.hole.is_some()).zip(positions) {
            let extent = |hole| self.enclosure(hole, old.span(), own_parentheses(sketch, position)).span;
            element.span = element.hole.map(extent).filter(|span| !span.is_empty());
        }
        let (mut free, mut start) = (Vec::new(), stretch.span.start);
        for child in
            elements.iter().filter_map(|it| it.span).chain([Span::new(stretch.span.end, stretch.span.end)])
        {
            free.extend(text.tokens_in(Span::new(start, child.start.max(start))));
            start = child.end;
        }
        for element in elements.iter_mut().filter(|it| it.hole.is_none()) {
            let token: Option<Token> =
                free.iter().position(|&token| spells(text, token, element)).map(|at| free.remove(at));
            element.span = token.map(|token| token.span);
            // `var` takes no other modifier.
            if token.is_some_and(|it| it.kind == T::T_VAR) && old.stored_flags() != new.stored_flags() {
                element.word = b"var".to_vec();
            }
        }
    }

    /// The changes to the source that make the old stretch the new one, in order.
    pub(super) fn splices(
        &self,
        stretch: &Stretch<'_, 'a>,
        old: Node<'a>,
        new: Node<'a>,
    ) -> Option<Vec<Splice<'a>>> {
        let ((mut was, old_end), (is, new_end)) =
            (elements(&stretch.old, &self.options), elements(&stretch.new, &self.options));
        self.locate(stretch, &mut was, old, new);
        let mut common = Vec::new();
        for (index, element) in is.iter().enumerate().filter(|(_, it)| it.hole.is_none()) {
            let first = common.last().map_or(0, |&(old, _)| old + 1);
            common.extend(
                (first..was.len()).find(|&old| was[old].word == element.word).map(|old| (old, index)),
            );
        }
        let new_spaces = Vec::from_iter(is.iter().map(|it| it.space_before).chain([new_end]));
        let (mut splices, mut is, mut starts) = (Vec::new(), is.into_iter(), (0, 0));
        for (number, &(old_index, new_index)) in
            common.iter().chain(&[(was.len(), new_spaces.len() - 1)]).enumerate()
        {
            let found =
                |pairs: &[(usize, usize)]| Vec::from_iter(pairs.iter().filter_map(|&(old, _)| was[old].span));
            let (earlier, later) = (found(&common[..number]), found(&common[number..]));
            let change = Change {
                text: self.text(),
                removed: &was[starts.0..old_index],
                added: is.by_ref().take(new_index - starts.1).collect(),
                old_space_after: was.get(old_index).map_or(old_end, |next| next.space_before),
                new_space_after: new_spaces[new_index],
                previous_end: earlier
                    .iter()
                    .map(|it| it.end)
                    .max()
                    .or(stretch.neighbours[0].then_some(stretch.span.start)),
                next_start: later
                    .iter()
                    .map(|it| it.start)
                    .min()
                    .or(stretch.neighbours[1].then_some(stretch.span.end)),
                span: stretch.span,
            };
            splices.extend(change.splices()?);
            is.next();
            starts = (old_index + 1, new_index + 1);
        }
        splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
        Some(splices)
    }

    pub(super) fn splice(&mut self, splice: Splice<'a>) {
        if splice.is_child {
            self.pen.drop(splice.span)
        } else {
            self.pen.cut(splice.span)
        }
        let margin = self.pen.margin();
        let put_space = |writer: &mut Self, space| match space {
            Space::None => {}
            Space::Blank => writer.pen.space(),
            Space::Line => writer.pen.new_line(&margin, 0),
        };
        for element in splice.elements {
            put_space(self, element.space_before);
            self.pen.put(element.written);
            element.hole.inspect(|&hole| self.fresh(hole));
        }
        put_space(self, splice.space_after);
    }
}

/// Elements that go and elements that come, between two that stay.
struct Change<'s, 'a> {
    text: &'s Text<'a>,
    removed: &'s [Element<'a>],
    added: Vec<Element<'a>>,
    old_space_after: Space,
    new_space_after: Space,
    /// Where the neighbours are in the source, if there are any.
    previous_end: Option<u32>,
    next_start: Option<u32>,
    span: Span,
}

impl<'a> Change<'_, 'a> {
    fn splices(mut self) -> Option<Vec<Splice<'a>>> {
        let text = self.text;
        let is_missing = |it: &Element<'_>| match it.span {
            Some(span) => matches!(text.bytes(span), [b'?', b'>', ..] | b"<?="),
            None => it.hole.is_none() && !is_modifier(&it.word),
        };
        if self.removed.iter().any(is_missing) {
            return None;
        }
        let cut = |it: &Element<'a>| {
            Some(Splice {
                span: it.span?,
                is_child: it.hole.is_some(),
                elements: Vec::new(),
                space_after: Space::None,
            })
        };
        let mut cuts = Vec::from_iter(self.removed.iter().filter_map(cut));
        cuts.sort_by_key(|cut| cut.span.start);
        let old_space_before = self.removed.first().map_or(self.old_space_after, |first| first.space_before);
        let is_between = |span: Span| {
            self.previous_end.is_none_or(|end| end <= span.start)
                && self.next_start.is_none_or(|start| span.end <= start)
        };
        let takes_place = !self.added.is_empty()
            && cuts.first().is_some_and(|first| {
                is_between(first.span) || self.added.iter().all(|it| is_modifier(&it.word))
            });

        // Each takes the white space on one side with it, or on both if its neighbours are to touch.
        let is_first = |span: Span| {
            self.previous_end.is_none_or(|end| end > span.start) && !self.has_earlier_token(span)
        };
        let goes_forward = !takes_place
            && cuts.first().is_some_and(|first| old_space_before == Space::Line || is_first(first.span));
        let (has_neighbours, count) = (self.previous_end.is_some() && self.next_start.is_some(), cuts.len());
        let new_space_before = self.added.first().map_or(self.new_space_after, |first| first.space_before);
        for (index, cut) in cuts.iter_mut().enumerate() {
            let keeps_space = index == 0
                && (takes_place || (self.old_space_after == Space::None && self.next_start.is_some()));
            let closes_up = index == 0
                && self.previous_end.is_some()
                && new_space_before == Space::None
                && old_space_before != Space::None;
            if (!goes_forward && !keeps_space) || closes_up {
                cut.span.start = text.space_start(cut.span.start);
            }
            let touches_next = (has_neighbours || takes_place)
                && self.new_space_after == Space::None
                && self.old_space_after != Space::None;
            if goes_forward || (index + 1 == count && touches_next) {
                cut.span.end = text.space_end(cut.span.end);
            }
        }
        if self.added.is_empty() {
            return Some(cuts);
        }
        let needs_space_after =
            if self.old_space_after == Space::None { self.new_space_after } else { Space::None };
        if takes_place {
            self.added[0].space_before =
                if old_space_before == Space::None { new_space_before } else { Space::None };
            (cuts[0].elements, cuts[0].space_after) = (self.added, needs_space_after);
            return Some(cuts);
        }
        // New tokens go to the neighbour that they touch, and else behind the one before them.
        let is_behind = match (new_space_before, self.new_space_after) {
            (Space::Line, _) => self.next_start.is_none(),
            (Space::Blank, Space::None) => self.next_start.is_none() || self.old_space_after == Space::None,
            _ => true,
        };
        let (at, space_after) = match self.previous_end.filter(|_| is_behind) {
            Some(end) => (end, if text.space_end(end) == end { needs_space_after } else { Space::None }),
            None => {
                self.added[0].space_before = Space::None;
                (self.next_start.unwrap_or(self.span.start), self.new_space_after)
            }
        };
        cuts.push(Splice { span: Span::new(at, at), is_child: false, elements: self.added, space_after });
        Some(cuts)
    }

    /// Whether a token of the stretch that stays stands before `span`.
    fn has_earlier_token(&self, span: Span) -> bool {
        self.text.next_start(self.span.start) < span.start
    }
}
