//! Turns DATA and the options into a dataset and settings, whether DATA is a walkthrough or a file.

use crate::data::{self, Dataset, Source, split};
use crate::error::{Result, bail};
use crate::settings::{Settings, shell_word};
use crate::walkthrough::{BUILT_IN, BUILT_IN_DATA, Notes, Walkthrough, embedded};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Job {
    /// DATA as typed.
    pub argument: String,
    /// For titles and file names.
    pub name: String,
    pub title: Option<String>,
    pub notes: Notes,
    pub names: BTreeMap<String, String>,
    /// What the user gave.
    pub given: Settings,
    /// The same, over the walkthrough's own.
    pub settings: Settings,
    pub data: Dataset,
    /// Every file that was read, none of which may be written.
    pub inputs: Vec<PathBuf>,
}

impl Job {
    /// `hold_out` says whether to set test rows aside when nothing says how many.
    pub fn load(argument: &Path, given: &Settings, hold_out: bool) -> Result<Self> {
        let typed = argument.to_string_lossy().into_owned();
        let mut inputs = Vec::new();
        let mut open = |path: &Path| Source::open(path).inspect(|_| inputs.push(path.to_owned()));
        let (mut walkthrough, source) = if let Some(text) = embedded(BUILT_IN, &typed) {
            let walkthrough = Walkthrough::parse(text)?;
            let file = walkthrough.data.path.as_ref().and_then(|path| embedded(BUILT_IN_DATA, path.to_str()?));
            let source = Source::of_text(&typed, file.or(walkthrough.data.text.as_deref()).unwrap_or_default());
            (walkthrough, source)
        } else if argument.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            let mut walkthrough = Walkthrough::parse(&open(argument)?.text()).map_err(|error| error.within(&typed))?;
            let folder = argument.parent().unwrap_or(Path::new(""));
            walkthrough.settings.test = walkthrough.settings.test.map(|path| folder.join(path));
            let source = match (&walkthrough.data.path, &walkthrough.data.text) {
                (Some(path), _) => open(&folder.join(path)).map_err(|error| error.within(&typed))?,
                (None, text) => Source::of_text(&format!("{typed}, [data] text"), text.as_deref().unwrap_or_default()),
            };
            (walkthrough, source)
        } else {
            (Walkthrough::default(), open(argument)?)
        };

        let own = &walkthrough.settings;
        let settings = own.overlaid(given);
        let test = settings.test.as_deref().map(open).transpose()?;
        let mut data = data::read(
            &source,
            test.as_ref(),
            &settings.data_options(walkthrough.data.path.is_some() || walkthrough.data.text.is_some()),
        )?;
        let as_set = |classes: &[String]| {
            classes
                .iter()
                .map(|class| data::key(class))
                .filter(|key| key != "all")
                .collect::<std::collections::BTreeSet<_>>()
        };
        let same_rows = as_set(&own.classes) == as_set(&settings.classes);
        let own_split = same_rows && given.seed.is_none() && given.test_size.is_none() && given.test.is_none();
        match walkthrough.data.train_rows.as_ref().filter(|_| own_split) {
            Some(_) if test.is_some() => {
                bail!("{typed}: train-rows and test both say which rows to test on. Keep one.")
            }
            Some(rows) => split::by_row_numbers(&mut data, rows).map_err(|error| error.within(&typed))?,
            None if test.is_some() => {}
            None => {
                let usual =
                    if hold_out && data.len() >= split::FEWEST_ROWS_TO_SPLIT { split::USUAL_TEST_SIZE } else { 0.0 };
                data.hold_out(settings.test_size.unwrap_or(usual), settings.seed.unwrap_or(0))?;
            }
        }
        // Notes on the stages quote numbers that other settings would make false.
        if settings != *own {
            walkthrough.notes = Notes { intro: walkthrough.notes.intro, ..Notes::default() };
        }
        let stem = argument
            .file_stem()
            .filter(|_| typed != "-")
            .map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned());
        let Walkthrough { title, notes, names, .. } = walkthrough;
        Ok(Self { argument: typed, name: stem, title, notes, names, given: given.clone(), settings, data, inputs })
    }

    pub fn heading(&self) -> String {
        self.title.clone().unwrap_or_else(|| format!("Support vector machine: {}", self.name))
    }

    /// A command on the same data with some settings changed: `svm-trace VERB DATA options EXTRA`.
    pub fn command(&self, verb: &str, changes: &Settings, extra: &[&str]) -> String {
        let start = ["svm-trace", verb, &self.argument].into_iter().filter(|word| !word.is_empty()).map(shell_word);
        let words =
            start.chain(self.given.overlaid(changes).arguments()).chain(extra.iter().map(|word| shell_word(word)));
        words.collect::<Vec<_>>().join(" ")
    }
}
