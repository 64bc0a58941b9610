//! Programs for the compiler's checks. They use few names, so that these meet, and their classes extend each other.

use std::collections::HashMap;

use anyhow::{Context, Result};
use fastrand::Rng;

/// For each name, its alternatives. One with a weight is there that many times.
pub struct Templates(HashMap<&'static str, Vec<&'static str>>);

/// Below this depth, a name always gives its first alternative.
const DEEPEST: usize = 9;

impl Templates {
    pub fn read() -> Result<Self> {
        let (mut all, mut name) = (HashMap::<_, Vec<_>>::new(), "");
        for line in
            include_str!("templates.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("//"))
        {
            if !line.starts_with(' ') {
                name = line;
                continue;
            }
            for alternative in line.split('¦').map(str::trim) {
                let (weight, text) = alternative.split_once('×').unwrap_or(("1", alternative));
                let weight = weight.parse().with_context(|| format!("the weight of {alternative}"))?;
                all.entry(name).or_default().extend(std::iter::repeat_n(text.trim(), weight));
            }
        }
        Ok(Self(all))
    }

    /// In half of the programs, a space may become a line break.
    pub fn program(&self, rng: &mut Rng) -> Result<Vec<u8>> {
        let mut text = String::new();
        self.expand("file", 0, &mut text, rng)?;
        let breaks_lines = rng.bool();
        Ok(text
            .bytes()
            .map(|byte| if byte == b' ' && breaks_lines && rng.u8(..3) == 0 { b'\n' } else { byte })
            .collect())
    }

    fn expand(&self, name: &str, depth: usize, text: &mut String, rng: &mut Rng) -> Result<()> {
        let alternatives = self.0.get(name).with_context(|| format!("no template {name}"))?;
        let chosen = alternatives[if depth < DEEPEST { rng.usize(..alternatives.len()) } else { 0 }];
        for (index, piece) in chosen.split(['‹', '›']).enumerate() {
            match index % 2 {
                0 => text.push_str(piece),
                _ => self.expand(piece, depth + 1, text, rng)?,
            }
        }
        Ok(())
    }
}
