//! The sensor node as a behavior tree.

#![no_std]
#![no_main]

use bt_runtime::job::Job;
use bt_runtime::{Micros, Task, alarm, behavior_tree, job};
use embassy_time::{Instant, Timer};
use sensor::gateway::{COMMANDS, Command};
use sensor::log::{log, log_value};
use sensor::{Fault, board, simulated};

behavior_tree! {
    const tree Node(
        measure: &mut impl Job<Output = Result<u16, Fault>>,
        send: &mut impl Job<u16, Output = Result<(), Fault>>,
        receive: &mut impl Job<Output = Command>,
    ) {
        clock = Micros(Instant::now().as_micros());
        blackboard { period_secs: u8 = 10 }

        until_success {
            race {
                every(Micros::from_secs(bb.period_secs.into())) {
                    selector {
                        sequence {
                            let reading: u16 = await(measure)?,
                            retry(3) {
                                selector {
                                    timeout(200ms) { await(send, reading) },
                                    force_failure { action(log("no answer")), wait(50ms) },
                                }
                            },
                            action(log("delivered")),
                        },
                        action(log("report missed")),
                    }
                },
                sequence {
                    let command: Command = await(receive),
                    match command {
                        Command::ReportEvery { secs: u8 } => force_failure {
                            action(bb.period_secs = secs; log_value("new period", secs.into()))
                        },
                        Command::PowerOff => action(log("power off")),
                    },
                },
            }
        }
    }
}

/// No node here needs polling, so this is only the pause before a loop's next pass.
const POLL_PERIOD: Micros = Micros(100);

#[embassy_executor::task]
async fn node() {
    let (mut thermometer, mut radio) = (simulated::thermometer(), simulated::radio());
    job!(measure = async move |()| thermometer.measure().await);
    job!(send = async move |reading| radio.send(reading).await);
    job!(receive = |()| COMMANDS.receive());

    // Made at run time, its state would link `memset`.
    let mut tree = const { Node::new() };
    alarm::drive(
        POLL_PERIOD,
        |alarm| tree.tick_with_alarm((&mut measure, &mut send, &mut receive), alarm),
        |time| Timer::after_micros(time.0),
    )
    .await;
    board::power_off()
}

#[cortex_m_rt::entry]
fn main() -> ! {
    board::run(node())
}
