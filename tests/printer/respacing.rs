//! Printing a parsed file.

use phast::{Arena, Options, Release};

use crate::{invariants, parse, text};

fn printed(source: &str) -> String {
    let arena = Arena::new();
    let tree = parse(&arena, source, Release::Php85);
    invariants::printing::check_all(&arena, &tree).unwrap_or_else(|fault| panic!("{source}: {fault}"));
    text(tree.print().unwrap())
}

#[test]
fn spacing_and_indentation_are_regular() {
    let source = "<?php namespace A;#[D]final class E extends F{static private ?int $j;function l(int|null $m=-1,&...$n):static{
if($m)return;elseif(!$n){}else{foreach($n as $k=>$v):switch($v){case 1:$o->p($k[0]?:A::B,fn($x)=>$x++);default:}endforeach;}}}";
    let expected = "<?php

namespace A;

#[D] final class E extends F
{
    static private ?int $j;

    function l(int|null $m = -1, &...$n): static
    {
        if ($m) return;
        elseif (!$n) {} else {
            foreach ($n as $k => $v):
                switch ($v) {
                    case 1:
                        $o->p($k[0] ?: A::B, fn($x) => $x++);
                    default:
                }
            endforeach;
        }
    }
}
";
    assert_eq!(printed(source), expected);
}

#[test]
fn all_that_was_written_stays() {
    for code in [
        "echo \"page \" . (($n + 1)), \"\\u{202E}$x\\xC2\\xA0\", 0x1F, 'a' . 'b', <<<SQL\n  SELECT $x\n  SQL;",
        "isset($a, $b) or die;",
        "if ($ok):\n    // nothing to do\nelse:\n    echo 1;\n    // still in else\nendif;",
        "echo \"SELECT a \" // columns\n    . \"FROM t\"; // table",
        "class A\n{\n    #[Pure] // @phpstan-ignore-line\n    /** Does it. */\n    // phpcs:ignore\n    public function m() {}\n}",
        "/** @var int $n */\n$n = 1;\nif ($n) return fn() => 1;",
        "a(); b(); // @phpstan-ignore-line",
        "f // c\n    ($a);",
    ] {
        let source = format!("<?php\n\n{code}\n");
        assert_eq!(printed(&source), source);
    }
}

#[test]
fn text_outside_the_tags_survives() {
    for source in [
        &b"\xef\xbb\xbf<b>\r\n<?= $a ?>\n\n\xff</b>"[..],
        b"#!/bin/php\n<?php if ($a): ?>b<?php endif ?>",
        b"<?php\n__halt_compiler();\0data",
        b"",
    ] {
        let arena = Arena::new();
        assert_eq!(phast::parse(&arena, source, &Options::default()).unwrap().print().unwrap(), source);
    }
}

#[test]
fn a_broken_file_is_not_printed() {
    let arena = Arena::new();
    assert!(phast::parse_tolerant(&arena, b"<?php f(1;", &Options::default()).tree.print().is_err());
}

#[test]
fn each_token_belongs_to_exactly_one_node() {
    let arena = Arena::new();
    let tree = phast::parse_file(&arena, "tests/cases/statements.php", &Options::default()).unwrap();
    let map = tree.token_map();
    let mut spans = Vec::from_iter(
        tree.root().descendants().flat_map(|node| node.tokens(&map)).map(|token| token.span.range()),
    );
    spans.sort_by_key(|span| span.start);
    assert_eq!(Vec::from_iter(spans.into_iter().flatten()), Vec::from_iter(0..tree.source().len()));

    let tree = parse(&arena, "<?php if ($a): new class(1) {}; endif;", Release::Php85);
    let map = tree.token_map();
    let owner = |word| map.at(text(tree.source()).find(word).unwrap() as u32).unwrap().1.kind().name();
    assert_eq!(
        ["if", ":", "class", "1", "endif"].map(owner),
        ["AST_IF_ELEM", "AST_IF_ELEM", "AST_CLASS", "AST_ARG_LIST", "AST_IF"]
    );
}
