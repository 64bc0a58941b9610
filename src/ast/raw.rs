//! How nodes and scalars are laid out in the arena.
//!
//! A child is one tagged word. Most strings are plain slices of the source and fit in the word itself;
//! a node is a header with its children right behind it. This keeps the tree at a few bytes for each
//! byte of source, and that is most of what makes building it fast.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use super::{Arena, Child, Kind};
use crate::source::Span;

/// A child, or a value on the parser's stack. Whatever it points to lives for `'a`.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(transparent)]
pub(crate) struct Word<'a>(u64, PhantomData<&'a ()>);

const TAG_MASK: u64 = 7;
/// A pointer to a header, or null.
const NODE: u64 = 0;
/// Bit 3 and bit 4 widen the span by a byte before and after, then 27 bits of length and 32 of offset.
const SLICE: u64 = 1;
const INT: u64 = 2;
const FLOAT: u64 = 3;
const TEXT: u64 = 4;
/// A pointer to a [`Child`], which may belong to another source than its parent.
const LINK: u64 = 5;
/// 61 bits that only the parser reads.
const PLAIN: u64 = 7;

const LONGEST_SLICE: usize = (1 << 27) - 1;

#[repr(C, align(8))]
struct Number<T> {
    span: Span,
    value: T,
}

/// A string that is not a slice of the source, with room to grow at both ends.
#[repr(C, align(8))]
struct Text {
    span: Span,
    bytes: *const u8,
    len: usize,
    room_before: Cell<u32>,
    room_after: Cell<u32>,
}

#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(crate) struct Header {
    pub kind: Kind,
    /// The number of children. At `LONG` it stands in the extension instead.
    short_len: u8,
    pub flags: u16,
    pub line: u32,
    pub span: Span,
}

const LONG: u8 = u8::MAX;

/// Stands just before the header of a declaration or of a long list.
#[repr(C, align(8))]
struct Extension {
    len: u32,
    end_line: u32,
}

const _: () = assert!(size_of::<Word>() == 8 && size_of::<Header>() == 16 && size_of::<Extension>() == 8);

