//! Stable sorts that all share one copy of the algorithm.
//!
//! The standard ones are compiled afresh for each comparison, which would be a tenth of the WebAssembly's download.
//! They are still the choice for plain numbers and cells, and where a profile shows the sort.

use std::cmp::Ordering;

/// Sorting, with the results of [`slice::sort`] and its kin.
pub trait Order<T> {
    /// Sorts by a comparison.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Sorts by a key, which is asked of each item once, from first to last, unless there is only one.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// Sorts by the items' own order.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps_that_sort(self.len(), &mut |first, second| compare(&self[first], &self[second]));
        swap_in_turn(self, &swaps);
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let keys: Vec<K> = self.iter().map(key).collect();
            swap_in_turn(
                self,
                &swaps_that_sort(keys.len(), &mut |first, second| keys[first].cmp(&keys[second])),
            );
        }
    }
}

fn swap_in_turn<T>(items: &mut [T], swaps: &[usize]) {
    swaps.iter().enumerate().for_each(|(place, &other)| items.swap(place, other));
}

/// For each place in turn, where the item that belongs there lies by then.
fn swaps_that_sort(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&first, &second| compare(first, second));
    for place in 0..length {
        // An item that lay at an earlier place was swapped on from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn ties_keep_their_order_as_in_the_standard_sort(items in prop::collection::vec((0..9u8, any::<u8>()), 0..200)) {
            let [mut expected, mut compared, mut keyed] = [items.clone(), items.clone(), items.clone()];
            expected.sort_by_key(|item| item.0);
            compared.order_by(|first, second| first.0.cmp(&second.0));
            let mut asked = Vec::new();
            keyed.order_by_key(|item| {
                asked.push(*item);
                item.0
            });
            prop_assert_eq!(&compared, &expected);
            prop_assert_eq!(&keyed, &expected);
            prop_assert_eq!(asked, if items.len() > 1 { items } else { Vec::new() });
        }
    }
}
