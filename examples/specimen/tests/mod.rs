mod behaviours;
mod leap;
mod program;
mod seeds;
mod senses;
mod stage;
