//! Writes the DFAs out as Rust.
//!
//! The first few bytes of a token are nested `match`es, so that backing up is just leaving a block.
//! The rare token that needs more goes on in one shared loop, `longest_match`.

use indexmap::{IndexMap, IndexSet};
use lrlex::StartStateOperation;

use super::dfa::Dfa;
use super::keywords::{self, SLOT_BITS, Words};
use super::lexicon::{Lexicon, Rule};
use super::release::Release;
use super::{Mistake, SCANNER_FILE, emit};

/// The token that the parser never sees.
const WHITESPACE: &str = "T_WHITESPACE";
const NESTED_DEPTH: usize = 3;
const ALL_RELEASES: u16 = (1 << Release::ALL.len()) - 1;

pub fn code(lexicon: &Lexicon) -> Result<String, Mistake> {
    let dfas: Vec<Dfa> =
        (0..lexicon.start_states.len()).map(|state| Dfa::new(lexicon, state)).collect::<Result<_, _>>()?;
    let blanks =
        dfas.iter().find_map(|dfa| blank_bytes(lexicon, dfa).transpose()).transpose()?.unwrap_or_default();
    let word_bytes = dfas.iter().find_map(Words::find).map(|words| words.later_bytes).unwrap_or_default();
    let (mut code, shared_states) = (String::new(), IndexSet::new());
    for (name, bytes) in [("blank_bytes", &blanks), ("word_bytes", &word_bytes)] {
        emit!(
            code,
            "#[inline(always)] pub(super) fn {name}<S: Simd, V: Bytes<S>>(block: V, splat: impl Fn(u8) -> V + Copy) -> V::Mask {{ {} }}",
            block_test(bytes)
        );
    }
    emit!(code, "pub(super) const LAST_BLANK: u8 = {};", blanks.last().unwrap_or(&0));
    for name in ["LABEL_START", "LABEL_PART"] {
        emit!(code, "pub(super) static {name}: [u16; 256] = {:?};", lexicon.byte_class(name)?);
    }
    let mut writer = Writer { lexicon, dfas: &dfas, code, shared_states, blanks, word_bytes };
    emit!(
        writer.code,
        "#[derive(Clone, Copy, PartialEq)] pub enum State {{ {} }}",
        lexicon.start_states.join(", ")
    );
    emit!(writer.code, "impl<'a, M: Mode<'a>> Scanner<'a, M> {{");
    writer.dispatch();
    for start_state in 0..dfas.len() {
        writer.start_state(start_state)?;
    }
    writer.actions();
    writer.longest_match();
    Ok(writer.code + "}\n")
}

struct Writer<'a> {
    lexicon: &'a Lexicon,
    dfas: &'a [Dfa],
    code: String,
    /// The states of `longest_match`: a start state, and a state of its DFA.
    shared_states: IndexSet<(usize, usize)>,
    /// The two classes of bytes whose ends the scanner finds with SIMD.
    blanks: Vec<u8>,
    word_bytes: Vec<u8>,
}

/// The bytes of white space, if the start state has the rule that gives [`WHITESPACE`]. They are skipped in bulk
/// before each token, so that rule must match any run of them and nothing else.
fn blank_bytes(lexicon: &Lexicon, dfa: &Dfa) -> Result<Option<Vec<u8>>, Mistake> {
    let is_whitespace = |rule: usize| lexicon.rules[rule].bare_token() == Some(WHITESPACE);
    let mut accepting = (0..).zip(&dfa.states).filter_map(|(index, state)| {
        Some((index, *state.matches.iter().find(|&&(rule, _)| is_whitespace(rule))?))
    });
    let Some((state, (rule, releases))) = accepting.next() else { return Ok(None) };
    let edges = dfa.edges(state);
    let is_plain_run = edges.len() == 1
        && edges.get(&state) == dfa.edges(dfa.start).get(&state)
        && dfa.next(state, b' ') == state;
    if !is_plain_run || releases != ALL_RELEASES || accepting.next().is_some() {
        let cause = format!("{WHITESPACE} must be any run of some bytes, on every release");
        return Err(Mistake::new(SCANNER_FILE, lexicon.rules[rule].line, cause));
    }
    Ok(Some(edges[&state].clone()))
}

