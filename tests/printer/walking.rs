use std::ops::ControlFlow;

use phast::{Arena, CommentKind, Kind, Node, Placement, Release, Step, Visitor};

use crate::{parse, text};

struct Log(String, Kind, Step);

impl<'a> Visitor<'a> for Log {
    fn enter(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) -> Step {
        self.0 += &format!("{}{:?} ", ancestors.len(), node.kind());
        if node.kind() == self.1 { self.2 } else { Step::Continue }
    }

    fn leave(&mut self, _: Node<'a>, ancestors: &[Node<'a>]) -> Step {
        self.0 += &format!("/{} ", ancestors.len());
        Step::Continue
    }
}

#[test]
fn a_visitor_enters_leaves_skips_and_stops() {
    let arena = Arena::new();
    let tree = parse(&arena, "<?php echo $a; return;", Release::Php85);
    for (step, flow, expected) in [
        (Step::Continue, ControlFlow::Continue(()), "0StmtList 1Echo 2Var /2 /1 1Return /1 /0 "),
        (Step::Skip, ControlFlow::Continue(()), "0StmtList 1Echo /1 1Return /1 /0 "),
        (Step::Stop, ControlFlow::Break(()), "0StmtList 1Echo "),
    ] {
        let mut log = Log(String::new(), Kind::Echo, step);
        assert_eq!((tree.root().walk(&mut log), &*log.0), (flow, expected));
    }
}

#[test]
fn each_comment_has_its_node() {
    use CommentKind::*;
    use Placement::*;
    let source = "# text <?php /** a */ function f(/* b */ $x) { /* c */ }\r\n\
        g('// string', [$y, // d\r\n$z]); # e\r\n// f\r\nreturn; /* g */ ?>\n/* text */";
    for release in [Release::Php74, Release::Php85] {
        let arena = Arena::new();
        let comments = parse(&arena, source, release).comments();
        assert!(comments.iter().all(|it| source.as_bytes()[it.span.range()] == *it.text));
        let found: Vec<_> =
            comments.iter().map(|it| (text(it.text), it.kind, it.placement, it.node.kind())).collect();
        let expected = [
            ("/** a */", Doc, Before, Kind::FuncDecl),
            ("/* b */", Block, Before, Kind::Param),
            ("/* c */", Block, Inside, Kind::StmtList),
            ("// d", Line, After, Kind::ArrayElem),
            ("# e", Line, After, Kind::Call),
            ("// f", Line, Before, Kind::Return),
            ("/* g */", Block, After, Kind::Return),
        ];
        assert_eq!(found, expected.map(|(text, a, b, c)| (text.to_owned(), a, b, c)));
    }
}
