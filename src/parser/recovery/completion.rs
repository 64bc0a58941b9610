//! Finishes what is open, so that the next line can start where its indentation says.

use super::indentation;
use super::patches::{
    CLOSING_BRACE, Candidate, Change, EXPRESSION, Origin, SEMICOLON, StandIn, Token, cutting, inserting,
};
use super::states::Probe;
use super::trials::Trials;
use crate::scanner::TokenKind as T;
use crate::source::Span;

/// The most tokens that a completion invents, besides those that close something.
const MOST_INVENTED: usize = 8;

const BLOCK_ENDS: [T; 6] =
    [T::T_ENDIF, T::T_ENDWHILE, T::T_ENDFOR, T::T_ENDFOREACH, T::T_ENDSWITCH, T::T_ENDDECLARE];
const STRING_ENDS: [T; 3] = [T(b'"'), T(b'`'), T::T_END_HEREDOC];

/// The first of these that the grammar allows leads towards the end of any construct.
const FILLERS: [T; 12] = [
    SEMICOLON,
    T::T_AS,
    EXPRESSION,
    T::T_STRING,
    T::T_VARIABLE,
    T::T_DOUBLE_ARROW,
    T(b':'),
    T(b'{'),
    T(b'='),
    T(b'('),
    T::T_WHILE,
    T::T_CLASS,
];

impl Trials<'_> {
    /// `changes` beside the first `kept` patches, and then the tokens that finish all that is open at `end`.
    pub(super) fn finishing(&mut self, kept: usize, mut changes: Candidate, end: u32) -> Option<Candidate> {
        // With a gap, the next token is scanned as code even behind `->`.
        let probing = if changes.is_empty() { &[cutting(end, end)] } else { &changes[..] };
        let (patches, first) = (self.patches_with(kept, probing), probing[0].0);
        let (mut run, mut last) = (self.has_work_left().then(|| self.run_from(first))?, None::<Token>);
        let next = loop {
            let token = run.read(&patches);
            if token.kind == T::END || (token.is_real() && token.span.start >= end) {
                break Some(token);
            }
            last = Some(token);
            if run.take(token).is_some() {
                break None;
            }
        };
        self.charge(&run);
        let next = next?;

        let text = |span: Span| &self.source[span.range()];
        let comment = run.scanner.last_comment.map(|comment| comment.span).filter(|span| span.end == end);
        let string = last.filter(|it| {
            (it.kind, it.origin, it.span.end) == (T::T_CONSTANT_ENCAPSED_STRING, Origin::Changed, end)
        });
        if matches!(changes[..], [(_, Change::Gap(_))]) {
            let is_open_comment = |text: &[u8]| text.starts_with(b"/*") && !text[2..].ends_with(b"*/");
            let closer = comment.filter(|&span| is_open_comment(text(span))).map(|_| "*/");
            let quote = string.map(|string| {
                if matches!(text(string.span), [b'"', ..] | [b'b' | b'B', b'"', ..]) { "\"" } else { "'" }
            });
            changes.extend(closer.or(quote).map(|text| (end, Change::Close(text))));
        }
        let indentation = indentation::at_end_of(&self.source[..next.span.range().start]);
        let braces = indentation
            .or((next.kind == T::END).then_some(0))
            .map(|it| run.indentation.braces_before(it, next.kind));
        changes.extend(inserting(
            end,
            &completion(Probe::new(self.table, &run.stack.entries), next.kind, braces)?,
        ));
        Some(changes)
    }
}

/// Tokens after which `next` starts a statement or a member, with as near to this many `}` as that allows. Without
/// a number, `next` is on the same line, and only closers are added.
pub(super) fn completion(mut probe: Probe<'_>, next: T, braces: Option<usize>) -> Option<Vec<T>> {
    let (mut tokens, mut enough) = (Vec::new(), None);
    let (mut unclosed, mut invented) = (braces.unwrap_or(usize::MAX), 0);
    loop {
        let is_in_string = probe.allows(&[T::T_CURLY_OPEN]);
        let is_between = stand_in(&probe).is_some();
        if !is_in_string && probe.allows(&[next]) {
            let starts_well =
                is_between || matches!(next, T(b'{' | b'}') | T::T_CASE | T::T_DEFAULT | T::END);
            if braces.is_none() || (starts_well && (unclosed == 0 || next == T::END)) {
                return Some(tokens);
            }
            enough = if starts_well { Some(tokens.len()) } else { enough };
        }
        // Where the layout leaves a block open that the grammar does not, the grammar is right.
        let may_close = unclosed > 0 || (is_between && !probe.allows(&[next]));
        // Where a name is due, the grammar would take a keyword for it.
        let is_name_due = probe.allows(&[T::T_ENDIF]) && probe.allows(&[T::T_ENDFOR]);
        let closers = [T(b')'), T(b']')].into_iter().chain(may_close.then_some(CLOSING_BRACE));
        let closers = closers.chain(STRING_ENDS.into_iter().filter(|_| is_in_string));
        let ends_block = tokens.last().is_some_and(|last| BLOCK_ENDS.contains(last));
        let mut closers = closers.chain(BLOCK_ENDS).chain(ends_block.then_some(SEMICOLON));
        let mut fillers = FILLERS.into_iter().filter(move |_| braces.is_some() && invented < MOST_INVENTED);
        let is_misleading = |token: T| match token {
            // The head of a function allows it too, which would only make that longer.
            T(b':') => probe.allows(&[T(b'{'), CLOSING_BRACE]),
            _ => is_name_due && (token == T::T_AS || BLOCK_ENDS.contains(&token)),
        };
        let allowed = |token: T| Some((token, probe.after(&[token]).filter(|_| !is_misleading(token))?));
        let closer = closers.find_map(allowed);
        invented += usize::from(closer.is_none());
        let Some((token, after)) = closer.or_else(|| fillers.find_map(allowed)) else {
            return enough.map(|len| tokens[..len].to_vec());
        };
        match token {
            T(b'{') => unclosed = unclosed.saturating_add(1),
            CLOSING_BRACE => unclosed = unclosed.saturating_sub(1),
            _ => {}
        }
        tokens.push(token);
        probe = after;
    }
}

/// What can start here, if a statement or a member can.
pub(super) fn stand_in(probe: &Probe<'_>) -> Option<StandIn> {
    // An expression alone would also fit behind `return` or `=`.
    if !probe.allows(&[T::T_ECHO, EXPRESSION]) {
        return probe.allows(StandIn::Member.tokens()).then_some(StandIn::Member);
    }
    Some(if probe.allows(&[T::T_FUNCTION, T::T_STRING]) { StandIn::Statement } else { StandIn::Body })
}
