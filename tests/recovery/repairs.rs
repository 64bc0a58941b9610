use phast::dump::Format;
use phast::{Arena, Edit, Field, Kind, Options, Release, Span};

use crate::invariants;
use crate::support::{declarations, tolerant};

fn repairs(source: &str) -> Vec<String> {
    tolerant(&Arena::new(), source).errors.into_iter().map(|found| found.repair).collect()
}

/// `‹ ›` holds what the broken source lacks. The repair must give it back, and so the whole source's tree.
fn assert_restored(release: Release, marked: &str) {
    let whole = marked.replace(['‹', '›'], "");
    let broken: String = marked.split(['‹', '›']).step_by(2).collect();
    let (arena, options) = (Arena::new(), Options::default().release(release));
    let recovered = phast::parse_tolerant(&arena, broken.as_bytes(), &options);
    assert_eq!(recovered.errors.len(), marked.matches('‹').count(), "{marked}: {:?}", recovered.errors);
    let dump = |tree: phast::Tree| String::from_utf8(tree.dump(Format::Text).unwrap()).unwrap();
    let recovered = dump(recovered.tree);
    let unmarked: Vec<&str> = recovered.lines().filter(|line| line.trim() != "repaired: true").collect();
    assert_eq!(
        unmarked.join("\n"),
        dump(phast::parse(&arena, whole.as_bytes(), &options).unwrap()),
        "{marked}"
    );
    invariants::tolerant(broken.as_bytes(), &options);
}

#[test]
fn missing_tokens_come_back_on_every_release() {
    for &release in Release::ALL {
        for marked in [
            "<?php $a = 1‹;›\n$b = 2‹;›\necho $a, $b‹;›",
            "<?php f(g(1)‹)›;",
            "<?php $a = [1, [2]‹]›;",
            "<?php $a = [1‹,› 2];",
            "<?php if (f($a)‹)› {\n    $b = 1;\n}\nf();",
            "<?php if ‹(›$a) { b(); }",
            "<?php function f() ‹{›\n    return 1;\n}",
            "<?php foreach ($a ‹as› $b) {}",
            "<?php class A { public ‹function› f() {} }",
            "<?php echo \"a {$b‹}› c\";\necho \"d\";",
            "<?php f(\"{$a‹}›\"); g($a, $a, $a, $a, $a, $a, $a, $a, $a, $a, $a, $a, $a, \"b\");",
            "<?php echo 'a‹'›;\necho 'b';",
            "<?php f(\"a‹\"›);\necho \"b\", $c;",
            "<?php echo 'a‹'›;\necho 1;",
            "<?php f(‹'›a b');\necho 'c';",
            "<?php f('a‹'›, 'b');\necho 'c';",
            "<?php f(\"a $b‹\"›);\necho \"c\";",
            "<?php f‹(›$a, $b);",
            "<?php $a = ‹[›'k' => 1];",
            "<?php ‹class ›A extends B {}",
            "<?php if ($a):\n    b();‹endif;›",
            "<?php class A { function f() { if ($a) { g(1‹);}}}›",
        ] {
            assert_restored(release, marked);
        }
    }
}

