//! `cxx` aborts the process on a panic, and the crates do panic on some malformed files.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Runs `work`, and turns a panic into an error with the panic's message.
pub fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    // The default hook would print the message a second time, on standard error.
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));

    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or_else(|| payload.downcast_ref::<&str>().copied())
            .unwrap_or("internal error");
        Err(message.into())
    })
}
