use bt_runtime::behavior_tree;
use bt_runtime::job::Job;

async fn measure() -> u8 {
    1
}

behavior_tree! {
    tree Future() { await(measure()) } // says: make a job of it with `job!`

    tree Request(send: &mut impl Job<u8, Output = bool>) {
        await(send, "text") // says: expected `u8`, found `&str`
    }

    tree NoRequest(send: &mut impl Job<u8, Output = bool>) {
        await(send) // says: the request follows the job
    }

    tree Output(read: &mut impl Job<Output = u8>) {
        await(read) // says: to keep the output
    }

    tree Kept(read: &mut impl Job<Output = Option<u8>>) {
        let level: u8 = await(read), // says: expected `u8`, found `Option<u8>`
        condition(level > 0),
    }

    tree Question(read: &mut impl Job<Output = u8>) {
        let level: u8 = await(read)?, // says: `?` needs an `Option` or a `Result`
        condition(level > 0),
    }
}

fn main() {}
