//! Gives each token of a parsed file to one node.

use std::sync::OnceLock;

use foldhash::HashMap;

use crate::ast::{Node, Tree};
use crate::scanner::{Token, tokens};

/// Every token of a file, white space and comments included, with the node that it belongs to. That is the innermost
/// node whose span holds it, so a node owns its keywords, brackets, separators and scalars.
///
/// ```
/// let arena = phast::Arena::new();
/// let source = b"<?php ($a) + /* two */ 2;";
/// let tree = phast::parse(&arena, source, &Default::default())?;
/// let (map, sum) = (tree.token_map(), tree.root().nodes().next().unwrap());
/// let own: Vec<&str> = sum.tokens(&map).map(|token| token.kind.name()).filter(|it| *it != "T_WHITESPACE").collect();
/// assert_eq!(own, ["(", ")", "+", "T_COMMENT", "T_LNUMBER"]);
/// # Ok::<(), phast::SyntaxError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TokenMap<'a> {
    tokens: Vec<(Token, Node<'a>)>,
    /// The indexes of each node's tokens.
    by_node: OnceLock<HashMap<Node<'a>, Vec<u32>>>,
}

impl<'a> Tree<'a> {
    /// Scans the source again, and finds the node of each token. A parse does none of this.
    pub fn token_map(&self) -> TokenMap<'a> {
        let mut nodes = Vec::from_iter(self.root().descendants().filter(|node| !node.span().is_empty()));
        // The sort is stable, so a parent stays before a child that starts with it.
        nodes.sort_by_key(|node| node.span().start);
        let (mut nodes, mut open) = (nodes.into_iter().peekable(), Vec::<Node>::new());
        let with_owner = |token: Token| {
            let start = token.span.start;
            loop {
                while open.pop_if(|node| node.span().end <= start).is_some() {}
                let Some(node) = nodes.next_if(|node| node.span().start <= start) else { break };
                open.push(node);
            }
            (token, open.last().copied().unwrap_or(self.root()))
        };
        let tokens = tokens(self.source(), &self.options()).into_iter().flatten().map(with_owner).collect();
        TokenMap { tokens, by_node: OnceLock::new() }
    }
}

impl<'a> TokenMap<'a> {
    /// All tokens in order, each with its node.
    pub fn as_slice(&self) -> &[(Token, Node<'a>)] {
        &self.tokens
    }

    /// The token that holds the byte at `offset`, with its node.
    pub fn at(&self, offset: u32) -> Option<(Token, Node<'a>)> {
        let index = self.tokens.partition_point(|(token, _)| token.span.end <= offset);
        self.tokens.get(index).copied().filter(|(token, _)| token.span.start <= offset)
    }
}

impl<'a> Node<'a> {
    /// The node's own tokens, without those of the nodes below it. See [`TokenMap`].
    pub fn tokens<'m>(self, map: &'m TokenMap<'a>) -> impl DoubleEndedIterator<Item = Token> + use<'m, 'a> {
        let by_node = map.by_node.get_or_init(|| {
            let mut by_node = HashMap::<Node, Vec<u32>>::default();
            (0..)
                .zip(&map.tokens)
                .for_each(|(index, (_, node))| by_node.entry(*node).or_default().push(index));
            by_node
        });
        by_node.get(&self).into_iter().flatten().map(|&index| map.tokens[index as usize].0)
    }
}
