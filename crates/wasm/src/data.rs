//! The model and the list, which differ between the builds that share this module.

use std::sync::OnceLock;

use leaksieve_core::guess::Model;
use leaksieve_core::{Data, Error, Filter};
use wasm_bindgen::prelude::*;

use crate::convert::Result;

static DATA: OnceLock<Data> = OnceLock::new();

/// In a script the model is deflated. JavaScript that has only just started takes three times as long to inflate it.
#[wasm_bindgen]
pub fn load(mut model: Vec<u8>, is_deflated: bool, list: Option<Vec<u8>>) -> Result<()> {
    if is_deflated {
        model = miniz_oxide::inflate::decompress_to_vec(&model).map_err(|_| Error::internal())?;
    }
    let list = list.map(|list| Filter::from_static(list.leak())).transpose()?;
    let data = Data { model: Model::from_trusted_bytes(model)?.into(), list: list.map(Into::into) };
    Ok(DATA.set(data).map_err(|_| Error::internal())?)
}

pub fn data() -> Result<Data> {
    Ok(DATA.get().cloned().ok_or_else(Error::internal)?)
}
