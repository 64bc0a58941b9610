//! Reads the `.l` for all releases at once, and has lrlex check it.
//!
//! lrlex has no definitions, quoted text or actions, so those are worked out first.

use cfgrammar::Spanned;
use indexmap::IndexMap;
use lrlex::{DefaultLexerTypes, LRNonStreamingLexerDef, LexerDef, StartStateOperation};
use regex_automata::meta::Regex;
use regex_automata::util::syntax;

use super::grammar::first_word;
use super::release::Release;
use super::tokens::Tokens;
use super::{Mistake, SCANNER_FILE, line_at, marks};

pub struct Lexicon {
    /// The first is `INITIAL`.
    pub start_states: Vec<String>,
    /// In order of priority.
    pub rules: Vec<Rule>,
    /// For each release, its definitions as regexes.
    definitions: Vec<IndexMap<String, String>>,
}

pub struct Rule {
    pub line: usize,
    /// One bit for each release that has the rule.
    pub releases: u16,
    pub start_states: Vec<usize>,
    pub regex: String,
    pub state_change: Option<(usize, StartStateOperation)>,
    /// A Rust expression that gives the token.
    pub action: String,
}

impl Rule {
    /// The token, if giving it is all that the rule does.
    pub fn bare_token(&self) -> Option<&str> {
        (self.state_change.is_none() && !self.action.starts_with('{')).then_some(&self.action)
    }
}

/// A rule with its definitions put in.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Expanded {
    line: usize,
    /// The start states and the regex, as lrlex wants them.
    pattern: String,
    state_change: String,
    action: String,
}

impl Lexicon {
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let (mut declarations, mut rules) = (IndexMap::new(), IndexMap::new());
        let expand = |&release| expand_release(text, release, &mut declarations, &mut rules);
        let definitions = Release::ALL.iter().map(expand).collect::<Result<_, _>>()?;
        rules.sort_keys();

        let mut lines: Vec<(usize, String)> = declarations.into_iter().collect();
        lines.push((lines.last().map_or(1, |last| last.0), "%%".into()));
        for (index, Expanded { line, pattern, state_change, .. }) in rules.keys().enumerate() {
            lines.push((*line, format!("{pattern} {state_change}'rule{index}'")));
        }
        let plain: String = lines.iter().map(|(_, line)| format!("{line}\n")).collect();
        let lexer = LRNonStreamingLexerDef::<DefaultLexerTypes<u16>>::from_str(&plain).map_err(|errors| {
            let offset = errors[0].spans().last().map_or(0, |span| span.start());
            let line = lines.get(line_at(&plain, offset) - 1).map_or(1, |line| line.0);
            Mistake::new(SCANNER_FILE, line, &errors[0])
        })?;

        let rules = lexer.iter_rules().zip(rules).map(|(rule, (expanded, releases))| Rule {
            line: expanded.line,
            releases,
            start_states: rule.start_states().to_vec(),
            regex: rule.re_str().into(),
            state_change: rule.target_state(),
            action: expanded.action,
        });
        let start_states = lexer.iter_start_states().map(|state| state.name().into()).collect();
        Ok(Self { start_states, rules: rules.collect(), definitions })
    }

    /// For each byte, the releases on which it matches the definition `name`.
    pub fn byte_class(&self, name: &str) -> Result<[u16; 256], Mistake> {
        let mistake =
            |cause: &dyn std::fmt::Display| Mistake::new(SCANNER_FILE, 1, format!("{name}: {cause}"));
        let mut class = [0; 256];
        for (release, definitions) in Release::ALL.iter().zip(&self.definitions) {
            let regex = definitions.get(name).ok_or_else(|| mistake(&"the actions need this definition"))?;
            let syntax = syntax::Config::new().unicode(false).utf8(false).case_insensitive(true);
            let regex = Regex::builder().syntax(syntax).build(regex).map_err(|error| mistake(&error))?;
            for byte in (0..=u8::MAX).filter(|&byte| regex.is_match(&[byte])) {
                class[usize::from(byte)] |= release.bit();
            }
        }
        Ok(class)
    }

    /// A rule may give only tokens that the `.y` declares for its releases.
    pub fn check_tokens(&self, tokens: &Tokens) -> Result<(), Mistake> {
        for rule in &self.rules {
            let words = rule.action.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            for token in words.filter(|word| word.starts_with("T_") || *word == rule.action) {
                let lacking = rule.releases & !tokens.releases_of(token);
                if let Some(release) = Release::ALL.iter().find(|release| release.bit() & lacking != 0) {
                    let cause = format!("the grammar declares no token {token} on PHP {release}");
                    return Err(Mistake::new(SCANNER_FILE, rule.line, cause));
                }
            }
        }
        Ok(())
    }
}

