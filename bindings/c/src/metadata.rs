use phast::compat::metadata;
use phast::{AstVersion, Release};
use serde_json::json;

pub(crate) fn json(numbering: Release) -> String {
    let kinds = metadata(numbering).map(|it| {
        json!({"kind": it.number, "name": it.kind.name(), "flags": it.flags, "flagsCombinable": it.flags_combinable})
    });
    let versions = AstVersion::ALL.iter();
    json!({
        "kinds": Vec::from_iter(kinds),
        "versions": Vec::from_iter(versions.clone().map(|it| it.number())),
        "deprecated": Vec::from_iter(versions.filter(|it| it.is_deprecated()).map(|it| it.number())),
        "summary": AstVersion::summary(),
    })
    .to_string()
}
