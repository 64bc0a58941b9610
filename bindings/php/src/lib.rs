//! phast as a PHP extension. It loads as `ast`, and takes the place of php-ast. See docs/php.md.

mod annotations;
mod ast_functions;
#[expect(unsafe_code, reason = "PHP's engine is a foreign interface")]
mod engine;
mod parsing;
mod phast_functions;
mod reading;
mod values;