/// Gives the release's definitions.
fn expand_release(
    text: &str,
    release: Release,
    declarations: &mut IndexMap<usize, String>,
    rules: &mut IndexMap<Expanded, u16>,
) -> Result<IndexMap<String, String>, Mistake> {
    let mut definitions = IndexMap::new();
    let mut is_in_rules = false;
    for (index, text) in marks::lines_for(SCANNER_FILE, text, release)?.into_iter().enumerate() {
        let line = index + 1;
        let mistake = |cause| Mistake::new(SCANNER_FILE, line, cause);
        match text {
            "" => {}
            "%%" => is_in_rules = true,
            _ if is_in_rules => {
                *rules.entry(expand_rule(line, text, &definitions).map_err(mistake)?).or_default() |=
                    release.bit();
            }
            _ if text.starts_with('%') => drop(declarations.insert(line, text.to_owned())),
            _ => {
                let (name, pattern) = first_word(text);
                let (regex, _) = expand_pattern(pattern, &definitions).map_err(mistake)?;
                definitions.insert(name.to_owned(), regex);
            }
        }
    }
    Ok(definitions)
}

fn expand_rule(line: usize, text: &str, definitions: &IndexMap<String, String>) -> Result<Expanded, String> {
    let states_end =
        text.find('>').filter(|_| text.starts_with('<')).ok_or("a rule starts with its <STATES>")?;
    let (states, rest) = text.split_at(states_end + 1);
    let (regex, rest) = expand_pattern(rest, definitions)?;
    let (state_change, action) = if rest.starts_with('<') { first_word(rest) } else { ("", rest) };
    if action.is_empty() {
        return Err("the rule has neither a token nor an action".into());
    }
    // lrlex wants a state's name even to pop.
    let state_change = if state_change == "<->" { "<-INITIAL>" } else { state_change };
    Ok(Expanded {
        line,
        pattern: format!("{states}{regex}"),
        state_change: state_change.into(),
        action: action.into(),
    })
}

/// Turns re2c's notation into a regex. Also gives what follows the pattern.
fn expand_pattern<'t>(
    text: &'t str,
    definitions: &IndexMap<String, String>,
) -> Result<(String, &'t str), String> {
    let mut regex = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next().filter(|first| !first.is_whitespace()) {
        rest = &rest[first.len_utf8()..];
        let mut up_to = |closer: char| {
            let mut is_escaped = false;
            let end = rest.find(|c| {
                let was_escaped = std::mem::replace(&mut is_escaped, false);
                is_escaped = c == '\\' && !was_escaped;
                c == closer && !was_escaped
            });
            let (inside, after) = rest.split_at(end.ok_or(format!("`{first}` is not closed"))?);
            rest = &after[1..];
            Ok::<_, String>(inside)
        };
        regex += &match first {
            '"' => {
                // `\n`, `\r`, `\t` and `\\` mean the same in a regex.
                format!("(?:{})", regex_syntax::escape(up_to('"')?).replace(r"\\", r"\"))
            }
            '[' => format!("[{}]", up_to(']')?),
            '{' => {
                let name = up_to('}')?;
                format!("(?:{})", definitions.get(name).ok_or(format!("`{{{name}}}` is not defined"))?)
            }
            other => other.to_string(),
        };
    }
    Ok((regex, rest.trim_start()))
}
