//! Limits on the work of a job: search nodes, time and cancellation.

use std::time::Duration;
#[cfg(not(feature = "js-clock"))]
use std::time::Instant;

#[cfg(feature = "js-clock")]
use web_time::Instant;

use crate::{Cancel, Effort};

/// How much work one job may do. The default is a few seconds' worth of nodes and no time limit.
///
/// A node is one branch or what-if; long runs of deduction are charged in proportion. Only a
/// timeout makes a result depend on the machine.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    nodes: Option<u64>,
    timeout: Option<Duration>,
    cancel: Option<Cancel>,
    /// The threads that may be used besides the caller's.
    extra_threads: usize,
}

impl Budget {
    /// The same budget, which also runs out after this long.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// The same budget with another limit on nodes, or with each job's default.
    #[must_use]
    pub fn with_node_limit(self, nodes: Option<u64>) -> Self {
        Self { nodes, ..self }
    }

    /// The same budget, which also runs out when the handle is cancelled.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// The same budget, which lets the generator of a huge Pipes board use this many threads. That never changes a result.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { extra_threads: threads.saturating_sub(1), ..self }
    }

    /// Whether the work has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// The most nodes, if that was set.
    pub const fn node_limit(&self) -> Option<u64> {
        self.nodes
    }

    /// The time limit, if there is one.
    pub const fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    /// Starts spending. `default_nodes` applies if no number of nodes was set.
    pub fn start(&self, default_nodes: u64) -> Meter {
        let limit = self.nodes.unwrap_or(default_nodes);
        Meter {
            limit,
            spent: 0,
            next_check: 0,
            deadline: self.deadline(),
            cancel: self.cancel.clone(),
            extra_threads: self.extra_threads,
        }
    }

    /// Starts the clock for several jobs, which together may use no more than this budget.
    pub fn pool(&self) -> Pool {
        Pool { nodes: self.nodes, deadline: self.deadline(), cancel: self.cancel.clone() }
    }

    fn deadline(&self) -> Option<Instant> {
        self.timeout.and_then(|timeout| Instant::now().checked_add(timeout))
    }
}

fn time_until(deadline: Instant) -> Duration {
    deadline.saturating_duration_since(Instant::now())
}

/// A [`Budget`] that several jobs on one puzzle draw on in turn. Where it sets no number of nodes,
/// each job keeps its own default.
#[derive(Clone, Debug)]
pub struct Pool {
    nodes: Option<u64>,
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Pool {
    /// All that is left.
    pub fn rest(&self) -> Budget {
        self.part(1)
    }

    /// An equal part of what is left, for the first of `jobs` that are still to run.
    pub fn part(&self, jobs: u32) -> Budget {
        let jobs = jobs.max(1);
        Budget {
            nodes: self.nodes.map(|nodes| nodes / u64::from(jobs)),
            timeout: self.deadline.map(|deadline| time_until(deadline) / jobs),
            cancel: self.cancel.clone(),
            extra_threads: 0,
        }
    }

    /// Takes out the nodes that a job used.
    pub fn spend(&mut self, effort: Effort) {
        self.nodes = self.nodes.map(|nodes| nodes.saturating_sub(effort.nodes));
    }
}

/// The budget ran out before the job was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the budget ran out")]
pub struct OutOfBudget;

/// A [`Budget`] that is being spent.
#[derive(Clone, Debug)]
pub struct Meter {
    limit: u64,
    spent: u64,
    next_check: u64,
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
    extra_threads: usize,
}

impl Meter {
    const NODES_BETWEEN_CLOCK_READINGS: u64 = 256;

    /// Spends nodes. Once this has failed it always fails.
    #[inline]
    pub fn charge(&mut self, nodes: u64) -> Result<(), OutOfBudget> {
        self.spent = self.spent.saturating_add(nodes);
        if self.spent < self.next_check {
            return Ok(());
        }
        if self.spent > self.limit || self.must_stop() {
            return Err(OutOfBudget);
        }
        self.next_check = self.limit.min(self.spent.saturating_add(Self::NODES_BETWEEN_CLOCK_READINGS));
        Ok(())
    }

    #[cold]
    fn must_stop(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            || self.deadline.is_some_and(|end| Instant::now() > end)
    }

    /// Fails if the time is up. This is for long stretches of work that cost no nodes.
    pub(crate) fn check_clock(&mut self) -> Result<(), OutOfBudget> {
        self.next_check = 0;
        self.charge(0)
    }

    pub(crate) fn threads(&self) -> usize {
        1 + self.extra_threads
    }

    /// The nodes spent so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// What is left, in nodes and in time, but no more than `most` nodes.
    pub fn share(&self, most: u64) -> Budget {
        let timeout = self.deadline.map(time_until);
        Budget {
            nodes: Some(most.min(self.limit.saturating_sub(self.spent))),
            timeout,
            cancel: self.cancel.clone(),
            extra_threads: self.extra_threads,
        }
    }
}
