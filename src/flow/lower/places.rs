//! Variables, elements and properties, to read or to write.
//!
//! Zend works out every offset of `$a[f()][g()]`, and what is assigned to it, before it fetches anything.
//! So a place is first prepared, and later fetched.

use super::{Lowerer, variable_name};
use crate::ast::{BinaryOp, Child, Kind, Node, Syntax};
use crate::flow::store::Id;
use crate::flow::{Access, Marks, Mode, OpKind, Role};
use crate::source::Feature;

/// A fetch whose offset or name is worked out.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    node: Node<'a>,
    key: Option<Id>,
}

/// The links above `floor`, last to first up to `end`, are still to be fetched from `base`.
#[derive(Clone, Copy, Default)]
pub(super) struct Prepared {
    base: Id,
    floor: usize,
    end: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub id: Id,
    /// The variable whose value changes if the place does.
    pub root: Option<Id>,
}

impl From<Id> for Place {
    #[inline]
    fn from(id: Id) -> Self {
        Self { id, root: matches!(id, Id::Variable(_)).then_some(id) }
    }
}

pub(super) fn is_place(kind: Option<Kind>) -> bool {
    matches!(kind, Some(Kind::Var | Kind::Dim | Kind::Prop | Kind::NullsafeProp | Kind::StaticProp))
}

/// What a fetch starts from, and its offset or the name of its property.
#[inline(always)]
fn base_and_key(fetch: Node<'_>) -> (Child<'_>, Child<'_>) {
    match fetch.syntax() {
        Syntax::Dim { expr, dim, .. } => (expr, dim),
        Syntax::Prop { expr, prop } | Syntax::NullsafeProp { expr, prop } => (expr, prop),
        Syntax::StaticProp { class, prop, .. } => (class, prop),
        Syntax::Var { name, .. } => (name, Child::NULL),
        _ => Default::default(),
    }
}

impl<'a> Lowerer<'a> {
    /// Any other expression gives its value, with no root.
    #[inline(never)]
    pub(super) fn place(&mut self, place: Child<'a>, mode: Mode) -> Place {
        let Some(node) = place.node().filter(|_| is_place(place.kind())) else {
            return self.expression(place).into();
        };
        if let Some(name) = variable_name(node) {
            return self.variable(name).into();
        }
        let mut root = None;
        let id = self.chain(node, |this| {
            let prepared = this.prepare(place, mode);
            let place = this.fetch(prepared, mode);
            root = place.root;
            place.id
        });
        Place { id, root }
    }

    /// A place that a reference is taken to, which binds its variable.
    pub(super) fn reference(&mut self, place: Child<'a>) -> Id {
        let place = self.place(place, Mode::Write);
        self.referenced(place)
    }

    pub(super) fn referenced(&mut self, place: Place) -> Id {
        if let Some(root) = place.root {
            self.draft.mark(root, Marks::REFERENCED);
        }
        place.id
    }

    pub(super) fn value_or_reference(&mut self, value: Child<'a>, is_reference: bool) -> (Access, Id) {
        if is_reference {
            (Access::Reference, self.reference(value))
        } else {
            (Access::Read, self.expression(value))
        }
    }

    /// Says that the last operation changes `place`.
    pub(super) fn update(&mut self, place: Place) {
        if let Some(root) = place.root {
            self.draft.operand(Role::Updated, Access::Define, root);
        }
    }

    /// Runs `links` as one chain: a `?->` in it skips all the rest.
    #[inline(always)]
    pub(super) fn chain(&mut self, node: Node<'a>, links: impl FnOnce(&mut Self) -> Id) -> Id {
        let outer = self.short_circuit.take();
        let value = links(self);
        let Some((end, result)) = std::mem::replace(&mut self.short_circuit, outer) else { return value };
        self.draft.copy(result, value, node);
        self.join(end, result, node)
    }

