//! An error or a warning as the tools of CI take it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use path_clean::PathClean;
use phast::{Code, ColumnUnit, OneLine, Severity, Span};

use super::findings::Findings;
use crate::run::Job;

pub struct Annotation {
    /// As it was given.
    pub path: Arc<[u8]>,
    /// From the root of its repository, if it is in one.
    pub path_in_repository: Arc<[u8]>,
    pub code: Code,
    pub severity: Severity,
    /// PHP's message, with each note in parentheses.
    pub text: String,
    pub line: u32,
    /// In UTF-16 units, if the fault starts on `line`.
    pub column: Option<u32>,
}

impl Annotation {
    pub fn is_error(&self) -> bool {
        matches!(self.severity, Severity::Error(_))
    }
}

pub fn of(findings: &Findings, job: &Job<'_>) -> Vec<Annotation> {
    if findings.errors.is_empty() && findings.warnings.is_empty() {
        return Vec::new();
    }
    let lines = findings.lines(job, ColumnUnit::Utf16);
    let in_repository = job.path.map(path_in_repository);
    let path: Arc<[u8]> = job.name.into();
    let path_in_repository =
        in_repository.map_or(path.clone(), |path| path.as_os_str().as_encoded_bytes().into());
    let annotation = |code, severity, message: &[u8], line, span: Span, notes: Vec<String>| {
        let position = lines.position(span.start);
        let text =
            OneLine(message).to_string() + &notes.iter().map(|note| format!(" ({note})")).collect::<String>();
        let column = (position.line == line).then_some(position.column);
        Annotation {
            path: path.clone(),
            path_in_repository: path_in_repository.clone(),
            code,
            severity,
            text,
            line,
            column,
        }
    };
    let warnings = findings.warnings_with_notes().map(|(it, notes)| {
        annotation(it.code, Severity::Warning(it.level), &it.message, it.line, it.span, notes)
    });
    let errors = findings.errors_with_notes(&lines).map(|(found, notes)| {
        let error = &found.error;
        annotation(error.code, Severity::Error(error.class), &error.message, error.line, error.span, notes)
    });
    warnings.chain(errors).collect()
}

/// The repository of the working folder comes first, since a file may be in a submodule of it.
fn path_in_repository(file: &Path) -> PathBuf {
    let working_folder = std::env::current_dir().unwrap_or_default();
    let absolute = working_folder.join(file).clean();
    let root_above =
        |path: &Path| path.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned);
    let within = |root: Option<PathBuf>| Some(absolute.strip_prefix(root?).ok()?.to_owned());
    within(root_above(&working_folder))
        .or_else(|| within(root_above(&absolute)))
        .unwrap_or_else(|| file.clean())
}