/// What a word holds.
pub(crate) enum Content<'a> {
    Null,
    Node(RawNode<'a>),
    Int(i64, Span),
    Float(f64, Span),
    Bytes(&'a [u8], Span),
    Link(&'a Child<'a>),
}

impl<'a> Word<'a> {
    pub const NULL: Self = Self(0, PhantomData);

    /// The bytes of the source at `start..end`, in a token that has `before` and `after` bytes around them.
    #[inline(always)]
    pub fn slice(
        arena: &'a Arena,
        source: &'a [u8],
        start: usize,
        end: usize,
        before: usize,
        after: usize,
    ) -> Self {
        let len = end - start;
        if before > 1 || after > 1 || len > LONGEST_SLICE {
            return Self::wide_slice(arena, source, start, end, before, after);
        }
        let fields = (start as u64) << 32 | (len << 5 | after << 4 | before << 3) as u64;
        Self(fields | SLICE, PhantomData)
    }

    #[cold]
    fn wide_slice(
        arena: &'a Arena,
        source: &'a [u8],
        start: usize,
        end: usize,
        before: usize,
        after: usize,
    ) -> Self {
        Self::bytes(arena, &source[start..end], Span::new((start - before) as u32, (end + after) as u32))
    }

    #[inline]
    pub fn bytes(arena: &'a Arena, bytes: &'a [u8], span: Span) -> Self {
        Self::text(arena, bytes.as_ptr(), bytes.len(), span, (0, 0))
    }

    #[inline]
    fn text(arena: &'a Arena, bytes: *const u8, len: usize, span: Span, room: (u32, u32)) -> Self {
        let text = Text { span, bytes, len, room_before: Cell::new(room.0), room_after: Cell::new(room.1) };
        Self::pointing_to(arena.bump.alloc(text), TEXT)
    }

    #[inline]
    pub fn int(arena: &'a Arena, value: i64, span: Span) -> Self {
        Self::pointing_to(arena.bump.alloc(Number { span, value }), INT)
    }

    pub fn float(arena: &'a Arena, value: f64, span: Span) -> Self {
        Self::pointing_to(arena.bump.alloc(Number { span, value }), FLOAT)
    }

    pub fn link(arena: &'a Arena, child: Child<'a>) -> Self {
        Self::pointing_to(arena.bump.alloc(child), LINK)
    }

    #[inline(always)]
    fn pointing_to<T>(target: *mut T, tag: u64) -> Self {
        const { assert!(align_of::<T>() > TAG_MASK as usize) };
        Self(target.expose_provenance() as u64 | tag, PhantomData)
    }

    #[inline(always)]
    pub fn plain(bits: u64) -> Self {
        Self(bits << 3 | PLAIN, PhantomData)
    }

    #[inline(always)]
    pub fn as_plain(self) -> Option<u64> {
        (self.0 & TAG_MASK == PLAIN).then_some(self.plain_bits())
    }

    /// For a word that is known to be plain.
    #[inline(always)]
    pub fn plain_bits(self) -> u64 {
        self.0 >> 3
    }

    /// The plain word that is one higher.
    #[inline(always)]
    pub fn next_plain(self) -> Self {
        Self(self.0.wrapping_add(1 << 3) | PLAIN, PhantomData)
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn is_link(self) -> bool {
        self.0 & TAG_MASK == LINK
    }

    #[inline(always)]
    pub fn is_string(self) -> bool {
        matches!(self.0 & TAG_MASK, SLICE | TEXT)
    }

    #[inline(always)]
    pub fn as_node(self) -> Option<RawNode<'a>> {
        let header = NonNull::new(self.pointer()).filter(|_| self.0 & TAG_MASK == NODE)?;
        Some(RawNode(header, PhantomData))
    }

    #[inline(always)]
    fn pointer<T>(self) -> *mut T {
        ptr::with_exposed_provenance_mut((self.0 & !TAG_MASK) as usize)
    }

    /// `source` is the one that the word was made from.
    #[inline(always)]
    pub fn content(self, source: &'a [u8]) -> Content<'a> {
        if self.0 & TAG_MASK == SLICE {
            let (start, len) = ((self.0 >> 32) as u32, self.0 as u32 >> 5);
            let (before, after) = (self.0 as u32 >> 3 & 1, self.0 as u32 >> 4 & 1);
            let bytes = &source[start as usize..][..len as usize];
            return Content::Bytes(bytes, Span::new(start - before, start + len + after));
        }
        // SAFETY: only the constructors above set a tag, each on a pointer to the type that is read
        // here, in an arena that is borrowed for `'a`. A text's bytes are borrowed for as long.
        unsafe {
            match self.0 & TAG_MASK {
                INT => Content::Int((*self.pointer::<Number<i64>>()).value, *self.pointer::<Span>()),
                FLOAT => Content::Float((*self.pointer::<Number<f64>>()).value, *self.pointer::<Span>()),
                TEXT => {
                    let text = &*self.pointer::<Text>();
                    Content::Bytes(std::slice::from_raw_parts(text.bytes, text.len), text.span)
                }
                LINK => Content::Link(&*self.pointer::<Child<'a>>()),
                _ => self.as_node().map_or(Content::Null, Content::Node),
            }
        }
    }

    /// Joins two strings, each given with the word that it came from. A long one grows in place, so
    /// that folding a chain of literals takes linear time and memory.
    pub fn joined(arena: &'a Arena, left: (Self, &[u8]), right: (Self, &[u8]), span: Span) -> Self {
        const SHORT: usize = 128;
        let len = left.1.len() + right.1.len();
        let text_of = |word: Self| {
            // SAFETY: as in `content`.
            (word.0 & TAG_MASK == TEXT).then(|| unsafe { &*word.pointer::<Text>() })
        };
        // The result takes over the room, so no byte of it is written twice.
        let take_room = |text: &Text| (text.room_before.take(), text.room_after.take());

        if let Some(text) = text_of(left.0).filter(|text| text.room_after.get() as usize >= right.1.len()) {
            let (before, after) = take_room(text);
            // SAFETY: the room is part of the allocation below, and nothing refers to it yet.
            unsafe { ptr::copy(right.1.as_ptr(), text.bytes.add(text.len).cast_mut(), right.1.len()) };
            return Self::text(
                arena,
                text.bytes,
                text.len + right.1.len(),
                span,
                (before, after - right.1.len() as u32),
            );
        }
        if let Some(text) = text_of(right.0).filter(|text| text.room_before.get() as usize >= left.1.len()) {
            let (before, after) = take_room(text);
            let bytes = text.bytes.wrapping_sub(left.1.len());
            // SAFETY: as above.
            unsafe { ptr::copy(left.1.as_ptr(), bytes.cast_mut(), left.1.len()) };
            return Self::text(
                arena,
                bytes,
                text.len + left.1.len(),
                span,
                (before - left.1.len() as u32, after),
            );
        }
        let room = if len > SHORT { len / 2 } else { 0 };
        let buffer = arena.bump.alloc_slice_fill_copy(room + len + room, 0);
        buffer[room..][..left.1.len()].copy_from_slice(left.1);
        buffer[room + left.1.len()..][..right.1.len()].copy_from_slice(right.1);
        Self::text(arena, buffer.as_mut_ptr().wrapping_add(room), len, span, (room as u32, room as u32))
    }
}

impl<'a> From<RawNode<'a>> for Word<'a> {
    #[inline(always)]
    fn from(node: RawNode<'a>) -> Self {
        Self::pointing_to(node.0.as_ptr(), NODE)
    }
}

/// A node without its source. Only the code that makes a node changes it, before users can see it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RawNode<'a>(NonNull<Header>, PhantomData<&'a ()>);

// SAFETY: a node that users can reach is never written again, so it is as a shared reference.
unsafe impl Send for RawNode<'_> {}
// SAFETY: as above.
unsafe impl Sync for RawNode<'_> {}

impl<'a> RawNode<'a> {
    /// A node in no tree, which a typed view shows for a child of the wrong kind.
    pub const MISSING: Self = {
        static HEADER: Header =
            Header { kind: Kind::Missing, short_len: 0, flags: 0, line: 0, span: Span::new(0, 0) };
        Self(NonNull::from_ref(&HEADER), PhantomData)
    };

    /// `end_line` is kept for a declaration only.
    #[inline(always)]
    pub fn new(
        arena: &'a Arena,
        kind: Kind,
        flags: u16,
        (line, end_line): (u32, u32),
        span: Span,
        children: &[Word<'a>],
    ) -> Self {
        let short_len = u8::try_from(children.len()).unwrap_or(LONG);
        let is_extended = short_len == LONG || kind.is_declaration();
        let offset = if is_extended { size_of::<Extension>() } else { 0 };
        // SAFETY: the size is a multiple of 8, and only a little over that of a slice in memory. The block
        // has room for the extension, the header and the children, and each is written before it is read.
        unsafe {
            let layout =
                Layout::from_size_align_unchecked(offset + size_of::<Header>() + size_of_val(children), 8);
            let block = arena.bump.alloc_layout(layout);
            if is_extended {
                block.cast().write(Extension { len: children.len() as u32, end_line });
            }
            let header = block.add(offset).cast::<Header>();
            header.write(Header { kind, short_len, flags, line, span });
            let first = header.add(1).cast::<Word>().as_ptr();
            // Most lists are this short, and a call to `memcpy` would cost more than the rest of the node.
            match *children {
                [] => {}
                [only] => first.write(only),
                [a, b] => first.cast::<[Word; 2]>().write([a, b]),
                _ => ptr::copy_nonoverlapping(children.as_ptr(), first, children.len()),
            }
            Self(header, PhantomData)
        }
    }

    #[inline(always)]
    pub fn header(self) -> Header {
        // SAFETY: `new` wrote it, and the arena is borrowed for `'a`.
        unsafe { self.0.read() }
    }

    #[inline(always)]
    pub fn end_line(self) -> Option<u32> {
        // SAFETY: `new` gives every declaration an extension, and no node becomes one later.
        self.header()
            .kind
            .is_declaration()
            .then(|| unsafe { self.0.cast::<Extension>().sub(1).read().end_line })
    }

    #[inline(always)]
    pub fn children(self) -> &'a [Word<'a>] {
        // SAFETY: `new` wrote this many words behind the header, and an extension before a long list.
        unsafe {
            let len = match self.header().short_len {
                LONG => self.0.cast::<Extension>().sub(1).read().len as usize,
                len => usize::from(len),
            };
            std::slice::from_raw_parts(self.0.add(1).cast().as_ptr(), len)
        }
    }

    #[inline(always)]
    pub fn set_flags(self, flags: u16) {
        // SAFETY: no reference to a header is ever made.
        unsafe { (*self.0.as_ptr()).flags = flags }
    }

    #[inline(always)]
    pub fn set_span(self, span: Span) {
        // SAFETY: as above.
        unsafe { (*self.0.as_ptr()).span = span }
    }

    /// A copy in which the child at `index` is another.
    pub fn with_child(self, arena: &'a Arena, index: usize, child: Word<'a>) -> Self {
        let (Header { kind, flags, line, span, .. }, mut children) =
            (self.header(), self.children().to_vec());
        children[index] = child;
        Self::new(arena, kind, flags, (line, self.end_line().unwrap_or(line)), span, &children)
    }
}
