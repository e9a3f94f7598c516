//! The words for each setting that is one of a few, as the command line and walkthrough files take them.

use crate::data::Missing;
use crate::data::number::Decimal;
use crate::data::scale::Scale;
use crate::lesson::figures::Viewpoint;
use crate::lesson::figures::geometry::Overlay;
use crate::qp::Solver;
use crate::study::exercise::Kind;
use crate::study::metrics::Metric;
use crate::study::params::{InterceptRule, KernelKind, SvmType};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! choices {
    ($type:ident: $($variant:ident = $name:literal $(| $alias:literal)*, $help:literal;)*) => {
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$($type::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $($type::$variant => PossibleValue::new($name)$(.alias($alias))*.help($help)),*
                })
            }
        }
    };
}

choices! { SvmType:
    CSvc = "c-svc" | "svc", "Classes, with C as the price of slack";
    NuSvc = "nu-svc", "Classes, with a share ν of the rows in the margin";
    Svr = "svr" | "epsilon-svr", "Regression, with a tube of ±ε";
    NuSvr = "nu-svr", "Regression, with a share ν of the rows outside the tube";
    OneClass = "one-class", "A region that leaves out a share ν of the rows";
}
choices! { KernelKind:
    Linear = "linear", "x·z";
    Poly = "poly" | "polynomial", "(γ x·z + coef)^degree";
    Rbf = "rbf" | "gaussian", "exp(−γ‖x−z‖²)";
    Sigmoid = "sigmoid", "tanh(γ x·z + coef)";
    Precomputed = "precomputed", "DATA is the kernel matrix itself";
}
choices! { Scale:
    None = "none", "Leave the values as they are";
    Unit = "unit", "Each row to length 1";
    Standard = "standard", "Each column to mean 0 and deviation 1";
    Minmax = "minmax", "Each column to the range −1 to 1";
}
choices! { Solver:
    Auto = "auto", "Clarabel up to 200 rows, then the fastest";
    Clarabel = "clarabel", "An interior-point method: all multipliers move at once";
    Smo = "smo", "Sequential minimal optimisation: two multipliers at a time";
}
choices! { InterceptRule:
    Free = "free", "The mean over the free support vectors";
    First = "first", "The first support vector, free or not: a common mistake";
}
choices! { Overlay:
    W = "w", "The vector w, as an arrow";
    Margin = "margin" | "width", "The margin's width";
    Slack = "slack" | "slacks", "Each point's slack, as a segment";
    Hulls = "hulls" | "hull", "Each class's convex hull, and their nearest points";
}
choices! { Viewpoint:
    Pca = "pca", "The plane in which the rows vary most";
    Decision = "decision", "Along f itself, where every row is on its true side";
}
choices! { Kind:
    HardMargin = "hard-margin", "Six points that a line parts";
    SoftMargin = "soft-margin", "Six points, one of them with slack";
    Kernel = "kernel", "Six points that need a polynomial kernel";
    Smo = "smo", "Two steps of SMO on four points";
}
choices! { Metric:
    Accuracy = "accuracy", "The share of rows that are right";
    Balanced = "balanced", "The mean of each class's own accuracy";
    F1 = "f1", "F1 of the class +1, or the mean over more classes";
    Auc = "auc", "The area under the ROC curve, for two classes";
    Rmse = "rmse", "The root of the mean squared miss, in regression";
}
choices! { Missing:
    Skip = "skip", "Leave the row out";
    Fill = "fill", "Use the training rows' mean, or their commonest value";
}
choices! { Decimal:
    Point = "point", "1,234.5";
    Comma = "comma", "1.234,5";
}

pub fn name_of(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map_or(String::new(), |value| value.get_name().into())
}

fn parsed<T: ValueEnum, E: serde::de::Error>(text: &str) -> Result<T, E> {
    let names = || T::value_variants().iter().map(name_of).collect::<Vec<_>>().join(", ");
    T::from_str(text.trim(), true).map_err(|_| E::custom(format!("'{text}' is not one of: {}", names())))
}

/// For serde: a choice as its word, in any letter case.
pub mod word {
    use super::*;

    pub fn serialize<S: Serializer, T: ValueEnum>(choice: &Option<T>, output: S) -> Result<S::Ok, S::Error> {
        choice.as_ref().map(name_of).serialize(output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: ValueEnum>(input: D) -> Result<Option<T>, D::Error> {
        parsed(&String::deserialize(input)?).map(Some)
    }
}

/// The same for a list of choices.
pub mod words {
    use super::*;

    pub fn serialize<S: Serializer, T: ValueEnum>(choices: &[T], output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(choices.iter().map(name_of))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: ValueEnum>(input: D) -> Result<Vec<T>, D::Error> {
        crate::app::settings::list(input)?.iter().map(|text| parsed(text)).collect()
    }
}
