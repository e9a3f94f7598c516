//! All that the page knows between requests. As text it is the end of the page's address, so a link shares it.

use super::{LARGEST_REQUEST, words};
use crate::app::job::Job;
use crate::app::settings::Settings;
use crate::app::walkthrough::{BUILT_IN, Sheet, embedded};
use crate::data::Source;
use crate::error::{Result, bail, error};
use crate::lesson::explain::data::note;
use crate::lesson::words::{Language, say};
use crate::qp::{POLISHED_ROWS, Solver};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

/// What an edited problem is called, in commands and as a download.
pub const OWN_FILE: &str = "my-svm.toml";
const MOST_ROWS: usize = 2_000;
const MOST_CELLS: usize = 100_000;
const MOST_CLASSES: usize = 10;
/// Above this many multipliers Clarabel would keep the stages waiting, so SMO runs unless Clarabel is asked for.
const QUICK_FOR_CLARABEL: usize = 150;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub problem: Problem,
    /// Of the plot's two axes, which keep still while points move.
    pub ranges: Option<[(f64, f64); 2]>,
    /// What was decided in reading the user's file, of which only the rows that were used are held here. By language.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub notes: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    /// Its name, and the settings that were changed, as in a walkthrough file.
    BuiltIn(String, toml::Table),
    /// The text of a walkthrough file with its data inside.
    Own(String),
}

impl State {
    pub fn built_in(name: &str) -> Result<Self> {
        Self::changed(name, &Settings::default())
    }

    fn changed(name: &str, given: &Settings) -> Result<Self> {
        if embedded(BUILT_IN, name).is_none() {
            bail!("there is no built-in walkthrough called {name}. Choose one from the list.");
        }
        Ok(Self {
            problem: Problem::BuiltIn(name.to_lowercase(), Settings { lang: None, ..given.clone() }.table()),
            ranges: None,
            notes: BTreeMap::new(),
        })
    }

    pub fn own(sheet: &Sheet) -> Self {
        Self { problem: Problem::Own(sheet.walkthrough()), ranges: None, notes: BTreeMap::new() }
    }

    /// A job from files becomes one that needs none.
    pub fn of(job: &Job) -> Result<Self> {
        check_size(job)?;
        if job.inputs.is_empty() {
            return Self::changed(&job.argument, &job.given);
        }
        let is_renumbered = !job.data.numbers.iter().copied().eq(1..=job.data.len());
        let notes = job.data.notes.iter().map(note).chain(is_renumbered.then(|| say!("live-renumbered")));
        let said = |language: Language| {
            (language.tag().into(), notes.clone().map(|note| words(language).plain(&note)).collect())
        };
        Ok(Self { notes: Language::all().map(said).collect(), ..Self::own(&Sheet::of(job)) })
    }

    /// The same with some settings changed.
    pub fn with(self, change: &Settings) -> Result<Self> {
        let job = self.job_as_set()?;
        // Another machine may read the columns differently, so they are pinned down first.
        let is_another_machine = change.svm.is_some_and(|svm| svm.goal() != job.settings.svm().goal());
        let ranges = self.ranges.filter(|_| !is_another_machine && change.scale.is_none());
        let state = match self.problem {
            Problem::BuiltIn(name, _) if !is_another_machine => {
                // Laid over the last changes alone, this would forget which kernel and machine they were for.
                let own = Settings { svm: job.settings.svm, kernel: job.settings.kernel.clone(), ..job.given.clone() }
                    .overlaid(change);
                let kernel = if change.kernel.is_empty() { &job.given.kernel } else { &change.kernel }.clone();
                Self::changed(&name, &Settings { svm: change.svm.or(job.given.svm), kernel, ..own })?
            }
            _ => Self::own(&Sheet { settings: job.settings.overlaid(change), ..Sheet::of(&job) }),
        };
        if is_another_machine && state.job_as_set().is_err() {
            bail!(
                "that machine cannot learn from these points. A classifier needs a few classes, and regression needs a number at each point. Choose other points first."
            );
        }
        Ok(Self { ranges, notes: self.notes, ..state })
    }

