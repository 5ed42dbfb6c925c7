//! Unpacking the arguments of a native. A value of another class throws, as a cast would.

use std::rc::Rc;

use super::{Interrupt, Outcome, Vm};
use crate::lang::value::{Array, Object, Str, Value};

impl Vm {
    #[inline]
    pub fn int(&mut self, value: &Value) -> Outcome<i32> {
        self.long(value).map(|n| n as i32)
    }

    #[inline]
    pub fn long(&mut self, value: &Value) -> Outcome<i64> {
        value.as_long().ok_or_else(|| self.cast_failure(value, "java.lang.Long"))
    }

    pub fn double(&mut self, value: &Value) -> Outcome<f64> {
        value.as_double().ok_or_else(|| self.cast_failure(value, "java.lang.Double"))
    }

    #[inline]
    pub fn str<'a>(&mut self, value: &'a Value) -> Outcome<&'a Str> {
        match value {
            Value::Str(text) => Ok(text),
            _ => Err(self.cast_failure(value, "java.lang.String")),
        }
    }

    #[inline]
    pub fn array<'a>(&mut self, value: &'a Value) -> Outcome<&'a Rc<Array>> {
        match value {
            Value::Array(array) => Ok(array),
            _ => Err(self.cast_failure(value, "scala.Array")),
        }
    }

    #[inline]
    pub fn object<'a>(&mut self, value: &'a Value) -> Outcome<&'a Rc<Object>> {
        match value {
            Value::Object(object) => Ok(object),
            _ => Err(self.cast_failure(value, "java.lang.Object")),
        }
    }

    #[inline]
    pub fn pair<'a>(&mut self, value: &'a Value) -> Outcome<(&'a Value, &'a Value)> {
        value.as_pair().ok_or_else(|| self.cast_failure(value, "scala.Tuple2"))
    }

    #[cold]
    pub fn cast_failure(&mut self, value: &Value, wanted: &str) -> Interrupt {
        if value.is_null() {
            return self.throw("java.lang.NullPointerException", "a null was used as a value");
        }
        let message =
            format!("class {} cannot be cast to class {wanted}", self.java_class_name(value));
        self.throw("java.lang.ClassCastException", message)
    }
}
