//! Serves the model on loopback, as well or as badly as it is told to.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use crate::model::Model;
use crate::wire::{self, Fault};

const OVERLOADED_DELAY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum Health {
    Well,
    Overloaded,
    /// Hangs up at once. It keeps its port, so that no request goes to another program.
    Down,
}

pub async fn spawn(model: Model, health: watch::Receiver<Health>) -> io::Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(answer(stream, model, *health.borrow()));
        }
    });
    Ok(address)
}

async fn answer(mut stream: TcpStream, model: Model, health: Health) -> Result<(), Fault> {
    match health {
        Health::Well => {}
        Health::Overloaded => tokio::time::sleep(OVERLOADED_DELAY).await,
        Health::Down => return Ok(()),
    }
    let order = wire::receive(&mut stream).await?;
    Ok(wire::send(&mut stream, model.predict(order)).await?)
}
