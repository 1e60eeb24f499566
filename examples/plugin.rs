//! A plugin in Rust. Try `bench fuzz --plugin plugin.rs`, then `bench --plugin plugin.rs`.
use std::os::raw::{c_char, c_void};
use std::slice;

/// `lift_case` of lift.h.
#[repr(C)]
pub struct Case {
    k: *const u32,
    floors: u32,
    from: u32,
    to: u32,
}

/// `lift_solver` of lift.h.
#[repr(C)]
pub struct Solver {
    abi: u32,
    name: *const c_char,
    summary: *const c_char,
    max_floors: u32,
    scratch_bytes: extern "C" fn(u32) -> usize,
    solve: unsafe extern "C" fn(*const Case, usize, *mut i32, *mut c_void),
}

// Its pointers lead only to constants.
unsafe impl Sync for Solver {}

fn fewest_presses(k: &[u32], from: usize, to: usize) -> i32 {
    let mut presses = vec![-1; k.len()];
    let mut queue = vec![from];
    let mut head = 0;
    presses[from] = 0;
    while head < queue.len() && presses[to] < 0 {
        let here = queue[head];
        let jump = k[here] as usize;
        head += 1;
        for next in [here + jump, here.wrapping_sub(jump)] {
            if next < k.len() && presses[next] < 0 {
                presses[next] = presses[here] + 1;
                queue.push(next);
            }
        }
    }
    presses[to]
}

extern "C" fn scratch_bytes(_floors: u32) -> usize {
    0
}

unsafe extern "C" fn solve(cases: *const Case, count: usize, answers: *mut i32, _: *mut c_void) {
    for i in 0..count {
        let case = &*cases.add(i);
        let k = slice::from_raw_parts(case.k, case.floors as usize);
        *answers.add(i) = fewest_presses(k, case.from as usize, case.to as usize);
    }
}

#[no_mangle]
pub static lift_plugin: Solver = Solver {
    abi: 1,
    name: b"example-rust\0".as_ptr().cast(),
    summary: b"BFS with vectors\0".as_ptr().cast(),
    max_floors: 0,
    scratch_bytes,
    solve,
};
