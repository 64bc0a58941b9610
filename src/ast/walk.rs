use super::{Child, Node};

/// A node and all the nodes below it, parents first. See [`Node::descendants`].
#[derive(Clone, Debug)]
pub struct Descendants<'a> {
    /// Up to `len`, the nodes still to visit, the next one last.
    pending: Vec<Child<'a>>,
    len: usize,
}

impl<'a> Descendants<'a> {
    pub(super) fn new(root: Node<'a>) -> Self {
        Self { pending: vec![root.into(); 48], len: 1 }
    }
}

impl<'a> Iterator for Descendants<'a> {
    type Item = Node<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'a>> {
        self.len = self.len.checked_sub(1)?;
        let node = self.pending[self.len].node()?;
        let children = node.children();
        if self.pending.len() < self.len + children.len() {
            self.pending.resize(self.len + children.len() + 64, Child::NULL);
        }
        // Every child is written, and only a node is kept: that is faster than a branch on each.
        for child in children.rev() {
            self.pending[self.len] = child;
            self.len += usize::from(child.node().is_some());
        }
        Some(node)
    }
}
