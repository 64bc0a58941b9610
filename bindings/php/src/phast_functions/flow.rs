//! Control-flow graphs as arrays.

use ext_php_rs::types::Zval;
use ext_php_rs::zend::ExecuteData;
use phast::flow::{DataSink, Literal, Script, describe};

use crate::engine::{self, Outcome, arguments, holding, on_known_stack};
use crate::parsing;
use crate::values::{self, Array};

pub fn graphs(call: &ExecuteData) -> Outcome<Zval> {
    parsing::quietly(arguments::string(call)?, |_, tree| {
        let script = on_known_stack(|| Script::new(tree));
        holding(script.map_err(|error| engine::throw_syntax_error(&error, parsing::NO_FILE))?, |script| {
            let mut arrays = Arrays { innermost: Array::new(), outer: Vec::new() };
            script.functions().for_each(|function| describe(function, Default::default(), &mut arrays));
            Ok(arrays.innermost.into())
        })
    })
}

struct Arrays {
    innermost: Array,
    /// Each with the key that the next one in will get.
    outer: Vec<(Array, Option<&'static str>)>,
}

impl DataSink for Arrays {
    fn open(&mut self, key: Option<&'static str>, _: bool) {
        self.outer.push((std::mem::replace(&mut self.innermost, Array::new()), key));
    }

    fn scalar(&mut self, key: Option<&'static str>, value: Literal<'_>) {
        let value = match value {
            Literal::Null => Zval::null(),
            Literal::Bool(value) => values::boolean(value),
            Literal::Int(value) => values::int(value),
            Literal::Float(value) => values::float(value),
            Literal::Bytes(bytes) => values::string(bytes),
            Literal::Name(name) => values::string(name.to_vec()),
        };
        self.innermost.add(key, value);
    }

    fn close(&mut self, _: bool) {
        let (outer, key) = self.outer.pop().expect("only what was opened is closed");
        let inner = std::mem::replace(&mut self.innermost, outer);
        self.innermost.add(key, inner.into());
    }
}
