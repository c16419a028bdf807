//! Bar charts of the recent past, as SVG.

use crate::timer::{Figures, Outcome, Span, Time, Window, format_time};
use crate::view;
use maud::{Markup, html};

const HEIGHT: u64 = 100;
const STEP_WIDTH: usize = 10;
const FAILURES: [Outcome; 3] = [Outcome::Failed, Outcome::TimedOut, Outcome::Interrupted];

struct Chart {
    title: &'static str,
    /// The class and name of each bar. The first is the whole, and the second is drawn in front of it.
    series: [(&'static str, &'static str); 2],
    values: fn(&Figures) -> [u64; 2],
    format: fn(u64) -> String,
}

const CHARTS: [Chart; 3] = [
    Chart {
        title: "Runs",
        series: [("skipped", "in all"), ("succeeded", "succeeded")],
        values: |figures| [figures.outcomes.iter().sum(), figures.outcomes[Outcome::Succeeded as usize]],
        format: view::count,
    },
    Chart {
        title: "Failures",
        series: [("failed", "in all"), ("paused", "timed out")],
        values: |figures| {
            let count = |outcome: Outcome| figures.outcomes[outcome as usize];
            [FAILURES.map(count).iter().sum(), count(Outcome::TimedOut)]
        },
        format: view::count,
    },
    Chart {
        title: "Lateness",
        series: [("faint", "at worst"), ("running", "on average")],
        values: |figures| [figures.worst_lateness as u64, figures.mean_lateness().unwrap_or(0) as u64],
        format: |span| view::duration(span as Span),
    },
];

pub fn charts(window: Window, steps: &[(Time, Figures)]) -> Markup {
    html! { div.charts { @for chart in &CHARTS { (chart.draw(window, steps)) } } }
}

impl Chart {
    fn draw(&self, window: Window, steps: &[(Time, Figures)]) -> Markup {
        let whole = steps.iter().fold(Figures::default(), |sum, (_, figures)| sum.plus(figures));
        let peak = steps.iter().map(|(_, figures)| (self.values)(figures)[0]).max().unwrap_or(0);
        // The smallest value still shows.
        let height =
            |value: u64| if value == 0 { 0 } else { ((value as f64 / peak as f64 * HEIGHT as f64) as u64).max(2) };
        html! {
            figure.card {
                figcaption {
                    h3 { (self.title) }
                    @for ((class, name), value) in self.series.iter().zip((self.values)(&whole)) {
                        span class={ "status " (class) } { b { ((self.format)(value)) } " " (name) }
                    }
                }
                div.axis { span { @if peak > 0 { ((self.format)(peak)) } @else { "None" } } }
                svg viewBox={ "0 0 " (steps.len() * STEP_WIDTH) " " (HEIGHT) } preserveAspectRatio="none" role="img"
                    aria-label={ (self.title) " in the last " (window.name()) ": " (self.describe(&whole)) } {
                    @for (index, (start, figures)) in steps.iter().enumerate() {
                        g {
                            title data-time=(format_time(*start)) { (self.describe(figures)) }
                            rect.column x=(index * STEP_WIDTH) width=(STEP_WIDTH) height=(HEIGHT) {}
                            @for ((class, _), value) in self.series.iter().zip((self.values)(figures)) {
                                rect class=(class) x=(index * STEP_WIDTH + 1) width=(STEP_WIDTH - 2)
                                    y=(HEIGHT - height(value)) height=(height(value)) {}
                            }
                        }
                    }
                }
                div.axis {
                    span { (view::duration(window.length())) " ago" }
                    span { (view::duration(window.step())) " per bar" }
                    span { "now" }
                }
            }
        }
    }

    fn describe(&self, figures: &Figures) -> String {
        let ([(_, whole), (_, part)], values) = (self.series, (self.values)(figures).map(self.format));
        format!("{} {whole}, {} {part}", values[0], values[1])
    }
}
