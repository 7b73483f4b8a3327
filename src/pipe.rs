//! Pipes that whole frames go through.

/// A pipe holds 64 KiB, so its two ends take turns many times a frame. With more room they work side by side.
/// Anything else, and a pipe that may not grow, is left as it is.
#[cfg(target_os = "linux")]
pub fn widen(pipe: &impl std::os::fd::AsFd) {
    /// The most that Linux allows by default.
    const BYTES: usize = 1 << 20;
    if rustix::pipe::fcntl_getpipe_size(pipe).is_ok_and(|size| size < BYTES) {
        let _ = rustix::pipe::fcntl_setpipe_size(pipe, BYTES);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn widen<T>(_: &T) {}
