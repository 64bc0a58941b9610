//! As much of PHP's values as the test programs use.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::rc::Rc;

use phast::ast::BinaryOp;
use phast::flow::Function;

use super::frame::Frame;

pub type Cell<'s> = Rc<RefCell<Data<'s>>>;
/// The error is what was thrown.
pub type Outcome<'s, T = Data<'s>> = Result<T, Data<'s>>;

#[derive(Clone, Default)]
pub enum Data<'s> {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Text(String),
    Array(Array<'s>),
    Object(Rc<Object<'s>>),
    Closure(Function<'s>, Rc<Array<'s>>),
    Generator(Rc<RefCell<Generator<'s>>>),
    Iterator(Cell<'s>, Rc<RefCell<usize>>),
    /// Unwinds as an exception does, past every handler.
    Exit,
}

pub struct Object<'s> {
    pub class: String,
    pub properties: RefCell<HashMap<String, Cell<'s>>>,
}

pub struct Generator<'s> {
    pub frame: Frame<'s>,
    pub is_started: bool,
    pub current: Option<(Data<'s>, Data<'s>)>,
}

/// Keys are kept as text.
#[derive(Default)]
pub struct Array<'s>(pub Vec<(String, Cell<'s>)>);

impl Clone for Array<'_> {
    /// An element that is a reference stays shared.
    fn clone(&self) -> Self {
        let copy = |old: &Cell<'_>| Rc::strong_count(old) == 1;
        Self(
            self.0
                .iter()
                .map(|(key, old)| (key.clone(), if copy(old) { cell(load(old)) } else { old.clone() }))
                .collect(),
        )
    }
}

impl<'s> Array<'s> {
    pub fn get(&self, key: &str) -> Option<&Cell<'s>> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, cell)| cell)
    }

    /// No key appends.
    pub fn entry(&mut self, key: Option<String>) -> &mut Cell<'s> {
        let next =
            || self.0.iter().filter_map(|(key, _)| key.parse::<i64>().ok()).max().map_or(0, |last| last + 1);
        let key = key.unwrap_or_else(|| next().to_string());
        let index = self.0.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            self.0.push((key, Cell::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}

pub fn cell(data: Data<'_>) -> Cell<'_> {
    Rc::new(RefCell::new(data))
}

pub fn load<'s>(cell: &Cell<'s>) -> Data<'s> {
    cell.borrow().clone()
}

pub fn object<'s>(class: &str) -> Data<'s> {
    Data::Object(Rc::new(Object { class: class.into(), properties: RefCell::default() }))
}

impl<'s> Data<'s> {
    pub fn is_true(&self) -> bool {
        match self {
            Data::Text(text) => !matches!(text.as_str(), "" | "0"),
            Data::Array(array) => !array.0.is_empty(),
            Data::Null | Data::Bool(_) | Data::Int(_) => self.int() != 0,
            _ => true,
        }
    }

    pub fn int(&self) -> i64 {
        match self {
            Data::Null => 0,
            Data::Bool(value) => i64::from(*value),
            Data::Int(value) => *value,
            _ => self.text().parse().unwrap(),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Data::Null | Data::Bool(false) => String::new(),
            Data::Bool(true) | Data::Int(_) => self.int().to_string(),
            Data::Text(text) => text.clone(),
            _ => panic!("not a scalar"),
        }
    }

    pub fn element(&self, key: &str) -> Self {
        match self {
            Data::Array(array) => array.get(key).map(load),
            Data::Object(object) => object.properties.borrow().get(key).map(load),
            _ => None,
        }
        .unwrap_or_default()
    }

    fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Data::Text(left), Data::Text(right)) => left.cmp(right),
            (Data::Null | Data::Bool(_), _) | (_, Data::Null | Data::Bool(_)) => {
                self.is_true().cmp(&other.is_true())
            }
            _ => self.int().cmp(&other.int()),
        }
    }

    pub fn binary(&self, operator: BinaryOp, other: &Self) -> Outcome<'s> {
        let is_identical =
            || std::mem::discriminant(self) == std::mem::discriminant(other) && self.compare(other).is_eq();
        Ok(match operator {
            BinaryOp::Add => Data::Int(self.int() + other.int()),
            BinaryOp::Sub => Data::Int(self.int() - other.int()),
            BinaryOp::Mul => Data::Int(self.int() * other.int()),
            BinaryOp::BitwiseAnd => Data::Int(self.int() & other.int()),
            BinaryOp::Div | BinaryOp::Mod if other.int() == 0 => return Err(object("DivisionByZeroError")),
            BinaryOp::Div => Data::Int(self.int() / other.int()),
            BinaryOp::Mod => Data::Int(self.int() % other.int()),
            BinaryOp::Concat => Data::Text(self.text() + &other.text()),
            BinaryOp::IsIdentical => Data::Bool(is_identical()),
            BinaryOp::IsNotIdentical => Data::Bool(!is_identical()),
            BinaryOp::IsEqual => Data::Bool(self.compare(other).is_eq()),
            BinaryOp::IsNotEqual => Data::Bool(self.compare(other).is_ne()),
            BinaryOp::IsSmaller => Data::Bool(self.compare(other).is_lt()),
            BinaryOp::IsGreater => Data::Bool(self.compare(other).is_gt()),
            _ => panic!("no {operator:?} here"),
        })
    }
}
