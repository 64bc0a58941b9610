use phast::{Arena, Options, Pattern, Release};

fn pattern(code: &str) -> Pattern {
    Pattern::new(code, &Options::default()).expect(code)
}

fn found(pattern: &Pattern, code: &str) -> Vec<String> {
    let (arena, source) = (Arena::new(), format!("<?php {code}"));
    let matches =
        pattern.find(&phast::parse(&arena, source.as_bytes(), &Options::default()).expect(code)).unwrap();
    assert!(matches.is_empty() || pattern.may_match(source.as_bytes()), "{code}");
    matches.iter().map(|it| source[it.span.range()].to_owned()).collect()
}

/// In each code, ‹ › pick out the matches.
fn assert_finds(cases: &[(&str, &str)]) {
    for (code, marked) in cases {
        assert_marked(&pattern(code), marked);
    }
}

fn assert_marked(pattern: &Pattern, marked: &str) {
    let (mut code, mut open, mut spans) = (String::new(), Vec::new(), Vec::new());
    for character in marked.chars() {
        match character {
            '‹' => (open.push(spans.len()), spans.push(code.len()..0)).1,
            '›' => spans[open.pop().unwrap()].end = code.len(),
            _ => code.push(character),
        }
    }
    assert_eq!(found(pattern, &code), Vec::from_iter(spans.into_iter().map(|span| &code[span])), "{marked}");
}

#[test]
fn spelling_does_not_matter() {
    assert_finds(&[
        ("f('a', [1])", "‹F( /* c */ \"\\x61\", (array(0x1,)) )›; f('A', [1]); f('a', [1.0]);"),
        ("$a->run() && A::b(TRUE)", "‹$a->RUN() and a::B(true)›; $A->run() && A::b(true);"),
        ("$a->p + B::C + D", "‹$a->p + b::C + \\D›; $a->P + B::C + D; $a->p + B::c + D; $a->p + B::C + d;"),
        ("exit", "‹die›; ‹exit()›; exit(1);"),
        ("if ($A) f();", "‹if (1): f(); endif;› ‹if (2) { f(); }› if (3) f(); else;"),
        ("list($A) = $_", "‹[$a] = f()›; ‹LIST($b) = 1›;"),
        ("'a'", "f(‹'a'›, \"a$b\", $a, $b->a);"),
    ]);
}

#[test]
fn names_go_through_namespaces_and_imports() {
    assert_finds(&[
        (
            "strpos($_)",
            r"namespace A; use function strpos as at; ‹strpos(1)›; ‹\strpos(2)›; ‹at(3)›; B\strpos(4);",
        ),
        (
            "strpos($_)",
            r"namespace A; use function B\strpos; strpos(1); namespace C; function strpos() {} strpos(2);",
        ),
        (r"new Lib\Db", r"use Lib as L; use Lib\Db as D; ‹new L\Db›; ‹new d()›; new Db;"),
        ("new Exception", r"namespace A; new Exception; ‹new \Exception›;"),
        (r"App\f()", r"namespace App; ‹f()›; \f();"),
        ("$A instanceof $B && new $B", r"use X\Y; ‹$a instanceof Y && new \X\y›; $a instanceof Y && new Z;"),
    ]);
}

#[test]
fn a_capture_takes_one_node_or_name() {
    assert_finds(&[
        ("f($A)", "‹f(‹f(1)›)›; f(...$a); f(n: 1); f(...); f(); f(1, 2);"),
        ("return $A;", "‹return 1;› return;"),
        ("$A == $A", "‹$a[ 'k' ] == $a[\"k\"]›; $a == $b;"),
        ("$_ == $_", "‹$a == $b›;"),
        ("$O->$M()", "‹$a->b()›; ‹$a->$b()›; $a->b;"),
        ("$F($_GET)", "‹f($_GET)›; ‹$f($_GET)›; f($_POST);"),
        ("f(${'A'})", "‹f($A)›; f($B);"),
        (
            "function ($P) { return $P; }",
            "‹function (int $a = 1) { return $a; }›; function ($a) { return $b; };",
        ),
        (
            "function $NAME($TYPE $P): $TYPE {}",
            "‹function f(int $a): int {}› class A { ‹function g(B $a): b {}› function h(B $a): C {} }",
        ),
        ("class $A extends $B { ...$_ }", "‹class A extends B { const C = 1; }› class D {}"),
        (
            "try { $_; } catch ($TYPE $_) {}",
            "‹try { f(); } catch (A $e) {}› try { f(); g(); } catch (A $e) {}",
        ),
        ("f($A);", "‹f(1);› g(f(2));"),
    ]);
}

