//! Reads JSON piece by piece. The common readers recurse, and our trees have no limit on depth.

use std::borrow::Cow;

pub(super) struct JsonTokens<'j> {
    text: &'j [u8],
    at: usize,
    /// The last token opened an object or an array, so no comma comes next.
    has_just_opened: bool,
}

/// A scalar, or the start of an object or an array.
pub(super) enum Json<'j> {
    Null,
    Bool,
    Int(i64),
    Float(f64),
    String(Cow<'j, str>),
    Object,
    Array,
}

impl<'j> JsonTokens<'j> {
    pub fn new(text: &'j [u8]) -> Self {
        Self { text, at: if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 }, has_just_opened: false }
    }

    pub fn is_at_end(&mut self) -> bool {
        self.peek().is_none()
    }

    /// Goes on at the next line that starts with `{`.
    pub fn skip_to_record(&mut self, failed_start: usize) {
        let from = self.at.saturating_sub(1).max(failed_start);
        self.at = memchr::memmem::find(&self.text[from..], b"\n{").map_or(self.text.len(), |end| from + end);
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn value(&mut self) -> Result<Json<'j>, String> {
        let first = self.peek();
        self.has_just_opened = matches!(first, Some(b'{' | b'['));
        if self.has_just_opened {
            self.at += 1;
            return Ok(if first == Some(b'{') { Json::Object } else { Json::Array });
        }
        if first == Some(b'"') {
            return self.string().map(Json::String);
        }
        let rest = &self.text[self.at..];
        let len =
            rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
        let word = str::from_utf8(&rest[..len]).unwrap_or_default();
        let is_number = word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
        let value = match word {
            "null" => Some(Json::Null),
            "true" | "false" => Some(Json::Bool),
            _ if !is_number => None,
            _ if word.contains(['.', 'e', 'E']) => word.parse().ok().map(Json::Float),
            _ => Some(Json::Int(word.parse().map_err(|_| self.expected("an integer of 64 bits"))?)),
        };
        let value = value.ok_or_else(|| self.expected("a value"))?;
        self.at += len;
        Ok(value)
    }

    /// The key of the object's next member, or nothing at its end.
    pub fn key(&mut self) -> Result<Option<Cow<'j, str>>, String> {
        if !self.has_more(b'}')? {
            return Ok(None);
        }
        let key = self.string()?;
        if self.take(b':') { Ok(Some(key)) } else { Err(self.expected("a colon")) }
    }

    /// Whether the array has another item.
    pub fn has_item(&mut self) -> Result<bool, String> {
        self.has_more(b']')
    }

    /// Passes over one value.
    pub fn skip(&mut self) -> Result<(), String> {
        let mut open_is_object = Vec::new();
        loop {
            match self.value()? {
                Json::Object => open_is_object.push(true),
                Json::Array => open_is_object.push(false),
                _ => {}
            }
            loop {
                let Some(&is_object) = open_is_object.last() else { return Ok(()) };
                if if is_object { self.key()?.is_some() } else { self.has_item()? } {
                    break;
                }
                open_is_object.pop();
            }
        }
    }

    fn has_more(&mut self, closer: u8) -> Result<bool, String> {
        let is_first = std::mem::take(&mut self.has_just_opened);
        if self.take(closer) {
            return Ok(false);
        }
        if is_first || self.take(b',') {
            Ok(true)
        } else {
            Err(self.expected("a comma or a closing bracket"))
        }
    }

    fn string(&mut self) -> Result<Cow<'j, str>, String> {
        if !self.take(b'"') {
            return Err(self.expected("a string"));
        }
        let mut end = self.at;
        loop {
            let distance = self.text.get(end..).and_then(|rest| memchr::memchr3(b'"', b'\\', b'\n', rest));
            end += distance.ok_or_else(|| self.expected("a string that ends"))?;
            match self.text[end] {
                b'"' => break,
                b'\\' => end += 2,
                _ => return Err(self.expected("a string that ends on its line")),
            }
        }
        let string = json_escape::unescape(&self.text[self.at..end]).decode_utf8();
        let string = string.map_err(|_| self.expected("a string of UTF-8 with valid escapes"))?;
        self.at = end + 1;
        Ok(string)
    }

    fn peek(&mut self) -> Option<u8> {
        self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
        self.text.get(self.at).copied()
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn expected(&self, what: &str) -> String {
        format!("invalid JSON: expected {what} at byte {}", self.at)
    }
}
