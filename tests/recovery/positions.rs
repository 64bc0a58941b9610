use phast::{Arena, ColumnUnit, Kind, Lines, Options, Position, Release};

use crate::invariants::stray_child;

fn at(line: u32, column: u32) -> Position {
    Position { line, column }
}

#[test]
fn columns_agree_with_the_standard_library() {
    let mut random = fastrand::Rng::with_seed(1);
    let text: String = (0..2000).map(|_| ['a', 'é', '€', '😀', ' ', 'b', 'c'][random.usize(..7)]).collect();
    let source = format!("first\n{text}");
    type Counter = fn(&str) -> usize;
    let counters: [(ColumnUnit, Counter); 3] = [
        (ColumnUnit::Bytes, str::len),
        (ColumnUnit::Characters, |text| text.chars().count()),
        (ColumnUnit::Utf16, |text| text.encode_utf16().count()),
    ];
    for (unit, count) in counters {
        let lines = Lines::new(source.as_bytes(), unit);
        for end in (0..=text.len()).filter(|&end| text.is_char_boundary(end)) {
            let (offset, position) = (6 + end as u32, at(2, 1 + count(&text[..end]) as u32));
            assert_eq!((lines.position(offset), lines.offset(position)), (position, Some(offset)));
        }
    }
}

#[test]
fn every_sort_of_line_break_counts_once() {
    let lines = Lines::new(b"a\r\nb\rc\n\nd", ColumnUnit::Bytes);
    let positions = [0, 2, 3, 5, 7, 8, 99].map(|offset| lines.position(offset));
    assert_eq!(positions, [at(1, 1), at(1, 3), at(2, 1), at(3, 1), at(4, 1), at(5, 1), at(5, 2)]);
    let offsets = [at(1, 99), at(4, 2), at(5, 9), at(6, 1), at(0, 1)].map(|position| lines.offset(position));
    assert_eq!(offsets, [Some(1), Some(7), Some(9), None, None]);
}

#[test]
fn a_byte_that_is_not_utf8_is_one_character() {
    let lines = Lines::new(b"\xe9\xe9\x80 \xc3\xa9\xa9\xf0\x9f", ColumnUnit::Utf16);
    assert_eq!([1, 3, 6, 7, 9].map(|offset| lines.position(offset).column), [2, 4, 6, 7, 9]);
}

#[test]
fn a_lookup_gives_the_innermost_node_and_its_ancestors() {
    let (arena, source) = (Arena::new(), b"<?php new class($a) { const B = 1; };");
    let tree = phast::parse(&arena, source, &Options::default()).unwrap();
    let kinds = |nodes: Vec<phast::Node>| nodes.iter().map(|node| node.kind()).collect::<Vec<_>>();
    assert_eq!(kinds(tree.nodes_at(16)), [Kind::StmtList, Kind::New, Kind::ArgList, Kind::Var]);
    assert_eq!(kinds(tree.nodes_at(18)), [Kind::StmtList, Kind::New, Kind::ArgList]);
    assert_eq!(kinds(tree.nodes_at_cursor(18)), [Kind::StmtList, Kind::New, Kind::ArgList, Kind::Var]);
    assert_eq!(tree.nodes_at(28).last().unwrap().text(), b"B = 1");
    assert_eq!(kinds(tree.nodes_at(0)), [Kind::StmtList]);
    assert_eq!(kinds(tree.nodes_at(source.len() as u32)), []);
}

/// `‹ ›` marks the span of the first node of the kind.
#[test]
fn spans_cover_exactly_their_construct() {
    for (kind, marked) in [
        (Kind::BinaryOp, "‹($a) + ($b)›;"),
        (Kind::Var, "( ‹$a› );"),
        (Kind::Echo, "‹echo 1;›"),
        (Kind::Method, "class A { /** a */ ‹function f() {}› }"),
        (Kind::Method, "class A { ‹public static function f();› }"),
        (Kind::Param, "function f( ‹$a› , $b) {}"),
        (Kind::ClassConstGroup, "class A { ‹const B = 1;› }"),
        (Kind::Class, "new ‹class {}› ;"),
        (Kind::New, "‹new A› ;"),
        (Kind::SwitchCase, "switch (1) { ‹case 1:›  case 2: }"),
        (Kind::Try, "‹try {}›  echo 1;"),
        (Kind::IfElem, "‹if (1):›  endif;"),
        (Kind::Closure, "‹static function () {}› ;"),
        (Kind::Call, "‹exit› ;"),
        (Kind::ShellExec, "‹``› ;"),
        (Kind::ArrayElem, "[ ‹1 => 2› , ];"),
        (Kind::ArrayElem, "list( , ‹$a› , ) = 1;"),
    ] {
        let source = format!("<?php {}", marked.replace(['‹', '›'], ""));
        for &release in Release::ALL {
            let arena = Arena::new();
            let tree = phast::parse(&arena, source.as_bytes(), &Options::default().release(release)).unwrap();
            let node = tree.root().descendants().find(|node| node.kind() == kind).unwrap();
            assert_eq!(
                str::from_utf8(node.text()).ok(),
                marked.split(['‹', '›']).nth(1),
                "PHP {release}: {marked}"
            );
            assert_eq!(stray_child(&tree), None, "PHP {release}: {marked}");
        }
    }
}
