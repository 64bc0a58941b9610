//! The functions, classes and constants of PHP itself. `cargo xtask built-ins` writes the tables by reflection.
//!
//! A row starts with its releases, such as `7.4-8.0` or `8.1-`, and has tabs between its columns.
//!
//! | Row | Columns |
//! |---|---|
//! | function | name, then each parameter by reference: position, `&` or `~`, perhaps `...`, `$name` |
//! | constant | name, value, `varies` if that depends on the machine |
//! | `class` | name, flags, parent, interfaces, an attribute's targets. The rows of its members follow |
//! | `method` | name, flags, return type, owner, class of the prototype, then each parameter |
//! | `property` | name, flags, type |
//! | `constant` | name, flags, type, owner, value |
//!
//! `~` takes a reference where it can get one, and else a value. An owner is given if it is an interface. A value
//! starts with a letter for its type, and has a vertical tab for a line break.

use std::hash::Hash;
use std::sync::LazyLock;

use foldhash::HashMap;

use crate::names::Caseless;
use crate::source::{Release, Tracked};

/// For each name, all its rows.
type Index<K> = LazyLock<HashMap<K, &'static str>>;

static FUNCTIONS: Index<Caseless<'static>> =
    LazyLock::new(|| index(include_str!("functions.txt"), "", Caseless));
static OPTIONAL_FUNCTIONS: Index<Caseless<'static>> =
    LazyLock::new(|| index(include_str!("optional_functions.txt"), "", Caseless));
static CONSTANTS: Index<&'static [u8]> =
    LazyLock::new(|| index(include_str!("constants.txt"), "", |name| name));
static CLASSES: Index<Caseless<'static>> =
    LazyLock::new(|| index(include_str!("classes.txt"), "class\t", Caseless));

/// A name's rows go from the first that has `heading` before it up to the next name.
fn index<K: Hash + Eq + Copy>(
    table: &'static str,
    heading: &str,
    key: fn(&'static [u8]) -> K,
) -> HashMap<K, &'static str> {
    let mut names = HashMap::default();
    let (mut open, mut start): (Option<(K, usize)>, usize) = (None, 0);
    for end in memchr::memchr_iter(b'\n', table.as_bytes()) {
        let columns =
            table[start..end].split_once('\t').and_then(|(_, columns)| columns.strip_prefix(heading));
        if let Some(name) =
            columns.and_then(|columns| columns.split('\t').next()).map(|name| key(name.as_bytes()))
            && open.is_none_or(|(known, _)| known != name)
        {
            names.extend(open.replace((name, start)).map(|(name, first)| (name, &table[first..start])));
        }
        start = end + 1;
    }
    names.extend(open.map(|(name, first)| (name, &table[first..])));
    names
}

/// The columns of a row, after its releases.
#[derive(Clone, Copy)]
pub(crate) struct Row(&'static str);

impl Row {
    pub fn columns(self) -> impl Iterator<Item = &'static str> {
        self.0.split('\t')
    }

    /// The first columns. One that the row leaves out is empty.
    pub fn first<const N: usize>(self) -> [&'static str; N] {
        let mut columns = self.columns();
        std::array::from_fn(|_| columns.next().unwrap_or_default())
    }
}

/// Each row of `text`, with its releases by their bits.
fn all_rows(text: &'static str) -> impl Iterator<Item = (u16, Row)> {
    let from = |number: &[u8]| {
        let place = Release::ALL
            .partition_point(|it| [b'0' + it.numbers().0, b'.', b'0' + it.numbers().1][..] < *number);
        u16::MAX << place
    };
    text.split_terminator('\n').filter_map(move |line| match line.strip_prefix("-\t") {
        Some(columns) => Some((u16::MAX, Row(columns))),
        None => {
            let (releases, columns) = line.split_once('\t')?;
            let (first, last) = releases.split_once('-')?;
            let later = if last.is_empty() { 0 } else { from(last.as_bytes()) << 1 };
            Some((from(first.as_bytes()) & !later, Row(columns)))
        }
    })
}

fn rows(text: &'static str, release: Tracked<'_>) -> impl Iterator<Item = Row> {
    all_rows(text).filter_map(move |(releases, row)| release.is_among(releases).then_some(row))
}

/// A parameter that takes a reference.
#[derive(Clone, Copy)]
pub(crate) struct Reference {
    pub position: usize,
    pub name: &'static str,
    pub is_variadic: bool,
    /// Whether a value is refused.
    pub is_required: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Function(Row);

impl Function {
    /// A function that every build of `release` has.
    pub fn find(name: &[u8], release: Tracked<'_>) -> Option<Self> {
        rows(FUNCTIONS.get(&Caseless(name))?, release).next().map(Self)
    }

    /// The same, where releases count as alike if they pass the same arguments by reference.
    pub fn find_to_call(name: &[u8], release: Tracked<'_>) -> Option<Self> {
        let text = FUNCTIONS.get(&Caseless(name))?;
        let own = all_rows(text).find(|(releases, _)| releases & release.untracked.bit() != 0);
        if own.is_none_or(|(releases, _)| releases != u16::MAX) {
            let passing =
                |row| Self(row).references().map(|it| (it.position, it.is_variadic, it.is_required));
            let (mut known, mut alike) = (0, 0);
            for (releases, row) in all_rows(text) {
                known |= releases;
                alike |= if own.is_some_and(|(_, own)| passing(own).eq(passing(row))) { releases } else { 0 };
            }
            // Where it is unknown, its arguments are checked no harder than those that it takes by value.
            release.is_among(
                alike | if own.is_none_or(|(_, own)| passing(own).next().is_none()) { !known } else { 0 },
            );
        }
        own.map(|(_, row)| Self(row))
    }

    /// Also a function of another release, or of an optional extension.
    pub fn find_anywhere(name: &[u8], release: Release) -> Option<Self> {
        let text = FUNCTIONS.get(&Caseless(name)).or_else(|| OPTIONAL_FUNCTIONS.get(&Caseless(name)))?;
        let newest = || Some(Row(text.lines().next()?.split_once('\t')?.1));
        rows(text, release.into()).next().or_else(newest).map(Self)
    }

    /// In PHP's own letter case.
    pub fn name(self) -> &'static str {
        self.0.first::<1>()[0]
    }

    pub fn references(self) -> impl Iterator<Item = Reference> {
        self.0.columns().skip(1).filter_map(|text| {
            let (before, name) = text.split_once('$')?;
            let position = before.trim_end_matches(['&', '~', '.']).parse().ok()?;
            Some(Reference {
                position,
                name,
                is_variadic: before.ends_with('.'),
                is_required: before.contains('&'),
            })
        })
    }
}

/// The row of a constant that the compiler replaces with its value.
pub(crate) fn constant(name: &[u8], release: Tracked<'_>) -> Option<Row> {
    rows(CONSTANTS.get(name)?, release).next()
}

/// The rows of a class and its members. There are none if `release` lacks it.
pub(crate) fn class<'r>(name: &[u8], release: Tracked<'r>) -> impl Iterator<Item = Row> + use<'r> {
    rows(CLASSES.get(&Caseless(name)).copied().unwrap_or_default(), release)
}
