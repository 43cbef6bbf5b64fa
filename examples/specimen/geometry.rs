//! Cells, and grids of them. Distances are in paces.

use std::fmt;
use std::ops::{Index, IndexMut};

pub const WIDTH: i32 = 50;
pub const HEIGHT: i32 = 17;

/// One character of the map. Like a character it is twice as high as wide: one pace by two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Self { x, y }))
    }

    /// The cells of the map that are at most `paces` away, this one included.
    pub fn within(self, paces: f32) -> impl Iterator<Item = Self> {
        let reach = paces as i32;
        let rows = (self.y - reach / 2).max(0)..(self.y + reach / 2 + 1).min(HEIGHT);
        let columns = (self.x - reach).max(0)..(self.x + reach + 1).min(WIDTH);
        rows.flat_map(move |y| columns.clone().map(move |x| Self { x, y }))
            .filter(move |&cell| self.distance(cell) <= paces)
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .map(move |(x, y)| Self::new(self.x + x, self.y + y))
            .filter(|cell| cell.x >= 0 && cell.x < WIDTH && cell.y >= 0 && cell.y < HEIGHT)
    }

    pub fn distance(self, to: Self) -> f32 {
        let (x, y) = (to.x - self.x, 2 * (to.y - self.y));
        ((x * x + y * y) as f32).sqrt()
    }

    /// The straight line to `to`, without this cell.
    pub fn line_to(self, to: Self) -> impl Iterator<Item = Self> {
        let (x, y) = (to.x - self.x, to.y - self.y);
        let steps = x.abs().max(y.abs());
        let part = move |span: i32, step: i32| (2 * span * step + steps).div_euclid(2 * steps);
        (1..=steps).map(move |step| Self::new(self.x + part(x, step), self.y + part(y, step)))
    }

    pub fn heading_to(self, to: Self) -> Heading {
        let alignment = |heading: &Heading| heading.alignment(self, to);
        (0..16).map(Heading).max_by(|a, b| alignment(a).total_cmp(&alignment(b))).unwrap()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// One of sixteen directions, clockwise from east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading(i32);

impl Heading {
    pub const EAST: Self = Self(0);

    pub fn turned(self, sixteenths: i32) -> Self {
        Self((self.0 + sixteenths).rem_euclid(16))
    }

    /// The shorter turn to `other`, in sixteenths.
    pub fn turn_to(self, other: Self) -> i32 {
        (other.0 - self.0 + 8).rem_euclid(16) - 8
    }

    /// The cosine of the angle between this heading and the way from one cell to another.
    pub fn alignment(self, from: Cell, to: Cell) -> f32 {
        // A table, since `cos` differs between platforms and a seed must not.
        const COSINES: [f32; 9] = [1.0, 0.92, 0.71, 0.38, 0.0, -0.38, -0.71, -0.92, -1.0];
        let cosine = |axis| COSINES[self.turn_to(Self(axis)).unsigned_abs() as usize];
        let along = cosine(0) * (to.x - from.x) as f32 + cosine(4) * 2.0 * (to.y - from.y) as f32;
        along / from.distance(to).max(1.0)
    }
}

/// A value for each cell of the map.
#[derive(Clone)]
pub struct Grid<T>(Vec<T>);

impl<T: Clone> Grid<T> {
    pub fn filled(value: T) -> Self {
        Self(vec![value; (WIDTH * HEIGHT) as usize])
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[(cell.y * WIDTH + cell.x) as usize]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[(cell.y * WIDTH + cell.x) as usize]
    }
}
