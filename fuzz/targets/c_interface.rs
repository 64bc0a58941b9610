//! The C library. It turns a panic into a status, so each status is checked.
#![no_main]
#![expect(unsafe_code, reason = "it calls a foreign interface")]

use std::ffi::CString;
use std::mem::MaybeUninit;
use std::ptr::null;

use phast::{AstVersion, Options};
use phast_c::*;

libfuzzer_sys::fuzz_target!(|input: &[u8]| phast_fuzz::with_options(input, check));

fn check(source: &[u8], options: &Options) {
    let release = CString::new(options.release.to_string()).unwrap();
    let options = PhastOptions {
        release: release.as_ptr(),
        numbering: if source.len().is_multiple_of(2) { null() } else { release.as_ptr() },
        ast_version: AstVersion::ALL[source.len() % AstVersion::ALL.len()].number(),
        no_short_tags: !options.short_tags,
        precision: options.precision,
    };
    let format = [c"text", c"text-with-lines", c"json", c"var-dump", c"serialize"][source.len() % 5];
    // SAFETY: each pointer is to what the header asks for, and the result is freed once, at the end.
    unsafe {
        let mut handle = std::ptr::null_mut();
        let status = phast_parse(source.as_ptr().cast(), source.len(), Some(&options), &mut handle);
        let result = handle.as_ref();
        let error = answer(|place| phast_error(result, place));
        assert_eq!(status, if error.is_some() { PhastStatus::SyntaxError } else { PhastStatus::Ok });
        let warnings = (0..).map_while(|index| answer(|place| phast_warning(result, index, place)));
        warnings.chain(error).for_each(|diagnostic| assert!(!bytes(diagnostic.message).is_empty()));

        let (mut items, mut children) = (0, 0);
        while let Some(item) = answer(|place| phast_item(result, items, place)) {
            std::hint::black_box(bytes(item.string_value));
            for index in 0..item.child_count {
                let id = answer(|place| phast_child(result, items, index, place)).unwrap();
                let key = bytes(answer(|place| phast_item(result, id, place)).unwrap().key);
                let name = CString::new(key).unwrap();
                let named = answer(|place| phast_child_named(result, items, name.as_ptr(), place));
                assert_eq!(named, (item.r#type == PhastType::Node).then_some(id));
            }
            assert_eq!(answer(|place| phast_child(result, items, item.child_count, place)), None);
            (items, children) = (items + 1, children + item.child_count);
        }
        assert_eq!(items, if error.is_some() { 0 } else { children + 1 });

        let mut dump = answer(|place| phast_dump(result, format.as_ptr(), place));
        assert_eq!(dump.as_ref().map(|dump| *dump.data.add(dump.len)), error.is_none().then_some(0));
        phast_buffer_free(dump.as_mut());
        phast_free(Some(Box::from_raw(handle)));
    }
}

fn answer<T>(call: impl FnOnce(*mut T) -> PhastStatus) -> Option<T> {
    let mut place = MaybeUninit::uninit();
    match call(place.as_mut_ptr()) {
        // SAFETY: a call that went well has written its answer.
        PhastStatus::Ok => Some(unsafe { place.assume_init() }),
        PhastStatus::OutOfRange | PhastStatus::SyntaxError => None,
        status => panic!("{status:?}"),
    }
}

/// The result that `given` came from must not be freed yet.
unsafe fn bytes(given: PhastBytes) -> Vec<u8> {
    // SAFETY: the result still owns them.
    unsafe { std::slice::from_raw_parts(given.data.cast(), given.len) }.to_vec()
}
