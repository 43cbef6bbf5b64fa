include!("../prelude.rs");

async fn ping() -> bool {
    true
}

behavior_tree! {
    tree Called(me: &mut Agent) { task(ping()) }

    tree Block(me: &mut Agent) { task(async { ping().await }) }

    tree Awaited(me: &mut Agent) { action(ping().await) }
}
