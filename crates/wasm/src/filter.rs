use std::rc::Rc;
use std::sync::Arc;

use leaksieve_core::host::Slot;
use leaksieve_core::{Code, Filter, Query, check_complete};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, info, with_subject};
use crate::data::data;

#[wasm_bindgen]
pub struct FilterHandle(pub(crate) Rc<Slot<Arc<Filter>>>);

#[wasm_bindgen]
impl FilterHandle {
    pub fn builtin() -> Result<Self> {
        let lacking =
            || Code::InvalidArgument.error("leaksieve/web/lite has no built-in list").cure("use leaksieve/web");
        Ok(Self(Slot::new(data()?.list.ok_or_else(lacking)?).into()))
    }

    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: Vec<u8>, allow_partial: bool) -> Result<Self> {
        let filter = Filter::from_bytes(bytes)?;
        check_complete(filter.header(), allow_partial)?;
        Ok(Self(Slot::new(filter.into()).into()))
    }

    pub fn info(&self) -> Result<JsValue> {
        Ok(self.0.with(|filter| Ok(info(filter.header(), filter.memory_bytes())))?)
    }

    /// The number of a sighting.
    pub fn sight(&self, value: &JsValue, is_hash: bool, with_count: bool) -> Result<f64> {
        with_subject(value, is_hash, |subject| {
            self.0.with(|filter| Ok(Query::new(subject, with_count, filter.header())?.ask(filter)?.to_number()))
        })
    }

    pub fn verify(&self) -> Result<()> {
        Ok(self.0.with(|filter| filter.verify(|_| Ok(())))?)
    }

    pub fn close(&self) {
        self.0.close();
    }
}
