use crate::source::Release;

/// The number that each release gives to a kind or a flag.
#[derive(Clone, Copy)]
pub(crate) struct Numbers([u32; Release::ALL.len()]);

impl Numbers {
    /// Each change holds from its release on, so a new release inherits the numbers of the last.
    pub(super) const fn new(oldest: u32, changes: &[(Release, u32)]) -> Self {
        let mut numbers = [oldest; Release::ALL.len()];
        let mut change = 0;
        while change < changes.len() {
            let mut release = changes[change].0 as usize;
            while release < numbers.len() {
                numbers[release] = changes[change].1;
                release += 1;
            }
            change += 1;
        }
        Self(numbers)
    }

    #[inline]
    pub(crate) const fn on(&self, release: Release) -> u32 {
        self.0[release as usize]
    }
}

macro_rules! numbers {
    ([$oldest:literal $(, $release:ident: $number:literal)*]) => {
        $crate::ast::numbers::Numbers::new($oldest, &[$(($crate::source::Release::$release, $number)),*])
    };
}
pub(super) use numbers;
