//! Repairs that the layout suggests. CPCT+ cannot see them: they lie before the error, or change how the rest is scanned.

use super::context::{ErrorContext, Quoted};
use super::indentation::of_first_on_line;
use super::lines::{self, Line};
use super::patches::{Candidate, Change, Origin, Token, cutting, inserting};
use super::trials::Trials;
use crate::scanner::TokenKind;
use crate::source::Span;

/// How far a line's end may lie before the error.
const TOKENS_BEHIND: usize = 16;
/// How many lines the head of a block may have, and how far above its `}` it is looked for.
const LINES_OF_A_HEAD: usize = 12;
const LINES_OF_A_BLOCK: usize = 2000;
/// How much punctuation an open string may have swallowed, as in `f('a);`.
const MOST_PUNCTUATION: usize = 7;

impl Trials<'_> {
    /// Keeps the first side.
    pub(super) fn merge_conflict(&self, context: &ErrorContext) -> Option<Candidate> {
        let line = Line::around(self.source, context.error.span.start);
        let [marker, other_side] = lines::merge_conflict(self.source, line)?;
        let first =
            context.behind.iter().chain([&context.error]).find(|token| token.span.start >= line.start)?;
        Some(vec![(first.after, Change::Gap(marker)), (marker.end, Change::Gap(other_side))])
    }

    /// Ends a string or a comment that has swallowed code: on its own line, or else before the next declaration.
    pub(super) fn quote_ends(&mut self, quoted: Quoted, levels: &[u32]) -> Vec<Candidate> {
        let (source, Quoted { after, span, heredoc_body }) = (self.source, quoted);
        let (line, is_comment) = (Line::around(source, span.start), source[span.range()].starts_with(b"/*"));
        let anchor = (span.end > line.end() || span.range().end == source.len())
            .then(|| lines::anchor(source, line, levels, span.end))
            .flatten();
        let mut ends = match heredoc_body {
            _ if anchor.is_none() && (is_comment || heredoc_body.is_some()) => Vec::new(),
            Some(body) => vec![body],
            None if is_comment => vec![line.end()],
            // On one line, only a quote that has no partner there is in doubt.
            None if span.end < line.end() && !has_odd_quotes(line, source[span.range().end - 1]) => {
                Vec::new()
            }
            None => {
                let end = if span.end < line.end() { span.end - 1 } else { line.end() };
                let text = source.get(span.range().start + 1..end as usize).unwrap_or_default().iter().rev();
                let punctuation =
                    text.take(MOST_PUNCTUATION).take_while(|byte| b";,()[]{ .=>?:".contains(byte)).count();
                (end - punctuation as u32..=end).collect()
            }
        };
        let last_resort =
            anchor.map(|anchor| anchor.damage_end).filter(|&end| ends.iter().all(|&earlier| earlier < end));
        ends.extend(last_resort);
        let mut finishing = |end| self.finishing(self.plan.patches.len(), vec![cutting(after, end)], end);
        let mut candidates = Vec::from_iter(ends.into_iter().filter_map(&mut finishing));
        candidates.sort_by_key(|candidate| {
            (Some(candidate[candidate.len() - 1].0) == last_resort, candidate.len())
        });
        candidates
    }

    /// Whether `quoted` is a heredoc whose label does not come before the next declaration.
    pub(super) fn is_endless_heredoc(&self, quoted: Quoted, levels: &[u32]) -> bool {
        let (source, line) = (self.source, Line::around(self.source, quoted.span.start));
        let Some(body) = quoted.heredoc_body.filter(|_| quoted.span.range().end == source.len()) else {
            return false;
        };
        let mut words = source[quoted.span.range().start..body as usize]
            .trim_ascii_end()
            .rsplit(|byte| b"<'\" \t".contains(byte));
        let label = words.find(|word| !word.is_empty()).unwrap_or_default();
        let limit = lines::anchor(source, line, levels, quoted.span.end).map_or(0, |anchor| anchor.start);
        !line.following(source).take_while(|line| line.start < limit).any(|line| line.text.starts_with(label))
    }

    /// For a quote without a partner on the error's line: opens the string that it closes, or else deletes it.
    pub(super) fn quote_starts(&self, context: &ErrorContext) -> Vec<Candidate> {
        let (source, error) = (self.source, context.error.span.start);
        let line = Line::around(source, error);
        let rest = source.get(error as usize..line.end() as usize).unwrap_or_default();
        let quotes =
            (error..).zip(rest).find(|&(_, &byte)| b"'\"".contains(&byte) && has_odd_quotes(line, byte));
        let Some((quote, _)) = quotes else { return Vec::new() };
        let tokens = std::iter::once(&context.error).chain(context.behind.iter().rev()).take(TOKENS_BEHIND);
        let tokens = tokens
            .take_while(|token| token.span.start >= line.start.max(1) && token.origin == Origin::Source);
        let starts = tokens.take_while(|token| {
            !source[token.span.range().start..quote as usize].contains(&source[quote as usize])
        });
        let starts = starts.filter(|token| {
            token.span.start < quote && b" \t([,=".contains(&source[token.span.range().start - 1])
        });
        let ending = |token: &Token, change: fn(Span) -> Change| {
            vec![
                cutting(token.after, quote + 1),
                (token.after, change(Span::new(token.span.start, quote + 1))),
            ]
        };
        let stray = (quote == error).then(|| ending(&context.error, Change::Delete));
        starts.map(|token| ending(token, Change::Quote)).chain(stray).collect()
    }

    /// The ends of the last lines that stop within a statement though the next line is not indented into it. Then the
    /// place of the error.
    pub(super) fn unfinished_lines(&self, context: &ErrorContext) -> Vec<u32> {
        let level = context.levels.last().copied().unwrap_or_default();
        let lasts = context.behind.iter().rev().take(TOKENS_BEHIND);
        let pairs = lasts.zip(std::iter::once(&context.error).chain(context.behind.iter().rev()));
        let unfinished = pairs.filter(|&(last, next)| {
            !b";{}".contains(&last.kind.0)
                && of_first_on_line(next, self.source).is_some_and(|own| own <= level)
        });
        let mut ends = Vec::from_iter(unfinished.map(|(_, next)| next.after));
        ends.extend((!ends.contains(&context.error.after)).then_some(context.error.after));
        ends
    }

    /// A line that is being typed may end in the start of a longer token, as `fn () =` does. Finishes it without that.
    pub(super) fn without_end_of_line(&mut self, context: &ErrorContext) -> Option<Candidate> {
        let (error, level) = (context.error, context.levels.last().copied().unwrap_or_default());
        let is_last = of_first_on_line(&error, self.source).is_none()
            && of_first_on_line(&context.ahead[1], self.source).is_some_and(|next| next <= level);
        let deletion = (is_last && !b";,{})]".contains(&error.kind.0))
            .then_some((error.after, Change::Delete(error.span)))?;
        self.finishing(self.plan.patches.len(), vec![deletion], error.span.end)
    }

    /// Gives a block the `{` that its `}` lacks: at the end of the line above that is indented as the `}` is.
    pub(super) fn block_starts(&mut self, closer: Span, indentation: u32) -> Vec<Candidate> {
        let source = self.source;
        let above = |line: &Line<'_>| {
            let before = source[..line.start as usize].trim_ascii_end().len();
            (before > 0).then(|| Line::around(source, before as u32 - 1))
        };
        let lines = std::iter::successors(Some(Line::around(source, closer.start)), above)
            .skip(1)
            .take(LINES_OF_A_BLOCK);
        let mut code = lines.filter(|line| !matches!(line.text, [b'#' | b'/' | b'*', ..]));
        let Some(head) = code.find(|line| line.indentation == indentation).filter(|head| head.text != b"}")
        else {
            return Vec::new();
        };
        let (mut run, mut ends) = (self.run_from(head.start), Vec::new());
        while ends.len() < LINES_OF_A_HEAD {
            let token = run.read(&self.plan.patches);
            if token.after > head.start && of_first_on_line(&token, source).is_some() {
                ends.push(token.after);
            }
            // A line that is whole is no head. The `;` of a `for` stands in parentheses.
            let is_in_block = run.indentation.depth() == run.indentation.block_depth();
            let is_whole = token.span.start >= head.start && b";{".contains(&token.kind.0) && is_in_block;
            if token.span.start >= closer.start || is_whole || run.take(token).is_some() {
                break;
            }
        }
        self.charge(&run);
        ends.into_iter().map(|end| inserting(end, &[TokenKind(b'{')])).collect()
    }
}

fn has_odd_quotes(line: Line<'_>, quote: u8) -> bool {
    memchr::memchr_iter(quote, line.text).count() % 2 == 1
}
