//! Reads as much of Bison's and re2c's notation as PHP's two files use.

use anyhow::{Context, Result};

use super::facts::{self, MID_RULE};

pub fn grammar_facts(text: &str) -> Result<Vec<String>> {
    let mut sections = text.split("\n%%");
    let (declarations, rules) =
        sections.next().zip(sections.next()).context("upstream's grammar has no rules")?;
    let (mut all, mut levels) = (Vec::new(), Vec::new());
    for line in declarations.lines().filter(|line| line.starts_with('%')) {
        let words: Vec<&str> = words(line).into_iter().filter(|word| !word.starts_with('<')).collect();
        match words[..] {
            ["%token", name, ref rest @ ..] => {
                all.push(facts::token(name, rest.last().unwrap_or(&"").trim_matches('"')))
            }
            [kind @ ("%left" | "%right" | "%nonassoc" | "%precedence"), ref tokens @ ..] => {
                let kind = if kind == "%precedence" { "%nonassoc" } else { kind };
                levels.push((kind, tokens.iter().map(|&token| token.into()).collect()));
            }
            _ => {}
        }
    }
    all.extend(facts::precedence(levels));

    // The semicolon after a rule may be missing, so the next rule's colon is what ends it.
    let words: Vec<&str> = words(rules).into_iter().filter(|&word| word != ";").collect();
    let mut rest = &words[..];
    while let [name, ":", body @ ..] = rest {
        let len =
            body.iter().position(|&word| word == ":").map_or(body.len(), |colon| colon.saturating_sub(1));
        let alternatives = body[..len].split(|&word| word == "|");
        all.extend(alternatives.map(|alternative| facts::production(name, &symbols(alternative))));
        rest = &body[len..];
    }
    Ok(all)
}

/// Which precedence a production takes shows only in the automaton.
fn symbols(alternative: &[&str]) -> Vec<String> {
    let mut words = alternative.to_vec();
    if let Some(at) = words.iter().position(|&word| word == "%prec") {
        words.drain(at..words.len().min(at + 2));
    }
    words.pop_if(|last| last.starts_with('{'));
    let symbols = words.into_iter().filter(|&word| word != "%empty");
    symbols.map(|word| if word.starts_with('{') { MID_RULE } else { word }.to_owned()).collect()
}

/// Splits text into names, quoted text, whole actions and punctuation. Leaves comments out.
fn words(text: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (word, after) = rest.split_at(word_len(rest));
        words.extend((!word.starts_with("/*") && !word.starts_with("//")).then_some(word));
        rest = after.trim_start();
    }
    words
}

fn word_len(text: &str) -> usize {
    let through = |end: &str| text[1..].find(end).map_or(text.len(), |at| 1 + at + end.len());
    match *text.as_bytes() {
        [b'/', b'*', ..] => through("*/"),
        [b'/', b'/', ..] => through("\n"),
        [b'<', b'a'..=b'z', ..] => through(">"),
        [quote @ (b'"' | b'\''), ..] => {
            let mut at = 1;
            while let Some(&byte) = text.as_bytes().get(at).filter(|&&byte| byte != quote) {
                at += 1 + usize::from(byte == b'\\');
            }
            text.len().min(at + 1)
        }
        [b'{', ..] => {
            let mut at = 1;
            while at < text.len() && !text[at..].starts_with('}') {
                at += word_len(&text[at..]);
            }
            text.len().min(at + 1)
        }
        _ => {
            let name_len =
                text.find(|c: char| !c.is_ascii_alphanumeric() && !"_%".contains(c)).unwrap_or(text.len());
            name_len.max(text.ceil_char_boundary(1))
        }
    }
}

/// The rules for code that match one fixed text and give a named token.
pub fn scanner_facts(text: &str) -> Vec<String> {
    let rules = text.split("\n<").filter_map(|rule| rule.strip_prefix("ST_IN_SCRIPTING>"));
    let facts = rules.filter(|rule| rule.starts_with('"')).filter_map(|rule| {
        let (pattern, action) = rule.split_at(word_len(rule));
        let action = action.strip_prefix(" {")?.split("\n}").next()?;
        let text = pattern.trim_matches('"').replace(r"\*", "*").replace(r"\\", r"\");
        Some(facts::keyword(&text, facts::first_token_name(action)?))
    });
    facts.collect()
}
