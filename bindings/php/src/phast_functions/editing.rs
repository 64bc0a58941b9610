//! Edits that keep the layout. PHP has no handles on the tree, so a target is told by its span and its kind.

use ext_php_rs::types::{ZendStr, Zval};
use ext_php_rs::zend::ExecuteData;
use phast::{Change, Field, Kind, Rewrite, Span};

use super::refusal;
use crate::engine::{Outcome, arguments, holding, on_known_stack};
use crate::{parsing, reading, values};

struct Edit<'z> {
    /// There is none for a change of mere text.
    change: Option<Change>,
    span: Span,
    kind: Option<Kind>,
    code: &'z [u8],
}

pub fn edit(call: &ExecuteData) -> Outcome<Zval> {
    let ([code], given) = arguments::strings_and_array(call)?;
    let numbered =
        |number: usize| move |cause: String| refusal("Invalid edit ")(format!("{number}: {cause}"));
    let given = (1..).zip(given.into_iter().flat_map(|edits| edits.values()));
    let edits = given.map(|(number, edit)| read(edit).map_err(|cause| numbered(number)(cause.into())));
    let edits = edits.collect::<Outcome<Vec<_>>>()?;
    parsing::quietly(code, move |arena, tree| {
        let result = on_known_stack(move || {
            let mut rewrite = Rewrite::new(arena, tree);
            for (number, edit) in (1..).zip(edits) {
                apply(&edit, &mut rewrite).map_err(|cause| (Some(number), cause))?;
            }
            rewrite.print().map_err(|error| (None, error.cause))
        });
        let result = result.map_err(|(number, cause)| match number {
            Some(number) => numbered(number)(cause),
            None => refusal("Cannot make the edits: ")(cause),
        })?;
        Ok(holding(result, |result| values::string(result)))
    })
}

fn apply(&Edit { change, span, kind, code }: &Edit<'_>, rewrite: &mut Rewrite<'_, '_>) -> Result<(), String> {
    let Some(change) = change else {
        rewrite.replace_text(span, code);
        return Ok(());
    };
    let nothing = || format!("the code has no such node or scalar from byte {} to {}", span.start, span.end);
    let target = rewrite.places().at(span, kind).ok_or_else(nothing)?;
    rewrite.edit(target, change, code).map(drop).map_err(|error| error.cause)
}

fn read(edit: &Zval) -> Result<Edit<'_>, &'static str> {
    let parts = edit.dereference().array().ok_or("it must be an array")?;
    let parts = Vec::from_iter(parts.values().map(Zval::dereference));
    let strings = Vec::from_iter(parts.iter().map(|part| part.zend_str().map(ZendStr::as_bytes)));
    let (change, code) = match strings[..] {
        [Some(b"remove"), None] => (Some(Change::Replace), &b""[..]),
        [Some(b"replace"), None, Some(code)] => (Some(Change::Replace), code),
        [Some(b"insert_before"), None, Some(code)] => (Some(Change::InsertBefore), code),
        [Some(b"insert_after"), None, Some(code)] => (Some(Change::InsertAfter), code),
        [Some(b"append"), None, Some(code)] => (Some(Change::Append), code),
        [Some(b"replace_text"), None, Some(code)] => (None, code),
        [Some(b"set"), None, Some(name), Some(code)] => {
            let field =
                Field::from_name(&String::from_utf8_lossy(name)).ok_or("no node has a child of that name")?;
            (Some(Change::Set(field)), code)
        }
        _ => return Err("it must be an action, a target and its code, such as ['replace', $node, 'f()']"),
    };
    let (span, kind) = target(parts[1]).ok_or("the target must have a start and an end")?;
    Ok(Edit { change, span, kind, code })
}

/// `[$start, $end]`, or an object with those properties and perhaps `kind`.
fn target(value: &Zval) -> Option<(Span, Option<Kind>)> {
    let number = |value: Option<&Zval>| value?.dereference().long();
    let [start, end, kind] = match value.array() {
        Some(pair) => [number(pair.get_index(0)), number(pair.get_index(1)), None],
        None => {
            let properties = value.object()?.get_properties().ok()?;
            ["start", "end", "kind"].map(|name| number(properties.get(name)))
        }
    };
    let (start, end) = (u32::try_from(start?).ok()?, u32::try_from(end?).ok()?);
    (start <= end).then(|| (Span::new(start, end), kind.and_then(reading::kind_numbered)))
}
