//! What must hold for any bytes at all. The tests and the fuzz targets load this folder.
#![allow(dead_code, reason = "each of them uses a part")]

pub mod editing;
pub mod printing;
pub mod repairing;
mod sharing;

use std::io::sink;

use phast::compat::View;
use phast::dump::{self, Format};
use phast::flow::{self, Script};
use phast::names::Names;
use phast::{Arena, AstVersion, Child, ColumnUnit, Field, Lines, Options, Recovered, Release, Span, Tree};

/// There is a tree that fits the schema and can be shown, or an error within the source.
pub fn parse(source: &[u8], options: &Options) {
    match phast::parse(&Arena::new(), source, options) {
        Ok(tree) => {
            assert_eq!(Child::from(tree.root()).validate(), Ok(()), "{}", excerpt(source, options));
            can_be_shown(&tree);
        }
        Err(error) => assert!(source.get(error.span.range()).is_some(), "{error:?}"),
    }
}

/// The texts of the tokens add up to the source.
pub fn tokens(source: &[u8], options: &Options) {
    let mut end = 0;
    // Until 7.3 PHP leaves bad characters out.
    let follows = |start, end| start == end || (start > end && options.release <= Release::Php73);
    for token in phast::tokens(source, options).unwrap() {
        assert!(follows(token.span.range().start, end), "{token:?} in {}", excerpt(source, options));
        end = token.span.range().end;
    }
    assert!(follows(source.len(), end), "{}", excerpt(source, options));
}

/// The first error is that of a plain parse, the result is always the same, and all else takes the tree.
pub fn tolerant(source: &[u8], options: &Options) {
    let (arena, context) = (Arena::new(), excerpt(source, options));
    let Recovered { tree, errors, .. } = phast::parse_tolerant(&arena, source, options);
    let plain = phast::parse(&arena, source, options);
    assert_eq!(errors.first().map(|first| &first.error), plain.as_ref().err(), "{context}");
    assert!(errors.len() <= phast::MAX_ERRORS, "{context}");
    assert_eq!(phast::parse_tolerant(&arena, source, options).errors, errors, "{context}");
    let mut edits = errors.iter().flat_map(|error| &error.edits);
    assert!(edits.all(|edit| source.get(edit.span().range()).is_some()), "{context}");
    if let Some(text) = repairing::repaired(source, &errors).filter(|_| errors.len() < phast::MAX_ERRORS) {
        assert_eq!(phast::parse(&arena, &text, options).err(), None, "{context}");
    }
    can_be_shown(&tree);
    _ = (tree.comments(), tree.print(), Script::new(&tree), phast::check_tree(&arena, &tree, "a.php"));
}

/// Each fault that the check finds lies in the source, and the result is always the same.
pub fn check(source: &[u8], options: &Options) {
    let arena = Arena::new();
    let Ok(tree) = phast::parse(&arena, source, options) else { return };
    let report = phast::check_tree(&arena, &tree, "a.php");
    let mut spans =
        report.errors.iter().map(|found| found.error.span).chain(report.warnings.iter().map(|it| it.span));
    assert!(spans.all(|span| source.get(span.range()).is_some()), "{}", excerpt(source, options));
    assert!(report.errors.len() <= phast::MAX_ERRORS);
    assert_eq!(phast::check_tree(&arena, &tree, "a.php"), report, "{}", excerpt(source, options));
    assert_eq!(sharing::wrongly_passed(source), None, "{}", excerpt(source, options));
}

/// What parses prints as source with the same tree.
pub fn print(source: &[u8], options: &Options) {
    let arena = Arena::new();
    if let Ok(tree) = phast::parse(&arena, source, options) {
        assert_eq!(printing::check_all(&arena, &tree), Ok(()), "{}", excerpt(source, options));
    }
}

/// The last bytes seed random edits.
pub fn edit(source: &[u8], options: &Options) {
    let arena = Arena::new();
    let mut rng = fastrand::Rng::with_seed(
        source.iter().rev().take(8).fold(0, |seed, &byte| seed << 8 | u64::from(byte)),
    );
    let commented = editing::with_comments(source, options, &mut rng);
    for tree in [source, &commented].into_iter().flat_map(|source| phast::parse(&arena, source, options)) {
        if let Err(fault) = editing::check_edits(&arena, &tree, &mut rng, 4) {
            panic!("{fault}\n{}", excerpt(tree.source(), options));
        }
    }
}

