//! A doc comment is a child of its declaration, but mostly stands before that one's span.

use super::Writer;
use crate::ast::{Child, Field, Kind, Node};
use crate::comments::{self, is_one_doc_comment};
use crate::printer::Failure;
use crate::rewrite::text::{Text, span_of};
use crate::source::Span;

/// That of an anonymous class stands before its `new`.
fn doc_comment_of(node: Node<'_>) -> Child<'_> {
    let class = node.child(Field::Class).node_of(Kind::Class).filter(|_| node.kind() == Kind::New);
    comments::doc_comment_of(class.unwrap_or(node))
}

/// Where the node starts, with a doc comment that stands right above it.
pub(super) fn start_with_doc_comment(text: &Text<'_>, child: Child<'_>) -> u32 {
    attached_doc_comment(text, child).map_or(span_of(child).start, |comment| comment.start)
}

/// That of the node, or of a closure that it starts with.
fn attached_doc_comment<'a>(text: &Text<'_>, child: Child<'a>) -> Option<Span> {
    let span = span_of(child);
    text.comments_in(Span::new(text.previous_end(span.start), span.start)).first()?;
    let first_part = |node: &Node<'a>| node.nodes().find(|it| it.span().start == span.start);
    let mut comments =
        std::iter::successors(child.node(), first_part).filter_map(|node| doc_comment_of(node).span());
    comments.find(|&comment| text.is_attached(comment, span))
}

impl<'a> Writer<'a, '_> {
    fn checked(&mut self, comment: Child<'a>) -> Option<&'a [u8]> {
        let text = comment.bytes().filter(|text| is_one_doc_comment(text));
        if text.is_none() && !comment.is_null() {
            let cause = format!("expected one whole doc comment, found {}", comment.description());
            self.failure.get_or_insert(Failure { parent: self.current, child: Some(comment), cause });
        }
        text
    }

    /// PHP may give a declaration a comment that stands far before it. An edit to that is made where it stands.
    pub(super) fn note_stray_doc_comments(&mut self) {
        for &(owner, new) in &self.intent.replaced_doc_comments {
            let comment = span_of(owner.child(Field::DocComment));
            if !self.text().is_beside(comment, owner.span())
                && new.bytes() != Some(self.text().bytes(comment))
            {
                let new = self.checked(new);
                self.pen.stray_doc_comments.insert(comment.start, (comment, new));
            }
        }
    }

    pub(super) fn merge_doc_comment(&mut self, old: Node<'a>, new: Node<'a>) {
        let (text, was, is) = (self.text(), doc_comment_of(old), doc_comment_of(new));
        // A group keeps its comment if another member comes first.
        let first = |group: Node<'a>| {
            group.descendants().find(|it| matches!(it.kind(), Kind::PropElem | Kind::ConstElem))
        };
        let is_group = matches!(old.kind(), Kind::PropGroup | Kind::ClassConstGroup | Kind::ConstDecl);
        let is_led_by_another = || {
            first(old)
                .zip(first(new))
                .is_none_or(|(old, new)| !self.intent.stands_for(new.into(), old.into()))
        };
        if was.bytes() == is.bytes() || (is_group && is_led_by_another()) {
            return;
        }
        let new_text = self.checked(is);
        match was.span() {
            Some(comment) if self.pen.stray_doc_comments.contains_key(&comment.start) => {}
            Some(comment) if self.pen.reading.doc_comments.contains_key(&comment.start) => {}
            // One within the node may be in a part that is moved.
            Some(comment) if old.span().contains(comment) && self.pen.reads_own_text() => {
                self.pen.stray_doc_comments.insert(comment.start, (comment, new_text));
            }
            Some(comment)
                if text.is_beside(comment, old.span()) && comment.start >= self.pen.reading.cursor =>
            {
                self.pen.reading.doc_comments.insert(comment.start, (comment, new_text));
            }
            // The anonymous class that took a stray comment is gone.
            _ if new.kind() == Kind::New && new.child(Field::Class).kind() != Some(Kind::Class) => {}
            _ if is.is_null() => {
                let cause = "the doc comment stands elsewhere; remove that child to take it out there";
                self.failure.get_or_insert(Failure::at(Some(new), cause));
            }
            _ => {
                self.pen.copy_to(old.span().start);
                self.put_doc_comment_of(new);
            }
        }
        self.group_doc_comment = if is_group { is } else { Child::NULL };
    }

    /// Writes the doc comment of a node that comes next.
    pub(super) fn put_doc_comment_of(&mut self, node: Node<'a>) {
        let comment = doc_comment_of(node);
        let is_member_of_group = matches!(node.kind(), Kind::PropElem | Kind::ConstElem);
        if is_member_of_group && std::mem::take(&mut self.group_doc_comment).is(comment) {
            return;
        }
        let Some(text) = self.checked(comment) else { return };
        let (takes_line, margin) = (self.pen.is_at_line_start(), self.pen.margin());
        self.pen.put_doc_comment(text);
        if takes_line {
            self.pen.new_line(&margin, 0)
        } else {
            self.pen.put(" ")
        }
        self.group_doc_comment = comment;
    }

    /// Leaves out the doc comment above a node that goes.
    pub(super) fn drop_doc_comment(&mut self, old: Child<'a>) {
        if let Some(comment) = attached_doc_comment(self.text(), old) {
            self.pen.reading.doc_comments.insert(comment.start, (comment, None));
        }
    }
}
