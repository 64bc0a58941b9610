//! Heredocs and nowdocs: their labels, their ends and their indentation.

use super::bytes::{byte, continues_label, line_breaks, skip};
use super::search::Stop;
use super::{Lookahead, Mode, Scanner, State, TokenKind};
use crate::source::{Feature, Message, Options, message};

#[derive(Clone, Default)]
pub(super) struct Heredocs<'a> {
    /// Innermost last.
    open: Vec<Heredoc<'a>>,
    /// What the last look ahead found out about each heredoc that it met, in order. Nested ones are
    /// looked up here, so that no byte is read more than twice.
    found_ends: Vec<FoundEnd>,
    /// In a scanner that only looks ahead: the last closing label, and where it stands.
    last_closing: Option<(usize, Indentation)>,
    /// Only the kinds and spans of tokens are wanted, so the closing label's indentation can wait until it is reached.
    pub keeps_indentation: bool,
}

impl Heredocs<'_> {
    pub fn is_looking_ahead(&self) -> bool {
        self.last_closing.is_some()
    }
}

#[derive(Clone, Copy, Default)]
struct Heredoc<'a> {
    label: &'a [u8],
    /// That of the closing label. It is taken off every line.
    indentation: Indentation,
}

#[derive(Clone, Copy, Default)]
struct Indentation {
    len: usize,
    has_spaces: bool,
    has_tabs: bool,
}

impl Indentation {
    fn at(source: &[u8], start: usize) -> Self {
        let blanks = &source[start..skip(source, start, |byte| matches!(byte, b' ' | b'\t'))];
        Self { len: blanks.len(), has_spaces: blanks.contains(&b' '), has_tabs: blanks.contains(&b'\t') }
    }

    fn is_mixed(self) -> bool {
        self.has_spaces && self.has_tabs
    }
}

#[derive(Clone, Copy, Default)]
struct FoundEnd {
    body_start: usize,
    indentation: Indentation,
    /// From the start of the body to where the look ahead left it.
    lines: u32,
}

