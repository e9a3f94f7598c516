//! Training and test rows. Each class is divided in the same proportion, the same way on every platform.

use super::Dataset;
use crate::error::{Result, Setting, bail, error};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::cmp::Reverse;

pub const USUAL_TEST_SIZE: f64 = 0.33;
pub const FEWEST_ROWS_TO_SPLIT: usize = 30;

/// Places in the dataset, from 0.
#[derive(Debug, Clone)]
pub struct Split {
    pub train: Vec<usize>,
    pub test: Vec<usize>,
}

/// The given rows of each class, in an order that depends only on the seed.
fn shuffled_classes(data: &Dataset, rows: &[usize], seed: u64) -> Vec<Vec<usize>> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut drawn: Vec<(u64, usize)> = rows.iter().map(|&row| (random.next_u64(), row)).collect();
    drawn.sort_unstable();
    let mut classes = vec![Vec::new(); data.classes.len().max(1)];
    for (_, row) in drawn {
        classes[data.labels[row]].push(row);
    }
    classes
}

fn holding_out(rows: &[usize], mut test: Vec<usize>) -> Split {
    test.sort_unstable();
    Split { train: rows.iter().copied().filter(|row| test.binary_search(row).is_err()).collect(), test }
}

impl Dataset {
    /// Sets a share of the rows aside for testing. Every class keeps at least one training row.
    pub fn hold_out(&mut self, share: f64, seed: u64) -> Result<()> {
        if !(0.0..1.0).contains(&share) {
            bail!(Setting::TestSize => "is {share}, but must be a share from 0 up to 1, such as 0.33.");
        }
        let all: Vec<usize> = (0..self.len()).collect();
        let classes = shuffled_classes(self, &all, seed);
        let total = (share * all.len() as f64 - 1e-9).ceil() as usize;
        let mut counts: Vec<usize> = classes.iter().map(|rows| rows.len() * total / all.len()).collect();
        let mut by_remainder: Vec<usize> = (0..classes.len()).collect();
        by_remainder.sort_by_key(|&k| Reverse(classes[k].len() * total % all.len()));
        let left_over = total - counts.iter().sum::<usize>();
        by_remainder[..left_over].iter().for_each(|&k| counts[k] += 1);
        let test = classes.iter().zip(counts).flat_map(|(rows, count)| &rows[..count.min(rows.len() - 1)]);
        self.split = holding_out(&all, test.copied().collect());
        if self.split.train.len() < 2 {
            bail!(Setting::TestSize => "is {share}, which leaves fewer than two rows to train on. Give a smaller share.");
        }
        Ok(())
    }
}

/// Trains on the rows with these numbers, in this order, and tests on the rest.
pub fn by_row_numbers(data: &mut Dataset, numbers: &[usize]) -> Result<()> {
    let mut is_training = vec![false; data.len()];
    let mut train = Vec::new();
    for number in numbers {
        match data.numbers.binary_search(number) {
            Ok(row) if !std::mem::replace(&mut is_training[row], true) => train.push(row),
            Ok(_) => bail!("train-rows lists row {number} twice. Keep one."),
            Err(_) => {
                bail!("train-rows lists row {number}, which is not a complete row of the chosen classes. Take it out.")
            }
        }
    }
    if let Some(class) = (0..data.classes.len()).find(|&class| train.iter().all(|&row| data.labels[row] != class)) {
        bail!("train-rows has no row of the class '{}'. Add one.", data.classes[class]);
    }
    if train.len() < 2 {
        bail!("train-rows lists fewer than two rows. Add more.");
    }
    data.split = Split { train, test: (0..data.len()).filter(|&row| !is_training[row]).collect() };
    Ok(())
}

/// Divides the training rows so that each is held out exactly once.
pub fn folds(data: &Dataset, count: usize, seed: u64) -> Result<Vec<Split>> {
    let rows = &data.split.train;
    let classes = shuffled_classes(data, rows, seed);
    if let Some(class) = classes.iter().position(|rows| rows.len() < 2).filter(|_| !data.classes.is_empty()) {
        let lone = error!("the class '{}' has one training row, and cross-validation needs two.", data.classes[class]);
        return Err(lone.remedy(Setting::Classes, "A,B", "keep only other classes"));
    }
    if rows.len() < 4 {
        bail!("cross-validation needs at least four training rows, and there are {}. Add more.", rows.len());
    }
    if !(2..=rows.len().min(100)).contains(&count) {
        bail!(Setting::Folds => "is {count}, but must be from 2 to {} for these rows.", rows.len().min(100));
    }
    let dealt = classes.concat();
    Ok((0..count).map(|fold| holding_out(rows, dealt.iter().copied().skip(fold).step_by(count).collect())).collect())
}

/// A small dataset of about `most` of these rows, each class in proportion but none lost.
/// With `keeps_back`, a third are its test rows, if there are enough to tell anything.
pub fn sample(data: &Dataset, rows: &[usize], most: usize, keeps_back: bool) -> Dataset {
    let classes = shuffled_classes(data, rows, 0);
    let share = |class: &Vec<usize>| (class.len() * most).div_ceil(rows.len()).max(6).min(class.len());
    let mut chosen: Vec<usize> = classes.iter().flat_map(|class| &class[..share(class)]).copied().collect();
    chosen.sort_unstable();
    let mut sample = Dataset {
        features: Vec::new(),
        classes: data.classes.clone(),
        schema: data.schema.clone(),
        x: data.x.select(&chosen).into(),
        labels: chosen.iter().map(|&row| data.labels[row]).collect(),
        amounts: chosen.iter().filter_map(|&row| data.amounts.get(row)).copied().collect(),
        numbers: chosen.iter().map(|&row| data.numbers[row]).collect(),
        split: Split { train: (0..chosen.len()).collect(), test: Vec::new() },
        from_test_file: 0,
        unlabelled: None,
        skipped: Vec::new(),
        notes: data.notes.clone(),
    };
    if keeps_back && chosen.len() >= FEWEST_ROWS_TO_SPLIT {
        sample.hold_out(USUAL_TEST_SIZE, 0).expect("there are enough rows");
    }
    sample
}
