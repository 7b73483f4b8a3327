//! Locking that cannot fail.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What we guard is caches and tallies, which stay usable even if another thread has panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
