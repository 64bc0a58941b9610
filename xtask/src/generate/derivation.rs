//! Derives a row of tokens that uses a chosen production.

use std::collections::HashMap;

use cfgrammar::yacc::YaccGrammar;
use cfgrammar::{PIdx, RIdx, Symbol};
use fastrand::Rng;

use crate::codegen::grammar::Grammar;

pub struct Deriver<'g> {
    grammar: &'g Grammar,
    /// By production: the depth of the shallowest tree that it can head.
    depths: Vec<usize>,
    /// By rule: the productions that have it, and where.
    uses: HashMap<RIdx<u16>, Vec<(PIdx<u16>, usize)>>,
}

#[derive(Default)]
pub struct Sentence<'g> {
    /// By name.
    pub tokens: Vec<&'g str>,
    pub productions: Vec<PIdx<u16>>,
}

impl<'g> Deriver<'g> {
    pub fn new(grammar: &'g Grammar) -> Self {
        let mut uses: HashMap<_, Vec<_>> = HashMap::new();
        for production in grammar.productions() {
            for (place, symbol) in grammar.yacc.prod(production).iter().enumerate() {
                if let Symbol::Rule(rule) = *symbol {
                    uses.entry(rule).or_default().push((production, place));
                }
            }
        }
        Self { grammar, depths: least_depths(&grammar.yacc), uses }
    }

    pub fn sentence_through(&self, target: PIdx<u16>, rng: &mut Rng) -> Sentence<'g> {
        let (mut sentence, (outermost, mut path)) = (Sentence::default(), self.path_to(target, rng));
        self.expand(outermost, &mut path, rng.usize(3..9), &mut sentence, rng);
        sentence
    }

    /// A random way up from `target` to the start rule. Each step, the outermost last, is a place in
    /// a production and the production that goes there.
    fn path_to(&self, target: PIdx<u16>, rng: &mut Rng) -> (PIdx<u16>, Vec<(usize, PIdx<u16>)>) {
        const LONGEST: usize = 24;
        let (mut current, mut path) = (target, Vec::new());
        while let Some(uses) = self.uses.get(&self.grammar.yacc.prod_to_rule(current)) {
            // Choosing a rule first keeps the many productions of `expr` from drowning the others.
            let rule_of = |&(production, _): &(PIdx<u16>, usize)| self.grammar.yacc.prod_to_rule(production);
            let by_rule: Vec<_> = uses.chunk_by(|a, b| rule_of(a) == rule_of(b)).collect();
            let group = by_rule[rng.usize(..by_rule.len())];
            let (parent, place) = group[rng.usize(..group.len())];
            path.push((place, std::mem::replace(&mut current, parent)));
            if path.len() > LONGEST {
                (current, path) = (target, Vec::new());
            }
        }
        (current, path)
    }

    /// Off the path, no tree is deeper than `depth` unless it has to be.
    fn expand(
        &self,
        production: PIdx<u16>,
        path: &mut Vec<(usize, PIdx<u16>)>,
        depth: usize,
        sentence: &mut Sentence<'g>,
        rng: &mut Rng,
    ) {
        sentence.productions.push(production);
        let step = path.pop();
        for (place, symbol) in self.grammar.yacc.prod(production).iter().enumerate() {
            match (*symbol, step) {
                (Symbol::Token(token), _) => sentence.tokens.push(self.grammar.token_name(token)),
                (_, Some((on_path, next))) if on_path == place => {
                    self.expand(next, path, depth, sentence, rng)
                }
                (Symbol::Rule(rule), _) => {
                    let choice = self.choose(rule, depth, rng);
                    self.expand(choice, &mut Vec::new(), depth.saturating_sub(1), sentence, rng);
                }
            }
        }
    }

    /// The shortest of a few random productions, which keeps programs small.
    fn choose(&self, rule: RIdx<u16>, depth: usize, rng: &mut Rng) -> PIdx<u16> {
        let mut choices = self.grammar.yacc.rule_to_prods(rule).to_vec();
        // `__halt_compiler` would end most programs early, so it comes only when it is the target.
        let halt = self.grammar.yacc.token_idx("T_HALT_COMPILER").map(Symbol::Token);
        choices.retain(|&choice| {
            self.grammar.yacc.prod(choice).first().is_none_or(|&first| Some(first) != halt)
        });
        let depth_of = |&choice: &PIdx<u16>| self.depths[usize::from(choice)];
        let deepest = choices.iter().map(depth_of).min().unwrap_or(0).max(depth);
        choices.retain(|choice| depth_of(choice) <= deepest);
        let draws = (0..=choices.len() / 8).map(|_| choices[rng.usize(..choices.len())]);
        draws.min_by_key(|&choice| self.grammar.yacc.prod(choice).len()).expect("there is at least one draw")
    }
}

fn least_depths(yacc: &YaccGrammar<u16>) -> Vec<usize> {
    let mut depths = vec![usize::MAX; yacc.prods_len().into()];
    loop {
        let of_symbol = |symbol: &Symbol<u16>| match *symbol {
            Symbol::Token(_) => 0,
            Symbol::Rule(rule) => {
                yacc.rule_to_prods(rule).iter().map(|&choice| depths[usize::from(choice)]).min().unwrap_or(0)
            }
        };
        let of_production =
            |production| yacc.prod(production).iter().map(of_symbol).max().unwrap_or(0).saturating_add(1);
        let next: Vec<usize> = yacc.iter_pidxs().map(of_production).collect();
        if next == depths {
            return depths;
        }
        depths = next;
    }
}
