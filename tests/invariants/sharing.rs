//! One release's empty report must not be given for another that has something to report.

use phast::{Arena, Options, Release, Report};

/// A release that `check_releases` passes although it has a report, with the newest of those that it was checked among.
pub fn wrongly_passed(source: &[u8]) -> Option<(Release, Release)> {
    let (mut arena, options) = (Arena::new(), Options::default().skips_shebang(true));
    let is_clean = |&release: &Release| {
        let arena = Arena::new();
        let tree = phast::parse(&arena, source, &options.release(release));
        tree.is_ok_and(|tree| phast::check_tree(&arena, &tree, "a.php") == Report::default())
    };
    let (clean, faulty): (Vec<Release>, Vec<Release>) = Release::ALL.iter().copied().partition(is_clean);
    // A report is shared only from a newer release, and most easily if an older one passes too.
    let mut pairs = faulty
        .iter()
        .flat_map(|&one| clean.iter().filter(move |&&newer| newer > one).map(move |&newer| (one, newer)));
    pairs.find(|&(one, newer)| {
        let oldest = clean.first().copied().filter(|&oldest| oldest < one);
        arena.reset();
        let releases = Vec::from_iter([one, newer].into_iter().chain(oldest));
        phast::check_releases(&arena, source, "a.php", &options, &releases)[0] == Report::default()
    })
}
