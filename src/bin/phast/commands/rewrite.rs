use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use diffy::{DiffOptions, PatchFormatter};
use phast::pattern::Replacement;

use super::patterns::{LimitArgs, refusal};
use crate::args::SourceArgs;
use crate::ordered::Output;
use crate::report::counted;
use crate::run::{Job, Tally, Verdict, judge_all_inputs};
use crate::saving;
use crate::terminal::Guarded;

/// Replace what a pattern finds, and show the diff or write the files
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  phast rewrite 'strpos($A, $B) !== false' 'str_contains($A, $B)' src
  phast rewrite --write 'var_dump(...$_);' '' src

Exit status: 0; 1 if a file was left alone; 2 for a wrong call or an unreadable input.")]
pub struct Args {
    /// An expression, statements or a member
    #[arg(allow_hyphen_values = true)]
    pattern: OsString,

    /// What each match becomes, with the pattern's captures. An empty one removes it
    #[arg(allow_hyphen_values = true)]
    replacement: OsString,

    /// Change the files, and print no diff
    #[arg(short, long, conflicts_with = "code")]
    write: bool,

    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

struct Run<'a> {
    args: &'a Args,
    rule: Replacement,
    folder: PathBuf,
    /// A file that two paths lead to must not be rewritten twice.
    taken: Mutex<HashSet<saving::Identity>>,
    replaced: AtomicUsize,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    let (pattern, code) =
        (args.limits.pattern(&args.pattern, &args.source.options())?, args.replacement.as_encoded_bytes());
    let rule = Replacement::new(pattern, code).map_err(|error| refusal("the replacement", code, &error))?;
    let folder = Path::new(".").canonicalize()?;
    let run = Run { args, rule, folder, taken: Mutex::default(), replaced: AtomicUsize::new(0) };
    if args.write {
        saving::finish_before_exit()?;
    }
    let tally = judge_all_inputs(&args.source.input, || {
        |job: &Job<'_>, out: &mut Output<'_>| {
            run.take(job, out)?.or_else(|cause| {
                out.complain(job.name, format!("left alone: {cause}"));
                Ok(Verdict::Failed)
            })
        }
    })?;
    let matches = match run.replaced.into_inner() {
        1 => "1 match".into(),
        count => format!("{count} matches"),
    };
    let left = if tally.failed > 0 {
        format!(", and left {} alone", counted(tally.failed, "file"))
    } else {
        String::new()
    };
    _ = writeln!(
        io::stderr(),
        "{} {matches} in {}{left}.",
        if args.write { "Replaced" } else { "Would replace" },
        counted(tally.passed, "file")
    );
    Ok(tally)
}

impl Run<'_> {
    /// The inner error says why the file is left alone.
    fn take(&self, job: &Job<'_>, out: &mut Output<'_>) -> io::Result<Result<Verdict, String>> {
        let (result, count) = match self.rewritten(job) {
            Ok(Some(result)) => result,
            other => return Ok(other.map(|_| Verdict::Skipped)),
        };
        let path = job.path.map(Path::canonicalize).transpose();
        let done = match (path, self.args.write) {
            (Err(error), _) => Err(error.to_string()),
            (Ok(Some(path)), true) => {
                saving::replace(&path, job.text(), &result).map_err(|error| error.to_string())
            }
            (Ok(None), true) => Err("it is no file to write to".into()),
            (Ok(path), false) => {
                // git applies no patch through a link, and takes paths from the current folder.
                let name = path.as_deref().map(|path| path.strip_prefix(&self.folder).unwrap_or(path));
                Ok(write_diff(
                    name.map_or(job.name, |name| name.as_os_str().as_encoded_bytes()),
                    job.text(),
                    &result,
                    out,
                )?)
            }
        };
        Ok(done.map(|()| {
            self.replaced.fetch_add(count, Ordering::Relaxed);
            Verdict::Passed
        }))
    }

    /// The result and the number of matches, if anything changes.
    fn rewritten(&self, job: &Job<'_>) -> Result<Option<(Vec<u8>, usize)>, String> {
        let (source, options) =
            (job.source.clone().map_err(|error| error.to_string())?, self.args.source.options());
        if !self.rule.pattern().may_match(source)
            || !self.is_first_visit(job).map_err(|error| error.to_string())?
        {
            return Ok(None);
        }
        let tree = phast::parse(job.arena, source, &options).map_err(|error| error.to_string())?;
        let (result, count) = self.rule.rewrite(job.arena, &tree).map_err(|error| error.to_string())?;
        Ok((result != source).then_some((result, count)))
    }

    fn is_first_visit(&self, job: &Job<'_>) -> io::Result<bool> {
        let Some(path) = job.path else { return Ok(true) };
        // Each hard link needs a diff of its own, since git makes a new file of it.
        let identity = saving::Identity::of(path, self.args.write)?;
        Ok(self.taken.lock().unwrap_or_else(PoisonError::into_inner).insert(identity))
    }
}

/// As git writes a path that is not plain.
fn quoted(prefix: &str, name: &[u8]) -> Vec<u8> {
    let name = [prefix.as_bytes(), name.strip_prefix(b"/").unwrap_or(name)].concat();
    let is_plain = |byte: &u8| !byte.is_ascii_control() && !b"\"\\".contains(byte);
    if name.iter().all(is_plain) {
        return [&name[..], if name.contains(&b' ') { b"\t" } else { b"" }].concat();
    }
    let escaped = name
        .iter()
        .flat_map(|byte| if is_plain(byte) { vec![*byte] } else { format!("\\{byte:03o}").into_bytes() });
    [b"\"", &Vec::from_iter(escaped)[..], b"\""].concat()
}

fn write_diff(name: &[u8], old: &[u8], new: &[u8], out: &mut Output<'_>) -> io::Result<()> {
    let mut patch = Vec::new();
    PatchFormatter::new()
        .suppress_blank_empty(false)
        .write_patch_into(&DiffOptions::new().create_patch_bytes(old, new), &mut patch)?;
    // diffy's own two lines of names take no bytes but UTF-8.
    let hunks = patch.splitn(3, |&byte| byte == b'\n').last().unwrap_or_default();
    Guarded::text(out)
        .write_all(&[b"--- ", &quoted("a/", name)[..], b"\n+++ ", &quoted("b/", name), b"\n", hunks].concat())
}
