include!("../prelude.rs");

fn consume(_: String) -> bool {
    true
}

behavior_tree! {
    // says: is written `&Agent` or `&mut Agent`
    tree ByValue(me: Agent) { action(me.eat()), guard(me.hungry) { task(Walk) } }

    tree Generic(
        // says: `Vec<Agent>` is not `Copy`
        all: Vec<Agent>,
    ) {
        task(Walk)
    }

    tree Misspelt(me: &mut Agent) {
        // says: cannot find type `Wlak`
        task(Wlak { speed: 3 }),
    }

    tree Borrows(me: &Agent) {
        // says: cannot borrow `me.friends`
        priority { guard(me.friends.pop().is_some()) { wait_ticks(2) }, wait_ticks(2) }
    }

    tree BorrowsTwice(me: &mut Agent) {
        priority {
            // says: cannot borrow `*me`
            guard(me.friends.contains(&{ me.eat(); 1 })) { task(Walk), task(Walk) },
            task(Walk),
        }
    }

    tree Moves(me: &mut Agent) {
        // says: cannot move out of `me.name`
        priority { guard(consume(me.name)) { task(Walk) }, task(Walk) }
    }
}
