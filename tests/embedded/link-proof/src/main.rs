//! A program that is linked and never run. It has no allocator, and its panic handler calls a
//! function that does not exist, so it links only if nothing allocates and nothing can panic.

#![no_std]
#![no_main]

#[cfg(feature = "allocating-leaf")]
extern crate alloc;

use core::hint::black_box;
use core::panic::PanicInfo;

use bt_runtime::alarm::{Alarm, Due};
use bt_runtime::{Micros, Task, Uptime};
use every_kind::{EveryKind, INTERRUPT, Inputs};

#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_path_is_linked() -> !;
    }
    a_panic_path_is_linked()
}

/// Inputs of which the optimizer knows nothing.
struct Opaque;

impl Inputs for Opaque {
    fn time(&mut self) -> Micros {
        black_box(Micros(0))
    }

    fn number(&mut self) -> u32 {
        black_box(0)
    }

    fn score(&mut self) -> f32 {
        black_box(0.0)
    }

    fn span(&mut self) -> Micros {
        self.time()
    }

    fn finish(&mut self) {
        #[cfg(feature = "allocating-leaf")]
        black_box(alloc::boxed::Box::new(self.number()));
        #[cfg(feature = "panicking-leaf")]
        black_box([1, 2][self.number() as usize]);
    }
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    let mut tree = EveryKind::new();
    loop {
        black_box(black_box(&mut tree).tick(&mut Opaque));
        let mut alarm = black_box(Alarm::new(Opaque.time()));
        black_box(black_box(&mut tree).tick_with_alarm(&mut Opaque, &mut alarm));
        black_box(alarm.sleep());
        for (_, due) in Due::among(black_box(&mut [Due::default(); 40]), Opaque.time()) {
            let tick = |alarm: &mut Alarm<'_>| tree.tick_with_alarm(&mut Opaque, alarm);
            black_box(due.tick(Opaque.time(), alarm.clone(), tick));
        }
        black_box(&mut tree).halt(&mut Opaque);

        INTERRUPT.fire();
        // One rate divides a second and one does not: they take different paths.
        black_box(black_box(Uptime::<1_000>::new()).update(Opaque.number()));
        black_box(black_box(Uptime::<32_768>::new()).update(Opaque.number()));
    }
}
