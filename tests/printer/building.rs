use phast::ast::{BinaryOp, ConditionalFlags, Modifiers, Syntax, VarFlags};
use phast::{Arena, Builder, Child, Options, Release, print_file, print_fragment};

use crate::{parse, text};

fn fragment(child: Child) -> String {
    text(print_fragment(child, &Options::default()).unwrap())
}

fn fault(child: Child) -> String {
    print_file(child, &Options::default()).unwrap_err().to_string()
}

#[test]
fn any_bytes_survive_in_any_string() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces: [&[u8]; 16] = [
        b"\\",
        b"'",
        b"\"",
        b"`",
        b"$",
        b"{",
        b"}",
        b"a",
        b"\n",
        b"\r",
        b"\0",
        b"\xff",
        "é".as_bytes(),
        b"TEXT",
        b"?>",
        b"u",
    ];
    for _ in 0..3000 {
        let arena = Arena::new();
        let build = Builder::new(&arena);
        let bytes: Vec<u8> =
            (0..rng.usize(1..60)).flat_map(|_| rng.choice(pieces).unwrap().to_vec()).collect();
        let string = build.string(&bytes);
        let old_style = build.node(Syntax::Var { flags: VarFlags::DOLLAR_CURLY, name: build.string("a") });
        let parts = |parts: &[_]| Syntax::EncapsList { items: build.items([parts, &[]].concat()) };
        for child in [
            string,
            build.node(Syntax::ShellExec { expr: string }),
            build.node(parts(&[string, old_style, string])),
            build.node(parts(&[string, build.variable("a"), build.string("")])),
        ] {
            let source = print_file(build.node(Syntax::Echo { expr: child }), &Options::default()).unwrap();
            let tree = phast::parse(&arena, &source, &Options::default()).unwrap();
            let first = tree.root().descendants().flat_map(|node| node.children()).find_map(Child::bytes);
            assert_eq!(first, Some(&bytes[..]), "{}", source.escape_ascii());
        }
    }
}

#[test]
fn numbers_survive() {
    let (arena, mut rng) = (Arena::new(), fastrand::Rng::with_seed(1));
    let build = Builder::new(&arena);
    for value in (0..3000).map(|_| f64::from_bits(rng.u64(..) >> 1)).chain([0.0, 1e21, f64::INFINITY]) {
        let source =
            print_file(build.node(Syntax::Echo { expr: build.float(value) }), &Options::default()).unwrap();
        let tree = phast::parse(&arena, &source, &Options::default()).unwrap();
        let read = tree.root().nodes().flat_map(|echo| echo.children()).next().unwrap().value();
        assert!(value.is_nan() || read == phast::Value::Float(value), "{value}");
    }
    let power = |left| build.node(Syntax::BinaryOp { flags: BinaryOp::Pow, left, right: build.int(-2) });
    assert_eq!(fragment(power(build.int(-1))), "(-1) ** -2");
    assert_eq!(fragment(power(build.int(i64::MIN))), "(-9223372036854775807 - 1) ** -2");
    assert_eq!(fragment(build.float(-0.0)), "-0.0");
    assert_eq!(fragment(build.float(f64::NAN)), "\\NAN");
}

#[test]
fn parsed_nodes_of_several_sources_can_be_joined() {
    let arena = Arena::new();
    let (first, second) = (
        parse(&arena, "<?php $a + 'x';", Release::Php85),
        parse(&arena, "<?php  $b ? 1 : 2;", Release::Php85),
    );
    let [left, cond] = [first, second].map(|tree| tree.root().children().next().unwrap());
    let build = Builder::new(&arena);
    let choice =
        build.node(Syntax::Conditional { flags: ConditionalFlags::empty(), cond, true_: left, false_: left });
    assert_eq!(fragment(choice), "($b ? 1 : 2) ? $a + 'x' : $a + 'x'");
}

#[test]
fn names_and_comments_cannot_become_code() {
    let arena = Arena::new();
    let build = Builder::new(&arena);
    assert_eq!(fragment(build.variable("a; evil()")), "${'a; evil()'}");
    assert_eq!(fragment(build.call("\\a(); evil", [])), "'a(); evil'()");
    for name in ["a(); evil", "eval", "include", "exit", "", "1", "a\\", "a b"] {
        let message = fault(build.call(name, [build.variable("a")]));
        assert!(message.starts_with("at .children.expr.children.name: expected a valid name"), "{message}");
    }
    let function = |name: &str, doc_comment: &str| {
        build.node(Syntax::FuncDecl {
            flags: Modifiers::empty(),
            name: build.string(name),
            doc_comment: build.string(doc_comment),
            params: build.node(Syntax::ParamList { items: build.items([]) }),
            stmts: build.node(Syntax::StmtList { items: build.items([]) }),
            return_type: Child::NULL,
            attributes: Child::NULL,
        })
    };
    assert_eq!(fragment(function("f", "/** a */")), "/** a */\nfunction f() {}");
    assert!(
        fault(function("f() {} function g", "/** a */"))
            .starts_with("at .children.name: expected an identifier")
    );
    for comment in ["/** a */ evil(); /** b */", "evil();", "/** a", "// a", "/**/"] {
        assert!(
            fault(function("f", comment))
                .starts_with("at .children.docComment: expected one whole doc comment")
        );
    }
}

#[test]
fn what_the_release_lacks_is_refused_at_its_node() {
    let arena = Arena::new();
    let tree = parse(&arena, "<?php f(); g(1, $a?->b);", Release::Php85);
    let error = print_file(tree.root(), &Options::default().release(Release::Php74)).unwrap_err();
    assert_eq!(error.path, ["1", "args", "1"]);
    assert!(error.cause.starts_with("PHP 7.4 would not accept this: syntax error"), "{error}");
}
