//! Machine code is never writable and executable at once, and a script goes on where it cannot have any.
#![cfg(target_arch = "x86_64")]

use std::io;
use std::mem::offset_of;
use std::os::unix::process::CommandExt;

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W, PROT_EXEC, PROT_WRITE};

use crate::assert_contains;
use crate::common::{Outcome, command, minivm, run};

/// Has hot loops, hot side exits and a regular expression, and prints `TOTAL`.
const WORK: &str = "function step($n) { return $n % 3 ? $n : preg_match('/^\\d*[05]$/', \"$n\"); }
    for ($i = $total = 0; $i < 30000; $i++) $total += step($i) + ($i > 5000 ? strlen($i) >> 3 : 0);
    echo $total;";
const TOTAL: &str = "300002000";

/// Runs `WORK` under a filter that answers `calls` with `action` when they ask for all of `protection`.
fn filtered(calls: [libc::c_long; 2], protection: libc::c_int, action: u32) -> Outcome {
    let statement = |code: u32, k: u32, jt: u8, jf: u8| libc::sock_filter { code: code as u16, jt, jf, k };
    let load = |offset: usize| statement(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0, 0);
    let mut filter = [
        load(offset_of!(libc::seccomp_data, nr)),
        statement(BPF_JMP | BPF_JEQ, calls[0] as u32, 1, 0),
        statement(BPF_JMP | BPF_JEQ, calls[1] as u32, 0, 4),
        load(offset_of!(libc::seccomp_data, args) + 2 * size_of::<u64>()),
        statement(BPF_ALU | BPF_AND, protection as u32, 0, 0),
        statement(BPF_JMP | BPF_JEQ, protection as u32, 0, 1),
        statement(BPF_RET, action, 0, 0),
        statement(BPF_RET, libc::SECCOMP_RET_ALLOW, 0, 0),
    ];
    let install = move || {
        let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
        // SAFETY: the kernel only reads the program, which outlives the call.
        let is_installed = unsafe {
            libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0
                && libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &program) == 0
        };
        if is_installed { Ok(()) } else { Err(io::Error::last_os_error()) }
    };
    let mut command = command(["--jit-stats", "-r", WORK]);
    // SAFETY: `install` makes only system calls, so it may run between fork and exec.
    run(unsafe { command.pre_exec(install) }, "")
}

#[test]
fn no_mapping_is_writable_and_executable_while_traces_and_patterns_run() {
    // The protection of each mapping that has no file and can be run, as seen from inside a hot loop.
    let mappings = |options: [&str; 3]| -> Vec<String> {
        let code =
            format!("{WORK} for ($i = 1; $i <= 999; $i++) if ($i % 999 == step(1) - 1) include '/proc/self/maps';");
        let outcome = minivm(options.into_iter().chain(["-r", &code]));
        let lines = outcome.printed().lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let executable: Vec<_> = lines.filter(|fields| fields[1].contains('x')).collect();
        assert!(!executable.is_empty() && executable.iter().all(|fields| !fields[1].contains('w')), "{executable:#?}");
        executable.iter().filter(|fields| fields.len() == 5).map(|fields| fields[1].into()).collect()
    };
    assert_eq!(mappings(["--jit=off", "-d", "pcre.jit=0"]), [""; 0]);
    assert_eq!(mappings(["--jit=off", "-d", "pcre.jit=1"]), ["r-xp"]);
    assert_eq!(mappings(["--jit=trace", "-d", "pcre.jit=0"]), ["r-xp"]);
    assert_eq!(mappings(["--jit=trace", "-d", "pcre.jit=1"]), ["r-xp"; 2]);
}

#[test]
fn such_a_mapping_is_not_asked_for_even_for_a_moment() {
    let kills = |protection| filtered([libc::SYS_mmap, libc::SYS_mprotect], protection, libc::SECCOMP_RET_KILL_PROCESS);
    let outcome = kills(PROT_WRITE | PROT_EXEC);
    assert_eq!(outcome.exits_with(0), TOTAL);
    assert!(!outcome.stderr.contains(" 0 side") && !outcome.stderr.contains("refused"), "{}", outcome.stderr);
    assert_eq!(kills(PROT_EXEC).status.code(), None, "the filter is in force");
}

#[test]
fn the_interpreter_goes_on_where_executable_memory_is_refused() {
    let outcome = filtered([libc::SYS_mprotect; 2], PROT_EXEC, libc::SECCOMP_RET_ERRNO | libc::EACCES as u32);
    assert_eq!(outcome.exits_with(0), TOTAL);
    assert_contains(&outcome.stderr, "traces:        0 ");
    assert_contains(&outcome.stderr, "the system refused executable memory");
}

#[test]
#[cfg(debug_assertions)]
fn the_interpreter_goes_on_when_the_arena_is_full() {
    let code = "for ($copy = $total = 0; $copy < 300; $copy++) eval('for ($i = 0; $i < 100; $i++) $total += $i;');
        echo $total;";
    let outcome = run(command(["--jit-hot=50", "--jit-stats", "-r", code]).env("MINIVM_STRESS", "limits"), "");
    assert_eq!(outcome.exits_with(0), "1485000");
    assert_contains(&outcome.stderr, "the code arena is full");
}
