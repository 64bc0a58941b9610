use bumpalo::Bump;

/// The memory that trees live in. It is freed all at once.
///
/// Keep one for each thread, and [`reset`](Self::reset) it between files: parsing then needs no new
/// memory for nodes.
#[derive(Debug, Default)]
pub struct Arena {
    pub(crate) bump: Bump,
}

impl Arena {
    /// An empty arena. It allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Frees every tree in the arena, and keeps the largest block of memory for the next.
    pub fn reset(&mut self) {
        self.bump.reset();
    }

    /// The bytes that the trees in the arena take up.
    pub fn used_bytes(&mut self) -> usize {
        self.bump.iter_allocated_chunks().map(<[_]>::len).sum()
    }
}
