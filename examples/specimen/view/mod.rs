//! Paints a tick: the map, the creature's mind beside it, and the story below.

mod canvas;
mod screen;

use bt_runtime::{Node, Tree};

use crate::geometry::{Cell, HEIGHT, WIDTH};
use crate::map::Ground;
use crate::simulation::Simulation;
use crate::story::{Story, Topic};
use crate::trees::{PATIENCE, Specimen};
use crate::world::{Event, FULL_HEALTH};
use canvas::*;
pub use screen::Screen;

const RIGHT_EDGE: usize = WIDTH as usize + 1;
const BOTTOM_EDGE: usize = HEIGHT as usize + 1;
const PANEL: usize = RIGHT_EDGE + 3;
const BLACKBOARD_ROW: usize = 12;

pub struct Scene<'a> {
    pub seed: u64,
    pub simulation: &'a Simulation,
    pub tree: &'a Specimen,
    pub story: &'a Story,
}

impl Scene<'_> {
    pub fn paint(&self) -> Canvas {
        let mut canvas = Canvas::blank();
        self.paint_border(&mut canvas);
        self.paint_map(&mut canvas);
        self.paint_branch(&mut canvas);
        self.paint_blackboard(&mut canvas);
        self.paint_story(&mut canvas);
        canvas
    }

    fn paint_border(&self, canvas: &mut Canvas) {
        let world = &self.simulation.world;
        let rule = "─".repeat(WIDTH as usize);
        canvas.write(0, 0, FAINT, &format!("╭{rule}╮"));
        canvas.write(0, BOTTOM_EDGE, FAINT, &format!("╰{rule}╯"));
        for row in 1..BOTTOM_EDGE {
            canvas.write(0, row, FAINT, "│");
            canvas.write(RIGHT_EDGE, row, FAINT, "│");
        }
        let column = canvas.write(2, 0, BOLD, " SPECIMEN ");
        canvas.write(column, 0, FAINT, &format!("seed {} ", self.seed));
        let time = format!(" {:4.1}s ", world.time.as_secs_f32());
        let column = canvas.write(RIGHT_EDGE - time.len() - 5, 0, FAINT, &time);
        canvas.write(column, 0, FAINT, &format!("{} ", "♡".repeat(FULL_HEALTH as usize)));
        canvas.write(column, 0, BLOOD, &"♥".repeat(world.health as usize));

        let legend = [
            (CREATURE, "@", "creature"),
            (SOLDIER, "1", "soldier"),
            (TORCH, "░", "watched"),
            (GRASS, "\"", "cover"),
            (TRAIL, "◇", "point of interest"),
            (TRAIL, "?", "last known"),
        ];
        let mut column = 1;
        for (style, symbol, meaning) in legend {
            column = canvas.write(column, BOTTOM_EDGE + 1, style, symbol);
            column = canvas.write(column, BOTTOM_EDGE + 1, FAINT, &format!(" {meaning}  "));
        }
    }

    /// Later layers hide earlier ones.
    fn paint_map(&self, canvas: &mut Canvas) {
        let Simulation { world, senses, body } = self.simulation;
        let mut put = |cell: Cell, style, symbol: &str| {
            canvas.write(cell.x as usize + 1, cell.y as usize + 1, style, symbol);
        };
        for cell in Cell::all() {
            let if_charted =
                |style| if senses.chart[cell] == world.map[cell] { style } else { SHADOW };
            match world.map[cell] {
                _ if world.watched[cell] => put(cell, TORCH, "░"),
                Ground::Wall => put(cell, if_charted(STONE), "█"),
                Ground::Cover => put(cell, if_charted(GRASS), "\""),
                Ground::Open => {}
            }
        }
        body.route.iter().for_each(|&cell| put(cell, TRAIL, "·"));
        put(senses.suggestion, TRAIL, "◇");
        if let Some(place) = self.tree.blackboard.last_known.filter(|_| senses.prey.is_none()) {
            put(place, TRAIL, "?");
        }
        world.fallen.iter().for_each(|&cell| put(cell, BLOOD, "†"));
        for soldier in &world.soldiers {
            soldier.line_of_fire().iter().for_each(|&cell| put(cell, BLOOD, "·"));
        }
        for event in &world.events {
            if let Event::Shot { path, .. } = event {
                path.iter().for_each(|&cell| put(cell, BLOOD, "*"));
            }
        }
        for soldier in &world.soldiers {
            put(soldier.at, SOLDIER, &soldier.number.to_string());
        }
        put(world.creature, if world.health == 0 { BLOOD } else { CREATURE }, "@");
    }

    fn paint_branch(&self, canvas: &mut Canvas) {
        heading(canvas, 0, "running branch");
        let running: Vec<_> = self.tree.stacks().flat_map(|stack| stack.frames()).collect();
        let mut outline = Vec::new();
        list_labels(Specimen::INFO.root(), 0, &running, &mut outline);
        for (row, (node, depth)) in (1..BLACKBOARD_ROW).zip(outline) {
            let (style, mark) =
                if running.contains(&node) { (ACTIVE, '▶') } else { (FAINT, '·') };
            let label = node.label().unwrap_or_default();
            canvas.write(PANEL + 2 * depth, row, style, &format!("{mark} {label}"));
        }
    }

    fn paint_blackboard(&self, canvas: &mut Canvas) {
        let (blackboard, senses) = (&self.tree.blackboard, &self.simulation.senses);
        let place = |cell: Option<Cell>| cell.map_or("-".to_owned(), |cell| cell.to_string());
        let (lurked, patience) = (blackboard.lurked.as_secs_f32(), PATIENCE.as_secs_f32());
        let fields = [
            ("last_known", place(blackboard.last_known)),
            ("flee_from", place(blackboard.flee_from)),
            ("lurked", format!("{lurked:.1}s of {patience}s")),
        ];
        let row = table(canvas, BLACKBOARD_ROW, "blackboard", &fields);
        let zone = format!("{:?}", senses.zone(senses.at)).to_lowercase();
        table(canvas, row, "senses", &[("prey", place(senses.prey_at())), ("zone", zone)]);
    }

    fn paint_story(&self, canvas: &mut Canvas) {
        let (rows, lines) = (BOTTOM_EDGE + 2..ROWS, &self.story.lines);
        let latest = &lines[lines.len().saturating_sub(rows.len())..];
        for (row, line) in rows.zip(latest) {
            let style = match line.topic {
                Topic::Creature => PLAIN,
                Topic::Soldiers => SOLDIER,
                Topic::Blood => BLOOD,
                Topic::Ending => BOLD,
            };
            canvas.write(0, row, style, &line.to_string());
        }
    }
}

/// Lists the labelled nodes with their depths, unfolding only those that are running.
fn list_labels(node: Node, depth: usize, running: &[Node], outline: &mut Vec<(Node, usize)>) {
    let is_labelled = node.label().is_some();
    if is_labelled {
        outline.push((node, depth));
    }
    if !is_labelled || running.contains(&node) {
        let depth = depth + usize::from(is_labelled);
        node.children().for_each(|child| list_labels(child, depth, running, outline));
    }
}

fn heading(canvas: &mut Canvas, row: usize, title: &str) {
    let column = canvas.write(PANEL, row, BOLD, title);
    canvas.write(column + 1, row, FAINT, &"─".repeat(COLUMNS - column - 2));
}

/// Returns the row after it.
fn table(canvas: &mut Canvas, top: usize, title: &str, fields: &[(&str, String)]) -> usize {
    heading(canvas, top, title);
    for (row, (name, value)) in (top + 1..).zip(fields) {
        canvas.write(PANEL, row, FAINT, name);
        canvas.write(PANEL + 12, row, PLAIN, value);
    }
    top + 1 + fields.len()
}
