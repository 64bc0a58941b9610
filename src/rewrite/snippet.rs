//! Makes nodes from pieces of PHP.

use crate::ast::{Builder, Child, Field, Syntax};
use crate::source::{Options, Span, SyntaxError};

impl<'a> Builder<'a> {
    /// Parses an expression, or statements, or else members of a class. The code has no `<?php`. Several statements
    /// or members give a list. A [`Rewrite`](super::Rewrite) writes the result as it is spelt here, with its comments.
    ///
    /// ```
    /// let (arena, options) = (phast::Arena::new(), phast::Options::default());
    /// let tree = phast::parse(&arena, b"<?php\nrun();\n", &options)?;
    /// let guard = phast::Builder::new(&arena).snippet("// Not from the web.\ndefined('APP') or die;", &options)?;
    ///
    /// let mut rewrite = phast::Rewrite::new(&arena, &tree);
    /// rewrite.insert_before(tree.root().children().next().unwrap(), guard);
    /// assert_eq!(rewrite.print()?, b"<?php\n// Not from the web.\ndefined('APP') or die;\nrun();\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The syntax error of the reading that got furthest. Its span is in `code`.
    pub fn snippet(self, code: impl AsRef<[u8]>, options: &Options) -> Result<Child<'a>, SyntaxError> {
        let code = code.as_ref();
        self.parse_between(("<?php ", code, "\n;"), options).map(|list| self.unlisted(list)).or_else(
            |first| {
                self.member_snippet(code, options)
                    .map_err(|second| if second.span.start > first.span.start { second } else { first })
            },
        )
    }

    /// The same for members only. To [`snippet`](Self::snippet), `function f() {}` and `const A = 1;` are statements.
    ///
    /// # Errors
    ///
    /// A syntax error, whose span is in `code`.
    pub fn member_snippet(self, code: impl AsRef<[u8]>, options: &Options) -> Result<Child<'a>, SyntaxError> {
        const OPENING: &str = "<?php class _ { ";
        let code = code.as_ref();
        // A stray `}` would end the class, and the rest be left out.
        let file = self.parse_between((OPENING, code, "\n}"), options)?;
        if file.children().len() > 1 {
            self.parse_between(("<?php ", code, ""), options)?;
        }
        Ok(self.unlisted(file.children().next().unwrap_or_default().child(Field::Stmts)))
    }

    pub(super) fn parse_between(
        self,
        (before, code, after): (&str, &[u8], &str),
        options: &Options,
    ) -> Result<Child<'a>, SyntaxError> {
        let source =
            self.arena().bump.alloc_slice_copy(&[before.as_bytes(), code, after.as_bytes()].concat());
        let in_code = |offset: u32| offset.saturating_sub(before.len() as u32).min(code.len() as u32);
        let tree = crate::parser::parse(self.arena(), source, options).map_err(|mut error| {
            error.span = Span::new(in_code(error.span.start), in_code(error.span.end));
            error
        })?;
        Ok(tree.root().into())
    }

    fn unlisted(self, list: Child<'a>) -> Child<'a> {
        match list.children().next() {
            Some(only) if list.children().len() == 1 => only,
            _ => self.node(Syntax::StmtList { items: self.items(list.children()) }),
        }
    }
}
