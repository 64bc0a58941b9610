//! Actions for functions, classes and their members.

use super::Parser;
use super::nodes::words;
use super::slot::{NULL, Slot, flags, joined_flags};
use crate::ast::{ClassFlags, Field, Kind, Modifiers, StoredFlags};

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(super) fn take_doc_comment(&mut self) -> Slot<'a> {
        Slot { word: std::mem::take(&mut self.scanner.doc_comment), ..NULL }
    }

    pub(super) fn restore_doc_comment(&mut self, comment: Slot<'a>) {
        self.scanner.doc_comment = comment.word;
    }

    pub(super) fn forget_doc_comment(&mut self) {
        self.scanner.forget_doc_comment();
    }

    #[inline(always)]
    pub(super) fn take_function_flags(&mut self) -> Slot<'a> {
        flags(std::mem::take(&mut self.function_flags))
    }

    /// Ends a function, and goes back to the flags of the one around it.
    #[inline(always)]
    pub(super) fn function<const F: usize, const N: usize>(
        &mut self,
        kind: Kind,
        line: Slot<'a>,
        flags: [Slot<'a>; F],
        outer_flags: Slot<'a>,
        children: [Slot<'a>; N],
    ) -> Slot<'a> {
        self.function_flags = outer_flags.flags();
        self.make(kind, joined_flags(flags), line.line, self.span, &words(children))
    }

    pub(super) fn static_function(&self, function: Slot<'a>) -> Slot<'a> {
        let flags = function.word.as_node().map_or(0, |node| node.header().flags);
        function.with(Modifiers::from_stored(flags) | Modifiers::STATIC).spanning(self.span)
    }

    #[inline(always)]
    pub(super) fn parameter<const F: usize>(
        &self,
        flags: [Slot<'a>; F],
        children: [Slot<'a>; 6],
    ) -> Slot<'a> {
        self.make(Kind::Param, joined_flags(flags), self.line_of(&children[..2]), self.span, &words(children))
    }

    pub(super) fn class(&self, flags: ClassFlags, line: Slot<'a>, children: [Slot<'a>; 7]) -> Slot<'a> {
        self.make(Kind::Class, flags.stored(), line.line, self.span, &words(children))
    }

    pub(super) fn anonymous_class(
        &self,
        modifiers: Slot<'a>,
        line: Slot<'a>,
        arguments: Slot<'a>,
        children: [Slot<'a>; 7],
    ) -> Slot<'a> {
        let class = self.class(modifiers.flags::<ClassFlags>() | ClassFlags::ANONYMOUS, line, children);
        self.node(Kind::New, [class, arguments])
    }

    pub(super) fn properties(
        &self,
        modifiers: Slot<'a>,
        declared_type: Slot<'a>,
        list: Slot<'a>,
    ) -> Slot<'a> {
        let children = [declared_type, self.close(Kind::PropDecl, list), NULL];
        self.flagged(Kind::PropGroup, modifiers.flags::<Modifiers>(), children)
    }

    pub(super) fn hooked_property(
        &self,
        modifiers: Slot<'a>,
        declared_type: Slot<'a>,
        property: Slot<'a>,
    ) -> Slot<'a> {
        let children = [declared_type, self.wrap(Kind::PropDecl, property), NULL];
        self.flagged(Kind::PropGroup, modifiers.flags::<Modifiers>(), children)
    }

    pub(super) fn class_constants(
        &self,
        modifiers: Slot<'a>,
        declared_type: Slot<'a>,
        list: Slot<'a>,
    ) -> Slot<'a> {
        let children = [self.close(Kind::ClassConstDecl, list), NULL, declared_type];
        self.flagged(Kind::ClassConstGroup, modifiers.flags::<Modifiers>(), children)
    }

    pub(super) fn with_attributes(&self, target: Slot<'a>, attributes: Slot<'a>) -> Slot<'a> {
        let Some(node) = target.word.as_node() else { return target };
        let (kind, list) = (node.header().kind, self.close(Kind::AttributeList, attributes));
        match kind.index_of(Field::Attributes) {
            Some(index) => {
                let word = node.with_child(self.arena(), index, list.word).into();
                Slot { word, ..target }.over(attributes, target)
            }
            // A list of constants takes them as one more item.
            None => self.make(kind, 0, target.line, self.span, &[node.children(), &[list.word]].concat()),
        }
    }

    /// The attributes in `new #[A] class {}` belong to the class.
    pub(super) fn with_class_attributes(&self, new: Slot<'a>, attributes: Slot<'a>) -> Slot<'a> {
        let Some(node) = new.node_of(Kind::New) else { return new };
        let class = self.with_attributes(Slot { word: node.children()[0], ..new }, attributes);
        Slot { word: node.with_child(self.arena(), 0, class.word).into(), ..new }
    }
}
