use crate::{PhastBytes, PhastDiagnostic};

/// What `phast_check` has found. Several threads may read one at once.
pub struct PhastReport(pub(crate) phast::Report);

/// An error or a warning of a report.
#[repr(C)]
pub struct PhastFinding {
    /// PHP's class or level, its message and its place.
    pub diagnostic: PhastDiagnostic,
    /// Such as "duplicate-method".
    pub code: PhastBytes,
    /// Whether PHP refuses the file for it.
    pub is_error: bool,
}

impl PhastReport {
    pub(crate) fn finding(&self, index: usize) -> Option<PhastFinding> {
        let (diagnostic, code) = match self.0.errors.get(index) {
            Some(found) => ((&found.error).into(), found.error.code),
            None => self
                .0
                .warnings
                .get(index - self.0.errors.len())
                .map(|warning| (warning.into(), warning.code))?,
        };
        Some(PhastFinding { diagnostic, code: code.name().into(), is_error: index < self.0.errors.len() })
    }
}
