//! Edits whose new part is given as PHP, which is read as what its place calls for.

use super::Rewrite;
use crate::ast::{Builder, Categories, Child, ChildType, Field, Kind, Node, TreeError};
use crate::scanner::tokens;
use crate::source::{Options, SyntaxError};

/// Where a new part goes, seen from the target of an edit. See [`Rewrite::edit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// As [`Rewrite::replace`].
    Replace,
    /// As [`Rewrite::insert_before`].
    InsertBefore,
    /// As [`Rewrite::insert_after`].
    InsertAfter,
    /// As [`Rewrite::append`].
    Append,
    /// As [`Rewrite::set`].
    Set(Field),
}

/// For each list whose items are no statements or expressions: the code before and after an item.
const SURROUNDINGS: &[(Kind, &str, &str)] = &[
    (Kind::ArgList, "<?php _(", ");"),
    (Kind::Array, "<?php [", "];"),
    (Kind::ParamList, "<?php function _(", ") {}"),
    (Kind::ClosureUses, "<?php function () use (", ") {};"),
    (Kind::NameList, "<?php class _ implements ", " {}"),
    (Kind::SwitchList, "<?php switch (0) {", " }"),
    (Kind::MatchArmList, "<?php match (0) {", " };"),
    (Kind::CatchList, "<?php try {} ", " "),
    (Kind::AttributeList, "<?php ", " function _() {}"),
    (Kind::AttributeGroup, "<?php #[", "] function _() {}"),
    (Kind::Use, "<?php use ", " ;"),
    (Kind::ConstDecl, "<?php const ", " ;"),
    (Kind::ClassConstDecl, "<?php class _ { const ", " ; }"),
    (Kind::PropDecl, "<?php class _ { var ", " ; }"),
    (Kind::TraitAdaptations, "<?php class _ { use _ {", " } }"),
];

impl<'a> Rewrite<'a, '_> {
    /// Makes one of the edits with `code`, which has no `<?php`. It is read as what belongs there: an expression,
    /// statements, members, a name, a type, or one item such as a parameter. Empty code removes.
    ///
    /// ```
    /// use phast::{Change, Field};
    ///
    /// let arena = phast::Arena::new();
    /// let tree = phast::parse(&arena, b"<?php function f($a) {}", &Default::default())?;
    /// let function = tree.root().nodes().next().unwrap();
    ///
    /// let mut rewrite = phast::Rewrite::new(&arena, &tree);
    /// rewrite.edit(function.child(Field::Params), Change::Append, "int $b = 0")?;
    /// rewrite.edit(function, Change::Set(Field::ReturnType), "void")?;
    /// assert_eq!(rewrite.print()?, b"<?php function f($a, int $b = 0): void {}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the target has no such place, or the code cannot be read there.
    pub fn edit(
        &mut self,
        target: impl Into<Child<'a>>,
        change: Change,
        code: impl AsRef<[u8]>,
    ) -> Result<&mut Self, TreeError> {
        let (target, code) = (target.into(), code.as_ref());
        let (parent, field, expected) = self.place_of(target, change)?;
        let reader = Reader { build: Builder::new(self.arena), options: self.tree.options(), code };
        let new = reader.read(parent.kind(), field, expected).map_err(|cause| {
            TreeError::new(Vec::new(), format!("the new code is not {expected}: {cause}"))
        })?;
        self.edit_with(target, change, new)
    }

    /// The same with a node or a scalar as the new part.
    ///
    /// # Errors
    ///
    /// If the target has no such place.
    pub fn edit_with(
        &mut self,
        target: impl Into<Child<'a>>,
        change: Change,
        new: impl Into<Child<'a>>,
    ) -> Result<&mut Self, TreeError> {
        let (target, new) = (target.into(), new.into());
        let (parent, ..) = self.place_of(target, change)?;
        Ok(match change {
            Change::Replace => self.replace(target, new),
            Change::Set(field) => self.set(parent, field, new),
            _ if new.is_null() => self,
            Change::InsertBefore => self.insert_before(target, new),
            Change::InsertAfter => self.insert_after(target, new),
            Change::Append => self.append(target, new),
        })
    }

    /// The parent of the new part, its name there, and its type.
    fn place_of(
        &self,
        target: Child<'a>,
        change: Change,
    ) -> Result<(Node<'a>, Option<Field>, ChildType), TreeError> {
        let places = self.places();
        let named = |parent: Node<'a>, field| {
            Some((parent, Some(field), parent.kind().child_types()[parent.kind().index_of(field)?]))
        };
        let item = |list: Node<'a>| Some((list, None, places.item_type(list)?));
        let place = places.of(target);
        let (found, fault) = match change {
            _ if place.is_none() && target.node() != Some(self.tree.root()) => {
                (None, "is no part of this tree".into())
            }
            Change::Set(field) => (
                target.node().and_then(|node| named(node, field)),
                format!("has no child {:?}", field.name()),
            ),
            Change::Append => (target.node().and_then(item), "is no list".into()),
            Change::Replace => (
                place.and_then(|it| {
                    it.field().map_or_else(|| item(it.parent), |field| named(it.parent, field))
                }),
                "is the whole file".into(),
            ),
            Change::InsertBefore | Change::InsertAfter => {
                (place.and_then(|place| item(place.parent)), "is no item of a list".into())
            }
        };
        found.ok_or_else(|| {
            let what = target
                .node()
                .map_or("the scalar".into(), |it| format!("{} on line {}", it.kind(), it.line()));
            TreeError::new(Vec::new(), format!("{what} {fault}"))
        })
    }
}

