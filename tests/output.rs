//! What is written, and where: the terminal, handouts, figures, and the files that must stay untouched.

mod common;

use common::{Desk, Run};
use std::process::Stdio;
use textwrap::core::display_width;

fn built_ins(desk: &Desk) -> Vec<String> {
    desk.succeeds("list").out.lines().map(|line| line.split(' ').next().unwrap().into()).collect()
}

#[test]
fn every_walkthrough_fits_80_columns_and_renders_in_every_format() {
    let desk = Desk::new();
    for name in built_ins(&desk) {
        for command in ["NAME --iterations --solver clarabel", "NAME --iterations --solver smo", "derive NAME"] {
            let run = desk.succeeds(&format!("{} --no-plot", command.replace("NAME", &name)));
            assert_eq!(
                run.out
                    .lines()
                    .find(|line| display_width(line) > 80 || line.contains(['\x1b', '$', '`']) || line.contains("NaN")),
                None,
                "{name}"
            );
        }
        for (file, mark) in
            [("a.html", "<math"), ("a.md", "](a-figures/boundary.png)"), ("b.tex", "\\shown{b-figures/boundary.pdf}")]
        {
            for command in ["", "derive"] {
                desk.succeeds(&format!("{command} {name} -o {file} --no-plot --dpi 30"));
                let text = desk.read(file);
                assert!(text.contains(mark) && !text.contains("untypeset") && text.len() < 1_000_000, "{name} {file}");
            }
        }
    }
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let desk = Desk::new();
    let all = || {
        desk.succeeds("iris -o a.html --plot a.png --animate a.gif --dpi 50");
        ["a.html", "a.png", "a.gif"].map(|name| std::fs::read(desk.path(name)).unwrap())
    };
    assert!(all() == all());
}

#[test]
fn figures_come_in_the_size_and_kind_asked_for() {
    let desk = Desk::new();
    desk.succeeds(
        "three-points --figures deep/er --figure-format svg --plot p.png --size 4x3 --dpi 150 --title 'My <title>'",
    );
    let png = png::Decoder::new(std::io::Cursor::new(std::fs::read(desk.path("p.png")).unwrap())).read_info().unwrap();
    assert_eq!(png.info().size(), (600, 450));
    assert_eq!(std::fs::read_dir(desk.path("deep/er")).unwrap().count(), 9);
    let svg = desk.read("deep/er/boundary.svg");
    assert!(svg.contains("My &lt;title&gt;") && svg.contains("1: α = 1/4"));
    desk.succeeds("iris --plot-features 'petal length,4' --plot p.svg");
    assert!(desk.read("p.svg").contains("petal width (scaled)"));
}

#[test]
fn names_stay_text_in_every_format() {
    let desk = Desk::new();
    desk.write("data.csv", "<script>x,$\\input{f}$,class\n1,2,<img src=x>\n3,1,[a](b)|`\x1b[2J\n4,4,<img src=x>\n");
    assert!(!desk.succeeds("data.csv --plot p.svg").out.contains('\x1b'));
    assert!(!desk.read("p.svg").contains("<img") && desk.read("p.svg").contains("&lt;img src=x&gt;"));
    for (file, banned, wanted) in [
        ("a.html", "<img", "&lt;script&gt;x"),
        ("a.md", "[a](b)", r"\[a\](b)\|\`"),
        ("a.tex", r"\input", r"\$\textbackslash{}input\{f\}\$"),
    ] {
        desk.succeeds(&format!("data.csv -o {file} --dpi 30"));
        assert!(!desk.read(file).contains(banned) && desk.read(file).contains(wanted), "{file}");
    }
}

#[test]
fn a_worksheet_gives_no_answer_away() {
    let desk = Desk::new();
    for file in ["a.txt", "a.md", "a.html", "a.tex"] {
        let has_answers = |options: &str| {
            desk.succeeds(&format!("seven-points -o {file} --dpi 30 {options}"));
            ["16/289", "{16}{289}", "0.05536332", "6.0104", "boundary.png", "the model&#39;s boundary"]
                .iter()
                .any(|answer| desk.read(file).contains(answer))
        };
        assert!(has_answers("") && !has_answers("--worksheet"), "{file}");
    }
    let steps = desk.succeeds("smo-by-hand --worksheet --iterations --stage 4").words();
    assert!(steps.contains("Take step 3") && !steps.contains("objective"), "{steps}");
}

