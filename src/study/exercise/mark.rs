//! Marks one student's answers, each on its own. A wrong one that follows rightly from an earlier slip keeps its marks.

use super::steps::Working;
use super::{Item, Kind, Setup};
use crate::data::number::is_date;
use crate::error::Setting;
use crate::math::points::largest_magnitude;
use crate::qp::{Problem, State};
use crate::stages::Answer;
use crate::study::check::{self, Fault, Implied, Mark, Part, Slip, Solution, Typed};
use crate::study::machine::Machine;

#[derive(Debug, Clone)]
pub enum Verdict {
    Right,
    Follows,
    /// By `check`'s judge.
    Breaks(Fault, Option<Slip>),
    /// The place of the first entry that is off, what it is, and what it should be.
    Differs {
        entry: usize,
        theirs: f64,
        ours: f64,
        is_decimal: bool,
    },
    Blank,
    Unreadable,
    /// A spreadsheet has made a date of a fraction.
    Date,
    /// So many values, in place of so many.
    Count(usize, usize),
}

impl Verdict {
    pub fn earns_marks(&self) -> bool {
        matches!(self, Verdict::Right | Verdict::Follows)
    }

    pub fn is_unread(&self) -> bool {
        matches!(self, Verdict::Unreadable | Verdict::Date | Verdict::Count(..))
    }
}

impl Setup {
    /// The right answer. The support vectors count from 1.
    pub fn answer(&self, item: Item, machine: &Machine, answer: &Answer) -> Vec<f64> {
        let (k, support) = (&machine.qp.k, answer.support_vectors());
        match item {
            Item::Of(Part::Support) => support.iter().map(|&i| (i + 1) as f64).collect(),
            Item::Of(Part::Alpha) => answer.optimum.alpha.clone(),
            Item::Of(Part::W) => answer.optimum.w.clone().unwrap_or_default(),
            Item::Of(Part::B) => vec![answer.intercept.value],
            Item::Of(Part::Margin) => vec![2.0 / answer.optimum.certificate.w_squared.sqrt()],
            Item::Slack => vec![machine.slack(answer, capped(answer)).value],
            Item::K => support
                .iter()
                .flat_map(|&i| support.iter().filter(move |&&j| j >= i).map(move |&j| k.entry(i, j)))
                .collect(),
            Item::F => vec![
                crate::math::points::dot(&answer.optimum.alpha, &self.terms_of_f(machine)) + answer.intercept.value,
            ],
            Item::Errors(_) | Item::Eta(_) | Item::AlphaAfter(_) | Item::BAfter(_) => {
                let mut found = Vec::new();
                Working::following(&Problem::precise(&machine.qp), self.pairs, &mut |each, values| {
                    found.extend(values.iter().filter(|_| each == item));
                    values
                });
                found
            }
        }
    }

    /// What each multiplier is multiplied by, in f at the new point.
    fn terms_of_f(&self, machine: &Machine) -> Vec<f64> {
        let k = &machine.qp.k;
        (0..k.n()).map(|i| machine.y[i] * k.kernel.value(k.point(i), &self.new_point)).collect()
    }
}

/// The position of the first point at C.
pub fn capped(answer: &Answer) -> usize {
    answer.states.iter().position(|&state| state == State::AtC).unwrap_or(0)
}

/// `count` numbers. Multipliers may be given only for the points `named`, or under their own names. The others are 0.
fn read(text: &str, count: usize, named: Option<&[usize]>) -> Result<Typed, Verdict> {
    if count == 1 && !text.contains([',', '√', '(']) && is_date(text) {
        return Err(Verdict::Date);
    }
    let parse = |text: &str| Typed::parse(Setting::Alpha, text).map_err(|_| Verdict::Unreadable);
    let typed = parse(text)?;
    let letters: Vec<char> = text.chars().collect();
    let is_a_mark = |at: usize| {
        at > 0
            && matches!(letters[at - 1..], [before, ',', after, ..] if before.is_ascii_digit() && after.is_ascii_digit())
    };
    let with_points: String = (0..letters.len()).map(|at| if is_a_mark(at) { '.' } else { letters[at] }).collect();
    let own_names =
        typed.numbers.as_deref().filter(|numbers| named.is_some() && numbers.iter().all(|&number| number <= count));
    match (typed.values.len(), parse(&with_points), own_names.or(named)) {
        (given, ..) if given == count => Ok(typed),
        (_, Ok(with_decimal_commas), _) if with_decimal_commas.values.len() == count => Ok(with_decimal_commas),
        (given, _, Some(named)) if given == named.len() && !named.contains(&0) => Ok(typed.spread(named, count)),
        (given, ..) => Err(Verdict::Count(given, count)),
    }
}

