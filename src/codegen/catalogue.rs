//! Turns the catalogue of diagnostics into Rust: an enum of the codes, and a function that makes each message.

use indexmap::IndexMap;

use super::grammar::first_word;
use super::release::Release;
use super::{Mistake, emit, marks};

/// One message. Several may share a code.
struct Entry<'t> {
    /// The code, and perhaps a dot and what sets this entry apart.
    name: &'t str,
    parameters: Vec<&'t str>,
    wordings: Vec<Wording<'t>>,
    note: &'t str,
}

struct Wording<'t> {
    releases: u16,
    severity: &'static str,
    text: &'t str,
}

/// `files` has the path and the text of each file of the catalogue.
pub fn code(files: &[(String, String)]) -> Result<String, Mistake> {
    let mut by_code: IndexMap<&str, Vec<Entry>> = IndexMap::new();
    for (path, text) in files {
        for (line, entry) in read(path, text)? {
            let siblings = by_code.entry(entry.name.split('.').next().unwrap_or_default()).or_default();
            entry.check(siblings).map_err(|cause| Mistake::new(path, line, cause))?;
            siblings.push(entry);
        }
    }
    let (mut variants, mut table, mut functions) = (String::new(), String::new(), String::new());
    for (name, entries) in &by_code {
        let variant: String = name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        let newest = entries[0].wordings.last().map_or("", |wording| wording.text);
        emit!(variants, "#[doc = {:?}] {variant},", format!("`{name}`: `` {newest} ``"));
        emit!(table, "(Code::{variant}, {name:?}, &[");
        for (index, entry) in entries.iter().enumerate() {
            table += &entry.as_rust();
            functions += &entry.constructor(&variant, index);
        }
        emit!(table, "]),");
    }
    Ok(format!(
        "codes! {{\n{variants}}}\nstatic ENTRIES: [(Code, &str, &[Entry]); {}] = [\n{table}];\n\
         pub(crate) mod message {{\nuse super::{{Argument, Code, Message}};\n{functions}}}\n",
        by_code.len()
    ))
}

/// Each entry with its line.
fn read<'t>(path: &str, text: &'t str) -> Result<Vec<(usize, Entry<'t>)>, Mistake> {
    let mut entries: Vec<(usize, Entry)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if line.is_empty() || line.trim_start().starts_with("//") {
            continue;
        }
        if line.starts_with(' ') {
            let last = entries.last_mut().ok_or("a wording stands under its code".to_owned());
            last.and_then(|(_, entry)| entry.add(line)).map_err(|cause| Mistake::new(path, number, cause))?;
        } else {
            let (name, parameters) = line.trim_end_matches(')').split_once('(').unwrap_or((line, ""));
            let parameters = parameters.split_terminator(',').map(str::trim).collect();
            entries.push((number, Entry { name, parameters, wordings: Vec::new(), note: "" }));
        }
    }
    Ok(entries)
}

impl<'t> Entry<'t> {
    fn add(&mut self, line: &'t str) -> Result<(), String> {
        let (line, mark) = marks::split_mark(line)?;
        let (word, text) = first_word(line.trim_start());
        let severity = match word {
            "ParseError" => "Error(ErrorClass::ParseError)",
            "CompileError" => "Error(ErrorClass::CompileError)",
            "Warning" => "Warning(Level::Warning)",
            "Deprecated" => "Warning(Level::Deprecated)",
            "Notice" => "Warning(Level::Notice)",
            "Note" => {
                self.note = text;
                return Ok(());
            }
            _ => return Err(format!("`{word}` is no class of error, no level of warning, and not `Note`")),
        };
        let is_marked = |release: &&Release| mark.as_ref().is_none_or(|mark| mark.contains(release));
        let releases = Release::ALL.iter().filter(is_marked).fold(0, |all, release| all | release.bit());
        if self.wordings.iter().any(|earlier| earlier.releases & releases != 0) {
            return Err("an earlier wording is for some of these releases too".into());
        }
        self.wordings.push(Wording { releases, severity, text });
        Ok(())
    }

    fn check(&self, siblings: &[Entry<'_>]) -> Result<(), String> {
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_used = |name: &&&str| self.wordings.iter().any(|it| it.text.contains(&format!("{{{name}}}")));
        if !self.name.split(['-', '.']).all(is_word) {
            Err("a code is words in lower case, joined by `-`".into())
        } else if siblings.iter().any(|sibling| sibling.name == self.name) {
            Err(format!("`{}` is declared twice", self.name))
        } else if self.wordings.is_empty() {
            Err("the code has no wording".into())
        } else if let Some(unused) = self.parameters.iter().find(|name| !is_used(name)) {
            Err(format!("no wording has `{{{unused}}}`"))
        } else {
            Ok(())
        }
    }

    fn as_rust(&self) -> String {
        let Self { parameters, note, .. } = self;
        let mut code = format!("Entry {{ parameters: &{parameters:?}, note: {note:?}, wordings: &[\n");
        for Wording { releases, severity, text } in &self.wordings {
            emit!(
                code,
                "Wording {{ releases: {releases}, severity: Severity::{severity}, text: {text:?} }},"
            );
        }
        code + "] },\n"
    }

    fn constructor(&self, variant: &str, index: usize) -> String {
        let each =
            |form: fn(&str) -> String| self.parameters.iter().map(|name| form(name)).collect::<String>();
        format!(
            "#[inline] pub fn {}({}) -> Message {{ Message::new(Code::{variant}, {index}, &[{}]) }}\n",
            self.name.replace(['-', '.'], "_"),
            each(|name| format!("r#{name}: impl Argument, ")),
            each(|name| format!("&r#{name}, "))
        )
    }
}
