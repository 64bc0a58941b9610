//! Moves through a source, copying or skipping it, and writes new text between.
//!
//! Copying is lazy: nothing is written until something must differ. Wherever two stretches meet that were not side by
//! side, the pen adds what keeps them apart: a space, a line break or a tag.

use std::collections::BTreeMap;

use crate::rewrite::output::Output;
use crate::rewrite::text::{Text, is_blank, is_kind, is_line_break, last_margin};
use crate::scanner::{TokenKind as T, continues_label, line_break_of};
use crate::source::{Feature, Release, Span};

/// Doc comments that change when the pen passes them, by their starts. One without a text goes.
pub(super) type DocComments<'a> = BTreeMap<u32, (Span, Option<&'a [u8]>)>;

/// Where the pen reads.
pub(super) struct Reading<'a, 'r> {
    pub text: &'r Text<'a>,
    pub cursor: u32,
    pub doc_comments: DocComments<'a>,
    /// For code that an edit put in: the margin of its lines, and the one that they get.
    shift: Option<(&'a [u8], Vec<u8>)>,
}

/// What the result ends in.
#[derive(Clone, Copy, PartialEq)]
enum Tail {
    Nothing,
    Code,
    LineComment,
    /// Before PHP 8 the last comment of a file need not end.
    OpenComment,
    /// Before PHP 7.3 a line break must follow it.
    HeredocLabel,
    StringText,
    Html,
    CloseTag {
        has_line_break: bool,
    },
}

pub(super) struct Pen<'a, 'r> {
    pub out: Output,
    pub reading: Reading<'a, 'r>,
    pub stray_doc_comments: DocComments<'a>,
    own: &'r Text<'a>,
    release: Release,
    line_break: &'static str,
    indentation_unit: Option<&'a [u8]>,
    /// Where the last copy ended, unless something was written since. Then `tail` holds.
    copied_to: Option<(&'r Text<'a>, u32)>,
    tail: Tail,
}

impl<'a, 'r> Pen<'a, 'r> {
    pub fn new(own: &'r Text<'a>, release: Release) -> Self {
        Self {
            out: Output { bytes: Vec::with_capacity(own.source.len() + 1024), ..Output::default() },
            reading: Reading { text: own, cursor: 0, doc_comments: DocComments::new(), shift: None },
            stray_doc_comments: DocComments::new(),
            own,
            release,
            line_break: line_break_of(own.source),
            indentation_unit: None,
            copied_to: None,
            tail: Tail::Nothing,
        }
    }

    pub fn reads_own_text(&self) -> bool {
        std::ptr::eq(self.reading.text, self.own)
    }

    /// Starts to read elsewhere. The caller puts back what this gives.
    pub fn jump(&mut self, text: &'r Text<'a>, cursor: u32) -> Reading<'a, 'r> {
        let shift = Some((text.margin(cursor), self.margin()));
        std::mem::replace(
            &mut self.reading,
            Reading { text, cursor, doc_comments: DocComments::new(), shift },
        )
    }

    pub fn skip_to(&mut self, offset: u32) {
        self.reading.cursor = self.reading.cursor.max(offset);
    }

    /// Copies up to `span`, and leaves that out.
    pub fn cut(&mut self, span: Span) {
        self.copy_to(span.start);
        self.skip_to(span.end);
    }

    /// The same for code that may have comments.
    pub fn drop(&mut self, span: Span) {
        self.cut(span);
        self.out.dropped.extend(self.reads_own_text().then_some(span));
    }

    pub fn copy_to(&mut self, offset: u32) {
        while self.reading.cursor < offset {
            let (text, range) = (self.reading.text, self.reading.cursor..offset);
            let stray = self.stray_doc_comments.range(range.clone()).next().filter(|_| self.reads_own_text());
            let next = self
                .reading
                .doc_comments
                .range(range.clone())
                .next()
                .into_iter()
                .chain(stray)
                .min_by_key(|it| it.0);
            let Some((_, &(comment, new))) = next else {
                self.reading.cursor = offset;
                return self.copy(Span::new(range.start, offset));
            };
            self.reading.cursor = comment.start;
            self.copy(Span::new(range.start, comment.start));
            self.drop(comment);
            match new {
                Some(new) => self.put_doc_comment(new),
                None => self.skip_to(text.space_end(comment.end).min(offset)),
            }
        }
    }