impl Writer<'_> {
    fn dispatch(&mut self) {
        let signature = "(&mut self, state: State, at: usize) -> (TokenKind, usize)";
        emit!(self.code, "#[inline(always)] pub(super) fn scan_in{signature} {{ match state {{");
        for name in &self.lexicon.start_states {
            emit!(self.code, "State::{name} => self.scan_{name}(at),");
        }
        emit!(self.code, "}} }}");
    }

    /// A function that reads one token from `at`, and gives it with its end.
    fn start_state(&mut self, start_state: usize) -> Result<(), Mistake> {
        let (dfa, name) = (&self.dfas[start_state], &self.lexicon.start_states[start_state]);
        emit!(
            self.code,
            "#[inline(always)] pub(super) fn scan_{name}(&mut self, at: usize) -> (TokenKind, usize) {{"
        );
        if blank_bytes(self.lexicon, dfa)?.is_some_and(|bytes| bytes == self.blanks) {
            emit!(self.code, "let (at, first) = self.skip_whitespace(at);");
        } else {
            emit!(self.code, "let first = byte(self.source, at);");
        }
        emit!(self.code, "let (source, start) = (self.source, at);\nmatch first {{");
        let words = Words::find(dfa);
        let mut handled = Vec::new();
        if let Some(words) = &words {
            self.word(start_state, words);
            handled.clone_from(&words.first_bytes);
        }
        self.arms(start_state, dfa.start, &handled, 0);
        emit!(self.code, "}}\nunreachable!()\n}}");
        self.check_every_byte_matches(start_state)
    }

    fn check_every_byte_matches(&self, start_state: usize) -> Result<(), Mistake> {
        let dfa = &self.dfas[start_state];
        let rules = || self.lexicon.rules.iter().filter(|rule| rule.start_states.contains(&start_state));
        let releases = rules().fold(0, |all, rule| all | rule.releases);
        let covered =
            |byte| dfa.states[dfa.next(dfa.start, byte)].matches.iter().fold(0, |all, (_, on)| all | on);
        let Some(byte) = (0..=255).find(|&byte| covered(byte) != releases) else { return Ok(()) };
        let cause =
            format!("no rule of {} matches the byte {byte:#04x}", self.lexicon.start_states[start_state]);
        Err(Mistake::new(SCANNER_FILE, rules().next_back().map_or(1, |rule| rule.line), cause))
    }

    /// The arms of a `match` on the byte at `at`, apart from the `handled` bytes.
    fn arms(&mut self, start_state: usize, state: usize, handled: &[u8], depth: usize) {
        for (target, mut bytes) in self.dfas[start_state].edges(state) {
            bytes.retain(|byte| !handled.contains(byte));
            if bytes.is_empty() || target == state {
                continue;
            }
            emit!(self.code, "{} => {{ let at = at + 1;", pattern(&bytes));
            // Such as the white space that makes `/**` a doc comment.
            let ends_token = self.dfas[start_state].edges(target).keys().all(|&next| next == target);
            if depth < NESTED_DEPTH || ends_token {
                self.skip_loop(start_state, target, "let at");
                self.branches(start_state, target, &[], depth + 1);
                self.accept(start_state, target);
            } else {
                let shared = self.shared_states.insert_full((start_state, target)).0;
                emit!(
                    self.code,
                    "if let Some((rule, end)) = self.longest_match({shared}, at) {{ return self.act(rule, start, end); }}"
                );
            }
            emit!(self.code, "}}");
        }
        emit!(self.code, "_ => {{}}");
    }

    fn branches(&mut self, start_state: usize, state: usize, handled: &[u8], depth: usize) {
        emit!(self.code, "match byte(source, at) {{");
        self.arms(start_state, state, handled, depth);
        emit!(self.code, "}}");
    }

    fn accept(&mut self, start_state: usize, state: usize) {
        let mut remaining = ALL_RELEASES;
        for &(rule, releases) in &self.dfas[start_state].states[state].matches {
            remaining &= !releases;
            let condition =
                if remaining == 0 { "true".into() } else { format!("self.release_bit & {releases} != 0") };
            emit!(self.code, "if {condition} {{ return self.rule_{rule}(first, start, at); }}");
        }
    }

    /// Moves `at` past the bytes on which `state` loops.
    fn skip_loop(&mut self, start_state: usize, state: usize, assignee: &str) {
        let Some(bytes) = self.dfas[start_state].edges(state).swap_remove(&state) else { return };
        let stop = [(&self.word_bytes, "WordEnd"), (&self.blanks, "BlanksEnd")]
            .into_iter()
            .find(|(class, _)| **class == bytes);
        let end = match stop {
            Some((_, stop)) => format!("self.next_stop(Stop::{stop}, at)"),
            None => format!("skip(source, at, |byte| matches!(byte, {}))", pattern(&bytes)),
        };
        emit!(self.code, "{assignee} = {end};");
    }

    /// Reads a whole word, and only then asks whether it is a keyword.
    fn word(&mut self, start_state: usize, words: &Words) {
        let dfa = &self.dfas[start_state];
        // A keyword that does more than give a token goes on from its own state.
        let mut own_states = IndexSet::new();
        let multiplier = words.perfect_multiplier();
        let mut slots = vec![0; 1 << SLOT_BITS];
        let mut entries = vec!["(0, SKIPPED, 0)".to_owned()];
        for (word, state) in &words.keywords {
            let token = match dfa.states[*state].matches[..] {
                [(rule, ALL_RELEASES)] if words.continues_as_plain(dfa, *state) => {
                    self.lexicon.rules[rule].bare_token()
                }
                _ => None,
            };
            let own_state = if token.is_some() { 0 } else { 1 + own_states.insert_full(*state).0 };
            slots[keywords::slot(word, multiplier)] = entries.len();
            entries.push(format!(
                "({:#x}, {}, {own_state})",
                keywords::folded(word),
                token.unwrap_or("SKIPPED")
            ));
        }

        emit!(self.code, "{} => {{", pattern(&words.first_bytes));
        emit!(self.code, "static SLOTS: [u8; {}] = {slots:?};", slots.len());
        entries.resize(entries.len().next_power_of_two(), entries[0].clone());
        emit!(
            self.code,
            "static KEYWORDS: [(u128, TokenKind, u8); {}] = [{}];",
            entries.len(),
            entries.join(", ")
        );
        self.skip_loop(start_state, words.plain, "let at");
        emit!(self.code, "let word = folded_word(source, start, at);");
        emit!(self.code, "let hash = (word as u64 ^ (word >> 64) as u64).wrapping_mul({multiplier});");
        emit!(self.code, "let slot = usize::from(SLOTS[(hash >> {}) as usize]);", 64 - SLOT_BITS);
        emit!(self.code, "let (keyword, token, own_state) = KEYWORDS[slot % KEYWORDS.len()];");
        emit!(self.code, "if word == keyword && own_state != 0 {{ match own_state {{");
        for (index, state) in own_states.into_iter().enumerate() {
            emit!(self.code, "{} => {{", index + 1);
            self.branches(start_state, state, &words.later_bytes, NESTED_DEPTH);
            self.accept(start_state, state);
            emit!(self.code, "}}");
        }
        emit!(self.code, "_ => {{}} }} }}");
        self.branches(start_state, words.plain, &[], NESTED_DEPTH);
        emit!(
            self.code,
            "if word == keyword {{ self.begin_token(start); self.cursor = at; return (token, at); }}"
        );
        self.accept(start_state, words.plain);
        emit!(self.code, "}}");
    }

    /// Each action stands on one line with its origin, so that rustc's errors show where to look.
    fn actions(&mut self) {
        for (index, Rule { line, state_change, action, .. }) in self.lexicon.rules.iter().enumerate() {
            let action = if action == WHITESPACE { "s.whitespace()" } else { action };
            let change = state_change.as_ref().map_or(String::new(), |(state, operation)| {
                let name = &self.lexicon.start_states[*state];
                match operation {
                    StartStateOperation::ReplaceStack => format!("s.state = State::{name};"),
                    StartStateOperation::Push => format!("s.push_state(State::{name});"),
                    StartStateOperation::Pop => "s.pop_state();".into(),
                }
            });
            emit!(
                self.code,
                "#[inline(always)] fn rule_{index}(&mut self, first: u8, start: usize, end: usize) -> (TokenKind, usize) {{"
            );
            emit!(
                self.code,
                "let s = self; s.begin_token(start); s.cursor = end; {change}\nlet token = {action}; // {SCANNER_FILE}:{line}\n(token, s.cursor) }}"
            );
        }
        emit!(
            self.code,
            "#[inline(never)] fn act(&mut self, rule: u16, start: usize, end: usize) -> (TokenKind, usize) {{ let first = byte(self.source, start); match rule {{"
        );
        for rule in 0..self.lexicon.rules.len() {
            emit!(self.code, "{rule} => self.rule_{rule}(first, start, end),");
        }
        emit!(self.code, "_ => unreachable!(),\n}} }}");
    }

    fn longest_match(&mut self) {
        emit!(
            self.code,
            "#[inline(never)] fn longest_match(&self, mut state: u16, mut at: usize) -> Option<(u16, usize)> {{"
        );
        emit!(self.code, "let (source, mut longest) = (self.source, None);");
        emit!(self.code, "while at <= source.len() + 1 {{ state = match state {{");
        let mut index = 0;
        while let Some(&(start_state, state)) = self.shared_states.get_index(index) {
            emit!(self.code, "{index} => {{");
            self.skip_loop(start_state, state, "at");
            for (rule, releases) in &self.dfas[start_state].states[state].matches {
                emit!(self.code, "if self.release_bit & {releases} != 0 {{ longest = Some(({rule}, at)); }}");
            }
            emit!(self.code, "match byte(source, at) {{");
            let edges: IndexMap<usize, Vec<u8>> = self.dfas[start_state].edges(state);
            for (target, bytes) in edges.into_iter().filter(|(target, _)| *target != state) {
                emit!(
                    self.code,
                    "{} => {},",
                    pattern(&bytes),
                    self.shared_states.insert_full((start_state, target)).0
                );
            }
            emit!(self.code, "_ => break,\n}} }}");
            index += 1;
        }
        emit!(self.code, "_ => break,\n}}; at += 1; }}\nlongest\n}}");
    }
}

