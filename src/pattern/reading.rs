//! Parses a pattern with the one grammar. A capture in a place where PHP allows no variable is made a name first.

use super::PatternError;
use super::captures::{Hole, LIST_MARK, NAME_MARK, holes_in, is_capture_name};
use super::words::Words;
use crate::ast::{Child, Children, Field, Kind, Tree};
use crate::document::Document;
use crate::scanner::{Token, TokenKind as T, tokens};
use crate::source::{Options, Release, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Expression,
    Statements,
    Members,
}

/// A pattern or a replacement, parsed as one of the forms.
#[derive(Debug)]
pub(super) struct Reading {
    pub document: Document,
    pub form: Form,
    pub words: Words,
    /// For each token: where it starts in the document, and where it is in the code.
    origins: Vec<(u32, Span)>,
}

/// What a token is turned into, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq)]
enum Disguise {
    None,
    Name,
    Statements,
    Members,
    /// The `...` before one of the last two.
    Nothing,
}

const OPEN_TAG: &[u8] = b"<?php ";

struct Code<'c> {
    text: &'c [u8],
    tokens: Vec<Token>,
    disguises: Vec<Disguise>,
}

impl Code<'_> {
    fn text_of(&self, index: usize) -> &[u8] {
        &self.text[self.tokens[index].span.range()]
    }

    fn is_capture(&self, index: usize) -> bool {
        self.tokens[index].kind == T::T_VARIABLE && is_capture_name(&self.text_of(index)[1..])
    }

    /// The nearest token in `indexes` that is neither white space nor a comment.
    fn nearest(&self, mut indexes: impl Iterator<Item = usize>) -> Option<usize> {
        indexes.find(|&index| !self.tokens[index].kind.is_trivia())
    }

    fn source(&self, is_members: bool) -> (Vec<u8>, Vec<(u32, Span)>) {
        let (mut source, mut origins) =
            ([OPEN_TAG, if is_members { b"class _ { " } else { b"" }].concat(), Vec::new());
        for (index, token) in self.tokens.iter().enumerate() {
            origins.push((source.len() as u32, token.span));
            let name = self.text_of(index).get(1..).unwrap_or_default();
            let has_semicolon =
                || self.nearest(index + 1..self.tokens.len()).is_some_and(|next| self.text_of(next) == b";");
            let list = |keyword: &[u8]| {
                [keyword, &[LIST_MARK], name, if has_semicolon() { b"" } else { b";" }].concat()
            };
            source.extend(match self.disguises[index] {
                Disguise::None => self.text_of(index).to_vec(),
                Disguise::Name => [&[NAME_MARK], name].concat(),
                Disguise::Statements => list(b""),
                Disguise::Members => list(b"use "),
                Disguise::Nothing => Vec::new(),
            });
        }
        let end = self.text.trim_ascii_end().len() as u32;
        origins.push((source.len() as u32, Span::new(end, end)));
        source.extend(if is_members { b"\n}" } else { b"\n;" });
        (source, origins)
    }

    /// Tries something else for a syntax error at this token. Says whether there is anything.
    fn disguise(&mut self, at: usize) -> bool {
        let is_plain = |index: &usize| self.is_capture(*index) && self.disguises[*index] == Disguise::None;
        let Some(token) = self.tokens.get(at) else { return false };
        // In `$TYPE $NAME` the parser stumbles only at the second.
        let previous = self
            .nearest((0..at).rev())
            .filter(is_plain)
            .filter(|_| token.kind == T::T_VARIABLE || matches!(self.text_of(at), b":"));
        let next =
            self.nearest(at + 1..self.tokens.len()).filter(is_plain).filter(|_| token.kind == T::T_ELLIPSIS);
        match (previous, next) {
            (Some(previous), _) => self.disguises[previous] = Disguise::Name,
            (_, Some(next)) => {
                (self.disguises[at], self.disguises[next]) = (Disguise::Nothing, Disguise::Statements)
            }
            _ if self.disguises[at] == Disguise::Statements => self.disguises[at] = Disguise::Members,
            _ if is_plain(&at) => self.disguises[at] = Disguise::Name,
            _ => return false,
        }
        true
    }
}

