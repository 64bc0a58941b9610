use std::sync::OnceLock;

use phast::compat::View;
use phast::dump::{self, Format};
use phast::{Document, Options, SyntaxError, Tree, Warning};

use crate::PhastStatus;
use crate::items::Items;

/// A tree or a syntax error, with the warnings. Several threads may read one at once.
pub struct PhastResult {
    parsed: Result<Document, SyntaxError>,
    view: View,
    /// Made by the first call that walks, so that a caller who only checks or dumps does not pay for it.
    items: OnceLock<Items>,
}

impl PhastResult {
    pub(crate) fn new(source: &[u8], options: &Options, view: View) -> Self {
        Self { parsed: Document::parse(source, options), view, items: OnceLock::new() }
    }

    pub(crate) fn tree(&self) -> Result<&Tree<'_>, PhastStatus> {
        self.parsed.as_ref().map(Document::tree).map_err(|_| PhastStatus::SyntaxError)
    }

    pub(crate) fn error(&self) -> Option<&SyntaxError> {
        self.parsed.as_ref().err()
    }

    pub(crate) fn warnings(&self) -> &[Warning] {
        self.parsed.as_ref().map_or_else(|error| &error.warnings[..], |document| document.tree().warnings())
    }

    pub(crate) fn items(&self) -> Result<&Items, PhastStatus> {
        let root = self.tree()?.root();
        Ok(self.items.get_or_init(|| Items::new(root, &self.view)))
    }

    pub(crate) fn dump(&self, format: Format) -> Result<Vec<u8>, PhastStatus> {
        let mut text = Vec::new();
        // Writing to memory cannot fail, which leaves the depth limit.
        dump::write(self.tree()?.root(), &self.view, format, &mut text).map_err(|_| PhastStatus::TooDeep)?;
        Ok(text)
    }
}
