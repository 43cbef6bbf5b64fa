//! Starting, printing and exiting: by semihosting in QEMU, and by imports in WebAssembly.

use core::fmt::{self, Write};
use core::panic::PanicInfo;

#[cfg(target_os = "none")]
pub use semihosting::process::exit;

#[cfg(target_arch = "wasm32")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    pub safe fn exit(code: i32) -> !;
    safe fn put(byte: u32);
}

struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        #[cfg(target_os = "none")]
        semihosting::print!("{text}");
        #[cfg(target_arch = "wasm32")]
        text.bytes().for_each(|byte| put(byte.into()));
        Ok(())
    }
}

pub fn print(text: fmt::Arguments<'_>) {
    // The console itself never fails.
    let _ = Console.write_fmt(text);
}

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    print(format_args!("{info}\n"));
    exit(1)
}

/// Declares the entry point, which evaluates `work` and exits.
#[macro_export]
macro_rules! main {
    ($work:expr) => {
        #[cfg_attr(target_arch = "arm", cortex_m_rt::entry)]
        #[cfg_attr(target_arch = "riscv32", riscv_rt::entry)]
        #[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
        fn start() -> ! {
            $work;
            $crate::platform::exit(0)
        }
    };
}
