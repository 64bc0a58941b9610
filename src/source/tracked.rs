//! A release that notes which others would have given the same answers.

use std::cell::Cell;

use super::{Feature, Release};

/// Stands for a [`Release`] in code whose result may then serve other releases too.
#[derive(Clone, Copy)]
pub(crate) struct Tracked<'a> {
    /// To ask it directly needs a reason why the answer cannot hide a diagnostic of an older release.
    pub untracked: Release,
    /// The releases, by their bits, that agree in all that has been asked.
    alike: Option<&'a Cell<u16>>,
}

impl<'a> Tracked<'a> {
    pub fn new(release: Release, alike: &'a Cell<u16>) -> Self {
        Self { untracked: release, alike: Some(alike) }
    }

    #[inline(always)]
    pub fn has(self, feature: Feature) -> bool {
        self.is_among(feature.releases())
    }

    #[inline(always)]
    pub fn is_among(self, releases: u16) -> bool {
        let is_among = releases & self.untracked.bit() != 0;
        self.alike.inspect(|alike| alike.update(|alike| alike & if is_among { releases } else { !releases }));
        is_among
    }

    /// For a result that depends on something that was not tracked.
    #[cold]
    pub fn stands_alone(self) {
        self.is_among(self.untracked.bit());
    }
}

impl From<Release> for Tracked<'_> {
    fn from(release: Release) -> Self {
        Self { untracked: release, alike: None }
    }
}
