//! Reads PHPUnit's Clover report, which may come from another machine.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use quick_xml::events::{BytesStart, Event};

pub struct Report {
    files: Vec<File>,
    /// How many parts at the start all the paths share. The rest of a path must be the same here.
    root: usize,
}

struct File {
    /// The parts of its path.
    path: Vec<String>,
    /// Each line with a statement, and whether it ran.
    lines: BTreeMap<u32, bool>,
    line_count: Option<usize>,
}

impl Report {
    pub fn read(path: &Path) -> io::Result<Self> {
        let files = std::fs::read(path).map_err(Into::into).and_then(|xml| files(&xml));
        let files = files.map_err(|cause| io::Error::other(format!("{}: {cause}", path.display())))?;
        let shared = |file: &File| {
            file.path.iter().zip(&files[0].path).take_while(|(own, first)| own == first).count()
        };
        let root = files.iter().map(|file| shared(file).min(file.path.len() - 1)).min();
        let root = root.ok_or_else(|| {
            io::Error::other(format!("{}: this is no Clover report of any file", path.display()))
        })?;
        Ok(Self { files, root })
    }

    /// Those of the file whose path has the longest end in common with `path`.
    pub fn lines_of(&self, path: &Path, source: &[u8]) -> Result<Option<&BTreeMap<u32, bool>>, &'static str> {
        let path = parts(&path.to_string_lossy());
        let fitting = self.files.iter().filter(|file| path.ends_with(&file.path[self.root..]));
        let Some(file) = fitting.max_by_key(|file| file.path.len()) else { return Ok(None) };
        // Releases of PHPUnit differ in whether they count a last line that has no line break.
        let breaks = source.iter().filter(|&&byte| byte == b'\n').count();
        if file.line_count.is_some_and(|count| count != breaks && count != breaks + 1) {
            return Err("its coverage is unknown: the report is of a file with another number of lines");
        }
        Ok(Some(&file.lines))
    }
}

fn parts(path: &str) -> Vec<String> {
    path.split(['/', '\\']).map(String::from).collect()
}

type Failure = Box<dyn std::error::Error>;

fn files(xml: &[u8]) -> Result<Vec<File>, Failure> {
    let (mut reader, mut files, mut depth) = (quick_xml::Reader::from_reader(xml), Vec::<File>::new(), 0);
    let mut is_in_file = false;
    loop {
        let event = reader.read_event()?;
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        let tag = match event {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::End(tag) => {
                is_in_file &= tag.name().as_ref() != "file";
                continue;
            }
            Event::Eof if depth > 0 => return Err("the report is cut short".into()),
            Event::Eof => return Ok(files),
            _ => continue,
        };
        let number =
            |name| Ok::<_, Failure>(attribute(&tag, name)?.map(|text| text.parse::<u64>()).transpose()?);
        match (tag.name().as_ref(), files.last_mut().filter(|_| is_in_file)) {
            ("file", _) => {
                let name = attribute(&tag, "name")?.ok_or("a file has no name")?;
                files.push(File { path: parts(&name), lines: BTreeMap::new(), line_count: None });
                is_in_file = true;
            }
            ("line", Some(file)) if attribute(&tag, "type")?.as_deref() == Some("stmt") => {
                let (line, count) =
                    number("num")?.zip(number("count")?).ok_or("a line has no number or no count")?;
                file.lines.insert(line.try_into()?, count > 0);
            }
            ("metrics", Some(file)) => {
                file.line_count = number("loc")?.map(|count| count as usize).or(file.line_count)
            }
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Result<Option<String>, Failure> {
    let Some(found) = tag.try_get_attribute(name)? else { return Ok(None) };
    Ok(Some(found.normalized_value(quick_xml::XmlVersion::Implicit1_0)?.into_owned()))
}
