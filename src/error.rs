//! Bad usage or input. A numerical outcome is never an error: it is a diagnosis in the trace.

use std::fmt;

/// What is wrong with the input, where, and what to do about it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(pub(crate) String);

/// The result of anything that reads a user's input.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Names the file or option that the error was found in.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

macro_rules! error {
    ($($message:tt)*) => { $crate::error::Error(format!($($message)*)) };
}
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::error::error!($($message)*)) };
}
pub(crate) use {bail, error};
