use std::io::{self, Write};
use std::sync::LazyLock;

use clap::ValueEnum;
use phast::{OneLine, Token, Tokens};

use super::record::{self, JsonLine};
use crate::args::SourceArgs;
use crate::ordered::Output;
use crate::run::{Job, Tally, Verdict, on_all_inputs};

/// Print the tokens that token_get_all() gives
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  phast tokens -r 'echo \"a $b\";'
  phast tokens --format json --php 7.4 index.php")]
pub struct Args {
    /// How to write the tokens
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// One line a token: its line, its name and its text
    Text,
    /// One line a file, with each token's name, line and bytes
    Json,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    let options = args.source.options();
    on_all_inputs(&args.source.input, || {
        |job: &Job<'_>, out: &mut Output<'_>| {
            match job.source.clone().and_then(|source| phast::tokens(source, &options)) {
                Ok(tokens) if args.format == Format::Json => write_json(job, tokens, out)?,
                Ok(tokens) => write_text(job, tokens, out)?,
                Err(error) => return record::refuse(job, &error, args.format == Format::Json, out),
            }
            Ok(Verdict::Passed)
        }
    })
}

fn write_text(job: &Job<'_>, tokens: Tokens<'_>, out: &mut Output<'_>) -> io::Result<()> {
    record::heading(job, out)?;
    let mut rows = Vec::new();
    for Token { kind, line, span, .. } in tokens {
        push_cell::<5>(&mut rows, itoa::Buffer::new().format(line));
        push_cell::<28>(&mut rows, kind.name());
        rows.push(b'"');
        push_escaped(&mut rows, &job.text()[span.range()])?;
        rows.extend_from_slice(b"\"\n");
        if rows.len() > 32 << 10 {
            out.write_all(&rows)?;
            rows.clear();
        }
    }
    out.write_all(&rows)
}

/// As `{text:<WIDTH$} `. The formatter pads by single characters, which took most of the time.
fn push_cell<const WIDTH: usize>(rows: &mut Vec<u8>, text: &str) {
    let end = rows.len() + text.len().max(WIDTH);
    rows.extend_from_slice(text.as_bytes());
    rows.extend_from_slice(&[b' '; WIDTH]);
    rows.truncate(end);
    rows.push(b' ');
}

/// As [`OneLine`], whose answers for ASCII are looked up.
fn push_escaped(rows: &mut Vec<u8>, text: &[u8]) -> io::Result<()> {
    static ESCAPED: LazyLock<[String; 128]> =
        LazyLock::new(|| std::array::from_fn(|byte| OneLine(&[byte as u8]).to_string()));
    if !text.is_ascii() {
        return write!(rows, "{}", OneLine(text));
    }
    let escaped = &*ESCAPED;
    for &byte in text {
        match escaped[usize::from(byte)].as_bytes() {
            [_] => rows.push(byte),
            escape => rows.extend_from_slice(escape),
        }
    }
    Ok(())
}

fn write_json(job: &Job<'_>, tokens: Tokens<'_>, out: &mut Output<'_>) -> io::Result<()> {
    let mut line = JsonLine::begin(job, out);
    line.objects("tokens", tokens, |text, Token { kind, line, span, .. }| {
        text.extend_from_slice(br#""name":""#);
        text.extend_from_slice(if kind.character() == Some('"') { "\\\"" } else { kind.name() }.as_bytes());
        for (key, number) in [(r#"","line":"#, line), (r#","start":"#, span.start), (r#","end":"#, span.end)]
        {
            text.extend_from_slice(key.as_bytes());
            text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
    })?;
    line.end(&[])
}
