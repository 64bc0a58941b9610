//! Lines, blocks and lists.

use super::Printer;
use super::context::{Body, Context};
use super::sketch::Part;
use crate::ast::{ArraySyntax, Child, Field, Kind, Node};
use crate::source::Feature;

/// Deeper lines are indented no further, or the size of the result would be quadratic.
pub(super) const DEEPEST_INDENT: usize = 32;
/// A list of more items takes a line for each.
const MOST_ITEMS_ON_A_LINE: usize = 12;

impl<'a> Printer<'a> {
    pub(super) fn new_line(&mut self) -> &mut Self {
        match &mut self.outline {
            Some(outline) => outline.push(self.out.len(), Some(Part::Line(self.indent))),
            None => {
                self.out.push(b'\n');
                self.out.resize(self.out.len() + 4 * self.indent.min(DEEPEST_INDENT), b' ');
            }
        }
        self
    }

    fn empty_line(&mut self) {
        match &mut self.outline {
            Some(outline) => outline.push(self.out.len(), Some(Part::EmptyLine)),
            None => self.out.push(b'\n'),
        }
    }

    #[inline]
    pub(super) fn indented(&mut self, print: impl FnOnce(&mut Self)) -> &mut Self {
        self.indent += 1;
        print(self);
        self.indent -= 1;
        self
    }

    pub(super) fn file(&mut self, root: Node<'a>) {
        let items =
            if root.kind() == Kind::StmtList { Vec::from_iter(root.children()) } else { vec![root.into()] };
        match items.split_first() {
            // Text at the start of a file needs no closing tag.
            Some((first, rest)) if first.node().and_then(|echo| self.inline_text(echo)).is_some() => {
                self.part(*first, Context::Statement).item_lines(
                    rest.iter().copied(),
                    Context::Statement,
                    "",
                );
            }
            Some(_) => self.put("<?php\n").item_lines(items.into_iter(), Context::Statement, ""),
            None => _ = self.put("<?php"),
        }
        match self.text_end {
            Some(end) if matches!(&self.out[end..], b"" | b"<?php") => self.out.truncate(end),
            _ => _ = self.put("\n"),
        }
    }

    pub(super) fn block(&mut self, list: Node<'a>, body: Body) {
        let only = list.children().next().filter(|_| list.children().len() == 1);
        match body {
            Body::Branch(branch) if branch.is_alternative => {
                self.indented(|printer| printer.lines(list, Context::Statement, ""));
            }
            // `elseif` would be another tree.
            Body::Else if let Some(only) = only.filter(|only| only.kind() == Some(Kind::If)) => {
                self.part(only, Context::Statement);
            }
            Body::Function | Body::Members | Body::Hooks if list.children().len() == 0 => {
                self.put("{").close_brace();
            }
            Body::Members => self.braced(list, Context::Member, ""),
            Body::Hooks => self.braced(list, Context::Only(Kind::PropertyHook), ""),
            _ => self.braced(list, Context::Statement, ""),
        }
    }

    pub(super) fn braced(&mut self, list: Node<'a>, context: Context, after_each: &str) {
        self.put("{").indented(|printer| printer.lines(list, context, after_each)).new_line().close_brace();
    }

    /// Starts a line for each item.
    pub(super) fn lines(&mut self, list: Node<'a>, context: Context, after_each: &str) {
        self.item_lines(list.children(), context, after_each);
    }

    fn item_lines(&mut self, items: impl Iterator<Item = Child<'a>>, context: Context, after_each: &str) {
        let mut previous: Option<Child> = None;
        for item in items.filter(|item| !item.is_null() || context != Context::Statement) {
            if previous.and_then(Child::kind) == Some(Kind::HaltCompiler) {
                self.refuse(item, "nothing after __halt_compiler()");
            }
            if previous.is_some_and(|previous| stands_apart(previous.kind(), item.kind())) {
                self.empty_line();
            }
            self.new_line().part(item, context).put(after_each);
            previous = Some(item);
        }
    }

    /// Items with commas between them, in brackets.
    pub(super) fn bracketed(&mut self, list: Node<'a>, context: Context, (opener, closer): (&str, &str)) {
        let (may_end_in_comma, count) = (self.put(opener).may_end_in_comma(list), list.children().len());
        if takes_lines(list) {
            self.indented(|printer| {
                for (index, item) in list.children().enumerate() {
                    printer.new_line().part(item, context).put_if(may_end_in_comma || index + 1 < count, ",");
                }
            });
            self.new_line();
        } else {
            // `[$a, ,]` ends in a gap.
            let ends_in_gap = list.children().next_back().is_some_and(Child::is_null);
            self.separated(list, context, ", ").put_if(ends_in_gap && may_end_in_comma, ",");
        }
        self.put(closer);
    }

    pub(super) fn separated(&mut self, list: Node<'a>, context: Context, separator: &str) -> &mut Self {
        for (index, item) in list.children().enumerate() {
            self.put_if(index > 0, separator).part(item, context);
        }
        self
    }

    /// Whether a comma after the last item is at home on every release that has the list, and is no further item.
    fn may_end_in_comma(&self, list: Node<'a>) -> bool {
        match list.kind() {
            Kind::Array => list.flags() != Some(ArraySyntax::List) || self.has(Feature::ListIsArray),
            Kind::AttributeGroup => true,
            _ => false,
        }
    }
}

fn takes_lines(list: Node<'_>) -> bool {
    let mut lines = list.nodes().map(Node::line).filter(|&line| line > 0);
    let has_doc_comment = |item: Node| item.kind() == Kind::Param && !item.child(Field::DocComment).is_null();
    list.children().len() > MOST_ITEMS_ON_A_LINE
        || list.nodes().any(has_doc_comment)
        || (list.kind() != Kind::ArgList && lines.next().zip(lines.next_back()).is_some_and(|(a, b)| a < b))
}

/// Whether an empty line parts neighbours of these kinds.
pub(crate) fn stands_apart(first: Option<Kind>, second: Option<Kind>) -> bool {
    use Kind::*;
    let group = |kind| match kind {
        Some(FuncDecl | Method | Class | Namespace | Declare) => None,
        Some(Use | GroupUse) => Some(Use),
        Some(UseTrait) => Some(UseTrait),
        _ => Some(StmtList),
    };
    group(first).is_none() || group(first) != group(second)
}
