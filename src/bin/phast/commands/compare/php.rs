//! A real PHP that stays running, and parses what it is sent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

const SERVER: &str = include_str!("server.php");
const GREETING: &[u8] = b"phast compare\n";
const ADVICE: &str = "Install PHP with the ast extension (on Debian and Ubuntu: apt install php-cli php-ast; \
                      elsewhere: pecl install ast), or name another PHP with --php-binary";

/// The settings that change what PHP prints, at the values that phast stands for.
pub const SETTINGS: [&str; 10] = [
    "display_errors=0",
    "error_append_string=",
    "error_prepend_string=",
    "error_reporting=-1",
    "html_errors=0",
    "ignore_repeated_errors=0",
    "log_errors=0",
    "memory_limit=-1",
    "precision=14",
    "zend.multibyte=0",
];

pub struct Php {
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    pub version: String,
    pub extension_version: String,
    pub ast_versions: Vec<phast::AstVersion>,
    /// A fatal error was its last answer.
    pub has_ended: bool,
}

/// What parsing one source gave.
#[derive(PartialEq)]
pub struct Answer {
    /// The tree as `serialize()` writes it, or the error in words.
    pub result: Vec<u8>,
    /// As PHP displays them.
    pub warnings: Vec<u8>,
}

impl Php {
    pub fn start(binary: &Path, short_tags: bool) -> io::Result<Self> {
        let unusable = |cause: String| io::Error::other(format!("{}: {cause}. {ADVICE}", binary.display()));
        let mut command = Command::new(binary);
        command.args(SETTINGS.iter().flat_map(|setting| ["-d", setting]));
        command.args(["-d", &format!("short_open_tag={}", u8::from(short_tags))]);
        command.args(["-r", SERVER.trim_start_matches("<?php")]);
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = spawned.map_err(|error| unusable(format!("cannot be run: {error}")))?;
        let (requests, replies) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let (version, extension_version, ast_versions) = Default::default();
        let mut php = Self {
            process,
            requests,
            replies: BufReader::new(replies),
            version,
            extension_version,
            ast_versions,
            has_ended: false,
        };
        php.read_greeting().map_err(|_| unusable("did not answer as PHP would".into()))?;
        if php.extension_version.is_empty() {
            return Err(unusable(format!("PHP {} does not have the ast extension", php.version)));
        }
        Ok(php)
    }

    fn read_greeting(&mut self) -> io::Result<()> {
        let mut line = Vec::new();
        while line != GREETING {
            line.clear();
            if self.replies.read_until(b'\n', &mut line)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        let mut text = || self.receive().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let (version, extension_version, ast_versions) = (text()?, text()?, text()?);
        self.ast_versions = ast_versions.split(' ').filter_map(|number| number.parse().ok()).collect();
        (self.version, self.extension_version) = (version, extension_version);
        Ok(())
    }

    /// Must come once, before any source.
    pub fn choose(&mut self, version: phast::AstVersion) -> io::Result<()> {
        self.send(version.to_string().as_bytes())
    }

    /// Fails if PHP has died, as it does on a tree that is too deep for it.
    pub fn parse(&mut self, source: &[u8]) -> io::Result<Answer> {
        self.send(source)?;
        let answer = Answer { result: self.receive()?, warnings: self.receive()? };
        self.has_ended = !self.receive()?.is_empty();
        Ok(answer)
    }

    fn send(&mut self, message: &[u8]) -> io::Result<()> {
        self.requests.write_all(&[format!("{}\n", message.len()).as_bytes(), message].concat())
    }

    fn receive(&mut self) -> io::Result<Vec<u8>> {
        let (mut line, mut message) = (String::new(), Vec::new());
        self.replies.read_line(&mut line)?;
        let len: usize = line.trim_end().parse().map_err(io::Error::other)?;
        let read = self.replies.by_ref().take(len as u64).read_to_end(&mut message)?;
        if read == len { Ok(message) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}

impl Drop for Php {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
