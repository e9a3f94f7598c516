//! The command line, as clap reads it.

use crate::app::commands::flag;
use crate::app::homework::roster::MOST_STUDENTS;
use crate::app::input;
use crate::app::settings::{Settings, language_help};
use crate::data::number::Decimal;
use crate::error::Result;
use crate::lesson::figures::Viewpoint;
use crate::lesson::figures::geometry::Overlay;
use crate::lesson::words::{Language, Words};
use crate::study::exercise::Kind;
use crate::study::metrics::Metric;
use crate::study::question::Question;
use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;

const SOLVER: &str = "Solver";
const OUTPUT: &str = "Output";
const FIGURES: &str = "Figures";

const EXAMPLES: &str = "\
Examples:
  svm-trace iris --kernel poly          the six stages, and a plot
  svm-trace derive three-points         why it works, from the first line
  svm-trace live                        drag a point, and watch the stages
  svm-trace list                        a short course, in reading order
  svm-trace mine.csv --scale standard   your own data
  svm-trace iris -o iris.html           a handout with every figure
  svm-trace explain iris 'K[1,2]'       one number, worked out
  svm-trace check three-points --alpha 1/4,0,1/4
  svm-trace sweep moons -C 0.1,1,100 --gamma 0.1,1,30

Exit status: 0 for a certified answer, 1 for none or a wrong solution,
2 for bad usage or input.";

/// Shows a support vector machine being solved, step by step
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A built-in walkthrough, a walkthrough .toml, a data file, or - for standard input
    #[arg(required = true)]
    pub data: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub pace: Pace,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in walkthroughs
    List {
        #[command(flatten)]
        lang: Lang,
    },
    /// Open a page where points can be moved while the stages follow
    Live {
        /// A built-in walkthrough, a walkthrough .toml or a data file
        data: Option<PathBuf>,
        /// The port to listen on, on this computer only [default: any that is free]
        #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
        port: u16,
        /// Only print the address
        #[arg(long)]
        no_open: bool,
        #[command(flatten)]
        settings: Settings,
    },
    /// Derive the SVM and solve it as on paper
    Derive {
        #[command(flatten)]
        common: Common,
        /// Show only these steps, as in 2,4
        #[arg(long, value_delimiter = ',', value_name = "LIST", value_parser = clap::value_parser!(u8).range(1..=5), help_heading = OUTPUT)]
        stage: Vec<u8>,
        /// Wait for Enter after each step
        #[arg(long, help_heading = OUTPUT)]
        step: bool,
    },
    /// Work one number out
    Explain {
        #[command(flatten)]
        common: Common,
        /// K[1,2], P[1,2], alpha[3], w, b, f[ROW] or f(5.9,3,5.1,1.8)
        what: Question,
    },
    /// Judge a solution by hand, or find the first wrong stage in your own program
    Check {
        #[command(flatten)]
        answers: Answers,
        #[command(flatten)]
        common: Common,
    },
    /// Compare lists of settings, such as -C 1,10 --kernel linear,rbf, by cross-validation
    Sweep {
        /// How many parts the training rows are cut into [default: 5]
        #[arg(long, value_name = "N")]
        folds: Option<usize>,
        /// What to choose by [default: accuracy; balanced with class weights; rmse in regression]
        #[arg(long, ignore_case = true)]
        metric: Option<Metric>,
        #[command(flatten)]
        common: Common,
    },
    /// Use a model from --save on new rows
    Predict(Predict),
    /// Set homework: a different problem for each student, with sheets and keys
    Exercise(Exercise),
    /// Mark the answers to that homework
    Grade(Grade),
    /// Print a script that makes a shell complete the commands and options
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

/// Numbers may be decimals, fractions or roots.
#[derive(Args)]
#[group(required = true, multiple = true)]
pub struct Answers {
    /// The numbers of the support vectors, as in 1,3
    #[arg(long, value_name = "POINTS")]
    pub support: Option<String>,
    /// One multiplier for each training row, as in 1/4,0,1/4
    #[arg(long, allow_hyphen_values = true)]
    pub alpha: Option<String>,
    /// One weight for each feature
    #[arg(long, allow_hyphen_values = true)]
    pub w: Option<String>,
    /// The intercept
    #[arg(long, allow_hyphen_values = true)]
    pub b: Option<String>,
    /// The margin's width, as in '2/sqrt(5)'
    #[arg(long, value_name = "WIDTH", allow_hyphen_values = true)]
    pub margin: Option<String>,
    /// An .npz or JSON file with any of K, P, q, A, b, G, h, alpha, w and intercept
    #[arg(long, value_name = "FILE", conflicts_with_all = ["support", "alpha", "w", "b", "margin"])]
    pub arrays: Option<PathBuf>,
}