    /// What stands before `->`, `::` or `[`, as a part of the present chain.
    pub(super) fn chained(&mut self, base: Child<'a>) -> Id {
        let Some(node) = base.node() else { return self.expression(base) };
        match node.kind() {
            Kind::MethodCall | Kind::NullsafeMethodCall | Kind::StaticCall => {
                self.deeper(node, |this| this.method_call(node))
            }
            Kind::Dim | Kind::Prop | Kind::NullsafeProp | Kind::StaticProp => self.deeper(node, |this| {
                let prepared = this.prepare(base, Mode::Read);
                this.fetch(prepared, Mode::Read).id
            }),
            _ => self.class(base),
        }
    }

    #[inline(never)]
    pub(super) fn skip_chain_if_null(&mut self, object: Id, node: Node<'a>) {
        let (end, result) =
            *self.short_circuit.get_or_insert_with(|| (self.draft.label(), self.draft.temporary()));
        let (is_null, next) =
            (self.binary(BinaryOp::IsIdentical, object, Id::NULL, node), self.draft.label());
        self.draft.copy(result, Id::NULL, node);
        self.draft.jump_if(is_null, end, next, node);
        self.draft.enter(next, node);
    }

    /// For a place that is fetched after other work, which no `?->` may skip.
    pub(super) fn prepare_target(&mut self, target: Child<'a>) -> Prepared {
        let outer = self.short_circuit.take();
        let prepared = self.prepare(target, Mode::Write);
        if std::mem::replace(&mut self.short_circuit, outer).is_some() {
            self.check_jumps();
        }
        prepared
    }

    #[inline(never)]
    fn prepare(&mut self, mut place: Child<'a>, mode: Mode) -> Prepared {
        let floor = self.links.len();
        let mut base = loop {
            let Some(node) = place.node().filter(|_| is_place(place.kind())) else {
                break self.chained(place);
            };
            if let Some(name) = variable_name(node) {
                break self.variable(name);
            }
            self.links.push(Link { node, key: None });
            place = base_and_key(node).0;
            match node.kind() {
                Kind::StaticProp => break self.chained(place),
                Kind::Var => break self.expression(place),
                _ => {}
            }
        };
        let mut end = self.links.len();
        for index in (floor..end).rev() {
            let node = self.links[index].node;
            if node.kind() == Kind::NullsafeProp {
                let mode = if mode == Mode::Quiet { mode } else { Mode::Read };
                base = self.fetch_again(Prepared { base, floor: index + 1, end }, mode).id;
                end = index + 1;
                self.skip_chain_if_null(base, node);
            }
            self.links[index].key = self.optional(base_and_key(node).1);
        }
        Prepared { base, floor, end }
    }

    pub(super) fn fetch(&mut self, prepared: Prepared, mode: Mode) -> Place {
        let place = self.fetch_again(prepared, mode);
        self.links.truncate(prepared.floor);
        place
    }

    /// Leaves the place prepared.
    #[inline(never)]
    pub(super) fn fetch_again(&mut self, Prepared { base, floor, end }: Prepared, mode: Mode) -> Place {
        let mut place = Place::from(base);
        for &Link { node, key } in self.links[floor..end].iter().rev() {
            let (kind, base_role, key_role) = match node.kind() {
                Kind::Dim => (OpKind::ArrayDimFetch, Role::Var, Role::Dim),
                Kind::StaticProp => (OpKind::StaticPropertyFetch, Role::Class, Role::Name),
                Kind::Var => (OpKind::VarVar, Role::Var, Role::Name),
                _ => (OpKind::PropertyFetch, Role::Var, Role::Name),
            };
            let may_make_object = kind == OpKind::PropertyFetch && self.release.has(Feature::DefaultObject);
            let scope = (kind == OpKind::VarVar).then(|| self.draft.all_variables());
            place.root = place.root.filter(|_| kind == OpKind::ArrayDimFetch || may_make_object).or(scope);
            let fetch = self.draft.add(kind, node).mode(mode).read(base_role, place.id);
            place.id = fetch.read_any(key_role, key).read_any(Role::Scope, scope).result();
        }
        place
    }
}