struct Reader<'a, 'c> {
    build: Builder<'a>,
    options: Options,
    code: &'c [u8],
}

impl<'a> Reader<'a, '_> {
    fn read(&self, parent: Kind, field: Option<Field>, expected: ChildType) -> Result<Child<'a>, String> {
        let (build, word) = (self.build, self.code.trim_ascii());
        let is_name = |word: &[u8]| {
            let is_letter =
                |byte: &u8| byte.is_ascii_alphanumeric() || b"_\\".contains(byte) || !byte.is_ascii();
            word.first().is_some_and(|first| !first.is_ascii_digit()) && word.iter().all(is_letter)
        };
        // To the schema these are expressions, but a bare word there is no constant.
        let names_a_member = matches!(field, Some(Field::Name | Field::Prop | Field::Method | Field::Const));
        let new = match expected {
            _ if word.is_empty() => return Ok(Child::NULL),
            ChildType::Nullable(inner) => return self.read(parent, field, *inner),
            ChildType::Bytes => build.string(word.strip_prefix(b"$").unwrap_or(word)),
            ChildType::Category(Categories::TYPE) => {
                self.surrounded(Kind::FuncDecl, ("<?php function _(): ", " {}"))?.child(Field::ReturnType)
            }
            ChildType::Category(Categories::MEMBER) => {
                return build.member_snippet(self.code, &self.options).map_err(message);
            }
            _ if is_name(word) && expected.admits(build.name(word)) => build.name(word),
            _ if is_name(word) && names_a_member => build.string(word),
            ChildType::List { list: &ChildType::Node(kind), .. } if let Some(list) = self.list(kind) => list?,
            _ if let Some(list) = field.is_none().then(|| self.list(parent)).flatten() => {
                let mut items = list?.children();
                items.next().filter(|_| items.len() == 0).ok_or("give one item at a time")?
            }
            ChildType::List { item: &ChildType::Category(Categories::MEMBER), .. } => {
                self.as_block(build.member_snippet(self.code, &self.options).map_err(message)?)
            }
            ChildType::List { list: &ChildType::Node(Kind::StmtList), .. } => {
                self.as_block(build.snippet(self.code, &self.options).map_err(message)?)
            }
            _ => build.snippet(self.code, &self.options).map_err(message)?,
        };
        match new.kind() {
            Some(kind) if !expected.admits(new) => Err(format!("it is {kind}")),
            _ => Ok(new),
        }
    }

    fn as_block(&self, new: Child<'a>) -> Child<'a> {
        if new.kind() == Some(Kind::StmtList) {
            return new;
        }
        self.build.node(crate::ast::Syntax::StmtList { items: self.build.items([new]) })
    }

    /// The code as the items of a list of this kind, if those need surroundings.
    fn list(&self, kind: Kind) -> Option<Result<Child<'a>, String>> {
        let &(_, before, after) = SURROUNDINGS.iter().find(|(list, ..)| *list == kind)?;
        Some(self.surrounded(kind, (before, after)))
    }

    /// The one node of this kind that the surroundings make. Code that closes them early would be lost, and is refused.
    fn surrounded(&self, kind: Kind, (before, after): (&str, &str)) -> Result<Child<'a>, String> {
        let parse = |after: &str| self.build.parse_between((before, self.code, after), &self.options);
        // A comment at the end needs a line break. Elsewhere one would be kept as part of the list.
        let file = parse(after).or_else(|_| parse(&format!("\n{after}"))).map_err(message)?;
        let found = file.node().and_then(|file| file.descendants().find(|node| node.kind() == kind));
        let tokens = tokens(file.source(), &self.options).into_iter().flatten();
        let own = tokens.filter(|token| (token.span.start as usize) < before.len() + self.code.len());
        let end = own.filter(|token| !token.kind.is_trivia()).last().map_or(0, |token| token.span.end);
        found.filter(|node| node.span().end >= end).map(Child::from).ok_or_else(|| "more follows it".into())
    }
}

fn message(error: SyntaxError) -> String {
    String::from_utf8_lossy(&error.message).into_owned()
}
