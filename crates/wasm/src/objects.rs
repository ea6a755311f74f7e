//! The objects that JavaScript holds, by number.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use leaksieve_core::{Error, Result};

#[derive(Default)]
struct Objects {
    by_number: Vec<Option<Rc<dyn Any>>>,
    unused: Vec<usize>,
}

thread_local! {
    static OBJECTS: RefCell<Objects> = RefCell::default();
}

pub fn keep(object: impl Any) -> f64 {
    OBJECTS.with_borrow_mut(|Objects { by_number, unused }| {
        let number = unused.pop().unwrap_or_else(|| {
            by_number.push(None);
            by_number.len() - 1
        });
        by_number[number] = Some(Rc::new(object));
        number as f64
    })
}

pub fn find<T: Any>(number: usize) -> Result<Rc<T>> {
    let object = OBJECTS.with_borrow(|objects| objects.by_number.get(number).cloned().flatten());
    object.and_then(|object| object.downcast().ok()).ok_or_else(Error::internal)
}

#[unsafe(no_mangle)]
pub extern "C" fn forget(number: usize) {
    OBJECTS.with_borrow_mut(|Objects { by_number, unused }| {
        if by_number.get_mut(number).and_then(Option::take).is_some() {
            unused.push(number);
        }
    });
}
