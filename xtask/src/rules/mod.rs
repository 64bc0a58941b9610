//! Runs refactoring rules over real code, each alone and all together, and checks what the rewriter makes of them.

mod declarations;
mod expressions;
mod statements;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use phast::names::Names;
use phast::{Arena, Builder, Child, Node, Options, Release, Rewrite, Span, Step, TokenKind, Tree};
use walkdir::WalkDir;

/// Apply refactoring rules to each file, alone and all together
#[derive(clap::Args)]
pub struct Args {
    /// Where the results go, in a folder for each rule
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Only this rule, or `all` for all together
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Files and folders. What `php -l` refuses is left out
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

/// What a rule works with.
pub struct Editor<'a, 't> {
    tree: &'t Tree<'a>,
    names: Names<'a>,
    build: Builder<'a>,
    rewrite: Rewrite<'a, 't>,
}

/// Edits a node if it applies, given its ancestors. It gives the code in which tokens may change.
type Rule = for<'a, 't> fn(&mut Editor<'a, 't>, Node<'a>, &[Node<'a>]) -> Option<Vec<Span>>;

/// None applies to its own result, so one that still does afterwards has lost an edit.
const RULES: &[(&str, Rule)] = &[
    ("short-arrays", expressions::short_arrays),
    ("short-lists", expressions::short_lists),
    ("strict-comparison", expressions::strict_comparison),
    ("str-contains", expressions::str_contains),
    ("null-coalescing", expressions::null_coalescing),
    ("compound-assignment", expressions::compound_assignment),
    ("rename-variable", expressions::rename_variable),
    ("wrap-output", expressions::wrap_output),
    ("add-argument", expressions::add_argument),
    ("return-type", declarations::return_type),
    ("public-copy", declarations::public_copy),
    ("doc-comment", declarations::doc_comment),
    ("nullable-type", declarations::nullable_type),
    ("promotion", declarations::promotion),
    ("rename-class", declarations::rename_class),
    ("add-method", declarations::add_method),
    ("early-return", statements::early_return),
    ("log-queries", statements::log_queries),
    ("remove-debugging", statements::remove_debugging),
    ("sort-imports", statements::sort_imports),
];

fn span_of<'a>(child: impl Into<Child<'a>>) -> Span {
    child.into().span().unwrap_or_default()
}

/// Gives the rewrite, how often the rules applied, and where.
fn apply<'a, 't>(
    arena: &'a Arena,
    tree: &'t Tree<'a>,
    rules: &[(&str, Rule)],
) -> (Rewrite<'a, 't>, usize, Vec<Span>) {
    let mut editor = Editor {
        tree,
        names: Names::new(tree),
        build: Builder::new(arena),
        rewrite: Rewrite::new(arena, tree),
    };
    let (mut count, mut spans) = (0, Vec::new());
    _ = tree.root().walk(&mut |node: Node<'a>, ancestors: &[Node<'a>]| {
        for found in rules.iter().filter_map(|(_, rule)| rule(&mut editor, node, ancestors)) {
            count += 1;
            spans.extend(found);
        }
        Step::Continue
    });
    (editor.rewrite, count, spans)
}

/// The result, if the rules apply at all, and how often they do.
fn rewritten(arena: &Arena, tree: &Tree<'_>, rules: &[(&str, Rule)]) -> Result<Option<(Vec<u8>, usize)>> {
    let (rewrite, count, spans) = apply(arena, tree, rules);
    if count == 0 {
        return Ok(None);
    }
    let (source, options, edits, result) =
        (tree.source(), tree.options(), rewrite.edits()?, rewrite.print()?);
    let is_free = |kind: TokenKind| {
        [TokenKind::T_WHITESPACE, TokenKind::T_COMMENT, TokenKind::T_DOC_COMMENT, TokenKind::T_OPEN_TAG]
            .contains(&kind)
            || matches!(kind.character(), Some(',' | ';'))
    };
    for token in phast::tokens(source, &options)?.filter(|token| !is_free(token.kind)) {
        let edit = edits.get(edits.partition_point(|edit| edit.span.end <= token.span.start));
        if edit.is_some_and(|edit| edit.span.start < token.span.end)
            && !spans.iter().any(|it| it.contains(token.span))
        {
            bail!("a token on line {} changed, outside the edits", token.line);
        }
    }
    if let [("short-arrays", _)] = rules {
        let is_bracket = |edit: &phast::TextEdit| {
            let removed = source[edit.span.range()].to_ascii_lowercase();
            edit.text.iter().all(|it| b"[]".contains(it)) && removed.iter().all(|it| b"array ()".contains(it))
        };
        ensure!(edits.iter().all(is_bracket), "more than brackets changed");
    }
    let report = phast::check(arena, &result, b"result", &options);
    if let Some(found) = report.errors.first() {
        bail!("the result does not compile: {}", found.error);
    }
    let again = phast::parse(arena, &result, &options)?;
    if let Some((name, _)) = rules.iter().find(|&rule| apply(arena, &again, &[*rule]).1 > 0) {
        bail!("{name} still applies");
    }
    Ok(Some((result, count)))
}

pub fn run(args: &Args) -> Result<()> {
    let sets = RULES.iter().map(|rule| (rule.0, std::slice::from_ref(rule))).chain([("all", RULES)]);
    let sets = Vec::from_iter(sets.filter(|(name, _)| args.only.as_deref().is_none_or(|only| only == *name)));
    let (options, mut arena) = (Options::default().release(Release::Php85), Arena::new());
    let (mut totals, mut failed) = (BTreeMap::<&str, [usize; 2]>::new(), 0);
    let files = args
        .paths
        .iter()
        .flat_map(|path| WalkDir::new(path).sort_by_file_name())
        .filter(|it| it.as_ref().is_ok_and(|it| it.path().is_file()));
    for (number, entry) in files.enumerate() {
        let path = entry?.into_path();
        let source = fs::read(&path)?;
        arena.reset();
        let Ok(tree) = phast::parse(&arena, &source, &options) else { continue };
        if !phast::check(&arena, &source, b"source", &options).errors.is_empty() {
            continue;
        }
        for &(name, rules) in &sets {
            match rewritten(&arena, &tree, rules) {
                Ok(None) => {}
                Ok(Some((result, count))) => {
                    let total = totals.entry(name).or_default();
                    *total = [total[0] + 1, total[1] + count];
                    args.out
                        .as_deref()
                        .map_or(Ok(()), |out| save(&out.join(name), number, &path, &result))?;
                }
                Err(error) => {
                    failed += 1;
                    println!("{}: {name}: {error}", path.display());
                }
            }
        }
    }
    totals.iter().for_each(|(name, [files, count])| println!("{name}: {count} times in {files} files"));
    ensure!(failed == 0 && totals.len() == sets.len(), "{failed} rewrites failed, or a rule never applied");
    Ok(())
}

fn save(folder: &Path, number: usize, original: &Path, result: &[u8]) -> Result<()> {
    fs::create_dir_all(folder)?;
    Ok(fs::write(
        folder.join(format!("{number}-{}", original.file_name().unwrap_or_default().display())),
        result,
    )?)
}
