//! Marks named regions of a Rust program, for `perfkit valgrind run --regions`.
//!
//! ```
//! let sum = perfkit_regions::region("sum", || (1..=100u64).sum::<u64>());
//! assert_eq!(sum, 5050);
//! ```
//!
//! There is nothing to link, and outside Valgrind a mark costs a few instructions. Regions must not
//! nest or overlap, in any thread. Those of one name add up. The marks work on x86-64 and AArch64,
//! and do nothing elsewhere.
#![warn(missing_docs)]

use std::hint::black_box;

const CALLGRIND_ZERO: usize = 0x4354_0001;
const CALLGRIND_DUMP: usize = 0x4354_0003;
const CALLGRIND_START: usize = 0x4354_0004;
const CALLGRIND_STOP: usize = 0x4354_0005;
const CACHEGRIND_START: usize = 0x4347_0000;
const CACHEGRIND_STOP: usize = 0x4347_0001;

/// Counts `body` under `name`, even if it panics. The optimizer can neither move its work out of
/// the region nor drop it. Its result is dropped outside.
pub fn region<T>(name: &str, body: impl FnOnce() -> T) -> T {
    let _end = End([name.as_bytes(), b"\0"].concat());
    ask(CALLGRIND_ZERO, 0);
    ask(CALLGRIND_START, 0);
    ask(CACHEGRIND_START, 0);
    black_box(black_box(body)())
}

struct End(Vec<u8>);

impl Drop for End {
    #[inline]
    fn drop(&mut self) {
        // Stopping before the dump would leave a wrong summary in the file.
        ask(CALLGRIND_DUMP, self.0.as_ptr() as usize);
        ask(CACHEGRIND_STOP, 0);
        ask(CALLGRIND_STOP, 0);
        ask(CALLGRIND_ZERO, 0);
    }
}

#[inline(always)]
fn ask(request: usize, argument: usize) {
    let _words = [request, argument, 0, 0, 0, 0];
    // SAFETY: the rotations add up to none. Valgrind takes them as a sign to read the words, and
    // writes only the register that is marked as lost.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::asm!(
            "rol rdi, 3; rol rdi, 13; rol rdi, 61; rol rdi, 51; xchg rbx, rbx",
            in("rax") _words.as_ptr(),
            out("rdx") _,
            options(nostack),
        );
    }
    // SAFETY: as above.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!(
            "ror x12, x12, #3; ror x12, x12, #13; ror x12, x12, #51; ror x12, x12, #61",
            "orr x10, x10, x10",
            in("x4") _words.as_ptr(),
            out("x3") _,
            options(nostack),
        );
    }
}
