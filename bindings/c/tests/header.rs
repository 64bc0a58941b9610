//! include/phast.h comes from the crate's source and the schema. `PHAST_UPDATE=1` writes it anew.

#[path = "../src/numbering.rs"]
mod numbering;

use std::fs;

#[test]
fn the_header_is_up_to_date() {
    let mut config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    config.after_includes = Some(constants());
    let mut generated = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/lib.rs")
        .generate()
        .unwrap()
        .write(&mut generated);
    if std::env::var_os("PHAST_UPDATE").is_some() {
        fs::write("include/phast.h", &generated).unwrap();
    }
    assert!(fs::read("include/phast.h").unwrap() == generated, "run PHAST_UPDATE=1 cargo test -p phast-c");
}

fn constants() -> String {
    let release = numbering::HEADER_NUMBERING;
    let line = |constant: &phast::compat::Constant| {
        let name = constant.name.replace(r"ast\flags\", "PHAST_FLAG_").replace(r"ast\", "PHAST_");
        format!("    {name} = {},\n", constant.value)
    };
    let lines: String = phast::compat::constants(release).iter().map(line).collect();
    format!("\n// php-ast's kinds and flags, with their numbers on PHP {release}.\nenum {{\n{lines}}};")
}