#[test]
fn a_list_capture_takes_any_number() {
    assert_finds(&[
        ("f(...$A, 1, ...$B)", "‹f(1)›; ‹f(...$a, 1, n: 2)›; f(2);"),
        ("[...$A, ...$A]", "‹[1, 2, 1, 2]›; ‹[]›; [1, 2, 1];"),
        ("f(...$_, $X, ...$_) + $X", "‹f(1, 2, 3) + 3›; f(1, 2) + 3;"),
        ("open(); ...$BETWEEN close();", "‹open(); a(); b(); close();› close(); open();"),
        ("$T = $_; return $T;", "‹$a = 1; return $a;› $a = 1; return $b;"),
        ("fn (...$P) => 1", "‹fn ($a, &$b) => 1›; ‹fn () => 1›;"),
    ]);
}

#[test]
fn conditions_and_surroundings_limit_a_match() {
    for (condition, marked) in [
        ("A is literal", "‹f(-1)›; ‹f('a')›; ‹f(NULL)›; f(\"$a\"); f(B);"),
        ("$A is not constant", "f([B::C => 1 + D]); ‹f([$a])›; ‹f(g())›;"),
        ("A is call", "‹f(g())›; f($a->g());"),
        ("A is writable", "‹f($a[1])›; f(1);"),
        (r"A matches ^\$_(GET|POST)", "‹f($_GET['a'])›; f($a);"),
        ("A does not match a", "f($a); ‹f($b)›;"),
    ] {
        assert_marked(&pattern("f($A)").limited(condition).unwrap(), marked);
    }
    let in_loop = || pattern("while ($_) { ...$_ }");
    assert_marked(&pattern("f()").inside(in_loop()), "f(); while (1) { while (2); if ($a) ‹f()›; } f();");
    assert_marked(&pattern("f()").not_inside(in_loop()), "‹f()›; while (1) f();");
    assert_marked(&pattern("f(...$_)").inside(pattern("f(...$_)")), "f(‹f()›);");
}

#[test]
fn a_bad_pattern_is_an_error_with_its_place() {
    for (code, message, marked) in [
        ("f($A", "syntax error, unexpected end", ""),
        ("f($A $b)", "syntax error, unexpected variable \"$b\", expecting \")\"", "$b"),
        ("public function $F( {}", "syntax error, unexpected token \"{\", expecting variable", "{"),
        ("f($A, ...$A)", "a capture cannot stand both for one node and for a list", "...$A"),
        (" /* */ ", "the pattern is empty", ""),
    ] {
        let error = Pattern::new(code, &Options::default()).unwrap_err();
        assert_eq!((&*error.message, &code[error.span.range()]), (message, marked));
    }
    for condition in ["B is literal", "A is funny", "A matches (", "A", "A equals 1"] {
        assert!(pattern("f($A)").limited(condition).is_err(), "{condition}");
    }
}

#[test]
fn a_source_without_a_needed_word_is_ruled_out() {
    assert!(!pattern(r"$db->query(Lib\quote($A))").may_match(b"<?php $db->query(escape($a));"));
    assert!(!pattern("eval($A)").may_match(b"<?php f();"));
    assert!(pattern("die($A)").may_match(b"<?php exit(1);"));
}

#[test]
fn patterns_work_on_each_release_and_from_any_thread() {
    for &release in Release::ALL {
        let options = Options::default().release(release);
        let pattern = Pattern::new("f([...$A], function (...$P) { ...$B })", &options).unwrap();
        let count = || {
            pattern
                .find(&phast::parse(&Arena::new(), b"<?php f(array(1), function () {});", &options).unwrap())
                .unwrap()
                .len()
        };
        assert_eq!(std::thread::scope(|scope| scope.spawn(count).join().unwrap()), 1, "{release}");
    }
}

/// A search that took more steps than the limit would be an error.
#[test]
fn many_list_captures_take_no_exponential_time() {
    let call = format!("f({});", "1, ".repeat(10_000));
    let distinct = String::from_iter((0..10).map(|number| format!("...$R{number}, $_, ")));
    for (arguments, count) in
        [(format!("{distinct} 2"), 0), (format!("{distinct} 1"), 1), ("...$_, ".repeat(10) + "2", 0)]
    {
        assert_eq!(found(&pattern(&format!("f({arguments})")), &call).len(), count);
    }
    assert_eq!(found(&pattern("a(); ...$A b(); ...$B c();"), &"a(); b();".repeat(5000)).len(), 0);
}

#[test]
#[ignore = "slow"]
fn one_list_capture_that_is_used_ten_times_takes_no_exponential_time() {
    let call = format!("f({});", "1, ".repeat(10_000));
    assert_eq!(found(&pattern(&format!("f({})", "...$REST, ".repeat(10))), &call).len(), 1);
    assert_eq!(found(&pattern(&format!("f({} 2)", "...$REST, ".repeat(10))), &call).len(), 0);
}

#[test]
fn any_code_is_a_pattern_that_finds_itself() {
    for entry in std::fs::read_dir("tests/cases")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|it| it.extension().unwrap() == "php")
    {
        for line in std::fs::read(entry).unwrap().split(|&byte| byte == b'\n') {
            crate::invariants::pattern(&[line, b"\0", line].concat(), &Options::default());
        }
    }
}
