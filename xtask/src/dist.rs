//! Builds what a release carries.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Build the artefacts of a release into target/dist
#[derive(clap::Args)]
pub struct Args {
    /// Only these
    #[arg(value_enum)]
    artefacts: Vec<Artefact>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Artefact {
    /// The program, with its man page and completions
    Program,
    /// The C library, with its pkg-config file and the FFI binding
    C,
    /// The wheel and its source archive. It needs Python's `build`
    Python,
    /// The package for `pecl install`. It needs `pecl` and git
    Pecl,
}

pub fn run(shell: &Shell, args: &Args) -> Result<()> {
    let dist = Dist { shell, out: shell.create_dir("target/dist")? };
    let all = <Artefact as clap::ValueEnum>::value_variants();
    for artefact in if args.artefacts.is_empty() { all } else { &args.artefacts } {
        match artefact {
            Artefact::Program => dist.program(),
            Artefact::C => dist.c_library(),
            Artefact::Python => dist.python(),
            Artefact::Pecl => dist.pecl_package(),
        }?;
    }
    Ok(())
}

struct Dist<'s> {
    shell: &'s Shell,
    out: PathBuf,
}

impl Dist<'_> {
    fn program(&self) -> Result<()> {
        let shell = self.shell;
        let program = self.build()?.join(format!("phast{}", std::env::consts::EXE_SUFFIX));
        self.archive("phast", |root| {
            shell.copy_file(&program, shell.create_dir(root.join("bin"))?)?;
            for (path, arguments) in [
                ("man/man1/phast.1", &["man"][..]),
                ("bash-completion/completions/phast", &["completions", "bash"]),
                ("zsh/site-functions/_phast", &["completions", "zsh"]),
                ("fish/vendor_completions.d/phast.fish", &["completions", "fish"]),
            ] {
                let text = cmd!(shell, "{program} {arguments...}").output()?.stdout;
                shell.write_file(root.join("share").join(path), text)?;
            }
            Ok(())
        })
    }

    fn c_library(&self) -> Result<()> {
        let (shell, built, abi) = (self.shell, self.build()?, env!("CARGO_PKG_VERSION_MAJOR"));
        let shared = format!("libphast_c{}", std::env::consts::DLL_SUFFIX);
        // The name that bindings/c/build.rs gives it.
        let soname = if cfg!(target_os = "macos") {
            format!("libphast_c.{abi}.dylib")
        } else {
            format!("{shared}.{abi}")
        };
        self.archive("libphast", |root| {
            let lib = shell.create_dir(root.join("lib"))?;
            shell.copy_file(built.join("libphast_c.a"), &lib)?;
            shell.copy_file(built.join(&shared), lib.join(&soname))?;
            cmd!(shell, "ln -s {soname} {lib}/{shared}").run()?;
            let description = shell.read_file("bindings/c/phast.pc.in")?;
            shell.write_file(lib.join("pkgconfig/phast.pc"), description.replace("@VERSION@", VERSION))?;
            let binding = shell.create_dir(root.join("share/phast-ffi"))?;
            cmd!(shell, "cp -R bindings/c/include {root}").run()?;
            Ok(cmd!(shell, "cp -R bindings/c/composer.json bindings/c/include bindings/c/php {binding}")
                .run()?)
        })
    }

    fn python(&self) -> Result<()> {
        let (shell, out) = (self.shell, &self.out);
        let python = shell.var("PYTHON").unwrap_or_else(|_| "python3".into());
        let build = cmd!(shell, "{python} -m build --sdist --wheel --outdir {out} bindings/python");
        Ok(build.env("MATURIN_PEP517_ARGS", "--compatibility pypi").run()?)
    }

    fn pecl_package(&self) -> Result<()> {
        let (shell, folder) = (self.shell, self.shell.create_temp_dir()?);
        // cargo reads every member of the workspace, and nothing else is needed.
        let unneeded = ["bench", "tests", ".*"].map(|path| format!(":!{path}"));
        let mut entries = String::new();
        for path in cmd!(shell, "git ls-files -- {unneeded...}").read()?.lines() {
            shell.write_file(folder.path().join(path), shell.read_binary_file(path)?)?;
            entries += &format!("<file name=\"{path}\" role=\"src\"/>\n");
        }
        let description = shell.read_file("bindings/php/package.xml.in")?;
        let date = cmd!(shell, "git log -1 --format=%cs").read()?;
        let description =
            description.replace("@VERSION@", VERSION).replace("@DATE@", &date).replace("@FILES@", &entries);
        shell.write_file(folder.path().join("package.xml"), description)?;
        let (_out, folder) = (shell.push_dir(&self.out), folder.path());
        cmd!(shell, "pecl package {folder}/package.xml").run().context("the package needs PEAR's `pecl`")
    }

    /// In one run, so that phast is compiled once. Gives the folder of the results.
    fn build(&self) -> Result<PathBuf> {
        cmd!(self.shell, "cargo build --release --locked --target-dir target -p phast -p phast-c").run()?;
        Ok(self.shell.current_dir().join("target/release"))
    }

    /// An archive of one folder that is laid out as `/usr/local` is.
    fn archive(&self, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let (shell, out, folder) = (self.shell, &self.out, self.shell.create_temp_dir()?);
        let name = format!("{name}-{VERSION}-{}", cmd!(shell, "rustc --print host-tuple").read()?);
        let (root, folder) = (folder.path().join(&name), folder.path());
        shell.copy_file("LICENSE", shell.create_dir(root.join("share/doc/phast"))?)?;
        fill(&root)?;
        Ok(cmd!(shell, "tar -czf {out}/{name}.tar.gz -C {folder} {name}").run()?)
    }
}
