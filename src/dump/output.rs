use std::io::{self, Write};

/// A buffer that cannot fail, so that a dump checks for errors once a node and not once a word.
pub(super) struct Output<'w> {
    pub buffer: Vec<u8>,
    target: &'w mut dyn Write,
}

impl<'w> Output<'w> {
    const CHUNK: usize = 32 * 1024;

    pub fn new(target: &'w mut dyn Write) -> Self {
        Self { buffer: Vec::with_capacity(2 * Self::CHUNK), target }
    }

    #[inline(always)]
    pub fn put(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.buffer.extend_from_slice(bytes.as_ref());
        self
    }

    #[inline(always)]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.put(itoa::Buffer::new().format(number))
    }

    #[inline(always)]
    pub fn spaces(&mut self, count: usize) -> &mut Self {
        self.buffer.resize(self.buffer.len() + count, b' ');
        self
    }

    /// Passes the buffer on, if it has grown.
    #[inline(always)]
    pub fn drain(&mut self) -> io::Result<()> {
        if self.buffer.len() < Self::CHUNK { Ok(()) } else { self.finish() }
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.target.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}
