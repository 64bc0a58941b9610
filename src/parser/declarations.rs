//! Actions for functions, classes and their members.

use super::Parser;
use super::nodes::words;
use super::stack_value::{NULL, StackValue, flags, joined_flags};
use crate::ast::{ClassFlags, Field, Kind, Modifiers, StoredFlags};

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(super) fn take_doc_comment(&mut self) -> StackValue<'a> {
        StackValue { word: std::mem::take(&mut self.scanner.doc_comment), ..NULL }
    }

    pub(super) fn restore_doc_comment(&mut self, comment: StackValue<'a>) {
        self.scanner.doc_comment = comment.word;
    }

    pub(super) fn forget_doc_comment(&mut self) {
        self.scanner.forget_doc_comment();
    }

    #[inline(always)]
    pub(super) fn take_function_flags(&mut self) -> StackValue<'a> {
        flags(std::mem::take(&mut self.function_flags))
    }

    /// Ends a function, and goes back to the flags of the one around it.
    #[inline(always)]
    pub(super) fn function<const F: usize, const N: usize>(
        &mut self,
        kind: Kind,
        line: StackValue<'a>,
        flags: [StackValue<'a>; F],
        outer_flags: StackValue<'a>,
        children: [StackValue<'a>; N],
    ) -> StackValue<'a> {
        self.function_flags = outer_flags.flags();
        self.make(kind, joined_flags(flags), line.line, self.span, &words(children))
    }

    pub(super) fn static_function(&self, function: StackValue<'a>) -> StackValue<'a> {
        let flags = function.word.as_node().map_or(0, |node| node.header().flags);
        function.with(Modifiers::from_stored(flags) | Modifiers::STATIC).spanning(self.span)
    }

    #[inline(always)]
    pub(super) fn parameter<const F: usize>(
        &self,
        flags: [StackValue<'a>; F],
        children: [StackValue<'a>; 6],
    ) -> StackValue<'a> {
        self.make(Kind::Param, joined_flags(flags), self.line_of(&children[..2]), self.span, &words(children))
    }

    pub(super) fn class(
        &self,
        flags: ClassFlags,
        line: StackValue<'a>,
        children: [StackValue<'a>; 7],
    ) -> StackValue<'a> {
        self.make(Kind::Class, flags.stored(), line.line, self.span, &words(children))
    }

    pub(super) fn anonymous_class(
        &self,
        modifiers: StackValue<'a>,
        line: StackValue<'a>,
        arguments: StackValue<'a>,
        children: [StackValue<'a>; 7],
    ) -> StackValue<'a> {
        let class = self.class(modifiers.flags::<ClassFlags>() | ClassFlags::ANONYMOUS, line, children);
        self.node(Kind::New, [class, arguments])
    }

    pub(super) fn properties(
        &self,
        modifiers: StackValue<'a>,
        declared_type: StackValue<'a>,
        list: StackValue<'a>,
    ) -> StackValue<'a> {
        let children = [declared_type, self.close(Kind::PropDecl, list), NULL];
        self.flagged(Kind::PropGroup, modifiers.flags::<Modifiers>(), children)
    }

    pub(super) fn hooked_property(
        &self,
        modifiers: StackValue<'a>,
        declared_type: StackValue<'a>,
        property: StackValue<'a>,
    ) -> StackValue<'a> {
        let children = [declared_type, self.wrap(Kind::PropDecl, property), NULL];
        self.flagged(Kind::PropGroup, modifiers.flags::<Modifiers>(), children)
    }

    pub(super) fn class_constants(
        &self,
        modifiers: StackValue<'a>,
        declared_type: StackValue<'a>,
        list: StackValue<'a>,
    ) -> StackValue<'a> {
        let children = [self.close(Kind::ClassConstDecl, list), NULL, declared_type];
        self.flagged(Kind::ClassConstGroup, modifiers.flags::<Modifiers>(), children)
    }

    pub(super) fn with_attributes(
        &self,
        target: StackValue<'a>,
        attributes: StackValue<'a>,
    ) -> StackValue<'a> {
        let Some(node) = target.word.as_node() else { return target };
        let (kind, list) = (node.header().kind, self.close(Kind::AttributeList, attributes));
        match kind.index_of(Field::Attributes) {
            Some(index) => {
                let word = node.with_child(self.arena(), index, list.word).into();
                StackValue { word, ..target }.over(attributes, target)
            }
            // A list of constants takes them as one more item.
            None => self.make(kind, 0, target.line, self.span, &[node.children(), &[list.word]].concat()),
        }
    }

    /// The attributes in `new #[A] class {}` belong to the class.
    pub(super) fn with_class_attributes(
        &self,
        new: StackValue<'a>,
        attributes: StackValue<'a>,
    ) -> StackValue<'a> {
        let Some(node) = new.node_of(Kind::New) else { return new };
        let class = self.with_attributes(StackValue { word: node.children()[0], ..new }, attributes);
        StackValue { word: node.with_child(self.arena(), 0, class.word).into(), ..new }
    }
}
