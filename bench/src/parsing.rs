//! The library beside the other parsers: one thread, files in memory, each with one arena that it reuses.

use std::hint::black_box;
use std::mem::discriminant;
use std::ops::ControlFlow;

use anyhow::Result;
use mago_span::HasSpan;
use mago_syntax::cst;
use mago_syntax::walker::MutWalker;
use phast::typed::Typed;
use phast::{Options, Release};
use php_ast::visitor::{self, Visitor};

use crate::corpus::Corpus;
use crate::race::{Contender, race, timed};
use crate::{inputs, scripts, table, targets};

pub fn parse(corpora: &[Corpus]) -> Result<()> {
    let (columns, mut chart) = (["phast", "php-rs-parser", "mago-syntax", "php-ast", "Lead"], String::new());
    table::heading("Parsing, MB/s", &columns);
    for corpus in corpora {
        let contenders = vec![
            phast(corpus, Release::default(), |tree| _ = black_box(tree)),
            php_rs(corpus, |program| _ = black_box(program)),
            mago(corpus, |program| _ = black_box(program)),
            scripts::php(corpus, &[], "parse")?,
        ];
        let times = table::race_row(corpus, targets::PARSE, contenders);
        if corpus.name == inputs::PROJECT {
            chart = table::chart(corpus, &columns, &times);
        }
    }
    println!("{chart}");
    Ok(())
}

pub fn walk(corpora: &[Corpus]) -> Result<()> {
    table::heading(
        "Parsing and a walk through the typed views, MB/s",
        &["phast", "php-rs-parser", "mago-syntax", "Lead"],
    );
    for corpus in corpora {
        let contenders = vec![
            phast(corpus, Release::default(), read_views),
            php_rs(corpus, |program| _ = Reader.visit_program(program)),
            mago(corpus, |program| Reader.walk_program(program, &mut ())),
        ];
        table::race_row(corpus, targets::WALK, contenders);
    }
    Ok(())
}

pub fn memory(corpora: &[Corpus]) -> Result<()> {
    table::heading("Arena bytes for each byte of source", &["phast", "php-rs-parser"]);
    for corpus in corpora {
        let (mut ours, mut theirs) = (0, 0);
        for text in corpus.texts() {
            let (mut arena, mut bump) = (phast::Arena::new(), bumpalo::Bump::new());
            phast::parse(&arena, text.as_bytes(), &Options::default())?;
            drop(php_rs_parser::parse_arena_with(&bump, text, &php_rs_options()));
            ours += arena.used_bytes();
            theirs += bump.iter_allocated_chunks().map(<[_]>::len).sum::<usize>();
        }
        let [ours, theirs] = [ours, theirs].map(|bytes| bytes as f64 / corpus.bytes() as f64);
        table::row(&corpus.name, [targets::ARENA.measured(&corpus.name, ours), format!("{theirs:.1}x")]);
    }
    Ok(())
}

pub fn releases(corpora: &[Corpus]) -> Result<()> {
    let names: Vec<String> = Release::ALL.iter().map(Release::to_string).collect();
    table::heading("Parsing on each release, MB/s", &names.iter().map(String::as_str).collect::<Vec<_>>());
    for corpus in corpora {
        let parses_on = |text: &str, &release: &Release| {
            phast::parse(&phast::Arena::new(), text.as_bytes(), &Options::default().release(release)).is_ok()
        };
        let corpus = corpus.only(|text| Release::ALL.iter().all(|release| parses_on(text, release)));
        if corpus.files.is_empty() {
            continue;
        }
        let times = race(
            Release::ALL.iter().map(|&release| phast(&corpus, release, |tree| _ = black_box(tree))).collect(),
        );
        table::row(&corpus.name, times.into_iter().map(|time| table::speed(&corpus, time)));
    }
    Ok(())
}

pub fn tokens(corpora: &[Corpus]) -> Result<()> {
    table::heading("Tokens, MB/s", &["phast", "php-lexer", "token_get_all", "Lead", "Lead"]);
    for corpus in corpora {
        let ours = || {
            for tokens in corpus.texts().flat_map(|text| phast::tokens(text.as_bytes(), &Options::default()))
            {
                tokens.for_each(|token| _ = black_box(token));
            }
        };
        let theirs = || {
            for mut lexer in corpus.texts().map(php_lexer::Lexer::new) {
                while black_box(lexer.next_token()).kind != php_lexer::TokenKind::Eof {}
            }
        };
        let times = race(vec![timed(ours), timed(theirs), scripts::php(corpus, &[], "tokens")?]);
        let leads = times[1..]
            .iter()
            .zip(targets::TOKENS)
            .map(|(time, target)| target.measured(&corpus.name, time / times[0]));
        table::row(&corpus.name, times.iter().map(|&time| table::speed(corpus, time)).chain(leads));
    }
    Ok(())
}

