//! Holds a tree against the schema.

use super::typed::{FromChild, Hooks, Members};
use super::{Child, ChildType, Children, Kind, Node, TreeError, Value};

/// A node whose children are being checked.
struct Open<'a> {
    node: Node<'a>,
    rest: Children<'a>,
    /// For a list.
    item_type: Option<ChildType>,
}

impl<'a> Open<'a> {
    fn new(node: Node<'a>, expected: ChildType) -> Self {
        let own_item_type = || node.kind().child_types()[0];
        let item_type = node.kind().is_list().then(|| expected.item_type().unwrap_or_else(own_item_type));
        Self { node, rest: node.children(), item_type }
    }

    /// The index of the child that was taken last.
    fn index(&self) -> usize {
        self.node.children().len() - self.rest.len() - 1
    }

    fn key(&self) -> String {
        let field = self.node.kind().fields().get(self.index());
        field.map_or_else(|| self.index().to_string(), |field| field.name().into())
    }

    /// Two shapes that PHP gives: the null in a bare `exit`, and the number in `(1)::class` before 7.4.
    fn is_quirk(&self, child: Child<'_>) -> bool {
        match (self.node.kind(), child.value()) {
            (Kind::ArgList, Value::Null) => self.node.children().len() == 1,
            (Kind::Name, Value::Int(_) | Value::Float(_)) => true,
            _ => false,
        }
    }
}

impl Child<'_> {
    /// Checks that each child below this one has the [type](ChildType) that the schema gives it. A tree that
    /// [`parse`](crate::parse) gives always has.
    ///
    /// ```
    /// use phast::{Child, Syntax};
    ///
    /// let arena = phast::Arena::new();
    /// let echo = phast::Builder::new(&arena).node(Syntax::Echo { expr: Child::NULL });
    /// let error = echo.validate().unwrap_err();
    /// assert_eq!(error.to_string(), "at .children.expr: expected an expression in AST_ECHO, found null");
    /// ```
    ///
    /// # Errors
    ///
    /// For the first child that has not.
    pub fn validate(self) -> Result<(), TreeError> {
        let Some(root) = self.node() else { return Ok(()) };
        // Only its items tell what a list in braces is the body of.
        let root_type = match (root.kind(), root.children().next().and_then(Child::kind)) {
            (Kind::StmtList, Some(Kind::PropertyHook)) => Hooks::TYPE,
            (Kind::StmtList, Some(first)) if first.is_member() => Members::TYPE,
            (kind, _) => ChildType::Node(kind),
        };
        let mut path = vec![Open::new(root, root_type)];
        while let Some(open) = path.last_mut() {
            let Some(child) = open.rest.next() else {
                path.pop();
                continue;
            };
            let (kind, index) = (open.node.kind(), open.index());
            let expected = open.item_type.unwrap_or_else(|| kind.child_types()[index]);
            if !expected.admits(child) && !open.is_quirk(child) {
                let cause = format!("expected {expected} in {kind}, found {}", child.description());
                return Err(TreeError::new(path.iter().map(Open::key).collect(), cause));
            }
            path.extend(child.node().map(|node| Open::new(node, expected)));
        }
        Ok(())
    }

    /// As in "found a number".
    pub(crate) fn description(self) -> String {
        const LONGEST_QUOTE: usize = 60;
        match self.value() {
            Value::Null => "null".into(),
            Value::Node(node) => node.kind().name().into(),
            Value::Int(_) | Value::Float(_) => "a number".into(),
            Value::Bytes(bytes) => format!("\"{}\"", bytes[..bytes.len().min(LONGEST_QUOTE)].escape_ascii()),
        }
    }
}
