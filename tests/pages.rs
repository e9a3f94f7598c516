//! The README, the docs and the course show real output and real pictures.
//!
//! In a page, a `console` block is a command and its output, where a line `...` skips any number of lines.
//! Each `svm-trace` line of an `sh` block must run. An image whose title is a command must be that command's plot,
//! or the figure named after a `#`. `BLESS=1 cargo test --test pages` rewrites images, and blocks without a `...`.

mod common;

use common::Desk;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files =
        ["", "docs", "walkthroughs"].into_iter().flat_map(|folder| std::fs::read_dir(root.join(folder)).unwrap());
    files.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md")).collect()
}

fn is_blessing() -> bool {
    std::env::var_os("BLESS").is_some()
}

/// Rounding noise such as 4.4e-16 differs between processors.
fn steady(line: &str) -> Vec<&str> {
    let is_noise = |word: &str| {
        word.split_once("e-").is_some_and(|(_, power)| {
            power.trim_end_matches(|c: char| !c.is_ascii_digit()).parse().is_ok_and(|power: u32| power >= 7)
        })
    };
    line.split_whitespace().map(|word| if is_noise(word) { "noise" } else { word }).collect()
}

fn is_shown_in(shown: &[&str], real: &[&str]) -> bool {
    match shown {
        [] => real.is_empty(),
        ["...", rest @ ..] => (0..=real.len()).any(|skip| is_shown_in(rest, &real[skip..])),
        [line, rest @ ..] => {
            real.first().is_some_and(|first| steady(first) == steady(line)) && is_shown_in(rest, &real[1..])
        }
    }
}

#[test]
fn commands_run_and_their_output_is_real() {
    for page in pages() {
        let mut parts: Vec<String> = std::fs::read_to_string(&page).unwrap().split("```").map(String::from).collect();
        let desk = Desk::with_course_files();
        for block in parts.iter_mut().skip(1).step_by(2) {
            if let Some(toml) = block.strip_prefix("toml\n") {
                desk.write("lesson.toml", toml);
            } else if let Some((command, shown)) =
                block.strip_prefix("console\n$ ").and_then(|rest| rest.split_once('\n'))
            {
                let (run, shown) = (desk.run(command), shown.lines().collect::<Vec<_>>());
                let real = run.out + &run.err;
                if is_blessing() && !shown.contains(&"...") {
                    *block = format!("console\n$ {command}\n{real}");
                } else {
                    assert!(
                        is_shown_in(&shown, &real.lines().collect::<Vec<_>>()),
                        "{}: {command} now prints\n{real}",
                        page.display()
                    );
                }
            } else if block.starts_with("sh\n") {
                // Commands on a reader's own files cannot be run here.
                for command in
                    block.lines().map(str::trim).filter(|line| line.starts_with("svm-trace ") && !line.contains("mine"))
                {
                    let run = desk.run(command);
                    assert!(run.status < 2, "{}: {command}: {}", page.display(), run.err);
                }
            }
        }
        if is_blessing() {
            std::fs::write(&page, parts.join("```")).unwrap();
        }
    }
}

fn pixels(path: &Path) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn pictures_are_current_and_links_lead_somewhere() {
    for page in pages() {
        for link in
            std::fs::read_to_string(&page).unwrap().split("](").skip(1).map(|rest| rest.split(')').next().unwrap())
        {
            let (target, title) = link.split_once(' ').unwrap_or((link, ""));
            let stored = page.with_file_name(target.split('#').next().unwrap());
            if !title.is_empty() {
                let (desk, title) = (Desk::with_course_files(), title.trim_matches('"'));
                let (command, figure) =
                    title.split_once(" #").map_or((title, "plot"), |(command, figure)| (command, figure.trim()));
                desk.run(&format!(
                    "{command} --dpi 110 {}",
                    if figure == "plot" { "--plot plot.png" } else { "--figures ." }
                ));
                let fresh = desk.path(&format!("{figure}.png"));
                if is_blessing() {
                    std::fs::copy(&fresh, &stored).unwrap();
                }
                let (old, new) = (pixels(&stored), pixels(&fresh));
                let changed = old.iter().zip(&new).filter(|(old, new)| old.abs_diff(**new) > 60).count();
                assert!(old.len() == new.len() && changed < 30, "{} is stale", stored.display());
            }
            assert!(is_blessing() || target.starts_with("http") || stored.exists(), "{}: {target}", page.display());
        }
    }
}

#[test]
fn every_built_in_has_a_page_in_the_course() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("walkthroughs");
    let course = std::fs::read_to_string(folder.join("README.md")).unwrap();
    let list = Desk::new().run("list").out;
    let places: Vec<Option<usize>> =
        list.lines().map(|line| course.find(&format!("({}.md)", line.split(' ').next().unwrap()))).collect();
    assert!(places[0].is_some() && places.is_sorted());
}
