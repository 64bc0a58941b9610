//! What a capture may be limited to.

use regex::bytes::Regex;

use super::PatternError;
use crate::ast::{Categories, Child, Field, Kind, UnaryOp};
use crate::source::Span;

#[derive(Debug)]
pub(super) struct Condition {
    pub capture: String,
    test: Test,
    is_negated: bool,
}

#[derive(Debug)]
enum Test {
    Kind(Kind),
    Category(Categories),
    Literal,
    Constant,
    String,
    Number,
    Text(Regex),
}

const FORMS: &str =
    "a condition is `NAME is [not] WHAT`, `NAME matches REGEX` or `NAME does not match REGEX`";

impl Condition {
    pub fn new(text: &str, is_capture: impl Fn(&[u8]) -> bool) -> Result<Self, PatternError> {
        let error = |message: &str, part: &str| {
            let start = text.substr_range(part).unwrap_or_default().start as u32;
            PatternError::new(message, Span::new(start, start + part.len() as u32))
        };
        let (name, rest) =
            text.trim_start().split_once(char::is_whitespace).ok_or_else(|| error(FORMS, text))?;
        let capture = name.trim_start_matches("...").trim_start_matches('$');
        if !is_capture(capture.as_bytes()) {
            return Err(error(&format!("the pattern has no capture ${capture}"), name));
        }
        let verbs = [("is not ", true), ("is ", false), ("does not match ", true), ("matches ", false)];
        let split = verbs
            .into_iter()
            .find_map(|(verb, is_negated)| Some((verb, is_negated, rest.trim_start().strip_prefix(verb)?)));
        let (verb, is_negated, operand) = split.ok_or_else(|| error(FORMS, rest))?;
        let test = match operand.trim() {
            _ if verb.contains("match") => Test::Text(Regex::new(operand).map_err(|found| {
                error(
                    found.to_string().lines().last().unwrap_or_default().trim_start_matches("error: "),
                    operand,
                )
            })?),
            "literal" => Test::Literal,
            "constant" => Test::Constant,
            "string" => Test::String,
            "number" => Test::Number,
            "variable" => Test::Kind(Kind::Var),
            word => {
                let name = word.to_ascii_uppercase();
                let kind = Kind::from_name(&name).or_else(|| Kind::from_name(&format!("AST_{name}")));
                let known = "expected literal, constant, string, number, variable, a category such as expression, or a kind such as AST_CALL";
                Categories::from_name(&name)
                    .map(Test::Category)
                    .or(kind.map(Test::Kind))
                    .ok_or_else(|| error(known, word))?
            }
        };
        Ok(Self { capture: capture.into(), test, is_negated })
    }

    pub fn holds(&self, child: Child<'_>) -> bool {
        let holds = match &self.test {
            Test::Kind(kind) => child.kind() == Some(*kind),
            Test::Category(wanted) => {
                child.kind().map_or(Categories::EXPRESSION, Kind::categories).intersects(*wanted)
            }
            Test::Literal => child.node().is_none() || is_number(child) || is_keyword_literal(child),
            Test::Constant => is_constant(child),
            Test::String => child.bytes().is_some(),
            Test::Number => is_number(child),
            Test::Text(regex) => regex.is_match(child.text()),
        };
        holds != self.is_negated
    }
}

fn is_number(child: Child<'_>) -> bool {
    let is_signed = matches!(child.node().and_then(|it| it.flags()), Some(UnaryOp::Minus | UnaryOp::Plus));
    let digits = if is_signed { child.child(Field::Expr) } else { child };
    digits.node().is_none() && digits.bytes().is_none()
}

fn is_keyword_literal(child: Child<'_>) -> bool {
    child.kind() == Some(Kind::Const)
        && child.child(Field::Name).child(Field::Name).bytes().is_some_and(crate::names::is_literal)
}

/// Whether it is made of literals, constants, operators and arrays alone.
fn is_constant(child: Child<'_>) -> bool {
    use Kind::*;
    child.node().into_iter().flat_map(|node| node.descendants()).all(|node| {
        matches!(
            node.kind(),
            Const
                | ClassConst
                | ClassName
                | MagicConst
                | Name
                | Array
                | ArrayElem
                | Unpack
                | BinaryOp
                | UnaryOp
                | Conditional
                | Dim
                | Cast
        )
    })
}
