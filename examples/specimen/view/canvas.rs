//! A frame of coloured characters.

pub const COLUMNS: usize = 80;
pub const ROWS: usize = 23;

/// The parameters of an ANSI colour sequence.
pub type Style = &'static str;

pub const PLAIN: Style = "0";
pub const BOLD: Style = "0;1";
pub const FAINT: Style = "0;38;5;243";
pub const SHADOW: Style = "0;38;5;238";
pub const STONE: Style = "0;38;5;247";
pub const GRASS: Style = "0;38;5;28";
pub const TORCH: Style = "0;38;5;178";
pub const SOLDIER: Style = "0;1;38;5;39";
pub const CREATURE: Style = "0;1;38;5;207";
pub const TRAIL: Style = "0;38;5;133";
pub const BLOOD: Style = "0;1;38;5;196";
pub const ACTIVE: Style = "0;1;38;5;41";

pub struct Canvas([[(char, Style); COLUMNS]; ROWS]);

impl Canvas {
    pub fn blank() -> Self {
        Self([[(' ', PLAIN); COLUMNS]; ROWS])
    }

    /// Writes as much of the text as fits, and returns the column after it.
    pub fn write(&mut self, column: usize, row: usize, style: Style, text: &str) -> usize {
        for (place, symbol) in self.0[row].iter_mut().skip(column).zip(text.chars()) {
            *place = (symbol, style);
        }
        column + text.chars().count()
    }

    pub fn lines(&self, in_colour: bool) -> impl Iterator<Item = String> {
        self.0.iter().map(move |row| {
            let (mut line, mut current) = (String::new(), PLAIN);
            for &(symbol, style) in row {
                if in_colour && style != current {
                    line += &format!("\x1b[{style}m");
                    current = style;
                }
                line.push(symbol);
            }
            if current != PLAIN {
                line += "\x1b[0m";
            }
            line
        })
    }
}
