//! Options and commands as text, fit to paste into the platform's shell.

use crate::error::Setting;
use crate::lesson::document::Command;

/// The option for a setting.
pub fn flag(setting: Setting) -> String {
    if setting == Setting::C { "-C".into() } else { format!("--{}", setting.spelled('-')) }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shell {
    Posix,
    /// cmd and PowerShell alike, as far as they agree.
    Windows,
}

impl Shell {
    pub const OURS: Shell = if cfg!(windows) { Shell::Windows } else { Shell::Posix };

    /// Each part is an argument, or an option with its value.
    pub fn command(self, parts: impl IntoIterator<Item = Vec<String>>) -> Command {
        let quoted = |words: Vec<String>| words.iter().map(|word| self.quoted(word)).collect::<Vec<_>>().join(" ");
        Command { parts: parts.into_iter().map(quoted).collect(), continuation: (self == Shell::Posix).then_some("\\") }
    }

    /// Quoted only where it has to be.
    fn quoted(self, word: &str) -> String {
        // zsh expands a leading =, and PowerShell splits at a comma or at a point in an option.
        let (harmless, is_risky) = match self {
            Shell::Posix => ("_-.,/=:+", word.starts_with('=')),
            Shell::Windows => ("_-./\\:+", word.starts_with('-') && word.contains('.')),
        };
        match self {
            _ if !word.is_empty() && !is_risky && word.chars().all(|c| c.is_alphanumeric() || harmless.contains(c)) => {
                word.into()
            }
            Shell::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            // Inside double quotes one shell or the other acts on these. Only PowerShell can be told not to.
            Shell::Windows if word.contains(['$', '`', '"', '%', '“', '”']) => {
                format!(
                    "'{}'",
                    word.chars().map(|c| c.to_string().repeat(1 + usize::from("'‘’".contains(c)))).collect::<String>()
                )
            }
            Shell::Windows => format!("\"{word}\""),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn windows_gets_double_quotes_and_one_line() {
        let words = [r"C:\data\iris.csv", r"C:\my data.csv", "f[3]", "0.1,1", "it's $5"];
        let command = Shell::Windows.command(words.map(|word| vec![word.into()]));
        assert_eq!(command.line(), r#"C:\data\iris.csv "C:\my data.csv" "f[3]" "0.1,1" 'it''s $5'"#);
        assert_eq!(command.continuation, None);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_posix_shell_reads_back_the_words(words in prop::collection::vec("[a-c好 '\"$`\\\\*=#;-]{0,6}", 1..4)) {
            prop_assert_eq!(shlex::split(&Shell::Posix.command([words.clone()]).line()), Some(words));
        }
    }
}
