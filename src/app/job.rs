//! Turns DATA and the options into a dataset and settings, whether DATA is a walkthrough or a file.

use super::commands::Shell;
use super::input;
use super::settings::Settings;
use super::walkthrough::{BUILT_IN_DATA, Exercise, Walkthrough, embedded};
use crate::data::{self, Dataset, Note, Source, split};
use crate::error::{Result, bail};
use crate::lesson::document::Command;
use crate::lesson::words::Language;
use crate::lesson::{Authored, Interface, Next, Notes};
use crate::stages::Goal;
use std::path::{Path, PathBuf};

pub struct Job {
    /// DATA as typed.
    pub argument: String,
    pub authored: Authored,
    /// What the user gave.
    pub given: Settings,
    /// The same, over the walkthrough's own.
    pub settings: Settings,
    pub language: Language,
    pub data: Dataset,
    pub exercise: Option<Exercise>,
    /// Every file that was read, none of which may be written.
    pub inputs: Vec<PathBuf>,
}

impl Job {
    /// `hold_out` says whether to set test rows aside when nothing says how many.
    pub fn load(argument: &Path, given: &Settings, hold_out: bool) -> Result<Self> {
        Self::open(argument, (given, given.lang.map_or_else(input::usual_language, Ok)?), hold_out, &input::open)
    }

    /// The same, with another way to get at files. `usual` is the language if no setting names one.
    pub fn open(
        argument: &Path,
        (given, usual): (&Settings, Language),
        hold_out: bool,
        open: &dyn Fn(&Path) -> Result<Source>,
    ) -> Result<Self> {
        let typed = argument.to_string_lossy().into_owned();
        let mut inputs = Vec::new();
        let mut open = |path: &Path| open(path).inspect(|_| inputs.push(path.to_owned()));
        let (walkthrough, source) = if let Some(walkthrough) =
            Walkthrough::built_in(&typed, given.lang.unwrap_or(usual))?
        {
            let file = walkthrough.data.path.as_ref().and_then(|path| embedded(BUILT_IN_DATA, path.to_str()?));
            let source = Source::new(&typed, file.or(walkthrough.data.text.as_deref()).unwrap_or_default());
            (walkthrough, source)
        } else if argument.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            let mut walkthrough = Walkthrough::parse(&open(argument)?.text()).map_err(|error| error.within(&typed))?;
            let folder = argument.parent().unwrap_or(Path::new(""));
            walkthrough.settings.test = walkthrough.settings.test.map(|path| folder.join(path));
            let source = match (&walkthrough.data.path, &walkthrough.data.text) {
                (Some(path), _) => open(&folder.join(path)).map_err(|error| error.within(&typed))?,
                (None, text) => Source::new(&format!("{typed}, [data] text"), text.as_deref().unwrap_or_default()),
            };
            (walkthrough, source)
        } else {
            (Walkthrough::default(), open(argument)?)
        };

        let own = &walkthrough.settings;
        let settings = own.overlaid(given);
        let test = settings.test.as_deref().map(open).transpose()?;
        let is_walkthrough = walkthrough.data.path.is_some() || walkthrough.data.text.is_some();
        let mut notes = walkthrough.notes().map_err(|error| error.within(&typed))?;
        let mut questions = walkthrough.questions().map_err(|error| error.within(&typed))?;
        let mut data = data::read(&source, test.as_ref(), &settings.data_options(is_walkthrough))?;
        if let Some(class) = settings.positive.as_ref().filter(|_| settings.svm().goal() == Goal::Classify) {
            data.set_against_the_rest(class)?;
        }
        data.notes.extend(walkthrough.unused_names().cloned().map(Note::UnusedName));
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
        // Notes on the stages, and questions, quote numbers that other settings would make false.
        let is_as_written = Settings { lang: own.lang, ..settings.clone() } == *own;
        if !is_as_written {
            questions.clear();
            notes = Notes { intro: notes.intro, ..Notes::default() };
        }
        let stem = argument
            .file_stem()
            .filter(|_| typed != "-")
            .map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned());
        let Walkthrough { title, names, exercise, .. } = walkthrough;
        let authored = Authored { name: stem, title, notes, questions, names };
        Ok(Self {
            argument: typed,
            authored,
            given: given.clone(),
            language: settings.lang.unwrap_or(usual),
            settings,
            data,
            exercise: exercise.filter(|_| is_as_written),
            inputs,
        })
    }

    /// A handout goes to other people, so its commands name files without the author's folders.
    pub fn forget_folders(&mut self) {
        let bare = |path: &Path| {
            Some(PathBuf::from(path.file_name()?)).filter(|_| path.is_absolute() || path.starts_with(".."))
        };
        self.argument =
            bare(Path::new(&self.argument)).map_or(self.argument.clone(), |name| name.display().to_string());
        self.given.test = self.given.test.take().map(|path| bare(&path).unwrap_or(path));
    }
}

impl Interface for Job {
    fn command(&self, next: Next) -> Command {
        let words = |words: &[&str]| words.iter().map(ToString::to_string).collect::<Vec<String>>();
        let (verb, changes, extra) = match next {
            Next::Trace(changes) => (None, changes, Vec::new()),
            Next::Explain(question, pair) => {
                let pair = pair.map(|[a, b]| vec![format!("--pair={a},{b}")]);
                (Some("explain"), &[][..], [vec![question.to_string()]].into_iter().chain(pair).collect())
            }
            Next::DecisionView => (None, &[][..], vec![words(&["--view", "decision"])]),
        };
        let start = words(&["svm-trace"].into_iter().chain(verb).chain([self.argument.as_str()]).collect::<Vec<_>>());
        Shell::OURS.command(
            [start].into_iter().chain(self.given.overlaid(&Settings::of_changes(changes)).options()).chain(extra),
        )
    }
}
