//! Output files: checked before the work starts, and written whole or not at all.

use crate::error::{Result, bail, error};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a path really leads, whether or not the file is there yet.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

/// Such as /dev/null or a pipe, which is written to and never replaced.
fn is_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn draft_in(folder: &Path) -> std::io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default, but this one becomes an ordinary file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.prefix(".svm-trace").tempfile_in(folder)
}

/// Each output comes with the option that names it. `new_folder` will be made if it is not there.
pub fn check(outputs: &[(&str, PathBuf)], new_folder: Option<&Path>, inputs: &[PathBuf]) -> Result<()> {
    for (at, (option, path)) in outputs.iter().enumerate().filter(|(_, (_, path))| !is_device(path)) {
        let refuse =
            |cause: &str| Err(error!("cannot write {}: {cause}. Give another path with {option}.", path.display()));
        let is_input = |input: &PathBuf| match input == Path::new("-") {
            true => same_file::Handle::stdin()
                .is_ok_and(|stdin| same_file::Handle::from_path(path).is_ok_and(|file| file == stdin)),
            false => same_file::is_same_file(input, path).unwrap_or(false),
        };
        let mut folder = folder_of(path);
        while new_folder.is_some_and(|new| new.starts_with(folder)) && !folder.exists() && folder != folder_of(folder) {
            folder = folder_of(folder);
        }
        if inputs.iter().any(is_input) {
            return refuse("it is an input of this run");
        } else if outputs[..at].iter().any(|(_, other)| resolved(other) == resolved(path)) {
            return refuse("another output goes to the same file");
        } else if path.is_dir() || new_folder == Some(path) {
            return refuse("it is a folder");
        } else if !folder.is_dir() {
            return refuse(&format!("there is no folder {}", folder.display()));
        } else if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return refuse("it is read-only");
        } else if path.metadata().is_err_and(|cause| cause.kind() == std::io::ErrorKind::InvalidFilename) {
            return refuse("the name is too long");
        } else if let Err(cause) = draft_in(folder) {
            return refuse(&format!("no file can be made in {} ({})", folder.display(), cause.kind()));
        }
    }
    Ok(())
}

/// For a folder of files, in which only those that are there already can be in the way.
pub fn check_many(files: &[(PathBuf, Vec<u8>)], inputs: &[PathBuf]) -> Result<()> {
    files
        .par_iter()
        .filter(|(path, _)| path.exists())
        .try_for_each(|(path, _)| check(&[("-o", path.clone())], None, inputs))
}

/// Drafts every file before it replaces any, so that a full disk leaves the old ones as they were.
pub fn write_all(files: &[(PathBuf, Vec<u8>)], makes_folders: bool) -> Result<()> {
    let failed = |path: &Path, cause: std::io::Error| {
        error!("cannot write {}: {cause}. Free some space, or give another path.", path.display())
    };
    for folder in files.iter().filter(|_| makes_folders).map(|(path, _)| folder_of(path)).collect::<BTreeSet<_>>() {
        std::fs::create_dir_all(folder).map_err(|cause| failed(folder, cause))?;
    }
    let draft = |path: &Path, bytes: &[u8]| {
        if is_device(path) {
            return std::fs::write(path, bytes).map(|()| None);
        }
        let target = resolved(path);
        let mut draft = draft_in(folder_of(&target))?;
        // A file that was private stays so, from before the first byte is written.
        if let Ok(old) = path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(bytes)?;
        Ok(Some((draft.into_temp_path(), target)))
    };
    let drafts =
        files.par_iter().with_min_len(50).map(|(path, bytes)| draft(path, bytes).map_err(|cause| failed(path, cause)));
    let drafts: Vec<_> = drafts.collect::<Result<_>>()?;
    drafts
        .into_iter()
        .flatten()
        .try_for_each(|(draft, target)| draft.persist(&target).map_err(|cause| failed(&target, cause.error)))
}

/// Standard output. A reader that has stopped reading is no error.
pub fn print(text: &str, has_colour_codes: bool) -> Result<()> {
    let written = match has_colour_codes {
        true => anstream::stdout().lock().write_all(text.as_bytes()),
        false => std::io::stdout().lock().write_all(text.as_bytes()),
    };
    match written.and_then(|()| std::io::stdout().flush()) {
        Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
            bail!("cannot write to standard output: {cause}. Use -o FILE.")
        }
        _ => Ok(()),
    }
}
