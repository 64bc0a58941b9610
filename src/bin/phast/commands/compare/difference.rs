//! Finds where two serialized trees part.

use phast::{Kind, OneLine, Release};

use super::php::Answer;

/// The path to the first difference, and what each side has there.
pub fn describe(theirs: &Answer, ours: &Answer, release: Release) -> String {
    let both = |place: &str, theirs: String, ours: String| {
        format!("{place}: PHP gives {theirs}, phast gives {ours}")
    };
    if theirs.result == ours.result {
        let shown = |answer: &Answer| format!("\"{}\"", OneLine(answer.warnings.trim_ascii()));
        return both("warnings", shown(theirs), shown(ours));
    }
    let is_tree = |answer: &Answer| answer.result.starts_with(b"O:");
    if !is_tree(theirs) || !is_tree(ours) {
        let shown = |answer: &Answer| {
            if is_tree(answer) { "a tree".into() } else { OneLine(&answer.result).to_string() }
        };
        return both("result", shown(theirs), shown(ours));
    }

    let (mut theirs, mut ours) = (Reader(&theirs.result), Reader(&ours.result));
    let mut path: Vec<String> = Vec::new();
    let mut key: Option<String> = Some(String::new());
    loop {
        let (their_item, our_item) = (theirs.item(), ours.item());
        let is_kind = key.as_deref() == Some("kind");
        if their_item != our_item || our_item.is_none() {
            let shown =
                |item: Option<Item>| item.map_or("nothing".into(), |item| item.shown(is_kind, release));
            let steps: Vec<&str> =
                path.iter().chain(&key).map(String::as_str).filter(|step| *step != "children").collect();
            return both(&steps.join("/"), shown(their_item), shown(our_item));
        }
        match (our_item, key.take()) {
            (Some(Item::End), _) => _ = path.pop(),
            (Some(Item::Scalar(_, text)), None) => key = Some(String::from_utf8_lossy(text).into_owned()),
            (Some(Item::Node | Item::Children), key) => path.extend(key),
            (Some(kind), _) if is_kind => path
                .last_mut()
                .into_iter()
                .for_each(|step| *step += &format!("<{}>", kind.shown(true, release))),
            _ => {}
        }
    }
}

/// Counts are left out, so that a difference is found at the child that makes it.
#[derive(Clone, Copy, PartialEq)]
enum Item<'a> {
    Node,
    Children,
    End,
    /// PHP's letter for the type, and the value.
    Scalar(u8, &'a [u8]),
}

impl Item<'_> {
    fn shown(self, is_kind: bool, release: Release) -> String {
        let kind =
            |text| Kind::from_number(str::from_utf8(text).ok()?.parse().ok()?, release).filter(|_| is_kind);
        match self {
            Self::Node | Self::Children => "a node".into(),
            Self::End => "no more children".into(),
            Self::Scalar(b'N', _) => "null".into(),
            Self::Scalar(b's', text) => format!("\"{}\"", OneLine(&text[..text.len().min(200)])),
            Self::Scalar(b'd', text) => format!("the float {}", OneLine(text)),
            Self::Scalar(_, text) => {
                kind(text).map_or_else(|| OneLine(text).to_string(), |kind| kind.to_string())
            }
        }
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn item(&mut self) -> Option<Item<'a>> {
        let letter = *self.0.first()?;
        Some(match letter {
            b'}' => self.through(b'}').map(|_| Item::End)?,
            b'O' => self.through(b'{').map(|_| Item::Node)?,
            b'a' => self.through(b'{').map(|_| Item::Children)?,
            b's' => {
                self.through(b':')?;
                let len: usize = str::from_utf8(self.through(b':')?).ok()?.parse().ok()?;
                let quoted = self.0.split_off(..len.checked_add("\"\";".len())?)?;
                Item::Scalar(letter, &quoted[1..=len])
            }
            _ => Item::Scalar(letter, self.through(b';')?.get(2..).unwrap_or_default()),
        })
    }

    /// Reads past the next `end`, and gives what came before it.
    fn through(&mut self, end: u8) -> Option<&'a [u8]> {
        let at = self.0.iter().position(|&byte| byte == end)?;
        Some(&self.0.split_off(..=at)?[..at])
    }
}
