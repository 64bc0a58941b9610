//! Whether a method or a hook may take the place of its parent's.

use super::attributes::Marks;
use super::checker::{Checker, Line};
use super::model::{ClassId, Function, Visibility};
use super::types::Mask;
use super::variance::{Fit, Scoped};
use crate::ast::{ClassFlags, Modifiers};
use crate::source::{Feature, Message, message};

/// The result of comparing two methods.
pub(super) enum Verdict<'a> {
    Fits,
    /// It depends on a class that the compiler does not know.
    Unknown,
    /// With the method that it was held against.
    Incompatible(&'a Function<'a>),
    /// Only a tentative return type is not kept.
    Deprecated(&'a Function<'a>),
    Refused(Message),
}

/// A method always has a class.
pub(super) fn scope(method: &Function<'_>) -> ClassId {
    method.class.unwrap_or(ClassId(0))
}

impl<'a> Checker<'a> {
    pub(super) fn compare_methods(
        &mut self,
        own: &'a Function<'a>,
        inherited: &'a Function<'a>,
    ) -> Verdict<'a> {
        let is_hidden = inherited.is(Modifiers::PRIVATE) && !inherited.is(Modifiers::ABSTRACT);
        if is_hidden && !inherited.is_constructor.get() && self.has(Feature::PrivateMethodsAreNotInherited) {
            return Verdict::Fits;
        }
        let (class, parent, name) = (self[scope(own)].name, self[scope(inherited)].name, own.name);
        if inherited.is(Modifiers::FINAL) {
            return Verdict::Refused(message::overridden_final_method(parent, name));
        }
        let is_abstract_again = own.is(Modifiers::ABSTRACT)
            && inherited.is(Modifiers::ABSTRACT)
            && !self[scope(inherited)].is(ClassFlags::INTERFACE);
        if is_abstract_again && !self.has(Feature::AbstractMethodsMayRepeat) {
            return Verdict::Refused(message::abstract_method_repeated(parent, name, class));
        }
        match (inherited.is(Modifiers::STATIC), own.is(Modifiers::STATIC)) {
            (false, true) => {
                return Verdict::Refused(message::method_changes_static(
                    "non static",
                    parent,
                    name,
                    "static",
                    class,
                ));
            }
            (true, false) => {
                return Verdict::Refused(message::method_changes_static(
                    "static",
                    parent,
                    name,
                    "non static",
                    class,
                ));
            }
            _ if own.is(Modifiers::ABSTRACT) && !inherited.is(Modifiers::ABSTRACT) => {
                return Verdict::Refused(message::method_made_abstract(parent, name, class));
            }
            _ => {}
        }
        let (model, checks_visibility) = self.model_for(own, inherited);
        let shown = model.filter(|_| self.has(Feature::Variance)).unwrap_or(inherited);
        let visibility = Visibility::of(inherited.flags);
        if checks_visibility && Visibility::of(own.flags) > visibility {
            let parent = self[scope(shown)].name;
            return Verdict::Refused(message::narrowed_method(
                class,
                name,
                visibility.word(),
                parent,
                visibility.or_weaker(),
            ));
        }
        model
            .filter(|model| !model.is_unchecked)
            .map_or(Verdict::Fits, |model| self.compare_signatures(own, model))
    }

    /// The method whose signature `own` must keep, if any, and whether it must keep its visibility.
    fn model_for(
        &self,
        own: &'a Function<'a>,
        inherited: &'a Function<'a>,
    ) -> (Option<&'a Function<'a>>, bool) {
        let is_abstract = |method: &&Function<'_>| method.is(Modifiers::ABSTRACT);
        let first = inherited.prototype.get().unwrap_or(inherited);
        let (is_private, is_constructor) = (inherited.is(Modifiers::PRIVATE), inherited.is_constructor.get());
        if self.has(Feature::Variance) {
            let model = if is_constructor {
                Some(first).filter(is_abstract)
            } else {
                (!is_private).then_some(inherited)
            };
            own.prototype.set(model.map(|_| first));
            return (model, model.is_some());
        }
        let is_from_interface = self[scope(first)].is(ClassFlags::INTERFACE);
        let prototype = match () {
            () if is_private => None,
            () if is_abstract(&inherited) => Some(inherited),
            () => (!is_constructor || is_from_interface).then_some(first),
        };
        own.prototype.set(prototype);
        own.shadows_private
            .set(inherited.shadows_private.get() || (is_private && !own.is(Modifiers::PRIVATE)));
        let uses_prototype = is_constructor || !self.has(Feature::ParentIsTheModel);
        let model = prototype.filter(|it| uses_prototype && is_abstract(it)).unwrap_or(inherited);
        let is_free = is_private || (own.is_constructor.get() && !is_abstract(&model));
        let checks_visibility = match self.has(Feature::ConstructorsMayNarrow) {
            true => !own.is_constructor.get() || is_abstract(&first),
            false => !inherited.shadows_private.get(),
        };
        ((!is_free).then_some(model), checks_visibility)
    }

    fn compare_signatures(&mut self, own: &'a Function<'a>, model: &'a Function<'a>) -> Verdict<'a> {
        let may_merge = own.is_variadic() && self.has(Feature::VariadicsReplaceParameters);
        if own.required > model.required
            || (own.fixed_count() < model.fixed_count() && !may_merge)
            || (model.is(Modifiers::RETURNS_REF) && !own.is(Modifiers::RETURNS_REF))
            || (model.is_variadic() && !own.is_variadic())
        {
            return Verdict::Incompatible(model);
        }
        let mut fit = Fit::Yes;
        for position in 0..own.parameters.len().max(model.parameters.len()) {
            let Some((ours, theirs)) = own.parameter(position).zip(model.parameter(position)) else { break };
            fit = fit.min((ours.passing == theirs.passing).into()).min(
                match (ours.declared_type, theirs.declared_type) {
                    (None, other) => (other.is_none() || self.has(Feature::TypesMayBeLeftOut)).into(),
                    (Some(wide), None) => (wide.mask == Mask::MIXED).into(),
                    (Some(wide), Some(narrow)) => {
                        self.may_stand_for((narrow, scope(model)), (wide, scope(own)), own)
                    }
                },
            );
        }
        let return_fit = match (own.return_type, model.return_type) {
            (_, None) => Fit::Yes,
            (None, Some(_)) if model.is_tentative && fit == Fit::Unknown => Fit::Yes,
            (None, Some(_)) => Fit::No,
            (Some(narrow), Some(wide)) => self.may_stand_for((narrow, scope(own)), (wide, scope(model)), own),
        };
        match fit.min(return_fit) {
            Fit::No if fit != Fit::No && model.is_tentative => Verdict::Deprecated(model),
            Fit::No => Verdict::Incompatible(model),
            Fit::Unknown => Verdict::Unknown,
            Fit::Yes => Verdict::Fits,
        }
    }

    fn may_stand_for(&mut self, narrow: Scoped<'a>, wide: Scoped<'a>, own: &Function<'a>) -> Fit {
        if self.has(Feature::Variance) {
            self.subtype(narrow, wide, own.site.span)
        } else {
            self.old_subtype(narrow, wide)
        }
    }

    pub(super) fn report_verdict(
        &mut self,
        verdict: Verdict<'a>,
        own: &'a Function<'a>,
        inherited: &'a Function<'a>,
    ) {
        let signatures =
            |model| (self.shown_signature(own, scope(own)), self.shown_signature(model, scope(model)));
        let fault = match verdict {
            Verdict::Fits | Verdict::Unknown => return,
            Verdict::Deprecated(_) if own.attributes.contains(Marks::RETURN_TYPE_WILL_CHANGE) => return,
            Verdict::Refused(fault) => fault,
            Verdict::Deprecated(model) => {
                let (own, model) = signatures(model);
                message::tentative_return_type(own, model)
            }
            Verdict::Incompatible(model) => match (signatures(model), self.is_fatal_mismatch(own, model)) {
                ((own, model), true) => message::incompatible_method(own, model),
                ((own, model), false) => message::incompatible_method_tolerated(own, model),
            },
        };
        let line = self.line;
        if self.has(Feature::Variance) {
            self.line = Line::Number(own.site.line);
        }
        self.conflict(fault, own.site.span, inherited.site);
        self.line = line;
    }

    /// PHP 7 only warns, unless the method is abstract in an ancestor or the return types differ.
    fn is_fatal_mismatch(&mut self, own: &'a Function<'a>, model: &'a Function<'a>) -> bool {
        let breaks_return_type = match (own.return_type, model.return_type) {
            (_, None) => false,
            (None, Some(_)) => true,
            (Some(narrow), Some(wide)) if self.has(Feature::Variance) => {
                self.subtype((narrow, scope(own)), (wide, scope(model)), own.site.span) != Fit::Yes
            }
            (Some(narrow), Some(wide)) => {
                !self.is_same_type((narrow, scope(own)), (wide, scope(model)))
                    || (narrow.has(Mask::NULL) && !wide.has(Mask::NULL))
            }
        };
        self.has(Feature::UnionTypes)
            || breaks_return_type
            || own.prototype.get().is_some_and(|first| first.is(Modifiers::ABSTRACT))
    }
}
