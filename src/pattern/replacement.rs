//! Turns the matches of a pattern into edits.
//!
//! Only what differs between the pattern and the replacement is edited, so the rest of a match keeps its text.

use std::ops::Range;

use foldhash::HashMap;

use super::captures::{Hole, hole, variable_name};
use super::likeness::{Role, Scopes, is_keyword_call};
use super::reading::{Form, Reading, items_of};
use super::{Match, Pattern, PatternError};
use crate::ast::{
    Arena, Builder, Child, Children, ElementBinding, Field, Kind, NameKind, Node, Syntax, Tree, with_stack,
};
use crate::check::check;
use crate::names::is_literal;
use crate::rewrite::Rewrite;
use crate::source::Span;

/// A [`Pattern`], and what its matches become.
///
/// ```
/// use phast::pattern::{Pattern, Replacement};
///
/// let (arena, options) = (phast::Arena::new(), phast::Options::default());
/// let rule = Replacement::new(Pattern::new("pow($A, $B)", &options)?, "$A ** $B")?;
///
/// let tree = phast::parse(&arena, b"<?php pow(pow($x, 0x2), $n + 1);", &options)?;
/// let mut rewrite = phast::Rewrite::new(&arena, &tree);
/// assert_eq!(rule.apply(&mut rewrite)?, 2);
/// assert_eq!(rewrite.print()?, b"<?php ($x ** 0x2) ** ($n + 1);");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Replacement {
    pattern: Pattern,
    /// One for each reading of the pattern, if the replacement parses in that way.
    readings: Vec<Option<Reading>>,
    /// Its code is UTF-8 beyond ASCII, which would be garbled in a file of another encoding.
    needs_utf8: bool,
}

impl Replacement {
    /// Empty code removes each match.
    ///
    /// # Errors
    ///
    /// If the code does not parse, or has a capture that the pattern has not.
    pub fn new(pattern: Pattern, code: impl AsRef<[u8]>) -> Result<Self, PatternError> {
        let read =
            |reading: &Reading| Reading::new(code.as_ref(), reading.form == Form::Members, &pattern.options);
        let readings = Vec::from_iter(pattern.readings.iter().map(read));
        let furthest =
            readings.iter().filter_map(|it| it.as_ref().err()).max_by_key(|error| error.span.start);
        if let Some(error) = furthest.filter(|_| readings.iter().all(Result::is_err)) {
            return Err(error.clone());
        }
        for (used, span) in readings.iter().flatten().flat_map(Reading::captures) {
            let name = String::from_utf8_lossy(used.name);
            match pattern.capture(used.name) {
                None => return Err(PatternError::new(format!("the pattern has no capture ${name}"), span)),
                Some(own) if own.is_list && !used.is_list => {
                    return Err(PatternError::new(format!("${name} is a list: write ...${name}"), span));
                }
                Some(_) => {}
            }
        }
        let needs_utf8 = !code.as_ref().is_ascii() && str::from_utf8(code.as_ref()).is_ok();
        Ok(Self { pattern, readings: readings.into_iter().map(Result::ok).collect(), needs_utf8 })
    }