    fn copy(&mut self, span: Span) {
        let text = self.reading.text;
        if span.is_empty() {
            return;
        }
        if !self.copied_to.is_some_and(|(last, end)| std::ptr::eq(last, text) && end == span.start) {
            let next = text.after(span.start).filter(|token| token.span.start == span.start);
            match text.is_outside_tags(span.start) {
                true => self.leave_tags(text.bytes(span), is_kind(next, &[T::T_INLINE_HTML])),
                false if is_kind(next, &[T::T_ENCAPSED_AND_WHITESPACE]) => {}
                false => self.part_from(text.source[span.start as usize]),
            }
        }
        let mut start = span.start;
        if self.reading.shift.as_ref().is_some_and(|(old, new)| old != new || !self.reads_own_text()) {
            let breaks =
                memchr::memchr2_iter(b'\n', b'\r', text.bytes(span)).map(|at| span.start + at as u32);
            for at in breaks.filter(|&at| !text.is_inside_token(at)) {
                if at >= start {
                    self.append(Span::new(start, at));
                    start = self.shift_line(at, span.end);
                }
            }
        }
        self.append(Span::new(start, span.end));
        self.copied_to = Some((text, span.end));
    }

    fn append(&mut self, span: Span) {
        match self.reads_own_text() {
            true => self.out.copy(self.own.source, span, self.reading.shift.is_some()),
            false => self.out.bytes.extend_from_slice(self.reading.text.bytes(span)),
        }
    }

    /// Writes the line break at `at` and the indentation after it for their new place. Gives where those end.
    fn shift_line(&mut self, at: u32, limit: u32) -> u32 {
        let (is_own, unit) = (self.reads_own_text(), self.indentation_unit());
        let Reading { text, shift: Some((old, new)), .. } = &self.reading else { return at };
        let start = at + if text.source[at as usize..].starts_with(b"\r\n") { 2 } else { 1 };
        let rest = text.bytes(Span::new(start.min(limit), limit));
        let indentation = &rest[..rest.iter().take_while(|byte| is_blank(byte)).count()];
        self.out.bytes.extend(self.line_break.bytes());
        if !text.source.get(start as usize + indentation.len()).is_none_or(is_line_break) {
            let mut deeper = indentation.strip_prefix(*old).unwrap_or_default();
            self.out.bytes.extend(new);
            while !is_own && let Some(rest) = deeper.strip_prefix(b"    ").or(deeper.strip_prefix(b"\t")) {
                self.out.bytes.extend(unit);
                deeper = rest;
            }
            self.out.bytes.extend(deeper);
        }
        (start + indentation.len() as u32).min(limit)
    }

    /// Copies the rest. Before PHP 7.4 a file cannot end in `<?php`.
    pub fn finish(mut self) -> Output {
        self.copy_to(self.own.source.len() as u32);
        let ends_in_tag = self.tail() == Tail::Code && would_merge(&self.out.bytes, b';', self.release);
        if ends_in_tag && self.copied_to.is_none_or(|(text, end)| (end as usize) < text.source.len()) {
            self.put(self.line_break);
        }
        self.out
    }

    /// Writes code.
    pub fn put(&mut self, code: impl AsRef<[u8]>) {
        if let Some(&first) = code.as_ref().first() {
            self.part_from(first);
            self.put_in_string(code.as_ref());
        }
    }

    /// Writes where nothing may be added.
    pub fn put_in_string(&mut self, bytes: &[u8]) {
        self.out.bytes.extend_from_slice(bytes);
        (self.copied_to, self.tail) = (None, Tail::Code);
    }

    pub fn put_html(&mut self, html: &[u8]) {
        self.leave_tags(html, true);
        self.put_in_string(html);
        self.tail = Tail::Html;
    }

    /// Lines up the stars with the comment's first line.
    pub fn put_doc_comment(&mut self, comment: &[u8]) {
        let margin = self.margin();
        for (index, line) in comment.split(|&byte| byte == b'\n').enumerate() {
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            let has_star = line.trim_ascii_start().starts_with(b"*");
            if index > 0 {
                self.new_line(if has_star { &margin } else { b"" }, 0);
            }
            self.put(if has_star { " " } else { "" });
            self.put(if has_star { line.trim_ascii_start() } else { line });
        }
    }

    pub fn space(&mut self) {
        if self.tail() != Tail::Code || !self.out.bytes.last().is_some_and(u8::is_ascii_whitespace) {
            self.put(" ");
        }
    }

