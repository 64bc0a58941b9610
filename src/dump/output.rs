use std::io::{self, Write};

/// Text with room behind it. Copying all the room takes a few instructions, and copying the text takes a call.
pub(super) struct Phrase<const ROOM: usize> {
    bytes: [u8; ROOM],
    len: usize,
}

impl<const ROOM: usize> Phrase<ROOM> {
    /// One for each kind or each field, in their order.
    pub fn for_each<T: Copy, const N: usize>(all: &[T], text: fn(T) -> String) -> [Self; N] {
        let phrase = |text: String| {
            let mut bytes = [0; ROOM];
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            Self { bytes, len: text.len() }
        };
        std::array::from_fn(|index| phrase(text(all[index])))
    }
}

/// Nearly every number in a dump is one of these. The first digit is the lowest byte.
static DIGITS: [u32; 10_000] = {
    let (mut all, mut number) = ([0; _], 0);
    while number < all.len() {
        let last = b'0' as u32 + number as u32 % 10;
        all[number] = if number < 10 { last } else { all[number / 10] | last << (8 * number.ilog10()) };
        number += 1;
    }
    all
};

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
    pub fn phrase<const ROOM: usize>(&mut self, phrase: &Phrase<ROOM>) -> &mut Self {
        self.first_of(&phrase.bytes, phrase.len)
    }

    #[inline(always)]
    pub fn first_of<const N: usize>(&mut self, bytes: &[u8; N], len: usize) -> &mut Self {
        let end = self.buffer.len() + len;
        self.put(bytes).buffer.truncate(end);
        self
    }

    #[inline(always)]
    pub fn number(&mut self, number: impl itoa::Integer + TryInto<usize>) -> &mut Self {
        match number.try_into().ok().and_then(|small| DIGITS.get(small)) {
            Some(digits) => self.first_of(&digits.to_le_bytes(), 4 - digits.leading_zeros() as usize / 8),
            None => self.put(itoa::Buffer::new().format(number)),
        }
    }

    #[inline(always)]
    pub fn spaces(&mut self, count: usize) -> &mut Self {
        if count <= 64 {
            return self.first_of(&[b' '; 64], count);
        }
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
