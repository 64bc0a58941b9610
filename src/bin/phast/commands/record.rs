//! What each command writes around its result for one input.

use std::io::{self, Write};

use phast::dump::json::{self, Object};
use phast::{OneLine, SyntaxError, Warning};

use crate::ordered::Output;
use crate::report;
use crate::run::{Job, Verdict};
use crate::terminal::{Guarded, STDOUT_IS_TERMINAL};

/// One line of JSON: an object that starts with the file's name.
pub struct JsonLine<'a, 'o> {
    out: Guarded<&'a mut Output<'o>>,
    /// Not yet passed on.
    pub text: Vec<u8>,
}

impl<'a, 'o> JsonLine<'a, 'o> {
    pub fn begin(job: &Job<'_>, out: &'a mut Output<'o>) -> Self {
        let mut text = br#"{"file":"#.to_vec();
        json::push_bytes(&mut text, job.name);
        Self { out: Guarded::json(out), text }
    }

    /// Starts a member. Its value goes into `text`, or to [`writer`](Self::writer).
    pub fn key(&mut self, name: &str) -> &mut Self {
        self.text.extend([b",\"", name.as_bytes(), b"\":"].concat());
        self
    }

    pub fn writer(&mut self) -> io::Result<&mut impl Write> {
        self.out.write_all(&self.text)?;
        self.text.clear();
        Ok(&mut self.out)
    }

    pub fn object(&mut self, members: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        self.text.push(b'{');
        members(&mut self.text);
        self.text.push(b'}');
        self
    }

    /// A member that is an array of objects.
    pub fn objects<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        members: impl Fn(&mut Vec<u8>, T),
    ) -> io::Result<()> {
        self.key(name).text.push(b'[');
        for (index, item) in items.into_iter().enumerate() {
            self.text.extend((index > 0).then_some(b','));
            if self.object(|text| members(text, item)).text.len() > 32 << 10 {
                self.writer()?;
            }
        }
        self.text.push(b']');
        Ok(())
    }

    pub fn error(&mut self, error: &SyntaxError) -> &mut Self {
        self.key("error").object(|text| error.push_members(text))
    }

    pub fn end(&mut self, warnings: &[Warning]) -> io::Result<()> {
        if !warnings.is_empty() {
            self.objects("warnings", warnings, |text, warning| warning.push_members(text))?;
        }
        self.writer()?.write_all(b"}\n")
    }
}

/// Reports an input that gave no result: in its line of JSON, or else on standard error.
pub fn refuse(
    job: &Job<'_>,
    error: &SyntaxError,
    is_json: bool,
    out: &mut Output<'_>,
) -> io::Result<Verdict> {
    if is_json {
        JsonLine::begin(job, out).error(error).end(&error.warnings)?;
    } else {
        warn(job, &error.warnings, out);
        out.message(&report::error(job.name, job.text(), error, &[]));
    }
    Ok(Verdict::Failed)
}

/// Reports warnings on standard error, where there is no line of JSON to hold them.
pub fn warn(job: &Job<'_>, warnings: &[Warning], out: &mut Output<'_>) {
    warnings.iter().for_each(|warning| out.message(&report::warning(job.name, warning)));
}

/// Says which file follows, for a person who watches several go by. A pipe gets the bare results.
pub fn heading(job: &Job<'_>, out: &mut Output<'_>) -> io::Result<()> {
    if job.is_one_of_many && *STDOUT_IS_TERMINAL {
        writeln!(out, "==> {} <==", OneLine(job.name))
    } else {
        Ok(())
    }
}
