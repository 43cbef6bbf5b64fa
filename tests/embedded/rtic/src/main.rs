//! A tree in an RTIC software task, which waits for a timer, a channel and a timeout.

#![no_std]
#![no_main]

use bt_runtime::job::Job;
use bt_runtime::{Micros, Task, alarm, behavior_tree, job};
use rtic_monotonics::systick::prelude::*;
use rtic_sync::channel::{ReceiveError, Receiver};
use semihosting::println;

systick_monotonic!(Mono, 1_000);

behavior_tree! {
    tree Doorbell(press: &mut impl Job<Output = Result<u8, ReceiveError>>) {
        clock = Micros(Mono::now().duration_since_epoch().to_micros());

        until_failure {
            timeout(200ms) {
                let floor: u8 = await(press)?,
                action(println!("ring on floor {floor}")),
            },
            wait(20ms),
        }
    }
}

#[rtic::app(device = nrf51_pac, dispatchers = [SWI0])]
mod app {
    use super::*;

    #[shared]
    struct Shared {}

    #[local]
    struct Local {}

    #[init]
    fn init(cx: init::Context) -> (Shared, Local) {
        Mono::start(cx.core.SYST, 16_000_000);
        let (sender, receiver) = rtic_sync::make_channel!(u8, 2);
        doorbell::spawn(receiver).ok();
        visitors::spawn(sender).ok();
        (Shared {}, Local {})
    }

    #[task(priority = 1)]
    async fn doorbell(_: doorbell::Context, mut presses: Receiver<'static, u8, 2>) {
        job!(press = async |()| presses.recv().await);
        let mut tree = Doorbell::new();
        let status = alarm::drive(
            Micros::from_millis(10),
            |alarm| tree.tick_with_alarm(&mut press, alarm),
            |time| Mono::delay(time.0.micros_at_least()),
        )
        .await;
        println!("{status:?}");
        semihosting::process::exit(0)
    }

    /// Keeps the channel open after the last press, so that only the timeout can end the tree.
    #[task(priority = 1)]
    async fn visitors(
        _: visitors::Context,
        mut presses: rtic_sync::channel::Sender<'static, u8, 2>,
    ) {
        for floor in [3, 1] {
            Mono::delay(50.millis()).await;
            presses.send(floor).await.ok();
        }
        core::future::pending().await
    }
}
