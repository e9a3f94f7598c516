//! `svm-trace predict`: a saved model on new rows.

use super::args::{Predict, TableFormat};
use super::destinations::by_extension;
use super::files;
use crate::app::commands::flag;
use crate::app::input;
use crate::app::predictions::Predicted;
use crate::data::{Options, counted};
use crate::error::{Result, bail};
use crate::lesson::words::{Words, printable};
use crate::study::model::Model;
use std::io::Write;

pub fn run(Predict { model, data, output, format, header, decimal, sheet }: Predict) -> Result<bool> {
    let format = match (format, &output) {
        (Some(format), _) => format,
        (None, Some(path)) if path.extension().is_some_and(|end| end != "txt") => match by_extension(path) {
            Some(format) => format,
            None => bail!("cannot write {}: predictions are CSV or JSON. End it in .csv or .json.", path.display()),
        },
        (None, _) => TableFormat::Csv,
    };
    files::check(&Vec::from_iter(output.clone().map(|path| ("-o", path))), None, &[model.clone(), data.clone()])?;
    let source = input::open(&model)?;
    let model = Model::from_json(&source.text()).map_err(|error| error.within(&source.name))?;
    let options = Options { header, decimal, sheet, ..Options::default() };
    let rows = model.schema.read_new(&input::open(&data)?, &options)?;
    let (count, words) = (rows.count(), Words::english(flag));
    let predicted = Predicted::new(&model, rows);

    let bytes = match format {
        TableFormat::Csv => predicted.csv(&words),
        TableFormat::Json => format!("{}\n", predicted.json(&words)).into(),
    };
    match output {
        Some(path) => {
            files::write_all(&[(path.clone(), bytes)], None)?;
            files::print(
                &format!("Wrote {} to {}\n", counted(count, "row"), printable(&path.display().to_string())),
                false,
            )?;
        }
        None => files::print(&String::from_utf8_lossy(&bytes), false)?,
    }
    for note in predicted.notes(&words) {
        let _ = writeln!(std::io::stderr(), "note: {note}");
    }
    Ok(true)
}
