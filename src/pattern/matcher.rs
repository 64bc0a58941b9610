//! Matches a pattern against each place in a tree.
//!
//! Each step is given the rest of the match as a function, so that a list capture can try another length when
//! anything after it fails. It remembers where that was in vain, which keeps the search from being exponential.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::captures::{Hole, hole};
use super::conditions::Condition;
use super::likeness::{Role, Scopes, are_alike};
use super::reading::{Form, Reading};
use super::{Capture, Match, PatternError};
use crate::ast::{Child, Children, Field, Kind, Node, Tree, with_stack};
use crate::source::{MAX_MATCH_STEPS, Span};

/// One use of a capture: the children of `parent` that it stands for.
#[derive(Clone)]
struct Binding<'a, 'p> {
    hole: Hole<'p>,
    parent: Node<'a>,
    range: Range<usize>,
}

impl<'a> Binding<'a, '_> {
    fn children(&self) -> impl Iterator<Item = Child<'a>> + use<'a> {
        self.parent.children().skip(self.range.start).take(self.range.len())
    }
}

type Rest<'r, 'a, 'p, 't> = &'r mut dyn FnMut(&mut Matcher<'a, 'p, 't>) -> bool;

/// A list capture, the list that it is tried on, and what the captures stand for that are used again.
type Attempt<'a, 'p> = (Node<'p>, Node<'a>, Vec<(Node<'a>, Range<usize>)>);

struct Matcher<'a, 'p, 't> {
    scopes: Scopes<'a, 't>,
    conditions: &'p [Condition],
    /// The captures that the pattern has more than once.
    repeated: HashSet<&'p [u8]>,
    bindings: Vec<Binding<'a, 'p>>,
    /// The index from which on no end of the capture leads to a match.
    failures: HashMap<Attempt<'a, 'p>, usize>,
    /// Where the statements that matched last end.
    end: usize,
    steps: usize,
    depth: usize,
}

/// Whether a scalar or a node at this place is an expression, and no name or piece of a string.
fn is_operand(parent: Node<'_>, index: usize, child: Child<'_>) -> bool {
    use Kind::*;
    let Some(kind) = child.kind() else {
        let field = parent.kind().fields().get(index);
        let is_name = matches!(
            field,
            Some(
                Field::Name
                    | Field::Prop
                    | Field::Method
                    | Field::Const
                    | Field::DocComment
                    | Field::Label
                    | Field::Alias
                    | Field::Prefix
                    | Field::Offset
            )
        );
        return !child.is_null() && !is_name && !matches!(parent.kind(), EncapsList | ShellExec);
    };
    kind.is_expression()
}

pub(super) fn search<'a>(
    tree: &Tree<'a>,
    reading: &Reading,
    number: usize,
    conditions: &[Condition],
) -> Result<Vec<Match<'a>>, PatternError> {
    let mut seen = HashSet::default();
    let repeated = reading
        .captures()
        .filter(|(it, _)| !it.is_anonymous() && !seen.insert(it.name))
        .map(|(it, _)| it.name)
        .collect();
    let (bindings, failures) = Default::default();
    let mut matcher = Matcher {
        scopes: Scopes::new(tree),
        conditions,
        repeated,
        bindings,
        failures,
        end: 0,
        steps: 0,
        depth: 0,
    };
    let (items, mut matches) = (reading.items(), Vec::new());
    let first = items.clone().next().unwrap_or_default();
    let (first_hole, wanted) = (hole(first), first.kind());
    let mut bodies = HashMap::<Node, Kind>::default();
    for parent in tree.root().descendants() {
        if reading.form != Form::Expression {
            // Members and hooks are in lists of the same kind as statements.
            let body =
                parent.child(if parent.kind() == Kind::Class { Field::Stmts } else { Field::Hooks }).node();
            bodies.extend(body.map(|body| (body, parent.kind())));
            let holder = if reading.form == Form::Members { Some(Kind::Class) } else { None };
            if parent.kind() != Kind::StmtList || bodies.remove(&parent) != holder {
                continue;
            }
            matcher.failures.clear();
        }
        for (index, child) in parent.children().enumerate() {
            let is_found = match first_hole {
                None if child.kind() != wanted => continue,
                _ if reading.form == Form::Expression => {
                    matcher.end = index + 1;
                    is_operand(parent, index, child) && matcher.child(first, parent, index, &mut |_| true)
                }
                Some(hole) if hole.is_list && index > 0 => break,
                _ => matcher.items(items.clone(), parent, index, true, &mut |_| true),
            };
            if is_found {
                matches.push(matcher.take_match(parent, index, reading.form, number));
            }
            if !matcher.failures.is_empty() && (is_found || reading.form == Form::Expression) {
                matcher.failures.clear();
            }
        }
    }
    let message = || format!("the search takes more than {MAX_MATCH_STEPS} steps");
    if matcher.steps > MAX_MATCH_STEPS {
        Err(PatternError::new(message(), Span::default()))
    } else {
        Ok(matches)
    }
}

