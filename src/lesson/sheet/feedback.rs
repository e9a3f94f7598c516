//! What a marked answer tells the student, and the instructor.

use super::exercise::entries_of_k;
use crate::lesson::Solved;
use crate::lesson::explain::check::{fault_in_words, part_name, slip_in_words};
use crate::lesson::expr::math;
use crate::lesson::numbers::{exactly, precise};
use crate::lesson::words::{Inline, say};
use crate::study::check::{Fault, Slip};
use crate::study::exercise::{Item, Setup, Verdict};

/// The first slip, and then every entry that was not marked or that was forgiven.
pub fn for_a_student(solved: Solved, setup: &Setup, verdicts: &[Verdict]) -> Inline {
    let all = || setup.kind.items().iter().map(|(item, _)| *item).zip(verdicts);
    let names = |test: fn(&Verdict) -> bool| {
        let names: Vec<Inline> =
            all().filter(|(_, verdict)| test(verdict)).map(|(item, _)| item.name().into()).collect();
        (!names.is_empty()).then_some(Inline::List(names))
    };
    let first_slip = all().find_map(|(item, verdict)| slip(solved, setup, item, verdict));
    let unread = all().map(|(item, verdict)| match *verdict {
        Verdict::Unreadable => Some(say!("feedback-unreadable", name = item.name())),
        Verdict::Date => Some(say!("feedback-date", name = item.name())),
        Verdict::Count(given, needed) => Some(say!("feedback-count", name = item.name(), given, needed)),
        _ => None,
    });
    let is_wrong = |verdict: &Verdict| matches!(verdict, Verdict::Breaks(..) | Verdict::Differs { .. });
    let later: Vec<Inline> =
        all().filter(|(_, verdict)| is_wrong(verdict)).skip(1).map(|(item, _)| item.name().into()).collect();
    let others = [
        (!later.is_empty()).then(|| say!("feedback-also-wrong", names = Inline::List(later))),
        names(|verdict| matches!(verdict, Verdict::Follows)).map(|names| say!("feedback-follows", names)),
        names(|verdict| matches!(verdict, Verdict::Blank)).map(|names| say!("feedback-blank", names)),
        names(|verdict| !matches!(verdict, Verdict::Right)).is_none().then(|| say!("feedback-all-right")),
    ];
    Inline::sentences([first_slip].into_iter().chain(unread).chain(others))
}

fn slip(solved: Solved, setup: &Setup, item: Item, verdict: &Verdict) -> Option<Inline> {
    match (item, verdict) {
        (Item::Of(part), &Verdict::Breaks(fault, slip)) => Some(Inline::Sentences(vec![
            say!("check-wrong", name = part_name(part)),
            slip.map_or_else(|| fault_in_words(solved, fault), |slip| slip_in_words(solved, slip)),
        ])),
        (_, &Verdict::Differs { entry, theirs, ours, is_decimal }) => {
            let number = match item {
                Item::K => entries_of_k(solved).swap_remove(entry),
                Item::Errors(step) => math!("E_{}", <[usize; 2]>::from(setup.pairs[step])[entry] + 1),
                Item::AlphaAfter(_) => math!("α_{}", entry + 1),
                Item::Eta(_) => math!("η"),
                Item::Slack => math!("ξ"),
                Item::F => math!("f(x)"),
                Item::Of(_) | Item::BAfter(_) => math!("b"),
            };
            let theirs = if is_decimal { precise(theirs) } else { exactly(theirs) };
            Some(say!("feedback-differs", name = item.name(), number, theirs, ours = exactly(ours)))
        }
        _ => None,
    }
}

/// A few words under which like slips are counted together. `None` where there is no slip.
pub fn heading(item: Item, verdict: &Verdict) -> Option<Inline> {
    let kind = match *verdict {
        Verdict::Right | Verdict::Follows => return None,
        Verdict::Blank => "blank",
        Verdict::Unreadable | Verdict::Date | Verdict::Count(..) => "unreadable",
        Verdict::Breaks(_, Some(Slip::ScaledW { factor, .. })) if (factor + 1.0).abs() < 0.01 => "sign",
        Verdict::Breaks(_, Some(Slip::FlippedB | Slip::LabelsInAlpha)) => "sign",
        Verdict::Breaks(_, Some(Slip::ScaledW { .. } | Slip::ScaledAlpha(_))) => "factor",
        Verdict::Breaks(_, Some(Slip::BFrom(_))) => "not-free",
        Verdict::Breaks(_, Some(Slip::HalfWidth)) => "half",
        Verdict::Breaks(_, Some(Slip::NoRoot)) => "no-root",
        Verdict::Breaks(_, Some(Slip::CountedFromZero)) => "from-zero",
        Verdict::Breaks(Fault::AboveCap { .. }, _) => "cap",
        Verdict::Breaks(Fault::SupportMissed(_), _) | Verdict::Breaks(_, Some(Slip::MissedSupportVector)) => "missed",
        Verdict::Breaks(Fault::NoSupport(_) | Fault::Negative { .. }, _) => "needless",
        Verdict::Breaks(Fault::Unbalanced { .. }, _) => "unbalanced",
        Verdict::Differs { theirs, ours, .. } if (theirs + ours).abs() < 1e-9 => "sign",
        Verdict::Breaks(..) | Verdict::Differs { .. } => "other",
    };
    Some(say!("tally-slip", name = item.name(), kind = Inline::Choice(kind)))
}
