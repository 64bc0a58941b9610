//! All that touches PHP's engine directly, behind safe functions. They run only inside PHP.

pub mod arguments;
pub mod classes;
mod errors;
mod ffi;
mod memory;
mod module;
mod nodes;
mod registry;
pub mod settings;
mod slot;
mod stack;
mod stream;
mod strings;
mod tables;

pub use errors::{Exception, Outcome, Thrown, deprecate, raise, throw, throw_syntax_error};
pub use memory::{holding, spend};
pub use nodes::build;
pub use stack::on_known_stack;
pub use stream::read_file;
pub use tables::empty_array;

/// Declares a PHP function from a `fn(&mut ExecuteData) -> Outcome<Zval>`. A panic becomes an `Error`.
macro_rules! function {
    ($name:literal, $body:expr) => {{
        extern "C" fn handler(call: &mut ExecuteData, result: &mut Zval) {
            ext_php_rs::zend::run_handler(std::panic::AssertUnwindSafe(|| {
                if let Ok(value) = $body(call) {
                    *result = value;
                }
            }));
        }
        FunctionBuilder::new($name, handler)
    }};
}
pub(crate) use function;
