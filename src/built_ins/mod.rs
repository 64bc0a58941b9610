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
use crate::source::Release;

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

fn rows(text: &'static str, release: Release) -> impl Iterator<Item = Row> {
    let (major, minor) = release.numbers();
    let number = [b'0' + major, b'.', b'0' + minor];
    text.lines().filter_map(move |line| {
        let (releases, columns) = line.split_once('\t')?;
        let (first, last) = releases.split_once('-')?;
        (first.as_bytes() <= &number[..] && (last.is_empty() || &number[..] <= last.as_bytes()))
            .then_some(Row(columns))
    })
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
    pub fn find(name: &[u8], release: Release) -> Option<Self> {
        rows(FUNCTIONS.get(&Caseless(name))?, release).next().map(Self)
    }

    /// Also a function of another release, or of an optional extension.
    pub fn find_anywhere(name: &[u8], release: Release) -> Option<Self> {
        let text = FUNCTIONS.get(&Caseless(name)).or_else(|| OPTIONAL_FUNCTIONS.get(&Caseless(name)))?;
        let newest = || Some(Row(text.lines().next()?.split_once('\t')?.1));
        rows(text, release).next().or_else(newest).map(Self)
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
pub(crate) fn constant(name: &[u8], release: Release) -> Option<Row> {
    rows(CONSTANTS.get(name)?, release).next()
}

/// The rows of a class and its members. There are none if `release` lacks it.
pub(crate) fn class(name: &[u8], release: Release) -> impl Iterator<Item = Row> + use<> {
    rows(CLASSES.get(&Caseless(name)).copied().unwrap_or_default(), release)
}
