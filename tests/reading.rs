//! Files as people save them give the clean file's result, or a message that names the cause.

mod common;

use common::{Desk, numbers, seeded};
use proptest::prelude::*;
use serde_json::json;
use std::io::Write;
use svm_trace::{Dataset, KernelKind, Params};

const ROWS: [(f64, f64, &str); 5] =
    [(1.5, 2.25, "no"), (-0.5, 1.0, "no"), (4.0, 3.5, "yes"), (5.25, -1.0, "yes"), (0.0, 0.75, "no")];

fn lines(write: impl Fn(usize, f64, f64, &str) -> String) -> String {
    ROWS.iter().enumerate().map(|(k, &(a, b, class))| write(k + 1, a, b, class) + "\n").collect()
}

fn clean() -> String {
    lines(|_, a, b, class| format!("{a},{b},{class}"))
}

fn zipped(parts: &[(&str, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook whose one sheet holds these comma-separated rows, from cell C3.
fn workbook(table: &str) -> Vec<u8> {
    workbook_with(table, "", "")
}

/// The same, with more XML after the sheet's cells, and after its entry in the list of sheets.
fn workbook_with(table: &str, after_cells: &str, after_sheet: &str) -> Vec<u8> {
    let cell = |place: String, text: &str| match text.parse::<f64>() {
        _ if text.is_empty() => String::new(),
        Ok(_) => format!("<c r=\"{place}\"><v>{text}</v></c>"),
        Err(_) => format!("<c r=\"{place}\" t=\"inlineStr\"><is><t>{text}</t></is></c>"),
    };
    let row = |(number, line): (usize, &str)| {
        format!(
            "<row r=\"{number}\">{}</row>",
            ('C'..)
                .zip(line.split(','))
                .map(|(letter, text)| cell(format!("{letter}{number}"), text))
                .collect::<String>()
        )
    };
    let schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind: &str, target: &str| {
        format!("<Relationships><Relationship Id=\"r1\" Type=\"{schema}/{kind}\" Target=\"{target}\"/></Relationships>")
    };
    zipped(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            format!(
                "<workbook xmlns:r=\"{schema}\"><sheets><sheet name=\"Data\" sheetId=\"1\" r:id=\"r1\"/>{after_sheet}</sheets></workbook>"
            ),
        ),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "sheet1.xml")),
        (
            "xl/sheet1.xml",
            format!(
                "<worksheet><sheetData>{}</sheetData>{after_cells}</worksheet>",
                (3..).zip(table.lines()).map(row).collect::<String>()
            ),
        ),
    ])
}

