//! Runs a function before a signal ends the process.

/// `before_exit` may return a lock, which is then held until the process is gone.
#[cfg(unix)]
pub fn on_termination<T: 'static>(before_exit: fn() -> T) {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    let fatal = [SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];
    // Without a handler, the work itself still succeeds.
    let Ok(mut signals) = Signals::new(fatal.into_iter().filter(|&signal| !is_ignored(signal))) else { return };
    std::thread::spawn(move || {
        // A write past the limit on a file's size also fails with an error, which tells the user more.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            let _held = before_exit();
            let _ = emulate_default_handler(signal);
        }
    });
}

/// As SIGHUP is under `nohup`.
#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only reads the present one.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn on_termination<T: 'static>(before_exit: fn() -> T) {
    let _ = ctrlc::set_handler(move || {
        let _held = before_exit();
        std::process::exit(130)
    });
}
