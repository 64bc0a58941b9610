//! Applies the edits of a tolerant parse, as a user would.

use phast::{Edit, RepairedError};

/// The source with all edits made, if each error has edits and those have all their text.
pub fn repaired(source: &[u8], errors: &[RepairedError]) -> Option<Vec<u8>> {
    let mut edits = Vec::from_iter(errors.iter().flat_map(|error| &error.edits));
    let lacks_text = |edit: &&Edit| matches!(edit, Edit::Insert { text: "", .. });
    if errors.is_empty() || errors.iter().any(|error| error.edits.is_empty()) || edits.iter().any(lacks_text)
    {
        return None;
    }
    edits.sort_by_key(|edit| edit.span().start);
    let (mut result, mut copied) = (Vec::new(), 0);
    for edit in edits {
        result.extend(&source[copied..edit.span().range().start.max(copied)]);
        if let Edit::Insert { text, .. } = edit {
            result.extend(text.as_bytes());
        }
        copied = copied.max(edit.span().range().end);
    }
    Some([&result, &source[copied..]].concat())
}
