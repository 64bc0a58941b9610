//! One JSON value, piece by piece. The common readers recurse, and our trees have no limit on depth.

use json_event_parser::{JsonEvent, LowLevelJsonParser};

pub(super) struct Events<'j> {
    parser: LowLevelJsonParser,
    text: &'j [u8],
    /// How far `text` has been read.
    pub offset: usize,
}

impl<'j> Events<'j> {
    /// Reads the value that starts at `offset`.
    pub fn new(text: &'j [u8], offset: usize) -> Self {
        Self { parser: LowLevelJsonParser::new().with_max_stack_size(usize::MAX), text, offset }
    }

    pub fn next(&mut self) -> Result<JsonEvent<'j>, String> {
        let step = self.parser.parse_next(&self.text[self.offset..], true);
        match step.event {
            Some(Ok(event)) => {
                self.offset += step.consumed_bytes;
                Ok(event)
            }
            Some(Err(error)) => Err(format!("invalid JSON after byte {}: {}", self.offset, error.message())),
            None => Err("invalid JSON: it ends early".into()),
        }
    }

    /// Passes over one value.
    pub fn skip(&mut self) -> Result<(), String> {
        let mut depth = 0_usize;
        loop {
            match self.next()? {
                JsonEvent::StartObject | JsonEvent::StartArray => depth += 1,
                JsonEvent::EndObject | JsonEvent::EndArray => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// A second reader for the value whose key has just been read.
    pub fn fork_at_value(&self) -> Self {
        let colon = memchr::memchr(b':', &self.text[self.offset..]).unwrap_or(0);
        Self::new(self.text, self.text.len().min(self.offset + colon + 1))
    }
}
