//! The scanner's hand-written searches, held against the `.l`.

use phast::{Options, Release};

use crate::codegen::dfa::Dfa;
use crate::codegen::lexicon::Lexicon;

/// A text for each transition of a start state's automaton.
fn samples(lexicon: &Lexicon, start_state: &str) -> Vec<Vec<u8>> {
    let dfa =
        Dfa::new(lexicon, lexicon.start_states.iter().position(|name| name == start_state).unwrap()).unwrap();
    let mut shortest = vec![(dfa.start, Vec::new())];
    let mut samples = Vec::new();
    for index in 0.. {
        let Some((state, text)) = shortest.get(index).cloned() else { break };
        samples.extend((0..=255).map(|byte| [&text[..], &[byte]].concat()));
        for (next, bytes) in dfa.edges(state) {
            if shortest.iter().all(|&(known, _)| known != next) {
                shortest.push((next, [&text[..], &bytes[..1]].concat()));
            }
        }
    }
    samples
}

/// At the start of a token the rules of the `.l` decide what is a tag or a variable. Within text, a search does.
#[test]
fn text_ends_wherever_a_rule_would_start_another_token() {
    let lexicon = Lexicon::read(include_str!("../../zend_language_scanner.l")).unwrap();
    let openers = [
        ("INITIAL", "<?php ?>"),
        ("ST_DOUBLE_QUOTES", "<?php \"{$a}"),
        ("ST_BACKQUOTE", "<?php `{$a}"),
        ("ST_HEREDOC", "<?php <<<END\n{$a}"),
    ];
    for (start_state, opener) in openers {
        let samples = samples(&lexicon, start_state);
        for (&release, short_tags) in
            Release::ALL.iter().flat_map(|release| [(release, true), (release, false)])
        {
            let options = Options::default().release(release).short_tags(short_tags);
            let token_at = |before: &str, sample: &[u8]| {
                let source = [opener.as_bytes(), before.as_bytes(), sample].concat();
                let start = (opener.len() + before.len()) as u32;
                let token = phast::tokens(&source, &options).unwrap().find(|token| token.span.start == start);
                let is_text = |name: &str| matches!(name, "T_INLINE_HTML" | "T_ENCAPSED_AND_WHITESPACE");
                token.map(|token| token.kind).filter(|kind| !is_text(kind.name()))
            };
            for sample in &samples {
                let shown = sample.escape_ascii();
                assert_eq!(
                    token_at("x ", sample),
                    token_at("", sample),
                    "{shown} in {start_state} on {release}"
                );
            }
        }
    }
}

#[test]
fn a_shebang_is_left_out_on_request() {
    let (source, options) = (b"#!/usr/bin/env php\n<?php echo 1;", Options::default());
    let echo = "AST_ECHO @ 2 expr: 1";
    assert!(crate::outcome(source, &options).contains("/usr/bin/env"));
    for release in [Release::Php70, Release::Php85] {
        let outcome = crate::outcome(source, &options.release(release).skips_shebang(true));
        assert!(outcome.ends_with(&format!("0: {echo}")), "{outcome}");
    }
}
