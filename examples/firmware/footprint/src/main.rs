//! Prints what the charger's tree costs on a Cortex-M0, beside a hand-written state machine.

mod image;
mod trace;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use bt_runtime::Tree;
use charger::Charger;

use image::Image;
use trace::Run;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const TARGET: &str = "thumbv6m-none-eabi";
const FLASH_LIMIT: u64 = 2_048;
const RATIO_GOAL: f64 = 1.25;

const _: () = assert!(Charger::NODES >= 15, "the flash limit is set for 15 nodes or more");

fn main() -> ExitCode {
    match report() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn report() -> Result<()> {
    let directory = build()?;
    let path = |name| directory.join(format!("footprint-{name}"));
    let empty = Measured::of(&path("empty"))?;
    let hand = Measured::of(&path("hand"))?;
    let tree = Measured::of(&path("tree"))?;
    if tree.run.output != hand.run.output || tree.run.output == empty.run.output {
        return Err(
            "the tree must act as the hand-written machine, and not as the empty one".into()
        );
    }

    println!("{} nodes, {} ticks, {TARGET}\n", Charger::NODES, tree.run.ticks);
    println!("| | Empty | Hand | Tree | Ratio | Hand, net | Tree, net | Ratio, net |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    let row = |title, goal, figure: fn(&Measured) -> u64| {
        print_row(title, goal, [&empty, &hand, &tree].map(figure));
    };
    row("Flash, bytes", Some(RATIO_GOAL), |it| it.image.flash());
    row("Static RAM, bytes", None, |it| it.image.ram);
    row("Peak stack of a tick, bytes", None, |it| it.run.peak_stack);
    row("Instructions, worst tick", Some(RATIO_GOAL), |it| it.run.worst_instructions);
    row("Instructions, all ticks", None, |it| it.run.total_instructions);
    println!();

    check_flash(tree.image.flash() - empty.image.flash())?;
    check_names(&tree.image, &Image::read(&path("named"))?)
}

struct Measured {
    image: Image,
    run: Run,
}

impl Measured {
    fn of(path: &Path) -> Result<Self> {
        let image = Image::read(path)?;
        let run = Run::trace(path, image.tick_address)?;
        Ok(Self { image, run })
    }
}

/// Builds the images, and gives their directory.
fn build() -> Result<PathBuf> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "--package", "device", "--bin", "footprint-*"])
        .args(["--target", TARGET, "--target-dir", "target"])
        .current_dir(&workspace)
        .status()?;
    if !status.success() {
        return Err("the images did not build".into());
    }
    Ok(workspace.join("target").join(TARGET).join("release"))
}

fn print_row(title: &str, goal: Option<f64>, [empty, hand, tree]: [u64; 3]) {
    let compare = |hand: u64, tree: u64| {
        let ratio = tree as f64 / hand as f64;
        let mark = match goal {
            Some(goal) if ratio > goal => format!(" (MISSES {goal})"),
            _ => String::new(),
        };
        format!("{hand} | {tree} | {ratio:.2}{mark}")
    };
    let (whole, net) = (compare(hand, tree), compare(hand - empty, tree - empty));
    println!("| {title} | {empty} | {whole} | {net} |");
}

fn check_flash(bytes: u64) -> Result<()> {
    if bytes >= FLASH_LIMIT {
        return Err(
            format!("the tree takes {bytes} bytes of flash, not under {FLASH_LIMIT}").into()
        );
    }
    println!("The tree takes {bytes} bytes of flash, under the limit of {FLASH_LIMIT}.");
    Ok(())
}

/// `control` asks for the names, which shows that the search can find them.
fn check_names(plain: &Image, control: &Image) -> Result<()> {
    let nodes = Charger::INFO.nodes();
    let mut names = vec![Charger::INFO.name()];
    names.extend(nodes.iter().filter_map(|node| node.label()));
    names.extend(nodes.iter().map(|node| node.source()).filter(|source| !source.is_empty()));
    if let Some(name) = names.iter().find(|name| plain.contains(name)) {
        return Err(format!("{name:?} is linked, though nothing asks for it").into());
    }
    if let Some(name) = names.iter().find(|name| !control.contains(name)) {
        return Err(format!("{name:?} is not found in the image that asks for it").into());
    }
    let (count, extra) = (names.len(), control.flash() - plain.flash());
    println!("None of its {count} names is linked. Asking links them all, for {extra} bytes more.");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_kibibytes_is_too_much() {
        assert_eq!([2_047, 2_048].map(|bytes| check_flash(bytes).is_ok()), [true, false]);
    }
}
