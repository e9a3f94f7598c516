//! Named arrays from someone's own program: NumPy's `.npz`, or JSON.

use super::source::Source;
use super::{shortened, some_of};
use crate::error::{Result, bail, error};
use npyz::{DType, NpyFile, Order, TypeChar};
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::{Cursor, Read};

/// G for 1,000 rows of a regression has 8 million.
const MOST_ENTRIES: u64 = 10_000_000;
const HOW: &str = "Write it with np.savez(\"mine.npz\", K=K, P=P, alpha=alpha), or as a JSON object of lists.";

#[derive(Debug, Clone, PartialEq)]
pub struct Array {
    pub shape: Vec<usize>,
    /// Row by row.
    pub values: Vec<f64>,
}

#[derive(Debug, Clone, Default)]
pub struct Arrays {
    pub named: BTreeMap<String, Array>,
    /// The names in the file that were not asked for.
    pub others: Vec<String>,
}

impl Array {
    /// A row, a column and a flat list are the same vector.
    pub fn is_a_vector(&self) -> bool {
        self.shape.iter().filter(|&&length| length != 1).count() <= 1
    }
}

pub fn read(source: &Source, names: &[&str]) -> Result<Arrays> {
    let arrays = if source.is_zip() { from_npz(source.bytes(), names) } else { from_json(&source.text(), names) };
    let arrays = arrays.map_err(|error| error.within(&source.name))?;
    if arrays.named.is_empty() {
        let held = if arrays.others.is_empty() { "nothing".into() } else { some_of(&arrays.others, 10) };
        bail!("{}: it holds {held}, and none of {}. {HOW}", source.name, names.join(", "));
    }
    Ok(arrays)
}

fn from_npz(bytes: &[u8], names: &[&str]) -> Result<Arrays> {
    let unreadable = |cause: zip::result::ZipError| error!("not a whole .npz file ({cause}). {HOW}");
    let (mut archive, mut arrays) = (zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?, Arrays::default());
    for at in 0..archive.len() {
        let file = archive.by_index(at).map_err(unreadable)?;
        let name = String::from_utf8_lossy(file.name_raw()).trim_end_matches(".npy").to_string();
        if !names.contains(&name.as_str()) {
            arrays.others.push(name);
            continue;
        }
        let array = from_npy(file.take(9 * MOST_ENTRIES)).map_err(|cause| {
            error!(
                "{name} cannot be read ({}). Save it as np.asarray({name}, dtype=float).",
                shortened(&cause.to_string(), 90)
            )
        })?;
        arrays.named.insert(name, array);
    }
    Ok(arrays)
}

fn from_npy(input: impl Read) -> std::io::Result<Array> {
    fn widened<T: npyz::Deserialize>(file: NpyFile<impl Read>, widen: fn(T) -> f64) -> std::io::Result<Vec<f64>> {
        file.data::<T>().map_err(std::io::Error::other)?.map(|value| value.map(widen)).collect()
    }
    let file = NpyFile::new(input)?;
    if file.shape().len() > 2 || file.shape().iter().any(|&length| length > MOST_ENTRIES) || file.len() > MOST_ENTRIES {
        return Err(std::io::Error::other(format!(
            "it has more than two dimensions, or more than {MOST_ENTRIES} entries"
        )));
    }
    let (shape, order): (Vec<usize>, _) = (file.shape().iter().map(|&length| length as usize).collect(), file.order());
    let kind = if let DType::Plain(kind) = file.dtype() { Some((kind.type_char(), kind.size_field())) } else { None };
    let values = match kind {
        Some((TypeChar::Float, 8)) => widened(file, |value: f64| value),
        Some((TypeChar::Float, 4)) => widened::<f32>(file, f64::from),
        Some((TypeChar::Int, 8)) => widened(file, |value: i64| value as f64),
        Some((TypeChar::Int, 4)) => widened::<i32>(file, f64::from),
        Some((TypeChar::Int, 1)) => widened::<i8>(file, f64::from),
        _ => Err(std::io::Error::other("it does not hold ordinary numbers")),
    }?;
    Ok(match (order, &shape[..]) {
        (Order::Fortran, &[rows, columns]) => {
            Array { values: (0..values.len()).map(|k| values[k % columns * rows + k / columns]).collect(), shape }
        }
        _ => Array { shape, values },
    })
}

fn from_json(text: &str, names: &[&str]) -> Result<Arrays> {
    let fields: serde_json::Map<String, Value> = serde_json::from_str(text)
        .map_err(|cause| error!("this is neither an .npz file nor a JSON object ({cause}). {HOW}"))?;
    let mut arrays = Arrays::default();
    for (name, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
        if !names.contains(&name.as_str()) {
            arrays.others.push(name);
            continue;
        }
        let unfit = || {
            error!("{name} is not a number, a list of numbers, or rows of equal length. Write it with {name}.tolist().")
        };
        let array = nested(&value).filter(|array| array.shape.len() <= 2).ok_or_else(unfit)?;
        arrays.named.insert(name, array);
    }
    Ok(arrays)
}

fn nested(value: &Value) -> Option<Array> {
    let Value::Array(items) = value else { return Some(Array { shape: Vec::new(), values: vec![value.as_f64()?] }) };
    let mut whole = Array { shape: vec![items.len()], values: Vec::new() };
    for (at, item) in items.iter().enumerate() {
        let part = nested(item)?;
        whole.shape.extend(part.shape.iter().filter(|_| at == 0));
        whole.values.extend(Some(part.values).filter(|_| whole.shape[1..] == part.shape)?);
    }
    Some(whole)
}