/// rustc tests ranges one by one, but makes a jump table of single values. So only a run that is longer than
/// the alphabet is a range: listing those too takes LLVM minutes.
fn pattern(bytes: &[u8]) -> String {
    let run = |run: &[u8]| match run {
        [first, .., last] if run.len() > 26 => vec![format!("{first}..={last}")],
        _ => run.iter().map(u8::to_string).collect(),
    };
    runs(bytes).flat_map(run).collect::<Vec<_>>().join("|")
}

fn runs(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.chunk_by(|&byte, &next| next - byte == 1)
}

/// An expression that picks out those of `block`'s bytes that are among `bytes`.
fn block_test(bytes: &[u8]) -> String {
    let mut bytes = bytes.to_vec();
    let mut tests = Vec::new();
    if (0..=255).filter(u8::is_ascii_alphabetic).all(|letter| bytes.contains(&letter)) {
        bytes.retain(|byte| !byte.is_ascii_alphabetic());
        tests.push("between(block | splat(0x20), b'a', b'z', splat)".to_owned());
    }
    tests
        .extend(runs(&bytes).map(|run| format!("between(block, {}, {}, splat)", run[0], run[run.len() - 1])));
    if tests.is_empty() { "block.simd_lt(0)".into() } else { tests.join(" | ") }
}