/// `texts` and the result have one entry for each of the kind's items.
pub fn mark(setup: &Setup, machine: &Machine, answer: &Answer, texts: &[&str]) -> Vec<Verdict> {
    let mut sheet = Sheet { setup, machine, answer, typed: Vec::new() };
    let (mut solution, mut verdicts) = (Solution::default(), Vec::new());
    let given_support: Vec<usize> = answer.support_vectors().iter().map(|i| i + 1).collect();
    for (&(item, _), text) in setup.kind.items().iter().zip(texts) {
        let named = if setup.kind == Kind::Kernel { Some(&given_support) } else { solution.support.as_ref() };
        let is_alpha = matches!(item, Item::Of(Part::Alpha) | Item::AlphaAfter(_));
        let named = is_alpha.then(|| named.map_or(&[][..], Vec::as_slice));
        let text = &text.replace('C', &format!("({})", machine.qp.upper[0]));
        verdicts.push(match item {
            _ if text.trim().is_empty() => Some(Verdict::Blank),
            Item::Of(Part::Support) => {
                solution.support =
                    check::points(text).ok().filter(|named| named.iter().all(|&point| point <= machine.n()));
                solution.support.is_none().then_some(Verdict::Unreadable)
            }
            _ => read(text, setup.answer(item, machine, answer).len(), named)
                .map(|typed| sheet.typed.push((item, typed)))
                .err(),
        });
    }
    for (item, typed) in &sheet.typed {
        if let Item::Of(part) = item {
            solution.set(*part, typed.clone());
        }
    }
    let judged = solution.judge(machine, answer);
    let verdict = |item: Item| match judged.iter().find(|(part, _)| item == Item::Of(*part)) {
        Some((_, Mark::Right | Mark::Near(_))) => Verdict::Right,
        Some((_, Mark::Follows)) => Verdict::Follows,
        Some(&(_, Mark::Wrong(fault, slip))) => Verdict::Breaks(fault, slip),
        None => sheet.by_value(item),
    };
    verdicts
        .into_iter()
        .zip(setup.kind.items())
        .map(|(unread, &(item, _))| unread.unwrap_or_else(|| verdict(item)))
        .collect()
}

/// The numbers that could be read.
struct Sheet<'a> {
    setup: &'a Setup,
    machine: &'a Machine,
    answer: &'a Answer,
    typed: Vec<(Item, Typed)>,
}

impl Sheet<'_> {
    fn get(&self, item: Item) -> Option<&Typed> {
        self.typed.iter().find(|(own, _)| *own == item).map(|(_, typed)| typed)
    }

    fn first_off(&self, item: Item) -> Option<Verdict> {
        let ours = self.setup.answer(item, self.machine, self.answer);
        let typed = self.get(item)?.held_to(&ours);
        let entry = (0..ours.len()).find(|&k| (typed.values[k] - ours[k]).abs() > typed.leeway[k] + 1e-12)?;
        Some(Verdict::Differs {
            entry,
            theirs: typed.values[entry],
            ours: ours[entry],
            is_decimal: typed.leeway[entry] > 1e-7,
        })
    }

    fn by_value(&self, item: Item) -> Verdict {
        let Some(wrong) = self.first_off(item) else { return Verdict::Right };
        let earlier = self.typed.iter().take_while(|(own, _)| *own != item);
        let slips: Vec<_> = earlier.filter(|(own, _)| !matches!(self.by_value(*own), Verdict::Right)).collect();
        let Some((typed, implied)) = self.get(item).zip(self.implied(item, &slips)) else { return wrong };
        match slips.is_empty() {
            // Going on from one's own rounding is no slip.
            true if typed.matches(implied.iter().map(|implied| implied.value)) => Verdict::Right,
            false if typed.follows(implied) => Verdict::Follows,
            _ => wrong,
        }
    }

    /// What the item comes to from the student's earlier answers, of which these are wrong.
    fn implied(&self, item: Item, slips: &[&(Item, Typed)]) -> Option<Vec<Implied>> {
        let f = |weights: Item, factors: &[f64]| {
            let (weights, b) = (self.get(weights).filter(|typed| !typed.is_all_zero())?, self.get(Item::Of(Part::B))?);
            let output = weights.times(factors);
            Some(Implied { value: output.value + b.values[0], leeway: output.leeway + b.leeway[0] })
        };
        match item {
            Item::Of(_) | Item::K => None,
            Item::F => Some(vec![f(Item::Of(Part::Alpha), &self.setup.terms_of_f(self.machine))?]),
            Item::Slack => {
                let i = capped(self.answer);
                let f = f(Item::Of(Part::W), self.machine.qp.k.point(i).values)?;
                Some(vec![Implied { value: (1.0 - self.machine.y[i] * f.value).max(0.0), ..f }])
            }
            Item::Errors(_) | Item::Eta(_) | Item::AlphaAfter(_) | Item::BAfter(_) => {
                if slips.iter().any(|(own, typed)| !matches!(own, Item::BAfter(_)) && typed.is_all_zero()) {
                    return None;
                }
                // A rounded slip is multiplied by entries of K on its way.
                let leeway = 10.0 * slips.iter().map(|(_, typed)| largest_magnitude(&typed.leeway)).fold(0.0, f64::max);
                let mut found = Vec::new();
                Working::following(&Problem::precise(&self.machine.qp), self.setup.pairs, &mut |each, values| {
                    found.extend(values.iter().filter(|_| each == item).map(|&value| Implied { value, leeway }));
                    self.get(each).map_or(values, |typed| typed.values.clone())
                });
                Some(found)
            }
        }
    }
}
