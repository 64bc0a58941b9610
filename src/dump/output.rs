use std::io::{self, Write};

use crate::ast::{Field, Kind};

/// A name with room behind it. Copying all the room takes one instruction, and copying the name takes a call.
struct Padded {
    bytes: [u8; 31],
    len: u8,
}

macro_rules! padded_names {
    ($type:ty) => {{
        let mut all = [const { Padded { bytes: [0; _], len: 0 } }; <$type>::ALL.len()];
        let mut index = 0;
        while index < all.len() {
            let name = <$type>::ALL[index].name().as_bytes();
            all[index].bytes.split_at_mut(name.len()).0.copy_from_slice(name);
            all[index].len = name.len() as u8;
            index += 1;
        }
        all
    }};
}

static KINDS: [Padded; Kind::ALL.len()] = padded_names!(Kind);
static FIELDS: [Padded; Field::ALL.len()] = padded_names!(Field);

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
    pub fn kind(&mut self, kind: Kind) -> &mut Self {
        let Padded { bytes, len } = &KINDS[kind as usize];
        self.first_of(bytes, usize::from(*len))
    }

    #[inline(always)]
    pub fn field(&mut self, field: Field) -> &mut Self {
        let Padded { bytes, len } = &FIELDS[field as usize];
        self.first_of(bytes, usize::from(*len))
    }

    #[inline(always)]
    fn first_of<const N: usize>(&mut self, bytes: &[u8; N], len: usize) -> &mut Self {
        let end = self.buffer.len() + len;
        self.put(bytes).buffer.truncate(end);
        self
    }

    #[inline(always)]
    pub fn number(&mut self, number: impl itoa::Integer + TryInto<u32>) -> &mut Self {
        // Nearly all are this small, and then their length costs no branch.
        let Ok(small @ ..10_000) = number.try_into() else {
            return self.put(itoa::Buffer::new().format(number));
        };
        let digits =
            (small / 1000) | ((small / 100 % 10) << 8) | ((small / 10 % 10) << 16) | ((small % 10) << 24);
        let zeros = (digits | 1 << 24).trailing_zeros() / 8;
        self.first_of(&((digits | 0x3030_3030) >> (8 * zeros)).to_le_bytes(), 4 - zeros as usize)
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
