//! The words that the source of every match has. Looking for them takes a fraction of a parse.

use regex::bytes::{Regex, RegexBuilder};

use super::captures::{hole, variable_name};
use super::likeness::is_keyword_call;
use crate::ast::{Child, Children, Field, IncludeKind, Kind};
use crate::names::last_part;

#[derive(Debug)]
pub(super) struct Words(Vec<Regex>);

/// A keyword that has no other spelling.
fn keyword_of(child: Child<'_>) -> Option<&'static str> {
    use Kind::*;
    Some(match child.kind()? {
        IncludeOrEval => match child.node()?.flags()? {
            IncludeKind::Eval => "eval",
            IncludeKind::Include | IncludeKind::IncludeOnce => "include",
            _ => "require",
        },
        Goto => "goto",
        Global => "global",
        Unset => "unset",
        Isset => "isset",
        Empty => "empty",
        Instanceof => "instanceof",
        Foreach => "foreach",
        Switch => "switch",
        While | DoWhile => "while",
        Catch => "catch",
        Throw => "throw",
        Yield | YieldFrom => "yield",
        Match => "match",
        Print => "print",
        _ => return None,
    })
}

impl Words {
    pub fn of(items: Children<'_>) -> Self {
        // More would cost more than they rule out.
        const MOST: usize = 3;
        let (mut pending, mut words) = (Vec::from_iter(items), Vec::<&[u8]>::new());
        while let Some(child) = pending.pop() {
            if hole(child).is_some() {
                continue;
            }
            // An alias or a namespace changes what stands before the last part of a name, never that part.
            let is_name = |name: &Child<'_>| {
                hole(*name).is_none() && name.bytes().is_some_and(|bytes| name.text().ends_with(bytes))
            };
            let names =
                [Field::Name, Field::Method, Field::Prop, Field::Const].map(|field| child.child(field));
            let is_skipped = child.kind() == Some(Kind::Call) && is_keyword_call(child);
            words.extend(
                names
                    .into_iter()
                    .filter(is_name)
                    .filter_map(|name| variable_name(name).or(name.bytes()))
                    .map(last_part),
            );
            words.extend(keyword_of(child).map(str::as_bytes));
            pending.extend(child.children().skip(usize::from(is_skipped)));
        }
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        words.dedup();
        let regex = |word: &[u8]| {
            let escaped = String::from_iter(word.iter().map(|byte| format!(r"\x{byte:02x}")));
            RegexBuilder::new(&escaped).unicode(false).case_insensitive(true).build().ok()
        };
        Self(words.into_iter().take(MOST).filter_map(regex).collect())
    }

    pub fn are_in(&self, source: &[u8]) -> bool {
        self.0.iter().all(|word| word.is_match(source))
    }
}