    /// The pattern that it was made with.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The source of `tree` with all matches replaced, and how many those are.
    ///
    /// # Errors
    ///
    /// As for [`apply`](Self::apply) and [`Rewrite::print`]. Also if the result would not pass [`check`] where the
    /// original does, or if the source is not in UTF-8 and the replacement has characters beyond ASCII.
    pub fn rewrite<'a>(&self, arena: &'a Arena, tree: &Tree<'a>) -> Result<(Vec<u8>, usize), PatternError> {
        let refusal = |cause: String| PatternError::new(cause, Span::default());
        let (mut rewrite, source) = (Rewrite::new(arena, tree), tree.source());
        let count = self.apply(&mut rewrite)?;
        let result = rewrite.print().map_err(|error| refusal(error.cause))?;
        if result == source {
            return Ok((result, count));
        }
        if self.needs_utf8 && str::from_utf8(source).is_err() {
            return Err(refusal("it is not in UTF-8, and the replacement is".into()));
        }
        let first_error =
            |source| check(arena, source, "this file", &tree.options()).errors.into_iter().next();
        match first_error(&result).filter(|_| first_error(source).is_none()) {
            Some(found) => Err(refusal(format!("the result would not compile: {}", found.error))),
            None => Ok((result, count)),
        }
    }

    /// Adds the edits for all matches in the rewrite's tree, and says how many those are. A match within another is
    /// done if it lies in a capture that is kept.
    ///
    /// # Errors
    ///
    /// As for [`Pattern::find`], and if a member would be replaced by what is none, or the reverse.
    pub fn apply(&self, rewrite: &mut Rewrite<'_, '_>) -> Result<usize, PatternError> {
        let (arena, tree) = (rewrite.arena, rewrite.tree);
        let matches = self.pattern.find(tree)?;
        let mut templates = Vec::new();
        for reading in self.readings.iter().filter(|_| !matches.is_empty()) {
            // The rewrite needs the replacement's nodes for as long as its own.
            let parse = |reading: &Reading| {
                let source = arena.bump.alloc_slice_copy(reading.document.tree().source());
                Some(items_of(
                    &crate::parser::parse(arena, source, &reading.document.tree().options()).ok()?,
                    reading.form,
                ))
            };
            templates.push(reading.as_ref().and_then(parse));
        }
        let (scopes, mut runs) =
            (Scopes::new(tree), HashMap::<Node, Vec<(Range<usize>, Vec<Child>)>>::default());
        let (mut open, mut count) = (Vec::<(Span, Vec<Span>)>::new(), 0);
        for found in &matches {
            let span = found.nodes.iter().filter_map(|it| it.span()).reduce(Span::to).unwrap_or(found.span);
            while open.pop_if(|(outer, _)| outer.end <= span.start).is_some() {}
            let is_free = open.last().is_none_or(|(_, kept)| kept.iter().any(|kept| kept.contains(span)));
            let is_beside_run = runs
                .get(&found.parent)
                .and_then(|runs| runs.last())
                .is_none_or(|(run, _)| run.end <= found.index || found.nodes.len() == 1);
            if !is_free
                || !is_beside_run
                || found.nodes.iter().any(|it| is_html(*it))
                || is_html(found.parent.into())
            {
                continue;
            }
            let misfit =
                || PatternError::new("the replacement cannot stand where a match does", Span::default());
            let template = templates[found.reading].clone().ok_or_else(misfit)?;
            let mut editor = Editor {
                build: Builder::new(arena),
                rewrite,
                scopes: &scopes,
                found,
                kept: Vec::new(),
                depth: 0,
            };
            if let Some(items) = editor.replace(template, self.pattern.readings[found.reading].items()) {
                runs.entry(found.parent)
                    .or_default()
                    .push((found.index..found.index + found.nodes.len(), items));
            }
            open.push((span, editor.kept));
            count += 1;
        }
        let build = Builder::new(arena);
        for (list, runs) in runs {
            let (mut items, mut taken) = (Vec::new(), 0);
            for (range, new) in runs {
                items.extend(list.children().take(range.start).skip(taken).chain(new));
                taken = range.end;
            }
            items.extend(list.children().skip(taken));
            rewrite.replace(list, build.node(Syntax::StmtList { items: build.items(items) }));
        }
        Ok(count)
    }
}

/// To the tree, text outside PHP's tags is an `echo` of a string. Nobody who rewrites `echo` or a string means it.
fn is_html(child: Child<'_>) -> bool {
    child.kind() == Some(Kind::Echo)
        && child.child(Field::Expr).bytes().is_some_and(|text| std::ptr::eq(text, child.text()))
}

/// The text between a node's children, without white space and parentheses.
fn own_text(node: Child<'_>) -> Vec<u8> {
    let start = node.span().unwrap_or_default().start;
    let is_own = |offset: u32| {
        !node.children().filter_map(Child::span).any(|span| (span.start..span.end).contains(&offset))
    };
    let own = (start..)
        .zip(node.text())
        .filter(|&(offset, byte)| !byte.is_ascii_whitespace() && !b"();".contains(byte) && is_own(offset));
    own.map(|(_, &byte)| byte).collect()
}

/// Makes the edits for one match.
struct Editor<'a, 't, 'e> {
    build: Builder<'a>,
    rewrite: &'e mut Rewrite<'a, 't>,
    scopes: &'e Scopes<'a, 't>,
    found: &'e Match<'a>,
    /// The captures that are in the result.
    kept: Vec<Span>,
    depth: usize,
}

