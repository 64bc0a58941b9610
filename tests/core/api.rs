//! The library as a user meets it.

use phast::ast::{ClassFlags, Modifiers};
use phast::{
    Arena, Code, Document, ErrorClass, Field, FileError, Kind, Options, Release, Span, Syntax, compat,
};

use crate::outcome;

#[test]
fn nodes_and_scalars_span_their_source() {
    let source = b"<?php echo ($a + 0x10) . \\B\\c('d');";
    let arena = Arena::new();
    let tree = phast::parse(&arena, source, &Options::default()).unwrap();
    let children = tree.root().descendants().flat_map(|node| node.children());
    let texts: Vec<&str> =
        children.map(|child| str::from_utf8(&source[child.span().unwrap().range()]).unwrap()).collect();
    let expected = [
        "echo ($a + 0x10) . \\B\\c('d');",
        "($a + 0x10) . \\B\\c('d')",
        "$a + 0x10",
        "\\B\\c('d')",
        "$a",
        "0x10",
        "$a",
        "\\B\\c",
        "('d')",
        "\\B\\c",
        "'d'",
    ];
    assert_eq!(texts, expected);
}

#[test]
fn flags_come_only_in_their_own_type() {
    let arena = Arena::new();
    let tree = phast::parse(&arena, b"<?php final class A {\n}", &Options::default()).unwrap();
    let class = tree.root().nodes().next().unwrap();
    assert_eq!((class.flags(), class.flags::<Modifiers>()), (Some(ClassFlags::FINAL), None));
    assert_eq!((class.flags_number(Release::Php73), class.flags_number(Release::Php85)), (4, 32));
    assert_eq!((class.line(), class.end_line()), (1, Some(2)));
    assert!(
        matches!(class.syntax(), Syntax::Class { name, extends, .. } if name.bytes() == Some(b"A") && extends.is_null())
    );
    assert!(class.child(Field::Args).is_null());
}

#[test]
fn an_error_has_a_column_and_a_span() {
    let error = phast::parse(&Arena::new(), b"<?php\r\n  one two;", &Options::default()).unwrap_err();
    assert_eq!(
        (error.class, error.line, error.column, error.span),
        (ErrorClass::ParseError, 2, 7, Span::new(13, 16))
    );
}

#[test]
fn a_short_tag_is_text_when_they_are_off() {
    assert_eq!(
        outcome(b"<? a <?= 1;", &Options::default().short_tags(false)),
        r#"AST_STMT_LIST @ 1 0: AST_ECHO @ 1 expr: "<? a " 1: AST_ECHO @ 1 expr: 1"#
    );
}

#[test]
fn a_missing_file_is_a_read_error() {
    assert!(matches!(
        phast::parse_file(&Arena::new(), "no/such.php", &Options::default()),
        Err(FileError::Read(_))
    ));
}

#[test]
fn metadata_is_php_asts() {
    let name = compat::metadata(Release::Php85).find(|entry| entry.kind == Kind::Name).unwrap();
    assert_eq!((name.number, name.flags_combinable), (2048, false));
    assert_eq!(name.flags, [r"ast\flags\NAME_FQ", r"ast\flags\NAME_NOT_FQ", r"ast\flags\NAME_RELATIVE"]);
    assert!(Kind::Param.uses_flags() && !Kind::StaticProp.uses_flags());
    for &release in Release::ALL {
        assert_eq!(compat::constants(release).len(), 211);
        for &kind in Kind::ALL {
            assert_eq!(Kind::from_number(kind.number(release), release), Some(kind), "on {release}");
        }
    }
}

#[test]
fn a_tree_can_be_read_from_other_threads() {
    let arena = Arena::new();
    let tree = phast::parse(&arena, b"<?php $a + 1;", &Options::default()).unwrap();
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(|| tree.root().descendants().count()).join().unwrap()),
        3
    );
}

#[test]
fn a_document_is_shared_between_threads_and_parsed_again() {
    let mut document =
        std::thread::spawn(|| Document::parse("<?php $a + 1;", &Options::default())).join().unwrap().unwrap();
    let count =
        std::thread::scope(|scope| scope.spawn(|| document.root().descendants().count()).join().unwrap());
    assert_eq!(count, 3);
    assert_eq!(document.reparse("<?php f(;").unwrap_err().code, Code::UnexpectedToken);
    assert_eq!((document.tree().source(), document.errors().len()), (&b"<?php f(;"[..], 1));
    assert_eq!((document.reparse("<?php f();"), document.errors().len()), (Ok(()), 0));
}

#[test]
fn a_copy_takes_only_a_child_and_flags_that_its_kind_has() {
    let arena = Arena::new();
    let tree = phast::parse(&arena, b"<?php class A {}", &Options::default()).unwrap();
    let (class, build) = (tree.root().nodes().next().unwrap(), phast::Builder::new(&arena));
    let copy =
        class.with(Field::Extends, build.name("B")).and_then(|copy| copy.with_flags(ClassFlags::FINAL));
    let printed = phast::print_fragment(build.node(copy.unwrap()), &Options::default()).unwrap();
    assert!(printed.starts_with(b"final class A extends B"));
    assert!(class.with(Field::Args, build.int(1)).is_err() && class.with_flags(Modifiers::FINAL).is_err());
}
