//! Numbers as people and spreadsheets write them.

/// Spaces and apostrophes that group thousands, under either decimal mark.
const GROUPERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

impl Decimal {
    pub fn parse(self, text: &str) -> Option<f64> {
        let (mark, grouper) = if self == Decimal::Point { ('.', ',') } else { (',', '.') };
        if self == Decimal::Point
            && let Ok(value) = fast_float2::parse::<f64, _>(text)
        {
            return (!value.is_nan()).then_some(value);
        }
        if text.contains(is_full_width) {
            return self.parse(&narrowed(text));
        }
        let unsigned = text.strip_prefix(['-', '−', '–', '+']).unwrap_or(text);
        if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == mark) {
            return None;
        }
        let (whole, rest) = unsigned.split_once(mark).map_or((unsigned, None), |(whole, rest)| (whole, Some(rest)));
        let groups: Vec<&str> = whole.split(|c| c == grouper || GROUPERS.contains(&c)).collect();
        let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0') && digits(groups[0]);
        if groups.len() > 1 && !(leads && groups[1..].iter().all(|group| group.len() == 3 && digits(group))) {
            return None;
        }
        let plain = rest.map_or(groups.concat(), |rest| format!("{}.{rest}", groups.concat()));
        let value: f64 = fast_float2::parse(plain).ok()?;
        Some(if text.starts_with(['-', '−', '–']) { -value } else { value })
    }
}

fn is_full_width(c: char) -> bool {
    ('\u{ff01}'..='\u{ff5e}').contains(&c)
}

/// With the full-width digits and signs of Chinese and Japanese keyboards in their ASCII forms.
pub fn narrowed(text: &str) -> String {
    text.chars().map(|c| if is_full_width(c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c }).collect()
}

/// The value under whichever decimal mark fits; `Err` holds both readings of one such as 1,234.
pub fn either(text: &str) -> Result<Option<f64>, (f64, f64)> {
    match (
        Decimal::Point.parse(text),
        text.contains([',', '.', '，', '．']).then(|| Decimal::Comma.parse(text)).flatten(),
    ) {
        (Some(point), Some(comma)) if point != comma => Err((point, comma)),
        (point, comma) => Ok(point.or(comma)),
    }
}

pub fn is_number(text: &str) -> bool {
    Decimal::Point.parse(text).is_some() || Decimal::Comma.parse(text).is_some()
}

/// Marks that mean "no value" in any column. Sodium and a grandmother are not among them.
pub fn is_missing(text: &str) -> bool {
    let is_mark = |mark: &&str| text.eq_ignore_ascii_case(mark);
    let is_spreadsheet_error = text.starts_with('#')
        && ["#n/a", "#ref!", "#div/0!", "#value!", "#name?", "#num!", "#null!", "#spill!", "#calc!"]
            .iter()
            .any(is_mark);
    is_spreadsheet_error
        || (["", "?", "na", "n/a", "nan", "null", "<na>"].iter().any(is_mark) && !["Na", "Nan"].contains(&text))
}

/// Among numbers these mean "no value" too; among words they may be real values.
pub fn is_missing_number(text: &str) -> bool {
    is_missing(text)
        || ["na", "nan", "-", "--", "–", "—", ".", "none", "missing", "n.a.", "\\n"]
            .iter()
            .any(|mark| text.eq_ignore_ascii_case(mark))
}

/// Such as 2024-01-05, 5/1/24, 5 Jan 2024, 2024-01 or 12:30, and anything after it.
pub fn is_date(text: &str) -> bool {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let lower = text.to_lowercase();
    let marks = ['-', '/', '.', ' ', ',', ':', '年', '月', '日'];
    let fields: Vec<&str> = lower.split(marks).filter(|field| !field.is_empty()).take(3).collect();
    let number = |field: &str| field.split('t').next().and_then(|digits| digits.parse::<u32>().ok());
    let is_year = |field: &str| number(field).is_some_and(|year| (1800..2200).contains(&year));
    let is_day = |field: &str| number(field).is_some_and(|day| (1..=31).contains(&day));
    let is_month_name = |field: &str| field.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(field));
    let is_month = |field: &str| is_month_name(field) || number(field).is_some_and(|month| (1..=12).contains(&month));
    let is_two_digits = |field: &str| field.len() == 2 && number(field).is_some();
    match fields[..] {
        [hour, minute, ..] if lower.starts_with(&format!("{hour}:")) => {
            number(hour).is_some_and(|hour| hour <= 24) && is_two_digits(minute)
        }
        [year, month, ref day @ ..] if is_year(year) => is_month(month) && day.iter().all(|day| is_day(day)),
        [a, b, year] => {
            (is_year(year) || is_two_digits(year)) && ((is_day(a) && is_month(b)) || (is_month(a) && is_day(b)))
        }
        [a, b] => (is_month(a) && is_year(b)) || (is_month_name(a) && is_day(b)) || (is_day(a) && is_month_name(b)),
        _ => false,
    }
}

/// A finite decimal, or a fraction such as -1/17, as typed in an option.
pub fn fraction(text: &str) -> Option<f64> {
    let text = &narrowed(text);
    let part = |text: &str| text.trim().replace('−', "-").parse::<f64>().ok();
    let value = text.split_once('/').map_or_else(|| part(text), |(top, bottom)| Some(part(top)? / part(bottom)?));
    value.filter(|value| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn marks_and_groups() {
        assert_eq!(Decimal::Comma.parse("−1.234,5"), Some(-1234.5));
        assert_eq!(Decimal::Point.parse("1,234,567.25"), Some(1_234_567.25));
        assert_eq!(Decimal::Point.parse("1\u{a0}234"), Some(1234.0));
        assert_eq!(Decimal::Point.parse("－１２．５"), Some(-12.5));
        assert_eq!(either("0,460"), Ok(Some(0.46)));
        assert_eq!(either("1,234"), Err((1234.0, 1.234)));
        for text in ["1,2,3", "5.1.2", "1 2", "5..1", "--1", "1o"] {
            assert_eq!(either(text), Ok(None), "{text}");
        }
    }

    #[test]
    fn dates_and_what_only_looks_like_one() {
        for text in [
            "2024-01-05",
            "2024-01-05T10:00:00",
            "5/1/24",
            "31.12.2023",
            "Jan 5, 2024",
            "5-Jan",
            "2024年1月5日",
            "9:30",
        ] {
            assert!(is_date(text), "{text}");
        }
        for text in ["10-19", "1-2", "May", "2024", "A-1-2", "40-49-50", "1:2", "mayor 2024"] {
            assert!(!is_date(text), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn any_number_survives_either_mark(value in prop::num::f64::NORMAL) {
            for text in [format!("{value}"), format!("{value:e}")] {
                prop_assert_eq!(Decimal::Point.parse(&text), Some(value));
                prop_assert_eq!(Decimal::Comma.parse(&text.replace('.', ",")), Some(value));
            }
        }

        #[test]
        fn a_number_needs_a_digit(text in "[-+−,. 'e0-9é/]{0,8}") {
            prop_assert!(text.contains(|c: char| c.is_ascii_digit()) || (!is_number(&text) && fraction(&text).is_none()));
        }
    }
}
