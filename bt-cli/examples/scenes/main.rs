//! Records or serves the scenes that the debugger page is tested and measured with.

mod courier;
mod tape;
mod trees;

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Result, bail};
use bt_runtime::record::{Recorder, Track};

use courier::{Courier, DAY};
use tape::Tape;
use trees::{Army, Chatter, Hostile, Juggler, MARKUP, Quarrel, Sentry, World};

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["serve"] => serve("127.0.0.1:0"),
        ["serve", address] => serve(address),
        ["crowd", file, agents] => crowd(file, agents.parse()?),
        [scene, file, ticks] => record(scene, file, ticks.parse()?),
        _ => bail!(
            "usage: scenes serve [ADDRESS] | scenes crowd FILE AGENTS | \
             scenes castle|gap|courier|panic|hostile|chatter|army FILE TICKS"
        ),
    }
}

fn record(scene: &str, file: &str, ticks: u32) -> Result<()> {
    let mut recorder = Recorder::new(Tape::default());
    match scene {
        "castle" => {
            sentry(&mut recorder, ticks, |_| false);
            let (mut track, mut tree) = (Track::new("couple"), Quarrel::new());
            (0..6).for_each(|_| _ = recorder.tick(&mut track, &mut tree, ()));
            recorder.halt(&mut track, &mut tree, ());
        }
        "gap" => sentry(&mut recorder, ticks, |tick| (3..7).contains(&tick)),
        "courier" => {
            let (mut track, mut tree) = (Track::new("courier"), Courier::new());
            (0..ticks).for_each(|tick| _ = recorder.tick(&mut track, &mut tree, &(tick % DAY)));
        }
        "panic" => {
            let (mut track, mut tree) = (Track::new("juggler"), Juggler::new());
            for balls in (0..ticks).map(|tick| u32::from(tick != 5)) {
                _ = catch_unwind(AssertUnwindSafe(|| recorder.tick(&mut track, &mut tree, &balls)));
            }
        }
        "hostile" => {
            let (mut track, mut tree) = (Track::new(MARKUP), Hostile::new());
            (0..ticks).for_each(|_| _ = recorder.tick(&mut track, &mut tree, ()));
        }
        "chatter" => {
            let (mut track, mut tree) = (Track::new("chatter"), Chatter::new());
            (0..ticks).for_each(|tick| _ = recorder.tick(&mut track, &mut tree, &tick));
        }
        "army" => {
            let (mut track, mut tree) = (Track::new("army"), Army::new());
            (0..ticks).for_each(|_| _ = recorder.tick(&mut track, &mut tree, ()));
        }
        _ => bail!("there is no scene named {scene}"),
    }
    Ok(fs::write(file, &recorder.sink().bytes)?)
}

/// The alarm sounds in ticks 5 to 7 of every 20.
fn sentry(recorder: &mut Recorder<Tape>, ticks: u32, is_lost: fn(u32) -> bool) {
    let (mut track, mut tree) = (Track::new("sentry"), Sentry::new());
    for tick in 0..ticks {
        recorder.sink_mut().busy = is_lost(tick);
        recorder.tick(&mut track, &mut tree, &World { tick, alarm: (5..8).contains(&(tick % 20)) });
    }
}

/// Forty frames. Sentry `n` comes in frame `n % 10`, and if `n` is odd it goes after frame 29. Only
/// sentry 2 hears an alarm.
fn crowd(file: &str, agents: u32) -> Result<()> {
    let mut recorder = Recorder::create(file)?;
    let mut sentries: Vec<_> =
        (0..agents).map(|n| (n, Track::new(format!("sentry {n}")), Sentry::new())).collect();
    let (mut track, mut couple) = (Track::new("couple"), Quarrel::new());
    for tick in 0..40 {
        sentries.retain(|(n, ..)| n % 2 == 0 || tick < 30);
        for (n, track, tree) in sentries.iter_mut().filter(|(n, ..)| n % 10 <= tick) {
            recorder.tick(track, tree, &World { tick, alarm: *n == 2 && tick % 4 == 0 });
        }
        recorder.tick(&mut track, &mut couple, ());
    }
    Ok(recorder.finish()?)
}

/// Prints its address, and then each tick's number and alarm once that tick has returned. The line
/// `alarm` on standard input sounds the alarm, any other ends it, and the input's end is the program's.
/// The line `relieve` also drops the sentry for a new one.
fn serve(address: &str) -> Result<()> {
    let mut recorder = Recorder::serve(address)?;
    writeln!(io::stdout(), "{}", recorder.address())?;
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
    });
    let (mut track, mut tree) = (Track::new("sentry"), Sentry::new());
    let mut world = World { tick: 0, alarm: false };
    loop {
        recorder.tick(&mut track, &mut tree, &world);
        writeln!(io::stdout(), "{} {}", world.tick, world.alarm)?;
        world.tick += 1;
        match orders.recv_timeout(Duration::from_millis(20)) {
            Ok(order) if order == "relieve" => {
                (track, tree, world.alarm) = (Track::new("relief"), Sentry::new(), false);
            }
            Ok(order) => world.alarm = order == "alarm",
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
