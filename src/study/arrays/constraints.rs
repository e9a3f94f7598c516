//! A and b, and G and h. Their rows may come in any order and at any scale, so it is what they demand that is compared.

use super::{
    Array, Bug, CLOSE, Cause, Checked, Symptom, difference, entries, entry_at, first_off, is_close, wrong_shape,
};
use crate::math::points::largest_magnitude;
use crate::qp::Qp;
use crate::stages::Answer;

fn bug(array: &'static str, symptom: Symptom, cause: Option<Cause>) -> Checked {
    Err(Bug::new(array, symptom, cause).into())
}

/// The rows of a matrix with m columns. A vector is one row, whichever way it stands.
fn rows_of<'a>(name: &'static str, array: &'a Array, ours: [usize; 2]) -> Result<Vec<&'a [f64]>, Box<Bug>> {
    let is_one_row = array.is_a_vector() && array.values.len() == ours[1];
    if !is_one_row && !array.values.is_empty() && array.shape.get(1) != Some(&ours[1]) {
        return Err(Bug::new(name, Symptom::Shape { theirs: array.shape.clone(), ours: ours.into() }, None).into());
    }
    Ok(array.values.chunks(ours[1]).collect())
}

/// How much of each of our equalities a row is made of, if it is made of nothing else.
fn as_a_mix(row: &[f64], qp: &Qp) -> Option<Vec<f64>> {
    let first = |own: usize| (0..qp.m()).find(|&j| qp.a(own, j) != 0.0).map_or(0.0, |j| row[j] / qp.a(own, j));
    let mix: Vec<f64> = (0..qp.balances.len()).map(first).collect();
    is_close(row, &(0..qp.m()).map(|j| mix[qp.balance_of(j)] * qp.a(qp.balance_of(j), j)).collect::<Vec<_>>())
        .then_some(mix)
}

fn total(mix: &[f64], qp: &Qp) -> f64 {
    mix.iter().enumerate().map(|(own, share)| share * qp.b(own)).sum()
}

pub fn equalities(a: Option<&Array>, b: Option<&Array>, qp: &Qp) -> Checked {
    let count = qp.balances.len();
    let mut totals: Vec<f64> = (0..count).map(|own| qp.b(own)).collect();
    if let Some(a) = a {
        let mut mixes = Vec::new();
        for (at, row) in rows_of("A", a, [count, qp.m()])?.into_iter().enumerate() {
            let Some(mix) = as_a_mix(row, qp) else {
                let ours = entries(&[qp.m()], |j, _| qp.a(at.min(count - 1), j));
                let place = first_off(row, &ours.values, CLOSE).unwrap_or(0);
                let causes = [Cause::OnesForLabels, Cause::ZeroOneLabels, Cause::OneZeroLabels];
                let cause = causes.into_iter().find(|cause| is_close(row, &cause.labels(qp)));
                return bug(
                    "A",
                    Symptom::Entry { place: vec![at, place], theirs: row[place], ours: ours.values[place] },
                    cause,
                );
            };
            mixes.push(mix);
        }
        let spans = |(first, second): (&Vec<f64>, &Vec<f64>)| match count {
            1 => first[0] != 0.0,
            _ => {
                (first[0] * second[1] - first[1] * second[0]).abs()
                    > CLOSE * largest_magnitude(first) * largest_magnitude(second)
            }
        };
        if !mixes.iter().flat_map(|first| mixes.iter().map(move |second| (first, second))).any(spans) {
            return bug("A", Symptom::TooFewEqualities, (count == 1).then_some(Cause::NoEquality));
        }
        totals = mixes.iter().map(|mix| total(mix, qp)).collect();
    }
    let ours = Array { shape: vec![totals.len()], values: totals };
    // Without A, two equalities may as well have been written as their difference and their sum.
    let is_the_other_form = |b: &Array| {
        a.is_none()
            && count == 2
            && [[0.0, 2.0], [2.0, 0.0]].iter().any(|form| is_close(&b.values, &form.map(|share| share * qp.b(0))))
    };
    b.filter(|b| !is_the_other_form(b))
        .and_then(|b| difference(b, &ours))
        .map_or(Ok(()), |symptom| bug("b", symptom, None))
}