/// How a piece of a body ends.
enum BodyEnd {
    /// At a variable, or at the end of the file in the middle of a line.
    Open,
    /// At the end of the file, on a blank line.
    Cut,
    /// With a line break of this many bytes, before the closing label.
    Closed(usize, Indentation),
}

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    #[inline(never)]
    pub(super) fn heredoc_start(&mut self) -> TokenKind {
        const TOKEN: TokenKind = TokenKind::T_START_HEREDOC;
        let after_arrows = self.text().rsplit(|&byte| byte == b'<').next().unwrap_or_default().trim_ascii();
        let is_nowdoc = after_arrows.starts_with(b"'");
        let label = if let [b'\'' | b'"', label @ .., _] = after_arrows { label } else { after_arrows };
        self.line += 1;
        self.state = if is_nowdoc { State::ST_NOWDOC } else { State::ST_HEREDOC };

        let mut heredoc = Heredoc { label, indentation: self.indentation_at(self.cursor) };
        let mut token = TOKEN;
        if self.is_closing_label(self.cursor + heredoc.indentation.len, label) {
            self.state = State::ST_END_HEREDOC;
            if heredoc.indentation.is_mixed() {
                token = self.faulty(message::heredoc_mixed_indentation(), TOKEN);
            }
        } else if is_nowdoc
            || self.heredocs.keeps_indentation
            || self.heredocs.is_looking_ahead()
            || !self.is_flexible()
        {
            heredoc.indentation = Indentation::default();
        } else {
            let FoundEnd { indentation, lines, .. } = self.find_end(label);
            heredoc.indentation = indentation;
            if M::PARSING && indentation.len > 0 && self.starts_variable(self.cursor) {
                self.line += if self.release.has(Feature::HeredocErrorAtVariable) { 0 } else { lines };
                token = self.faulty(message::heredoc_indentation(indentation.len), TOKEN);
            }
        }
        self.heredocs.open.push(heredoc);
        token
    }

    fn is_flexible(&self) -> bool {
        self.release.has(Feature::FlexibleHeredoc)
    }

    /// Before 7.3, blanks at the start of a line are always text.
    fn indentation_at(&self, at: usize) -> Indentation {
        if self.is_flexible() { Indentation::at(self.source, at) } else { Indentation::default() }
    }

    /// PHP wants one more byte behind the label, and before 7.3 the end of the line.
    fn is_closing_label(&self, at: usize, label: &[u8]) -> bool {
        match self.source[at..].strip_prefix(label) {
            Some(&[next, ..]) if self.is_flexible() => !continues_label(next, self.release),
            rest => matches!(rest, Some([b'\n' | b'\r', ..] | [b';', b'\n' | b'\r', ..])),
        }
    }

    /// Finds the indentation of the closing label, which may lie beyond any amount of code.
    fn find_end(&mut self, label: &'a [u8]) -> FoundEnd {
        let find = |all: &[FoundEnd]| all.binary_search_by_key(&self.cursor, |known| known.body_start);
        if let Ok(index) = find(&self.heredocs.found_ends) {
            return self.heredocs.found_ends[index];
        }
        let options = Options::default().release(self.release).short_tags(self.short_tags);
        let mut ahead = Scanner::new(self.source, &options, Lookahead);
        (ahead.cursor, ahead.state) = (self.cursor, self.state);
        ahead.heredocs.open.push(Heredoc { label, indentation: Indentation::default() });
        ahead.heredocs.last_closing = Some(Default::default());

        let mut all = vec![FoundEnd { body_start: self.cursor, lines: ahead.line, ..FoundEnd::default() }];
        let mut open = vec![0];
        while !open.is_empty() {
            let token = ahead.next_token();
            let closed = match token {
                _ if token == TokenKind::END || ahead.failure.is_some() => open.len(),
                TokenKind::T_END_HEREDOC => 1,
                TokenKind::T_START_HEREDOC => {
                    open.push(all.len());
                    all.push(FoundEnd { body_start: ahead.cursor, lines: ahead.line, ..FoundEnd::default() });
                    0
                }
                _ => 0,
            };
            for index in open.split_off(open.len() - closed) {
                // A heredoc without an end gets the indentation of the last one inside it.
                let last_inside = ahead.heredocs.last_closing.filter(|(at, _)| *at > all[index].body_start);
                all[index].indentation = last_inside.unwrap_or_default().1;
                all[index].lines = ahead.line - all[index].lines;
            }
        }
        self.heredocs.found_ends = all;
        self.heredocs.found_ends[0]
    }

    pub(super) fn heredoc_end(&mut self) -> TokenKind {
        let Heredoc { label, indentation } = self.heredocs.open.pop().unwrap_or_default();
        self.cursor = self.source.len().min(self.start + indentation.len + label.len());
        TokenKind::T_END_HEREDOC
    }

    pub(super) fn heredoc_content(&mut self) -> TokenKind {
        self.body(true)
    }

    pub(super) fn nowdoc_content(&mut self) -> TokenKind {
        self.body(false)
    }

    #[inline(never)]
    fn body(&mut self, has_variables: bool) -> TokenKind {
        const TOKEN: TokenKind = TokenKind::T_ENCAPSED_AND_WHITESPACE;
        if self.has_read_end() {
            return self.end_of_file();
        }
        let Heredoc { label, mut indentation } = self.heredocs.open.last().copied().unwrap_or_default();
        let mut line_break = 0;
        match self.read_body(label, has_variables) {
            BodyEnd::Cut => {
                self.count_lines();
                return TOKEN;
            }
            BodyEnd::Closed(break_len, closing) => {
                if closing.is_mixed() && self.faulty(message::heredoc_mixed_indentation(), TOKEN) != TOKEN {
                    return TokenKind::T_ERROR;
                }
                (line_break, self.owes_line, self.state) = (break_len, true, State::ST_END_HEREDOC);
                if !has_variables || self.heredocs.keeps_indentation {
                    indentation = closing;
                    self.heredocs.open.last_mut().into_iter().for_each(|nowdoc| nowdoc.indentation = closing);
                } else if self.heredocs.is_looking_ahead() {
                    self.heredocs.last_closing = Some((self.cursor, closing));
                    self.cursor += closing.len;
                }
            }
            // PHP holds a nowdoc without an end to the indentation of its last line.
            BodyEnd::Open if !has_variables => {
                let last_break = memchr::memrchr2(b'\n', b'\r', self.text());
                indentation =
                    last_break.map(|at| self.indentation_at(self.start + at + 1)).unwrap_or_default();
            }
            BodyEnd::Open => {}
        }

        let text = &self.source[self.start..self.cursor - line_break];
        // Before 7.3 a list of tokens works out escapes too, and stops counting lines at a bad one.
        if !M::PARSING && self.is_flexible() {
            // A look ahead has gone on over the indentation, so `text` may end inside the line break.
            let splits_break = text.ends_with(b"\r") && byte(self.source, self.start + text.len()) == b'\n';
            self.line += line_breaks(text) - u32::from(splits_break);
            return TOKEN;
        }
        self.value_is_text(0, line_break);
        let dedented = match (indentation.len > 0 && !self.heredocs.keeps_indentation)
            .then(|| self.dedented(text, indentation, line_break > 0))
        {
            Some(Err(message)) => return self.faulty(message, TOKEN),
            Some(Ok(dedented)) => Some(dedented),
            None => None,
        };
        dedented.iter().for_each(|dedented| self.value_is_copy_of(dedented));
        if has_variables {
            return self.unescape(dedented.as_deref().unwrap_or(text), b'\\', TOKEN);
        }
        self.line += line_breaks(text);
        TOKEN
    }

    /// Moves the cursor to the end of a piece of the body.
    fn read_body(&mut self, label: &[u8], has_variables: bool) -> BodyEnd {
        let (source, mut at) = (self.source, self.start);
        loop {
            at = self.next_stop(Stop::InDoubleQuotes, at);
            self.cursor = at;
            let break_len = match source[at..] {
                [b'\r', b'\n', ..] => 2,
                [b'\r' | b'\n', ..] => 1,
                [] => return BodyEnd::Open,
                _ if has_variables && self.starts_variable(at) => return BodyEnd::Open,
                [first, ..] => {
                    at += 1 + usize::from(
                        has_variables && first == b'\\' && !matches!(byte(source, at + 1), b'\n' | b'\r'),
                    );
                    continue;
                }
            };
            self.cursor += break_len;
            let indentation = self.indentation_at(self.cursor);
            at = self.cursor + indentation.len;
            if at == source.len() && self.is_flexible() {
                self.cursor = at;
                return BodyEnd::Cut;
            }
            if self.is_closing_label(at, label) {
                return BodyEnd::Closed(break_len, indentation);
            }
        }
    }

    /// `text` without `indentation` on its lines. On an error, moves to the line at fault.
    fn dedented(
        &mut self,
        text: &[u8],
        indentation: Indentation,
        ends_line: bool,
    ) -> Result<Vec<u8>, Message> {
        let blank = if indentation.has_spaces && !indentation.has_tabs { b' ' } else { b'\t' };
        let mut starts_line = matches!(self.source[self.start - 1], b'\n' | b'\r');
        let (mut rest, mut dedented) = (text, Vec::with_capacity(text.len()));
        for lines_before in 0.. {
            let line_break = memchr::memchr2(b'\n', b'\r', rest);
            let line = &rest[..line_break.unwrap_or(rest.len())];
            let wanted = if starts_line { indentation.len } else { 0 };
            let found = line.iter().take(wanted).take_while(|&&byte| byte == blank).count();
            // A blank line may be shorter, unless a variable follows on it.
            let is_blank = found == line.len() && (line_break.is_some() || ends_line);
            if found < wanted && !is_blank {
                self.line += lines_before;
                let is_other_blank = matches!(line.get(found), Some(b' ' | b'\t'));
                return Err(if is_other_blank {
                    message::heredoc_mixed_indentation()
                } else {
                    message::heredoc_indentation(indentation.len)
                });
            }
            let line_end =
                line_break.map_or(rest.len(), |at| at + 1 + usize::from(rest[at..].starts_with(b"\r\n")));
            dedented.extend_from_slice(&rest[found..line_end]);
            (rest, starts_line) = (&rest[line_end..], true);
            if line_break.is_none() {
                break;
            }
        }
        Ok(dedented)
    }
}
