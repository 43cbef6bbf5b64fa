mod behaviours;
mod program;
mod seeds;
mod senses;
mod stage;
