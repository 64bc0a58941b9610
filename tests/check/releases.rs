//! Checking many releases at once gives what checking each alone gives.

use std::{env, fs};

use phast::{Arena, Options, Release};

use crate::cases::cases;
use crate::sharing::wrongly_passed;

#[test]
fn the_cases_get_each_releases_own_report() {
    for source in cases().flat_map(|(_, sources)| sources) {
        let together = phast::check_releases(
            &Arena::new(),
            source.as_bytes(),
            "a.php",
            &Options::default(),
            Release::ALL,
        );
        let alone = Vec::from_iter(Release::ALL.iter().map(|&release| crate::check(&source, release)));
        assert_eq!(together, alone, "{source}");
        assert_eq!(wrongly_passed(source.as_bytes()), None, "{source}");
    }
}

/// Each passes on the newest release, and not on some older one.
#[test]
fn an_empty_report_hides_no_older_one() {
    for code in [
        "function f(& /* a */ $b) {}",
        "function readonly /* a */ () {}",
        "echo $a . $b + 1;",
        "namespace N; class A { const B = false; function f() { self::B && [] = $a; } }",
        "PHP_VERSION_ID < 80200 && [] = $a;",
        "sort(1);",
        "sort($a = 1, 2); end(@count($a));",
        "f(func_get_args()[0]); function g() { str_contains(func_get_args()[0], 'a'); }",
        "class A { function __clone(): void {} }",
        "class A { function A() {} }",
        "static $a = f();",
        "$a = [(int) (1 ? 2 : $b[])];",
        "function each() {}",
        "declare(strict_types=1); ; declare(strict_types=1);",
    ] {
        let source = format!("<?php {code}");
        let is_clean = |&release: &Release| crate::check(&source, release) == Default::default();
        assert!(
            is_clean(&Release::Php85) && !Release::ALL[4..].iter().all(is_clean),
            "{code} proves nothing"
        );
        assert_eq!(wrongly_passed(source.as_bytes()), None, "{code}");
    }
}

#[test]
fn the_reports_come_in_the_order_of_the_releases() {
    let releases = [Release::Php84, Release::Php74, Release::Php84];
    let reports = phast::check_releases(
        &Arena::new(),
        b"<?php fn (int $a = null) => 1;",
        "a.php",
        &Options::default(),
        &releases,
    );
    assert_eq!(Vec::from_iter(reports.iter().map(|report| report.warnings.len())), [1, 0, 1]);
}

#[test]
#[ignore = "needs a folder of sources: .ci/steps/48-many-releases"]
fn no_file_of_a_folder_passes_wrongly() {
    let files = walkdir::WalkDir::new(env::var("PHAST_SOURCES").unwrap())
        .follow_links(true)
        .into_iter()
        .map(Result::unwrap);
    let files =
        Vec::from_iter(files.filter(|file| file.file_type().is_file()).map(walkdir::DirEntry::into_path));
    let wrong = files
        .iter()
        .filter_map(|path| Some(format!("{path:?} on {:?}", wrongly_passed(&fs::read(path).unwrap())?)));
    assert_eq!(Vec::from_iter(wrong), [""; 0]);
    assert!(files.len() > 1000);
    println!("{} files get each release's own verdict", files.len());
}
