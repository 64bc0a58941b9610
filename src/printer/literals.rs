//! Numbers and strings.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::Printer;
use super::context::{Context, EXPR};
use super::names::is_label;
use super::operators::{Binding, TILDE};
use crate::ast::{Child, DimFlags, Field, Kind, Node, Syntax, Value, VarFlags};
use crate::source::{Feature, Release};

const HEREDOC_LABEL: &str = "TEXT";
/// A longer string keeps its line breaks unescaped.
const LONGEST_ESCAPED: usize = 80;

impl<'a> Printer<'a> {
    #[inline]
    pub(super) fn literal(&mut self, child: Child<'a>, binding: Binding) {
        match child.value() {
            Value::Bytes(bytes) => self.string(bytes, bytes.len() > LONGEST_ESCAPED),
            // No literal has this value, since the minus is an operator.
            Value::Int(i64::MIN) => _ = self.put("(-9223372036854775807 - 1)"),
            Value::Int(value) => self.number(value < 0, itoa::Buffer::new().format(value.abs()), binding),
            Value::Float(value) if value.is_nan() => _ = self.put("\\NAN"),
            Value::Float(value) if value.is_infinite() => self.number(value < 0.0, "1e999", binding),
            Value::Float(value) => {
                self.number(value.is_sign_negative(), &format!("{:?}", value.abs()), binding)
            }
            Value::Null | Value::Node(_) => {}
        }
    }

    fn number(&mut self, is_negative: bool, digits: &str, binding: Binding) {
        let is_enclosed = is_negative && binding.next > self.precedence(TILDE).level;
        self.put_if(is_enclosed, "(")
            .sign(if is_negative { "-" } else { "" })
            .put(digits)
            .put_if(is_enclosed, ")");
    }

    /// In single quotes if every byte can be seen there.
    pub(super) fn string(&mut self, bytes: &[u8], keeps_line_breaks: bool) {
        let is_hidden =
            |character| is_invisible(character) && !(keeps_line_breaks && "\n\t".contains(character));
        if str::from_utf8(bytes).ok().is_none_or(|text| text.chars().any(is_hidden)) {
            self.put("\"").escaped(bytes, b'"', keeps_line_breaks).put("\"");
            return;
        }
        self.put("'");
        let mut copied = 0;
        for at in memchr::memchr2_iter(b'\\', b'\'', bytes) {
            if bytes[at] == b'\'' || matches!(bytes.get(at + 1), None | Some(b'\\' | b'\'')) {
                self.put(&bytes[std::mem::replace(&mut copied, at)..at]).put("\\");
            }
        }
        self.put(&bytes[copied..]).put("'");
    }

    /// Text between double quotes or backticks, or in a heredoc, whose `quote` is a line break.
    pub(super) fn escaped(&mut self, bytes: &[u8], quote: u8, keeps_line_breaks: bool) -> &mut Self {
        for chunk in bytes.utf8_chunks() {
            for (at, character) in chunk.valid().char_indices() {
                let starts_label = || quote == b'\n' && chunk.valid()[at..].starts_with(HEREDOC_LABEL);
                match character {
                    '\n' | '\t' if keeps_line_breaks => self.put([character as u8]),
                    '\n' => self.put("\\n"),
                    '\t' => self.put("\\t"),
                    '\r' => self.put("\\r"),
                    _ if ['\\', '$', quote.into()].contains(&character) => self.put([b'\\', character as u8]),
                    _ if character.is_ascii_control() || starts_label() => self.hexadecimal(character as u8),
                    _ if is_invisible(character) => self.put(format!("\\u{{{:X}}}", u32::from(character))),
                    _ => self.put(character.encode_utf8(&mut [0; 4])),
                };
            }
            chunk.invalid().iter().for_each(|&byte| _ = self.hexadecimal(byte));
        }
        self
    }

    fn hexadecimal(&mut self, byte: u8) -> &mut Self {
        let digit = |value: u8| b"0123456789abcdef"[usize::from(value)];
        self.put([b'\\', b'x', digit(byte >> 4), digit(byte & 15)])
    }

    pub(super) fn interpolating_string(&mut self, list: Node<'a>) {
        if !needs_heredoc(list) {
            let len: usize = list.children().filter_map(Child::bytes).map(<[u8]>::len).sum();
            self.put("\"").interpolation(list, b'"', len > LONGEST_ESCAPED).put("\"");
            return;
        }
        // Indentation that is taken away again leaves an empty string before a variable.
        let is_indented = list.children().next().and_then(Child::bytes).is_some_and(<[u8]>::is_empty);
        self.put("<<<").put(HEREDOC_LABEL).put("\n").put_if(is_indented, "    ");
        self.interpolation(list, b'\n', !is_indented)
            .put("\n")
            .put_if(is_indented, "    ")
            .put(HEREDOC_LABEL);
        if !self.has(Feature::FlexibleHeredoc) {
            self.new_line();
        }
    }

