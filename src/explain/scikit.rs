//! The scikit-learn call that builds the same model.

use super::Solved;
use crate::document::{Block, Section, say};
use crate::kernel::Kernel;
use crate::params::{ClassWeight, Margin, Scale};
use crate::points::largest_magnitude;
use crate::trace::{Trace, class_caps};

/// Python source that fits `svc`. Classes go by number, so it holds none of the user's text.
fn call(trace: &Trace) -> String {
    let mut arguments = vec![format!("kernel=\"{}\"", trace.params.kernel.name())];
    match trace.kernel {
        Kernel::Poly { coef, degree, .. } => arguments.extend([format!("degree={degree}"), format!("coef0={coef:?}")]),
        Kernel::Sigmoid { coef, .. } => arguments.push(format!("coef0={coef:?}")),
        Kernel::Linear | Kernel::Rbf { .. } => {}
    }
    arguments.extend(trace.kernel.gamma().map(|gamma| format!("gamma={gamma:?}")));
    let largest_alpha = trace
        .machines
        .iter()
        .filter_map(|machine| machine.answer())
        .map(|answer| largest_magnitude(&answer.optimum.alpha))
        .fold(1.0, f64::max);
    let c = match trace.params.margin {
        Margin::Soft { c } => c,
        Margin::Hard => 10f64.powi(largest_alpha.log10().ceil() as i32 + 3),
    };
    arguments.push(format!("C={c:?}"));
    if trace.params.class_weight != ClassWeight::Equal {
        let caps = class_caps(trace.data, &trace.split.train, &trace.params).unwrap_or_default();
        let label = |class: usize| if caps.len() == 2 { 2 * class as i32 - 1 } else { class as i32 };
        let weights: Vec<String> = caps
            .iter()
            .enumerate()
            .map(|(class, cap)| format!("{}:{:?}", label(class), (cap / c * 1e12).round() / 1e12))
            .collect();
        arguments.push(format!("class_weight={{{}}}", weights.join(", ")));
    }
    arguments.push(format!(
        "tol={:?}",
        if trace.split.train.len() <= crate::limits::POLISHED_ROWS { 1e-8 } else { trace.params.tol }
    ));
    let svc = textwrap::fill(
        &format!("svc = SVC({})", arguments.join(", ")),
        textwrap::Options::new(72).subsequent_indent("          ").word_splitter(textwrap::WordSplitter::NoHyphenation),
    );
    let (scaler, scaler_arguments) = match trace.params.scale {
        Scale::None => return format!("from sklearn.svm import SVC\n{svc}\nsvc.fit(X_train, y_train)"),
        Scale::Unit => ("Normalizer", ""),
        Scale::Standard => ("StandardScaler", ""),
        Scale::Minmax => ("MinMaxScaler", "(-1, 1)"),
    };
    format!(
        "from sklearn.preprocessing import {scaler}\nfrom sklearn.svm import SVC\nscaler = {scaler}({scaler_arguments}).fit(X_train)\n{svc}\nsvc.fit(scaler.transform(X_train), y_train)"
    )
}

pub fn section(solved: Solved) -> Section {
    let mut section = Section::new("In scikit-learn");
    section.add(Block::Code("python", call(solved.trace)));
    let hard = if solved.bounds().is_hard() {
        " `SVC` has no hard margin, but a $C$ above every $α$ gives the same answer."
    } else {
        ""
    };
    let has_room = solved
        .trace
        .machines
        .iter()
        .filter_map(|machine| machine.answer())
        .any(|answer| answer.intercept.interval.is_some());
    let cautions = format!(
        "{hard}{}",
        if has_room {
            " Where no support vector is free, it may return another $b$ from the optimal interval."
        } else {
            ""
        }
    );
    if solved.trace.machines.len() == 1 {
        say!(
            section,
            Finding,
            "With `y_train` as $±1$, `dual_coef_` holds $αᵢyᵢ$ for the points in `support_`, and `intercept_` is $b$. LIBSVM stores `rho`, which is $−b$.{cautions}"
        );
    } else {
        say!(
            section,
            Finding,
            "Number the classes in `y_train` from 0, in the order above. With more than two, scikit-learn makes the earlier class of each pair positive, so `dual_coef_` holds $−αᵢyᵢ$ and `intercept_` holds $−b$. LIBSVM's `rho` is $b$ if the classes first appear in its file in that order.{cautions}"
        );
    }
    section
}
