//! The server that moves the robot. Like a ROS action server, it works on one request at a time,
//! and takes a while to acknowledge a cancel.

use bt_runtime::{Micros, Status};

use crate::robot::{Deed, Fault, Robot};

const TIME_PER_CELL: Micros = Micros::from_millis(400);
const PATIENCE: Micros = Micros::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// Along whichever path is the latest.
    Follow,
    Spin,
    Wait,
    BackUp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Server {
    #[default]
    Idle,
    /// `since` is when the motion began, or last got somewhere.
    Working {
        motion: Motion,
        since: Micros,
    },
    Cancelling {
        until: Micros,
    },
}

impl Robot {
    pub fn request(&mut self, motion: Motion) -> Result<(), Fault> {
        if self.server != Server::Idle {
            return Err(self.fail(Fault::ServerBusy));
        }
        match motion {
            Motion::Follow => {}
            Motion::Spin => self.note(Deed::Spins),
            Motion::Wait => self.note(Deed::Waits),
            Motion::BackUp => self.back_up()?,
        }
        self.server = Server::Working { motion, since: self.time };
        Ok(())
    }

    /// Works on the request, and says how it stands.
    pub fn progress(&mut self) -> Result<Status, Fault> {
        let Server::Working { motion, since } = self.server else { return Ok(Status::Failure) };
        let lasting =
            |time| Ok(if self.time - since < time { Status::Running } else { Status::Success });
        let outcome = match motion {
            Motion::Follow => self.follow(self.time - since),
            Motion::Spin => lasting(Micros::from_secs(1)),
            Motion::Wait => lasting(Micros::from_secs(5)),
            Motion::BackUp => lasting(Micros::from_millis(500)),
        };
        if outcome != Ok(Status::Running) {
            self.server = Server::Idle;
        }
        outcome
    }

    pub fn cancel(&mut self) {
        self.note(Deed::Cancels);
        self.server = Server::Cancelling { until: self.time + self.time_to_cancel };
    }

    pub fn acknowledge_cancel_if_due(&mut self) {
        if matches!(self.server, Server::Cancelling { until } if until <= self.time) {
            self.note(Deed::HearsAcknowledgement);
            self.server = Server::Idle;
        }
    }

    fn follow(&mut self, still_for: Micros) -> Result<Status, Fault> {
        if still_for >= TIME_PER_CELL && self.advance() {
            self.server = Server::Working { motion: Motion::Follow, since: self.time };
        } else if still_for >= PATIENCE {
            return Err(self.fail(Fault::NoProgress));
        }
        if self.at != self.goal {
            return Ok(Status::Running);
        }
        self.note(Deed::Arrives);
        Ok(Status::Success)
    }
}
