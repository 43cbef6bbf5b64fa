//! The spawned tree against servers on loopback.

use fastrand::Rng;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::watch;
use tokio::time;

use super::{FOR_THE_BIKE, FOR_THE_DRONE, PATIENCE};
use crate::city::Order;
use crate::city::Vehicle::{self, Bike, Drone, Van};
use crate::dispatcher::Dispatcher;
use crate::model::Model;
use crate::server::{self, Health};
use crate::wire::{self, Fault, LONGEST_LINE, Reply};
use crate::{IN_A_GALE, IN_A_JAM, NEARBY, PAST_DELIVERIES};

async fn decide(dispatcher: &mut Dispatcher, order: Order) -> (Vehicle, Reply) {
    dispatcher.orders.send(order).unwrap();
    dispatcher.decisions.recv().await.unwrap()
}

/// A dispatcher whose server is played by the test.
struct Stage {
    dispatcher: Dispatcher,
    listener: TcpListener,
}

impl Stage {
    async fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = listener.local_addr().unwrap();
        let dispatcher = Dispatcher::spawn(PATIENCE, move |order| wire::ask(server, order));
        Self { dispatcher, listener }
    }

    /// Places an order, and returns the connection on which the tree awaits its reply.
    async fn request(&self, order: Order) -> TcpStream {
        self.dispatcher.orders.send(order).unwrap();
        let (mut stream, _) = self.listener.accept().await.unwrap();
        assert_eq!(wire::receive(&mut stream).await, Ok(order));
        stream
    }

    async fn decision(&mut self) -> (Vehicle, Reply) {
        self.dispatcher.decisions.recv().await.unwrap()
    }
}

/// The clock does not stay paused, or tokio would skip to the next deadline while a reply travels.
async fn skip_to_the_deadline() {
    time::pause();
    time::advance(PATIENCE).await;
    time::resume();
}

#[tokio::test]
async fn the_models_best_score_wins_whenever_it_is_up() {
    let model = Model::train(PAST_DELIVERIES, &mut Rng::with_seed(1));
    let health = watch::Sender::new(Health::Down);
    let server = server::spawn(model, health.subscribe()).await.unwrap();
    let mut dispatcher = Dispatcher::spawn(PATIENCE, move |order| wire::ask(server, order));
    assert_eq!(decide(&mut dispatcher, IN_A_JAM).await, (Van, Err(Fault::Gone)));

    health.send(Health::Well).unwrap();
    for (order, best) in [(NEARBY, Bike), (IN_A_GALE, Van), (IN_A_JAM, Drone)] {
        assert_eq!(decide(&mut dispatcher, order).await, (best, Ok(model.predict(order))));
    }
}

#[tokio::test]
async fn a_refused_connection_leads_to_the_rule_of_thumb() {
    // It never listens, but keeps the port from other programs.
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let server = socket.local_addr().unwrap();
    let mut dispatcher = Dispatcher::spawn(PATIENCE, move |order| wire::ask(server, order));
    assert_eq!(decide(&mut dispatcher, NEARBY).await, (Bike, Err(Fault::Gone)));
}

#[tokio::test]
async fn a_slow_model_is_hung_up_on() {
    let mut stage = Stage::new().await;
    let mut stream = stage.request(IN_A_JAM).await;
    skip_to_the_deadline().await;
    assert_eq!(stage.decision().await, (Van, Err(Fault::Slow)));
    assert_eq!(wire::receive::<Order>(&mut stream).await, Err(Fault::Gone));
}

#[tokio::test]
async fn a_late_reply_is_not_taken_for_the_next_requests() {
    let mut stage = Stage::new().await;
    let mut first = stage.request(NEARBY).await;
    skip_to_the_deadline().await;
    assert_eq!(stage.decision().await, (Bike, Err(Fault::Slow)));

    let mut second = stage.request(IN_A_JAM).await;
    // The tree has hung up, so this may fail.
    _ = wire::send(&mut first, FOR_THE_BIKE).await;
    wire::send(&mut second, FOR_THE_DRONE).await.unwrap();
    assert_eq!(stage.decision().await, (Drone, Ok(FOR_THE_DRONE)));
}

#[tokio::test]
async fn a_malformed_reply_leads_to_the_rule_of_thumb() {
    let too_long = [b' '; LONGEST_LINE as usize];
    let replies: [&[u8]; 4] = [
        b"\xff not JSON\n",
        b"{\"bike\": 0.1, \"drone\": 0.9}\n",
        b"{\"bike\": 0.1, \"van\": 0.2, \"drone\": 90}\n",
        &too_long,
    ];
    let mut stage = Stage::new().await;
    for reply in replies {
        let mut stream = stage.request(IN_A_JAM).await;
        stream.write_all(reply).await.unwrap();
        assert_eq!(
            stage.decision().await,
            (Van, Err(Fault::Malformed)),
            "{}",
            reply.escape_ascii()
        );
    }
}
