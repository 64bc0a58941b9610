//! Finds the keywords in a DFA, so that the scanner can read a whole word and look it up once.
//!
//! Nearly every word leads to one state, which loops on the bytes of a word. The few that lead to a
//! state that ends differently are the keywords.

use std::collections::HashSet;

use super::dfa::{DEAD, Dfa};

/// A keyword must leave one byte free in the 16 that the scanner compares.
const LONGEST: usize = 15;
pub const SLOT_BITS: u32 = 9;

pub struct Words {
    /// The state after a word that is no keyword.
    pub plain: usize,
    pub first_bytes: Vec<u8>,
    pub later_bytes: Vec<u8>,
    /// In lower case, each with the state after it.
    pub keywords: Vec<(Vec<u8>, usize)>,
}

impl Words {
    /// Gives nothing if the DFA has no keywords of this shape. It is then written out state by state.
    pub fn find(dfa: &Dfa) -> Option<Self> {
        const IN_NO_KEYWORD: u8 = 0xff;
        let plain = dfa.next(dfa.start, IN_NO_KEYWORD);
        let later_bytes = dfa.edges(plain).swap_remove(&plain)?;
        let begins_word = |&byte: &u8| dfa.next(dfa.next(dfa.start, byte), IN_NO_KEYWORD) == plain;
        let first_bytes: Vec<u8> = later_bytes.iter().copied().filter(begins_word).collect();
        let mut words = Self { plain, first_bytes, later_bytes, keywords: Vec::new() };

        let lower_case =
            |bytes: &[u8]| bytes.iter().copied().filter(|byte| !byte.is_ascii_uppercase()).collect();
        let (first_bytes, later_bytes): (Vec<u8>, Vec<u8>) =
            (lower_case(&words.first_bytes), lower_case(&words.later_bytes));
        let mut pending: Vec<_> =
            first_bytes.iter().map(|&byte| (vec![byte], dfa.next(dfa.start, byte))).collect();
        while let Some((word, state)) = pending.pop() {
            if state == plain {
                continue;
            }
            if state == DEAD || word.len() > LONGEST || !word.is_ascii() {
                return None;
            }
            pending.extend(
                later_bytes.iter().map(|&byte| ([&word[..], &[byte]].concat(), dfa.next(state, byte))),
            );
            if dfa.states[state].matches != dfa.states[plain].matches || !words.continues_as_plain(dfa, state)
            {
                words.keywords.push((word, state));
            }
        }
        (!words.keywords.is_empty()).then_some(words)
    }

    /// Whether the byte after the word leads from `state` where it leads from a plain word.
    pub fn continues_as_plain(&self, dfa: &Dfa, state: usize) -> bool {
        let mut other_bytes = (0..=255).filter(|byte| !self.later_bytes.contains(byte));
        other_bytes.all(|byte| dfa.next(state, byte) == dfa.next(self.plain, byte))
    }

    /// A multiplier that gives each keyword a slot of its own.
    pub fn perfect_multiplier(&self) -> u64 {
        let is_perfect = |&multiplier: &u64| {
            let mut taken = HashSet::new();
            self.keywords.iter().all(|(word, _)| taken.insert(slot(word, multiplier)))
        };
        let next = |seed: &u64| Some(seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1) | 1);
        let mut candidates = std::iter::successors(Some(1), next).take(10_000_000);
        candidates.find(is_perfect).expect("no perfect hash for the keywords: raise SLOT_BITS")
    }
}

/// The word as `scanner::bytes::folded_word` gives it.
pub fn folded(word: &[u8]) -> u128 {
    word.iter().rev().fold(0, |folded, &byte| folded << 8 | u128::from(byte | 0x20))
}

/// The generated scanner computes the same.
pub fn slot(word: &[u8], multiplier: u64) -> usize {
    let folded = folded(word);
    ((folded as u64 ^ (folded >> 64) as u64).wrapping_mul(multiplier) >> (64 - SLOT_BITS)) as usize
}
