//! Lists of what a file has beside its tree: positions, tokens, comments and names.

use ext_php_rs::types::Zval;
use ext_php_rs::zend::ExecuteData;
use phast::names::Names;
use phast::{ColumnUnit, Comment, Lines, Token};

use crate::engine::classes::{COMMENT, NAME, TOKEN};
use crate::engine::{self, Exception, Outcome, arguments, holding, settings, throw};
use crate::parsing;
use crate::values::{self, Array};

pub fn positions(call: &ExecuteData) -> Outcome<Zval> {
    let (code, offsets, unit) = arguments::code_offsets_and_unit(call)?;
    let unit = unit.map_or(Some(ColumnUnit::Bytes), |name| ColumnUnit::from_name(name.as_bytes()));
    let unit =
        unit.ok_or_else(|| throw(Exception::Value, "The unit must be 'bytes', 'characters' or 'utf-16'"))?;
    holding(Lines::new(code.as_bytes(), unit), |lines| {
        let mut positions = Array::new();
        for offset in offsets.values() {
            let offset = offset.dereference().long().and_then(|offset| u32::try_from(offset).ok());
            let offset = offset.filter(|&offset| offset as usize <= code.len());
            let refuse =
                || throw(Exception::Value, "Each offset must be an int from 0 to the length of the code");
            let position = lines.position(offset.ok_or_else(refuse)?);
            positions.add(None, values::list([position.line, position.column].map(values::int)));
        }
        Ok(positions.into())
    })
}

pub fn tokens(call: &ExecuteData) -> Outcome<Zval> {
    let code = arguments::string(call)?.as_bytes();
    let tokens = phast::tokens(code, &settings::options());
    let tokens = tokens.map_err(|error| engine::throw_syntax_error(&error, parsing::NO_FILE))?;
    Ok(values::list(tokens.map(|Token { kind, line, span, .. }| {
        let [line, start, end] = [line, span.start, span.end].map(values::int);
        TOKEN.object([values::string(kind.name()), values::string(&code[span.range()]), line, start, end])
    })))
}

pub fn comments(call: &ExecuteData) -> Outcome<Zval> {
    parsing::quietly(arguments::string(call)?, |_, tree| {
        holding((tree.comments(), Lines::new(tree.source(), ColumnUnit::Bytes)), |(comments, lines)| {
            Ok(values::list(comments.iter().map(|&Comment { kind, span, text, node, placement, .. }| {
                let [line, start, end] =
                    [lines.position(span.start).line, span.start, span.end].map(values::int);
                let [node_kind, node_start, node_end] =
                    [node.kind().number(settings::running_release()), node.span().start, node.span().end]
                        .map(values::int);
                let (kind, placement) = (values::string(kind.name()), values::string(placement.name()));
                COMMENT.object([
                    kind,
                    values::string(text),
                    line,
                    start,
                    end,
                    placement,
                    node_kind,
                    node_start,
                    node_end,
                ])
            })))
        })
    })
}

/// By the offset at which each node starts.
pub fn names(call: &ExecuteData) -> Outcome<Zval> {
    parsing::quietly(arguments::string(call)?, |_, tree| {
        holding(Names::new(tree), |names| {
            Ok(values::map(names.iter().map(|(node, name)| {
                let [line, start, end] = [node.line(), node.span().start, node.span().end].map(values::int);
                let (symbol, full) = (values::string(name.symbol.name()), values::string(name.full.to_vec()));
                let fallback = values::or_null(name.fallback.map(values::string));
                (node.span().start.into(), NAME.object([symbol, full, fallback, line, start, end]))
            })))
        })
    })
}
