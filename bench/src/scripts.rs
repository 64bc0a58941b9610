//! A PHP or Python process as a contender. It holds the files in memory, and times itself.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::corpus::Corpus;
use crate::race::Contender;

/// `task` is one of those in `contender.php`. `settings` go to PHP before the script.
pub fn php(corpus: &Corpus, settings: &[&str], task: &str) -> Result<Contender<'static>> {
    let mut command = Command::new("php");
    command.args(settings).args(["-d", "memory_limit=-1", "bench/contender.php", task]);
    contender(corpus, &mut command).context("the benchmark needs Debian's php-cli and php-ast")
}

pub fn contender(corpus: &Corpus, command: &mut Command) -> Result<Contender<'static>> {
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut requests, replies) = process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
    for file in &corpus.files {
        writeln!(requests, "{}", file.path.display())?;
    }
    writeln!(requests)?;
    let mut replies = BufReader::new(replies).lines();
    Ok(Box::new(move || {
        writeln!(requests).expect("the script has stopped");
        let reply = replies.next().and_then(Result::ok).unwrap_or_default();
        Duration::from_nanos(reply.parse().unwrap_or_else(|_| panic!("the script said: {reply}")))
    }))
}