#[test]
fn a_lecturer_can_take_it_in_parts() {
    let desk = Desk::new();
    let (stage, brief) = (desk.succeeds("iris --stage 3 --no-plot").out, desk.succeeds("iris --brief --no-plot").out);
    assert!(stage.contains("G: (134, 67)") && !stage.contains("K: (67, 67)"));
    let two = desk.succeeds("iris --stage 5,2 --no-plot").out;
    assert!(two.contains("(2) P") && two.contains("(5) Support") && !two.contains("(3) G"));
    assert!(brief.contains("G: (134, 67)") && !brief.contains("Why:"));
    assert!(!desk.succeeds("iris --full --no-plot").out.contains("..."));
    assert_eq!(desk.succeeds("iris --step").out, desk.succeeds("iris").out);
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let desk = Desk::new();
    let is_coloured = |variables: &[(&str, &str)]| {
        desk.command("xor").envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(
        is_coloured(&[("CLICOLOR_FORCE", "1")])
            && !is_coloured(&[])
            && !is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut child = desk.command("iris --full").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}

#[test]
fn a_bad_path_is_refused_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write("data.txt", "0,a\n1,b\n");
    std::fs::hard_link(desk.path("data.txt"), desk.path("same.png")).unwrap();
    desk.refuses("data.txt -o ./data.txt", &["input"]);
    desk.refuses("data.txt --plot same.png", &["input"]);
    desk.refuses("data.txt -o nowhere/a.html", &["no folder nowhere", "-o"]);
    desk.refuses("data.txt --figures data.txt", &["--figures"]);
    desk.refuses("data.txt -o a.pdf", &[".html"]);
    desk.refuses("data.txt --plot a.jpg", &[".png, .svg or .pdf"]);
    desk.refuses("data.txt -o a.png --format text --plot a.png", &["same file"]);
    assert_eq!(desk.read("data.txt"), "0,a\n1,b\n");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn handouts_never_share_their_figures() {
    let desk = Desk::new();
    let plot = |page: &str| {
        let target = page.split("](").find(|link| link.contains("boundary.png")).unwrap().split(')').next().unwrap();
        std::fs::read(desk.path(target)).unwrap()
    };
    let handouts = [("three-points", "week 1.md"), ("xor", "week.1.md"), ("moons", "week-1.md")];
    let mut pages = Vec::new();
    for (name, file) in handouts {
        desk.succeeds(&format!("{name} -o '{file}' --dpi 30"));
        pages.push(desk.read(file));
        pages.push(desk.succeeds(&format!("{name} --format markdown --dpi 30")).out);
    }
    for ((name, _), pages) in handouts.iter().zip(pages.chunks(2)) {
        desk.succeeds(&format!("{name} --plot own.png --dpi 30"));
        assert!(pages.iter().all(|page| plot(page) == std::fs::read(desk.path("own.png")).unwrap()), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn an_overwritten_file_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    desk.write("key.txt", "");
    std::fs::set_permissions(desk.path("key.txt"), std::fs::Permissions::from_mode(0o640)).unwrap();
    desk.succeeds("three-points -o key.txt");
    assert_eq!(std::fs::metadata(desk.path("key.txt")).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(desk.read("key.txt").contains("Intercept"));
}

#[test]
fn geometry_is_drawn_where_it_can_be() {
    let desk = Desk::new();
    let plot = |arguments: &str| (desk.run(&format!("{arguments} --plot p.svg")), desk.read("p.svg")).1;
    let drawn = plot("three-points --show w,margin,hulls");
    assert!(["w = (1/2, 1/2)", "2 / ‖w‖ = 2.83", "nearest points"].iter().all(|part| drawn.contains(part)));
    let overlapping = plot("soft-margin --show slack,hulls");
    assert!(overlapping.contains("slack") && !overlapping.contains("nearest points"));
    assert!(plot("check three-points --w 1,0 --b -2").contains("your solution"));
    assert!(!plot("check three-points --w 1/2,1/2").contains("your solution"));
    desk.refuses("xor --show w", &["--show", "linear"]);
    for (arguments, file, part) in [
        ("xor", "lift", "x[1] x[2]"),
        ("one-dimension", "lift", "x²"),
        ("circles", "lift", "w·φ(x)"),
        ("sweep soft-margin -C 0.1,10", "path", "α / C"),
    ] {
        desk.succeeds(&format!("{arguments} --figures . --figure-format svg"));
        assert!(desk.read(&format!("{file}.svg")).contains(part), "{arguments}");
    }
}

#[test]
fn notes_are_markdown_from_format_2() {
    let desk = Desk::new();
    let write = |format: u8, rest: &str| {
        desk.write("lesson.toml", format!("format = {format}\n[data]\ntext = \"0,a\\n1,b\"\n{rest}\n"));
    };
    let note = "[notes]\nintro = 'A **wide** margin needs a small $\\frac{1}{2}\\|w\\|^2$, <b>see</b>.'";
    write(2, note);
    for (file, wanted) in [
        ("a.txt", "A wide margin needs a small (1/2)‖w‖², <b>see</b>."),
        ("a.html", "<strong>wide</strong> margin needs a small <math><mfrac>"),
        ("a.md", r"A **wide** margin needs a small $`\frac{1}{2}\Vert w\Vert ^{2}`$, \<b\>"),
        ("a.tex", r"A \textbf{wide} margin needs a small \(\frac{1}{2}"),
    ] {
        desk.succeeds(&format!("lesson.toml -o {file} --dpi 30"));
        assert!(desk.read(file).contains(wanted), "{file}");
    }
    write(1, note);
    assert!(desk.succeeds("lesson.toml").words().contains(r"A **wide** margin needs a small $\frac{1}{2}\|w\|^2$"));
    write(2, "[notes]\nsupport = '$\\input{secret}$'");
    desk.refuses("lesson.toml", &["notes.support", "\\input"]);
    write(2, "[names]\nQ = 'H'");
    desk.refuses("lesson.toml", &["'Q'", "K, P, q"]);
    write(1, "[names]\nQ = 'H'");
    assert!(desk.succeeds("lesson.toml").words().contains("second name to Q"));
}

#[test]
fn the_completions_and_the_man_page_know_the_commands() {
    for command in ["completions bash", "completions zsh", "man"] {
        let out = Desk::new().succeeds(command).out;
        assert!(["sweep", "derive", "summary"].iter().all(|word| out.contains(word)), "{command}");
    }
}
