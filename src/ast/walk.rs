use super::Node;

/// A node and all the nodes below it, parents first. See [`Node::descendants`].
#[derive(Clone, Debug)]
pub struct Descendants<'a> {
    /// The nodes still to visit, the next one last.
    pending: Vec<Node<'a>>,
}

impl<'a> Descendants<'a> {
    pub(super) fn new(root: Node<'a>) -> Self {
        let mut pending = Vec::with_capacity(64);
        pending.push(root);
        Self { pending }
    }
}

impl<'a> Iterator for Descendants<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let node = self.pending.pop()?;
        for child in node.nodes().rev() {
            self.pending.push(child);
        }
        Some(node)
    }
}