    pub fn new_line(&mut self, margin: &[u8], depth: usize) {
        // Deeper lines are indented no further, or the size of the result would be quadratic.
        const WIDEST_MARGIN: usize = 128;
        self.put(self.line_break);
        self.out.bytes.extend_from_slice(margin);
        for _ in (0..depth).take_while(|_| margin.len() < WIDEST_MARGIN) {
            let unit = self.indentation_unit();
            self.out.bytes.extend_from_slice(unit);
        }
    }

    /// The indentation of the line that is being written.
    pub fn margin(&self) -> Vec<u8> {
        last_margin(&self.out.bytes).to_vec()
    }

    pub fn is_at_line_start(&self) -> bool {
        self.out.bytes.iter().rev().find(|byte| !is_blank(byte)).is_some_and(is_line_break)
    }

    fn indentation_unit(&mut self) -> &'a [u8] {
        self.indentation_unit.get_or_insert_with(|| self.own.indentation_unit())
    }

    fn tail(&self) -> Tail {
        let Some((text, end)) = self.copied_to else { return self.tail };
        let last = text.before(end).filter(|token| token.span.end == end);
        let ends_heredoc =
            |end| is_kind(text.before(end).filter(|token| token.span.end == end), &[T::T_END_HEREDOC]);
        match last.map(|token| token.kind) {
            Some(T::T_INLINE_HTML) => Tail::Html,
            Some(T::T_ENCAPSED_AND_WHITESPACE) => Tail::StringText,
            Some(T::T_CLOSE_TAG) => Tail::CloseTag { has_line_break: text.source[end as usize - 1] != b'>' },
            None => match text.comment_ending_at(end) {
                Some([b'/', b'*', rest @ ..]) if !rest.ends_with(b"*/") => Tail::OpenComment,
                Some([b'/', b'*', ..]) | None => Tail::Code,
                Some(_) => Tail::LineComment,
            },
            Some(kind)
                if !self.release.has(Feature::FlexibleHeredoc)
                    && ends_heredoc(end - u32::from(kind.character() == Some(';'))) =>
            {
                Tail::HeredocLabel
            }
            _ => Tail::Code,
        }
    }

    /// Prepares for code that starts with `first`.
    fn part_from(&mut self, first: u8) {
        let (written, is_space) = (&self.out.bytes, first.is_ascii_whitespace());
        let separator = match self.tail() {
            Tail::Nothing | Tail::Html | Tail::CloseTag { .. } => {
                if is_space {
                    "<?php"
                } else {
                    "<?php "
                }
            }
            Tail::OpenComment => " */",
            _ if is_line_break(&first) => "",
            Tail::LineComment | Tail::HeredocLabel => {
                let margin = self.margin();
                return self.new_line(&margin, 0);
            }
            Tail::Code if !is_space && would_merge(written, first, self.release) => " ",
            Tail::Code | Tail::StringText => "",
        };
        self.put_in_string(separator.as_bytes());
    }

    /// Prepares for what stands outside the tags.
    fn leave_tags(&mut self, next: &[u8], is_html: bool) {
        let has_line_break = match self.tail() {
            Tail::Nothing => return,
            Tail::Html if !is_html => return,
            Tail::CloseTag { has_line_break } => has_line_break,
            // Between two texts the tags keep them two statements.
            _ => {
                self.space();
                self.put("?>");
                false
            }
        };
        // A closing tag swallows one line break.
        if !has_line_break && next.first().is_some_and(is_line_break) {
            self.out.bytes.extend(
                if next[0] == b'\n' && self.line_break == "\r" { "\n" } else { self.line_break }.bytes(),
            );
        }
    }
}

fn would_merge(written: &[u8], first: u8, release: Release) -> bool {
    let is_in_name = |byte| continues_label(byte, release);
    match (written, first) {
        ([.., b'+'], b'+')
        | ([.., b'-'], b'-')
        | ([.., b'&'], b'&')
        | ([.., b'<'], b'<')
        | ([.., b'/'], b'/' | b'*') => true,
        ([.., b'.'], b'.' | b'0'..=b'9') | ([.., b'0'..=b'9'], b'.') | ([.., b'<', b'?'], b'p' | b'P') => {
            true
        }
        ([.., b'<', b'?', p, h, q], _) if [*p, *h, *q].eq_ignore_ascii_case(b"php") => true,
        ([.., last], _) => is_in_name(*last) && (is_in_name(first) || first == b'\\'),
        ([], _) => false,
    }
}
