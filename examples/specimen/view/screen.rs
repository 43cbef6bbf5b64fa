//! The terminal.
//!
//! It changes no mode and never hides the cursor, so Ctrl-C leaves nothing to restore.

use std::env;
use std::io::{self, Write};

use terminal_size::{Height, Width, terminal_size_of};

use super::Scene;
use super::canvas::{COLUMNS, ROWS};

pub struct Screen {
    in_colour: bool,
}

impl Screen {
    /// `None` if the output is not a terminal that can show a frame.
    pub fn open() -> io::Result<Option<Self>> {
        let Some((columns, rows)) = size() else { return Ok(None) };
        if env::var_os("TERM").is_some_and(|name| name == "dumb") {
            return Ok(None);
        }
        if let Some(need) = unmet_need(columns, rows) {
            eprintln!("{need} Here is the story instead.");
            return Ok(None);
        }
        // Scrolls what was on the screen into the history, where clearing would lose it.
        io::stdout().write_all("\n".repeat(rows).as_bytes())?;
        Ok(Some(Self { in_colour: env::var_os("NO_COLOR").is_none_or(|it| it.is_empty()) }))
    }

    pub fn draw(&self, scene: &Scene) -> io::Result<()> {
        // The window may have shrunk since it was opened.
        let lines = match size().and_then(|(columns, rows)| unmet_need(columns, rows)) {
            Some(need) => vec![need],
            None => scene.paint().lines(self.in_colour).collect(),
        };
        let frame = format!("\x1b[H{}\n\x1b[J", lines.join("\n"));
        let mut out = io::stdout().lock();
        out.write_all(frame.as_bytes())?;
        out.flush()
    }
}

fn size() -> Option<(usize, usize)> {
    let (Width(columns), Height(rows)) = terminal_size_of(io::stdout())?;
    Some((columns.into(), rows.into()))
}

/// The cursor rests on one more row, below the frame.
fn unmet_need(columns: usize, rows: usize) -> Option<String> {
    (columns < COLUMNS || rows <= ROWS).then(|| {
        format!("The map needs a terminal of {COLUMNS}x{}; this is {columns}x{rows}.", ROWS + 1)
    })
}
