//! The page around the plot and the stages: its controls, its style and its script.

use super::controls::SLIDERS;
use super::words;
use crate::app::choices::name_of;
use crate::app::walkthrough::BUILT_IN;
use crate::data::scale::Scale;
use crate::lesson::render::html::{POINTING, head};
use crate::lesson::words::{Inline, Language, say};
use crate::qp::Solver;
use crate::study::params::{KernelKind, SvmType};
use clap::ValueEnum;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The page may run its own script and call its own engine, and nothing else.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; style-src 'unsafe-inline'; \
    img-src data: blob:; worker-src blob:; connect-src 'self'";

/// Where the page sends its requests.
pub enum Engine {
    /// To the server that it came from.
    Server {
        /// What to show first.
        state: String,
        /// The same for its words.
        language: Language,
    },
    /// To WebAssembly inside the page.
    Inside {
        /// wasm-bindgen's script.
        glue: String,
        /// The WebAssembly, gzipped, in base 64.
        module: String,
    },
}

/// These words in every language, as JSON, for the script to choose from.
fn every(inline: Inline) -> String {
    let each = Language::all().map(|language| (language.tag().into(), words(language).plain(&inline).into()));
    serde_json::Value::Object(each.collect()).to_string()
}

fn text(inline: Inline) -> Markup {
    html! { span data-text=(every(inline)) {} }
}

fn choice<T: ValueEnum + Copy>(name: &str, label: Inline, all: &[T]) -> Markup {
    html! { label { (text(label)) select name=(name) { @for each in all { option { (name_of(each)) } } } } }
}

fn settings() -> Markup {
    let kernels = [KernelKind::Linear, KernelKind::Poly, KernelKind::Rbf, KernelKind::Sigmoid];
    html! {
        div #choices {
            (choice("type", say!("live-machine"), SvmType::value_variants()))
            (choice("kernel", say!("live-kernel"), &kernels))
            (choice("scale", say!("live-scale"), Scale::value_variants()))
            (choice("solver", say!("live-solver"), Solver::value_variants()))
        }
        div #sliders {
            @for (name, symbol, stops) in SLIDERS {
                label hidden {
                    span { @if symbol.is_empty() { (text(say!("live-degree"))) } @else { i { (symbol) } } }
                    input type="range" name=(name) max=(stops.len() - 1);
                    output {}
                }
            }
            label hidden { (text(say!("page-solver-step"))) input #step type="range"; output {} }
        }
    }
}

fn tools() -> Markup {
    html! {
        div #tools {
            span #editing {
                label { (text(say!("live-add"))) select #class {} }
                button #relabel type="button" disabled { (text(say!("live-relabel"))) }
                button #delete type="button" disabled { (text(say!("live-delete"))) }
                label { input #snap type="checkbox" checked; (text(say!("live-snap"))) }
            }
            button #undo type="button" disabled { (text(say!("live-undo"))) }
            button #reset type="button" { (text(say!("live-reset"))) }
        }
    }
}

fn header() -> Markup {
    let exports = [
        ("png", say!("live-export-png")),
        ("picture", say!("live-export-svg")),
        ("handout", say!("live-export-handout")),
        ("walkthrough", say!("live-export-walkthrough")),
        ("json", say!("live-export-json")),
    ];
    html! {
        header {
            b { "svm-trace" }
            select #data data-name=(every(say!("live-data"))) {
                option value="" hidden data-text=(every(say!("live-own"))) {}
                @for (name, _) in BUILT_IN { option { (name) } }
            }
            label.button { (text(say!("live-load"))) input #file type="file"; }
            label #explaining { input #explains type="checkbox"; (text(say!("live-explain"))) }
            select #lang data-name=(every(say!("live-language"))) {
                @for each in Language::all() { option value=(each.tag()) { (words(each).plain(&say!("language-name"))) } }
            }
            button #theme type="button" data-name=(every(say!("live-theme"))) { "◐" }
            details #export {
                summary.button { (text(say!("live-export"))) }
                div {
                    @for (kind, label) in exports { button type="button" data-export=(kind) { (text(label)) } }
                    button #link type="button" { (text(say!("live-copy-link"))) }
                    p { (text(say!("live-command"))) }
                    code #command {}
                }
            }
        }
    }
}

/// The whole page.
pub fn page(engine: &Engine) -> String {
    let (state, glue, language) = match engine {
        Engine::Server { state, language } => (state.as_str(), "", *language),
        Engine::Inside { glue, .. } => ("", glue.as_str(), Language::ENGLISH),
    };
    let markup = html! {
        (DOCTYPE)
        html lang=(language.tag()) {
            head {
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                (head(&words(language).plain(&say!("live-title"))))
                style { (PreEscaped(include_str!("live.css"))) }
            }
            body #live data-state=(state) data-title=(every(say!("live-title"))) data-failed=(every(say!("live-failed"))) {
                form autocomplete="off" {
                    (header())
                    div #bench {
                        div #plot tabindex="0" role="application" data-name=(every(say!("live-plot"))) aria-describedby="hint" {}
                        p #status role="status" {}
                        (tools())
                        (settings())
                        p #hint {}
                    }
                    div #stages { noscript { (words(language).plain(&say!("live-needs-scripts"))) } }
                }
                @if let Engine::Inside { module, .. } = engine { script #module type="text/plain" { (module) } }
                script #worker type="text/plain" { (PreEscaped(glue)) (PreEscaped(include_str!("worker.js"))) }
                script { (PreEscaped(POINTING)) (PreEscaped(include_str!("engine.js"))) (PreEscaped(include_str!("live.js"))) }
            }
        }
    };
    markup.into_string() + "\n"
}
