//! Lines, blocks and lists. Where the source broke a list or a chain, so does the printer.

use super::Printer;
use super::context::{Body, Context};
use super::rewrite::Mode;
use super::trivia::Spacing;
use crate::ast::{ArraySyntax, Child, Field, Kind, Node};
use crate::comments::doc_comment_of;
use crate::compat::is_placeholder;
use crate::source::Feature;

/// Deeper lines are indented no further, or the size of the result would be quadratic.
const DEEPEST_INDENT: usize = 32;
/// Without a source, a list of more items takes a line for each.
const MOST_ITEMS_ON_A_LINE: usize = 12;

impl<'a> Printer<'a, '_> {
    #[inline]
    pub(super) fn new_line(&mut self) -> &mut Self {
        if !matches!(self.mode, Mode::Plain) {
            let (line_break, margin) = (self.line_break(), self.margin);
            let (unit, depth) =
                (if margin.contains(&b'\t') { "\t" } else { "    " }, self.indent.min(DEEPEST_INDENT));
            return self.put(line_break).put(margin).put(unit.repeat(depth));
        }
        self.put("\n");
        for _ in 0..self.indent.min(DEEPEST_INDENT) {
            self.put("    ");
        }
        self
    }

    /// A new line, where the source had `breaks` line breaks.
    #[inline]
    pub(super) fn spaced_line(&mut self, breaks: usize, spacing: &mut Spacing) {
        let spacing = std::mem::replace(spacing, Spacing::AsInSource);
        let line_break = self.line_break();
        self.put_if(spacing == Spacing::Always || (spacing == Spacing::AsInSource && breaks > 1), line_break)
            .new_line();
    }

    #[inline(always)]
    pub(super) fn indented(&mut self, print: impl FnOnce(&mut Self)) -> &mut Self {
        self.indent += 1;
        print(self);
        self.indent -= 1;
        self
    }

    /// The line breaks in the white space before `offset`, up to two.
    #[inline]
    pub(super) fn breaks_before(&self, offset: u32) -> usize {
        let (mut breaks, mut next) = (0, 0);
        for &byte in self.source.get(..offset as usize).unwrap_or_default().iter().rev() {
            match byte {
                b' ' | b'\t' => {}
                b'\r' if next == b'\n' => {}
                b'\n' | b'\r' if breaks < 2 => breaks += 1,
                _ => break,
            }
            next = byte;
        }
        breaks
    }

    /// Whether the source has a line break between two neighbours.
    #[inline]
    pub(super) fn is_broken_between(&self, first: Child<'a>, second: Child<'a>) -> bool {
        if self.is_checked()
            && (end_of(first) == 0 || self.current.is_none_or(|parent| parent.span().is_empty()))
        {
            return false;
        }
        let gap = self.source.get(end_of(first) as usize..start_of(second) as usize);
        gap.is_some_and(|gap| gap.iter().any(|&byte| byte == b'\n' || byte == b'\r'))
    }

    /// Goes on with `print` on a line of its own, one level deeper.
    pub(super) fn continued(&mut self, next: Child<'a>, print: impl FnOnce(&mut Self)) {
        self.indented(|printer| {
            printer.comment_lines(start_of(next), &mut Spacing::Never);
            print(printer.new_line());
        });
    }

    pub(super) fn file(&mut self, root: Node<'a>) {
        let first = root.nodes().next().filter(|_| root.kind() == Kind::StmtList).unwrap_or(root);
        let starts_with_text = root.children().next().is_some_and(|child| child.node().is_some())
            && self.inline_text(first).is_some()
            && !self.has_comment_before(first.span().start);
        self.put_if(!starts_with_text, "<?php");
        if root.kind() == Kind::StmtList {
            self.spaced_lines(root, Context::Statement, "", Spacing::Always);
        } else {
            self.put("\n\n").part(root.into(), Context::Statement);
        }
        match self.text_end {
            Some(end) if matches!(&self.out[end..], b"" | b"<?php") => self.out.truncate(end),
            _ => _ = self.put("\n"),
        }
    }

    pub(super) fn block(&mut self, list: Node<'a>, body: Body) {
        // PER shortens only the empty body of a function or a class.
        if body != Body::Statements && !self.has_lines(list.into()) {
            self.put("{").close_brace();
            return;
        }
        let context = match body {
            Body::Statements | Body::Function => Context::Statement,
            Body::Members => Context::Member,
            Body::Hooks => Context::Only(Kind::PropertyHook),
        };
        self.braced(list, context, "");
    }

    pub(super) fn braced(&mut self, list: Node<'a>, context: Context, after_each: &str) {
        self.put("{").indented(|printer| printer.lines(list, context, after_each)).new_line().close_brace();
    }

    pub(super) fn has_lines(&self, list: Child<'a>) -> bool {
        list.children().len() > 0 || self.has_comment_before(end_of(list))
    }

    /// Starts a line for each item.
    pub(super) fn lines(&mut self, list: Node<'a>, context: Context, after_each: &str) {
        self.spaced_lines(list, context, after_each, Spacing::Never);
    }

    fn spaced_lines(&mut self, list: Node<'a>, context: Context, after_each: &str, mut spacing: Spacing) {
        let mut previous: Option<Child> = None;
        for item in list.children().filter(|item| !item.is_null() || context != Context::Statement) {
            let (kind, previous_kind) = (item.kind(), previous.and_then(Child::kind));
            if previous_kind == Some(Kind::HaltCompiler) {
                self.refuse(item, "nothing after __halt_compiler()");
            }
            if previous.is_some() && (stands_apart(kind, previous_kind) || stands_apart(previous_kind, kind))
            {
                spacing = Spacing::Always;
            }
            let mut comments_end = start_of(item);
            match item.node() {
                Some(node) if kind == Some(Kind::HaltCompiler) => comments_end = node.span().end,
                Some(node) if has_doc_comment_above(node.kind()) => {
                    comments_end = comments_end.max(end_of(doc_comment_of(node)));
                }
                _ => {}
            }
            self.comment_lines(comments_end, &mut spacing);
            // Text at the start of a file needs no closing tag.
            if !self.out.is_empty() || context != Context::Statement || spacing != Spacing::Always {
                self.spaced_line(self.breaks_before(start_of(item)), &mut spacing);
            }
            spacing = Spacing::AsInSource;
            self.part(item, context).put(after_each);
            previous = Some(item);
        }
        self.comment_lines(list.span().end, &mut spacing);
    }

    /// Items with commas between them, in brackets. Says whether each took a line.
    #[inline]
    pub(super) fn bracketed(
        &mut self,
        list: Node<'a>,
        context: Context,
        (opener, closer): (&str, &str),
    ) -> bool {
        let is_broken = self.put(opener).is_broken(list);
        if is_broken {
            self.broken_items(list, context);
        } else {
            self.separated(list, context, ", ");
            // `[$a, ,]` ends in a gap.
            let ends_in_gap = list.children().next_back().is_some_and(Child::is_null);
            // Without a comma, the last parameter would take a doc comment that comes before the `)`.
            let shields_parameter = list.kind() == Kind::ParamList
                && list.children().len() > 0
                && self.has(Feature::DocCommentAfterDefault)
                && self.has_comment_before(list.span().end);
            self.put_if(shields_parameter || (ends_in_gap && self.may_end_in_comma(list)), ",");
            self.remaining_comments(list.span().end);
        }
        self.put(closer);
        is_broken
    }

    #[inline]
    pub(super) fn separated(&mut self, list: Node<'a>, context: Context, separator: &str) -> &mut Self {
        for (index, item) in list.children().enumerate() {
            self.put_if(index > 0, separator).comments_within_line(item);
            self.part(item, context);
        }
        self
    }

    fn broken_items(&mut self, list: Node<'a>, context: Context) {
        let may_end_in_comma = self.may_end_in_comma(list);
        self.indent += 1;
        let (mut spacing, count) = (Spacing::Never, list.children().len());
        for (index, item) in list.children().enumerate() {
            self.comment_lines(start_of(item), &mut spacing);
            self.spaced_line(self.breaks_before(start_of(item)), &mut spacing);
            self.part(item, context).put_if(may_end_in_comma || index + 1 < count, ",");
        }
        self.comment_lines(list.span().end, &mut spacing);
        self.indent -= 1;
        self.new_line();
    }

    /// Whether the release takes a comma after the last item, and sees no further item there.
    fn may_end_in_comma(&self, list: Node<'a>) -> bool {
        match list.kind() {
            Kind::Array => list.flags() != Some(ArraySyntax::List) || self.has(Feature::ListIsArray),
            Kind::ArgList if list.children().any(is_placeholder) => self.has(Feature::PartialApplication),
            Kind::ArgList => self.has(Feature::CommaAfterArguments),
            Kind::Use => self.has(Feature::CommaAfterImports),
            _ => self.has(Feature::CommaAfterParameters),
        }
    }

    #[inline]
    fn is_broken(&self, list: Node<'a>) -> bool {
        if !self.source.is_empty() && !list.span().is_empty() {
            return list.children().any(|item| self.breaks_before(start_of(item)) > 0);
        }
        let mut lines = list.nodes().map(Node::line);
        let has_doc_comment =
            |item: Node| item.kind() == Kind::Param && !item.child(Field::DocComment).is_null();
        list.children().len() > MOST_ITEMS_ON_A_LINE
            || list.nodes().any(has_doc_comment)
            || (list.kind() != Kind::ArgList
                && lines.next().zip(lines.next_back()).is_some_and(|(a, b)| a < b))
    }
}

/// Whether an empty line parts a node of this kind from its neighbour.
fn stands_apart(kind: Option<Kind>, neighbour: Option<Kind>) -> bool {
    use Kind::*;
    match kind {
        Some(FuncDecl | Method | Class | Namespace | Declare) => true,
        Some(Use | GroupUse) => !matches!(neighbour, Some(Use | GroupUse)),
        Some(UseTrait) => neighbour != kind,
        _ => false,
    }
}

pub(super) fn has_doc_comment_above(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        FuncDecl | Method | Class | PropertyHook | PropGroup | ClassConstGroup | ConstDecl | EnumCase
    )
}

#[inline(always)]
pub(super) fn start_of(child: Child<'_>) -> u32 {
    child.span().unwrap_or_default().start
}

#[inline(always)]
pub(super) fn end_of(child: Child<'_>) -> u32 {
    child.span().unwrap_or_default().end
}