/// A pattern, code and a replacement, with NULs between them. Nothing panics, and what is written parses.
pub fn pattern(input: &[u8], options: &Options) {
    let (arena, mut parts) = (Arena::new(), input.splitn(3, |&byte| byte == 0));
    let (text, code) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let pattern = match phast::Pattern::new(text, options) {
        Ok(pattern) => pattern,
        Err(error) => return assert!(text.get(error.span.range()).is_some()),
    };
    let source = [b"<?php ", code, b"\n;"].concat();
    let Recovered { tree, errors, .. } = phast::parse_tolerant(&arena, &source, options);
    let Ok(matches) = pattern.find(&tree) else { return };
    assert!(matches.iter().all(|found| source.get(found.span.range()).is_some()));
    let imports = tree
        .root()
        .nodes()
        .any(|it| matches!(it.kind(), phast::Kind::Use | phast::Kind::GroupUse | phast::Kind::Namespace));
    if text == code
        && errors.is_empty()
        && !imports
        && !text.windows(3).any(|it| it == b"...")
        && text.is_ascii()
    {
        assert!(!matches.is_empty() && pattern.may_match(&source), "{}", excerpt(text, options));
    }
    if let Ok(rule) = phast::pattern::Replacement::new(pattern, parts.next().unwrap_or(text)) {
        let mut rewrite = phast::Rewrite::new(&arena, &tree);
        if let (Ok(1..), Ok(result)) = (rule.apply(&mut rewrite), rewrite.print()) {
            assert!(result == source || phast::parse(&arena, &result, options).is_ok());
        }
    }
}

/// JSON is refused, or prints as source that parses.
pub fn json(text: &[u8], options: &Options) {
    let (arena, view) = (Arena::new(), view_for(text, options));
    for root in dump::json::read(&arena, text, &view).flatten() {
        if let Ok(source) = phast::print_file(root, options) {
            assert_eq!(phast::parse(&arena, &source, options).err(), None, "{}", excerpt(text, options));
        }
    }
}

/// Every graph passes the verifier, and can be analysed and written.
pub fn flow(source: &[u8], options: &Options) {
    let arena = Arena::new();
    let Ok(script) = phast::parse(&arena, source, options).and_then(|tree| Script::new(&tree)) else {
        return;
    };
    for function in script.functions() {
        function.verify().unwrap_or_else(|violation| panic!("{violation} in {}", excerpt(source, options)));
        _ = (function.loops(), function.cycles(), function.calls().count());
    }
    for format in [flow::Format::Text, flow::Format::Dot { file: b"a.php" }] {
        flow::write(script.functions(), format, &mut sink()).unwrap();
    }
    assert_is_json(|out| flow::write(script.functions(), flow::Format::Json, out));
}

/// The first child that is not inside its parent. A doc comment may stand outside.
pub fn stray_child(tree: &Tree<'_>) -> Option<String> {
    let is_sound = |span: Span| span.start <= span.end && span.end as usize <= tree.source().len();
    tree.root().descendants().find_map(|node| {
        let is_comment = |index: usize| node.kind().fields().get(index) == Some(&Field::DocComment);
        let mut spans = node.children().enumerate().filter_map(|(index, child)| Some((index, child.span()?)));
        let (index, span) = spans
            .find(|&(index, span)| !is_sound(span) || !(is_comment(index) || node.span().contains(span)))?;
        Some(format!("child {index} at {span:?} of {node:?}"))
    })
}

fn can_be_shown(tree: &Tree<'_>) {
    let (source, options) = (tree.source(), tree.options());
    assert_eq!(stray_child(tree), None, "{}", excerpt(source, &options));
    let (view, names, lines) =
        (view_for(source, &options), Names::new(tree), Lines::new(source, ColumnUnit::Utf16));
    let extras = dump::Extras::default().names(&names).spans(&lines);
    assert_is_json(|out| dump::write_with(tree.root(), &view, Format::Json, extras, out));
    let format = [Format::TextWithLines, Format::VarDump, Format::Serialize][source.len() % 3];
    dump::write(tree.root(), &view, format, &mut sink()).unwrap();
}

/// Each input tries one AST version.
fn view_for(input: &[u8], options: &Options) -> View {
    View::new(options.release, AstVersion::ALL[input.len() % AstVersion::ALL.len()])
}

fn assert_is_json(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) {
    let mut text = Vec::new();
    write(&mut text).unwrap();
    // A raw value is checked to any depth.
    serde_json::from_str::<&serde_json::value::RawValue>(str::from_utf8(&text).unwrap()).unwrap();
}

fn excerpt(input: &[u8], options: &Options) -> String {
    format!("PHP {}: {}", options.release, input[..input.len().min(600)].escape_ascii())
}
