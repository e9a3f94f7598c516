//! Orange's tables, which declare their columns on two lines below the names, or in prefixes such as `cD#`.

use super::table::{Declared, Kind, Record, Role};

/// Takes the declarations out of `records`, which then start with the names. Empty for any other table.
pub fn take_declarations(records: &mut Vec<Record>) -> Vec<Declared> {
    if let Some(declared) = on_lines(records) {
        let has_flags = records.get(2).is_some_and(|line| line.texts().all(|flags| role(flags).is_some()));
        records.drain(1..2 + usize::from(has_flags));
        return declared;
    }
    let Some((names, declared)) = records.first().and_then(in_prefixes) else { return Vec::new() };
    records[0].cells = names.into();
    declared
}

fn on_lines(records: &[Record]) -> Option<Vec<Declared>> {
    let types = records.get(1).filter(|types| types.reach() > 0 && records[0].reach() >= types.reach())?;
    let roles: Option<Vec<Option<Role>>> = records.get(2)?.texts().map(role).collect();
    let role_of = |column: usize| roles.as_ref().and_then(|roles| *roles.get(column)?);
    let mut declared = Vec::new();
    for column in 0..records[0].reach() {
        let kind = match types.text(column) {
            "continuous" | "c" | "numeric" | "n" => Some(Kind::Numbers),
            "discrete" | "d" | "categorical" => Some(Kind::Categories),
            "string" | "s" | "text" => Some(Kind::Text),
            "time" | "t" => Some(Kind::Dates),
            "" => None,
            values if values.contains(' ') && roles.is_some() => Some(Kind::Categories),
            _ => return None,
        };
        declared.push(Declared { kind, role: role_of(column) });
    }
    // Single letters could be a row of data, so one of the two lines must spell a word out.
    let is_spelled_out = types.texts().any(|word| ["continuous", "discrete"].contains(&word))
        || (roles.is_some() && records[2].texts().any(|word| word == "class"));
    is_spelled_out.then_some(declared)
}

/// `None` for a word that is no flag of Orange's.
fn role(flags: &str) -> Option<Option<Role>> {
    match flags.split(' ').find(|flag| !flag.contains('=')).unwrap_or("") {
        "class" | "c" => Some(Some(Role::Label)),
        "meta" | "m" | "ignore" | "i" => Some(Some(Role::Ignored)),
        "" => Some(None),
        _ => None,
    }
}

fn in_prefixes(header: &Record) -> Option<(Vec<String>, Vec<Declared>)> {
    let column = |text: &str| {
        let is_prefix = |flags: &str| (1..=2).contains(&flags.len()) && flags.chars().all(|c| "cmiCDST".contains(c));
        let (flags, name) =
            text.split_once('#').filter(|(flags, name)| is_prefix(flags) && !name.is_empty()).unwrap_or(("", text));
        let kinds = [('C', Kind::Numbers), ('D', Kind::Categories), ('S', Kind::Text), ('T', Kind::Dates)];
        let kind = kinds.into_iter().find(|(letter, _)| flags.contains(*letter)).map(|(_, kind)| kind);
        let role = flags.chars().find(char::is_ascii_lowercase).and_then(|flag| role(&flag.to_string())?);
        (name.to_string(), Declared { kind, role })
    };
    let (names, declared): (Vec<String>, Vec<Declared>) = header.texts().map(column).unzip();
    declared.iter().any(|column| column.role == Some(Role::Label)).then_some((names, declared))
}