    pub fn job_as_set(&self) -> Result<Job> {
        self.job_in(Language::ENGLISH)
    }

    /// No file is ever opened: the only one there is, is the text held here.
    fn job_in(&self, language: Language) -> Result<Job> {
        let job = match &self.problem {
            Problem::BuiltIn(name, given) => {
                let given: Settings = given.clone().try_into().map_err(|_| damaged())?;
                Job::open(Path::new(name), (&given, language), true, &no_files)
            }
            Problem::Own(text) => in_memory(OWN_FILE, text.as_bytes(), &Settings::default()),
        }?;
        check_size(&job)?;
        Ok(Job { language, ..job })
    }

    /// The same, with the solver that keeps the page quick.
    pub fn job(&self, language: Language) -> Result<Job> {
        let mut job = self.job_in(language)?;
        job.given.lang = Some(language).filter(|&language| language != Language::ENGLISH);
        let multipliers = job.settings.svm().goal().multipliers(job.data.split.train.len());
        match job.settings.solver {
            Some(Solver::Clarabel) if multipliers > POLISHED_ROWS => {
                bail!(
                    "here Clarabel takes at most {POLISHED_ROWS} multipliers, and there are {multipliers}. Choose SMO."
                )
            }
            None | Some(Solver::Auto)
                if multipliers > QUICK_FOR_CLARABEL && job.data.split.train.len() <= POLISHED_ROWS =>
            {
                (job.given.solver, job.settings.solver) = (Some(Solver::Smo), Some(Solver::Smo));
            }
            _ => {}
        }
        Ok(job)
    }

    pub fn encode(&self) -> String {
        let (json, mut packed) = (serde_json::to_vec(self).expect("a state has no keys but strings"), Vec::new());
        DeflateEncoder::new(&json[..], Compression::fast()).read_to_end(&mut packed).expect("memory can be read");
        BASE64.encode(packed)
    }

    /// A link may also be just a walkthrough's name.
    pub fn decode(text: &str) -> Result<Self> {
        if text.is_empty() || embedded(BUILT_IN, text).is_some() {
            return Self::built_in(if text.is_empty() { "seven-points" } else { text });
        }
        let (packed, mut json) = (BASE64.decode(text).map_err(|_| damaged())?, Vec::new());
        DeflateDecoder::new(&packed[..]).take(LARGEST_REQUEST as u64).read_to_end(&mut json).map_err(|_| damaged())?;
        let state: Self = serde_json::from_slice(&json).map_err(|_| damaged())?;
        let is_usable =
            |(low, high): &(f64, f64)| (1e-150..1e150).contains(&(high - low)) && high - low > 1e-12 * low.abs();
        Ok(Self { ranges: state.ranges.filter(|ranges| ranges.iter().all(is_usable)), ..state })
    }
}

fn damaged() -> crate::Error {
    error!("the link is cut short or damaged. Copy it again, all of it, or choose a walkthrough.")
}

fn no_files(path: &Path) -> Result<Source> {
    bail!(
        "the page cannot open {}. Load that file itself, or put its rows in the walkthrough's data.text.",
        path.display()
    )
}

/// The job of a file that exists only as these bytes.
pub fn in_memory(name: &str, bytes: &[u8], given: &Settings) -> Result<Job> {
    let is_first = std::cell::Cell::new(true);
    let open = |path: &Path| if is_first.replace(false) { Ok(Source::new(name, bytes)) } else { no_files(path) };
    Job::open(Path::new(name), (given, Language::ENGLISH), true, &open)
}

fn check_size(job: &Job) -> Result<()> {
    let (rows, cells, classes) =
        (job.data.len(), job.data.len().saturating_mul(job.data.x.width()), job.data.classes.len());
    if rows > MOST_ROWS || cells > MOST_CELLS || classes > MOST_CLASSES {
        bail!(
            "the live page takes up to {MOST_ROWS} rows, {MOST_CELLS} cells and {MOST_CLASSES} classes, and this has {rows}, {cells} and {classes}. Use a sample, or the command line."
        );
    }
    Ok(())
}