pub fn all_accept(text: &str) -> bool {
    let (arena, bump, local) = (phast::Arena::new(), bumpalo::Bump::new(), mago_allocator::LocalArena::new());
    phast::parse(&arena, text.as_bytes(), &Options::default()).is_ok()
        && php_rs_parser::parse_arena_with(&bump, text, &php_rs_options()).errors.is_empty()
        && mago_parse(&local, text).errors.is_empty()
}

/// Parses each file, and gives its tree to `then`.
pub fn phast<'a>(
    corpus: &'a Corpus,
    release: Release,
    mut then: impl FnMut(&phast::Tree<'_>) + 'a,
) -> Contender<'a> {
    let (mut arena, options) = (phast::Arena::new(), Options::default().release(release));
    timed(move || {
        for text in corpus.texts() {
            arena.reset();
            then(&phast::parse(&arena, text.as_bytes(), &options).expect("the corpus has only valid files"));
        }
    })
}

fn php_rs<'a>(corpus: &'a Corpus, then: impl Fn(&php_ast::Program<'_, '_>) + 'a) -> Contender<'a> {
    let (mut arena, options) = (bumpalo::Bump::new(), php_rs_options());
    timed(move || {
        for text in corpus.texts() {
            arena.reset();
            then(&php_rs_parser::parse_arena_with(&arena, text, &options).program);
        }
    })
}

fn php_rs_options() -> php_rs_parser::ParseOptions {
    php_rs_parser::ParseOptions::default().source_map(false)
}

fn mago<'a>(corpus: &'a Corpus, then: impl Fn(&cst::Program<'_>) + 'a) -> Contender<'a> {
    let mut arena = mago_allocator::LocalArena::new();
    timed(move || {
        for text in corpus.texts() {
            arena.reset();
            then(mago_parse(&arena, text));
        }
    })
}

/// With its fastest settings.
fn mago_parse<'a>(arena: &'a mago_allocator::LocalArena, text: &str) -> &'a cst::Program<'a> {
    let settings =
        mago_syntax::settings::ParserSettings { elide_detached_whitespace: true, ..Default::default() };
    let file = mago_database::file::FileId::zero();
    mago_syntax::parser::parse_file_content_with_settings(arena, file, text.as_bytes(), settings)
}

/// As the peers' visitors below, and also the line of every node and the name in each variable and name.
fn read_views(tree: &phast::Tree<'_>) {
    for node in tree.root().descendants() {
        let view = node.typed();
        black_box((discriminant(&view), node.span().start, node.line()));
        match view {
            Typed::Var(variable) => _ = black_box(variable.name().bytes()),
            Typed::Name(name) => _ = black_box(name.name()),
            _ => {}
        }
    }
}

/// The peers have no lines, so their own visitors read the kind and the offset of each statement and expression.
struct Reader;

impl<'arena, 'src> Visitor<'arena, 'src> for Reader {
    type Break = ();

    fn visit_stmt(&mut self, statement: &php_ast::Stmt<'arena, 'src>) -> ControlFlow<()> {
        black_box((discriminant(&statement.kind), statement.span.start));
        visitor::walk_stmt(self, statement)
    }

    fn visit_expr(&mut self, expression: &php_ast::Expr<'arena, 'src>) -> ControlFlow<()> {
        black_box((discriminant(&expression.kind), expression.span.start));
        visitor::walk_expr(self, expression)
    }
}

impl<'ast, 'arena> MutWalker<'ast, 'arena, ()> for Reader {
    fn walk_in_statement(&mut self, statement: &'ast cst::Statement<'arena>, _: &mut ()) {
        black_box((discriminant(statement), statement.start_position()));
    }

    fn walk_in_expression(&mut self, expression: &'ast cst::Expression<'arena>, _: &mut ()) {
        black_box((discriminant(expression), expression.start_position()));
    }
}
