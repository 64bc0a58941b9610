//! Folders and files as people have them.

use crate::{folder_with, phast, run};

fn listed(folder: &tempfile::TempDir, options: &[&str]) -> (i32, Vec<serde_json::Value>, String) {
    let (status, out, err) = run(phast(["check", "--format", "json", "."]).args(options).current_dir(folder));
    let file = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["file"].clone();
    (status, out.lines().map(file).collect(), err)
}

#[test]
fn folders_are_walked_by_extension_in_any_case() {
    let names = ["A.PHP", "a b.phtml", "c.module", "lib/d.Inc", "lib/dTest.php", "notphp", "vendor/e.php"];
    let folder = folder_with(&names.map(|name| (name, "")));
    assert_eq!(
        listed(&folder, &[]).1,
        ["./A.PHP", "./a b.phtml", "./lib/d.Inc", "./lib/dTest.php", "./vendor/e.php"]
    );
    assert_eq!(listed(&folder, &["--extension", ".module,inc"]).1, ["./c.module", "./lib/d.Inc"]);
    assert_eq!(
        listed(&folder, &["--exclude", "vendor/", "--exclude", "lib/*Test.php", "--exclude", "*.P?P"]).1,
        ["./a b.phtml", "./lib/d.Inc"]
    );
}

/// The expected bytes are PHP's: it reads Shift-JIS as bytes, so 0x5c in a character is a backslash.
#[test]
fn encodings_are_left_alone() {
    let bytes_of = |source: &[u8]| {
        let arena = phast::Arena::new();
        let tree = phast::parse(&arena, source, &Default::default());
        tree.map(|tree| tree.root().children().next().unwrap().bytes().unwrap().to_vec()).ok()
    };
    assert_eq!(bytes_of(b"<?php '\x93\xfa\x96\x7b';").unwrap(), b"\x93\xfa\x96\x7b");
    assert_eq!(bytes_of(b"<?php \"\x95\x5cn\";").unwrap(), b"\x95\n");
    assert_eq!(bytes_of(b"<?php '\x95\x5c';"), None);
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use serde_json::json;

    use super::*;

    #[test]
    fn any_name_is_kept_in_json_and_harmless_in_text() {
        let folder = folder_with(&[("a\nb.php", "<?php }")]);
        fs::write(folder.path().join(OsStr::from_bytes(b"\xff.php")), "<?php }").unwrap();
        assert_eq!(listed(&folder, &[]).1, [json!("./a\nb.php"), json!({"base64": "Li//LnBocA=="})]);
        let (_, out, _) = run(phast(["check", "."]).current_dir(&folder));
        assert!(out.starts_with(r"./a\nb.php:1:7") && out.contains(r"./\xff.php:1:7"), "{out}");
    }

    #[test]
    fn a_loop_of_links_is_walked_once() {
        let folder = folder_with(&[("sub/a.php", "")]);
        symlink("..", folder.path().join("sub/up")).unwrap();
        let (status, files, err) = listed(&folder, &[]);
        assert_eq!((status, files), (0, vec![json!("./sub/a.php")]));
        assert!(err.starts_with("phast: ./sub/up: skipped: a loop of symbolic links"), "{err}");
    }

    #[test]
    fn dangling_links_and_pipes_are_named() {
        let folder = folder_with(&[("a.php", "")]);
        symlink("gone", folder.path().join("dangling.php")).unwrap();
        symlink("gone", folder.path().join("dangling.js")).unwrap();
        symlink("self.php", folder.path().join("self.php")).unwrap();
        assert!(Command::new("mkfifo").arg(folder.path().join("pipe.php")).status().unwrap().success());
        let (status, files, err) = listed(&folder, &[]);
        assert_eq!((status, files), (2, vec![json!("./a.php")]));
        for cause in [
            "dangling.php: No such file",
            "pipe.php: not a regular file",
            "self.php: Too many levels",
            "3 unreadable",
        ] {
            assert!(err.contains(cause), "{err}");
        }
    }

    #[test]
    fn a_full_disk_is_named() {
        for command in ["dump", "check", "tokens"] {
            let full = fs::File::options().write(true).open("/dev/full").unwrap();
            let (status, _, err) = run(phast([command, "-r", "1;"]).stdout(full));
            assert!(status == 2 && err.contains("No space left on device"), "{command}: {err}");
        }
    }

    #[test]
    fn a_file_over_the_limit_is_refused_unread() {
        let folder = folder_with(&[]);
        fs::File::create(folder.path().join("a.php")).unwrap().set_len(phast::MAX_SOURCE_BYTES + 1).unwrap();
        let (status, out, _) = run(phast(["check", "a.php"]).current_dir(&folder));
        assert!(status == 1 && out.contains("over the size limit of 1 GiB"), "{out}");
    }
}
