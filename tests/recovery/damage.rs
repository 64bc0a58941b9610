//! Breaks real files as people do, and counts how recovery holds. The benchmark loads this file too.

use std::ops::Range;
use std::time::{Duration, Instant};

use phast::{Arena, Field, Kind, Node, Options, Recovered, Span, Token, TokenKind as T};

use crate::repairing::repaired;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Damage {
    Deleted,
    Doubled,
    Replaced,
    DeletedOpeningBrace,
}

pub const DAMAGES: [Damage; 4] =
    [Damage::Deleted, Damage::Doubled, Damage::Replaced, Damage::DeletedOpeningBrace];

/// Counts of broken files, or of keystrokes.
#[derive(Default)]
pub struct Tally {
    pub tried: usize,
    /// They gave one error, and kept every other function and method.
    pub mended: usize,
    pub losing: usize,
    pub most_errors: usize,
    /// Their edits had all their text, and then those of them that gave code that does not parse.
    pub with_text: usize,
    pub with_bad_text: usize,
    /// A repair was made, and no edits say what it does.
    pub without_edits: usize,
}

impl Tally {
    /// Prints the surroundings of a failure if `PHAST_SHOW` is set.
    fn add(&mut self, source: &[u8], at: usize, others: &[(Kind, Vec<u8>)], is_typing: bool) {
        let (arena, options) = (Arena::new(), Options::default());
        let Recovered { tree, errors, .. } = phast::parse_tolerant(&arena, source, &options);
        let mut kept = functions(tree.root()).map(|node| (node.kind(), name(node)));
        let keeps_all = others.iter().all(|(kind, name)| kept.any(|it| it == (*kind, &name[..])));
        let repaired = repaired(source, &errors).map(|text| phast::parse(&arena, &text, &options).is_ok());
        self.tried += 1;
        self.mended += usize::from(keeps_all && errors.len() == 1);
        self.losing += usize::from(!keeps_all);
        self.most_errors = self.most_errors.max(errors.len());
        self.with_text += usize::from(repaired.is_some());
        self.with_bad_text += usize::from(repaired == Some(false));
        let lacks_edits =
            errors.iter().any(|it| it.edits.is_empty() && it.repair != "read the code as it stands");
        self.without_edits += usize::from(lacks_edits);
        let is_failure = lacks_edits || !keeps_all || errors.len() > if is_typing { 3 } else { 1 };
        if is_failure && std::env::var_os("PHAST_SHOW").is_some() {
            let (before, after) =
                (&source[at.saturating_sub(60)..at], &source[at..source.len().min(at + 50)]);
            let line = source[..at].split(|&byte| byte == b'\n').count() as i64;
            let repairs = errors.iter().take(4).map(|it| (i64::from(it.error.line) - line, &it.repair));
            let (before, after, repairs) =
                (before.escape_ascii(), after.escape_ascii(), Vec::from_iter(repairs));
            println!("{before}‸{after}\n    keeps all: {keeps_all}, {} errors: {repairs:?}", errors.len());
        }
    }

    pub fn percent(&self, count: usize) -> f64 {
        100.0 * count as f64 / self.tried as f64
    }
}

fn functions(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    root.descendants().filter(|node| matches!(node.kind(), Kind::FuncDecl | Kind::Method))
}

fn name(function: Node<'_>) -> &[u8] {
    function.child(Field::Name).bytes().unwrap_or_default()
}

fn functions_apart_from(root: Node<'_>, place: Span) -> Vec<(Kind, Vec<u8>)> {
    let others = functions(root).filter(|node| !node.span().contains(place));
    others.map(|node| (node.kind(), name(node).to_vec())).collect()
}

fn code_tokens(source: &[u8]) -> Vec<Token> {
    let tokens = phast::tokens(source, &Options::default()).into_iter().flatten();
    tokens.filter(|token| !matches!(token.kind, T::T_WHITESPACE | T::T_COMMENT | T::T_DOC_COMMENT)).collect()
}

/// Damages one token in each of `count` files, picked at random. What still parses does not count.
pub fn one_token(files: &[&[u8]], damage: Damage, count: usize) -> Tally {
    let (mut random, mut tally) = (fastrand::Rng::with_seed(damage as u64), Tally::default());
    while tally.tried < count {
        let (arena, source) = (Arena::new(), files[random.usize(..files.len())]);
        let Ok(tree) = phast::parse(&arena, source, &Options::default()) else { continue };
        let tokens = code_tokens(source);
        let is_wanted =
            |token: &&Token| damage != Damage::DeletedOpeningBrace || token.kind.character() == Some('{');
        let Some(token) = random.choice(Vec::from_iter(tokens.iter().filter(is_wanted))) else { continue };
        let (Range { start, end }, own) = (token.span.range(), &source[token.span.range()]);
        let new = match damage {
            Damage::Deleted | Damage::DeletedOpeningBrace => Vec::new(),
            Damage::Doubled => [own, b" ", own].concat(),
            Damage::Replaced => {
                [b" ", &source[tokens[random.usize(..tokens.len())].span.range()], b" "].concat()
            }
        };
        let broken = [&source[..start], &new, &source[end..]].concat();
        if phast::parse(&arena, &broken, &Options::default()).is_err() {
            tally.add(&broken, start, &functions_apart_from(tree.root(), token.span), false);
        }
    }
    tally
}