    pub(super) fn shell_command(&mut self, command: Child<'a>) {
        self.put("`");
        match command.value() {
            Value::Bytes(bytes) => _ = self.escaped(bytes, b'`', false),
            Value::Node(list) if list.kind() == Kind::EncapsList => {
                let parent = self.current.replace(list);
                self.interpolation(list, b'`', false).current = parent;
            }
            _ => self.refuse(command, "a string or AST_ENCAPS_LIST"),
        }
        self.put("`");
    }

    fn interpolation(&mut self, list: Node<'a>, quote: u8, keeps_line_breaks: bool) -> &mut Self {
        let mut text = Vec::new();
        for part in list.children() {
            if let Some(bytes) = part.bytes() {
                text.extend_from_slice(bytes);
                continue;
            }
            // `{` and `$` together would start a variable of their own.
            let brace = text.pop_if(|last| {
                *last == b'{' && part.node().is_some_and(|it| has_own_syntax(it, self.options.release))
            });
            self.escaped(&std::mem::take(&mut text), quote, keeps_line_breaks);
            brace.inspect(|&brace| _ = self.hexadecimal(brace));
            self.part(part, Context::Interpolated);
        }
        self.escaped(&text, quote, keeps_line_breaks)
    }

    pub(super) fn interpolated(&mut self, node: Node<'a>) -> bool {
        match node.syntax() {
            _ if !has_own_syntax(node, self.options.release) => {
                let outer = std::mem::replace(&mut self.is_interpolating, true);
                self.put("{").part(node.into(), Context::Variable).close_brace().is_interpolating = outer;
                return self.starts_with_dollar(node);
            }
            Syntax::Var { flags: VarFlags::DOLLAR_CURLY, name } => {
                self.put("${").part(name, Context::Identifier)
            }
            // A space keeps a constant from being read as the variable's name.
            Syntax::Var { name, .. } => {
                self.put("${").put_if(name.kind() != Some(Kind::Var), " ").part(name, EXPR)
            }
            Syntax::Dim { flags: DimFlags::DOLLAR_CURLY, expr, dim } => self
                .put("${")
                .part(expr.child(Field::Name), Context::Identifier)
                .put("[")
                .part(dim, EXPR)
                .put("]"),
            _ => {
                self.part(node.into(), Context::Variable);
                return true;
            }
        }
        .close_brace();
        true
    }
}

/// Whether the tree tells that a variable in a string was not written as `{$a}`.
fn has_own_syntax(node: Node<'_>, release: Release) -> bool {
    let is_simple = |variable: Child<'_>| {
        variable.kind() == Some(Kind::Var)
            && variable.child(Field::Name).bytes().is_some_and(|name| is_label(name, release))
    };
    match node.syntax() {
        Syntax::Var { flags, .. } => {
            flags == VarFlags::DOLLAR_CURLY_VAR_VAR || (!flags.is_empty() && is_simple(node.into()))
        }
        // Only in `"$a[-1]"` is a negative number a literal.
        Syntax::Dim { flags, expr, dim } if is_simple(expr) => {
            flags == DimFlags::DOLLAR_CURLY
                || (flags.is_empty() && dim.int().is_some_and(|it| it < 0 && it > i64::MIN))
        }
        _ => false,
    }
}

/// Only a heredoc has an empty string at an end.
fn needs_heredoc(list: Node<'_>) -> bool {
    let is_empty = |part: Option<Child<'_>>| part.and_then(Child::bytes).is_some_and(<[u8]>::is_empty);
    is_empty(list.children().next()) || is_empty(list.children().next_back())
}

/// Whether a reader would not see the character, or take it for a space.
fn is_invisible(character: char) -> bool {
    use GeneralCategory::*;
    // Unicode's "default ignorable" letters and marks, but for the selectors that make an emoji.
    const BLANK: [char; 7] =
        ['\u{34f}', '\u{115f}', '\u{1160}', '\u{17b4}', '\u{17b5}', '\u{3164}', '\u{ffa0}'];
    if character.is_ascii() {
        return character.is_ascii_control();
    }
    BLANK.contains(&character)
        || matches!(
            character.general_category(),
            Control | Format | PrivateUse | Unassigned | SpaceSeparator | LineSeparator | ParagraphSeparator
        )
}
