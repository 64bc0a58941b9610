//! The modifiers that PHP refuses while it parses.

use super::stack_value::{NULL, StackValue, flags};
use super::{Parser, Thrown};
use crate::ast::{ClassFlags, Kind, Modifiers};
use crate::source::{Feature, Release, message};

const VISIBILITY: Modifiers = Modifiers::PUBLIC.union(Modifiers::PROTECTED).union(Modifiers::PRIVATE);
const SET_VISIBILITY: Modifiers =
    Modifiers::PUBLIC_SET.union(Modifiers::PROTECTED_SET).union(Modifiers::PRIVATE_SET);
const FINAL_AND_ABSTRACT: Modifiers = Modifiers::FINAL.union(Modifiers::ABSTRACT);

/// What a list of modifiers stands before.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Property,
    Method,
    Constant,
    Parameter,
    Hook,
}

impl Target {
    fn name(self) -> &'static str {
        match self {
            Self::Property => "property",
            Self::Method => "method",
            Self::Constant => "class constant",
            Self::Parameter => "parameter",
            Self::Hook => "property hook",
        }
    }

    #[inline(always)]
    fn allowed(self, release: Release) -> Modifiers {
        let since = |feature, modifier| if release.has(feature) { modifier } else { Modifiers::empty() };
        let of_variables = VISIBILITY | SET_VISIBILITY | Modifiers::READONLY;
        match self {
            Self::Property => {
                of_variables
                    | Modifiers::STATIC
                    | since(Feature::AbstractProperty, Modifiers::ABSTRACT)
                    | since(Feature::FinalProperty, Modifiers::FINAL)
            }
            Self::Method => VISIBILITY | Modifiers::STATIC | FINAL_AND_ABSTRACT,
            Self::Constant => VISIBILITY | Modifiers::FINAL,
            Self::Parameter => of_variables | since(Feature::FinalParameter, Modifiers::FINAL),
            Self::Hook => Modifiers::FINAL,
        }
    }
}

#[inline(always)]
pub(super) fn public_by_default(modifiers: StackValue<'_>) -> StackValue<'static> {
    let modifiers: Modifiers = modifiers.flags();
    flags(if modifiers.intersects(VISIBILITY) { modifiers } else { modifiers | Modifiers::PUBLIC })
}

impl<'a> Parser<'a> {
    /// Closes a list of modifiers.
    #[inline(always)]
    pub(super) fn modifiers_of(
        &mut self,
        target: Target,
        list: StackValue<'a>,
    ) -> Result<StackValue<'a>, Thrown> {
        let mut all = Modifiers::empty();
        for index in 0..self.take_items(list).len() {
            let modifier = StackValue { word: self.items(list)[index], ..NULL }.flags();
            self.check_allowed(target, modifier)?;
            all = self.combined(all, modifier, target.name())?;
        }
        Ok(flags(all))
    }

    #[inline(always)]
    pub(super) fn add_member_modifier(
        &mut self,
        earlier: StackValue<'a>,
        next: StackValue<'a>,
    ) -> Result<StackValue<'a>, Thrown> {
        self.combined(earlier.flags(), next.flags(), "class member").map(flags)
    }

    pub(super) fn checked_trait_alias(
        &mut self,
        method: StackValue<'a>,
        modifier: StackValue<'a>,
        alias: StackValue<'a>,
    ) -> Result<StackValue<'a>, Thrown> {
        self.check_allowed(Target::Method, modifier.flags())?;
        Ok(self.flagged(Kind::TraitAlias, modifier.flags::<Modifiers>(), [method, alias]))
    }

    #[inline(always)]
    fn check_allowed(&mut self, target: Target, modifier: Modifiers) -> Result<(), Thrown> {
        if target.allowed(self.scanner.release).contains(modifier) {
            return Ok(());
        }
        self.throw(message::misplaced_modifier(keyword(modifier), target.name()))
    }

    #[inline(always)]
    fn combined(&mut self, earlier: Modifiers, next: Modifiers, member: &str) -> Result<Modifiers, Thrown> {
        if [VISIBILITY, SET_VISIBILITY]
            .iter()
            .any(|&group| earlier.intersects(group) && next.intersects(group))
        {
            self.throw(message::duplicate_modifier_visibility()).map(|()| earlier)
        } else if earlier.contains(next) {
            self.throw(message::duplicate_modifier(keyword(next))).map(|()| earlier)
        } else if (earlier | next).contains(FINAL_AND_ABSTRACT) {
            self.throw(message::final_and_abstract(member)).map(|()| earlier)
        } else {
            Ok(earlier | next)
        }
    }

    pub(super) fn add_class_modifier(
        &mut self,
        earlier: StackValue<'a>,
        next: StackValue<'a>,
    ) -> Result<StackValue<'a>, Thrown> {
        let (earlier, next): (ClassFlags, ClassFlags) = (earlier.flags(), next.flags());
        if earlier.contains(next) {
            self.throw(message::duplicate_modifier(keyword(next))).map(|()| flags(earlier))
        } else if (earlier | next).contains(ClassFlags::FINAL | ClassFlags::ABSTRACT) {
            self.throw(message::final_and_abstract("class")).map(|()| flags(earlier))
        } else {
            Ok(flags(earlier | next))
        }
    }

    pub(super) fn add_anonymous_class_modifier(
        &mut self,
        earlier: StackValue<'a>,
        next: StackValue<'a>,
    ) -> Result<StackValue<'a>, Thrown> {
        match next.flags() {
            ClassFlags::READONLY => self.add_class_modifier(earlier, next),
            other => {
                self.throw(message::misplaced_modifier_anonymous_class(keyword(other))).map(|()| earlier)
            }
        }
    }
}

#[cold]
fn keyword(modifier: impl bitflags::Flags) -> String {
    let name = modifier.iter_names().next().map_or("", |(name, _)| name);
    name.to_ascii_lowercase().replace("_set", "(set)")
}
