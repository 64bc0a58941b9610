use std::fs;
use std::path::Path;

use crate::support::{folder_with, phast, run};

fn call(folder: impl AsRef<Path>, args: &[&str]) -> (i32, String, String) {
    run(phast(args).current_dir(folder))
}

#[test]
fn find_prints_as_grep_does() {
    let folder = folder_with(&[
        ("a.php", "<?php\n  f(f(1),\n2);"),
        ("b.php", "<?php g();"),
        ("c.PHP", "<?php f(\"\x1b\");"),
    ]);
    let find = |args: &[&str]| call(&folder, &[&["find"], args].concat());
    let lines = "a.php:2:3: f(f(1),\na.php:2:5: f(f(1),\nc.PHP:1:7: <?php f(\"\\x1b\");\n";
    assert_eq!(find(&["f(...$_)", "a.php", "b.php", "c.PHP"]), (0, lines.into(), String::new()));
    assert_eq!(find(&["-c", "f(...$_)", "a.php", "b.php"]).1, "a.php:2\nb.php:0\n");
    assert_eq!(find(&["-c", "f(...$_)", "a.php"]).1, "2\n");
    assert_eq!(find(&["-l", "f(...$_)", "a.php", "b.php"]).1, "a.php\n");
    assert_eq!(find(&["-$A", "."]), (1, String::new(), String::new()));
    assert_eq!(find(&["f(...$_)", "a.php", "none.php"]).0, 2);
}

#[test]
fn a_broken_file_is_named_and_searched() {
    let folder = folder_with(&[("a.php", "<?php f(1); g(2;"), ("b.php", "<?php h(;")]);
    let (status, out, errors) = call(&folder, &["find", "g($A)", "a.php", "b.php"]);
    assert_eq!((status, out.lines().count(), errors.lines().count()), (0, 1, 1));
    assert!(errors.starts_with("phast: a.php: searched as repaired: syntax error"), "{errors}");
}

#[test]
fn a_bad_argument_gets_a_caret_before_any_file_is_read() {
    let expected = "phast: in the replacement: the pattern has no capture $B\n    1 | g($B)\n      |   ^^\n";
    assert_eq!(call(".", &["rewrite", "f($A)", "g($B)", "none.php"]), (2, String::new(), expected.into()));
    let (status, _, errors) = call(".", &["find", "f($A $b)", "none.php"]);
    assert!(status == 2 && errors.ends_with("|      ^^\n"), "{errors}");
}

#[test]
fn rewrite_shows_a_diff_and_changes_nothing() {
    let folder = folder_with(&[("a b.php", "<?php\r\n\r\nf(1);")]);
    let diff = "--- a/a b.php\t\n+++ b/a b.php\t\n@@ -1,3 +1,3 @@\n <?php\r\n \r\n-f(1);\n\\ No newline at end of file\n+g(1);\n\\ No newline at end of file\n";
    assert_eq!(
        call(&folder, &["rewrite", "f($A)", "g($A)", "."]),
        (0, diff.into(), "Would replace 1 match in 1 file.\n".into())
    );
    assert_eq!(fs::read(folder.path().join("a b.php")).unwrap(), b"<?php\r\n\r\nf(1);");
}

#[test]
fn what_cannot_be_rewritten_safely_is_left_alone_and_named() {
    let files =
        [("broken.php", "<?php f($a"), ("fine.php", "<?php f($a);"), ("unfit.php", "<?php f(1 + 1);")];
    let folder = folder_with(&files);
    fs::write(folder.path().join("latin.php"), b"<?php f($a); // \xe9").unwrap();
    let (status, _, errors) = call(&folder, &["rewrite", "--write", "f($A)", "isset($A) . 'é'", "."]);
    let causes = [
        "broken.php: left alone: Unclosed",
        "latin.php: left alone: it is not in UTF-8",
        "unfit.php: left alone: the result would not compile",
    ];
    assert!(status == 1 && causes.iter().all(|cause| errors.contains(cause)), "{errors}");
    let contents = files.map(|(name, _)| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(contents, [files[0].1, "<?php isset($a) . 'é';", files[2].1]);
}

#[cfg(unix)]
#[test]
fn writing_keeps_modes_links_and_bytes() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder_with(&[("real/a.php", ""), ("b.php", "<?php f(1);")]);
    let path = |name: &str| folder.path().join(name);
    fs::write(path("real/a.php"), b"\xef\xbb\xbf<?php\r\nf('\xe9');\r\n").unwrap();
    fs::set_permissions(path("real/a.php"), fs::Permissions::from_mode(0o751)).unwrap();
    symlink("real/a.php", path("link.php")).unwrap();
    fs::hard_link(path("b.php"), path("c.php")).unwrap();

    let result = call(&folder, &["rewrite", "--write", "f($A);", "f(g($A));\nh();", ".", "b.php"]);
    assert_eq!(result, (0, String::new(), "Replaced 2 matches in 2 files.\n".into()));
    assert_eq!(fs::read(path("real/a.php")).unwrap(), b"\xef\xbb\xbf<?php\r\nf(g('\xe9'));\r\nh();\r\n");
    assert_eq!(fs::metadata(path("real/a.php")).unwrap().permissions().mode() & 0o777, 0o751);
    assert!(path("link.php").is_symlink());
    assert_eq!(fs::read_to_string(path("c.php")).unwrap(), "<?php f(g(1)); h();");
    assert_eq!(fs::read_dir(path("real")).unwrap().count(), 1);
}

/// A limit on the size of files fails a write as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_file_whole() {
    let source = format!("<?php {}", "f(1);".repeat(100));
    let folder = folder_with(&[("a.php", &source), ("b.php", &source)]);
    fs::hard_link(folder.path().join("b.php"), folder.path().join("b.txt")).unwrap();
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" rewrite --write 'f($A)' 'a_much_longer_name($A)' .",
        env!("CARGO_BIN_EXE_phast"),
    ]);
    let (status, _, errors) = run(limited.current_dir(&folder));
    assert!(status == 1 && errors.ends_with("and left 2 files alone.\n"), "{errors}");
    assert!(
        fs::read_dir(&folder)
            .unwrap()
            .all(|entry| fs::read_to_string(entry.unwrap().path()).unwrap() == source)
    );
}
