//! Finding and rewriting by pattern.

use ext_php_rs::types::{ZendHashTable, ZendStr, Zval};
use ext_php_rs::zend::ExecuteData;
use phast::pattern::{Capture, Replacement};
use phast::{Child, ColumnUnit, Kind, Lines, Pattern, Span};

use super::refusal;
use crate::engine::classes::FOUND;
use crate::engine::{Outcome, arguments, holding, on_known_stack, settings};
use crate::{parsing, values};

pub fn find(call: &ExecuteData) -> Outcome<Zval> {
    let ([code, pattern], limits) = arguments::strings_and_array(call)?;
    let pattern = limited_pattern(pattern, limits)?;
    parsing::quietly(code, move |_, tree| {
        let matches = on_known_stack(move || pattern.find(tree)).map_err(refusal("Cannot search: "))?;
        holding((matches, Lines::new(tree.source(), ColumnUnit::Bytes)), |(matches, lines)| {
            let found = |kind: Option<Kind>, span: Span, captures: Zval| {
                let kind =
                    values::or_null(kind.map(|kind| values::int(kind.number(settings::running_release()))));
                let [line, start, end] =
                    [lines.position(span.start).line, span.start, span.end].map(values::int);
                FOUND.object([kind, values::string(&tree.source()[span.range()]), line, start, end, captures])
            };
            let part = |child: &Child<'_>| {
                values::or_null(child.span().map(|span| found(child.kind(), span, values::list([]))))
            };
            let captured = |capture: &Capture<'_>| match capture.is_list {
                true => values::list(capture.nodes.iter().map(part)),
                false => values::or_null(capture.nodes.first().map(part)),
            };
            Ok(values::list(matches.iter().map(|it| {
                let captures = values::record(it.captures.iter().map(|it| (it.name.as_str(), captured(it))));
                found(if let [only] = it.nodes[..] { only.kind() } else { None }, it.span, captures)
            })))
        })
    })
}

pub fn rewrite(call: &ExecuteData) -> Outcome<Zval> {
    let ([code, pattern, replacement], limits) = arguments::strings_and_array(call)?;
    let pattern = limited_pattern(pattern, limits)?;
    let rule = on_known_stack(|| Replacement::new(pattern, replacement.as_bytes()));
    let rule = rule.map_err(refusal("Invalid replacement: "))?;
    parsing::quietly(code, move |arena, tree| {
        let (result, _) =
            on_known_stack(move || rule.rewrite(arena, tree)).map_err(refusal("Cannot rewrite: "))?;
        Ok(holding(result, |result| values::string(result)))
    })
}

/// Each of the limits is a string or a list of strings, under the name of its option on the command line.
fn limited_pattern(code: &ZendStr, limits: Option<&ZendHashTable>) -> Outcome<Pattern> {
    let options = settings::options();
    let read =
        |code: &[u8]| on_known_stack(|| Pattern::new(code, &options)).map_err(refusal("Invalid pattern: "));
    let mut pattern = read(code.as_bytes())?;
    for (key, given) in limits.into_iter().flatten() {
        let (key, given) = (key.to_string(), given.dereference());
        for limit in given.array().map_or_else(|| vec![given], |list| list.values().collect()) {
            pattern = match (key.as_str(), limit.dereference().zend_str().map(ZendStr::as_bytes)) {
                ("where", Some(condition)) => pattern
                    .limited(&String::from_utf8_lossy(condition))
                    .map_err(refusal("Invalid condition: "))?,
                ("inside", Some(outer)) => pattern.inside(read(outer)?),
                ("not-inside", Some(outer)) => pattern.not_inside(read(outer)?),
                _ => {
                    return Err(refusal("The limits must be strings under ")(
                        "'where', 'inside' or 'not-inside'",
                    ));
                }
            };
        }
    }
    Ok(pattern)
}