#[test]
fn a_missing_brace_goes_where_the_indentation_says() {
    for marked in [
        "<?php\nclass A {\n    function f() {\n        a();\n    ‹}›\n    function g() {}\n}",
        "<?php\nclass A {\n\tfunction f() {\n\t\tif ($a) {\n\t\t\ta();\n\t\t‹}›\n\t\tb();\n\t}\n\tpublic function g() {}\n}",
        "<?php\nfunction f() {\n  a();\n‹}›\nfunction g() {\n  b();\n‹}›\nfunction h() {}",
        "<?php\r\nfunction f()\r\n{\r\n  if ($a &&\r\n      $b) {\r\n    a();\r\n  ‹}›\r\n}\r\nfunction g() {}",
        "<?php\nswitch ($a) {\ncase 1:\n    a();\ndefault:\n    b();\n‹}›\nc();",
        "<?php\nif ($a) {\n    if ($b) {\n        a();\n    ‹}›\n} else {\n    b();\n}",
        "<?php\nclass A {\n  function f() {\n    if ($a &&\n        $b) ‹{›\n      a();\n      b();\n    }\n  }\n  function g() {}\n}",
        "<?php\nclass A\n{\n  public function f()\n  ‹{›\n    a();\n  }\n\n  public function g() {}\n}",
        "<?php\nclass A {\n  function f() {\n    /* a‹*/›\n  }\n  function g() {}\n  /* h */\n  function h() {}\n}",
        "<?php\nf(function () {\n    while ($a) {\n        a();\n    ‹}›\n    b();\n});",
    ] {
        assert_restored(Release::default(), marked);
    }
}

#[test]
fn each_repair_is_put_in_words() {
    assert_eq!(repairs("<?php f(1));"), ["delete `)`"]);
    assert_eq!(repairs("<?php a(); } b();"), ["delete `}`"]);
    assert_eq!(repairs("<?php $a = ;\n$b = 1;"), ["insert an expression"]);
    assert_eq!(repairs("<?php f(1 + "), ["insert an expression and `)` `;`"]);
    assert_eq!(repairs("<?php $a\n$b\nf();"), ["insert `;`, insert `;`"]);
    assert_eq!(repairs("<?php if ($a): foreach ($b as $c): f(); endif;"), ["insert `endforeach` `;`"]);
    assert_eq!(repairs("<?php f(1];"), ["insert `)`, delete `]`"]);
    assert_eq!(repairs("<?php a(); ? ? ? ? ? ?; b();"), ["skip the statement"]);
    assert_eq!(repairs("<?php echo 089;"), ["read the code as it stands"]);
    assert_eq!(
        tolerant(&Arena::new(), "<?php a()\nb();").errors[0].edits,
        [Edit::Insert { at: 9, text: ";" }]
    );
}

#[test]
fn a_keyword_is_proposed_only_where_one_is_meant() {
    assert_eq!(repairs("<?php fucntion f() {}"), ["replace `fucntion` with `function`"]);
    assert_eq!(repairs("<?php function f() { retrun $a; }"), ["replace `retrun` with `return`"]);
    assert_eq!(repairs("<?php class A { publc function f() {} }"), ["replace `publc` with `public`"]);
    assert_eq!(repairs("<?php forech ($a as $b) {}"), ["replace `forech` with `foreach`"]);
    assert_eq!(repairs("<?php\nnamespace ;\nclass A {}"), ["insert a name"]);
    assert_eq!(repairs("<?php class A { const = 1; }"), ["insert a name"]);
}

fn repaired(source: &str) -> String {
    let errors = tolerant(&Arena::new(), source).errors;
    assert_eq!(errors.len(), 1, "{errors:?}");
    String::from_utf8(invariants::repairing::repaired(source.as_bytes(), &errors).unwrap()).unwrap()
}

#[test]
fn edits_give_code_that_parses() {
    for (broken, expected) in [
        ("<?php class A { public f() {} }", "<?php class A { public function f() {} }"),
        ("<?php if ($a) ? ? ? ? ? ?;\nelse b();", "<?php if ($a) ;\nelse b();"),
        ("<?php if ($a) { ?>a", "<?php if ($a) { ?>a<?php } ?>"),
        ("<?php f(); <b>a</b>", "<?php f();?> <b>a</b>"),
        ("<?php f(); /* a", "<?php f(); /* a*/"),
        (
            "<?php\nclass A {\n  function f() {\n  }}\n  function g() {}\n}",
            "<?php\nclass A {\n  function f() {\n  }\n  function g() {}\n}",
        ),
    ] {
        assert_eq!(repaired(broken), expected);
    }
}