impl<'a> Editor<'a, '_, '_> {
    /// Gives the new statements if several are replaced at once.
    fn replace(&mut self, template: Children<'a>, pattern: Children<'_>) -> Option<Vec<Child<'a>>> {
        let nodes = &self.found.nodes;
        if is_parallel(&template, &pattern) {
            for ((template, pattern), &old) in template.zip(pattern).zip(nodes) {
                self.merge(template, pattern, old, Role::Any)
                    .inspect(|&new| _ = self.rewrite.replace(old, new));
            }
            return None;
        }
        let items = self.items(Kind::StmtList, template);
        let [old] = nodes[..] else { return Some(items) };
        let new = if items.len() > 1 {
            self.build.node(Syntax::StmtList { items: self.build.items(items) })
        } else {
            items.first().copied().unwrap_or_default()
        };
        self.rewrite.replace(old, new);
        None
    }

    /// Edits `old`, which matched `pattern`, into `template`. If that takes another node, it gives that instead.
    fn merge(
        &mut self,
        template: Child<'a>,
        pattern: Child<'_>,
        old: Child<'a>,
        role: Role,
    ) -> Option<Child<'a>> {
        if template.kind() == pattern.kind()
            && template.text() == pattern.text()
            && template.is_null() == pattern.is_null()
        {
            let span = old.span().unwrap_or_default();
            self.kept.extend(self.found.occurrences.iter().filter(|&&it| span.contains(it)));
            return None;
        }
        let nodes = template
            .node()
            .zip(pattern.node())
            .zip(old.node())
            .filter(|_| hole(template).is_none() && hole(pattern).is_none());
        let Some(((new, was), old)) = nodes.filter(|&((new, was), _)| is_same_construct(new, was)) else {
            return Some(self.instance(template, role));
        };
        if new.stored_flags() != was.stored_flags() {
            let flipped = old.stored_flags() ^ new.stored_flags() ^ was.stored_flags();
            self.rewrite.set_stored_flags(
                old,
                if old.kind().has_combinable_flags() { flipped } else { new.stored_flags() },
            );
        }
        if old.kind().is_list() && items_agree(new, was) {
            self.kept.extend(self.found.occurrences.iter().filter(|&&it| old.span().contains(it)));
            return None;
        }
        self.depth += 1;
        let triples = new.children().zip(was.children()).zip(old.children()).enumerate();
        let merge = |(index, ((new, was), own))| {
            with_stack(self.depth, || self.merge(new, was, own, Role::of(old, index)))
        };
        let changes = Vec::from_iter(triples.map(merge));
        self.depth -= 1;
        if !old.kind().is_list() {
            old.kind()
                .fields()
                .iter()
                .zip(changes)
                .for_each(|(&field, new)| _ = new.inspect(|&new| _ = self.rewrite.set(old, field, new)));
            return None;
        }
        let items = Vec::from_iter(changes.iter().zip(old.children()).map(|(new, old)| new.unwrap_or(old)));
        changes.iter().any(Option::is_some).then(|| self.modelled(new, &items))
    }

    fn modelled(&mut self, model: Node<'a>, children: &[Child<'a>]) -> Child<'a> {
        let node = Node::built(self.build.arena(), model.kind(), model.stored_flags(), 0, children);
        self.rewrite.models.insert(node, model);
        node.into()
    }

    fn captured(&mut self, hole: Hole<'_>) -> (&[Child<'a>], bool) {
        let capture = self.found.captures.iter().find(|capture| capture.name.as_bytes() == hole.name);
        let nodes = capture.map_or(&[][..], |capture| &capture.nodes);
        self.kept.extend(nodes.iter().filter_map(|it| it.span()).reduce(Span::to));
        (nodes, capture.is_some_and(|capture| capture.is_list))
    }

    /// The template with the captures filled in.
    fn instance(&mut self, template: Child<'a>, role: Role) -> Child<'a> {
        if let Some(hole) = hole(template).filter(|hole| !hole.is_list) {
            let captured = self.captured(hole).0.first().copied().unwrap_or_default();
            return self.fitted(captured, template);
        }
        let Some(node) = template.node() else { return template };
        self.depth += 1;
        let children = with_stack(self.depth, || match node.kind() {
            Kind::Name => Vec::new(),
            kind if kind.is_list() => self.items(kind, node.children()),
            _ => node
                .children()
                .enumerate()
                .map(|(index, child)| self.instance(child, Role::of(node, index)))
                .collect(),
        });
        self.depth -= 1;
        let is_same = children.len() == node.children().len()
            && children.iter().zip(node.children()).all(|(new, old)| new.is(old));
        match node.kind() {
            Kind::Name => self.name(node, role),
            _ if is_same => template,
            _ => self.modelled(node, &children),
        }
    }

    fn items(&mut self, list: Kind, templates: Children<'a>) -> Vec<Child<'a>> {
        let (build, mut items) = (self.build, Vec::new());
        for template in templates {
            let captured = hole(template).filter(|hole| hole.is_list).map(|hole| self.captured(hole));
            let Some((nodes, true)) = captured else {
                items.push(self.instance(template, Role::Any));
                continue;
            };
            items.extend(nodes.iter().map(|&item| match (list, item.kind()) {
                (Kind::ArgList | Kind::Array, Some(Kind::Param)) if let Some(name) = variable_name(item) => {
                    as_item(build, list, build.variable(name))
                }
                _ => as_item(build, list, item),
            }));
        }
        items
    }

    /// What was captured, in the form that the place of `hole` takes.
    fn fitted(&self, captured: Child<'a>, hole: Child<'a>) -> Child<'a> {
        let build = self.build;
        match (hole.node(), variable_name(captured)) {
            _ if hole.kind() == captured.kind() => captured,
            (Some(node), Some(name)) if matches!(node.kind(), Kind::Param | Kind::ClosureVar) => {
                node.with(Field::Name, build.string(name)).map_or(captured, |it| build.node(it))
            }
            (Some(_), Some(name)) => build.variable(name),
            (None, Some(name)) => build.string(name),
            (None, None) if captured.kind() == Some(Kind::Name) => captured.child(Field::Name),
            (Some(node), None)
                if node.kind() == Kind::Name
                    && let Some(name) = captured.bytes() =>
            {
                build.name(name)
            }
            _ => captured,
        }
    }

    /// A name in the replacement is a full name. This is how it is written where the match stands.
    fn name(&self, name: Node<'a>, role: Role) -> Child<'a> {
        let is_bare = name.flags() == Some(NameKind::NotFullyQualified);
        let Some(text) = name.child(Field::Name).bytes().filter(|text| is_bare && !is_literal(text)) else {
            return name.into();
        };
        let (names, offset) = (self.scopes.names(), self.found.span.start);
        match names.alias_of(text, role.symbol(), offset) {
            _ if names.resolve_text(text, role.symbol(), offset).full.to_vec().eq_ignore_ascii_case(text) => {
                name.into()
            }
            Some(alias) => self.build.name(alias),
            None => self.build.name([b"\\", text].concat()),
        }
    }
}

/// Arguments and the elements of an array can stand for each other.
fn as_item<'a>(build: Builder<'a>, list: Kind, item: Child<'a>) -> Child<'a> {
    match (list, item.kind()) {
        (Kind::ArgList, Some(Kind::ArrayElem))
            if item.child(Field::Key).is_null() && item.node().map(Node::stored_flags) == Some(0) =>
        {
            item.child(Field::Value)
        }
        (Kind::Array, kind) if !item.is_null() && kind.is_none_or(Kind::is_expression) => {
            build.node(Syntax::ArrayElem { flags: ElementBinding::Value, value: item, key: Child::NULL })
        }
        _ => item,
    }
}

/// Whether two lists have an item for each of the other's.
fn is_parallel(first: &Children<'_>, second: &Children<'_>) -> bool {
    let has_list_capture =
        |items: &Children<'_>| items.clone().any(|item| hole(item).is_some_and(|hole| hole.is_list));
    first.len() == second.len() && !has_list_capture(first) && !has_list_capture(second)
}

fn items_agree(first: Node<'_>, second: Node<'_>) -> bool {
    first.children().map(Child::text).eq(second.children().map(Child::text))
}

/// Whether the template's node can be reached from the pattern's by its children and its flags.
fn is_same_construct(template: Node<'_>, pattern: Node<'_>) -> bool {
    let is_spelt_alike = || {
        let has_other_parts =
            template.children().zip(pattern.children()).any(|(a, b)| a.is_null() != b.is_null());
        template.stored_flags() != pattern.stored_flags()
            || has_other_parts
            || own_text(template.into()) == own_text(pattern.into())
    };
    match template.kind() {
        kind if kind != pattern.kind() => false,
        Kind::Name | Kind::EncapsList => false,
        Kind::Call => !is_keyword_call(template.into()) && !is_keyword_call(pattern.into()),
        kind if kind.is_list() => {
            items_agree(template, pattern) || is_parallel(&template.children(), &pattern.children())
        }
        _ => is_spelt_alike(),
    }
}
