//! Parallel work whose results are wanted in order.
//!
//! It goes a batch at a time, consuming each while the next is made, so memory does not grow with
//! the number of items.

use rayon::prelude::*;
use rayon::range::Iter;

/// Makes items `0..count` on all threads and hands them to `consume` in order.
pub fn in_order<T: Send, E>(
    count: u32,
    make: impl Fn(u32) -> T + Sync,
    consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    in_batches(count, |indices| indices.with_max_len(1).map(&make).collect(), consume)
}

/// As [`in_order`], but `consume` gets what `compare` makes of each item's index, the item before it, and the item.
pub fn in_pairs<T: Send + Sync, U: Send, E>(
    count: u32,
    make: impl Fn(u32) -> T + Sync,
    compare: impl Fn(u32, Option<&T>, &T) -> U + Sync,
    consume: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    let mut last = None;
    let batch = |indices: Iter<u32>| {
        let mut items: Vec<T> = indices.clone().with_max_len(1).map(&make).collect();
        let before = |at: usize| if at == 0 { last.as_ref() } else { items.get(at - 1) };
        let compared = indices
            .enumerate()
            .with_max_len(1)
            .map(|(at, index)| compare(index, before(at), &items[at]))
            .collect();
        last = items.pop();
        compared
    };
    in_batches(count, batch, consume)
}

fn in_batches<T: Send, E>(
    count: u32,
    mut make: impl FnMut(Iter<u32>) -> Vec<T> + Send,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    const ITEMS_A_THREAD: usize = 16;
    let batch = ITEMS_A_THREAD * rayon::current_num_threads();
    let mut ready = Vec::new();
    for start in (0..count).step_by(batch) {
        let (indices, mut made) = ((start..count.min(start + batch as u32)).into_par_iter(), Vec::new());
        // Consuming stays on this thread, so that any writer will do.
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| made = make(indices));
            ready.drain(..).try_for_each(&mut consume)
        })?;
        ready = made;
    }
    ready.into_iter().try_for_each(consume)
}
