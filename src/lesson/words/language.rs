//! The languages. Each is a folder beside this file, which the build script finds (docs/development.md).

use serde::{Deserialize, Serialize};

struct Folder {
    tag: &'static str,
    sentences: &'static [&'static str],
    walkthroughs: &'static [&'static str],
}

/// English is first.
static FOLDERS: &[Folder] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Language(usize);

impl Language {
    pub const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..FOLDERS.len()).map(Self)
    }

    /// Among `all`.
    pub fn place(self) -> usize {
        self.0
    }

    pub fn tag(self) -> &'static str {
        FOLDERS[self.0].tag
    }

    pub fn tags() -> String {
        Self::all().map(Self::tag).collect::<Vec<_>>().join(", ")
    }

    /// The text of its Fluent files.
    pub fn sentences(self) -> &'static [&'static str] {
        FOLDERS[self.0].sentences
    }

    /// The built-in walkthroughs' titles and notes, in TOML. The English ones are in the walkthroughs themselves.
    pub fn walkthroughs(self) -> String {
        FOLDERS[self.0].walkthroughs.concat()
    }
}

impl std::str::FromStr for Language {
    type Err = String;

    /// A region, as in zh-CN or en_GB.UTF-8, is ignored.
    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |language: &Self| {
            text.trim().split(['-', '_']).next().is_some_and(|tag| tag.eq_ignore_ascii_case(language.tag()))
        };
        Self::all().find(is_named).ok_or_else(|| format!("there is no such language. Use one of: {}", Self::tags()))
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Language> for &str {
    fn from(language: Language) -> Self {
        language.tag()
    }
}