#[test]
fn a_merge_conflict_is_named_and_its_first_side_is_parsed() {
    for base in ["", "||||||| base\nb('\n"] {
        let source =
            format!("<?php\nf([\n<<<<<<< HEAD\n1, // it's\n{base}=======\n'\n>>>>>>> topic\n]);\ng();");
        assert_eq!(repairs(&source), ["this is a merge conflict: keep its first side"]);
        assert_eq!(repaired(&source), "<?php\nf([\n\n1, // it's\n\n]);\ng();");
        let arena = Arena::new();
        assert_eq!(
            tolerant(&arena, &source).tree.root().nodes().last().unwrap().line() as usize,
            source.lines().count()
        );
    }
}

#[test]
fn nothing_that_is_open_swallows_the_next_method() {
    for open in [
        "q(\"SE",
        "q('a",
        "\"a {$b",
        "$q = <<<SQL",
        "$q = <<<SQL\nSELECT {$a->}",
        "/* it's",
        "`ls",
        "f([g(",
        "if ($a) {",
        "$a->",
    ] {
        for line_end in ["\n", "\r\n"] {
            let lines = [
                "<?php",
                "class A {",
                "\tfunction a() {",
                &format!("\t\t{open}"),
                "\t}",
                "",
                "\t#[B]",
                "\tfunction b() { return \"it's\"; }",
                "}",
            ];
            let (arena, source) = (Arena::new(), lines.join(line_end));
            let recovered = tolerant(&arena, &source);
            assert_eq!(declarations(recovered.tree.root()), ["AST_METHOD a", "AST_METHOD b"], "{open}");
            assert_eq!(recovered.errors.len(), 1, "{open}");
        }
    }
}

#[test]
fn a_cursor_behind_an_arrow_finds_the_missing_name() {
    for after in ["", ";\nb();", "\n}", "\n    return $b;\n}", "\n    if ($b) { c(); }\n}", ");"] {
        for before in [
            "<?php function f() {\n    $a->",
            "<?php function f() {\n    $a?->",
            "<?php function f() {\n    A::",
        ] {
            let (arena, source) = (Arena::new(), format!("{before}{after}"));
            let path = tolerant(&arena, &source).tree.nodes_at_cursor(before.len() as u32);
            let [.., access, missing] = path[..] else { panic!("{source}") };
            assert_eq!((missing.kind(), missing.span().len()), (Kind::Missing, 0), "{source}");
            assert_eq!(access.text(), before.rsplit(' ').next().unwrap().as_bytes(), "{source}");
        }
    }
}

#[test]
fn the_node_that_got_a_token_is_marked() {
    for (source, kinds) in [
        ("<?php f(g($a), $b;", &[Kind::ArgList][..]),
        ("<?php echo $a\necho $b;", &[Kind::Echo]),
        ("<?php $a = f()\n$b = 1;", &[Kind::Assign]),
        ("<?php f(); function f() { a();", &[Kind::FuncDecl]),
        ("<?php f();", &[]),
    ] {
        let arena = Arena::new();
        let marked = tolerant(&arena, source).tree.root().descendants().filter(|node| node.is_repaired());
        assert_eq!(marked.map(|node| node.kind()).collect::<Vec<_>>(), kinds, "{source}");
    }
}

#[test]
fn what_is_beyond_repair_is_skipped_and_its_neighbours_stay() {
    let arena = Arena::new();
    let source = "<?php class A {\n  function f() {\n    a();\n    $b = ? ? ? ? ? ?;\n    c();\n  }\n  lorem ipsum dolor sit amet 1 2\n  function g() {}\n}";
    let recovered = tolerant(&arena, source);
    let root = recovered.tree.root();
    let skipped: Vec<_> = root.descendants().filter(|node| node.kind() == Kind::Skipped).collect();
    let texts: Vec<_> =
        skipped.iter().map(|node| (node.line(), str::from_utf8(node.text()).unwrap())).collect();
    assert_eq!(texts, [(4, "$b = ? ? ? ? ? ?;"), (7, "lorem ipsum dolor sit amet 1 2")]);
    assert_eq!(recovered.errors[1].edits, [Edit::Skip(skipped[1].span())]);
    assert_eq!(declarations(root), ["AST_METHOD f", "AST_METHOD g"]);
    assert_eq!(root.descendants().filter(|node| node.kind() == Kind::Call).count(), 2);
}

