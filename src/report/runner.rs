//! Runs the experiments of a report from the same options that `gen analyze` takes, so that each has its command.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Experiment;
use crate::analysis::{
    BiasRow, Conditions, CrossRow, CrossesOptions, DifficultyOptions, DifficultyRow, EffortRow,
    EnumerateOptions, Enumeration, KlOptions, PatternOptions, PatternRow, ScalingOptions, Study,
    UniquenessRow,
};
use crate::options::{from_json, non_default, to_flags};
use crate::{Error, Limits};

pub(super) struct Runner {
    pub seed: u64,
    /// The limits of one experiment.
    pub limits: Limits,
}

impl Runner {
    pub fn new(seed: u64, experiments: usize, limits: &Limits) -> Self {
        Self { seed, limits: limits.for_one_of(experiments) }
    }

    /// A command with its kind of puzzle, the flags of its options, and those of the limits.
    pub fn command<O: Default + Serialize>(&self, start: &str, options: &O, seed: Option<u64>) -> String {
        let mut flags = non_default(options);
        let kind = flags.shift_remove("kind");
        let budget = self.limits.to_budget();
        let limits = [
            ("seed", seed.map(Value::from)),
            ("budget", budget.node_limit().filter(|&nodes| nodes != u64::MAX).map(Value::from)),
            ("timeout", budget.timeout().map(|timeout| timeout.as_secs_f64().into())),
        ];
        flags.extend(limits.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
        let kind = kind.as_ref().and_then(Value::as_str).map(|kind| format!(" {kind}")).unwrap_or_default();
        format!("{start}{kind} {}", to_flags(flags))
    }

    fn run<O: Default + Serialize + DeserializeOwned, R>(
        &self,
        name: &str,
        analysis: &str,
        options: Value,
        rows: impl FnOnce(&O) -> Result<(Vec<R>, Option<Conditions>), Error>,
    ) -> Result<Experiment<R>, Error> {
        let is_fitted = options["fit"] == true;
        let options: O = from_json(options)?;
        let (rows, conditions) = rows(&options)?;
        // Only an analysis that samples has conditions, and takes a seed.
        let seed = conditions.as_ref().map(|_| self.seed);
        let command =
            format!("{} -o {name}.svg", self.command(&format!("gen analyze {analysis}"), &options, seed));
        Ok(Experiment { conditions, is_fitted, ..Experiment::new(name, command, rows) })
    }

    fn sample<R>(&self, study: &Study<R>) -> Result<(Vec<R>, Option<Conditions>), Error> {
        Ok((study.run(self.seed, &self.limits)?, Some(study.conditions(self.seed, &self.limits)?)))
    }

    pub fn difficulty(&self, name: &str, options: Value) -> Result<Experiment<DifficultyRow>, Error> {
        self.run(name, "difficulty", options, |options: &DifficultyOptions| self.sample(&options.study()?))
    }

    pub fn effort(&self, name: &str, options: Value) -> Result<Experiment<EffortRow>, Error> {
        self.run(name, "effort", options, |options: &ScalingOptions| self.sample(&options.effort()?))
    }

    pub fn uniqueness(&self, name: &str, options: Value) -> Result<Experiment<UniquenessRow>, Error> {
        self.run(name, "uniqueness", options, |options: &ScalingOptions| self.sample(&options.uniqueness()?))
    }

    pub fn patterns(&self, name: &str, options: Value) -> Result<Experiment<PatternRow>, Error> {
        self.run(name, "patterns", options, |options: &PatternOptions| {
            options.run(self.seed, &self.limits).map(|(rows, conditions)| (rows, Some(conditions)))
        })
    }

    pub fn bias(&self, name: &str, options: Value) -> Result<Experiment<BiasRow>, Error> {
        self.run(name, "kl", options, |options: &KlOptions| self.sample(&options.study()))
    }

    pub fn crosses(&self, name: &str, options: Value) -> Result<Experiment<CrossRow>, Error> {
        self.run(name, "crosses", options, |options: &CrossesOptions| self.sample(&options.study()))
    }

    pub fn enumeration(&self, name: &str, options: Value) -> Result<Experiment<Enumeration>, Error> {
        self.run(name, "enumerate", options, |options: &EnumerateOptions| {
            Ok((options.run(&self.limits)?, None))
        })
    }
}