#[test]
fn every_form_of_one_table_gives_the_same_numbers() {
    let (body, comma) = (clean(), |value: f64| value.to_string().replace('.', ","));
    let headed = format!("length,width,ripe\n{body}");
    let arff =
        "% fruit\n@RELATION r\n@attribute 'the length' real\n@attribute b NUMERIC\n@attribute c {no, yes}\n@data\n";
    let forms: Vec<(&str, Vec<u8>)> = vec![
        ("bare", body.clone().into()),
        ("BOM and CRLF", format!("\u{feff}{}", body.replace('\n', "\r\n")).into()),
        ("CR", headed.replace('\n', "\r").into()),
        (
            "UTF-16 and tabs",
            format!("\u{feff}{}", headed.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        (
            "decimal commas",
            encoding_rs::WINDOWS_1252
                .encode(&format!(
                    "Länge;Größe;reif\n{};;\n",
                    lines(|_, a, b, c| format!("{};{};{c}", comma(a), comma(b)))
                ))
                .0
                .into(),
        ),
        ("quoted decimal commas", lines(|_, a, b, c| format!("\"{}\",\"{}\",{c}", comma(a), comma(b))).into()),
        ("aligned", lines(|_, a, b, c| format!("{a:>8.2} {b:>8.2}\t{c}")).into()),
        ("title and footer", format!("Fruit, weighed\nsep=,\n\n{headed}\nSource: our garden\n").into()),
        (
            "empty rows and columns",
            format!(",length,,width,ripe,\n,,,,,\n{}", lines(|_, a, b, c| format!(",{a},,{b},{c},\n"))).into(),
        ),
        ("label first, by name", format!("Class,a,b\n{}", lines(|_, a, b, c| format!("{c},{a},{b}"))).into()),
        ("label first, bare", lines(|_, a, b, c| format!("{c},{a},{b}")).into()),
        (
            "spellings",
            lines(|k, a, b, c| format!("{a}, {b}, {} ", if k % 2 == 0 { c.to_uppercase() } else { c.into() })).into(),
        ),
        ("full stops and wide letters", body.replacen("yes", "ｙｅｓ.", 1).into()),
        ("a row of totals", format!("{headed}Total,6.5,\n").into()),
        ("plus and minus", body.replace("yes", "+").replace("no", "-").into()),
        ("Weka's quotes", body.replace("no", "'no, unripe'").into()),
        ("numbered points", format!("Point,a,b,c\n{}", lines(|k, a, b, c| format!("{k},{a},{b},{c}"))).into()),
        ("ids", format!("Id,a,b,c\n{}", lines(|k, a, b, c| format!("{k},{a},{b},{c}"))).into()),
        (
            "R's row names",
            format!("\"a\" \"b\" \"c\"\n{}", lines(|k, a, b, c| format!("\"{k}\" {a} {b} \"{c}\""))).into(),
        ),
        ("years as names", format!("2019,2020,class\n{body}").into()),
        (
            "NumPy's header",
            format!("# a b c\n{}", lines(|_, a, b, c| format!("{a:e} {b:e} {:e}", f64::from(u8::from(c == "yes")))))
                .into(),
        ),
        ("LIBSVM", lines(|_, a, b, c| format!("{} 2:{b} 1:{a} # note", if c == "yes" { "+1" } else { "-1" })).into()),
        ("LIBSVM from 0", lines(|_, a, b, c| format!("{c} 0:{a} 1:{b}")).into()),
        ("ARFF", format!("{arff}{body}").into()),
        (
            "sparse ARFF",
            format!(
                "{arff}{}",
                lines(|_, a, b, c| format!("{{0 {a}, 1 {b}{}}}", if c == "yes" { ", 2 yes" } else { "" }))
            )
            .into(),
        ),
        ("named points", format!("a,b,point,c\n{}", lines(|k, a, b, c| format!("{a},{b},P{k},{c}"))).into()),
        ("row names that restart", format!(",a,b,c\n{}", lines(|k, a, b, c| format!("{},{a},{b},{c}", k % 3))).into()),
        ("dates", format!("day,a,b,c\n{}", lines(|k, a, b, c| format!("2024-01-0{},{a},{b},{c}", 1 + k % 2))).into()),
        (
            "pandas' numbered header",
            format!("0,1,2\n{}", lines(|_, a, b, c| format!("{a:.2},{b:.2},{}", u8::from(c == "yes")))).into(),
        ),
        (
            "Orange's lines",
            format!(
                "c\ta\tb\tm\nd\tcontinuous\tc\tc\nclass\t\t\tmeta\n{}",
                lines(|k, a, b, c| format!("{c}\t{a}\t{b}\t{k}.5"))
            )
            .into(),
        ),
        ("Orange's prefixes", format!("cD#c,C#a,b\n{}", lines(|_, a, b, c| format!("{c},{a},{b}"))).into()),
        ("full-width", body.replace(',', "，").replace('5', "５").replace('.', "．").into()),
        ("正 and 负", body.replace("yes", "正例").replace("no", "负例").into()),
        (
            "a quoted newline",
            format!(
                "a,b,c,note\n{}",
                body.replacen("no\n", "no,\"one\n2,3,\"\"x\"\",y\"\n", 1).replace("o\n", "o,\n").replace("s\n", "s,\n")
            )
            .into(),
        ),
        ("a remark in the margin", headed.replacen("no\n", "no,,weighed twice\n", 1).into()),
        (
            "ARFF comments and weights",
            format!("{}{}", arff.replace("NUMERIC", "NUMERIC % in {0,1}"), body.replace('\n', ", {1} % row\n")).into(),
        ),
        ("xlsx with a remark", workbook(&headed.replacen("yes\n", "yes,,,mean,2.05\n", 1))),
        ("xlsx", workbook(&format!("Fruit\n\n{headed}"))),
    ];
    let p: Vec<Vec<f64>> = ROWS
        .iter()
        .map(|i| ROWS.iter().map(|j| (i.0 * j.0 + i.1 * j.1) * if i.2 == j.2 { 1.0 } else { -1.0 }).collect())
        .collect();
    for (name, bytes) in forms {
        let desk = Desk::new();
        desk.write("data", bytes);
        let machine = &desk.json("data --kernel linear --full")["machines"][0];
        assert_eq!(
            (&machine["matrices"]["P"], &machine["y"], &machine["rows"]),
            (&json!(p), &json!([-1, -1, 1, 1, -1]), &json!([1, 2, 3, 4, 5])),
            "{name}"
        );
    }
}

#[test]
fn reads_standard_input_and_chinese_names() {
    let desk = Desk::new();
    desk.write(
        "data",
        encoding_rs::GBK.encode("编号,色泽,密度,好瓜\n1,青绿,0.7,是\n2,乌黑,0.8,是\n3,浅白,0.2,否\n4,青绿,0.3,否\n").0,
    );
    let output =
        desk.command("- --format json").stdin(std::fs::File::open(desk.path("data")).unwrap()).output().unwrap();
    let data = &serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["data"];
    assert_eq!(data["features"], json!(["色泽=乌黑", "色泽=浅白", "色泽=青绿", "密度"]));
    assert_eq!(data["classes"], json!(["否", "是"]));
}

#[test]
fn merged_cells_count_for_each_row_and_hidden_sheets_for_nothing() {
    let merged = "<mergeCells><mergeCell ref=\"C4:C5\"/><mergeCell ref=\"C6:C7\"/></mergeCells>";
    let hidden = "<sheet name=\"Old\" sheetId=\"2\" state=\"hidden\" r:id=\"r1\"/>";
    let desk = Desk::new();
    desk.write("data", workbook_with("class,a\nx,1\n,2\ny,5\n,6\n", merged, hidden));
    assert_eq!(desk.json("data")["machines"][0]["y"], json!([-1, -1, 1, 1]));
}

#[test]
fn measurements_are_not_taken_for_ids_nor_values_for_gaps() {
    let arff = "@relation_r @attribute_g_{AA,Aa,NA} @attribute_c_{hid,hId} @data AA,hid Aa,hid NA,hId AA,hId"
        .replace(' ', "\n");
    let cases = [
        (
            "OD,ID,NO,class 1.5,0.7,12,a 2.5,1.6,40,b 1.2,0.3,31,a 2.2,1.1,7,b",
            json!(["OD", "ID", "NO"]),
            json!(["a", "b"]),
        ),
        ("g,class AA,well Aa,well aa,ill AA,Well", json!(["g=AA", "g=Aa", "g=aa"]), json!(["ill", "well"])),
        ("x,class 1,Na 2,Na 5,K 6,K 7,#REF!", json!(["x"]), json!(["K", "Na"])),
        ("x,class 1,NA 2,EU 5,AS 6,NA", json!(["x"]), json!(["AS", "EU", "NA"])),
        ("pitch,sick,spread 1.5,0,0.1 2.5,0,0.2 3.5,1,0.3 4.5,1,0.4", json!(["pitch", "spread"]), json!(["0", "1"])),
        (&arff, json!(["g=AA", "g=Aa", "g=NA"]), json!(["hId", "hid"])),
    ];
    for (points, features, classes) in cases {
        let desk = Desk::new();
        desk.write("data", points.replace(' ', "\n").replace('_', " "));
        let data = &desk.json("data")["data"];
        assert_eq!((&data["features"], &data["classes"]), (&features, &classes), "{points}");
    }
}

#[test]
fn gaps_are_filled_from_the_training_rows_or_their_cost_is_told() {
    let desk = Desk::with_points("a,colour,class 1,red,no ?,red,no 2,,no 9,blue,yes");
    desk.write("test.csv", "a,colour,class\n100,blue,yes\n?,blue,yes\n");
    // The points are (1, 0, 1), (4, 0, 1), (2, 0, 1) and (9, 1, 0): the mean is 4, and red is the commonest.
    let trace = desk.json("points.csv --missing fill --test test.csv --kernel linear --full");
    assert_eq!(trace["machines"][0]["matrices"]["K"][0], json!([2.0, 5.0, 3.0, 9.0]));
    assert_eq!(trace["test"]["predicted"], json!(["yes", "no"]));

    let desk = Desk::with_points("a,b,label 1,1,ash 2,1,ash 5,5,elm 6,5,elm 9,?,oak ?,?,oak");
    desk.refuses("points.csv", &["2 of the 6", "oak", "column 2 (b), 1 of them", "--missing fill", "--missing skip"]);
    assert_eq!(desk.json("points.csv --missing skip")["data"]["classes"], json!(["ash", "elm"]));
}

#[test]
fn a_test_file_takes_the_training_files_decimal_mark() {
    let desk = Desk::with_points("u;class 4.000,5;low 8.000,5;high");
    desk.write("test.csv", "u;class\n5.000;low\n7.000;high\n");
    assert_eq!(desk.json("points.csv --test test.csv --kernel linear")["test"]["accuracy"], 1.0);
}

#[test]
fn a_walkthrough_opens_where_its_bare_data_would_raise_a_question() {
    let rows: String =
        (1..=12).map(|k| format!("{k};{}.000;{}\n", if k < 8 { "?".into() } else { k.to_string() }, k % 2)).collect();
    let desk = Desk::new();
    desk.write(
        "lesson.toml",
        format!("[data]\ntext = \'\'\'\nflower;size;class\n{}\'\'\'", rows.replace("?.000", "?")),
    );
    let trace = desk.json("lesson.toml --kernel linear --full");
    assert_eq!(
        (&trace["data"]["features"], &trace["machines"][0]["matrices"]["K"][0][0]),
        (&json!(["size"]), &json!(64.0))
    );
}

#[test]
fn the_user_settles_an_ambiguous_header() {
    let desk = Desk::with_points("400,410,kind 1,2,a 2,2,a 5,6,b 6,6,b");
    assert_eq!(desk.json("points.csv --header yes")["data"]["features"], json!(["400", "410"]));
    assert_eq!(desk.json("points.csv --header no")["data"]["classes"], json!(["a", "b", "kind"]));
}

#[test]
fn a_class_named_like_a_total_keeps_its_rows() {
    let data = &Desk::with_points("class,a kind,1 kind,2 mean,5 mean,6 Total,14").json("points.csv")["data"];
    assert_eq!((&data["rows"], &data["classes"]), (&json!(4), &json!(["kind", "mean"])));
}

#[test]
fn rows_keep_their_numbers_when_others_are_skipped() {
    let data = &Desk::with_points("a,b,c 1,2,x NA,3,x 2,?,y 3,4, 5,5,y 6,,y 7,7,z")
        .json("points.csv --classes y,x --missing skip")["data"];
    assert_eq!(
        (&data["train_rows"], &data["skipped_rows"], &data["classes"]),
        (&json!([1, 5]), &json!([2, 3, 4, 6]), &json!(["y", "x"]))
    );
}

#[test]
fn a_test_file_goes_through_the_training_columns_and_scaling() {
    let desk = Desk::with_points("size,colour,class 0,red,a 10,red,b");
    // Scaled on its own, this file would be split at 6.
    desk.write("test.csv", "class;extra;Colour;SIZE\nA;9;red;4\nb;9;blue;5,5\nb;9;red;8,5\n");
    assert_eq!(
        desk.json("points.csv --test test.csv --scale standard --kernel linear")["test"]["predicted"],
        json!(["a", "b", "b"])
    );
    desk.write("test.csv", "size,colour,class\n1,red,c\n");
    desk.refuses("points.csv --test test.csv", &["test.csv", "row 1", "'c'"]);
    desk.write("test.csv", "size,class\n1,a\n");
    desk.refuses("points.csv --test test.csv", &["'colour'"]);
}

#[test]
fn the_split_is_stratified_and_follows_the_seed() {
    let desk = Desk::new();
    let test_rows =
        |seed: u32| numbers(&desk.json(&format!("three-classes --test-size 0.2 --seed {seed}"))["data"]["test_rows"]);
    assert_eq!(
        [0.0, 50.0, 100.0].map(|start| test_rows(1).iter().filter(|&&row| row > start && row <= start + 50.0).count()),
        [10; 3]
    );
    assert!(test_rows(1) == test_rows(1) && test_rows(1) != test_rows(2));
}

#[test]
fn bad_input_is_refused_with_its_cause_place_and_remedy() {
    let many = |row: fn(usize) -> String| (0..300).map(|k| row(k) + "\n").collect::<String>();
    let cases: Vec<(String, &[&str])> = vec![
        (
            format!("a,b,c\n{}", clean().replace("3.5", "3.5o")),
            &["row 3 (line 4), column 2 (b)", "'3.5o'", "--categorical 2"],
        ),
        (clean().replace("1.5,2.25", "(1.5),(2.25)"), &["row 1", "'(1.5)'"]),
        (clean().replace("1.5", "l.5"), &["row 1", "'l.5'"]),
        (clean().replace("4,3.5,yes", "\n\n4,yes"), &["line 5", "2 values"]),
        (clean().replace("4,3.5,yes", "4,3.5,\"yes"), &["line 3", "quotation mark"]),
        (clean().replace("5.25", "inf"), &["row 4", "'inf'"]),
        ("a\tb\n1,234\tx\n2,345\ty\n".into(), &["1234 or 1.234", "--decimal"]),
        ("a,b\n10%,x\n20%,y\n".into(), &["'10%'", "plain numbers"]),
        ("1,2,a\n3,4,a\n".into(), &["class", "--label"]),
        (format!("400,410,kind\n{}", clean()), &["line 1", "--header yes"]),
        ("pay;kind\n19.000;a\n143.000;b\n".into(), &["'19.000'", "19 or 19000", "--decimal"]),
        ("1,2 1:1\n0,3 1:2\n".into(), &["line 1", "several labels"]),
        ("1 0:1 1:2 2:1\n-1 0:2 1:1 2:5\n".into(), &["precomputed"]),
        ("@relation r\n@attribute a real\n@attribute c {x,y}\n@data\n1,x,{2}\n2,y\n".into(), &["line 5", "weight"]),
        (
            format!("hours,sleep,passed\n{}", many(|k| format!("{k},{},{}", k % 5, k / 150))),
            &["hours", "--drop 1", "--features 1-2"],
        ),
        (format!("0,1,2,3\n{}", many(|k| format!("{},{},{},{}", k % 7, k % 5, k % 3, k % 4))), &["line 1", "--header"]),
        ("a,b,c\n".into(), &["no data rows"]),
        (String::new(), &["no data"]),
        ("MATLAB 5.0\0\0\x01".into(), &["CSV"]),
        ("1 1:2\n-1 4000000000:1\n".into(), &["line 2", "4000000000", "limit"]),
        ("1 1:2 1:3\n-1 2:1\n".into(), &["line 1", "twice"]),
        ("@relation r\n@attribute a real\n@attribute c {x,y}\n@data\n1,x\n2,z\n".into(), &["line 6", "'z'"]),
        (many(|k| format!("{}.5,note {},{}", k % 7, k % 280, k % 2)), &["column 2", "--drop 2"]),
        (many(|k| format!("{}.5,{k}.25", k % 7)), &["too many different values", "--label"]),
        (many(|k| format!("{},{}.5,1.5,{}", 900_000 + k * 37 % 1_000, k % 7, k % 2)), &["may be an id", "--drop 1"]),
        (
            format!("kind,size,year\n{}", many(|k| format!("{},{k}.5,{}", ["p", "q"][k % 2], 2000 + k % 3))),
            &["--label", "kind", "year"],
        ),
    ];
    for (content, parts) in cases {
        let desk = Desk::new();
        desk.write("data", content);
        desk.refuses("data", parts);
    }
    let desk = Desk::with_points("a,b,c 1,2,x 3,4,y");
    desk.refuses("nowhere.csv", &["no such file", "svm-trace list"]);
    desk.refuses("points.csv --label d", &["'d'", "a, b, c"]);
    desk.refuses("points.csv --classes x,z", &["'z'", "x, y"]);
    for option in
        ["-C nan", "-C 0", "-C -1", "--gamma 0", "--degree 0", "--tol 0", "--test-size 1", "--coef inf", "--size 0x0"]
    {
        desk.refuses(&format!("points.csv {option}"), &[option.split(' ').next().unwrap()]);
    }
}

#[test]
fn a_workbook_that_claims_gigabytes_is_refused() {
    let mut bytes = workbook(&clean());
    let directory = bytes.windows(4).rposition(|four| four == b"PK\x01\x02").unwrap();
    bytes[directory + 24..][..4].copy_from_slice(&4_000_000_000u32.to_le_bytes());
    let desk = Desk::new();
    desk.write("data.xlsx", bytes);
    desk.refuses("data.xlsx", &["unpacks", "CSV"]);
}

#[test]
fn a_stored_walkthrough_of_format_1_opens_whole() {
    let desk = Desk::new();
    desk.write("lesson.toml", include_str!("stored/format-1.toml"));
    let words = desk.run("lesson.toml").words();
    let notes = ["intro", "kernel", "objective", "bounds", "solve", "support", "intercept", "prediction"]
        .map(|name| format!("Note on {name}."));
    assert!(
        notes.iter().all(|note| words.contains(note))
            && words.contains("H = P: (3, 3)")
            && words.contains("intercept: -2"),
        "{words}"
    );
    assert!(!desk.run("lesson.toml -C 0.1").words().contains("Note on support."));
    desk.write("lesson.toml", "format = 3\nnew-key = 1\n");
    desk.refuses("lesson.toml", &["format = 3", "newer"]);
    desk.write("lesson.toml", "[data]\npath = 'x.csv'\n[settings]\nkernal = 'rbf'\n");
    desk.refuses("lesson.toml", &["line 4", "kernal"]);
}

fn read(bytes: &[u8]) -> svm_trace::Result<Dataset> {
    let desk = Desk::new();
    desk.write("data", bytes);
    Dataset::read(desk.path("data"))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_table_reads_back_in_every_format(cells in prop::collection::vec((-9999..9999i32, -9999..9999i32), 4..12), format in 0..6usize) {
        let rows: Vec<[f64; 2]> = cells.iter().map(|&(a, b)| [f64::from(a) / 100.0, f64::from(b) / 8.0]).collect();
        let labels: Vec<&str> = (0..rows.len()).map(|k| ["no", "yes"][k % 2]).collect();
        let table: String = rows.iter().zip(&labels).map(|([a, b], class)| format!("{a},{b},{class}\n")).collect();
        let bytes: Vec<u8> = match format {
            0 => table.into(),
            1 => table.replace(',', ";").replace('.', ",").into(),
            2 => table.replace(',', "  ").into(),
            3 => rows.iter().zip(&labels).map(|([a, b], class)| format!("{class} 1:{a} 2:{b}\n")).collect::<String>().into(),
            4 => format!("@relation r\n@attribute a real\n@attribute b real\n@attribute c {{no,yes}}\n@data\n{table}").into(),
            _ => workbook(&table),
        };
        let outputs = |data: &Dataset| {
            let trace = svm_trace::trace(data, &Params { kernel: KernelKind::Linear, ..Params::default() }).unwrap();
            trace.machines[0].answer().unwrap().optimum.outputs.clone()
        };
        prop_assert_eq!(outputs(&read(&bytes).unwrap()), outputs(&Dataset::new(&rows, &labels).unwrap()));
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn damaged_text_gives_a_dataset_or_an_error(
        start in prop::sample::select(vec!["", "a,b,c\n", "@relation r\n@attribute a real\n@attribute c {x,y}\n@data\n", "1 1:2\n0 2:1\n", "@attribute "]),
        rest in "([0-9xy]{1,2}|[,,,;\t \n\n\n:\"'#{}?.é-]|NA|class){0,30}",
    ) {
        match read(format!("{start}{rest}").as_bytes()) {
            Ok(data) => prop_assert!(data.classes.len() >= 2 && !data.features.is_empty() && data.len() >= 2),
            Err(error) => prop_assert!(error.to_string().ends_with('.')),
        }
    }
}
