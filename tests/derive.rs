//! `derive`: every equation that it prints with a problem's numbers is worked out again here, in exact fractions.

mod common;

use common::algebra::{Names, evaluate, indexed, number};
use common::{Desk, Random};
use num_rational::BigRational as Fraction;
use num_traits::{Signed, ToPrimitive, Zero};
use rayon::prelude::*;
use serde_json::Value;

struct Problem {
    x: Vec<Vec<Fraction>>,
    y: Vec<Fraction>,
    /// `None` for a hard margin.
    c: Option<Fraction>,
    /// The kernel is (x·z + 1)², not x·z.
    is_square: bool,
}

fn dot(a: &[Fraction], b: &[Fraction]) -> Fraction {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn any(random: &mut Random, count: usize) -> Vec<Fraction> {
    (0..count).map(|_| number(&format!("{}/97", random.below(900) as i32 - 400))).collect()
}

fn named(name: &str, values: &[Fraction]) -> Names {
    let each = values.iter().enumerate().map(|(place, value)| (indexed(name, place), vec![value.clone()]));
    each.chain([(name.into(), values.to_vec())]).collect()
}

impl Problem {
    /// Σ α y K(xᵢ, x).
    fn output(&self, alpha: &[Fraction], x: &[Fraction]) -> Fraction {
        let k = |own: &[Fraction]| if self.is_square { (dot(own, x) + number("1")).pow(2) } else { dot(own, x) };
        (0..alpha.len()).map(|i| &alpha[i] * &self.y[i] * k(&self.x[i])).sum()
    }

    fn square(&self, alpha: &[Fraction]) -> Fraction {
        (0..alpha.len()).map(|i| &alpha[i] * &self.y[i] * self.output(alpha, &self.x[i])).sum()
    }

    fn dual(&self, alpha: &[Fraction]) -> Fraction {
        alpha.iter().sum::<Fraction>() - self.square(alpha) / number("2")
    }

    /// Every name at the printed optimum, once its cost is seen to equal its dual value.
    fn optimum(&self, exact: &Value, random: &mut Random) -> Names {
        let alpha: Vec<Fraction> =
            exact["alpha"].as_array().unwrap().iter().map(|each| number(each.as_str().unwrap())).collect();
        let (b, x) = (number(exact["intercept"].as_str().unwrap()), any(random, self.x[0].len()));
        let shortfall = |i: usize| number("1") - &self.y[i] * (self.output(&alpha, &self.x[i]) + &b);
        let slack: Fraction = (0..alpha.len()).map(shortfall).filter(Signed::is_positive).sum();
        let cost = self.square(&alpha) / number("2") + self.c.clone().unwrap_or(number("1000000")) * slack;
        assert!(self.allows(&alpha) && cost == self.dual(&alpha));

        let w = (0..x.len()).map(|k| (0..alpha.len()).map(|i| &alpha[i] * &self.y[i] * &self.x[i][k]).sum()).collect();
        let numbers = [
            ("f(x)", self.output(&alpha, &x) + &b),
            ("b", b),
            ("‖w‖²", self.square(&alpha)),
            ("½ ‖w‖² + C Σᵢ ξᵢ", cost),
            ("W(α)", self.dual(&alpha)),
            ("x", x[0].clone()),
        ];
        let features = x.iter().enumerate().map(|(k, value)| (format!("x[{}]", k + 1), vec![value.clone()]));
        let mut names = named("α", &alpha);
        names.extend(numbers.map(|(name, value)| (name.into(), vec![value])).into_iter().chain(features));
        names.insert("w".into(), w);
        names
    }

    fn allows(&self, alpha: &[Fraction]) -> bool {
        let is_inside = |alpha: &Fraction| !alpha.is_negative() && self.c.as_ref().is_none_or(|c| alpha <= c);
        dot(alpha, &self.y).is_zero() && alpha.iter().all(is_inside)
    }

    fn check_constraints(&self, lines: &[&str], random: &mut Random) {
        let (w, b, slack) = (any(random, self.x[0].len()), any(random, 1), any(random, self.y.len()));
        let names: Names = [named("w", &w), named("b", &b), named("ξ", &slack)].into_iter().flatten().collect();
        assert_eq!(lines.len(), self.y.len());
        for (i, line) in lines.iter().enumerate() {
            let (left, right) = line.split_once(" ≥ ").unwrap();
            assert_eq!(evaluate(left, &names), [&self.y[i] * (dot(&w, &self.x[i]) + &b[0])], "{line}");
            let allowance = self.c.as_ref().map_or(Fraction::zero(), |_| slack[i].clone());
            assert_eq!(evaluate(right, &names), [number("1") - allowance], "{line}");
        }
    }

    fn check_dual(&self, lines: &[&str], random: &mut Random) {
        let alpha = any(random, self.y.len());
        let names = named("α", &alpha);
        assert_eq!(evaluate(lines[0].strip_prefix("W(α) = ").unwrap(), &names), [self.dual(&alpha)]);
        let balance = lines[1].strip_prefix("subject to   ").unwrap().strip_suffix(" = 0").unwrap();
        assert_eq!(evaluate(balance, &names), [dot(&alpha, &self.y)]);
    }

    /// `held` reads "α₁ = 0, α₃ = 1/2". The lines are the substitution, W, its derivatives, and any flat spot.
    fn check_case(&self, held: &str, lines: &[&str], random: &mut Random) {
        let place = |name: &str| (0..self.y.len()).find(|&i| name.ends_with(&indexed("α", i))).unwrap();
        let sides: Vec<(&str, &str)> = lines.iter().map(|line| line.split_once(" = ").unwrap()).collect();
        let completed = |mut alpha: Vec<Fraction>| {
            for (name, value) in held.split(", ").filter_map(|each| each.split_once(" = ")) {
                alpha[place(name)] = number(value);
            }
            alpha[place(sides[0].0)] = evaluate(sides[0].1, &named("α", &alpha)).remove(0);
            assert!(dot(&alpha, &self.y).is_zero(), "{lines:?}");
            alpha
        };
        let alpha = completed(any(random, self.y.len()));
        assert_eq!((sides[1].0, evaluate(sides[1].1, &named("α", &alpha))), ("W", vec![self.dual(&alpha)]));
        let flat_spot = sides.iter().find(|side| side.0 == "α").map(|side| evaluate(side.1, &Names::new()));
        assert!(flat_spot.iter().all(|spot| completed(spot.clone()) == *spot));
        let slopes: Vec<_> = sides.iter().filter(|side| side.0.starts_with("∂W/∂")).collect();
        assert_eq!(slopes.len() + held.matches('=').count() + 1, self.y.len());
        for (name, slope) in slopes {
            // For a quadratic, a central difference is the derivative exactly.
            let moved = |by: &str| {
                let mut moved = alpha.clone();
                moved[place(name)] += number(by);
                self.dual(&completed(moved))
            };
            assert_eq!(evaluate(slope, &named("α", &alpha)), [moved("1/2") - moved("-1/2")], "{name}");
            assert!(flat_spot.iter().all(|spot| evaluate(slope, &named("α", spot))[0].is_zero()));
        }
    }

    /// Returns whether it went case by case.
    fn check_by_hand(&self, step: &Value, optimum: &Names, random: &mut Random) -> bool {
        let (mut held, mut pending, mut has_cases) = ("", Vec::new(), false);
        for line in step["lines"].as_array().unwrap() {
            let text = line["text"].as_str().unwrap_or("");
            pending.extend(line["equation"].as_str().filter(|line| is_particular(line)));
            if line["equation"].is_null() && pending.get(1).is_some_and(|line| line.starts_with("W = ")) {
                self.check_case(held, &pending, random);
                let spot = pending.last().unwrap().strip_prefix("α = ").map(|spot| evaluate(spot, &Names::new()));
                assert_eq!(
                    text.contains("it is allowed"),
                    spot.as_ref().is_some_and(|spot| self.allows(spot)),
                    "{text}"
                );
                assert!(
                    spot.iter().all(|spot| !self.allows(spot)
                        || text.contains(&format!("W = {}", self.dual(spot)).replace('-', "−")))
                );
                (pending, has_cases) = (Vec::new(), true);
            }
            held = text.strip_prefix("The case ").map_or(held, |rest| rest.trim_end_matches(':'));
            for row in line["rows"].as_array().into_iter().flatten().filter(|row| row[1] != "") {
                let spot = evaluate(row[1].as_str().unwrap(), &Names::new());
                let mut names = named("α", &spot);
                names.insert("W".into(), vec![self.dual(&spot)]);
                assert_eq!(self.allows(&spot), row[2].as_str().unwrap().starts_with('W'));
                for claim in [&row[0], &row[2]].into_iter().flat_map(|cell| cell.as_str().unwrap().split(", ")) {
                    check(claim, &names);
                }
            }
        }
        for claim in pending.iter().flat_map(|line| line.split(",   ")) {
            check(claim, optimum);
        }
        has_cases
    }
}

/// Whether a line has this problem's numbers in it. Roots and elided sums are beyond fractions.
fn is_particular(line: &str) -> bool {
    let last = line.rsplit(" = ").next().unwrap();
    let general = ["ᵢ", "ⱼ", "[i", "‖w‖", "Aα", "x·z", "√", "…"];
    !general
        .iter()
        .any(|mark| last.contains(mark) || (line.contains(mark) && last.len() == 1 && !line.starts_with(['½', '‖'])))
}

/// A chain of equalities, or one inequality.
fn check(claim: &str, names: &Names) {
    if let Some((low, high)) = claim.split_once(" < ").or(claim.split_once(" > ").map(|(high, low)| (low, high))) {
        return assert!(evaluate(low, names) < evaluate(high, names), "{claim}");
    }
    let values: Vec<Vec<Fraction>> =
        claim.split(" = ").filter(|part| !part.contains('…')).map(|part| evaluate(part, names)).collect();
    assert!(values.len() > 1 && values.windows(2).all(|pair| pair[0] == pair[1]), "{claim}: {values:?}");
}

fn equations(step: &Value) -> impl Iterator<Item = &str> {
    step["lines"].as_array().unwrap().iter().filter_map(|line| line["equation"].as_str())
}

/// Returns `None` without an answer, and otherwise whether it went case by case.
fn check_derivation(seed: u64) -> Option<bool> {
    let mut random = Random::new(seed);
    let (count, features, is_square) =
        (random.pick(&[2, 3, 3, 4, 4, 4, 5, 7]), 1 + random.below(3), random.below(5) == 0);
    // A fraction of over 20 characters is printed as a decimal, so the squares get smaller numbers.
    let cell = |random: &mut Random| match is_square {
        true => format!("{}", random.below(4) as i32 - 1),
        false => format!("{}", (random.below(13) as f64 - 4.0) / 2.0),
    };
    let rows: Vec<Vec<String>> = (0..count).map(|_| (0..features).map(|_| cell(&mut random)).collect()).collect();
    let y: Vec<&str> = (0..count).map(|i| if i == 0 || (i > 1 && random.below(2) == 0) { "1" } else { "-1" }).collect();
    let c = random.pick(&[None, None, Some("1"), Some("1/3"), Some("10")]);
    let points: Vec<String> = rows.iter().zip(&y).map(|(row, y)| format!("{},{y}", row.join(","))).collect();
    let margin = c.map_or("--hard-margin".into(), |c| format!("-C {c}"));
    let kernel = if is_square { "poly --degree 2" } else { "linear" };
    let trace =
        Desk::with_points(&points.join(" ")).json(&format!("derive points.csv --header no --kernel {kernel} {margin}"));
    println!("seed {seed}: {points:?} {kernel} {margin}");

    let x = rows.iter().map(|row| row.iter().map(|cell| number(cell)).collect()).collect();
    let problem = Problem { x, y: y.into_iter().map(number).collect(), c: c.map(number), is_square };
    let (steps, exact) = (&trace["derive"], &trace["machines"][0]["exact"]);
    let particular = |step: usize| equations(&steps[step]).filter(|line| is_particular(line)).collect::<Vec<_>>();
    if !is_square {
        problem.check_constraints(&equations(&steps[1]).skip(2).collect::<Vec<_>>(), &mut random);
    }
    problem.check_dual(&particular(2), &mut random);
    if exact.is_null() {
        return None;
    }
    let optimum = problem.optimum(exact, &mut random);
    let is_checkable = |line: &&str| !(is_square && line.starts_with(['w', 'φ']));
    for line in [particular(0), particular(4)].concat().into_iter().filter(is_checkable) {
        check(line, &optimum);
    }
    for width in equations(&steps[0]).filter_map(|line| line.split_once(" ≈ ")) {
        let ratio = width.1.parse::<f64>().unwrap() * optimum["‖w‖²"][0].to_f64().unwrap().sqrt() / 2.0;
        assert!((ratio - 1.0).abs() < 1e-4, "{width:?}");
    }
    Some(problem.check_by_hand(&steps[3], &optimum, &mut random))
}

#[test]
fn every_equation_holds_in_exact_arithmetic() {
    let count = std::env::var("PROBLEMS").map_or(300, |count| count.parse().unwrap());
    let ways: Vec<bool> = (0..count).into_par_iter().filter_map(check_derivation).collect();
    let by_cases = ways.iter().filter(|&&by_cases| by_cases).count();
    assert!(
        by_cases * 3 > count as usize && (ways.len() - by_cases) * 8 > count as usize,
        "{by_cases} of {}",
        ways.len()
    );
}

#[test]
fn three_points_go_as_in_the_textbook() {
    let words = Desk::new().succeeds("derive three-points").words();
    let by_hand = [
        "3 w₁ + 3 w₂ + b ≥ 1",
        "W = 2 α₁ + 2 α₂ − 4 α₁² − 6.5 α₂² − 10 α₁α₂",
        "not allowed: α₂ = −1 < 0",
        "α = (0, 2/13, 2/13)",
        "only W = 2/13",
        "α = (1/4, 0, 1/4)",
    ];
    let places: Vec<Option<usize>> = by_hand.iter().map(|part| words.find(part)).collect();
    assert!(places[0].is_some() && places.is_sorted(), "{places:?}");
}

#[test]
fn the_two_objectives_meet_for_every_machine() {
    // By hand, from the answers in machines.rs: each cost is ½w² and what the primal problem adds to it.
    for (points, options, cost) in [
        ("0,0 2,3", "--type svr --epsilon 0.5 -C 10", "1/2"),
        ("0,0 2,3", "--type nu-svr --nu 0.25", "5/8"),
        ("0,a 1,a 3,b 5,b", "--type nu-svc --nu 0.25", "−1/2"),
        ("1 2 4", "--type one-class --nu 0.5", "−2"),
        ("0,a 1,b", "--class-weight a=0.5,b=3", "7/8"),
    ] {
        let trace = Desk::with_points(points).json(&format!("derive points.csv --kernel linear {options}"));
        let lines: Vec<&str> = equations(trace["derive"].as_array().unwrap().last().unwrap()).collect();
        for line in &lines[lines.len() - 2..] {
            check(&format!("{} = {cost}", line.split_once(" = ").unwrap().1), &Names::new());
        }
    }
}

#[test]
fn large_data_gets_the_formulas_and_a_few_rows() {
    let (rows, labels) = Random::new(1).clouds(3_000, 12);
    let desk = Desk::new();
    desk.write("big.csv", common::csv(&rows, &labels));
    let out = desk.succeeds("derive big.csv").out;
    assert!(out.contains("Step 5") && out.contains("w·φ(x₂₀₁₀)") && out.lines().count() < 400, "{out}");
}

#[test]
fn a_problem_with_no_answer_is_still_set_up() {
    let run = Desk::new().run("derive xor --kernel linear");
    assert!(
        run.status == 1 && run.out.contains("Step 3") && !run.out.contains("Step 4") && run.out.contains("convex hull")
    );
}

#[test]
fn a_worksheet_asks_for_the_derivation_and_gives_no_answer() {
    let out = Desk::new().succeeds("derive three-points --worksheet").out;
    assert!(out.contains("State the primal problem") && out.contains("dual objective W(α)"));
    assert!(["1/4", "2/13", "3/2", "2.8284", "3 w₁"].iter().all(|answer| !out.contains(answer)), "{out}");
}

#[test]
fn a_step_that_the_derivation_lacks_is_refused() {
    Desk::new().refuses("derive regression --stage 4", &["has 3 steps"]);
}