/// Types each of the sample methods into `count` classes, before one of their methods.
pub fn typing(files: &[&[u8]], closes_brackets: bool, count: usize) -> Tally {
    let (mut random, mut tally) = (fastrand::Rng::with_seed(7), Tally::default());
    for method in methods() {
        let mut classes = 0;
        while classes < count {
            let (arena, source) = (Arena::new(), files[random.usize(..files.len())]);
            let Ok(tree) = phast::parse(&arena, source, &Options::default()) else { continue };
            let Some(gap) = random.choice(gaps(&tree)) else { continue };
            let others = functions_apart_from(tree.root(), Span::new(0, u32::MAX));
            keystrokes(source, gap, method, closes_brackets, |text, at| tally.add(text, at, &others, true));
            classes += 1;
        }
    }
    tally
}

/// Types each sample method at the start of `class`, in its middle and at its end.
pub fn slowest_keystrokes(class: &[u8], closes_brackets: bool, count: usize) -> Vec<Vec<u8>> {
    let (arena, mut scratch, mut slowest) = (Arena::new(), Arena::new(), Vec::<(Duration, Vec<u8>)>::new());
    let gaps = gaps(&phast::parse(&arena, class, &Options::default()).unwrap());
    for gap in [0, gaps.len() / 2, gaps.len() - 1].map(|index| gaps[index]) {
        for method in methods() {
            keystrokes(class, gap, method, closes_brackets, |text, _| {
                scratch.reset();
                let start = Instant::now();
                phast::parse_tolerant(&scratch, text, &Options::default());
                let time = start.elapsed();
                slowest.insert(slowest.partition_point(|(slower, _)| *slower > time), (time, text.to_vec()));
                slowest.truncate(count);
            });
        }
    }
    slowest.into_iter().map(|(_, text)| text).collect()
}

/// A class of 5,000 lines, of real methods that are indented by four spaces.
pub fn long_class<'s>(files: impl Iterator<Item = &'s [u8]>) -> Vec<u8> {
    let mut class = b"<?php\nclass A\n{".to_vec();
    for source in files {
        let arena = Arena::new();
        let gaps =
            phast::parse(&arena, source, &Options::default()).map(|tree| gaps(&tree)).unwrap_or_default();
        for pair in gaps.windows(2).filter(|pair| pair[0].1 == b"    " && pair[0].0 < pair[1].0) {
            let method = &source[pair[0].0..pair[1].0];
            class.extend(if method.windows(2).any(|it| it == b"\n}") { &[] } else { method });
            if class.split(|&byte| byte == b'\n').count() >= 5000 {
                return [&class[..], b"\n}\n"].concat();
            }
        }
    }
    panic!("the files have too few methods");
}

fn methods() -> impl Iterator<Item = &'static str> {
    include_str!("methods.txt").split("\n\n")
}

/// The end of each method that another follows, with the indentation of its last line.
fn gaps<'a>(tree: &phast::Tree<'a>) -> Vec<(usize, &'a [u8])> {
    let members = tree.root().descendants().filter(|node| node.kind() == Kind::StmtList);
    let pairs = members.flat_map(|list| list.nodes().zip(list.nodes().skip(1)));
    let methods = pairs.filter(|(first, next)| first.kind() == Kind::Method && next.kind() == Kind::Method);
    let gap = |(method, _): (Node<'a>, _)| {
        let line = method.text().rsplit(|&byte| byte == b'\n').next()?;
        (line.trim_ascii_start() == b"}").then(|| (method.span().range().end, &line[..line.len() - 1]))
    };
    methods.filter_map(gap).collect()
}

/// Gives the file and the cursor after each character. The editor indents each new line.
fn keystrokes(
    source: &[u8],
    (at, indentation): (usize, &[u8]),
    method: &str,
    closes_brackets: bool,
    mut visit: impl FnMut(&[u8], usize),
) {
    const OPENING: &str = "<?php \n";
    let unit = str::from_utf8(indentation).unwrap();
    let lines = method.trim_end().lines().map(|line| format!("\n{unit}{}", line.replace("    ", unit)));
    let text = OPENING.to_owned() + &String::from_iter(lines);
    let pairs = if closes_brackets { pairs(text.as_bytes()) } else { Vec::new() };
    for end in OPENING.len() + 1..=text.len() {
        let line = text[..end].rsplit('\n').next().unwrap();
        if line.trim().is_empty() && text[end..].starts_with([' ', '\t']) {
            continue;
        }
        let mut typed = format!("\n{}", &text[OPENING.len()..end]);
        let cursor = at + typed.len();
        for &(opener, closer) in pairs.iter().filter(|&&(opener, closer)| opener < end && end <= closer) {
            // A line break within the brackets has moved the closer to a line of its own.
            let line_start = text[..closer].rfind('\n').unwrap();
            let has_own_line = text[opener..end].contains('\n') && text[line_start..closer].trim().is_empty();
            typed += &text[if has_own_line { line_start.max(end) } else { closer }..=closer];
        }
        visit(&[&source[..at], typed.as_bytes(), &source[at..]].concat(), cursor);
    }
}

/// The offsets of each two brackets or quotes that belong together, inner ones first.
fn pairs(code: &[u8]) -> Vec<(usize, usize)> {
    let (mut open, mut pairs) = (Vec::<usize>::new(), Vec::new());
    for token in code_tokens(code) {
        let Range { start, end } = token.span.range();
        match code[start..end] {
            _ if token.kind == T::T_CONSTANT_ENCAPSED_STRING => pairs.push((start, end - 1)),
            _ if token.kind == T::T_ENCAPSED_AND_WHITESPACE => {}
            [b'"'] if open.last().is_none_or(|&last| code[last] != b'"') => open.push(start),
            [b'(' | b'[' | b'{'] => open.push(start),
            [b'"' | b')' | b']' | b'}'] => pairs.extend(open.pop().map(|opener| (opener, start))),
            _ => {}
        }
    }
    pairs
}
