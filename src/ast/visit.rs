use std::ops::ControlFlow;

use super::Node;

/// What a walk does after [`Visitor::enter`] or [`Visitor::leave`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// Go on.
    #[default]
    Continue,
    /// Leave out the children of the node just entered. The node is still left.
    Skip,
    /// End the walk at once. No more nodes are left.
    Stop,
}

/// Is told of each node on the way down and on the way up. See [`Node::walk`].
///
/// `ancestors` has the node where the walk began first, and the parent last.
#[expect(unused_variables, reason = "the names document the methods")]
pub trait Visitor<'a> {
    /// Comes before the node's children.
    fn enter(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) -> Step {
        Step::Continue
    }

    /// Comes after the node's children.
    fn leave(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) -> Step {
        Step::Continue
    }
}

/// A closure is a visitor that only enters.
impl<'a, F: FnMut(Node<'a>, &[Node<'a>]) -> Step> Visitor<'a> for F {
    fn enter(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) -> Step {
        self(node, ancestors)
    }
}

impl<'a> Node<'a> {
    /// Shows this node and all below it to `visitor`, in php-ast's order, and says whether it stopped.
    /// It does not recurse, so any depth is safe.
    ///
    /// ```
    /// use phast::{Kind, Node, Step};
    ///
    /// let arena = phast::Arena::new();
    /// let tree = phast::parse(&arena, b"<?php a(); function f() { b(); } c();", &Default::default())?;
    /// let mut outer_calls = Vec::new();
    /// _ = tree.root().walk(&mut |node: Node, _: &[Node]| {
    ///     outer_calls.extend((node.kind() == Kind::Call).then(|| node.text().to_vec()));
    ///     if node.kind() == Kind::FuncDecl { Step::Skip } else { Step::Continue }
    /// });
    /// assert_eq!(outer_calls, [b"a()", b"c()"]);
    /// # Ok::<(), phast::SyntaxError>(())
    /// ```
    pub fn walk(self, visitor: &mut (impl Visitor<'a> + ?Sized)) -> ControlFlow<()> {
        let (mut ancestors, mut unvisited) = (Vec::new(), Vec::new());
        let mut next = Some(self);
        loop {
            let finished = match next.map(|node| (node, visitor.enter(node, &ancestors))) {
                Some((_, Step::Stop)) => return ControlFlow::Break(()),
                Some((node, Step::Skip)) => Some(node),
                Some((node, Step::Continue)) => {
                    ancestors.push(node);
                    unvisited.push(node.nodes());
                    None
                }
                None => unvisited.pop().and(ancestors.pop()),
            };
            if finished.is_some_and(|node| visitor.leave(node, &ancestors) == Step::Stop) {
                return ControlFlow::Break(());
            }
            let Some(children) = unvisited.last_mut() else { return ControlFlow::Continue(()) };
            next = children.next();
        }
    }
}
