//! Weighted least squares, for values whose standard errors are known.

use crate::statistics::{Estimate, Z_95};

/// The natural logarithm of a measured value, and the standard error of that logarithm.
#[derive(Clone, Copy, Debug)]
pub struct LogValue {
    pub(crate) value: f64,
    pub(crate) error: f64,
}

/// The coefficient of the last predictor of a linear model, and how well the model fits.
pub(crate) struct Regression {
    pub coefficient: f64,
    error: f64,
    pub chi_squared: f64,
    pub degrees_of_freedom: usize,
}

pub(crate) fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// Subtracts from `vector` its projection on `axis`, and returns the multiple of `axis` that was subtracted.
pub(crate) fn project_out(vector: &mut [f64], axis: &[f64]) -> f64 {
    let multiple = dot(vector, axis) / dot(axis, axis);
    vector.iter_mut().zip(axis).for_each(|(value, along)| *value -= multiple * along);
    multiple
}

impl Regression {
    /// Fits a constant and `N` predictors, by Gram-Schmidt orthogonalisation. `None` if the points are too few, or do
    /// not tell the predictors apart.
    pub fn fit<const N: usize>(points: &[([f64; N], LogValue)]) -> Option<Self> {
        /// A predictor that keeps less of its squared length than this is a combination of the earlier ones.
        const COLLINEAR: f64 = 1e-12;
        let degrees_of_freedom = points.len().checked_sub(N + 1)?;
        let mut residuals: Vec<f64> = points.iter().map(|(_, log)| log.value / log.error).collect();
        let mut axes = vec![Vec::from_iter(points.iter().map(|(_, log)| 1.0 / log.error))];
        let mut coefficient = project_out(&mut residuals, &axes[0]);
        for nth in 0..N {
            let mut axis: Vec<f64> =
                points.iter().map(|(predictors, log)| predictors[nth] / log.error).collect();
            let length = dot(&axis, &axis);
            for earlier in &axes {
                project_out(&mut axis, earlier);
            }
            if dot(&axis, &axis) <= COLLINEAR * length {
                return None;
            }
            coefficient = project_out(&mut residuals, &axis);
            axes.push(axis);
        }
        let error = dot(&axes[N], &axes[N]).sqrt().recip();
        Some(Self { coefficient, error, chi_squared: dot(&residuals, &residuals), degrees_of_freedom })
    }

    /// The coefficient with its interval. If the points scatter more than their errors allow, the interval is widened
    /// in proportion (the Birge ratio).
    pub fn estimate(&self) -> Estimate {
        let scatter = (self.chi_squared / self.degrees_of_freedom.max(1) as f64).max(1.0).sqrt();
        Estimate::with_margin(self.coefficient, Z_95 * self.error * scatter)
    }
}