fn span_of<'a>(mut children: impl Iterator<Item = Child<'a>>) -> Option<Span> {
    let first = children.find_map(Child::span)?;
    Some(children.filter_map(Child::span).last().map_or(first, |last| first.to(last)))
}

impl<'a, 'p, 't> Matcher<'a, 'p, 't> {
    fn take_match(&mut self, parent: Node<'a>, index: usize, form: Form, reading: usize) -> Match<'a> {
        let nodes = Vec::from_iter(parent.children().skip(index).take(self.end - index));
        let mut span = span_of(nodes.iter().copied()).unwrap_or_default();
        let after = Child::from(parent).source().get(span.end as usize..).unwrap_or_default();
        if let (Form::Statements, [b';', rest @ ..]) = (form, after.trim_ascii_start())
            && nodes.last().is_some_and(|last| last.kind().is_none_or(Kind::is_expression))
        {
            span.end += (after.len() - rest.len()) as u32;
        }
        let occurrences = self.bindings.iter().filter_map(|binding| span_of(binding.children())).collect();
        let mut captures = Vec::<Capture>::new();
        for binding in self.bindings.drain(..).filter(|binding| !binding.hole.is_anonymous()) {
            if captures.iter().all(|earlier| earlier.name.as_bytes() != binding.hole.name) {
                let name = String::from_utf8_lossy(binding.hole.name).into_owned();
                captures.push(Capture {
                    name,
                    nodes: binding.children().collect(),
                    is_list: binding.hole.is_list,
                });
            }
        }
        Match { span, nodes, captures, occurrences, parent, index, reading }
    }

    /// Matches the child of `parent` at `index`, and then the rest.
    fn child(
        &mut self,
        pattern: Child<'p>,
        parent: Node<'a>,
        index: usize,
        rest: Rest<'_, 'a, 'p, 't>,
    ) -> bool {
        self.steps += 1;
        let (found, role) = (parent.children().nth(index).unwrap_or_default(), Role::of(parent, index));
        if self.steps > MAX_MATCH_STEPS {
            return false;
        }
        if let Some(hole) = hole(pattern) {
            // Moving one of these would change the call.
            let is_special =
                matches!(found.kind(), Some(Kind::Unpack | Kind::NamedArg | Kind::PlaceholderArg));
            return !found.is_null()
                && !is_special
                && self.bind(Binding { hole, parent, range: index..index + 1 }, rest);
        }
        let Some((pattern, found)) = pattern.node().zip(found.node()) else {
            return are_alike(pattern, found, role) && rest(self);
        };
        self.depth += 1;
        let is_found = with_stack(self.depth, || match pattern.kind() {
            Kind::Name => {
                let name = pattern.child(Field::Name).bytes().unwrap_or_default();
                self.scopes.means(found, role.symbol(), name) && rest(self)
            }
            _ => {
                are_alike(pattern.into(), found.into(), role)
                    && self.items(pattern.children(), found, 0, false, rest)
            }
        });
        self.depth -= 1;
        is_found
    }

    /// Matches the children of `parent` from `index` on: all of them, or if `is_open` as many as the patterns need.
    fn items(
        &mut self,
        mut patterns: Children<'p>,
        parent: Node<'a>,
        index: usize,
        is_open: bool,
        rest: Rest<'_, 'a, 'p, 't>,
    ) -> bool {
        let len = parent.children().len();
        let Some(pattern) = patterns.next() else {
            self.end = if is_open { index } else { self.end };
            // A bare `exit` has one null argument before PHP 8.4.
            let is_at_end =
                index == len || (parent.kind() == Kind::ArgList && parent.children().all(Child::is_null));
            return (is_open || is_at_end) && rest(self);
        };
        self.depth += 1;
        let is_found =
            with_stack(self.depth, || match (hole(pattern).filter(|hole| hole.is_list), pattern.node()) {
                (Some(hole), Some(node)) => self.list((hole, node), patterns, parent, index, is_open, rest),
                _ => {
                    index < len
                        && self.child(pattern, parent, index, &mut |it| {
                            it.items(patterns.clone(), parent, index + 1, is_open, rest)
                        })
                }
            });
        self.depth -= 1;
        is_found
    }

    /// Tries each length of a list capture, the shortest first.
    fn list(
        &mut self,
        (hole, node): (Hole<'p>, Node<'p>),
        after: Children<'p>,
        parent: Node<'a>,
        start: usize,
        is_open: bool,
        rest: Rest<'_, 'a, 'p, 't>,
    ) -> bool {
        let len = parent.children().len();
        let is_repeated = |binding: &&Binding<'a, 'p>| self.repeated.contains(binding.hole.name);
        let earlier = self.bindings.iter().find(|it| it.hole.name == hole.name && !hole.is_anonymous());
        // Whether the rest matches must not depend on where this capture starts.
        let is_free = !self.repeated.contains(hole.name)
            && self.conditions.iter().all(|it| it.capture.as_bytes() != hole.name);
        let attempt = (
            node,
            parent,
            Vec::from_iter(self.bindings.iter().filter(is_repeated).map(|it| (it.parent, it.range.clone()))),
        );
        let ends = match (earlier, self.failures.get(&attempt).filter(|_| is_free)) {
            (Some(earlier), _) => start + earlier.range.len()..(start + earlier.range.len()).min(len) + 1,
            (None, limit) => (if after.len() == 0 { len } else { start })..limit.copied().unwrap_or(len + 1),
        };
        for end in ends {
            self.steps += 1;
            let mut then = |it: &mut Self| it.items(after.clone(), parent, end, is_open, rest);
            if self.steps <= MAX_MATCH_STEPS
                && self.bind(Binding { hole, parent, range: start..end }, &mut then)
            {
                return true;
            }
        }
        // The attempts differ with what repeated captures stand for, so there may be as many as there are steps.
        const MOST_REMEMBERED: usize = 1 << 16;
        if is_free && self.failures.len() < MOST_REMEMBERED {
            self.failures.entry(attempt).and_modify(|limit| *limit = start.min(*limit)).or_insert(start);
        }
        false
    }

    fn bind(&mut self, binding: Binding<'a, 'p>, rest: Rest<'_, 'a, 'p, 't>) -> bool {
        let name = binding.hole.name;
        let earlier = self.bindings.iter().find(|it| it.hole.name == name && !it.hole.is_anonymous());
        let steps = &mut self.steps;
        let fits = match earlier {
            Some(earlier) => {
                let role = Role::of(binding.parent, binding.range.start);
                earlier
                    .children()
                    .zip(binding.children())
                    .all(|(first, second)| self.scopes.are_equal(first, second, role, steps))
            }
            None => self.conditions.iter().filter(|it| it.capture.as_bytes() == name).all(|condition| {
                *steps += binding.range.len();
                binding.children().all(|child| condition.holds(child))
            }),
        };
        if !fits {
            return false;
        }
        self.bindings.push(binding);
        let is_found = rest(self);
        self.bindings.pop_if(|_| !is_found);
        is_found
    }
}
