//! Errors and background work, on their way to JavaScript.

use leaksieve_core::{Error, Result};
use napi::bindgen_prelude::{AsyncTask, JsObjectValue, Object, ToNapiValue, TypeName};
use napi::{Env, JsError, JsValue, Property, PropertyAttributes, Task};
use napi_derive::napi;

pub trait OrThrow<T> {
    /// Makes a failure a JavaScript `Error` with its `code`.
    fn or_throw(self, env: &Env) -> napi::Result<T>;
}

impl<T> OrThrow<T> for Result<T> {
    fn or_throw(self, env: &Env) -> napi::Result<T> {
        self.map_err(|error| match to_js_error(&error, env) {
            Ok(object) => object.to_unknown().into(),
            Err(failure) => failure,
        })
    }
}

/// The message is worded for programmers. `advice` has its parts, for the command to word.
pub fn to_js_error<'env>(error: &Error, env: &'env Env) -> napi::Result<Object<'env>> {
    let mut object = JsError::from(napi::Error::new(error.code.as_str(), error.to_string()))
        .into_unknown(*env)
        .coerce_to_object()?;
    if let Some(cure) = &error.cure {
        let advice = Property::new().with_utf8_name("advice")?.with_napi_value(env, Advice::new(&error.cause, cure))?;
        object.define_properties(&[advice.with_property_attributes(PropertyAttributes::Default)])?;
    }
    Ok(object)
}

#[napi(object, object_from_js = false)]
pub struct Advice {
    pub cause: String,
    pub cure: String,
}

impl Advice {
    fn new(cause: &str, cure: &str) -> Self {
        Self { cause: cause.to_owned(), cure: cure.to_owned() }
    }
}

/// The result of background work, which becomes a JavaScript value once it is back on its thread.
pub trait Deliver: Send + 'static {
    type Value: ToNapiValue + TypeName;

    fn deliver(self, env: &Env) -> napi::Result<Self::Value>;
}

impl<T: ToNapiValue + TypeName + Send + 'static> Deliver for T {
    type Value = T;

    fn deliver(self, _: &Env) -> napi::Result<T> {
        Ok(self)
    }
}

/// Work for libuv's threads. A panic there would abort Node.js, so it is caught.
pub struct Background<T>(Option<Box<dyn FnOnce() -> Result<T> + Send>>);

pub fn in_background<T: Deliver>(work: impl FnOnce() -> Result<T> + Send + 'static) -> AsyncTask<Background<T>> {
    AsyncTask::new(Background(Some(Box::new(work))))
}

impl<T: Deliver> Task for Background<T> {
    type Output = Result<T>;
    type JsValue = T::Value;

    fn compute(&mut self) -> napi::Result<Result<T>> {
        Ok(Error::catch(|| self.0.take().expect("a task runs once")()))
    }

    fn resolve(&mut self, env: Env, output: Result<T>) -> napi::Result<T::Value> {
        output.or_throw(&env)?.deliver(&env)
    }
}
