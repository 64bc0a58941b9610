//! A PHP process as a contender. It holds the files in memory, and times itself.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::corpus::Corpus;
use crate::race::Contender;

/// `task` is one of those in `contender.php`. `settings` go to PHP before the script.
pub fn contender(corpus: &Corpus, settings: &[&str], task: &str) -> Result<Contender<'static>> {
    let mut command = Command::new("php");
    command.args(settings).args(["-d", "memory_limit=-1", "bench/contender.php", task]);
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut process = spawned.context("the benchmark needs Debian's php-cli and php-ast")?;
    let (mut requests, replies) = process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
    for file in &corpus.files {
        writeln!(requests, "{}", file.path.display())?;
    }
    writeln!(requests)?;
    let mut replies = BufReader::new(replies).lines();
    Ok(Box::new(move || {
        writeln!(requests).expect("PHP has stopped");
        let reply = replies.next().and_then(Result::ok).unwrap_or_default();
        Duration::from_nanos(reply.parse().unwrap_or_else(|_| panic!("PHP said: {reply}")))
    }))
}
