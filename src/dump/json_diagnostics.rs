//! The JSON form of errors and warnings, for the program and every binding.

use super::json_values::push_bytes;
use crate::parser::{Edit, RepairedError};
use crate::source::{Code, Related, Span, SyntaxError, Warning};

/// What has a form as a JSON object.
///
/// ```
/// use phast::dump::json::Object;
///
/// let error = phast::parse(&phast::Arena::new(), b"<?php }", &Default::default()).unwrap_err();
/// let mut json = Vec::new();
/// error.push_object(&mut json);
/// assert!(json.starts_with(br#"{"code":"unmatched-bracket","class":"ParseError","message":"Unmatched '}'""#));
/// ```
pub trait Object {
    /// Appends the members without the braces, so that the caller can add more.
    fn push_members(&self, out: &mut Vec<u8>);

    /// Appends the whole object.
    fn push_object(&self, out: &mut Vec<u8>) {
        out.push(b'{');
        self.push_members(out);
        out.push(b'}');
    }
}

/// Appends an array of objects.
pub fn push_array<'i, T: Object + 'i>(out: &mut Vec<u8>, items: impl IntoIterator<Item = &'i T>) {
    out.push(b'[');
    for (index, item) in items.into_iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        item.push_object(out);
    }
    out.push(b']');
}

impl Object for SyntaxError {
    fn push_members(&self, out: &mut Vec<u8>) {
        push_message(out, self.code, ("class", self.class.name()), &self.message, self.line);
        out.extend(format!(r#","column":{}"#, self.column).bytes());
        push_places(out, self.span, self.related);
    }
}

impl Object for Warning {
    fn push_members(&self, out: &mut Vec<u8>) {
        push_message(out, self.code, ("level", self.level.name()), &self.message, self.line);
        push_places(out, self.span, self.related);
    }
}

impl Object for Related {
    fn push_members(&self, out: &mut Vec<u8>) {
        out.extend(br#""note":"#);
        push_bytes(out, self.note.as_bytes());
        out.extend(format!(r#","line":{}"#, self.line).bytes());
        push_places(out, self.span, None);
    }
}

impl Object for RepairedError {
    fn push_members(&self, out: &mut Vec<u8>) {
        self.error.push_members(out);
        if self.repair.is_empty() {
            return;
        }
        out.extend(br#","repair":"#);
        push_bytes(out, self.repair.as_bytes());
        out.extend(br#","edits":"#);
        push_array(out, &self.edits);
    }
}

impl Object for Edit {
    fn push_members(&self, out: &mut Vec<u8>) {
        let (action, text) = match *self {
            Self::Insert { text, .. } => ("insert", text),
            Self::Delete(_) => ("delete", ""),
            Self::Skip(_) => ("skip", ""),
        };
        out.extend(format!(r#""action":"{action}""#).bytes());
        push_places(out, self.span(), None);
        out.extend(br#","text":"#);
        push_bytes(out, text.as_bytes());
    }
}

fn push_message(out: &mut Vec<u8>, code: Code, (key, severity): (&str, &str), message: &[u8], line: u32) {
    out.extend(format!(r#""code":"{code}","{key}":"{severity}","message":"#).bytes());
    push_bytes(out, message);
    out.extend(format!(r#","line":{line}"#).bytes());
}

fn push_places(out: &mut Vec<u8>, Span { start, end }: Span, related: Option<Related>) {
    out.extend(format!(r#","start":{start},"end":{end}"#).bytes());
    if let Some(related) = related {
        out.extend(br#","related":"#);
        related.push_object(out);
    }
}