#[derive(Args)]
pub struct Predict {
    /// A file that --save wrote
    pub model: PathBuf,
    /// A data file, or - for standard input. Any labels in it are ignored
    pub data: PathBuf,
    #[command(flatten)]
    pub table: TableOutput,
    /// Whether the first full line names the columns [default: found]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub header: Option<bool>,
    /// The decimal mark, where the file does not show it [default: the training file's]
    #[arg(long, ignore_case = true)]
    pub decimal: Option<Decimal>,
    /// The sheet of a workbook, by name or number
    #[arg(long)]
    pub sheet: Option<String>,
    #[command(flatten)]
    pub lang: Lang,
}

#[derive(Args)]
pub struct Exercise {
    /// What to practise
    #[arg(long, ignore_case = true)]
    pub kind: Kind,
    /// How many students there are
    #[arg(long, value_name = "N", required_unless_present = "students", value_parser = clap::value_parser!(u16).range(1..=MOST_STUDENTS as i64))]
    pub count: Option<u16>,
    /// Their names: one to a line, or a table with a column of names
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    pub students: Option<PathBuf>,
    /// Anyone who knows it and a name can make that student's key
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Of the sheets and keys
    #[arg(long, ignore_case = true, default_value = "html")]
    pub format: PaperFormat,
    /// The heading of each sheet
    #[arg(long)]
    pub title: Option<String>,
    #[command(flatten)]
    pub lang: Lang,
}

#[derive(Args)]
pub struct Grade {
    /// A folder that svm-trace exercise wrote
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// A CSV or xlsx file with a line for each student
    pub answers: PathBuf,
    #[command(flatten)]
    pub table: TableOutput,
    #[command(flatten)]
    pub lang: Lang,
}

/// For a command that takes no other settings.
#[derive(Args)]
pub struct Lang {
    #[arg(long, help = language_help())]
    lang: Option<Language>,
}

impl Lang {
    pub fn words(&self) -> Result<Words> {
        Ok(Words::new(self.lang.map_or_else(input::usual_language, Ok)?, flag))
    }
}

#[derive(Args)]
pub struct TableOutput {
    /// Write to a .csv or .json file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// [default: from -o, else csv]
    #[arg(long, ignore_case = true)]
    pub format: Option<TableFormat>,
}

#[derive(Args)]
pub struct Common {
    /// A built-in walkthrough, a walkthrough .toml, a data file, or - for standard input
    pub data: PathBuf,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub output: Output,
}

/// How much of the trace to show.
#[derive(Args, Default)]
pub struct Pace {
    /// Show only these stages, as in 2,5
    #[arg(long, value_delimiter = ',', value_name = "LIST", value_parser = clap::value_parser!(u8).range(1..=6), help_heading = OUTPUT)]
    pub stage: Vec<u8>,
    /// Wait for Enter after each section
    #[arg(long, help_heading = OUTPUT)]
    pub step: bool,
    /// Show only the model and its scores, as a report needs them
    #[arg(long, conflicts_with_all = ["stage", "brief", "worksheet", "iterations", "smo_start", "smo_pairs", "smo_b"], help_heading = OUTPUT)]
    pub summary: bool,
    /// Show only shapes and results
    #[arg(long, conflicts_with_all = ["full", "iterations", "smo_start", "smo_pairs", "smo_b"])]
    pub brief: bool,
    /// Show the solver's steps
    #[arg(long, help_heading = OUTPUT)]
    pub iterations: bool,
    /// Show SMO's steps from this α, as in 0,1/2,1/2
    #[arg(long, value_name = "ALPHA", allow_hyphen_values = true, help_heading = SOLVER)]
    pub smo_start: Option<String>,
    /// Show SMO's steps on these pairs first, as in 1-3,2-3
    #[arg(long, value_name = "PAIRS", help_heading = SOLVER)]
    pub smo_pairs: Option<String>,
    /// Show SMO's steps from this intercept [default: 0]
    #[arg(long, value_name = "B", allow_hyphen_values = true, help_heading = SOLVER)]
    pub smo_b: Option<String>,
    /// Write the model to a file, for svm-trace predict
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pub save: Option<PathBuf>,
    /// Write a GIF of the boundary settling
    #[arg(long, value_name = "FILE.gif", conflicts_with = "worksheet", help_heading = FIGURES)]
    pub animate: Option<PathBuf>,
}

