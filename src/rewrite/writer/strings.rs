//! Edits within strings, and to text outside the tags.

use super::Writer;
use crate::ast::{Child, Field, Kind, Node};
use crate::printer::{Context, Hole, is_label};
use crate::rewrite::text::{is_kind, span_of};
use crate::scanner::{TokenKind as T, continues_label};
use crate::source::Span;

/// How one part of a string changes.
enum Step<'a> {
    /// A variable that keeps its form, with or without braces.
    Variable(Child<'a>, Child<'a>),
    /// A variable that is written anew in this span.
    Enclosed(Span, Child<'a>, Child<'a>),
    Text(Span, Vec<u8>),
}

impl<'a> Writer<'a, '_> {
    pub(super) fn merge_html(&mut self, old: Node<'a>, new: Node<'a>) -> bool {
        let is_safe = |html: &&[u8]| !html.is_empty() && memchr::memmem::find(html, b"<?").is_none();
        let Some(html) = new.child(Field::Expr).bytes().filter(is_safe) else { return false };
        self.pen.cut(old.span());
        self.pen.put_html(html);
        true
    }

    pub(super) fn merge_string(&mut self, old: Node<'a>, new: Node<'a>) -> bool {
        let parts = |string: Node<'a>| {
            if string.kind() == Kind::ShellExec { string.child(Field::Expr) } else { string.into() }
                .children()
        };
        let (was, is) = (Vec::from_iter(parts(old)), Vec::from_iter(parts(new)));
        if was.len() != is.len() || was.is_empty() {
            return false;
        }
        let changed = Vec::from_iter((0..was.len()).filter(|&index| !is[index].is(was[index])));
        let steps: Option<Vec<Step>> =
            changed.into_iter().map(|index| self.string_step(old, was[index], is[index])).collect();
        let Some(steps) = steps else { return false };
        self.in_string(|writer| {
            steps.into_iter().for_each(|step| writer.take_step(step));
            writer.pen.copy_to(old.span().end);
        });
        true
    }

    fn take_step(&mut self, step: Step<'a>) {
        match step {
            Step::Variable(old, new) => {
                let [old, new] = [old, new].map(|child| Hole { child, context: Context::Variable });
                self.exchange(old, new, span_of(old.child), 0);
            }
            Step::Enclosed(span, old, child) => {
                self.replace(span, old, &[Hole { child, context: Context::Interpolated }])
            }
            Step::Text(span, text) => {
                self.pen.cut(span);
                self.pen.put_in_string(&text);
            }
        }
    }

    fn string_step(&mut self, string: Node<'a>, old: Child<'a>, new: Child<'a>) -> Option<Step<'a>> {
        let (text, span, release) = (self.text(), span_of(old), self.options.release);
        let Some((was, is)) = old.node().zip(new.node()) else {
            let escaped = self
                .sketcher
                .escaped(new.bytes().filter(|_| old.node().is_none() && string.text().ends_with(b"\""))?);
            // Beside a variable, some characters would become part of it.
            let may_join = escaped
                .first()
                .is_none_or(|&first| continues_label(first, release) || b"[-?".contains(&first));
            let follows_variable = !matches!(text.source[span.start as usize - 1], b'"' | b'}');
            return (!(may_join && follows_variable) && !escaped.ends_with(b"{"))
                .then_some(Step::Text(span, escaped));
        };
        if is_kind(text.before(span.start), &[T::T_CURLY_OPEN]) {
            return self.sketcher.starts_with_dollar(is).then_some(Step::Variable(old, new));
        }
        let is_name = |child: Child<'_>| child.bytes().is_some_and(|name| is_label(name, release));
        let is_plain =
            |child: Child<'_>| child.kind() == Some(Kind::Var) && is_name(child.child(Field::Name));
        let is_simple = match is.kind() {
            Kind::Var => is_plain(new),
            Kind::Prop | Kind::NullsafeProp => {
                is_plain(is.child(Field::Expr)) && is_name(is.child(Field::Prop))
            }
            Kind::Dim => {
                is_plain(is.child(Field::Expr))
                    && (is.child(Field::Dim).is(was.child(Field::Dim)) && self.intent.stands_for(new, old)
                        || is_plain(is.child(Field::Dim)))
            }
            _ => false,
        };
        if is_simple
            && is.kind() == was.kind()
            && !was.text().starts_with(b"${")
            && (self.intent.stands_for(new, old) || is.kind() == Kind::Var)
        {
            return Some(Step::Variable(old, new));
        }
        (!b"$\\{".contains(&text.source[span.start as usize - 1])).then_some(Step::Enclosed(span, old, new))
    }
}
