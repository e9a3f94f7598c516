//! Walkthrough files: data, settings and notes in one TOML file (docs/walkthrough-files.md).

use super::settings::Settings;
use crate::error::{Result, bail, error};
use crate::lesson::{Authored, Notes};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The newest version of the format. In format 1, notes are plain text and any name is let through.
const FORMAT: i64 = 2;

macro_rules! embed {
    ($suffix:literal: $($name:literal),*) => { &[$(($name, include_str!(concat!("../../walkthroughs/", $name, $suffix)))),*] };
}

/// The course, in reading order.
pub const BUILT_IN: &[(&str, &str)] = embed!(".toml":
    "wide-margin", "three-points", "seven-points", "vertical-boundary", "many-optima", "trade-off", "soft-margin", "xor",
    "one-dimension", "own-kernel", "smo-by-hand", "iris", "moons", "circles", "scaling", "three-classes", "nu",
    "regression", "curve", "one-class");

/// The data files that the built-in walkthroughs name.
pub const BUILT_IN_DATA: &[(&str, &str)] =
    embed!("": "wide-margin.csv", "iris.csv", "moons.csv", "circles.csv", "scaling.csv", "curve.csv", "one-class.csv");

pub fn embedded(files: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    files.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Walkthrough {
    /// 0 where it is left out, which means 1.
    format: i64,
    pub title: Option<String>,
    pub data: Data,
    pub settings: Settings,
    notes: Notes<String>,
    /// A second name to print beside one of ours, such as P = "H".
    pub names: BTreeMap<String, String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Data {
    pub path: Option<PathBuf>,
    pub text: Option<String>,
    pub train_rows: Option<Vec<usize>>,
}

impl Walkthrough {
    pub fn parse(text: &str) -> Result<Self> {
        let unreadable =
            |cause: toml::de::Error| error!("not a valid walkthrough file. {}", cause.to_string().trim_end());
        // The version comes first: a newer file would otherwise fail on some key that is new.
        let table: toml::Table = toml::from_str(text).map_err(unreadable)?;
        if let Some(format) =
            table.get("format").and_then(toml::Value::as_integer).filter(|format| !(1..=FORMAT).contains(format))
        {
            bail!(
                "the file says format = {format}, and this svm-trace reads up to format {FORMAT}. Install a newer svm-trace."
            );
        }
        let walkthrough: Self = toml::from_str(text).map_err(unreadable)?;
        if walkthrough.data.path.is_some() == walkthrough.data.text.is_some() {
            bail!("[data] needs exactly one of path = \"FILE\" and text = \"\"\"ROWS\"\"\".");
        }
        if let Some(name) = walkthrough.unused_names().next().filter(|_| walkthrough.format >= 2) {
            bail!("[names] has '{name}', which the trace does not print. Use one of: {}.", Authored::NAMES.join(", "));
        }
        Ok(walkthrough)
    }

    pub fn unused_names(&self) -> impl Iterator<Item = &String> {
        self.names.keys().filter(|name| !Authored::NAMES.contains(&name.as_str()))
    }

    pub fn notes(&self) -> Result<Notes> {
        self.notes.read(self.format >= 2)
    }
}
