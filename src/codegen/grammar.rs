//! Derives one release's grammar from the `.y`, and has cfgrammar read it.

use std::collections::HashSet;

use cfgrammar::yacc::{YaccGrammar, YaccKind, YaccOriginalActionKind};
use cfgrammar::{PIdx, Spanned, Symbol, TIdx};
use indexmap::IndexMap;

use super::release::Release;
use super::{GRAMMAR_FILE, Mistake, line_at, marks};

pub struct Grammar {
    pub release: Release,
    pub yacc: YaccGrammar<u16>,
    /// What cfgrammar read. It has the lines of the `.y`.
    text: String,
    /// Each `%token` with its name in error messages, in order.
    pub declared_tokens: IndexMap<String, Option<String>>,
    /// Whether Bison numbers a token where `%token` declares it, rather than where it is first named.
    orders_by_declaration: bool,
}

impl Grammar {
    pub fn derive(source: &str, release: Release) -> Result<Self, Mistake> {
        let mut dialect = Dialect::default();
        let mut text = String::new();
        for (index, line) in marks::lines_for(GRAMMAR_FILE, source, release)?.into_iter().enumerate() {
            text += &dialect.translate(line).map_err(|cause| Mistake::new(GRAMMAR_FILE, index + 1, cause))?;
            text.push('\n');
        }
        let kind = YaccKind::Original(YaccOriginalActionKind::NoAction);
        let yacc = YaccGrammar::new_with_storaget(kind, &text).map_err(|errors| {
            let offset = errors[0].spans().last().map_or(0, |span| span.start());
            Mistake::new(GRAMMAR_FILE, line_at(&text, offset), format!("{}, on PHP {release}", errors[0]))
        })?;
        let Dialect { declared_tokens, orders_by_declaration, .. } = dialect;
        let grammar = Self { release, yacc, text, declared_tokens, orders_by_declaration };
        grammar.check_all_rules_are_used()?;
        Ok(grammar)
    }

    pub fn line_of(&self, production: PIdx<u16>) -> usize {
        let span = self.yacc.action_span(production).unwrap_or_else(|| self.yacc.prod_span(production));
        line_at(&self.text, span.start())
    }

    pub fn mistake(&self, production: PIdx<u16>, cause: &str) -> Mistake {
        Mistake::new(GRAMMAR_FILE, self.line_of(production), format!("{cause}, on PHP {}", self.release))
    }

    /// The productions that the `.y` states, which leaves out the one that cfgrammar adds.
    pub fn productions(&self) -> impl Iterator<Item = PIdx<u16>> {
        self.yacc.iter_pidxs().filter(|&production| production != self.yacc.start_prod())
    }

    /// Whether reducing leaves the value on the stack as it is.
    pub fn is_unit(&self, production: PIdx<u16>) -> bool {
        self.yacc.prod(production).len() == 1 && self.yacc.action(production).is_none()
    }

    /// A character for a token of one character, `END` for the end of the file.
    pub fn token_name(&self, token: TIdx<u16>) -> &str {
        self.yacc.token_name(token).unwrap_or("END")
    }

    /// Sorts tokens as Bison does. The end of the file is named nowhere, and comes first.
    pub fn bison_rank(&self, token: TIdx<u16>) -> Option<usize> {
        let name = self.token_name(token);
        let spelling = if name.len() == 1 { format!("'{name}'") } else { name.to_owned() };
        let is_whole = |&at: &usize| self.text[at + spelling.len()..].starts_with(char::is_whitespace);
        let declaration =
            self.orders_by_declaration.then(|| self.text.find(&format!("%token {name}\n"))).flatten();
        declaration.or_else(|| self.text.match_indices(&spelling).map(|(at, _)| at).find(is_whole))
    }

    /// An unused rule is nearly always a forgotten mark.
    fn check_all_rules_are_used(&self) -> Result<(), Mistake> {
        let mut pending = vec![self.yacc.start_rule_idx()];
        let mut reached: HashSet<_> = pending.iter().copied().collect();
        while let Some(rule) = pending.pop() {
            for symbol in
                self.yacc.rule_to_prods(rule).iter().flat_map(|&production| self.yacc.prod(production))
            {
                if let Symbol::Rule(used) = *symbol {
                    pending.extend(reached.insert(used).then_some(used));
                }
            }
        }
        let Some(unused) = self.yacc.iter_rules().find(|rule| !reached.contains(rule)) else { return Ok(()) };
        let cause = format!("nothing uses `{}`", self.yacc.rule_name_str(unused));
        Err(self.mistake(self.yacc.rule_to_prods(unused)[0], &cause))
    }
}

/// Rewrites, line by line, what our `.y` has and cfgrammar lacks.
#[derive(Default)]
struct Dialect {
    declared_tokens: IndexMap<String, Option<String>>,
    orders_by_declaration: bool,
    spellings: IndexMap<String, String>,
    is_in_rules: bool,
    /// The name of a rule has been seen, but none of its productions.
    awaits_production: bool,
}

impl Dialect {
    fn translate(&mut self, line: &str) -> Result<String, String> {
        if self.is_in_rules {
            return self.rule_line(line);
        }
        self.is_in_rules = line == "%%";
        let (directive, rest) = first_word(line);
        let (name, value) = first_word(rest);
        match directive {
            "%precedence" => return Ok(format!("%nonassoc {rest}")),
            "%token" => {
                let alias = value.strip_prefix('"').and_then(|alias| alias.strip_suffix('"'));
                if name.is_empty() || (alias.is_none() && !value.is_empty()) {
                    return Err("`%token` takes one name, and its alias in double quotes".into());
                }
                if self.declared_tokens.insert(name.into(), alias.map(str::to_owned)).is_some() {
                    return Err(format!("{name} is declared twice"));
                }
                return Ok(format!("%token {name}"));
            }
            "%token-order" if ["declaration", "first-mention"].contains(&rest) => {
                self.orders_by_declaration = rest == "declaration";
            }
            "%token-order" => return Err("`%token-order` takes `declaration` or `first-mention`".into()),
            "%spell" if !value.is_empty() => drop(self.spellings.insert(name.into(), value.into())),
            _ => return Ok(line.into()),
        }
        Ok(String::new())
    }

    fn rule_line(&mut self, line: &str) -> Result<String, String> {
        let mut line = self.respelled(line);
        match line.trim_start().chars().next() {
            None => {}
            Some(_) if !line.starts_with(char::is_whitespace) => self.awaits_production = !line.contains(':'),
            Some(';') if self.awaits_production => {
                return Err("the marks leave this rule no production".into());
            }
            // A mark has taken the first production away.
            Some('|') if std::mem::take(&mut self.awaits_production) => line = line.replacen('|', ":", 1),
            Some(_) => self.awaits_production = false,
        }
        Ok(line)
    }

    fn respelled(&self, line: &str) -> String {
        let action_start = line.find(" { ").unwrap_or(line.len());
        let (symbols, action) = line.split_at(action_start);
        let words = symbols.split(' ').map(|word| self.spellings.get(word).map_or(word, String::as_str));
        words.collect::<Vec<_>>().join(" ") + action
    }
}

/// Splits at the first run of white space.
pub fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