#[test]
fn errors_of_the_scanner_and_of_actions_do_not_stop_the_parse() {
    let source = "<?php\necho 089;\necho \"\\u{z}\n\";\nclass A { public public $a; }\n$b = \x01 1;\necho <<<X\n a\n  X;\nlast();\n/* open";
    let arena = Arena::new();
    let recovered = tolerant(&arena, source);
    let found: Vec<String> = recovered.errors.iter().map(|found| found.error.to_string()).collect();
    assert_eq!(
        found,
        [
            "Invalid numeric literal on line 2",
            "Invalid UTF-8 codepoint escape sequence on line 3",
            "Multiple access type modifiers are not allowed on line 5",
            "syntax error, unexpected character 0x01 on line 6",
            "Invalid body indentation level (expecting an indentation level of at least 2) on line 8",
            "Unterminated comment starting line 11 on line 11",
        ]
    );
    let last = recovered.tree.root().nodes().next_back().unwrap();
    assert_eq!((last.child(Field::Expr).span(), last.line()), (Some(Span::new(89, 93)), 10));
}

#[test]
fn data_behind_halt_compiler_is_not_code() {
    assert_eq!(repairs("<?php f()\necho 1; __halt_compiler(); } ) \0"), ["insert `;`"]);
}

#[test]
fn what_reads_a_tree_takes_a_repaired_one() {
    for (source, options) in mixes_of_tokens(4) {
        let arena = Arena::new();
        let tree = phast::parse_tolerant(&arena, source.as_bytes(), &options).tree;
        let names = phast::names::Names::new(&tree);
        assert!(names.iter().all(|(node, _)| node.kind() != Kind::Missing), "{source}");
        assert!(phast::flow::Script::new(&tree).is_ok(), "{source}");
        for version in phast::AstVersion::ALL {
            let (view, mut json) = (phast::compat::View::new(options.release, *version), Vec::new());
            phast::dump::write(tree.root(), &view, Format::Json, &mut json).unwrap();
            assert!(serde_json::from_slice::<serde_json::Value>(&json).is_ok(), "{source}");
        }
    }
}

#[test]
fn any_mix_of_tokens_is_recovered_from() {
    mixes_of_tokens(3).for_each(|(source, options)| invariants::tolerant(source.as_bytes(), &options));
}

fn mixes_of_tokens(seed: u64) -> impl Iterator<Item = (String, Options)> {
    let pieces: Vec<&str> = "; ; ) ( ] [ } { , $a $a f 1 -> :: = => ? : . ' \" ` \"$a \"{$a \"$a[ ${ <<<X\n \nX \n \n\t ?> <?php <?= /* // #[ if else \
        while do for foreach as switch case try catch function fn class use const public static new echo return match enum \
        endif namespace \\ & ... list __halt_compiler(); __halt_compiler \n\tpublic \n\tfunction \n} \r\n */ \n<<<<<<<\n \n=======\n \n>>>>>>>\n retrun 089 \0 yield declare get"
        .split(' ')
        .collect();
    let mut random = fastrand::Rng::with_seed(seed);
    (0..5000).map(move |_| {
        let mut source = String::from("<?php ");
        for _ in 0..random.usize(1..30) {
            source += pieces[random.usize(..pieces.len())];
            source += if random.bool() { " " } else { "" };
        }
        (source, Options::default().release(Release::ALL[random.usize(..Release::ALL.len())]))
    })
}
