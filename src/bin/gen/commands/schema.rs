//! `gen schema`: prints the JSON Schema of records, options, results and rows. The types of the Python and npm
//! packages are generated from it.

use clap::Args;
use clap::builder::PossibleValuesParser;
use pipsmith::options::{self, WithLimits};
use pipsmith::report::ReportOptions;
use pipsmith::{Puzzle, analysis};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::{check, count, grade, hint, solve, verify};
use crate::delivery::Destination;
use crate::status::{Failure, Status};

/// Print the JSON Schema of records, options, results and rows
#[derive(Args)]
#[command(after_help = "Examples:
  gen schema record
  gen schema pips-options
  gen schema > pipsmith.schema.json")]
pub struct Schema {
    /// The one thing to describe [default: all of them, under $defs]
    #[arg(value_parser = PossibleValuesParser::new(SUBJECTS.iter().map(|subject| subject.name)), ignore_case = true)]
    name: Option<String>,
}

/// Something that has a schema.
struct Subject {
    name: &'static str,
    /// Options are described as they are read, and everything else as it is written.
    is_input: bool,
    reference: fn(&mut SchemaGenerator) -> schemars::Schema,
}

const fn input<T: JsonSchema>(name: &'static str) -> Subject {
    Subject { name, is_input: true, reference: SchemaGenerator::subschema_for::<T> }
}

const fn job<T: JsonSchema>(name: &'static str) -> Subject {
    input::<WithLimits<T>>(name)
}

const fn output<T: JsonSchema>(name: &'static str) -> Subject {
    Subject { name, is_input: false, reference: SchemaGenerator::subschema_for::<T> }
}

const SUBJECTS: &[Subject] = &[
    output::<Puzzle>("record"),
    job::<options::PipesOptions>("pipes-options"),
    job::<options::PipsOptions>("pips-options"),
    input::<options::ReadOptions>("read-options"),
    job::<options::WriteOptions>("write-options"),
    input::<options::BookOptions>("book-options"),
    input::<options::LimitOptions>("limit-options"),
    job::<options::CheckOptions>("check-options"),
    job::<options::CountOptions>("count-options"),
    job::<options::SolveOptions>("solve-options"),
    job::<options::ExplainOptions>("explain-options"),
    job::<options::LanguageOptions>("hint-options"),
    job::<options::VerifyOptions>("verify-options"),
    job::<options::ParOptions>("par-options"),
    job::<pipsmith::FixOptions>("fix-options"),
    job::<analysis::EnumerateOptions>("enumerate-options"),
    job::<analysis::LayoutOptions>("layout-options"),
    job::<analysis::PatternOptions>("patterns-options"),
    job::<analysis::KlOptions>("kl-options"),
    job::<analysis::CrossesOptions>("crosses-options"),
    job::<analysis::ScalingOptions>("uniqueness-options"),
    job::<analysis::ScalingOptions>("effort-options"),
    job::<analysis::DifficultyOptions>("difficulty-options"),
    job::<ReportOptions>("report-options"),
    output::<pipsmith::Check>("check-result"),
    output::<pipsmith::Count>("count-result"),
    output::<pipsmith::Grade>("grade-result"),
    output::<pipsmith::Explanation>("explain-result"),
    output::<pipsmith::Hint>("hint-result"),
    output::<pipsmith::Verification>("verify-result"),
    output::<pipsmith::Fix>("fix-result"),
    output::<pipsmith::Proof>("prove-result"),
    output::<pipsmith::Move>("move"),
    output::<pipsmith::RegionState>("region-state"),
    input::<pipsmith::Format>("format"),
    output::<pipsmith::ErrorKind>("error-kind"),
    output::<check::CheckRow>("check-row"),
    output::<count::CountRow>("count-row"),
    output::<grade::GradeRow>("grade-row"),
    output::<hint::StepRow>("explain-row"),
    output::<hint::HintRow>("hint-row"),
    output::<verify::VerifyRow>("verify-row"),
    output::<solve::CoverRow>("cover-row"),
    output::<analysis::Enumeration>("enumerate-row"),
    output::<analysis::BiasRow>("kl-row"),
    output::<analysis::CrossRow>("crosses-row"),
    output::<analysis::UniquenessRow>("uniqueness-row"),
    output::<analysis::DifficultyRow>("difficulty-row"),
    output::<analysis::EffortRow>("effort-row"),
    output::<analysis::SampleRow>("sample-row"),
    output::<analysis::FitRow>("fit-row"),
    output::<analysis::PatternRow>("patterns-row"),
    output::<analysis::TimesRow>("times-row"),
    output::<analysis::Conditions>("sampling-conditions"),
    output::<analysis::CorpusRow>("corpus-row"),
    output::<analysis::PassRow>("passes-row"),
    output::<analysis::HardnessRow>("hardness-row"),
    output::<analysis::TreeRow>("tree-row"),
];

impl Schema {
    pub fn run(&self) -> Result<Status, Failure> {
        let is_wanted = |subject: &&Subject| {
            self.name.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(subject.name))
        };
        let mut document = json!({ "$schema": schemars::consts::meta_schemas::DRAFT2020_12 });
        let mut definitions = Map::new();
        for subject in SUBJECTS.iter().filter(is_wanted) {
            let settings = SchemaSettings::draft2020_12();
            let settings =
                if subject.is_input { settings.for_deserialize() } else { settings.for_serialize() };
            let mut generator = settings.into_generator();
            let reference = (subject.reference)(&mut generator).to_value();
            definitions.extend(generator.take_definitions(true));
            if self.name.is_some() {
                document["$ref"] = reference["$ref"].clone();
            }
        }
        document["$defs"] = Value::Object(definitions);
        Destination::save(None, format!("{document:#}\n").as_bytes()).map(|()| Status::Done)
    }
}
