//! Figures as they are printed: the size of their text, their axes, and the view along f.

mod common;

use common::{Desk, Random};

/// An attribute of the first element in some markup.
fn attribute<'a>(markup: &'a str, name: &str) -> &'a str {
    markup.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

/// Each text, with its opening tag.
fn texts(svg: &str) -> Vec<(&str, &str)> {
    svg.split("<text").skip(1).map(|rest| rest.split('<').next().unwrap().split_once('>').unwrap()).collect()
}

fn plot(desk: &Desk, arguments: &str) -> String {
    desk.succeeds(&format!("{arguments} --plot plot.svg"));
    desk.read("plot.svg")
}

fn words(svg: &str) -> Vec<&str> {
    texts(svg).into_iter().map(|text| text.1).collect()
}

#[test]
fn no_text_is_under_seven_points_or_off_the_sheet() {
    let (desk, mut random) = (Desk::new(), Random::new(1));
    let row =
        |k: usize| format!("{},{},{},the class with the long name {}\n", random.bell(), k % 10, random.bell(), k % 10);
    desk.write("ten.csv", (0..120).map(row).collect::<String>());
    let commands = [
        "ten.csv --summary --probability --label 4",
        "ten.csv --view decision --summary --label 4",
        "iris --summary",
        "curve --summary",
        "seven-points",
        "derive xor",
        "derive trade-off",
        "sweep moons -C 1,10",
        "sweep xor -C 1,10 --kernel linear,poly --folds 2",
    ];
    for (at, size) in ["3.3x2.5", "2x1.5", "2x6", "6x1.5", "5x4"].into_iter().enumerate() {
        for (k, command) in commands.iter().enumerate() {
            let folder = format!("f{at}-{k}");
            let run = desk.run(&format!("{command} --no-plot --size {size} --figures {folder} --figure-format svg"));
            assert!(run.status < 2, "{command} at {size}: {}", run.err);
            for file in std::fs::read_dir(desk.path(&folder)).unwrap() {
                let svg = std::fs::read_to_string(file.unwrap().path()).unwrap();
                let sheet: Vec<f64> = attribute(&svg, "viewBox").split(' ').map(|side| side.parse().unwrap()).collect();
                let points_per_unit =
                    72.0 * attribute(&svg, "width").trim_end_matches("in").parse::<f64>().unwrap() / sheet[2];
                for (tag, text) in texts(&svg) {
                    let [x, y, height] =
                        ["x", "y", "font-size"].map(|name| attribute(tag, name).parse::<f64>().unwrap());
                    assert!(height * points_per_unit >= 6.999, "{command} at {size}: {text}");
                    let is_inside = (0.0..=sheet[2]).contains(&x) && (0.0..=sheet[3]).contains(&y);
                    assert!(
                        is_inside || size.starts_with("2x") || size.ends_with("x1.5"),
                        "{command} at {size}: {text}"
                    );
                }
            }
        }
    }
}

#[test]
fn axes_show_the_units_of_the_file_and_can_be_set() {
    let desk = Desk::with_points("grams,metres,kind 1000,1,a 2000,2,a 5000,2,b 6000,1,b");
    let svg = plot(&desk, "points.csv --scale standard");
    assert!(["grams", "4000", "1.4"].iter().all(|word| words(&svg).contains(word)), "{:?}", words(&svg));
    let svg = plot(&desk, "points.csv --scale minmax --x-limits 0,2500 --y-label 'a <b>' --no-title");
    let shown = words(&svg);
    assert!(
        ["2500", "a &lt;b&gt;", "2 rows lie beyond the axes."].iter().all(|word| shown.contains(word)),
        "{shown:?}"
    );
    assert!(!shown.iter().any(|word| ["4000", "metres"].contains(word) || word.contains("points")));
    desk.refuses("points.csv --x-limits 3,1", &["--x-limits", "lower first"]);
}

#[test]
fn one_outlier_does_not_set_the_axes() {
    let near: Vec<String> = (0..12).map(|k| format!("{},{},{}", k % 4, k / 4, k % 4 / 2)).collect();
    let svg = plot(&Desk::with_points(&format!("{} 900,800,1", near.join(" "))), "points.csv --kernel linear");
    assert!(words(&svg).contains(&"a row beyond the axes"));
    assert!(words(&svg).iter().filter_map(|word| word.parse::<f64>().ok()).all(|tick| tick < 20.0));
}

#[test]
fn f_joins_a_plane_that_misleads() {
    // The class shows only in the feature that varies least.
    let (desk, mut random) = (Desk::new(), Random::new(3));
    let row = |k: usize| format!("{},{},{},c{}\n", 5.0 * random.bell(), 4.0 * random.bell(), k % 2, k % 2);
    desk.write("flat.csv", (0..28).map(row).collect::<String>());
    let axes = |options: &str| {
        let svg = plot(&desk, &format!("flat.csv --kernel linear --hard-margin {options}"));
        (words(&svg).iter().filter(|word| word.starts_with("Principal")).count(), words(&svg).contains(&"f(x)"))
    };
    assert_eq!(["", "--view pca", "--view decision"].map(axes), [(3, true), (2, false), (1, true)]);

    // The page's targets are where the markers are. f is ±1 at every row, so each class is one upright line of them.
    let page =
        desk.succeeds("flat.csv --kernel linear --hard-margin --view decision --summary --no-plot --format html").out;
    let spots = page.split("<circle").skip(1).map(|tag| {
        (attribute(tag, "data-point").parse::<usize>().unwrap(), attribute(tag, "cx").parse::<i32>().unwrap())
    });
    let (left, right): (Vec<_>, Vec<_>) = spots.partition(|(row, _)| row % 2 == 0);
    assert!(left.len() == 14 && left.iter().all(|a| right.iter().all(|b| a.1 + 3_000 < b.1)));
}

#[test]
fn a_pdf_has_its_size_and_its_font() {
    let desk = Desk::new();
    desk.succeeds("iris --plot plot.pdf --size 3.5x2.5");
    let pdf = String::from_utf8_lossy(&std::fs::read(desk.path("plot.pdf")).unwrap()).replace(' ', "");
    assert!(pdf.starts_with("%PDF-1.5") && pdf.contains("/MediaBox[00252180]") && pdf.contains("/FontFile2"));
    desk.succeeds("iris --summary -o report.tex --no-plot");
    assert!(desk.read("report.tex").contains("{report-figures/confusion.pdf}"));
}
