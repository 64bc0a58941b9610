//! A persistent hash trie. A class shares the table of its parent, so a long line of subclasses copies nothing.

use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

use foldhash::fast::RandomState;

use crate::ast::Arena;

static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::default);

pub(super) struct Table<'a, K, V>(Option<&'a Branch<'a, K, V>>);

/// One entry, and those below it by the next two bits of their hashes.
#[derive(Clone, Copy)]
struct Branch<'a, K, V> {
    key: K,
    value: V,
    below: [Table<'a, K, V>; 4],
}

impl<'a, K: Hash + Eq + Copy, V: Copy> Table<'a, K, V> {
    pub fn get(self, key: K) -> Option<V> {
        let mut branch = self.0?;
        let mut hash = HASHER.hash_one(key);
        while branch.key != key {
            (branch, hash) = (branch.below[hash as usize & 3].0?, hash.rotate_right(2));
        }
        Some(branch.value)
    }

    /// Leaves the copies of this table as they are.
    pub fn insert(&mut self, key: K, value: V, arena: &'a Arena) {
        *self = self.with(key, value, HASHER.hash_one(key), arena);
    }

    fn with(self, key: K, value: V, hash: u64, arena: &'a Arena) -> Self {
        let mut branch = self.0.copied().unwrap_or(Branch { key, value, below: [Self(None); 4] });
        if branch.key == key {
            branch.value = value;
        } else {
            let next = &mut branch.below[hash as usize & 3];
            *next = next.with(key, value, hash.rotate_right(2), arena);
        }
        Self(Some(arena.bump.alloc(branch)))
    }
}

impl<K, V> Default for Table<'_, K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K, V> Clone for Table<'_, K, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, V> Copy for Table<'_, K, V> {}
