//! Marks such as `/* since 8.1 */`, which limit a part of the `.l` or the `.y` to some releases.

use std::ops::RangeInclusive;

use super::Mistake;
use super::release::Release;

/// The lines of `text` as `release` has them, without marks and comments.
///
/// A line that is left out comes back empty, so line numbers hold.
pub fn lines_for<'t>(file: &'static str, text: &'t str, release: Release) -> Result<Vec<&'t str>, Mistake> {
    let mut lines = Vec::new();
    let mut hidden_under: Option<usize> = None;
    for (index, line) in text.lines().enumerate() {
        let content = line.trim_start();
        if content.is_empty() || content.starts_with("//") {
            lines.push("");
            continue;
        }
        let (code, releases) = split_mark(line).map_err(|cause| Mistake::new(file, index + 1, cause))?;
        let indentation = line.len() - content.len();
        hidden_under = hidden_under.filter(|&outer| indentation > outer);
        if hidden_under.is_none() && releases.is_some_and(|releases| !releases.contains(&release)) {
            hidden_under = Some(indentation);
        }
        lines.push(if hidden_under.is_some() { "" } else { code });
    }
    Ok(lines)
}

/// The line without its mark, and the releases that the mark names.
pub fn split_mark(line: &str) -> Result<(&str, Option<RangeInclusive<Release>>), String> {
    let line = line.trim_end();
    let Some((code, mark)) = line.strip_suffix("*/").and_then(|rest| rest.rsplit_once("/*")) else {
        return Ok((line, None));
    };
    let release = |text: &str| text.parse::<Release>().map_err(|error| error.to_string());
    let (oldest, newest) = (Release::ALL[0], Release::ALL[Release::ALL.len() - 1]);
    let releases = match mark.split_whitespace().collect::<Vec<_>>()[..] {
        ["since", first] => release(first)?..=newest,
        ["until", last] => oldest..=release(last)?,
        ["only", one] => release(one)?..=release(one)?,
        [first, "to", last] if release(first)? <= release(last)? => release(first)?..=release(last)?,
        _ => {
            let forms = "`since 8.1`, `until 7.4`, `only 8.0` or `8.0 to 8.2`; a comment starts with //";
            return Err(format!("`/*{mark}*/` is not a mark. Write {forms}"));
        }
    };
    Ok((code.trim_end(), Some(releases)))
}
