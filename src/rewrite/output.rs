//! The rewritten source, and which of its bytes were copied.

use super::edit::{Action, Edit, conflict};
use crate::ast::{Arena, Tree, TreeError};
use crate::printer::Failure;
use crate::source::Span;

/// One change to a source. See [`Rewrite::edits`](super::Rewrite::edits).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextEdit {
    /// The bytes of the original that go. It is empty for an insertion.
    pub span: Span,
    /// What takes their place.
    pub text: Vec<u8>,
}

/// A stretch of the result that is a stretch of the source.
#[derive(Clone, Copy)]
pub(super) struct Copied {
    pub span: Span,
    /// Where it starts in the result.
    pub at: usize,
    /// It is part of code that an edit put in.
    pub is_moved: bool,
}

#[derive(Default)]
pub(super) struct Output {
    pub bytes: Vec<u8>,
    /// In the order of the result.
    pub copies: Vec<Copied>,
    /// The code that was removed or replaced. Its comments may go with it.
    pub dropped: Vec<Span>,
    /// The comments in there that may not.
    pub carried: Vec<Span>,
}

impl Output {
    pub fn edits(&self, source: &[u8]) -> Vec<TextEdit> {
        // Moved code counts as unchanged where it still lies between the same neighbours.
        let mut limit = source.len() as u32;
        let mut kept = Vec::from_iter(self.copies.iter().rev().copied().filter(|copy| {
            let fits = copy.span.end <= limit;
            limit = if copy.is_moved { limit } else { copy.span.start };
            fits
        }));
        kept.reverse();
        let end = source.len() as u32;
        kept.push(Copied { span: Span::new(end, end), at: self.bytes.len(), is_moved: false });
        let (mut edits, mut old, mut new) = (Vec::new(), 0, 0);
        for copy in kept {
            if copy.span.start < old {
                continue;
            }
            let (span, text) = (Span::new(old, copy.span.start), &self.bytes[new..copy.at]);
            if source[span.range()] != *text {
                edits.push(TextEdit { span, text: text.to_vec() });
            }
            (old, new) = (copy.span.end, copy.at + copy.span.len() as usize);
        }
        edits
    }

    /// Makes the edits of `replace_text`, in each copy of their spans.
    pub fn with_text_edits(self, tree: &Tree<'_>, edits: &[Edit<'_>]) -> Result<Self, TreeError> {
        let source = tree.source();
        let text_edit = |(index, edit): (usize, &Edit<'_>)| {
            matches!(edit.action, Action::ReplaceText(..)).then(|| (edit.span(), index))
        };
        let mut wanted = Vec::from_iter(edits.iter().enumerate().filter_map(text_edit));
        if wanted.is_empty() {
            return Ok(self);
        }
        wanted.sort_by_key(|&(span, _)| (span.start, span.end));
        let refusal = |index: usize, cause: &str| {
            TreeError::new(Vec::new(), format!("{}: {cause}", edits[index].describe(index, source)))
        };
        if let Some(&(_, index)) = wanted.iter().find(|(span, _)| source.get(span.range()).is_none()) {
            return Err(refusal(index, "the span is not in the source"));
        }
        if let Some(pair) = wanted.windows(2).find(|pair| pair[0].0.end > pair[1].0.start) {
            return Err(conflict(edits, source, [pair[0].1, pair[1].1]));
        }
        let (mut result, mut taken, mut holds) = (Self::default(), 0, vec![false; wanted.len()]);
        for copy in &self.copies {
            result.bytes.extend(&self.bytes[taken..copy.at]);
            let (first, mut start) =
                (wanted.partition_point(|(span, _)| span.start < copy.span.start), copy.span.start);
            for (position, &(span, index)) in
                wanted.iter().enumerate().skip(first).take_while(|(_, (span, _))| span.end <= copy.span.end)
            {
                // An insertion between two stretches is made once.
                let is_done =
                    std::mem::replace(&mut holds[position], true) && span.is_empty() && !copy.is_moved;
                if let (false, Action::ReplaceText(_, text)) = (is_done, edits[index].action) {
                    result.copy(source, Span::new(start, span.start), copy.is_moved);
                    result.bytes.extend(text);
                    start = span.end;
                }
            }
            result.copy(source, Span::new(start, copy.span.end), copy.is_moved);
            taken = copy.at + copy.span.len() as usize;
        }
        result.bytes.extend(&self.bytes[taken..]);
        if let Some(&(span, index)) = holds.iter().position(|holds| !holds).map(|position| &wanted[position])
        {
            let touches = |(other, edit): &(usize, &Edit<'_>)| {
                *other != index && edit.span().start <= span.end && span.start <= edit.span().end
            };
            let other = edits.iter().enumerate().filter(touches).min_by_key(|(_, edit)| edit.span().len());
            return Err(other.map_or_else(
                || refusal(index, "another edit changes that text"),
                |(other, _)| conflict(edits, source, [index, other]),
            ));
        }
        match crate::parser::parse(&Arena::new(), &result.bytes, &tree.options()).map(drop) {
            Ok(()) => Ok(result),
            Err(error) => {
                Err(Failure::not_accepted(None, &error, tree.release()).located(tree.root().into()))
            }
        }
    }

    pub fn copy(&mut self, source: &[u8], span: Span, is_moved: bool) {
        let at = self.bytes.len();
        self.bytes.extend_from_slice(&source[span.range()]);
        match self.copies.last_mut() {
            Some(last)
                if (last.span.end, last.at + last.span.len() as usize, last.is_moved)
                    == (span.start, at, is_moved) =>
            {
                last.span.end = span.end;
            }
            _ => self.copies.push(Copied { span, at, is_moved }),
        }
    }
}
