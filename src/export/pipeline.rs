//! Parallel work whose results are wanted in order.

use rayon::prelude::*;

use crate::error::Result;

/// Makes items `0..count` on all threads and hands them to `consume` in order.
///
/// It works a batch at a time, consuming each while the next is made, so memory does not grow
/// with `count`.
pub fn in_order<T: Send>(
    count: u32,
    make: impl Fn(u32) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    const ITEMS_A_THREAD: usize = 16;
    let batch = ITEMS_A_THREAD * rayon::current_num_threads();
    rayon::scope(|_| {
        let mut ready = Vec::new();
        for start in (0..count).step_by(batch) {
            let indices = (start..count.min(start + batch as u32)).into_par_iter().with_max_len(1);
            let (consumed, made) =
                rayon::join(|| ready.into_iter().try_for_each(&mut consume), || indices.map(&make).collect());
            consumed?;
            ready = made;
        }
        ready.into_iter().try_for_each(consume)
    })
}
