//! The goals for speed, and the worst that each has measured in this run.

use std::sync::Mutex;

#[derive(Clone, Copy, PartialEq)]
pub struct Target {
    what: &'static str,
    beside: &'static str,
    goal: Goal,
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    AtLeast(f64),
    AtMost(f64),
    /// At most so many. It is no ratio.
    Count(f64),
}

const fn at_least(ratio: f64, what: &'static str, beside: &'static str) -> Target {
    Target { what, beside, goal: Goal::AtLeast(ratio) }
}

const fn at_most(ratio: f64, what: &'static str, beside: &'static str) -> Target {
    Target { what, beside, goal: Goal::AtMost(ratio) }
}

const PEERS: &str = "the faster of php-rs-parser and mago-syntax";
pub const INSTRUCTIONS: Target =
    Target { what: "Instructions for a token", beside: "", goal: Goal::Count(160.0) };
pub const PARSE: Target = at_least(3.0, "`phast::parse`", PEERS);
pub const WALK: Target =
    at_least(2.5, "Parse, then a walk through the typed views", "the same, with their own visitors");
pub const ARENA: Target = at_most(4.0, "Arena bytes", "source bytes");
pub const TOKENS: [Target; 2] =
    [at_least(1.2, "Tokens", "php-lexer"), at_least(6.0, "Tokens", "`token_get_all`")];
pub const CHECK_FILE: Target = at_least(10.0, "`phast check`, one small file, whole process", "`php -l`");
pub const CHECK_PROJECT: [Target; 3] = [
    at_least(4.0, "`phast check`, a project, one thread", "one `php -l` of 8.5 over all its files"),
    at_least(1.8, "`phast check`, a project, two cores", "`--jobs 1`"),
    at_most(2.0, "Time of `phast check` for eight releases", "one"),
];
pub const LISTING: Target = at_least(1.0, "`phast tokens` as text", "its JSON");
pub const DUMPS: [Target; 3] = [
    at_least(5.0, "`dump` as text, one thread", "`ast_dump`"),
    at_least(5.0, "`dump` as JSON, one thread", "`json_encode`"),
    at_least(5.0, "`dump` as serialize, one thread", "`serialize`"),
];
pub const EXTENSION: Target = at_least(2.0, "The extension's `parse_code`", "php-ast");
pub const FFI: Target = at_least(0.6, "The FFI binding", "php-ast");
pub const PYTHON: [Target; 3] = [
    at_least(20.0, "Python: a parse", "tree-sitter-php"),
    at_least(8.0, "Python: a walk of every node", "tree-sitter-php"),
    at_least(20.0, "Python: finding the calls of a function", "tree-sitter-php"),
];
pub const EDITS: Target = at_most(6.0, "Time of a parse and a hundred edits", "the parse");
pub const FIND_WORD: Target = at_least(25.0, "`find` with a word to look for, one thread", "ast-grep");
pub const FIND: Target = at_least(12.0, "`find` without one", "ast-grep");
pub const REWRITE: Target = at_least(10.0, "`rewrite`, one thread", "ast-grep");
pub const TOLERANT: Target = at_most(5.0, "Time of a tolerant parse with one error", "a clean parse");
pub const KEYSTROKE: Target = at_most(10.0, "Time of the worst keystroke in 5,000 lines", "a clean parse");
pub const SSA: Target = at_most(4.5, "Time from source to SSA", "the parse");
pub const LONG_FUNCTION: Target =
    at_most(1.5, "Time to SSA for a statement among 100,000", "one among 10,000");
pub const TENFOLD: Target = at_most(11.0, "Time and memory for ten times the input, any command", "itself");

static MEASURED: Mutex<Vec<(Target, f64, String)>> = Mutex::new(Vec::new());

impl Target {
    /// Keeps a ratio for the summary, and gives it as a cell.
    pub fn measured(self, input: &str, ratio: f64) -> String {
        MEASURED.lock().unwrap().push((self, ratio, input.into()));
        format!("**{}**", self.shown(ratio))
    }

    fn shown(self, figure: f64) -> String {
        if let Goal::Count(_) = self.goal { format!("{figure:.0}") } else { format!("{figure:.2}x") }
    }
}

/// A ratio as a cell.
pub fn ratio(ratio: f64) -> String {
    format!("**{ratio:.2}x**")
}

pub fn print_summary() {
    println!(
        "\n### Targets\n\n| What | Beside | Target | Best | Worst | On | Holds on |\n|---|---|--:|--:|--:|---|--:|"
    );
    let measured = MEASURED.lock().unwrap();
    let is_first = |&(index, (target, ..)): &(usize, &(Target, f64, String))| {
        measured[..index].iter().all(|earlier| earlier.0 != *target)
    };
    for (_, (target @ Target { what, beside, goal }, ..)) in measured.iter().enumerate().filter(is_first) {
        let (goal, limit, sign) = match *goal {
            Goal::AtLeast(limit) => (format!("{limit}x"), limit, 1.0),
            Goal::AtMost(limit) => (format!("at most {limit}x"), limit, -1.0),
            Goal::Count(limit) => (format!("at most {limit}"), limit, -1.0),
        };
        let mut results: Vec<_> = measured.iter().filter(|result| result.0 == *target).collect();
        results.sort_by(|a, b| (a.1 * sign).total_cmp(&(b.1 * sign)));
        let holding = results.iter().filter(|result| result.1 * sign >= limit * sign).count();
        let ((_, worst, input), best) = (results[0], results[results.len() - 1].1);
        let (best, worst) = (target.shown(best), target.shown(*worst));
        println!(
            "| {what} | {beside} | {goal} | {best} | {worst} | {input} | {holding} of {} |",
            results.len()
        );
    }
}
