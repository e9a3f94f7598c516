//! The scikit-learn call that builds the same model.

use crate::data::scale::Scale;
use crate::error::Setting;
use crate::lesson::Solved;
use crate::lesson::document::{Block, Section};
use crate::lesson::words::{Inline, say};
use crate::math::Kernel;
use crate::math::points::largest_magnitude;
use crate::stages::Goal;
use crate::study::params::{ClassWeight, Margin, SvmType};
use crate::study::prepared::Prepared;

fn arguments(solved: Solved) -> Vec<String> {
    let (rows, params) = (solved.fit.rows, &solved.fit.rows.params);
    let mut arguments = vec![format!("kernel=\"{}\"", params.kernel.name())];
    match rows.kernel {
        Kernel::Poly { coef, degree, .. } => arguments.extend([format!("degree={degree}"), format!("coef0={coef:?}")]),
        Kernel::Sigmoid { coef, .. } => arguments.push(format!("coef0={coef:?}")),
        Kernel::Linear | Kernel::Rbf { .. } | Kernel::Precomputed => {}
    }
    arguments.extend(rows.kernel.gamma().map(|gamma| format!("gamma={gamma:?}")));
    let answers = solved.fit.machines.iter().filter_map(|machine| machine.answer());
    let largest_alpha = answers.map(|answer| largest_magnitude(&answer.optimum.alpha)).fold(1.0, f64::max);
    let c = match params.margin {
        Margin::Soft { c } => c,
        Margin::Hard => 10f64.powi(largest_alpha.log10().ceil() as i32 + 3),
    };
    for (setting, name, value) in
        [(Setting::C, "C", c), (Setting::Nu, "nu", params.nu), (Setting::Epsilon, "epsilon", params.epsilon)]
    {
        arguments.extend(params.svm.has(setting).then(|| format!("{name}={value:?}")));
    }
    if params.class_weight != ClassWeight::Equal {
        let label = |class: usize| if rows.caps.len() == 2 { 2 * class as i32 - 1 } else { class as i32 };
        let weight = |(class, cap): (usize, &f64)| format!("{}:{:?}", label(class), (cap / c * 1e12).round() / 1e12);
        arguments.push(format!(
            "class_weight={{{}}}",
            rows.caps.iter().enumerate().map(weight).collect::<Vec<_>>().join(", ")
        ));
    }
    arguments.push(format!("tol={:?}", if solved.tolerance().is_some() { params.tol } else { 1e-8 }));
    arguments
}

/// The class to import, and the lines that make `scaler`.
fn scaler(rows: &Prepared) -> Option<(&'static str, String)> {
    let has_a_constant = || {
        let (low, high) = rows.x.ranges(&rows.split.train);
        low.iter().zip(high).any(|(low, high)| *low == high)
    };
    let (name, arguments) = match rows.params.scale {
        Scale::None => return None,
        Scale::Unit => ("Normalizer", ""),
        Scale::Standard => ("StandardScaler", ""),
        // MinMaxScaler would put a constant column at −1, and ours is at 0.
        Scale::Minmax if has_a_constant() => {
            let lines = [
                "low, high = X_train.min(axis=0), X_train.max(axis=0)",
                "centre, spread = (low + high) / 2, (high - low) / 2 + (high == low)",
                "scaler = FunctionTransformer(lambda X: (X - centre) / spread)",
            ];
            return Some(("FunctionTransformer", lines.join("\n")));
        }
        Scale::Minmax => ("MinMaxScaler", "(-1, 1)"),
    };
    Some((name, format!("scaler = {name}({arguments}).fit(X_train)")))
}

/// Python source that fits the model. Classes go by number, so it holds none of the user's text.
fn call(solved: Solved) -> String {
    let rows = solved.fit.rows;
    let (variable, class, labels) = match rows.params.svm {
        SvmType::CSvc => ("svc", "SVC", ", y_train"),
        SvmType::NuSvc => ("svc", "NuSVC", ", y_train"),
        SvmType::Svr => ("svr", "SVR", ", y_train"),
        SvmType::NuSvr => ("svr", "NuSVR", ", y_train"),
        SvmType::OneClass => ("svm", "OneClassSVM", ""),
    };
    let start = format!("{variable} = {class}(");
    let indent = " ".repeat(start.len());
    let options =
        textwrap::Options::new(72).subsequent_indent(&indent).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let model = textwrap::fill(&format!("{start}{})", arguments(solved).join(", ")), options);
    let import = format!("from sklearn.svm import {class}");
    match scaler(rows) {
        Some((name, lines)) => {
            format!(
                "from sklearn.preprocessing import {name}\n{import}\n{lines}\n{model}\n{variable}.fit(scaler.transform(X_train){labels})"
            )
        }
        None => format!(
            "{import}\n{model}\n{variable}.fit({}_train{labels})",
            if rows.data.is_kernel() { "K" } else { "X" }
        ),
    }
}

pub fn section(solved: Solved) -> Section {
    let mut section = Section::new(say!("scikit-title"));
    section.add(Block::Code("python", call(solved)));
    let mut prices =
        solved.fit.machines.iter().filter_map(|machine| machine.answer()).flat_map(|answer| &answer.optimum.prices);
    section.finding(Inline::sentences([
        Some(if solved.has_pairs() {
            say!("scikit-pairs", svm = solved.svm())
        } else {
            say!("scikit-names", svm = solved.svm())
        }),
        (solved.goal() == Goal::Classify).then(|| say!("scikit-rho")),
        (!solved.qp().is_capped()).then(|| say!("scikit-hard")),
        prices.any(|price| price.interval.is_some()).then(|| say!("scikit-room")),
    ]));
    section
}
