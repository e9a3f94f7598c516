//! The first steps of SMO as an exercise sets them: where to start, and which pairs to move.

use crate::data::counted;
use crate::error::{Result, Setting, bail};
use crate::qp::Qp;
use crate::qp::smo::{HAND_SIZED, Script};

/// Fails unless SMO can follow the script on this problem.
pub fn check(script: &Script, qp: &Qp) -> Result<()> {
    let m = qp.m();
    if let Some(alpha) = &script.alpha {
        if alpha.len() != m {
            bail!(Setting::SmoStart => "has {}. Give {m}, one for each multiplier.", counted(alpha.len(), "value"));
        }
        if let Some(j) = (0..m).find(|&j| !(0.0..=qp.upper[j]).contains(&alpha[j])) {
            let limits = if qp.is_capped() { format!("from 0 to {}", qp.upper[j]) } else { "0 or more".into() };
            bail!(Setting::SmoStart => "has {} for multiplier {}, which must be {limits}.", alpha[j], j + 1);
        }
        for row in 0..qp.balances.len() {
            let sum: f64 = (0..m).map(|j| qp.a(row, j) * alpha[j]).sum();
            if (sum - qp.b(row)).abs() > 1e-12 * alpha.iter().sum::<f64>() {
                bail!(Setting::SmoStart => "breaks the equality that SMO must keep: Aα misses {} by {:.1e}. Balance the values, and give thirds as fractions.", qp.b(row), (sum - qp.b(row)).abs());
            }
        }
    }
    for &(i, j) in &script.pairs {
        let pair = format!("{}-{}", i + 1, j + 1);
        if i == j || i.max(j) >= m {
            bail!(Setting::SmoPairs => "has {pair}. Give two different numbers from 1 to {m}.");
        }
        if qp.balance_of(i) != qp.balance_of(j) {
            bail!(Setting::SmoPairs => "has {pair}, which are in different rows of A, so neither could move. Pair two of the same sign.");
        }
    }
    if script.intercept.is_some() && qp.balances.len() > 1 {
        bail!(Setting::SmoB => "has no use here: this machine's steps do not involve b. Leave it out.");
    }
    Ok(())
}

pub fn check_size(multipliers: usize) -> Result<()> {
    if multipliers > HAND_SIZED {
        bail!(
            "SMO's steps can be set for up to {HAND_SIZED} multipliers, and there are {multipliers}. Use fewer rows."
        );
    }
    Ok(())
}
