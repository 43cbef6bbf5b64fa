include!("../prelude.rs");

use bt_runtime::FutureTask;

impl Agent {
    async fn read(&mut self) -> bool {
        true
    }
}

behavior_tree! {
    tree Futures(me: &mut Agent) {
        // says: make a job of it with `job!`, and run that with `await(job)`
        action(me.read()),
        // says: this is tested, so it must be a `bool`
        condition(me.read()),
        // says: task::<FutureTask<Pin<Box<dyn Future<Output = bool>>>>>(FutureTask::new(Box::pin(…)))
        task(FutureTask::new(async { true })),
    }
}
