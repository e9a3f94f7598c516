//! Walkthrough files: data, settings and notes in one TOML file (docs/walkthrough-files.md).

use super::choices;
use super::job::Job;
use super::settings::Settings;
use crate::error::{Result, bail, error};
use crate::lesson::words::Language;
use crate::lesson::{Authored, Notes, OwnQuestion};
use crate::stages::Goal;
use crate::study::exercise::{Kind, Setup};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The newest version of the format. In format 1, notes are plain text and any name is let through.
pub const FORMAT: i64 = 2;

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
    questions: Vec<Question>,
    pub exercise: Option<Exercise>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    text: String,
    #[serde(default)]
    answer: String,
    marks: Option<usize>,
    stage: Option<usize>,
}

/// Whose homework this is, and what its sheet says beyond the data.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Exercise {
    #[serde(with = "choices::word")]
    kind: Option<Kind>,
    pub student: String,
    /// The place on the class list.
    pub number: usize,
    new_point: Option<[f64; 2]>,
    /// From 1.
    pairs: Option<[[usize; 2]; 2]>,
}

impl Exercise {
    pub fn setup(&self) -> Result<Setup> {
        let pairs = self
            .pairs
            .filter(|pairs| !pairs.as_flattened().contains(&0))
            .map(|pairs| pairs.map(|[i, j]| (i - 1, j - 1)));
        let new_point = self.new_point.filter(|point| point.iter().all(|x| x.abs() < 1e6));
        match (self.kind, new_point, pairs) {
            (None, ..) | (Some(Kind::Kernel), None, _) | (Some(Kind::Smo), _, None) => {
                bail!("[exercise] needs a kind, with new-point for a kernel, and pairs that count from 1 for SMO.")
            }
            (Some(kind), ..) => {
                Ok(Setup { kind, new_point: new_point.unwrap_or_default(), pairs: pairs.unwrap_or_default() })
            }
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Data {
    pub path: Option<PathBuf>,
    pub text: Option<String>,
    pub train_rows: Option<Vec<usize>>,
}

/// A built-in walkthrough's words in another language.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Translation {
    title: String,
    notes: Notes<String>,
}

impl Walkthrough {
    pub fn built_in(name: &str, language: Language) -> Result<Option<Self>> {
        let Some(original) = embedded(BUILT_IN, name).map(Self::parse).transpose()? else { return Ok(None) };
        let mut all: BTreeMap<String, Translation> = toml::from_str(&language.walkthroughs()).expect("they are tested");
        Ok(Some(match all.remove(&name.to_lowercase()) {
            Some(Translation { title, notes }) => Self { title: Some(title), notes, format: FORMAT, ..original },
            None => original,
        }))
    }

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

    pub fn questions(&self) -> Result<Vec<OwnQuestion>> {
        let read = |(own, number): (&Question, usize)| {
            OwnQuestion::read(&own.text, &own.answer, own.marks.unwrap_or(2), own.stage)
                .map_err(|error| error.within(format!("question {number}")))
        };
        self.questions.iter().zip(1..).map(read).collect()
    }

    pub fn notes(&self) -> Result<Notes> {
        self.notes.read(self.format >= 2)
    }
}

/// A job's rows and settings, on the way to a walkthrough file that needs no other.
pub struct Sheet {
    pub title: Option<String>,
    pub names: BTreeMap<String, String>,
    /// The features, and then any label.
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Places among the rows.
    pub train: Vec<usize>,
    pub settings: Settings,
    pub features: usize,
    pub classes: Vec<String>,
}

impl Sheet {
    pub fn of(job: &Job) -> Self {
        let (data, features) = (&job.data, job.data.features.len());
        let label =
            |row: usize| data.amounts.get(row).map(f64::to_string).or(data.classes.get(data.labels[row]).cloned());
        let cells = |row: usize| data.x.row(row)[..features].iter().map(f64::to_string).chain(label(row)).collect();
        let name = label(0)
            .map(|_| data.target_name().unwrap_or(if data.classes.is_empty() { "t" } else { "class" }).to_string());
        Self {
            title: job.authored.title.clone(),
            names: job
                .authored
                .names
                .iter()
                .filter(|(name, _)| Authored::NAMES.contains(&name.as_str()))
                .map(|(name, other)| (name.clone(), other.clone()))
                .collect(),
            head: data.features.iter().cloned().chain(name).collect(),
            rows: (0..data.len()).map(cells).collect(),
            train: data.split.train.clone(),
            settings: job.settings.clone(),
            features,
            classes: data.classes.clone(),
        }
    }

    pub fn walkthrough(&self) -> String {
        let mut csv = csv::Writer::from_writer(Vec::new());
        for record in [&self.head].into_iter().chain(&self.rows) {
            csv.write_record(record).expect("memory can be written");
        }
        let text = String::from_utf8(csv.into_inner().expect("memory can be written")).expect("the cells are text");
        let mut data = toml::Table::from_iter([("text".into(), text.into())]);
        let is_all_training = self.train.iter().copied().eq(0..self.rows.len());
        if !is_all_training {
            data.insert("train-rows".into(), self.train.iter().map(|&row| row as i64 + 1).collect::<Vec<_>>().into());
        }
        // Each column's role is spelled out, so that nothing has to be guessed from the new numbers.
        let is_classifier = self.settings.svm().goal() == Goal::Classify;
        let settings = Settings {
            features: vec![format!("1-{}", self.features)],
            label: (self.head.len() > self.features).then(|| self.head.len().to_string()),
            classes: if is_classifier { self.classes.clone() } else { Vec::new() },
            header: Some(true),
            test_size: is_all_training.then_some(0.0),
            positive: None,
            drop: Vec::new(),
            categorical: Vec::new(),
            decimal: None,
            sheet: None,
            test: None,
            seed: None,
            lang: None,
            ..self.settings.clone()
        };
        let mut file = toml::Table::from_iter([("format".into(), FORMAT.into())]);
        file.extend(self.title.clone().map(|title| ("title".into(), title.into())));
        file.extend([("data".into(), data.into()), ("settings".into(), settings.table().into())]);
        file.extend((!self.names.is_empty()).then(|| ("names".into(), self.names.clone().into())));
        file.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_title_and_note_is_translated() {
        let texts = |name: &str, language| {
            let Walkthrough { title, notes, .. } = Walkthrough::built_in(name, language).unwrap().unwrap();
            let Notes { intro, kernel, objective, bounds, solve, support, intercept, prediction } = notes;
            [title.unwrap(), intro, kernel, objective, bounds, solve, support, intercept, prediction]
        };
        for (language, (name, _)) in
            Language::all().skip(1).flat_map(|language| BUILT_IN.iter().map(move |each| (language, each)))
        {
            for (english, own) in texts(name, Language::ENGLISH).iter().zip(texts(name, language)) {
                assert!(
                    if english.is_empty() { own.is_empty() } else { !own.is_empty() && own != *english },
                    "{name}: {english}"
                );
            }
        }
    }
}
