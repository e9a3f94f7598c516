//! `svm-trace predict`: a saved model on new rows.

use super::args::{Predict, TableFormat};
use crate::app::input;
use crate::app::predictions::Predicted;
use crate::data::{Options, counted};
use crate::error::{Result, bail};
use crate::math::points::MOST_CELLS;
use crate::study::model::Model;
use std::io::Write;

pub fn run(Predict { model, data, table, header, decimal, sheet, lang }: Predict) -> Result<bool> {
    let format = table.check(&[model.clone(), data.clone()])?;
    let source = input::open(&model)?;
    let model = Model::from_json(&source.text()).map_err(|error| error.within(&source.name))?;
    let options = Options { header, decimal, sheet, ..Options::default() };
    let rows = model.schema.read_new(&input::open(&data)?, &options)?;
    if !model.has_room_for(&rows) {
        let most = MOST_CELLS / rows.x.width();
        bail!(
            "{}: the model's scaling fills in every zero, so it takes {most} rows at a time. Split the file.",
            data.display()
        );
    }
    let (count, words) = (rows.count(), lang.words()?);
    let predicted = Predicted::new(&model, rows);

    let bytes = match format {
        TableFormat::Csv => predicted.csv(&words),
        TableFormat::Json => format!("{}\n", predicted.json(&words)).into(),
    };
    table.deliver(bytes, &counted(count, "row"))?;
    for note in predicted.notes(&words) {
        let _ = writeln!(std::io::stderr(), "note: {note}");
    }
    Ok(true)
}
