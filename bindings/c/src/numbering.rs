// The header's generator loads this file too.

/// The release whose numbers the header's constants have. It is part of the ABI, so it stays when the
/// default release moves on.
pub(crate) const HEADER_NUMBERING: phast::Release = phast::Release::Php85;
