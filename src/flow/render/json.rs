//! Graphs as JSON, for other tools.

use std::io::{self, Write};

use super::{DataSink, Extras, describe};
use crate::dump::json::{float, push_bytes};
use crate::flow::{Function, Literal};

const BYTES_A_WRITE: usize = 32 << 10;

pub(super) fn write<'s>(
    functions: &[Function<'s>],
    extras: Extras<'_, 's>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut json = Json { text: Vec::new(), is_first: true, out, outcome: Ok(()) };
    json.open(None, true);
    functions.iter().for_each(|&function| describe(function, extras, &mut json));
    json.close(true);
    json.outcome.and_then(|()| json.out.write_all(&json.text))
}

struct Json<'o, W> {
    text: Vec<u8>,
    /// Whether nothing stands in the open list or record yet.
    is_first: bool,
    out: &'o mut W,
    outcome: io::Result<()>,
}

impl<W> Json<'_, W> {
    #[inline(always)]
    fn begin(&mut self, key: Option<&'static str>) {
        if !std::mem::take(&mut self.is_first) {
            self.text.push(b',');
        }
        if let Some(key) = key {
            self.text.push(b'"');
            self.text.extend_from_slice(key.as_bytes());
            self.text.extend_from_slice(b"\":");
        }
    }
}

impl<W: Write> DataSink for Json<'_, W> {
    fn open(&mut self, key: Option<&'static str>, is_list: bool) {
        self.begin(key);
        self.text.push(if is_list { b'[' } else { b'{' });
        self.is_first = true;
    }

    #[inline(always)]
    fn scalar(&mut self, key: Option<&'static str>, value: Literal<'_>) {
        self.begin(key);
        let text = &mut self.text;
        match value {
            Literal::Null => text.extend_from_slice(b"null"),
            Literal::Bool(value) => text.extend_from_slice(if value { b"true" } else { b"false" }),
            Literal::Int(value) => text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
            Literal::Float(value) => text.extend_from_slice(float(value).as_bytes()),
            Literal::Bytes(bytes) => push_bytes(text, bytes),
            Literal::Name(name) => push_bytes(text, &name.to_vec()),
        }
    }

    fn close(&mut self, is_list: bool) {
        self.text.push(if is_list { b']' } else { b'}' });
        self.is_first = false;
        if self.text.len() > BYTES_A_WRITE {
            if self.outcome.is_ok() {
                self.outcome = self.out.write_all(&self.text);
            }
            self.text.clear();
        }
    }
}
