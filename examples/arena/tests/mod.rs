mod boss;
mod creatures;
mod drill;
mod matches;
mod saves;
