//! Errors and warnings for people to read. The text has colours, which the output strips where needed.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use phast::{ColumnUnit, Lines, OneLine, Position, RepairedError, Span, SyntaxError, Warning};
use unicode_width::UnicodeWidthStr;

const PLACE: Style = Style::new().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const MARGIN: Style = AnsiColor::Blue.on_default();

/// How many bytes of a long line are shown on each side of the error.
const CONTEXT: usize = 72;

/// The place and the message, the line of source with a caret, and the notes.
pub fn error(name: &[u8], source: &[u8], error: &SyntaxError, notes: &[String]) -> String {
    error_in(name, source, &Lines::new(source, ColumnUnit::Bytes), error, notes)
}

/// The same for one of many errors in a source.
pub fn error_in(
    name: &[u8],
    source: &[u8],
    lines: &Lines<'_>,
    error: &SyntaxError,
    notes: &[String],
) -> String {
    let SyntaxError { class, message, line, span, .. } = error;
    let column = column(error, lines).map(|column| format!("{column}:")).unwrap_or_default();
    let (name, class, message) = (OneLine(name), class.name(), OneLine(message));
    let mut text = format!("{PLACE}{name}:{line}:{column}{PLACE:#} {ERROR}{class}:{ERROR:#} {message}\n");
    if !source.is_empty() {
        text += &excerpt(source, lines, *span);
    }
    text + &self::notes(notes)
}

/// An error that is ready to be shown, with its colours and its lines.
#[derive(Debug)]
pub struct Shown(String);

impl std::fmt::Display for Shown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Shown {}

/// A fault in an argument of the command line, with a caret.
pub fn in_argument(what: &str, argument: &[u8], message: &str, span: Span) -> io::Error {
    let excerpt = excerpt(argument, &Lines::new(argument, ColumnUnit::Bytes), span);
    io::Error::other(Shown(format!(
        "phast: {ERROR}in {what}:{ERROR:#} {}\n{excerpt}",
        OneLine(message.as_bytes())
    )))
}

/// The place of a match and its first line, in which it stands out.
pub fn found(name: &[u8], source: &[u8], position: Position, span: Span) -> String {
    let [before, marked, after] = around(source, span.start as usize, span.end as usize, 4 * CONTEXT);
    let (name, Position { line, column }) = (OneLine(name), position);
    format!(
        "{PLACE}{name}:{line}:{column}:{PLACE:#} {}{ERROR}{marked}{ERROR:#}{after}\n",
        before.trim_start()
    )
}

pub fn notes(notes: &[String]) -> String {
    notes.iter().map(|note| format!("{MARGIN}      ={MARGIN:#} {note}\n")).collect()
}

/// The error's column, if that is on PHP's line. For a token of several lines, PHP gives the last.
fn column(error: &SyntaxError, lines: &Lines<'_>) -> Option<u32> {
    (lines.position(error.span.start).line == error.line).then_some(error.column)
}

/// The repair, and its line if that is not the error's.
pub fn repair(repaired: &RepairedError, lines: &Lines<'_>) -> String {
    let line = repaired.edits.first().map(|edit| lines.position(edit.span().start).line);
    let place = line.filter(|&line| line != repaired.error.line).map(|line| format!(" on line {line}"));
    format!("repair: {}{}", OneLine(repaired.repair.as_bytes()), place.unwrap_or_default())
}

pub fn warning(name: &[u8], warning: &Warning) -> String {
    let (name, line, level) = (OneLine(name), warning.line, warning.level.name());
    format!("{PLACE}{name}:{line}:{PLACE:#} {WARNING}{level}:{WARNING:#} {}\n", OneLine(&warning.message))
}

fn excerpt(source: &[u8], lines: &Lines<'_>, span: Span) -> String {
    // The end of the file is shown behind the last text, not on an empty line after it.
    let start =
        if span.start as usize >= source.len() { source.trim_ascii_end().len() } else { span.start as usize };
    let [before, marked, after] = around(source, start, span.end as usize, CONTEXT);
    let line = lines.position(start as u32).line;
    let margin = format!("{line:5}");
    let (padding, carets) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
    let blank = " ".repeat(margin.len());
    format!(
        "{MARGIN}{margin} |{MARGIN:#} {before}{marked}{after}\n{MARGIN}{blank} |{MARGIN:#} {padding}{ERROR}{carets}{ERROR:#}\n"
    )
}

/// The line at `start`, as far as `context` bytes on each side: up to there, up to `end`, and the rest.
fn around(source: &[u8], start: usize, end: usize, context: usize) -> [String; 3] {
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let is_inside_character = |at: &usize| source.get(*at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let boundary = |at: usize| (at..=at + 3).find(|at| !is_inside_character(at)).unwrap_or(at);

    let earliest = boundary(start.saturating_sub(context)).min(start);
    let first = source[earliest..start].iter().rposition(is_break).map_or(earliest, |at| earliest + at + 1);
    let latest = boundary(source.len().min(start + context));
    let last = source[start..latest].iter().position(is_break).map_or(latest, |at| start + at);
    let end = end.clamp(start, last);

    let cut = |neighbour: Option<&u8>| if neighbour.is_none_or(is_break) { "" } else { "..." };
    let shown = |bytes: &[u8]| {
        let pieces: Vec<String> =
            bytes.split(|&byte| byte == b'\t').map(|piece| OneLine(piece).to_string()).collect();
        pieces.join("    ")
    };
    let before = cut(source[..first].last()).to_owned() + &shown(&source[first..start]);
    [before, shown(&source[start..end]), shown(&source[end..last]) + cut(source.get(last))]
}

/// Writes text from this module to what ends up on standard output.
pub fn print(out: &mut impl Write, text: &str) -> io::Result<()> {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => write!(out, "{}", anstream::adapter::strip_str(text)),
        _ => out.write_all(text.as_bytes()),
    }
}

/// The last line of a command whose exit status counts even if nobody reads on.
pub fn summary(line: &str) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
