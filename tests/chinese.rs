//! `--lang zh`: the same lesson and the same numbers, in lines that fit.

mod common;

use common::Desk;
use std::collections::BTreeSet;
use textwrap::core::display_width;

fn names(desk: &Desk) -> Vec<String> {
    desk.succeeds("list").out.lines().map(|line| line.split(' ').next().unwrap().into()).collect()
}

/// Those with a decimal point or a fraction's bar. Small counts may be words in one language.
fn numbers(text: &str) -> BTreeSet<&str> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && !"./".contains(c)).map(|run| run.trim_matches(['.', '/']));
    runs.filter(|run| run.contains(['.', '/'])).collect()
}

/// Figures are laid out around their words, so their coordinates differ.
fn without_figures(text: &str) -> String {
    text.split("<svg").map(|part| part.rsplit("</svg>").next().unwrap()).collect()
}

#[test]
fn every_walkthrough_has_the_same_numbers_in_every_format() {
    let desk = Desk::new();
    for (name, format) in
        names(&desk).iter().flat_map(|name| ["text", "markdown", "latex", "html"].map(|format| (name, format)))
    {
        let [english, chinese] = ["en", "zh"].map(|lang| {
            without_figures(&desk.succeeds(&format!("{name} --no-plot --format {format} --lang {lang}")).out)
        });
        assert_eq!(numbers(&english), numbers(&chinese), "{name} as {format}");
        assert!(chinese.contains("支持向量") && !chinese.contains("Support vectors"), "{name} as {format}");
    }
    for name in names(&desk) {
        assert_eq!(desk.json(&format!("{name} --lang zh"))["machines"], desk.json(&name)["machines"]);
    }
}

#[test]
fn lines_fit_tables_align_and_no_line_starts_with_punctuation() {
    let desk = Desk::new();
    let traces = names(&desk)
        .into_iter()
        .flat_map(|name| [format!("{name} --iterations"), format!("derive {name}"), format!("{name} --worksheet")]);
    for command in traces.chain(
        ["sweep moons", "iris --summary --probability", "xor --kernel linear", "explain iris b"].map(String::from),
    ) {
        let out = desk.run(&format!("{command} --no-plot --lang zh")).out;
        let lines: Vec<&str> = out.lines().collect();
        assert!(lines.len() > 5 && !out.contains(" the "), "{command}: {out}");
        for (before, line) in lines.iter().zip(&lines[1..]) {
            assert!(display_width(line) <= 80, "{command}: {line}");
            assert!(
                !line.trim_start().starts_with(['，', '。', '、', '；', '：', '？', '）', '”']),
                "{command}: {line}"
            );
            assert!(!line.ends_with(['（', '“']), "{command}: {line}");
            assert!(!line.ends_with('│') || display_width(line) == display_width(before), "{command}: {line}");
        }
    }
}

#[test]
fn the_option_wins_over_the_walkthrough_and_that_over_the_environment() {
    let desk = Desk::new();
    let own = "[data]\ntext = \"0,a\\n1,a\\n3,b\"\n[notes]\nsupport = \"A note.\"\n[settings]\n";
    desk.write("plain.toml", own);
    desk.write("english.toml", format!("{own}lang = \"en\"\n"));
    desk.write("chinese.toml", format!("{own}lang = \"zh\"\n"));
    for (command, environment, is_chinese) in [
        ("plain.toml", "", false),
        ("plain.toml", "zh_CN.UTF-8", true),
        ("plain.toml --lang en", "zh", false),
        ("english.toml", "zh", false),
        ("english.toml --lang ZH", "en", true),
        ("chinese.toml", "", true),
    ] {
        let out =
            desk.command(&format!("{command} --no-plot")).env("SVM_TRACE_LANG", environment).output().unwrap().stdout;
        let out = String::from_utf8(out).unwrap();
        assert!(out.contains("核矩阵") == is_chinese && out.contains("A note."), "{command} with '{environment}'");
    }
    desk.refuses("iris --lang fr", &["en, zh"]);
}

#[test]
fn homework_is_set_and_marked_in_chinese() {
    let desk = Desk::new();
    desk.write("class.txt", "姓名\n李明\n");
    desk.succeeds("exercise --kind hard-margin --students class.txt -o hw --lang zh");
    assert!(
        desk.read("hw/sheets.html").contains("<html lang=\"zh\"") && desk.read("hw/keys.html").contains("参考答案")
    );
    desk.write("answers.csv", "姓名,求 b。(b) [2 分]\n李明,77\n");
    assert!(desk.succeeds("grade hw answers.csv --lang zh").out.contains("b 有误"));
}
