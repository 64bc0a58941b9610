//! What the commands have in common on the command line.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use phast::{Options, Release};

#[derive(Args, Clone)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required_unless_present_any = ["code", "files_from"])]
    pub paths: Vec<PathBuf>,

    /// Code without an opening tag, as for `php -r`
    #[arg(short = 'r', long, allow_hyphen_values = true)]
    pub code: Option<OsString>,

    /// Take more paths from this file, or from standard input for -, one a line or with NULs between them
    #[arg(long, value_name = "FILE")]
    pub files_from: Option<PathBuf>,

    /// The extensions of the files to take from folders, in any letter case [default: php,phtml,inc]
    #[arg(long, value_name = "EXT", value_delimiter = ',')]
    pub extension: Vec<String>,

    /// Leave out what has this name or path, such as vendor,tests/fixtures or '**/*{Test,Stub}.php'
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,

    /// Also take what git ignores, and .git
    #[arg(long)]
    pub no_ignore: bool,

    /// How many files to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// Read as PHP does with short_open_tag off: a bare <? is text
    #[arg(long)]
    pub no_short_tags: bool,
}

impl InputArgs {
    pub fn options(&self, release: Release) -> Options {
        Options::default().release(release).short_tags(!self.no_short_tags)
    }
}

/// The inputs, and the one release to read them as.
#[derive(Args)]
pub struct SourceArgs {
    /// The release of PHP, such as 7.4 or 8.2.7
    #[arg(long, value_name = "X.Y", default_value_t)]
    pub php: Release,

    #[command(flatten)]
    pub input: InputArgs,
}

impl SourceArgs {
    pub fn options(&self) -> Options {
        self.input.options(self.php)
    }
}