impl Reading {
    /// As statements or an expression, and as members, as far as it parses as those.
    pub fn all(code: &[u8], options: &Options) -> Result<Vec<Self>, PatternError> {
        match [false, true].map(|is_members| Self::new(code, is_members, options)) {
            [Err(first), Err(second)] => {
                Err(if second.span.start > first.span.start { second } else { first })
            }
            [Ok(empty), _] if empty.items().len() == 0 => {
                Err(PatternError::new("the pattern is empty", Span::default()))
            }
            both => Ok(both.into_iter().flatten().collect()),
        }
    }

    pub fn new(text: &[u8], is_members: bool, options: &Options) -> Result<Self, PatternError> {
        // Older releases have no `[...$REST]`.
        Self::parse(text, is_members, options).or_else(|error| match options.release < Release::Php74 {
            true => Self::parse(text, is_members, &options.release(Release::Php74)),
            false => Err(error),
        })
    }

    fn parse(text: &[u8], is_members: bool, options: &Options) -> Result<Self, PatternError> {
        let opened = [OPEN_TAG, text].concat();
        let in_code = |token: Token| {
            let [start, end] =
                [token.span.start, token.span.end].map(|offset| offset - OPEN_TAG.len() as u32);
            Token { span: Span::new(start, end), ..token }
        };
        let tokens = Vec::from_iter(tokens(&opened, options).into_iter().flatten().skip(1).map(in_code));
        let mut code = Code { text, disguises: vec![Disguise::None; tokens.len()], tokens };
        let mut furthest: Option<PatternError> = None;
        loop {
            let (source, origins) = code.source(is_members);
            let error = match Document::parse(source, options) {
                // A stray `}` has ended the class.
                Ok(document) if is_members && document.root().children().len() > 1 => {
                    return Err(PatternError::new("Unmatched '}'", Span::default()));
                }
                Ok(document) => {
                    let has_semicolon = code
                        .nearest((0..code.tokens.len()).rev())
                        .is_some_and(|last| code.text_of(last) == b";");
                    return Ok(Self::of(document, is_members, has_semicolon, origins));
                }
                Err(error) => error,
            };
            let at = origins.partition_point(|&(start, _)| start <= error.span.start).saturating_sub(1);
            let message = match at == code.tokens.len() {
                true => "syntax error, unexpected end".into(),
                false => String::from_utf8_lossy(&error.message).into_owned(),
            };
            let found = PatternError::new(message, origins[at].1);
            let error = furthest.filter(|earlier| earlier.span.start >= found.span.start).unwrap_or(found);
            if !code.disguise(at) {
                return Err(error);
            }
            furthest = Some(error);
        }
    }

    fn of(document: Document, is_members: bool, has_semicolon: bool, origins: Vec<(u32, Span)>) -> Self {
        let mut items = document.root().children();
        let is_expression = !has_semicolon
            && items.len() == 1
            && items.all(|only| {
                only.kind().is_none_or(Kind::is_expression)
                    && super::captures::hole(only).is_none_or(|it| !it.is_list)
            });
        let form = match (is_members, is_expression) {
            (true, _) => Form::Members,
            (false, true) => Form::Expression,
            (false, false) => Form::Statements,
        };
        Self { words: Words::of(items_of(document.tree(), form)), document, form, origins }
    }

    pub fn items(&self) -> Children<'_> {
        items_of(self.document.tree(), self.form)
    }

    /// Each with its place in the code.
    pub fn captures(&self) -> impl Iterator<Item = (Hole<'_>, Span)> {
        holes_in(self.items()).map(|(hole, child)| (hole, self.span_in_code(child)))
    }

    fn span_in_code(&self, child: Child<'_>) -> Span {
        let span = child.span().unwrap_or_default();
        let origin = |offset| {
            self.origins[self.origins.partition_point(|&(start, _)| start <= offset).saturating_sub(1)].1
        };
        origin(span.start).to(origin(span.end.saturating_sub(1).max(span.start)))
    }
}

pub(super) fn items_of<'a>(tree: &Tree<'a>, form: Form) -> Children<'a> {
    let mut statements = tree.root().children();
    if form == Form::Members {
        statements.next().unwrap_or_default().child(Field::Stmts).children()
    } else {
        statements
    }
}