#[derive(Args)]
pub struct Output {
    /// Leave nothing out
    #[arg(long, help_heading = OUTPUT)]
    pub full: bool,
    /// With more than two classes, the pair to show [default: the first]
    #[arg(long, value_delimiter = ',', value_name = "A,B", allow_hyphen_values = true, help_heading = OUTPUT)]
    pub pair: Vec<String>,
    /// Ask for the stages as questions, on a sheet to work on
    #[arg(long, help_heading = OUTPUT)]
    pub worksheet: bool,
    /// [default: from -o, else text]
    #[arg(long, ignore_case = true, help_heading = OUTPUT)]
    pub format: Option<Format>,
    /// Write to a .txt, .json, .md, .html or .tex file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Report the seconds spent reading, fitting, predicting and plotting
    #[arg(long, help_heading = OUTPUT)]
    pub timings: bool,

    /// The main plot, as .png, .svg or .pdf [default: svm-trace-NAME-KERNEL.png]
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Do not write the main plot
    #[arg(long, conflicts_with = "plot", help_heading = FIGURES)]
    pub no_plot: bool,
    /// Write a figure for every stage into this folder
    #[arg(long, value_name = "DIR", help_heading = FIGURES)]
    pub figures: Option<PathBuf>,
    /// The kind of file in that folder [default: png; pdf for LaTeX]
    #[arg(long, ignore_case = true, value_name = "KIND", help_heading = FIGURES)]
    pub figure_format: Option<ImageKind>,
    /// Width and height: inches up to 40, pixels from 200 [default: 8x5.6]
    #[arg(long, value_name = "WxH", help_heading = FIGURES)]
    pub size: Option<String>,
    /// Pixels to the inch
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u16).range(30..=1200), help_heading = FIGURES)]
    pub dpi: u16,
    /// The title of the main plot and the document
    #[arg(long, help_heading = FIGURES)]
    pub title: Option<String>,
    /// Leave the title and the subtitle out of the figures
    #[arg(long, help_heading = FIGURES)]
    pub no_title: bool,
    /// Leave out only the subtitle
    #[arg(long, help_heading = FIGURES)]
    pub no_subtitle: bool,
    /// The label of the main plot's horizontal axis
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = FIGURES)]
    pub x_label: Option<String>,
    /// The same for its vertical axis
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = FIGURES)]
    pub y_label: Option<String>,
    /// Where its horizontal axis starts and ends, in the units of the ticks
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, conflicts_with = "show", help_heading = FIGURES)]
    pub x_limits: Option<String>,
    /// The same for its vertical axis
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, conflicts_with = "show", help_heading = FIGURES)]
    pub y_limits: Option<String>,
    /// What the main plot shows [default: pca, and decision beside it where the plane misleads]
    #[arg(long, ignore_case = true, help_heading = FIGURES)]
    pub view: Option<Viewpoint>,
    /// Plot these two features, not the PCA plane
    #[arg(long, value_delimiter = ',', value_name = "A,B", help_heading = FIGURES)]
    pub plot_features: Vec<String>,
    /// Draw these on the main plot of a small linear problem in two features
    #[arg(long, value_delimiter = ',', ignore_case = true, value_name = "LIST", help_heading = FIGURES)]
    pub show: Vec<Overlay>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "txt")]
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "htm")]
    Html,
    #[value(alias = "tex")]
    Latex,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PaperFormat {
    Html,
    #[value(alias = "tex")]
    Latex,
    #[value(alias = "md")]
    Markdown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TableFormat {
    Csv,
    Json,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ImageKind {
    Png,
    Svg,
    Pdf,
}