pub fn limits(g: Option<&Array>, h: Option<&Array>, qp: &Qp, answer: &Answer) -> Checked {
    let Some(g) = g else { return h.map_or(Ok(()), |h| right_sides_alone(h, qp)) };
    let rows = rows_of("G", g, [qp.limits(), qp.m()])?;
    if let Some(symptom) = h.and_then(|h| wrong_shape(h, &[rows.len()])) {
        return bug("h", symptom, None);
    }
    let (mut lower, mut upper) = (vec![f64::NEG_INFINITY; qp.m()], vec![f64::INFINITY; qp.m()]);
    for (at, row) in rows.into_iter().enumerate() {
        let side = h.map(|h| h.values[at]);
        match (0..qp.m()).filter(|&j| row[j] != 0.0).collect::<Vec<usize>>()[..] {
            // Without h, a limit is taken to be where it should.
            [j] if row[j] < 0.0 => lower[j] = lower[j].max(side.map_or(0.0, |side| side / row[j])),
            [j] => upper[j] = upper[j].min(side.map_or(qp.upper[j], |side| side / row[j])),
            // Some solvers take the equality as two limits.
            _ if as_a_mix(row, qp).is_some_and(|mix| side.is_none_or(|side| is_close(&[side], &[total(&mix, qp)]))) => {
            }
            _ => return bug("G", Symptom::MixedRow(at), None),
        }
    }
    // A cap that no multiplier comes near still makes a hard margin.
    let far = 2.0 * largest_magnitude(&answer.optimum.alpha);
    let is_right = |j: usize| is_close(&upper[j..=j], &qp.upper[j..=j]) || (!qp.is_capped() && upper[j] >= far);
    let (no_floors, no_caps) = (lower.iter().all(|end| end.is_infinite()), upper.iter().all(|end| end.is_infinite()));
    let is_turned = is_close(&lower, &qp.upper.iter().map(|cap| -cap).collect::<Vec<_>>()) || no_floors;
    let is_turned = is_turned && upper.iter().all(|&cap| cap == 0.0);
    let (unknown, is_upper, theirs, ours) =
        match ((0..qp.m()).find(|&j| lower[j].abs() > 1e-12), (0..qp.m()).find(|&j| !is_right(j))) {
            (Some(j), _) => (j, false, lower[j] + 0.0, 0.0),
            (None, Some(j)) => (j, true, upper[j], qp.upper[j]),
            (None, None) => return Ok(()),
        };
    let cause = match is_upper {
        _ if is_turned => Some(Cause::LimitsTurned),
        true => no_caps.then_some(Cause::NoUpperBound),
        false => no_floors.then_some(Cause::NoLowerBound),
    };
    bug(
        if theirs.is_finite() && !is_turned { "h" } else { "G" },
        Symptom::Limit { unknown, is_upper, theirs, ours },
        cause,
    )
}

fn right_sides_alone(h: &Array, qp: &Qp) -> Checked {
    let (ours, sorted) = (entries(&[qp.limits()], |row, _| qp.h(row)), |array: &Array| {
        let mut values = array.values.clone();
        values.sort_by(f64::total_cmp);
        values
    });
    if let Some(symptom) = wrong_shape(h, &ours.shape) {
        return bug("h", symptom, is_close(&h.values, &vec![0.0; qp.m()]).then_some(Cause::NoUpperBound));
    }
    let at = first_off(&h.values, &ours.values, CLOSE * largest_magnitude(&ours.values));
    at.filter(|_| !is_close(&sorted(h), &sorted(&ours)))
        .map_or(Ok(()), |at| bug("h", entry_at(at, &h.values, &ours), None))
}
