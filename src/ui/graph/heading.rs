//! The words over a node: the learner's own for a call, and Spark's for an RDD.

use yew::prelude::*;

use super::label::{first_fitting, text_width};
use super::scene::{Form, Made, Node};
use crate::trace::snapshot::{Rdd, Snapshot};
use crate::ui::text::text;

/// The implicit call that Scala puts before `sum` or `mean` on other numbers. Nobody writes it.
const TO_DOUBLES: &str = "numericRDDToDoubleRDDFunctions";
const NAME_SIZE: f64 = 14.0;
const NOTE_SIZE: f64 = 12.5;
const SUBTITLE_SIZE: f64 = 12.0;
/// Of the button that opens a call, with the space before it.
pub const OPENER_WIDTH: f64 = 36.0;

#[derive(Debug, Default, PartialEq)]
pub struct Heading {
    /// In bold. The first that fits is drawn.
    names: Vec<String>,
    /// Beside the name.
    note: String,
    /// For a second line.
    subtitles: Vec<String>,
    /// In full, for a tooltip or a screen reader.
    pub description: String,
    has_opener: bool,
}

impl Heading {
    pub fn of(node: &Node, snapshot: &Snapshot) -> Self {
        let rdd = &snapshot.rdds[&node.rdd];
        let mut heading = match (node.output, node.form) {
            (Some(shuffle), form) => {
                let description = text!("graph-map-output-of", shuffle = shuffle.id);
                let (name, buckets) = (text!("graph-map-output"), text!("graph-buckets"));
                let subtitles = vec![buckets, text!("graph-shuffle", shuffle = shuffle.id)];
                match form {
                    Form::Slim => Self { description, ..Self::default() },
                    _ => Self { names: vec![name], subtitles, description, ..Self::default() },
                }
            }
            (None, _) if rdd.info.is_checkpoint() => Self::of_rdd(rdd),
            (None, Form::Spark) => Self::of_rdd(rdd),
            (None, Form::Slim) => {
                Self { names: vec!["JVM".into()], subtitles: Vec::new(), ..Self::of_rdd(rdd) }
            }
            (None, Form::Call { .. } | Form::Part) => Self::of_call(rdd, node.form),
        };
        let beside = |note: &str, more: String| {
            if note.is_empty() { more } else { format!("{note}, {more}") }
        };
        match node.made.filter(|_| node.form != Form::Slim && node.output.is_none()) {
            Some(Made::InRound(round)) => {
                (heading.note, heading.has_opener) =
                    (text!("graph-of-round", round = round), false);
            }
            Some(Made::BeforeLoop) => {
                heading.note = beside(&heading.note, text!("graph-before-loop"))
            }
            Some(Made::AfterLoop) => {
                heading.note = beside(&heading.note, text!("graph-after-loop"))
            }
            None => {}
        }
        heading
    }

    fn of_call(rdd: &Rdd, form: Form) -> Self {
        let site = rdd.info.own_site();
        let [name, operation] = [rdd.own_name(), &site.operation]
            .map(|it| if it == TO_DOUBLES { "toDouble" } else { it });
        let note = if name == operation { String::new() } else { operation.to_owned() };
        let call = if note.is_empty() { name.to_owned() } else { format!("{name} = {operation}") };
        let (name, note) = match form {
            Form::Part => (operation.to_owned(), text!("graph-part")),
            _ => (name.to_owned(), note),
        };
        Self {
            names: vec![name],
            note,
            description: text!("graph-call-at", call = call, line = site.line),
            has_opener: !matches!(form, Form::Call { inner: 0, .. }),
            ..Self::of_rdd(rdd)
        }
    }

    fn of_rdd(rdd: &Rdd) -> Self {
        let info = &rdd.info;
        let operation = &info.call_site.operation;
        let in_detail = format!("{operation} · {}", info.compute);
        let names = match &*info.class {
            _ if info.is_checkpoint() => vec![text!("graph-checkpoint")],
            _ if let Some(name) = rdd.given_name() => {
                vec![format!("{name} = {operation}"), name.into()]
            }
            // Spark names the call site of any RDD that a program constructs so.
            _ if operation == "RDD" => vec![info.class.clone()],
            _ if info.compute == *operation => vec![operation.clone()],
            "MapPartitionsRDD" => vec![in_detail, operation.clone()],
            // One call of PySpark's makes many steps, which only `compute` tells apart.
            "PythonRDD" | "PairwiseRDD" => vec![in_detail, info.compute.clone()],
            _ => vec![operation.clone()],
        };
        let subtitles = match info.fused_into {
            Some(id) => vec![
                text!("graph-fused", rdd = info.label()),
                text!("graph-fused", rdd = format!("[{id}]")),
            ],
            None => vec![info.label()],
        };
        let line = info.call_site.line;
        let description =
            text!("graph-rdd-at", rdd = info.label(), operation = operation, line = line);
        Self { names, subtitles, description, ..Self::default() }
    }

    /// The room that its shortest wording takes.
    pub fn width(&self, with_subtitle: bool) -> f64 {
        let name = self.names.last().map_or(0.0, |name| text_width(name, NAME_SIZE));
        let subtitle = self.subtitles.last().filter(|_| with_subtitle);
        (name + self.beside()).max(subtitle.map_or(0.0, |it| text_width(it, SUBTITLE_SIZE) - 6.0))
    }

    pub fn has_opener(&self) -> bool {
        self.has_opener
    }

    fn beside(&self) -> f64 {
        let note = if self.note.is_empty() { 0.0 } else { text_width(&self.note, NOTE_SIZE) + 2.0 };
        note + if self.has_opener { OPENER_WIDTH } else { 0.0 }
    }

    pub fn view(&self, width: f64, lines: u32) -> Html {
        let name =
            first_fitting(&self.names, (width - self.beside()).max(width / 2.0) + 1.0, NAME_SIZE);
        let opener = if self.has_opener { OPENER_WIDTH } else { 0.0 };
        let room = width - text_width(&name, NAME_SIZE) - opener;
        let note = first_fitting(std::slice::from_ref(&self.note), room, NOTE_SIZE);
        html! {
            <>
                <text class="title" y="15">
                    { name }
                    if !note.is_empty() {
                        { " " }<tspan class="note">{ note }</tspan>
                    }
                </text>
                if lines > 1 {
                    <text class="subtitle" y="31">{ first_fitting(&self.subtitles, width + 7.0, SUBTITLE_SIZE) }</text>
                }
            </>
        }
    }
}
