//! Asks the model over TCP: one line of JSON each way.

use std::io;
use std::net::SocketAddr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::city::Order;
use crate::model::Chances;

pub const LONGEST_LINE: u64 = 1_024;

/// Why the model was of no help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Slow,
    Gone,
    Malformed,
}

impl From<io::Error> for Fault {
    fn from(_: io::Error) -> Self {
        Self::Gone
    }
}

pub type Reply = Result<Chances, Fault>;

/// Each request has its own connection. A `timeout` drops this future and so closes it, which is
/// why a late reply cannot be taken for the next request's.
pub async fn ask(server: SocketAddr, order: Order) -> Reply {
    let mut stream = TcpStream::connect(server).await?;
    send(&mut stream, order).await?;
    let chances @ Chances { bike, van, drone } = receive(&mut stream).await?;
    let are_chances = [bike, van, drone].iter().all(|chance| (0.0..=1.0).contains(chance));
    are_chances.then_some(chances).ok_or(Fault::Malformed)
}

pub async fn send(stream: &mut TcpStream, message: impl Serialize) -> io::Result<()> {
    let line = serde_json::to_string(&message)? + "\n";
    stream.write_all(line.as_bytes()).await
}

/// Reads a connection's only message. Anything after it may be lost.
pub async fn receive<T: DeserializeOwned>(stream: &mut TcpStream) -> Result<T, Fault> {
    let mut line = Vec::new();
    match BufReader::new(stream.take(LONGEST_LINE)).read_until(b'\n', &mut line).await? {
        0 => Err(Fault::Gone),
        _ => serde_json::from_slice(&line).map_err(|_| Fault::Malformed),
    }
}
