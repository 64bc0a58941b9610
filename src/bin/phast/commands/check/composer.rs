//! Which releases a file is checked for: those of `--php`, or else those of the nearest `composer.json`.

use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use path_clean::PathClean;
use phast::Release;

use super::releases::allowed_by_constraint;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    /// The `composer.json` that made it.
    pub manifest: Option<Arc<Path>>,
    pub releases: Arc<[Release]>,
}

pub struct Projects {
    named: Option<Choice>,
    working_folder: PathBuf,
    by_folder: Mutex<HashMap<PathBuf, Result<Choice, String>>>,
}

impl Projects {
    pub fn new(named: BTreeSet<Release>) -> Self {
        let named =
            (!named.is_empty()).then(|| Choice { manifest: None, releases: named.into_iter().collect() });
        Self {
            named,
            working_folder: std::env::current_dir().unwrap_or_default(),
            by_folder: Mutex::default(),
        }
    }

    /// Code that is in no file belongs to the working folder.
    pub fn choice_for(&self, file: Option<&Path>) -> Result<Choice, String> {
        if let Some(named) = &self.named {
            return Ok(named.clone());
        }
        let folder = self.working_folder.join(file.and_then(Path::parent).unwrap_or(Path::new(""))).clean();
        self.choice_in(&folder, &mut self.by_folder.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn choice_in(
        &self,
        folder: &Path,
        known: &mut HashMap<PathBuf, Result<Choice, String>>,
    ) -> Result<Choice, String> {
        if let Some(choice) = known.get(folder) {
            return choice.clone();
        }
        let path = folder.join("composer.json");
        let shown = path.strip_prefix(&self.working_folder).unwrap_or(&path);
        let choice = match (required_releases(&path), folder.parent()) {
            (Ok(Some(releases)), _) => Ok(Choice { manifest: Some(shown.into()), releases: releases.into() }),
            (Ok(None), Some(parent)) => self.choice_in(parent, known),
            (Ok(None), None) => Ok(Choice { manifest: None, releases: [Release::default()].into() }),
            (Err(cause), _) => {
                Err(format!("not checked: {}: {cause}; name the releases with --php", shown.display()))
            }
        };
        known.insert(folder.into(), choice.clone());
        choice
    }
}

/// Gives nothing if there is no such file, or if it does not require PHP.
fn required_releases(manifest: &Path) -> Result<Option<Vec<Release>>, String> {
    let text = match std::fs::read(manifest) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|error| error.to_string())?,
    };
    let text = String::from_utf8_lossy(&text);
    let json: serde_json::Value =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
    let constraint = ["php", "php-64bit"].iter().find_map(|name| json["require"][name].as_str());
    constraint.map(allowed_by_constraint).transpose()
}
